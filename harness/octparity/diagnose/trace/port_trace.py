"""What the port computed, and which values each was computed from."""

import ast
import math
import sys
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from octparity.diagnose.trace.passes import Schedule
from octparity.diagnose.trace.port_probes import Program
from octparity.diagnose.trace.probe import Probe
from octparity.diagnose.trace.series import VALUE_COST, Series, numbers_in
from octparity.limits import MAX_TRACED, MAX_TRACED_AT_PLACE
from octparity.values.model import Array

_UNCHANGEABLE = (int, float, complex, str, tuple, range, np.generic, type(None))


@dataclass(frozen=True)
class PortTrace:
    """Everything is by probe, and only for the probes that ran."""

    probes: list[Probe]  # also those that did not run
    series: dict[Probe, Series]
    times: dict[Probe, list[int]]
    sources: dict[Probe, set[Probe]]  # of its value
    aliases: list[Probe]  # whose value was another's array, which was then changed in place
    passes: dict[int, list[int]]  # by region, the time at which each kept pass began
    called_back: set[int]  # the regions of the functions that were given to a library to call
    length: int  # how many passes and calls there were in all
    last: Probe | None
    is_cut: bool


class Observer:
    """What the probes call. This one counts passes, and says which of them are to be kept."""

    def __init__(self, program: Program, schedule: Schedule) -> None:
        self.probes = program.probes
        self.regions = [probe.region for probe in program.probes]
        self.skips = [False] * program.regions
        self.length = 0
        self._waits = [*schedule.waits, math.inf]
        self._left: list[float] = [0] * program.regions
        self._reached = [0] * program.regions

    def tick(self, region: int) -> None:
        """A pass begins."""
        self.length += 1
        self._left[region] -= 1
        self.skips[region] = self._left[region] > 0
        if not self.skips[region]:
            self._left[region] = self._waits[self._reached[region]]
            self._reached[region] += 1

    def enter(self, region: int) -> Probe | None:
        """A function begins. The answer is handed back when it returns."""
        self.tick(region)
        return None

    def leave(self, caller: Probe | None, value: Any) -> Any:
        """A function returns or yields a value."""
        return value

    def resume(self, caller: Probe | None) -> None:
        """A function returns nothing."""


class Recorder(Observer):
    """Keeps values, and follows them by name, by identity, and by the memory that they share."""

    def __init__(self, program: Program, schedule: Schedule) -> None:
        super().__init__(program, schedule)
        self._clock, self._room = 0, MAX_TRACED
        self._values: defaultdict[Probe, list[Array]] = defaultdict(list)
        self._kept_at: defaultdict[Probe, list[int]] = defaultdict(list)
        self._used: defaultdict[Probe, int] = defaultdict(int)
        self._times: defaultdict[Probe, list[int]] = defaultdict(list)
        self._sources: defaultdict[Probe, set[Probe]] = defaultdict(set)
        self._passes: defaultdict[int, list[int]] = defaultdict(list)
        self._sampled: set[int] = set()
        self._called_back: set[int] = set()
        self._latest: dict[Probe, Any] = {}
        self._last: Probe | None = None
        self._caller: Probe | None = None
        self._setters: dict[object, Probe] = {}
        self._fields: dict[str, tuple[Probe, Array]] = {}
        # These go by id(), and keep the object so that no other can take its id.
        self._stores: dict[int, tuple[Probe, Any]] = {}
        self._memory: dict[int, tuple[set[Probe], Any]] = {}
        self._changers: dict[int, Probe] = {}
        self._aliases: dict[Probe, None] = {}

    def tick(self, region: int) -> None:
        super().tick(region)
        if self.skips[region]:
            self._sampled.add(region)
        else:
            self._passes[region].append(self._clock)

    def enter(self, region: int) -> Probe | None:
        self.tick(region)
        self._caller = self._last
        if self._last and self._last.parent and not self.skips[region]:
            given = (self._latest.get(one) for one in self._last.parent.children if one.is_stored)
            codes = [getattr(one, "__code__", None) for one in given if callable(one)]
            if codes and sys._getframe(1).f_code in codes:
                self._called_back.add(region)
        return self._last

    def leave(self, caller: Probe | None, value: Any) -> Any:
        if caller and caller.parent and self._last and self._last.is_returned:
            self._sources[caller.parent].add(self._last)
        self._last = caller
        return value

    def resume(self, caller: Probe | None) -> None:
        self._last = caller

    def changed(self, number: int) -> None:
        """A statement may have changed an object in place."""
        if not self.skips[self.regions[number]]:
            self.see(number, self._latest.get(self.probes[number].children[0]))

    def see(self, number: int, value: Any) -> Any:
        """A probe gives a value."""
        if self.skips[self.regions[number]] or self._room <= 0:
            return value
        probe = self._last = self.probes[number]
        self._clock += 1
        if self._used[probe] > MAX_TRACED_AT_PLACE:
            self._setters.update(dict.fromkeys(probe.sets, probe))
            self._latest[probe] = value
            return value
        self._times[probe].append(self._clock)
        self._link(probe, value)
        self._latest[probe] = value
        numbers = numbers_in(value) if probe.is_kept else None
        if probe.role == "test":
            is_sized = isinstance(value, list | tuple | dict | set | str) or value is None
            numbers = np.array(bool(value)) if is_sized or _is_scalar(numbers) else None
        self._used[probe] += VALUE_COST
        if numbers is not None:
            self._used[probe] += numbers.size
            self._room -= numbers.size + VALUE_COST // 8
            self._values[probe].append(numbers)
            self._kept_at[probe].append(self._clock)
        self._note_stores(probe, value, numbers)
        for variable in probe.sets:
            self._setters[variable] = probe
        return value

    def _link(self, probe: Probe, value: Any) -> None:
        sources = self._sources[probe]
        children = probe.children
        if probe.action == "read" and (setter := self._setters.get(probe.reads)):
            sources.add(setter)
        elif probe.action == "receive":
            sources.update(self._arguments(probe, value))
        elif probe.action in ("pick", "unpack") and (storer := self._storer(probe, value)):
            sources.add(storer)
            children = children[1:]
        sources.update(child for child in children if child in self._latest)
        if (memory := _memory_of(value)) is None:
            return
        if probe.action != "compute" and (changer := self._changers.get(id(memory))):
            sources.add(changer)
        if id(memory) not in self._memory:
            self._memory[id(memory)] = set(), memory
            self._room -= memory.size if isinstance(memory, np.ndarray) and not probe.is_kept else 0
        elif probe.action != "change":
            self._memory[id(memory)][0].add(probe)
        if probe.action == "change":
            self._changers[id(memory)] = probe
            sharers = self._memory[id(memory)][0]
            self._aliases.update(dict.fromkeys(sharers))
            sharers.clear()

    def _storer(self, probe: Probe, value: Any) -> Probe | None:
        """What put this very object in its container, or an equal one under the same name.

        A port often copies a whole struct, as Octave would.
        """
        if store := self._stores.get(id(value)):
            return store[0]
        if probe.reads_field not in self._fields or not isinstance(value, np.ndarray):
            return None
        storer, numbers = self._fields[probe.reads_field]
        return storer if np.array_equal(value.squeeze(), numbers) else None

    def _arguments(self, parameter: Probe, value: Any) -> list[Probe]:
        """The argument that is this very object, or else all those of the call."""
        call = self._caller.parent if self._caller else None
        given = [child for child in call.children if child in self._latest] if call else []
        if same := [child for child in given if self._latest[child] is value]:
            return same
        if store := self._stores.get(id(value)):
            return [store[0]]
        return [] if parameter.has_default else given

    def _note_stores(self, probe: Probe, value: Any, numbers: Array | None) -> None:
        is_argument = probe.parent is not None and isinstance(probe.parent.node, ast.Call)
        if probe.sets_field and numbers is not None:
            self._fields[probe.sets_field] = probe, numbers
        stored = []
        if probe.is_stored and probe.role == "result":
            stored = [probe]
        elif isinstance(probe.node, ast.Tuple | ast.List | ast.Dict) and not is_argument:
            stored = probe.children
        elif isinstance(probe.node, ast.Call) and numbers is None and not _is_tuple(value):
            stored = [child for child in probe.children if child.is_stored]
        for one in stored:
            if not _is_shared(held := self._latest.get(one)):
                self._stores[id(held)] = one, held

    def trace(self) -> PortTrace:
        """All that was seen."""
        series = {
            probe: Series.of(
                probe.site,
                values,
                self._kept_at[probe],
                probe.region in self._sampled or self._used[probe] > MAX_TRACED_AT_PLACE,
            )
            for probe, values in self._values.items()
        }
        times = dict(self._times)
        sources = {probe: self._sources[probe] & times.keys() - {probe} for probe in times}
        aliases = sorted(self._aliases, key=lambda probe: probe.number)
        return PortTrace(
            self.probes,
            series,
            times,
            sources,
            aliases,
            dict(self._passes),
            self._called_back,
            self.length,
            self._last,
            self._room <= 0,
        )


def _is_scalar(numbers: Array | None) -> bool:
    return numbers is not None and numbers.size == 1


def _is_tuple(value: Any) -> bool:
    return type(value) is tuple


def _is_shared(value: Any) -> bool:
    """Whether Python uses one object for every such value, so that identity says nothing."""
    if isinstance(value, int):
        return -5 <= value <= 256
    return value is None or isinstance(value, str | np.bool_)


def _memory_of(value: Any) -> Any:
    """The object that a change to the value would change, or None if it cannot be changed."""
    if isinstance(value, np.ndarray):
        while isinstance(value.base, np.ndarray):
            value = value.base
        return value
    return None if isinstance(value, _UNCHANGEABLE) else value
