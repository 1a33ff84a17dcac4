"""How values flow between the port's statements, and which of them are seen to be right."""

import ast
import bisect
import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import numpy as np

from octparity.diagnose.locate.counterparts import Fit, Match
from octparity.diagnose.locate.symptoms import raising_probe, wrong_outputs
from octparity.diagnose.locate.traces import Traces
from octparity.diagnose.suspect import Statement
from octparity.diagnose.trace.probe import Probe
from octparity.diagnose.trace.series import Series

_CLOCKS = ("time", "perf_counter", "monotonic", "process_time")


class Flow:
    """Questions about the data flow of the failing case."""

    def __init__(self, traces: Traces) -> None:
        self.traces = traces
        self.series, self.times = traces.port.series, traces.port.times
        self.sources = dict(traces.port.sources)
        self.matches = dict(traces.matches)
        self._allow_for_cancellation()
        self._ancestors: dict[tuple[Probe, bool], set[Probe]] = {}
        self._repeated: dict[Probe, list[Probe]] = {}
        self.raised = raising_probe(traces)
        if self.raised:
            self.sources[self.raised] = set(self.raised.children)
        self.wrong_outputs = [self.raised] if self.raised else list(wrong_outputs(traces))

    @cached_property
    def handed_on(self) -> list[Probe]:
        """The probes whose values leave their statement, in the order in which they first ran."""
        found = {probe for probe in self.sources if probe.role in ("test", "range")}
        found.update(self.wrong_outputs, (probe for probe in self.sources if probe.is_returned))
        for probe, sources in self.sources.items():
            found.update(one for one in sources if one.statement != probe.statement)
            found.update(one for one in sources if one.role in ("result", "changed"))
        found.update(self._makers)
        # A parameter is its caller's work, unless it is a default or comes from outside.
        own = (probe for probe in found if probe.role != "input" or not self.sources[probe])
        return sorted(own, key=self.first_time)

    @cached_property
    def feeding(self) -> set[Probe]:
        """The probes that a wrong output depends on. All of them, if none is known."""
        found = set[Probe]().union(*map(self.ancestors, self.wrong_outputs))
        return found or set(self.sources)

    def namesakes(self, probe: Probe) -> list[Series]:
        """The series of the original's variable that has the name of the one that it sets."""
        is_set = probe.role in ("result", "literal") and probe in self.series
        return self.traces.counterparts.namesakes(self.series[probe]) if is_set else []

    def maker(self, probe: Probe) -> Statement:
        """The statement that answers for a value. For `fit.x`, that is the one that set `fit`."""
        return self._makers.get(probe, probe.statement)

    @cached_property
    def _makers(self) -> dict[Probe, Statement]:
        def opened(probe: Probe) -> Iterable[Probe]:
            return self.sources[probe] if probe.action == "read" else ()

        makers = {}
        for probe in self.series:
            if (
                probe.action == "pick"
                and probe.children
                and probe.children[0] in self.sources[probe]
            ):
                made = [one for one in _reached(probe.children[:1], opened) if one.action != "read"]
                if len(made) == 1 and made[0] not in self.series and self._is_library_call(made[0]):
                    makers[probe] = made[0].statement
        return makers

    def _is_library_call(self, probe: Probe) -> bool:
        returns = {one.region for one in self.sources[probe] if one.is_returned}
        return isinstance(probe.node, ast.Call) and returns <= self.traces.port.called_back

    def first_time(self, probe: Probe) -> float:
        """When it first ran."""
        return self.times[probe][0] if probe in self.times else math.inf

    def ancestors(self, probe: Probe, past_right_values: bool = True) -> set[Probe]:
        """The probe, and all that its value depends on, through data or through tests."""
        if (key := (probe, past_right_values)) not in self._ancestors:
            ends = set() if past_right_values else self.right - {probe}
            self._ancestors[key] = _reached(
                [probe], lambda one: () if one in ends else self._before[one]
            )
        return self._ancestors[key]

    def inputs(self, probe: Probe) -> list[Probe]:
        """The nearest probes with numbers, in other statements, that its value was made from."""

        def is_input(one: Probe) -> bool:
            is_set = one.statement != probe.statement or one.role in ("result", "changed")
            return one is not probe and is_set and one in self.series

        reached = _reached([probe], lambda one: () if is_input(one) else self.sources[one])
        return sorted(filter(is_input, reached), key=self.first_time)

    def skipping(self, probe: Probe) -> list[Probe]:
        """The later tests and loops whose block never ran, and might have changed its value."""
        tests = {
            test
            for reader, sources in self.sources.items()
            if probe in sources
            for test in reader.controls
            if test in self.series and self.first_time(test) > self.first_time(probe)
        }
        never = (
            test
            for test in tests
            if not (
                self.series[test].size if test.role == "range" else self.series[test].flat.any()
            )
        )
        return sorted(never, key=self.first_time)

    def repeated(self, probe: Probe) -> list[Probe]:
        """The sources whose numbers it only hands on, perhaps in another order."""
        if probe not in self._repeated:
            series = self.series.get(probe)
            nearest = self._nearest(probe) if series else []
            self._repeated[probe] = [
                one for one in nearest if series and series.has_numbers_of(self.series[one])
            ]
        return self._repeated[probe]

    def is_odd(self, probe: Probe) -> bool:
        """Whether it has numbers, and the original does not have them just so."""
        match = self.matches.get(probe)
        return match is not None and (match.fit is not Fit.SAME or match.is_transposed)

    def is_clearly_wrong(self, probe: Probe) -> bool:
        """Whether it has numbers that would not turn up by chance, and the original has not."""
        return probe in self.matches and self.matches[probe].fit in (Fit.ABSENT, Fit.DIFFERS)

    def is_variable(self, probe: Probe) -> bool:
        """Whether it is one of the original's variables. `a = b` would be, right or wrong."""
        match, is_plain_copy = self.matches[probe], probe.action == "read" and probe.sets
        is_named = match.fit is Fit.SAME and any(one.is_named for one in match.others)
        return is_named and not is_plain_copy

    def is_unrepeatable(self, probe: Probe) -> bool:
        """Whether its value is whatever happened to be in memory, or a time by the clock."""
        if called_name(probe) in ("empty", "empty_like"):
            return True
        within = _reached([probe], lambda one: self.sources[one] if _is_arithmetic(one) else ())
        return any(called_name(one) in _CLOCKS for one in within)

    def is_copy(self, probe: Probe) -> bool:
        """Whether its numbers are those of another statement."""
        reached = _reached([probe], self.repeated)
        return any(one.statement != probe.statement for one in reached)

    def is_unchanged(self, probe: Probe) -> bool:
        """Whether it is another statement's very value, in the same shape and order."""
        series = self.series[probe]
        return any(
            self.series[one].values[0].shape == series.values[0].shape
            and np.array_equal(self.series[one].flat, series.flat, equal_nan=True)
            for one in _reached([probe], self.repeated)
            if one.statement != probe.statement
        )

    def is_changed_later(self, probe: Probe) -> bool:
        """Whether a later statement changes its array in place."""
        return probe in self._changed_again

    def is_half_built(self, probe: Probe) -> bool:
        """Whether it is an array that is still being filled in."""
        if probe.role != "changed":
            return False
        series, others = self.series[probe], self.matches[probe].others
        is_in_step = others and len(others[0].values) == len(series.values)
        return probe in self._changed_again or (len(series.values) > 1 and not is_in_step)

    @cached_property
    def _changed_again(self) -> set[Probe]:
        changed = [probe for probe in self.sources if probe.action == "change"]
        return {
            one
            for probe in changed
            for one in self.sources.get(probe.children[0], ())
            if self.first_time(one) < self.first_time(probe)
        }

    def is_truncated(self, probe: Probe) -> bool:
        """Whether it stored fractions in an array of integers."""
        if probe.role != "changed" or probe not in self.series:
            return False
        stored = (
            self.series.get(probe.children[-1]) if probe.children[-1].role == "result" else None
        )
        is_narrow = self.series[probe].values[0].dtype.kind in "iu"
        return is_narrow and stored is not None and not stored.is_whole

    @cached_property
    def right(self) -> set[Probe]:
        """Those that computed something new which the original has too, and not by chance."""
        found = set()
        for probe, match in self.matches.items():
            if match.fit is Fit.SAME and self.series[probe].is_telling and not match.is_transposed:
                found.update([] if self.repeated(probe) else [probe])
            elif match.fit is Fit.AMONG and not match.others and self._has_new_numbers(probe):
                found.add(probe)
        return found.difference(self.wrong_outputs)

    @cached_property
    def cleared(self) -> set[Probe]:
        """Those that are right, or went into a value that is."""
        ends = ((self.times[probe][-1], probe) for probe in (*self.right, *self._ending_right()))
        return {one for one, time in self._used_by(ends).items() if time == self.times[one][-1]}

    @cached_property
    def right_until(self) -> dict[Probe, int]:
        """Up to when each probe's values went into values that were right, if only for a while."""
        ends = [(self.times[probe][-1], probe) for probe in self.right]
        for probe, match in self.matches.items():
            series = self.series[probe]
            is_late = match.fit is Fit.DIFFERS and match.first and not self.repeated(probe)
            if is_late and series.telling[: series.ends[match.first - 1]].any():
                ends.append((series.times[match.first - 1], probe))
        return self._used_by(ends)

    def _used_by(self, ends: Iterable[tuple[int, Probe]]) -> dict[Probe, int]:
        """For each probe, the time of its last value that went into some probes by some times."""
        until: dict[Probe, int] = {}
        waiting = [(-time, probe.number) for time, probe in ends]
        heapq.heapify(waiting)
        while waiting:
            time, number = heapq.heappop(waiting)
            probe = self.traces.port.probes[number]
            count = bisect.bisect_right(self.times[probe], -time)
            if count and probe not in until:
                until[probe] = self.times[probe][count - 1]
                for one in self._shown_by(probe):
                    heapq.heappush(waiting, (-until[probe], one.number))
        return until

    def _nearest(self, probe: Probe) -> list[Probe]:
        """The sources that have numbers, past any variables that were read."""

        def is_passed(one: Probe) -> bool:
            return one is probe or one not in self.series

        reached = _reached([probe], lambda one: self.sources[one] if is_passed(one) else ())
        return [one for one in reached if not is_passed(one)]

    def _allow_for_cancellation(self) -> None:
        """A residual has the rounding errors of what was subtracted, however small it is itself."""
        scales: dict[Probe, float] = {}
        differing = [probe for probe, match in self.matches.items() if match.fit is Fit.DIFFERS]
        for probe in sorted(differing, key=self.first_time):
            series, others = self.series[probe], self.matches[probe].others
            operands = [scales.get(one, self.series[one].scale) for one in self._nearest(probe)]
            is_sum = isinstance(getattr(probe.node, "op", None), ast.Add | ast.Sub)
            if not (others and operands and (is_sum or scales.keys() & self._nearest(probe))):
                continue
            if self.traces.counterparts.is_within_rounding(series, others[0], max(operands)):
                scales[probe] = max(operands)
                self.matches[probe] = Match(Fit.SAME, others)

    def _has_new_numbers(self, probe: Probe) -> bool:
        """Whether it computed them, and did not just select or rearrange them."""
        if not isinstance(probe.node, ast.BinOp | ast.Call):
            return False
        series = self.series[probe]
        keys = series.keys[series.telling]
        keys = keys[:: keys.size // 8 + 1]
        return not any(np.isin(keys, self.series[one].keys).any() for one in self._nearest(probe))

    def _ending_right(self) -> list[Probe]:
        """Totals and arrays that a loop builds up, where the original has only the finished one."""
        lasts = {
            Series(series.site, series.values[-1:], series.times[-1:]): probe
            for probe, series in self.series.items()
            if len(series.values) > 1 and not series.is_partial and probe not in self.right
            if probe.role in ("result", "changed") and self._builds_on_itself(probe)
        }
        return [
            lasts[last]
            for last, match in self.traces.counterparts.match(lasts).items()
            if match.fit is Fit.SAME and last.is_telling
            if any(one.site.role in ("result", "changed") for one in match.others)
        ]

    def _builds_on_itself(self, probe: Probe) -> bool:
        def own(one: Probe) -> Iterable[Probe]:
            return self.sources[one] if one.statement == probe.statement else ()

        return any(probe in own(one) for one in _reached([probe], own))

    def _shown_by(self, probe: Probe) -> Iterator[Probe]:
        """The sources that must be right if it is. One element or a size shows little."""
        series = self.series.get(probe)
        for source in self.sources[probe]:
            if probe.action == "pick" and source is probe.children[0]:
                whole = self._numbers_of(source)
                if not (series and whole and series.size * 2 >= whole.size):
                    continue
            elif probe.action == "pick" and source.action == "change":
                continue
            if series and not series.telling.any() and not series.is_telling:
                whole = self._numbers_of(source)
                if (
                    whole is None
                    or whole.telling.any()
                    or whole.values[0].size > series.values[0].size
                ):
                    continue
            yield source

    def _numbers_of(self, probe: Probe) -> Series | None:
        """Its series or, for a variable that is read, that of where it was set."""
        found = filter(None, map(self.series.get, self.sources[probe]))
        return self.series.get(probe) or max(found, key=lambda one: one.size, default=None)

    @cached_property
    def _before(self) -> dict[Probe, set[Probe]]:
        return {
            probe: sources.union(test for test in probe.controls if test in self.sources)
            for probe, sources in self.sources.items()
        }


def called_name(probe: Probe) -> str:
    """The name of the function that gives a probe its value, if one does."""
    function = probe.node.func if isinstance(probe.node, ast.Call) else None
    while isinstance(function, ast.Call):  # a function that takes nothing has a probe round it
        function = function.args[-1] if function.args else None
    return getattr(function, "attr", getattr(function, "id", ""))


def _is_arithmetic(probe: Probe) -> bool:
    return probe.action == "read" or isinstance(probe.node, ast.BinOp)


def _reached(starts: Iterable[Probe], onward: Callable[[Probe], Iterable[Probe]]) -> set[Probe]:
    found = set(starts)
    waiting = list(found)
    while waiting:
        for probe in onward(waiting.pop()):
            if probe not in found:
                found.add(probe)
                waiting.append(probe)
    return found
