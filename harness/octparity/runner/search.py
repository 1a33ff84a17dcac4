"""Searching a Hypothesis strategy for inputs on which the two sides differ.

Hypothesis tries one input at a time, and asking Octave costs as much as many cases. So a first
pass only collects inputs, which then run as a batch. If one fails, a second pass with the same
seed meets it again from memory, and goes on to shrink it with live calls.
"""

import hashlib
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from octparity.errors import CannotCarry
from octparity.original.protocol import observe, request_for
from octparity.original.recording.codec import encode
from octparity.port.guard import why_it_failed
from octparity.results import CaseResult, Hint, Lines, merged_coverage
from octparity.runner.batches import Checked, Runner, Work
from octparity.runner.drawing import explore
from octparity.runner.judge import with_known
from octparity.runner.reasons import first_reason
from octparity.runner.settling import Diagnosis
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.source_text import as_source

_LEAST_ANSWERED = 0.2  # of the inputs, for a search to count as a pass
_SHRINK_SECONDS = 20
_WITNESSES = 10
_KINDS_SHOWN = 5
_SLIGHT = 1e-6  # a difference below this share of the value, or of the worst, is another kind

Tried = tuple[Case, CaseResult]
Kind = tuple[str, ...]


class _Differs(Exception):
    pass


class _OutOfTime(BaseException):
    """Not an Exception, so that Hypothesis lets it through."""


@dataclass
class Search:
    """One result for a whole search: its gravest kind of failure, or a pass with what was tried."""

    work: Work
    runner: Runner

    @property
    def pair(self) -> Pair:
        return self.work.pair

    def run(self) -> Checked:
        items = list(self.work.cases)
        if spoilt := [item for item in items if isinstance(item, CaseResult)]:
            return Checked(self.work, [replace(spoilt[0], id="search")])
        cases = [case for case in items if isinstance(case, Case)]
        try:
            reasons = [self._reason_to_set_aside(case) for case in cases]
        except (Exception, SystemExit) as error:
            why = why_it_failed(error)
            message = f"a function in set_aside failed: {why}"
            suite, name = self.pair.suite_name, self.pair.name
            return Checked(self.work, [CaseResult(suite, name, "search", "error", message)])
        kept = [case for case, reason in zip(cases, reasons, strict=True) if not reason]
        pieces = list(self._until_lost(kept))
        results = [result for piece in pieces for result in piece.results]
        tried = list(zip(kept, results, strict=False))
        rest = kept[len(results) :]
        if rest and self.runner.options.mode == "record" and not results[-1].original_error:
            with suppress(CannotCarry):  # the port was lost, and the recording must still be whole
                observe(self.runner.original, request_for(self.pair, rest))
        result = self._conclusion(tried, Counter(filter(None, reasons)))
        idle = [piece.idle_rules for piece in pieces if piece.idle_rules is not None]
        coverage: dict[str, Lines] = merged_coverage(piece.coverage for piece in pieces)
        results = [with_known(result, self.pair, None)]
        return Checked(
            self.work, results, frozenset.intersection(*idle) if idle else None, coverage
        )

    def _reason_to_set_aside(self, case: Case) -> str:
        reason = first_reason(self.pair.set_aside, self.pair, case, self.runner.ports.guard)
        return reason or case.known or case.skip

    def _until_lost(self, cases: list[Case]) -> Iterator[Checked]:
        """After a hang or a crash, each further input could cost another timeout."""
        for piece in self.runner.check([Work(self.pair, cases)], diagnosis="none"):
            lost = [at for at, result in enumerate(piece.results) if _is_lost(result)]
            yield replace(piece, results=piece.results[: lost[0] + 1]) if lost else piece
            if lost:
                return

    def _conclusion(self, tried: list[Tried], set_aside: Counter[str]) -> CaseResult:
        results = [result for _, result in tried]
        refused = sum(map(_is_refusal, results))
        total = len(results) + set_aside.total()
        counts = f"{total:,} inputs tried, {refused:,} refused by the original"
        counts += "".join(f", {count:,} set aside ({why})" for why, count in set_aside.items())
        bad = [one for one in tried if one[1].is_bad and not _is_refusal(one[1])]
        passed = [result for result in results if result.status == "pass"]
        result = CaseResult(self.pair.suite_name, self.pair.name, "", "pass", counts)
        if bad:
            result = self._gravest(tried, bad)
            counts += f", {len(bad):,} differed" if result.status == "fail" else ""
            if _is_lost(results[-1]):
                counts += f", and the search ended at a hang or crash on {_source(tried[-1][0])}"
        elif len(passed) < max(_LEAST_ANSWERED * total, 1):
            result = replace(next(filter(_is_refusal, results), result), status="error")
            result.message = (
                f"only {len(passed):,} of {total:,} inputs were compared, since the original "
                "refused the rest or they were set aside. Narrow the strategy to other inputs"
            )
        else:
            for name in ("max_abs", "max_rel", "max_ulp", "tolerance_used"):
                setattr(result, name, max(getattr(one, name) or 0.0 for one in passed))
        notes = [f"{counts} (seed {self.runner.options.seed})"] if result.is_bad else []
        return replace(
            result,
            id="search",
            moved=next((one.moved for one in results if one.moved), ""),
            notes=[*result.notes, *notes],
            seconds=sum(one.seconds for one in results),
            stand_ins=sorted({name for one in results for name in one.stand_ins}),
        )

    def _gravest(self, tried: list[Tried], bad: list[Tried]) -> CaseResult:
        """The smallest input of the gravest kind, with notes on the worst and the other kinds."""
        largest = max((gap for _, one in bad if (gap := one.max_abs or 0.0) < 1e308), default=0.0)
        kinds: defaultdict[Kind, list[Tried]] = defaultdict(list)
        for case, result in sorted(bad, key=lambda one: _gravity(one[1]), reverse=True):
            kinds[_kind(result, largest)].append((case, result))
        (kind, group), *others = kinds.items()
        worst, result = group[0]
        notes = [
            f"{len(some):,} failed in another way, such as {_described(*some[0])}"
            for _, some in others[:_KINDS_SHOWN]
        ]
        if others[_KINDS_SHOWN:]:
            notes.append(f"and there are {len(others) - _KINDS_SHOWN} more kinds of failure")
        if result.status != "fail" or _is_lost(result):
            return replace(result, arguments=_source(worst), notes=[*result.notes, *notes])
        failing = sorted((case for case, _ in group), key=lambda case: len(self._identity(case)))
        smallest = failing[0]
        if self.runner.original.is_live:
            smallest = self._shrunk(tried, smallest, kind, largest)
        (shown,) = self._check([smallest], "full")
        if not shown.is_bad and shown.status != "known":
            notes.append("it did not fail when run again, so a side keeps state")
            return replace(result, arguments=_source(worst), notes=[*result.notes, *notes])
        if self._identity(worst) != self._identity(smallest) and result.max_abs:
            notes.insert(0, f"the worst of {len(group):,} like it: {_described(worst, result)}")
        hints = self._confirmed(shown.hints, failing[-_WITNESSES:])
        return replace(shown, status="fail", hints=hints, notes=[*shown.notes, *notes])

    def _identity(self, case: Case) -> str:
        try:
            return repr(encode(request_for(self.pair, [case]).arguments))
        except CannotCarry:
            return ""

    def _check(self, cases: list[Case], diagnosis: Diagnosis) -> list[CaseResult]:
        checked = self.runner.check([Work(self.pair, cases)], aside=True, diagnosis=diagnosis)
        return [result for piece in checked for result in piece.results]

    def _confirmed(self, hints: Sequence[Hint], larger: list[Case]) -> list[Hint]:
        """The hints that also hold on larger inputs. On a shrunk one's zeros and ones, many fit."""
        seen = [hint for one in self._check(larger, "hints") for hint in one.hints]
        counts = Counter(hint.kind for hint in seen)
        if confirmed := [hint for hint in hints if counts[hint.kind] > len(larger) / 4]:
            return confirmed
        everywhere = islice((hint for hint in seen if counts[hint.kind] == len(larger)), 1)
        return [Hint(hint.kind, f"On larger inputs: {hint.message}") for hint in everywhere]

    def _shrunk(self, tried: list[Tried], start: Case, kind: Kind, largest: float) -> Case:
        """The smallest input that fails in the same way, so that no slighter kind replaces it."""
        fails = {self._identity(case): _kind(one, largest) == kind for case, one in tried}
        deadline = time.monotonic() + _SHRINK_SECONDS
        best = [start]

        def test(case: Case) -> None:
            identity = self._identity(case)
            case = case.replace(id=hashlib.sha256(identity.encode()).hexdigest()[:12])
            if identity not in fails:
                if time.monotonic() > deadline:
                    raise _OutOfTime
                if self._reason_to_set_aside(case):
                    return
                (result,) = self._check([case], "none")
                if _is_lost(result):
                    raise _OutOfTime
                fails[identity] = _kind(result, largest) == kind
            if fails[identity]:
                best.append(case)  # Hypothesis replays the smallest at the end
                raise _Differs

        try:
            with suppress(_Differs):
                explore(self.pair, self.runner.options, test, shrink=True)
        except (_OutOfTime, Exception):  # the inputs so far are enough to show
            return min(best, key=lambda case: len(self._identity(case)))
        return best[-1]


def _is_lost(result: CaseResult) -> bool:
    problem = result.original_error or result.port_error
    return bool(problem and problem.is_lost)


def _is_refusal(result: CaseResult) -> bool:
    problem = result.original_error
    return result.status == "error" and bool(problem and problem.kind == "raised")


def _gravity(result: CaseResult) -> tuple[bool, bool, float]:
    """A failure that can be shrunk comes first. One with no size, such as a shape, is grave."""
    is_measured = bool(result.differences and result.differences[0].samples)
    size = result.max_abs or 0.0 if is_measured else float("inf")
    return result.status == "fail" and not _is_lost(result), result.status == "fail", size


def _kind(result: CaseResult, largest: float) -> Kind:
    if problem := result.original_error or result.port_error:
        return result.status, problem.kind, problem.identifier, problem.file, str(problem.line)
    if not result.differences:
        return result.status, re.sub(r"[-+.\de]*\d", "", result.message)
    first, gap = result.differences[0], result.max_abs or 0.0
    is_slight = first.samples and ((result.max_rel or 0) < _SLIGHT or gap < _SLIGHT**2 * largest)
    size = "slight" if is_slight else "not finite" if gap == float("inf") else "gross"
    return result.status, first.kind, re.sub(r"[({][\d,]*[)}]", "", first.path), size


def _source(case: Case) -> str:
    return as_source(case.args)


def _described(case: Case, result: CaseResult) -> str:
    what = result.message
    if problem := result.original_error or result.port_error:
        what += f": {problem.message[:200]}"
    elif result.differences:
        first = result.differences[0]
        what = f"{first.path} is {first.expected} in the original and {first.actual} in the port"
    return f"{_source(case)[:300]}, where {what}"
