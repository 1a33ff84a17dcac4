"""What the original computed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from octparity.diagnose.experiment import Experiment
from octparity.diagnose.suspect import Statement
from octparity.diagnose.trace.original_probes import MAX_SITES, Probes, Region, Spot
from octparity.diagnose.trace.passes import Schedule
from octparity.diagnose.trace.series import VALUE_COST, Series, Site, numbers_in
from octparity.files import shown
from octparity.limits import MAX_TRACED, MAX_TRACED_AT_PLACE
from octparity.original.protocol import Watch
from octparity.suite.cases import Case
from octparity.values.model import Array, StructArray
from octparity.values.to_python import for_port

_FOLDER = Path(__file__).with_name("m")
_FEW_FILES = 12  # with more, it is quicker to ask first which of them run
_SLOWER = 20  # times the pair's timeout, for a run with probes


class NotFollowed(Exception):
    """The original could not be run with its probes. The message says why."""


@dataclass(frozen=True)
class OriginalTrace:
    """`events` are the numbers of the sites, and negated of the regions, in order of time."""

    series: list[Series]
    probes: Probes
    events: list[int]
    values: list[Any]
    is_cut: bool

    @property
    def files(self) -> list[Path]:
        """Those that ran, in the order in which they were first reached."""
        ran = (one.site.statement.file for one in self.series if one.site.statement.line)
        return list(dict.fromkeys(ran))

    @property
    def functions(self) -> set[str]:
        """The names of those that ran."""
        spots = (self.probes.spots[event - 1] for event in set(self.events) if event > 0)
        return {spot.parsed.function.name for spot in spots if spot.parsed.function}

    def kept_pass(self, time: int) -> Iterator[tuple[Region, int]]:
        """The region of a value, if it has one, and which of its kept passes that was, from 0."""
        region = self._spot(time).region
        if region and (count := self.events[:time].count(-self.probes.regions[region])):
            yield region, count - 1

    def passes(self, time: int) -> list[str]:
        """The pass of each loop around a value, its callers' loops first."""
        regions = {-number: region for region, number in self.probes.regions.items()}
        spot = self._spot(time)
        wanted = {spot.parsed.function: spot.parsed.loops}
        # A caller is in the loops of the statement at which it goes on.
        entered = set()
        for event in self.events[time:]:
            if event < 0 and regions[event].kind == "function":
                entered.add(regions[event].head.function)
            elif event > 0:
                parsed = self.probes.spots[event - 1].parsed
                if parsed.function not in entered:
                    wanted.setdefault(parsed.function, parsed.loops)
        described: list[str] = []
        for loops in wanted.values():
            described[:0] = self._passes_of(loops, time) if loops else []
        return described

    def _passes_of(self, loops: tuple[Region, ...], time: int) -> list[str]:
        event = -self.probes.regions[loops[-1]]
        start = next((at for at in range(time, -1, -1) if self.events[at] == event), None)
        if start is None:
            return []
        return [
            f"pass {int(count):,} of the loop at {shown(self.probes.files[loop])}:{loop.line}"
            for loop, count in zip(loops, np.ravel(self.values[start]), strict=False)
        ]

    def _spot(self, time: int) -> Spot:
        return self.probes.spots[self.events[time] - 1]


def trace_original(experiment: Experiment, case: Case, schedule: Schedule) -> OriginalTrace:
    """Run a case with probes on every expression or, if that fails, on every statement."""
    only = None
    if len(experiment.location.reach()) > _FEW_FILES:
        only = frozenset[Path]().union(*(one.ran for one in experiment.ask([case], traced=True)))
        only |= {entry.path} if (entry := experiment.location.entry) else set()
    for probes in (Probes(only), Probes(only, has_parts=False)):
        settings = {
            "room": float(MAX_TRACED),
            "most": float(MAX_TRACED_AT_PLACE),
            "cost": float(VALUE_COST),
            "sites": float(MAX_SITES),
            "waits": np.array(schedule.waits, float),
        }
        watch = Watch(probes.instrumented, "octparity_see", _FOLDER, settings)
        timeout = _SLOWER * experiment.pair.timeout
        answers = experiment.ask([case], watch=watch, timeout=timeout)
        (observation,) = (one for answer in answers for one in answer.observations)
        seen = next((answer.watched for answer in answers if answer.watched), None)
        if seen and not observation.problem:
            given = [for_port(list(case.args)), observation.outputs]
            return _trace(probes, seen, given)
        if observation.problem and observation.problem.kind == "timeout":
            break
    raise NotFollowed(observation.problem.message if observation.problem else "nothing was seen")


def _trace(probes: Probes, seen: dict[str, Any], given: list[Any]) -> OriginalTrace:
    events: list[int] = seen["sites"].ravel().astype(int).tolist()
    values: list[Any] = seen["values"].ravel().tolist()
    full, sampled = (set(seen[name].ravel().astype(int)) for name in ("full", "sampled"))
    times: defaultdict[int, list[int]] = defaultdict(list)
    kept: defaultdict[int, list[Array]] = defaultdict(list)
    for time, (event, value) in enumerate(zip(events, values, strict=True)):
        if event > 0:
            numbers = value.squeeze() if type(value) is np.ndarray else numbers_in(value)
            if numbers is not None:
                times[event].append(time)
                kept[event].append(numbers)
    series = []
    literals: dict[tuple[Statement, complex], Series] = {}
    for event, arrays in kept.items():
        spot = probes.spots[event - 1]
        if spot.site.role == "test":
            arrays = [np.array(bool(one.size and one.all())) for one in arrays]
        is_partial = event in full or probes.regions.get(spot.region) in sampled  # type: ignore[arg-type]
        series.append(Series.of(spot.site, arrays, times[event], is_partial))
        for number in spot.parsed.numbers[:20]:
            site = Site(spot.site.statement, "literal", number.text)
            literal = Series(site, [np.array(number.value)], times[event][:1])
            literals.setdefault((site.statement, number.value), literal)
    nowhere = Site(Statement(Path(), 0, 0, ""), "input", "")
    series += [*literals.values(), *(Series(nowhere, [one], [0]) for one in _arrays_in(given))]
    return OriginalTrace(series, probes, events, values, bool(seen["is_cut"].all()))


def _arrays_in(value: Any) -> Iterator[Array]:
    """The probes pass over structs and cells, so those that go in and out are read here."""
    if isinstance(value, StructArray):
        value = value.items
    if (numbers := numbers_in(value)) is not None:
        yield numbers
    if isinstance(value, np.ndarray) and value.dtype.kind == "O":
        value = value.ravel().tolist()
    elif isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value[:200]:
            yield from _arrays_in(item)
