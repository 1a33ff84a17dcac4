"""Cases go to both sides in batches, and come out as results, in order.

The original works on the next batches while the port runs and is compared on this one.
"""

import logging
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from time import monotonic

from octparity.errors import CannotCarry, SetupError
from octparity.original.protocol import Answers, Original, Request, arguments_for_octave
from octparity.port.calling import Ports
from octparity.port.forms import refitted
from octparity.port.layer import Caller
from octparity.results import CaseResult, Lines
from octparity.runner.judge import needs_port
from octparity.runner.options import Options
from octparity.runner.settling import Diagnosis, Settler, Sides
from octparity.suite.cases import Case
from octparity.suite.imports import activate
from octparity.suite.pair import Pair
from octparity.values.observation import Observation, Problem
from octparity.values.to_octave import Converter

log = logging.getLogger(__name__)

# Large enough to hide the cost of asking, and small enough to share out and to show progress.
_BATCH_SECONDS = 0.25
_BATCH_BYTES = 2**25
_FIRST_BATCH = 1024
_MOST_CASES = 2048


@dataclass(frozen=True)
class Work:
    """Some of a pair's cases. A result among them is passed on in its turn."""

    pair: Pair
    cases: Iterable[Case | CaseResult]
    place: int = 0


@dataclass(frozen=True)
class Checked:
    work: Work
    results: list[CaseResult]
    idle_rules: frozenset[str] | None = None
    coverage: Mapping[str, Lines] = field(default_factory=dict)


@dataclass(frozen=True)
class _Asked:
    """Cases in order, each with its observation if that is known without asking the original."""

    work: Work
    cases: list[Case]
    known: list[Observation | None]
    answers: Iterator[Answers]


class Runner:
    def __init__(
        self,
        options: Options,
        original: Original,
        ports: Ports,
        all_cases: Callable[[Pair], Iterable[Case]],
    ) -> None:
        self.options = options
        self.original = original
        self.ports = ports
        self._settler = Settler(options, original, ports, all_cases)
        self._sizes: Counter[str] = Counter()

    def check(
        self, works: Iterable[Work], *, aside: bool = False, diagnosis: Diagnosis = "full"
    ) -> Iterator[Checked]:
        """The results of each work's cases, a few or many at a time."""
        waiting: deque[_Asked | Checked] = deque()
        for work in works:
            for asked in self._ask(work, aside):
                waiting.append(asked)
                if len(waiting) > self.original.lookahead:
                    yield from self._finish(waiting.popleft(), diagnosis)
        while waiting:
            yield from self._finish(waiting.popleft(), diagnosis)

    def _ask(self, work: Work, aside: bool) -> Iterator[_Asked | Checked]:
        pair, items = work.pair, iter(work.cases)
        while True:
            # Until the cases' speed is known, several jobs take one each, in case they are slow.
            size = self._sizes[pair.label] or (_FIRST_BATCH if self.options.jobs == 1 else 1)
            converter = Converter(columns=pair.columns)
            cases, known, sent, arguments = [], list[Observation | None](), [], []
            item = None
            for item in items:
                if isinstance(item, CaseResult):
                    break
                cases.append(item)
                try:
                    if not (seen := _known_beforehand(pair, item)):
                        arguments.append(arguments_for_octave(item, converter))
                        sent.append(item)
                except CannotCarry as error:
                    seen = Observation(problem=Problem("not-carried", str(error)))
                known.append(seen)
                if len(cases) >= size or converter.nbytes > _BATCH_BYTES:
                    break
            if cases:
                log.debug("%s: asking the original about %d cases", pair.name, len(sent))
                request = Request(pair, sent, arguments, converter.texts, aside)
                yield _Asked(work, cases, known, self.original.ask(request) if sent else iter(()))
            if isinstance(item, CaseResult):
                yield Checked(work, [item])
            elif not cases:
                return

    def _finish(self, asked: _Asked | Checked, diagnosis: Diagnosis) -> Iterator[Checked]:
        if isinstance(asked, Checked):
            yield asked
            return
        pair, cases, coming = asked.work.pair, asked.cases, self._in_order(asked)
        originals: list[Observation] = []
        while cases:
            if pair.suite and not pair.home.is_from_test:
                activate(pair.suite)
            coverage: Mapping[str, Lines] = {}
            with self.ports.calling(pair, pair.label) as call:  # made ready while Octave works
                if not originals:
                    answers = next(coming)
                    originals, coverage = answers.observations, answers.coverage
                    each = answers.seconds / len(originals)
                started = monotonic()
                sides = _call_port(call, cases, originals)
                seconds = round(each + (monotonic() - started) / len(sides), 6)
            results, idle_rules = self._settler.settle(pair, sides, diagnosis, seconds)
            yield Checked(asked.work, results, idle_rules, coverage)
            cases, originals = cases[len(sides) :], originals[len(sides) :]
        next(coming, None)  # so that the original finishes with the request

    def _in_order(self, asked: _Asked) -> Iterator[Answers]:
        """The original's answers, with the observations that were known put in their places."""
        known = deque(asked.known)
        for answers in asked.answers:
            if not (fresh := deque(answers.observations)):
                continue
            self._resize(asked.work.pair, answers)
            ready = []
            while known and (fresh or known[0]):
                ready.append(known.popleft() or fresh.popleft())
            yield replace(answers, observations=ready)
        if not all(known):
            raise SetupError(f"{asked.work.pair.name}: the original left some cases unanswered")
        if known:
            yield Answers([seen for seen in known if seen])

    def _resize(self, pair: Pair, answers: Answers) -> None:
        share = max(answers.seconds / _BATCH_SECONDS, answers.nbytes / _BATCH_BYTES, 1e-9)
        self._sizes[pair.label] = max(1, min(int(len(answers.observations) / share), _MOST_CASES))


def _call_port(call: Caller, cases: list[Case], originals: list[Observation]) -> list[Sides]:
    """Both sides of as many of the answered cases as fit in a moment."""
    sides: list[Sides] = []
    deadline = monotonic() + _BATCH_SECONDS
    for listed, original in zip(cases, originals, strict=False):
        case = original.case or listed
        port = call(case, original) if needs_port(case, original) else None
        if port and port.problem and case.octave_args is not None:
            case, port = refitted(case, port, partial(_against, original, call))
        sides.append((case, original, port))
        # After a loss, what is done is reported at once, since another may follow.
        is_lost = port and port.problem and port.problem.is_lost
        if is_lost or monotonic() > deadline:
            break
    return sides


def _against(original: Observation, call: Caller, case: Case) -> Observation:
    return call(case, original)


def _known_beforehand(pair: Pair, case: Case) -> Observation | None:
    """The original's side of a case for which it need not be asked."""
    if case.skip:
        return Observation()
    if case.saved is not None:
        if pair.figures or pair.printed or case.then:
            raise SetupError(
                f"{pair.name}: a .mat file holds only values. Leave out figures= and printed="
            )
        return Observation({"outputs": case.saved})
    if pair.is_script and len(case.args) != len(pair.inputs):
        raise CannotCarry(
            f"the case has {len(case.args)} arguments, and inputs= names {len(pair.inputs)}"
        )
    return None
