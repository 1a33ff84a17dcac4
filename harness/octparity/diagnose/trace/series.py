"""The values that one place in the code gave, pass after pass. Both sides are traced into these."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from octparity.diagnose.suspect import Statement
from octparity.limits import MAX_TRACED_AT_PLACE
from octparity.values.model import Array, Chars, is_pandas, is_sparse

VALUE_COST = 128  # what each value counts for besides its elements, so that scalars run out too

Role = Literal[
    "result",  # what a statement assigns or returns
    "changed",  # a whole array, after a statement changed some of it
    "part",  # of a larger expression
    "test",
    "range",  # what a loop runs over
    "input",
    "literal",
]
_NUMBERS = (bool, int, float, complex, np.number, np.bool_)


@dataclass(frozen=True, eq=False)
class Site:
    """A place whose values are traced. `name` is the variable that it sets, or else its code."""

    statement: Statement
    role: Role
    name: str


@dataclass(eq=False)
class Series:
    """`values` have no dimensions of length 1, and `times` order them among the side's others.

    A value that never changes is kept once, so that it matters not whether it is in a loop.
    `is_partial` says that some passes were left out.
    """

    site: Site
    values: list[Array]
    times: list[int]
    is_partial: bool = False
    repeated: "Series | None" = None  # of a value that never changes: each time that it was given

    @classmethod
    def of(cls, site: Site, values: list[Array], times: list[int], is_partial: bool) -> "Series":
        """A series of the values, or of the first if they are all the same."""
        whole = cls(site, values, times, is_partial)
        if len(values) > 1 and whole.is_uniform and site.role != "test":
            rows = whole.flat.reshape(len(values), -1)
            if (rows == rows[0]).all():
                return cls(site, values[:1], times[:1], repeated=whole)
        return whole

    @cached_property
    def is_uniform(self) -> bool:
        """Whether every value has the same shape."""
        return len({value.shape for value in self.values}) == 1

    @cached_property
    def flat(self) -> Array:
        """Every element, value by value and row by row."""
        return _end_to_end(self.values, self.is_uniform)

    @cached_property
    def layouts(self) -> list[Array]:
        """`flat`, and the other orders in which another program might hold the same elements."""
        found = [self.flat]
        dimensions = max(value.ndim for value in self.values)
        if dimensions > 1:
            found.append(_end_to_end([value.T for value in self.values], self.is_uniform))
        if dimensions > 2:
            pages = [np.moveaxis(np.atleast_1d(value), -1, 0) for value in self.values]
            found.append(_end_to_end(pages, self.is_uniform))
        if dimensions and self.is_uniform and len(self.values) > 1:
            found.append(self.flat.reshape(len(self.values), -1).T.ravel())
        return found

    @cached_property
    def ends(self) -> Array:
        """Where each value ends in `flat`."""
        return np.cumsum([value.size for value in self.values])

    @property
    def size(self) -> int:
        """How many elements there are in all."""
        return self.flat.size

    @property
    def is_named(self) -> bool:
        """Whether a variable holds it."""
        return self.site.role in ("result", "changed", "input")

    @property
    def is_full(self) -> bool:
        """Whether it has no room for another value like its last."""
        needed = self.size + self.values[-1].size + VALUE_COST * (len(self.values) + 1)
        return needed > MAX_TRACED_AT_PLACE

    @cached_property
    def keys(self) -> Array:
        """A finite real number for each element, which equal elements share."""
        flat = self.flat
        keys = flat.real + 0.618 * flat.imag if flat.dtype.kind == "c" else flat
        return np.where(np.abs(keys) < 1e300, keys, 0.0)

    @cached_property
    def scale(self) -> float:
        """The largest finite magnitude."""
        return float(np.abs(self.keys).max(initial=0))

    @cached_property
    def total(self) -> float:
        """A sum that series with the same elements share, in whatever order."""
        return float(self.keys.sum())

    @cached_property
    def is_whole(self) -> bool:
        """Whether it holds only whole numbers, which may be indices."""
        return not (self.keys % 1).any()

    @cached_property
    def is_logical(self) -> bool:
        """Whether it holds only true and false."""
        return all(value.dtype.kind == "b" for value in self.values)

    @cached_property
    def is_single(self) -> bool:
        """Whether it is in single precision."""
        return self.values[0].dtype in (np.float32, np.complex64)

    @cached_property
    def telling(self) -> Array:
        """The elements that would not turn up elsewhere by chance, as 0, 3 or 0.5 would."""
        sizes = np.abs(self.keys)
        is_odd = (sizes * 8 % 1 != 0) | (sizes > 4096)
        return np.asarray(is_odd & (sizes > 1e-11 * self.scale))

    @cached_property
    def is_telling(self) -> bool:
        """Whether another series would not equal it by chance."""
        if self.telling.any():
            return True
        steps = np.diff(self.keys[:1000])
        return bool(np.count_nonzero(np.diff(steps)) >= (8 if self.is_logical else 3))

    def beside(self, other: "Series") -> "Series":
        """Itself, but pass by pass if it never changes and the other does."""
        return self.repeated if self.repeated and len(other.values) > 1 else self

    def has_numbers_of(self, other: "Series", rtol: float = 0) -> bool:
        """Whether the two seem to have the same elements, in whatever order."""
        if self.size != other.size or abs(self.scale - other.scale) > rtol * self.scale:
            return False
        return abs(self.total - other.total) <= max(rtol, 1e-12) * self.scale * self.size

    def holding(self, element: int) -> int:
        """The index of the value that holds an element of `flat`."""
        return min(int(np.searchsorted(self.ends, element, "right")), len(self.values) - 1)


def _end_to_end(values: Sequence[Array], is_uniform: bool) -> Array:
    flat = np.array(values) if is_uniform else np.concatenate([one.ravel() for one in values])
    return flat.ravel().astype(np.result_type(flat, np.float64), copy=False)


def numbers_in(value: Any) -> Array | None:
    """A copy of a value of either side as an array, or None if it is not numbers or text."""
    array: Array | None
    if isinstance(value, _NUMBERS):
        array = np.array(value)
    elif isinstance(value, np.ndarray):
        array = np.array(value) if value.size <= MAX_TRACED_AT_PLACE else None
    elif isinstance(value, str):
        array = np.frombuffer(value.encode(errors="replace"), np.uint8)
    elif isinstance(value, Chars):
        array = value.codes
    elif isinstance(value, list | tuple | range):
        array = _listed(value)
    elif is_sparse(value):
        array = (
            value.toarray() if np.prod(value.shape, dtype=float) <= MAX_TRACED_AT_PLACE else None
        )
    elif is_pandas(value, "Series") or is_pandas(value, "DataFrame"):
        return numbers_in(value.to_numpy())
    else:
        return None
    return array.squeeze() if array is not None and array.dtype.kind in "biufc" else None


def _listed(items: Sequence[Any]) -> Array | None:
    first = items[0] if items else 0
    if not isinstance(first, (*_NUMBERS, np.ndarray, list, tuple)):
        return None
    try:
        return np.array(items) if len(items) * np.size(first) <= MAX_TRACED_AT_PLACE else None
    except (ValueError, TypeError, OverflowError):  # ragged, or not all numbers
        return None
