"""Getting a pair's cases: listed, drawn by a search, or captured from drivers."""

import math
from collections.abc import Callable, Iterator, Sized
from functools import partial
from itertools import islice
from weakref import WeakKeyDictionary

from octparity.errors import SetupError
from octparity.original.protocol import NoCases, Original
from octparity.original.recording.faults import Fault
from octparity.port.calling import Ports
from octparity.port.guard import Lost, why_it_failed
from octparity.results import CaseResult
from octparity.runner.calls.drivers import NO_CASES_YET, Drivers
from octparity.runner.drawing import drawn_cases
from octparity.runner.judge import with_known
from octparity.runner.options import Options
from octparity.runner.reasons import first_reason
from octparity.suite.blame import users_error
from octparity.suite.cases import CallsIn, Case, is_strategy, listed_cases
from octparity.suite.imports import activate
from octparity.suite.pair import Pair
from octparity.values.observation import Problem

_USED_UP = "the pair has no cases. If they come from a generator, another pair may have used it up"


class Cases:
    def __init__(self, options: Options, original: Original, ports: Ports) -> None:
        self.drivers = Drivers(original, ports, options)
        self.ids: dict[Pair, list[str]] = {}  # of the pairs that were listed to their end
        self._options = options
        self._original = original
        self._guard = ports.guard
        self._kept: WeakKeyDictionary[Pair, list[Case | CaseResult]] = WeakKeyDictionary()
        self._by_id: dict[Pair, dict[str, Case | CaseResult]] = {}

    def of(self, pair: Pair, *, keep: bool = False) -> Iterator[Case | CaseResult]:
        """A pair's cases. Where there are none, or no more can be had, a result says why.

        With `keep` they are all made now, and are the same ones when asked for again.
        """
        if keep and pair not in self._kept:
            self._kept[pair] = list(self._made(pair))
        return iter(self._kept[pair]) if pair in self._kept else self._made(pair)

    def kept(self, pair: Pair) -> list[Case]:
        return [case for case in self.of(pair, keep=True) if isinstance(case, Case)]

    def finder(self, pair: Pair) -> Callable[[str], Case | CaseResult]:
        """From an id to its case."""
        if pair not in self._by_id:
            self._by_id[pair] = {case.id: case for case in self.of(pair, keep=True)}
        message = "the suite no longer makes this case. Its ids must be the same each time"
        gone = partial(CaseResult, pair.suite_name, pair.name, status="error", message=message)
        return lambda id: self._by_id[pair].get(id) or gone(id)

    def _made(self, pair: Pair) -> Iterator[Case | CaseResult]:
        # The fixture's pair has one case, of all that its test's parameters make.
        is_listed = self._options.mode == "record" and not pair.home.is_from_test
        ids: list[str] | None = [] if is_listed else None
        is_empty = True
        try:
            for case in self._from_source(pair):
                is_empty = False
                if ids is not None:
                    ids.append(case.id)
                if isinstance(case, Fault):
                    yield _error(pair, case.id, case.skip, case.problem, case.printed)
                else:
                    yield self._marked_if_known(pair, case) if pair.known else case
            if is_empty and isinstance(pair.cases, Sized):
                yield CaseResult(pair.suite_name, pair.name, "cases", "skip", NO_CASES_YET)
            elif is_empty:
                raise NoCases(_USED_UP)
        except NoCases as error:
            yield _error(pair, "cases", str(error), error.problem, error.printed)
        else:
            if ids:
                self.ids[pair] = ids

    def _marked_if_known(self, pair: Pair, case: Case) -> Case:
        if isinstance(pair.known, str) or case.skip or case.known:
            return case
        try:
            reason = first_reason(pair.known, pair, case, self._guard)
        except (Exception, SystemExit) as error:
            raise NoCases(f"a function in known failed: {why_it_failed(error)}") from None
        return case.replace(known=reason) if reason else case

    def _from_source(self, pair: Pair) -> Iterator[Case]:
        if pair.suite and not pair.home.is_from_test:
            activate(pair.suite)
        if isinstance(pair.cases, CallsIn):
            return self.drivers.cases(pair)
        if is_strategy(pair.cases):
            draw = partial(self._guarded, f"{pair.label} making", drawn_cases, pair, self._options)
            return iter(self._original.made_cases(pair, draw))
        return self._listed(pair)

    def _listed(self, pair: Pair) -> Iterator[Case]:
        cases, count = listed_cases(pair.cases), 0
        # A list's cases exist already. Any other source runs the user's code for each.
        size = 256 if type(pair.cases) in (list, tuple, dict) else 1
        step = f"{pair.label} making"
        while some := self._guarded(f"{step} {count}", list, islice(cases, size)):
            count += size
            yield from some

    def _guarded(self, step: str, make: Callable[..., list[Case]], *args: object) -> list[Case]:
        try:
            return self._guard.run(step, math.inf, make, *args)
        except (Exception, SystemExit) as error:
            reason = str(error) if isinstance(error, SetupError | Lost) else users_error(error)
            raise NoCases(f"its cases could not be made: {reason}") from None


def _error(pair: Pair, id: str, message: str, problem: Problem | None, printed: str) -> CaseResult:
    result = CaseResult(pair.suite_name, pair.name, id, "error", message)
    result.original_error, result.original_printed = problem, printed
    return with_known(result, pair, None)
