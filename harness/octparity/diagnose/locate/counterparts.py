"""Which of the original's series, if any, each of the port's is."""

import enum
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from octparity.diagnose.trace.series import Series
from octparity.values.model import Array
from octparity.values.names import folded

_SINGLE = 2e-5
_SAMPLES = 12  # elements that are looked up, to find the series worth comparing
_MOST_HOLDERS = 40  # of one element
_MOST_CANDIDATES = 8


class Fit(enum.Enum):
    """How a series of the port stands to the original's."""

    SAME = "the original has it"
    AMONG = "the original has its numbers, but not like this"
    UNKNOWN = "it is too plain to tell"
    UNMATCHED = "the original has no such whole numbers"
    ABSENT = "the original does not have its numbers"
    DIFFERS = "the original has it in part, or for a while"


@dataclass(frozen=True)
class Match:
    """`first` is the index of the first value that is wrong, or may be.

    `others` are the original's series that it equals, or the one that it differs from.
    """

    fit: Fit
    others: tuple[Series, ...] = ()
    first: int = 0
    is_transposed: bool = False  # a square matrix that is the same only the other way round


class Counterparts:
    """The original's series, indexed so that a series of the port finds those like it."""

    def __init__(self, series: list[Series], rtol: float, renamed: Mapping[str, str]) -> None:
        self.series = series
        self._rtol = max(rtol, _SINGLE * any(one.is_single for one in series))
        self._renamed = {folded(old): folded(new) for old, new in renamed.items()}
        self._sized: defaultdict[int, list[Series]] = defaultdict(list)
        self._named: defaultdict[str, list[Series]] = defaultdict(list)
        for one in series:
            self._sized[one.size].append(one)
            if one.site.role != "part":
                self._named[self._name(one)].append(one)
        self._totals = {
            size: np.array([one.total for one in group]) for size, group in self._sized.items()
        }
        telling = [one.keys[one.telling] for one in series]
        keys = np.concatenate([*telling, [np.inf]])
        order = np.argsort(keys)
        self._pool = keys[order]
        self._holders = np.repeat(np.arange(len(series) + 1), [*map(len, telling), 1])[order]

    def match(self, port: Iterable[Series]) -> dict[Series, Match]:
        """A series can differ only from one of the original's that the port has nowhere."""
        equals = {one: tuple(self._equals(one)) for one in port}
        found = {other for others in equals.values() for other in others}
        return {
            one: Match(Fit.SAME, others, 0, self._is_transposed(one, others))
            if others
            else self._nearest(one, found)
            for one, others in equals.items()
        }

    def namesakes(self, port: Series) -> list[Series]:
        """The series of the original's variable that has the same name."""
        return self._named.get(folded(port.site.name), []) if port.site.name else []

    def close(self, ours: Array, theirs: Array, scale: float) -> Array:
        """Element by element, whether two arrays agree as well as work in progress need."""
        allowed = self._rtol * (np.abs(theirs) + 1e-3 * scale)
        is_near = np.abs(ours - theirs) <= np.where(allowed < np.inf, allowed, 0)
        return np.asarray(is_near | (ours == theirs) | ((ours != ours) & (theirs != theirs)))

    def is_within_rounding(self, port: Series, other: Series, scale: float) -> bool:
        """Whether two series agree, given that they were worked out from numbers of some size."""
        theirs = self.agreement(port, other)[1]
        return port.size == other.size and bool(self.close(port.flat, theirs, scale).all())

    def agreement(self, port: Series, other: Series) -> tuple[Array, Array]:
        """Which elements agree in the order that suits best, and the original's in that order."""
        best = np.zeros(0, bool), other.flat
        for theirs in other.layouts if port.size == other.size else other.layouts[:2]:
            size = min(port.size, other.size)
            agrees = self._agreeing(port, port.flat[:size], theirs[:size], other.scale)
            if np.count_nonzero(agrees) >= np.count_nonzero(best[0]) + bool(best[0].size):
                best = agrees, theirs
        return best

    def first_difference(self, series: Series, values: list[Array]) -> int:
        """The index of the first of a series' values that is not the one given for it."""
        if len(values) == 1:
            values = values * len(series.values)
        count = min(len(values), len(series.values))
        pairs = zip(series.values, values, strict=False)
        alike = next(
            (at for at, (one, other) in enumerate(pairs) if one.shape != other.shape), count
        )
        if not alike:
            return 0
        theirs = Series(series.site, values[:alike], [])
        agrees = self.close(series.flat[: theirs.size], theirs.flat, theirs.scale)
        return alike if agrees.all() else series.holding(int(np.argmin(agrees)))

    def _agreeing(self, port: Series, ours: Array, theirs: Array, scale: float) -> Array:
        agrees = self.close(ours, theirs, scale)
        if agrees.all() or "c" in (ours.dtype.kind, theirs.dtype.kind):
            return agrees
        if port.is_logical:
            is_negated = port.site.role == "test" or ours.size > 8
            return ~agrees if is_negated and (ours == 1 - theirs).all() else agrees
        # Indices start at 0 here. A table may have them in some of its columns.
        is_less = (ours + 1 == theirs) & (theirs % 1 == 0)
        if port.is_whole and np.count_nonzero(is_less) > np.count_nonzero(agrees):
            return np.asarray(is_less)
        if port.is_uniform and port.values[0].ndim == 2 and ours.size == port.size:
            table = is_less.reshape(-1, port.values[0].shape[1])
            is_index = table.all(axis=0) & (len(table) > 1)
            return np.asarray(agrees | (table & is_index).ravel())
        return agrees

    def _is_transposed(self, port: Series, equals: Iterable[Series]) -> bool:
        shape = port.values[0].shape
        if len(shape) != 2 or shape[0] != shape[1]:
            return False
        alike = [one for one in equals if one.values[0].shape == shape and one.size == port.size]
        as_it_is = (self._agreeing(port, port.flat, one.flat, one.scale).all() for one in alike)
        return bool(alike) and not any(as_it_is)

    def _name(self, series: Series) -> str:
        name = folded(series.site.name)
        return self._renamed.get(name, name)

    def _equals(self, port: Series) -> Iterator[Series]:
        candidates = self._with_its_sum(port)
        if port.is_whole and port.values[0].ndim == 2:  # a table, with indices in some columns
            alike = self._sized.get(port.size, ())
            candidates += [one for one in alike if 0 < one.total - port.total < port.size][
                :_MOST_HOLDERS
            ]
        if port.size > 1 or port.is_partial:
            candidates += self.holding(port)
        for other in dict.fromkeys(candidates):
            if self._is_equal(port, other):
                yield other
        yield from self._as_indices(port)

    def _is_equal(self, port: Series, other: Series) -> bool:
        if port.size != other.size:
            is_sampled = port.is_partial or other.is_partial
            is_sampled = is_sampled and min(len(port.values), len(other.values)) > 1
            if not is_sampled or port.values[0].size != other.values[0].size:
                return False
        if port.size == 0 or other.size == 0:
            return port.size == other.size
        if port.size == other.size == 1 and port.flat[0] in (
            other.flat[0],
            other.flat[0] - port.is_whole,
        ):
            return True
        ours, theirs = port.values[0], other.values[0]
        if ours.ndim > 1 and ours.shape == theirs.shape and len(set(ours.shape)) > 1:
            size = min(port.size, other.size)
            return bool(
                self._agreeing(port, port.flat[:size], other.flat[:size], other.scale).all()
            )
        if self.agreement(port, other)[0].all():
            return True
        is_gathered = len(port.values) != len(other.values) and max(ours.ndim, theirs.ndim) > 1
        if is_gathered and other.has_numbers_of(port, self._rtol) and port.telling.any():
            # Nested loops on one side may be any order of dimensions on the other.
            return bool(self.close(np.sort(port.keys), np.sort(other.keys), other.scale).all())
        return port.size == other.size and any(
            self._agreeing(port, ours, other.flat, other.scale).all() for ours in port.layouts[1:]
        )

    def _with_its_sum(self, port: Series) -> list[Series]:
        if port.size not in self._sized:
            return []
        sums = [port.total]
        if port.is_whole:
            sums.append(port.size - port.total if port.is_logical else port.total + port.size)
        distance = np.abs(self._totals[port.size][:, None] - sums).min(axis=1)
        near = np.flatnonzero(distance <= 2 * self._rtol * port.scale * port.size)
        group = self._sized[port.size]
        return [group[at] for at in near[: 5 * _MOST_HOLDERS]]

    def _as_indices(self, port: Series) -> Iterator[Series]:
        """Masks on one side that are lists of indices on the other."""
        if port.is_logical and port.values[0].ndim:
            for other in self._sized.get(round(port.total), ()):
                if other.is_whole and not other.is_logical and _selects(port, other, 1):
                    yield other
        elif port.is_whole and port.size > 1:
            for other in self._masks.get(port.size, ()):
                if _selects(other, port, 0):
                    yield other

    @cached_property
    def _masks(self) -> dict[int, list[Series]]:
        masks = defaultdict(list)
        for one in self.series:
            if one.is_logical and one.values[0].ndim:
                masks[round(one.total)].append(one)
        return masks

    def holding(self, port: Series) -> list[Series]:
        """The series that hold most of a sample of its elements, those of its own size first."""
        keys = port.keys[port.telling]
        if keys.size > _SAMPLES:
            spread = np.linspace(0, keys.size - 1, _SAMPLES - 3).astype(int)
            keys = keys[[1, 2, 3, *spread]]
        starts, stops = self._places(keys, port.scale)
        votes: Counter[int] = Counter()
        for start, stop in zip(starts.tolist(), stops.tolist(), strict=True):
            if stop > start:
                step = (stop - start) // (10 * _MOST_HOLDERS) + 1
                votes.update(set(self._holders[start:stop:step].tolist()))
        shape = port.values[0].size
        ranked = sorted(
            votes,
            key=lambda at: (
                self.series[at].size != port.size,
                self.series[at].values[0].size != shape,
                -votes[at],
            ),
        )
        return [self.series[at] for at in ranked[: 3 * _MOST_CANDIDATES]]

    def _places(self, keys: Array, scale: float) -> tuple[Array, Array]:
        allowed = self._rtol * (np.abs(keys) + 1e-3 * scale)
        pool = self._pool
        return pool.searchsorted(keys - allowed), pool.searchsorted(keys + allowed, "right")

    def _nearest(self, port: Series, found: set[Series]) -> Match:
        lost = [one for one in self.holding(port) if one not in found][:_MOST_CANDIDATES]
        if port.is_whole and port.size > 3:
            alike = self._sized.get(port.size, ())
            lost += [one for one in alike if one.is_whole and one not in found][:_MOST_HOLDERS]
        partners = [
            (share, Match(Fit.DIFFERS, (other,), first))
            for other in lost
            for share, first in self._in_part(port, other)
        ]
        if partners:
            return max(partners, key=lambda partner: partner[0])[1]
        shape = len(port.values), port.size
        moved = [one for one in lost if (len(one.values), one.size) == shape and port.size > 1]
        if not port.telling.any():
            for other in moved if port.is_telling and not port.is_logical else ():
                if np.ptp(np.sort(other.keys) - np.sort(port.keys)) == 0:
                    return Match(Fit.AMONG, (other,))
            is_telling = port.is_telling and not port.is_logical
            return Match(Fit.UNMATCHED if is_telling else Fit.UNKNOWN)
        places = np.flatnonzero(port.telling)
        places = places[:: places.size // 200_000 + 1]
        starts, stops = self._places(port.keys[places], port.scale)
        missing = places[starts == stops]
        if not missing.size:
            return Match(Fit.AMONG, tuple(moved[:1]))
        first = port.holding(missing[0])
        was_right = np.count_nonzero(places < (port.ends[first - 1] if first else 0))
        return Match(Fit.DIFFERS if was_right > 1 else Fit.ABSENT, first=first)

    def _in_part(self, port: Series, other: Series) -> Iterator[tuple[float, int]]:
        """The share that agrees, and the first value that does not, if that is beyond chance."""
        is_in_step = len(port.values) > 1 and port.values[0].size == other.values[0].size
        if port.size != other.size and not is_in_step:
            return
        agrees = self.agreement(port, other)[0]
        if agrees.all():
            return
        if port.telling.any():
            is_beyond_chance = bool((agrees & port.telling[: agrees.size]).any())
        else:
            agreed = port.keys[: agrees.size][agrees]
            is_beyond_chance = agrees.mean() >= 0.6 and np.unique(agreed).size > 3
        if is_beyond_chance:
            yield float(agrees.mean()), port.holding(int(np.argmin(agrees)))


def _selects(mask: Series, indices: Series, start: int) -> bool:
    if len(mask.values) != len(indices.values):
        return False
    return any(
        all(
            np.array_equal(np.flatnonzero(np.ravel(one, order)) + start, np.ravel(chosen))
            for one, chosen in zip(mask.values, indices.values, strict=True)
        )
        for order in ("F", "C")
    )
