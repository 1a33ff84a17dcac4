"""Tracing one case on both sides, and looking closer where a long loop first goes wrong."""

import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from octparity.diagnose.experiment import Experiment
from octparity.diagnose.locate.counterparts import Counterparts, Fit, Match
from octparity.diagnose.trace.following import FollowedPort
from octparity.diagnose.trace.original_trace import OriginalTrace, trace_original
from octparity.diagnose.trace.passes import Schedule
from octparity.diagnose.trace.port_trace import PortTrace, Recorder
from octparity.diagnose.trace.probe import Probe
from octparity.diagnose.trace.series import Series
from octparity.limits import CLOSER_LOOKS, EVERY_PASS_UP_TO
from octparity.suite.cases import Case
from octparity.values.observation import Observation

_MOST_WINDOWS = 3
_MOST_IN_WINDOWS = 12_000
_SLOWER = 20  # times the pair's timeout, for a call with probes
_NOISE = 1e-9  # work in progress may be less exact than a result


@dataclass(frozen=True)
class Traces:
    """Both sides of a case, under one schedule."""

    experiment: Experiment
    schedule: Schedule
    original: OriginalTrace
    port: PortTrace

    @classmethod
    def of(
        cls,
        experiment: Experiment,
        followed: FollowedPort,
        schedule: Schedule,
        original: OriginalTrace | None = None,
        other: tuple[Case, Observation] | None = None,
    ) -> "Traces":
        """Trace the failing case, or an `other` one. `original` is its trace, if at hand."""
        case, answer = other or (experiment.case, experiment.original)
        recorder = Recorder(followed.program, schedule)
        followed.call(recorder, _SLOWER * experiment.pair.timeout, case=case, original=answer)
        original = original or trace_original(experiment, case, schedule)
        return cls(experiment, schedule, original, recorder.trace())

    @cached_property
    def rtol(self) -> float:
        """Loose enough for rounding, and tight enough to show the failure itself."""
        verdict = self.experiment.verdict
        shown = verdict.max_rel / 30 if verdict and verdict.max_rel else np.inf
        return max(min(_NOISE, shown), self.experiment.pair.rtol or 0, 1e-13)

    @cached_property
    def counterparts(self) -> Counterparts:
        """The original's side, indexed."""
        return Counterparts(self.original.series, self.rtol, self.experiment.pair.renamed)

    @cached_property
    def matches(self) -> dict[Probe, Match]:
        """For each probe that gave numbers."""
        matches = self.counterparts.match(self.port.series.values())
        for other, first in sorted(self.partings.items(), key=lambda pair: -pair[0].times[pair[1]]):
            before = Series(other.site, other.values[max(first - 3, 0) : first], [])
            for series in self._in_port.holding(before):
                if len(series.values) == 1 and matches[series].fit is Fit.ABSENT:
                    matches[series] = Match(Fit.DIFFERS, (other,))
        return {probe: matches[series] for probe, series in self.port.series.items()}

    @cached_property
    def partings(self) -> dict[Series, int]:
        """The original's long loops whose values the port has up to one, which is given."""
        sampled = [one for one in self.original.series if one.is_partial]
        matches = self._in_port.match(sampled) if sampled else {}
        return {one: it.first for one, it in matches.items() if it.fit is Fit.DIFFERS and it.first}

    @cached_property
    def _in_port(self) -> Counterparts:
        return Counterparts(list(self.port.series.values()), self.rtol, {})

    @property
    def is_partial(self) -> bool:
        """Whether either side had passes that were left out."""
        return self.original.is_cut or self.port.is_cut or bool(self._partial)

    @cached_property
    def _partial(self) -> list[Series]:
        both = *self.original.series, *self.port.series.values()
        return [one for one in both if one.is_partial]

    @cached_property
    def room(self) -> int | None:
        """How many passes were kept before the room for values ran out, if it did."""
        counts = [len(one.values) for one in self._partial if one.is_full]
        if self.original.is_cut or self.port.is_cut:
            both = *self.original.series, *self.port.series.values()
            counts.append(max(len(one.values) for one in both))
        return min(counts, default=None)

    @cached_property
    def first_losses(self) -> list[range]:
        """For each long loop that agrees for a while, the passes in which it stops agreeing."""
        firsts: dict[object, int] = {}
        for region, index in (*self._losses_in_port(), *self._losses_in_original()):
            firsts[region] = min(index, firsts.get(region, index))
        return list(dict.fromkeys(map(self.schedule.gap_before, firsts.values())))

    def _losses_in_port(self) -> Iterator[tuple[object, int]]:
        for probe, match in self.matches.items():
            series = self.port.series[probe]
            is_in_step = match.others and match.others[0].is_partial
            if series.is_partial and match.fit is Fit.DIFFERS and match.first and is_in_step:
                starts = self.port.passes.get(probe.region, [])
                yield probe.region, bisect.bisect_left(starts, series.times[match.first]) - 1

    def _losses_in_original(self) -> Iterator[tuple[object, int]]:
        """A vectorised port has no passes of its own to go by."""
        if not any(self._losses_in_port()):
            for series, first in self.partings.items():
                yield from self.original.kept_pass(series.times[first])

    def unseen_windows(self) -> list[range]:
        """Where a slip could hide from the samples: after the last, or in an array's element."""
        windows = []
        for probe, match in self.matches.items():
            series = self.port.series[probe]
            is_long = len(series.values) == 1 and series.size > EVERY_PASS_UP_TO
            if is_long and match.fit is Fit.DIFFERS and match.others:
                element = int(np.argmin(self.counterparts.agreement(series, match.others[0])[0]))
                windows.append(range(max(element - 100, 1), element + 100))
        regions = {probe.region for probe, one in self.port.series.items() if one.is_partial}
        kept = sorted((len(self.port.passes.get(region, ())) for region in regions), reverse=True)
        return [*windows[:1], *filter(None, map(self.schedule.gap_before, kept))]


def closest(traces: Traces, followed: FollowedPort) -> Traces:
    """Traces that keep every pass around the first that goes wrong, if it can be found."""
    experiment, most = traces.experiment, _MOST_IN_WINDOWS
    if not traces.is_partial:
        return traces
    if traces.room:
        most = max(traces.room * 2 // 3, 10)
        if not traces.first_losses:
            traces = Traces.of(experiment, followed, Schedule.thin(most))
    windows = traces.first_losses or traces.unseen_windows()
    for _ in range(CLOSER_LOOKS):
        if not (windows := [window for window in windows if window][:_MOST_WINDOWS]):
            break
        closer = Traces.of(experiment, followed, Schedule.within(windows, most))
        if not closer.first_losses:
            break
        traces, windows = closer, closer.first_losses
    return traces
