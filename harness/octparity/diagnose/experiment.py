"""A failing case, and the means to try things on it."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from octparity.compare.verdict import Verdict
from octparity.diagnose.definitions import Definitions
from octparity.errors import CannotCarry
from octparity.limits import MAX_TRIALS_LOST
from octparity.original.location import Location, location_of
from octparity.original.protocol import Answers, Original, observe, request_for
from octparity.port.calling import Ports
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Observation, Problem

# From a case and both sides' observations to the verdict, or None if a side gave no answer.
Compare = Callable[[Case, Observation, Observation], Verdict | None]


@dataclass
class Experiment:
    """`original` and `port` are what the two sides did with `case`, and `verdict` compares them.

    A worker that dies is replaced and starts the experiment again, so an experiment must make
    the same calls in the same order each time.
    """

    pair: Pair
    case: Case
    original: Observation
    port: Observation
    verdict: Verdict | None
    compare: Compare
    agrees: Callable[[Case, Observation, Observation], bool]  # as a run would judge it
    answerer: Original
    ports: Ports
    all_cases: Callable[[], Iterable[Case]]
    step: str
    seconds: float = 0.0  # that the case took
    _calls: Iterator[int] = field(default_factory=itertools.count)
    _losses: int = 0

    @property
    def location(self) -> Location:
        """Where the original is."""
        return location_of(self.pair)

    @property
    def is_live(self) -> bool:
        """Whether the original can be asked about other arguments, or watched."""
        return self.answerer.is_live and self.case.saved is None

    @cached_property
    def definitions(self) -> Definitions:
        """As they were when first asked for, since it is slow to find them."""
        return Definitions.alive()

    def call(
        self,
        function: Callable[..., Any] | None = None,
        case: Case | None = None,
        original: Observation | None = None,
        timeout: float | None = None,
    ) -> Observation:
        """Call the port, or a `function` that takes the same arguments, as a run would."""
        if self._losses >= MAX_TRIALS_LOST:
            return Observation(problem=Problem("crash", "too many trials have hung or crashed"))
        step = f"{self.step} trial {next(self._calls)}"
        with self.ports.calling(self.pair, step, function, timeout) as call:
            seen = call(case or self.case, original or self.original)
        self._losses += bool(seen.problem and seen.problem.is_lost)
        return seen

    def ask(self, cases: Sequence[Case], **options: Any) -> list[Answers]:
        """Ask the original aside. The options are a Request's, such as `watch` or `nudge`."""
        return list(self.answerer.ask(request_for(self.pair, cases, aside=True, **options)))

    @cached_property
    def answered_cases(self) -> list[tuple[Case, Observation]]:
        """Every case of the pair that is not skipped or known to differ, with the original's side.

        Where the original raised or could not be asked, the observation has that problem.
        """
        cases = [case for case in self.all_cases() if not (case.skip or case.known)]
        known = {self.case.id: self.original}
        known |= {
            case.id: Observation({"outputs": case.saved})
            for case in cases
            if case.saved is not None
        }
        rest = [case for case in cases if case.id not in known and self._is_carried(case)]
        if rest:
            asked = observe(self.answerer, request_for(self.pair, rest, aside=True))
            known |= {case.id: seen for case, seen in zip(rest, asked, strict=True)}
        return [(case, known[case.id]) for case in cases if case.id in known]

    def _is_carried(self, case: Case) -> bool:
        try:
            request_for(self.pair, [case])
        except CannotCarry:
            return False
        return True
