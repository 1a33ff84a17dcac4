"""Running the port with one value replaced, to see whether its results then come right.

If they do, all that follows that value is right, and the fault is there or before it.
"""

import copy
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from octparity.diagnose.locate.traces import Traces
from octparity.diagnose.trace.following import FollowedPort
from octparity.diagnose.trace.port_trace import Observer
from octparity.diagnose.trace.probe import Probe
from octparity.diagnose.trace.series import Series
from octparity.values.model import Array, is_pandas, is_sparse

# From the port's value, and how many came before it there, to the one to use.
Change = Callable[[Any, int], Any]


@dataclass(frozen=True)
class Repair:
    """A change at a probe that made the failing case pass.

    `values` are the `original`'s, as the port was given them. Without one, the port's own value
    was copied or widened, as `how` says.
    """

    how: Literal["replaced", "copied", "widened", "swapped"]
    original: Series | None = None
    values: list[Array] | None = None
    first: int = 0


class _TooLong(Exception):
    """The replaced value has made a loop run away."""


class _Replacer(Observer):
    def __init__(
        self, followed: FollowedPort, traces: Traces, changes: Mapping[Probe, Change]
    ) -> None:
        super().__init__(followed.program, traces.schedule)
        self._changes = changes
        # An array that is stored in is met before the store, and replaced after it.
        self._met = {
            (probe.children[0] if probe.role == "changed" else probe).number: probe
            for probe in changes
        }
        self._held: Any = None
        self._counts = {probe: itertools.count() for probe in changes}
        self._most = 4 * traces.port.length + 10_000

    def tick(self, region: int) -> None:
        super().tick(region)
        if self.length > self._most:
            raise _TooLong

    def see(self, number: int, value: Any) -> Any:
        if number not in self._met or self.skips[self.regions[number]]:
            return value
        probe = self._met[number]
        if probe.role == "changed":
            self._held = value
            return value
        new = self._next(probe, value)
        is_in_place = probe.action == "change" and isinstance(value, np.ndarray)
        if is_in_place and (value.shape, value.dtype) == (new.shape, new.dtype):
            value[...] = new  # another name may be relying on `x += 1`
            return value
        return new

    def changed(self, number: int) -> None:
        probe = self.probes[number]
        if probe in self._changes and not self.skips[probe.region]:
            self._held[:] = self._next(probe, self._held)

    def _next(self, probe: Probe, value: Any) -> Any:
        return self._changes[probe](value, next(self._counts[probe]))


def comes_right(followed: FollowedPort, traces: Traces, changes: Mapping[Probe, Change]) -> bool:
    """Whether the failing case passes when each value at some probes is changed."""
    experiment = traces.experiment
    seen = followed.call(_Replacer(followed, traces, changes), experiment.pair.timeout)
    return not seen.problem and experiment.agrees(experiment.case, experiment.original, seen)


def copied(value: Any, _count: int) -> Any:
    """A value that shares no memory."""
    return copy.deepcopy(value) if isinstance(value, list | dict) else copy.copy(value)


def widened(value: Any, _count: int) -> Any:
    """An array of whole numbers as floats."""
    return value.astype(float) if isinstance(value, np.ndarray) else value


def replaced_by(values: Sequence[Array]) -> Change:
    """A change that gives these values in turn, or the only one each time."""

    def change(value: Any, count: int) -> Any:
        if len(values) > 1 and count >= len(values):
            return value
        return _like(value, values[count % len(values)])

    return change


def _like(old: Any, new: Array) -> Any:
    """New numbers in the type and, as far as may be, the shape of the port's value."""
    if isinstance(old, str):
        return new.astype(np.uint8).tobytes().decode(errors="replace")
    if is_sparse(old):
        fits = new.size == np.prod(old.shape)
        return type(old)(new.reshape(old.shape) if fits and new.ndim < 2 else np.atleast_2d(new))
    model = np.asarray(old)
    if model.dtype.kind == "b" and new.dtype.kind != "b" and new.size != model.size:
        return np.isin(np.arange(model.size), new).reshape(model.shape)
    if model.dtype.kind in "iu" and new.dtype.kind == "b" and new.size != model.size:
        return np.flatnonzero(new)
    if new.size == model.size and (new.ndim < 2 or new.shape == model.squeeze().shape):
        new = new.reshape(model.shape)
    elif new.ndim < model.ndim:
        is_column = model.ndim == 2 and model.shape[1] == 1
        new = new.reshape(-1, 1) if is_column else np.atleast_1d(new)
    new = _in_class(model.dtype, new)
    if isinstance(old, np.ndarray):
        return np.asmatrix(new) if isinstance(old, np.matrix) else new
    if is_pandas(old, "Series"):
        return type(old)(new, index=old.index)
    if isinstance(old, list | tuple | range):
        items = list(new) if new.ndim > 1 else np.atleast_1d(new).tolist()
        return tuple(items) if isinstance(old, tuple) else items
    return new if new.ndim else new[()] if isinstance(old, np.generic) else new.item()


def _in_class(kind: np.dtype[Any], new: Array) -> Array:
    """A copy, in the port's class of number if that can hold it."""
    if kind.kind in "biu" and new.dtype.kind != "c":
        for narrow in (kind, np.dtype(np.int64)):
            if np.array_equal(narrowed := new.astype(narrow), new):
                return narrowed
    return new.astype(np.result_type(new, kind if kind.kind in "fc" else float))
