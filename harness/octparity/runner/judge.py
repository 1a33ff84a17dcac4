"""From what the two sides did with a case to its status."""

import re
from collections.abc import Mapping
from dataclasses import replace

from octparity.compare.leaf import LISTED
from octparity.compare.verdict import Verdict
from octparity.results import CaseResult, Status
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Observation, Problem

BEFORE_A_REFUSAL = ("files", "printed", "args")  # the channels that outlast an error
_NO_ANSWER = {
    "not-carried": "an argument cannot be passed to Octave",
    "not-recorded": "there is no usable recording",
}


def needs_port(case: Case, original: Observation) -> bool:
    """Whether the original did something with the case that the port can be held to."""
    problem = original.problem
    return not case.skip and (problem is None or _is_expected(problem, case.raises))


def are_comparable(case: Case, original: Observation, port: Observation) -> bool:
    """Whether both sides answered, or left something behind as they refused a case that says so."""
    if not (port.problem or original.problem):
        return not case.raises
    return all(
        side.problem and _is_expected(side.problem, case.raises) for side in (original, port)
    ) and any(side.channels.get(name) for side in (original, port) for name in BEFORE_A_REFUSAL)


def judge(
    suite: str,
    pair: str,
    case: Case,
    original: Observation,
    port: Observation | None,
    verdict: Verdict | None,
) -> CaseResult:
    """`verdict` is None unless the two sides `are_comparable`."""
    if verdict and not original.problem:
        result = result_of(verdict, suite, pair, case.id)
    elif verdict and verdict.differences:
        result = result_of(verdict, suite, pair, case.id)
        result.notes = [*result.notes, "both sides then refused, as the case expects"]
    else:
        result = CaseResult(suite, pair, case.id, *_unanswered(case, original, port))
        result.original_error = original.problem
        result.port_error = port.problem if port else None
    result.params, result.moved = case.params, original.moved
    result.stand_ins = original.channels.get("stand_ins", ())
    if result.status != "pass":
        result.original_printed = original.printed
        result.port_printed = port.printed if port else ""
    return result


def result_of(verdict: Verdict, suite: str = "", pair: str = "", id: str = "") -> CaseResult:
    """The status and the message that a verdict comes to. Nothing compared is never a pass."""
    measures = verdict.max_abs, verdict.max_rel, verdict.max_ulp, verdict.tolerance_used
    result = CaseResult(suite, pair, id, "pass", "", *measures, (), verdict.notes or ())
    if differences := verdict.differences:
        result.differences = differences[:LISTED]
        first = next((one for one in differences if one.kind != "unreadable"), differences[0])
        result.status = "error" if first.kind == "unreadable" else "fail"
        result.message = f"{first.path}: {first.problem}" if first.path else first.problem
        if len(differences) > 1:
            result.message += f" (and {len(differences) - 1:,} more)"
    elif not verdict.compared:
        result.status = "error"
        result.message = (
            "nothing was compared: the original has no outputs, or the rules ignore them all. "
            "Set nout=, or compare what it shows with printed=True or figures=True"
        )
    return result


def with_known(result: CaseResult, pair: Pair, case: Case | None) -> CaseResult:
    """Count a declared difference apart, and fail a case that was declared to differ and agrees."""
    reason = (case.known if case else "") or pair.known_throughout
    # A stale recording says nothing about the difference, so it is never excused.
    is_stale = result.original_error and result.original_error.kind == "not-recorded"
    if reason and result.is_bad and not is_stale:
        return replace(result, status="known", known=reason)
    if case and case.known and result.status == "pass":
        message = f"the two sides now agree, so remove known={case.known!r} from this case"
        if isinstance(pair.known, Mapping) and case.known in pair.known:
            message = f"the two sides now agree, so leave this case out of known[{case.known!r}]"
        return replace(result, status="fail", message=message)
    return result


def _is_expected(problem: Problem, raises: re.Pattern[str] | bool) -> bool:
    if isinstance(raises, bool):
        return raises and problem.kind == "raised"
    texts = problem.message, f"{problem.identifier}: {problem.message}"
    is_refusal = problem.kind == "raised" or problem.identifier == "NotImplementedError"
    return is_refusal and any(map(raises.search, texts))


def _unanswered(case: Case, original: Observation, port: Observation | None) -> tuple[Status, str]:
    if case.skip:
        return "skip", case.skip
    raises = case.raises
    wanted = (
        "a refusal" if isinstance(raises, bool) else f"an error that matches {raises.pattern!r}"
    )
    if port is None:
        assert original.problem
        if raises and original.problem.kind == "broken":
            return "error", f"the case expects {wanted}, but the original's error is no refusal"
        if raises and original.problem.kind == "raised":
            return "error", f"the case expects {wanted}, but the original's error is another"
        return "error", _NO_ANSWER.get(original.problem.kind, "the original gave no answer")
    if not original.problem:
        if raises:
            return "fail", f"the case expects {wanted}, but the original gave an answer"
        return "fail", "the port gave no answer"
    if not port.problem:
        return "fail", "the original refused, as the case expects, but the port gave an answer"
    if not _is_expected(port.problem, raises):
        return "fail", f"the case expects {wanted}, but the port's error is another"
    return "pass", "both sides refused, as the case expects"
