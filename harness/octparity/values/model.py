"""Octave's values in Python, with nothing lost.

| Octave                        | here                                            |
|-------------------------------|-------------------------------------------------|
| numeric or logical array      | `ndarray` of two or more dimensions, same class |
| sparse matrix                 | `scipy.sparse.csc_array`                        |
| row of UTF-8 text, or `''`    | `str`                                           |
| any other char array          | `Chars`                                         |
| cell array                    | `ndarray` of objects, two or more dimensions    |
| 1x1 struct                    | `dict`                                          |
| any other struct array        | `StructArray`                                   |
| `containers.Map`              | `Map`                                           |
| `classdef` object (outwards)  | `Object`                                        |
| function handle (inwards)     | `Handle`                                        |
| table, date (from a .mat file)| `Table`; `ndarray` of `datetime64`              |
| anything else (outwards)      | `Opaque`                                        |
"""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]

CLASS_OF = {
    np.dtype(dtype): name
    for dtype, name in [
        ("float64", "double"),
        ("float32", "single"),
        ("complex128", "double"),
        ("complex64", "single"),
        ("bool", "logical"),
        *((f"{sign}int{bits}",) * 2 for sign in ("", "u") for bits in (8, 16, 32, 64)),
    ]
}


@dataclass(frozen=True, slots=True)
class Chars:
    """A char array that is not one row of valid UTF-8, as its bytes."""

    codes: NDArray[np.uint8]

    def rows(self) -> list[str]:
        """Each row as text, in which stray bytes survive as escapes."""
        return [line.tobytes("F").decode(errors="surrogateescape") for line in self.codes]


@dataclass(frozen=True, slots=True)
class StructArray:
    """A struct array. `items` holds one dict for each element, in the array's shape."""

    fields: tuple[str, ...]
    items: Array


@dataclass(frozen=True, slots=True)
class Map:
    """An argument that Octave gets as a `containers.Map` and the port as a dict."""

    items: dict[Any, Any]
    key_type: str = ""
    value_type: str = "any"


@dataclass(frozen=True, slots=True)
class Handle:
    """A function as an argument: Octave source for the original, a callable for the port."""

    source: str
    function: Callable[..., Any]

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)  # where it reaches the port inside a dataclass


@dataclass(frozen=True, slots=True)
class Expression:
    """An argument that each side makes its own way: Octave source, and the port's value."""

    source: str
    value: Any


@dataclass(frozen=True, slots=True)
class OneBased:
    """Indices as an argument. The port gets them as given, from 0, and Octave gets them from 1.

    With `columns`, only those columns of a matrix hold indices.
    """

    value: ArrayLike
    columns: Sequence[int] | None = None


@dataclass(frozen=True, slots=True)
class Int64:
    """An argument that reaches Octave as a true `int64`, not as a double."""

    value: ArrayLike


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Named:
    """A last argument that gives name-value pairs to the original, and keywords to the port.

    `Named(GainFactor=3)` is `'GainFactor', 3` in Octave and `gain_factor=3` in Python.
    """

    items: dict[str, Any]

    def __init__(self, /, **items: Any) -> None:
        object.__setattr__(self, "items", items)

    def __repr__(self) -> str:
        return f"Named({', '.join(f'{name}={value!r}' for name, value in self.items.items())})"


@dataclass(frozen=True, slots=True)
class Object:
    """A `classdef` object that the original returned, as its public properties."""

    class_name: str
    properties: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Table:
    """A table that MATLAB saved, as its columns. The port's counterpart is a DataFrame."""

    columns: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Opaque:
    """An Octave value that cannot be carried. `what` completes "the original returned ..."."""

    what: str


def octave_shape(shape: Shape) -> Shape:
    """At least two dimensions, and no trailing ones beyond those."""
    while len(shape) > 2 and shape[-1] == 1:
        shape = shape[:-1]
    return shape + (1,) * (2 - len(shape))


def from_one(indices: Array, columns: Sequence[int] | None) -> Array:
    """With 1 added throughout, or in some columns. The largest value of a class does not wrap."""
    is_full = indices.dtype.kind in "iu" and indices.max(initial=0) == np.iinfo(indices.dtype).max
    shifted = indices.astype(object if is_full else np.result_type(indices.dtype, np.uint8))
    shifted[... if columns is None else (slice(None), list(columns))] += 1
    return shifted


def object_array(items: Iterable[Any], shape: Shape) -> Array:
    """An array of objects, filled column by column, with no unpacking of the items."""
    return np.fromiter(items, dtype=object).reshape(shape, order="F")


def text_value(codes: NDArray[np.uint8]) -> str | Chars:
    """A char array as `str` where that loses nothing."""
    if codes.shape == (0, 0):
        return ""
    if codes.size and codes.shape == (1, codes.size):
        try:
            return codes.tobytes().decode()
        except UnicodeDecodeError:
            pass
    return Chars(codes)


def as_text(text: str | Chars) -> str:
    """One row of text, whatever its encoding. Stray bytes survive as escapes."""
    return text if isinstance(text, str) else "".join(text.rows())


def struct_value(fields: Iterable[str], items: list[dict[str, Any]], shape: Shape) -> Any:
    """A struct of any shape from its elements, given column by column."""
    return items[0] if shape == (1, 1) else StructArray(tuple(fields), object_array(items, shape))


def contents(value: Any) -> Mapping[Any, Any]:
    """The values directly inside one, by their names or places."""
    if isinstance(value, StructArray | Map):
        value = value.items
    if isinstance(value, Object):
        value = value.properties
    if isinstance(value, np.ndarray) and value.dtype.kind == "O":
        return dict(enumerate(value.flat))
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {}


def is_sparse(value: Any) -> bool:
    """Whether it is one of SciPy's sparse arrays or matrices."""
    # Importing SciPy is slow, and no value can be sparse until someone else has done so.
    sparse = sys.modules.get("scipy.sparse")
    return sparse is not None and bool(sparse.issparse(value))


def dense(value: Any) -> Any:
    """A sparse value as an `ndarray`, and any other as it is."""
    return value.toarray() if is_sparse(value) else value


def is_pandas(value: Any, name: str) -> bool:
    """Whether it is of pandas' class of this name. This does not import pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, getattr(pandas, name))
