"""From both sides' observations of some cases to their finished results."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Literal

from octparity.compare.verdict import Difference, Evidence, Verdict
from octparity.diagnose.causes import symptom
from octparity.diagnose.experiment import Experiment
from octparity.diagnose.failure import diagnosed, explained, with_language_notes
from octparity.errors import SetupError
from octparity.limits import DIAGNOSED_PER_PAIR, EXPLAINED_PER_PAIR
from octparity.original.location import location_of
from octparity.original.protocol import Original
from octparity.port.calling import Ports
from octparity.port.guard import Lost, why_it_failed
from octparity.results import CaseResult
from octparity.runner.channels import ChannelComparison
from octparity.runner.judge import are_comparable, judge, needs_port, with_known
from octparity.runner.options import Options
from octparity.runner.published import with_published, with_skipped_figures
from octparity.suite.blame import users_error
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Observation
from octparity.values.source_text import as_source

log = logging.getLogger(__name__)

Diagnosis = Literal["none", "hints", "full"]
Sides = tuple[Case, Observation, Observation | None]  # a case, the original's and the port's

_OWN_WORK_SECONDS = 600  # for a step that is ours, but may reach the user's code, as repr() does


class Settler:
    def __init__(
        self,
        options: Options,
        original: Original,
        ports: Ports,
        all_cases: Callable[[Pair], Iterable[Case]],
    ) -> None:
        self._options = options
        self._original = original
        self._ports = ports
        self._guard = ports.guard
        self._all_cases = all_cases
        self._failures: Counter[str] = Counter()
        self._explained: defaultdict[str, set[object]] = defaultdict(set)
        self._mended: set[str] = set()

    def settle(
        self, pair: Pair, sides: list[Sides], diagnosis: Diagnosis, seconds: float
    ) -> tuple[list[CaseResult], frozenset[str] | None]:
        """The results, and the rules that matched nothing if anything was compared."""
        suite, results = pair.suite_name, []
        verdicts, idle = self._verdicts(pair, sides, pair.label)
        has_third = pair.reference or pair.quantities
        for (case, original, port), verdict in zip(sides, verdicts, strict=True):
            result = judge(suite, pair.name, case, original, port, verdict)
            result.seconds = seconds
            if result.differences:
                result.output_names = location_of(pair).output_names
            has_answers = verdict and not case.raises
            if has_answers and port and (has_third or case.published or case.at_most):
                result = with_published(result, pair, case, original, port, self._ports)
            elif case.skip and case.published:
                result = with_skipped_figures(result, case)
            if diagnosis == "full" and (pair.known or case.known):
                result = with_known(result, pair, case)
            if result.status not in ("pass", "skip") and diagnosis != "none":
                result = self._diagnosed(result, pair, (case, original, port), verdict, diagnosis)
            results.append(result)
        return results, idle

    def _verdicts(
        self, pair: Pair, sides: list[Sides], step: str
    ) -> tuple[list[Verdict | None], frozenset[str] | None]:
        has_check = any(rule.check for rule in pair.rules.values())
        timeout = pair.timeout if has_check else pair.timeout + _OWN_WORK_SECONDS
        comparison = ChannelComparison(pair, self._original)
        verdicts: list[Verdict | None] = []
        for case, original, port in sides:
            verdict = None
            if port and are_comparable(case, original, port):
                try:
                    name = f"{step} compare {case.id}"
                    verdict = self._guard.run(name, timeout, comparison.add, case, original, port)
                except Lost as lost:
                    doing = "the rule's check" if has_check else "reading the port's result"
                    verdict = _spoilt(pair, f"{doing} did not finish: {lost}")
                except SetupError:
                    raise
                except (Exception, SystemExit) as error:
                    log.debug("comparing %s[%s]", pair.name, case.id, exc_info=True)
                    verdict = _spoilt(pair, f"the result cannot be read. {users_error(error)}")
            verdicts.append(verdict)
        comparison.finish()
        return verdicts, comparison.idle_rules() if any(verdicts) else None

    def _diagnosed(
        self,
        result: CaseResult,
        pair: Pair,
        sides: Sides,
        verdict: Verdict | None,
        diagnosis: Diagnosis,
    ) -> CaseResult:
        case, original, port = sides
        step = pair.label
        earlier = self._failures[step]
        self._failures[step] += 1
        if earlier >= DIAGNOSED_PER_PAIR:
            return result
        here = f"{step} {case.id} {diagnosis}"
        result = self._tried(f"{here} writing out", result, _with_arguments, case)
        if result.is_bad and diagnosis == "full":
            sides_of = pair, case, original, self._original
            result = self._tried(f"{here} language", result, with_language_notes, *sides_of)
        is_lost = port and port.problem and port.problem.is_lost
        if result.status != "fail" or not port or original.problem or case.raises or is_lost:
            return result
        if verdict and not verdict.differences:
            return result  # the two sides agree, and something else says that they are wrong
        experiment = Experiment(
            *(pair, case, original, port, verdict),
            compare=partial(self._compare, pair),
            agrees=partial(self._agrees, pair),
            answerer=self._original,
            ports=self._ports,
            all_cases=partial(self._all_cases, pair),
            step=here,
            seconds=result.seconds,
        )
        result = self._tried(f"{here} diagnosing", result, diagnosed, experiment, earlier)
        if diagnosis == "full" and self._options.explain and self._is_to_explain(step, result):
            result = self._tried(f"{here} explaining", result, explained, experiment)
            if result.explanation and result.explanation.fix:
                self._mended.add(step)
        if diagnosis == "full" and self._options.pdb and not earlier:
            experiment.call(partial(_step_into, pair.port))
        return result

    def _is_to_explain(self, label: str, result: CaseResult) -> bool:
        """One failure of each kind, until a fix is found, since that mends every case."""
        kinds, kind = self._explained[label], symptom(result)
        if label in self._mended or kind in kinds or len(kinds) >= EXPLAINED_PER_PAIR:
            return False
        kinds.add(kind)
        return True

    def _tried(
        self, step: str, result: CaseResult, add: Callable[..., CaseResult], *args: object
    ) -> CaseResult:
        """A verdict stands even where its diagnosis goes wrong."""
        try:
            return self._guard.run(step, _OWN_WORK_SECONDS, add, result, *args)
        except SetupError:
            raise
        except (Exception, SystemExit) as error:
            log.debug(step, exc_info=True)
            why = why_it_failed(error)
            return replace(result, notes=[*result.notes, f"its diagnosis was cut short: {why}"])

    def _compare(
        self, pair: Pair, case: Case, original: Observation, port: Observation
    ) -> Verdict | None:
        return self._verdicts(pair, [(case, original, port)], f"{pair.label} trial")[0][0]

    def _agrees(self, pair: Pair, case: Case, original: Observation, port: Observation) -> bool:
        verdict = self._compare(pair, case, original, port)
        is_called = needs_port(case, original)
        return judge("", "", case, original, port if is_called else None, verdict).status == "pass"


def _spoilt(pair: Pair, problem: str) -> Verdict:
    verdict = Verdict()
    verdict.add(Difference("structure", "", "", problem), Evidence(None, None, pair.scope))
    return verdict


def _with_arguments(result: CaseResult, case: Case) -> CaseResult:
    return replace(result, arguments=as_source(case.args))


def _step_into(port: Callable[..., object], *args: object, **keywords: object) -> object:
    import pdb

    return pdb.runcall(port, *args, **keywords)
