"""What sort of value an expression had, which decides the edits that could make sense for it."""

import dataclasses
import numbers
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Literal

import numpy as np

from octparity.values.model import Array

_MOST_LOOKED_AT = 10_000  # elements
_MOST_MEMBERS = 60


@dataclass(frozen=True, slots=True)
class Kind:
    """`sort` is the letter of a NumPy dtype's kind, and empty for all that is not numbers."""

    sort: str = ""
    form: Literal["scalar", "array", "list", "module", "other"] = "other"
    shape: tuple[int, ...] = ()
    is_whole: bool = False
    is_narrow: bool = False  # fewer bits than a double
    has_nan: bool = False
    has_negative: bool = False
    function: Callable[..., object] | None = None

    @property
    def is_number(self) -> bool:
        """Whether arithmetic works on it, as it does not on a list."""
        return self.form in ("scalar", "array")

    @property
    def is_integer(self) -> bool:
        return self.is_number and self.sort in ("i", "u")

    @property
    def is_array(self) -> bool:
        return self.form == "array"

    @property
    def is_matrix(self) -> bool:
        return self.is_array and len(self.shape) >= 2

    def merged(self, later: "Kind") -> "Kind":
        """The more general of two, since a sum often starts as a plain 0."""
        best = max(self, later, key=lambda kind: (len(kind.shape), " buifc".find(kind.sort)))
        return dataclasses.replace(
            best,
            is_whole=self.is_whole and later.is_whole,
            has_nan=self.has_nan or later.has_nan,
            has_negative=self.has_negative or later.has_negative,
        )


UNKNOWN = Kind()


def kind_of(value: object) -> Kind:
    """A description of a value that holds no reference to its data."""
    if isinstance(value, ModuleType):
        return Kind(form="module")
    if type(value) is int:  # of any size
        return Kind("i", "scalar", is_whole=True, has_negative=value < 0)
    if isinstance(value, range):
        return Kind("i", "list", (len(value[:_MOST_LOOKED_AT]),), is_whole=True)
    if isinstance(value, list | tuple):
        first = kind_of(value[0]) if value and not isinstance(value[0], list | tuple) else UNKNOWN
        return dataclasses.replace(first, form="list", shape=(len(value), *first.shape))
    if isinstance(value, numbers.Number | np.generic | np.ndarray):
        return _array_kind(np.asarray(value))
    if callable(value):
        return Kind(function=value)
    if type(value).__module__.startswith(("scipy.sparse", "pandas")):
        dtype, shape = getattr(value, "dtype", None), getattr(value, "shape", ())
        if isinstance(dtype, np.dtype) and dtype.kind in "buifc":
            return Kind(dtype.kind, "array", shape)
    return UNKNOWN


def _array_kind(values: Array) -> Kind:
    sort = values.dtype.kind
    if sort not in "buifc":
        return UNKNOWN
    some = values.flat[:_MOST_LOOKED_AT].real.astype(float)
    return Kind(
        sort,
        "array" if values.ndim else "scalar",
        values.shape,
        is_whole=sort != "c" and bool((some == np.floor(some)).all()),
        is_narrow=sort != "b" and values.real.itemsize < 8,
        has_nan=bool(np.isnan(some).any()),
        has_negative=bool((some < 0).any()),
    )


def numbers_in_scope(variables: Mapping[str, object]) -> dict[str, Kind]:
    """The numeric variables, fields and entries, by the text that reads each."""
    found = {}
    for name, value in list(variables.items()):
        if name.isidentifier() and not name.startswith("__"):
            for text, item in ((name, value), *_members(name, value)):
                if (kind := kind_of(item)).sort:
                    found[text] = kind
    return found


def _members(name: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        members = [(f'{name}["{key}"]', item) for key, item in value.items() if _is_word(key)]
    elif callable(value) or kind_of(value).form in ("module", "array"):
        return  # what a sparse matrix or a table keeps inside is none of the port's
    else:
        stored = getattr(value, "__dict__", {})
        kind = type(value)
        fields = (*getattr(kind, "_fields", ()), *getattr(kind, "__dataclass_fields__", ()))
        stored = stored or {field: getattr(value, field, None) for field in fields}
        members = [(f"{name}.{key}", item) for key, item in stored.items() if _is_word(key)]
    yield from members[:_MOST_MEMBERS]


def _is_word(key: object) -> bool:
    return isinstance(key, str) and key.isidentifier()
