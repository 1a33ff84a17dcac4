"""Reading a port's value as numbers, text, items or fields, and describing either side's."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from fractions import Fraction
from pathlib import PurePath
from typing import Any

import numpy as np

from octparity.values.model import (
    CLASS_OF,
    Array,
    Chars,
    Map,
    Object,
    Opaque,
    Shape,
    StructArray,
    Table,
    is_pandas,
    is_sparse,
    object_array,
    octave_shape,
)
from octparity.values.source_text import safe_repr
from octparity.values.to_octave import NUMBER, number_array, record_fields


def shapes_match(expected: Shape, actual: Shape) -> bool:
    """Nothing broadcasts. A 1-D array matches a row or a column, and Octave's `[]` if empty."""
    if len(actual) == 1 and expected in ((1, actual[0]), (actual[0], 1)):
        return True
    if len(expected) == 1:
        expected, actual = actual, expected
    expected, trimmed = octave_shape(expected), octave_shape(actual)
    if len(actual) == 1:
        return expected in ((1, actual[0]), (actual[0], 1)) or expected + actual == (0, 0, 0)
    return expected == trimmed


def as_numbers(value: Any) -> Array | None:
    """The array that a value stands for, or None if it is not all numbers."""
    if isinstance(value, np.ma.MaskedArray) and value.mask.any():
        return None  # what lies under a mask is not the port's result
    if isinstance(value, Fraction):
        return np.asarray(float(value))
    if isinstance(value, list | tuple | range):
        return number_array(value)
    is_table = any(is_pandas(value, name) for name in ("Series", "DataFrame", "Index"))
    if not (is_table or isinstance(value, (np.ndarray, *NUMBER))):
        return None
    if is_pandas(value, "DataFrame") and value.dtypes.nunique() > 1:
        value = value.astype(object)  # a common dtype could round its integers
    array = np.asarray(value)
    if array.dtype == object:
        return array if isinstance(value, int) else number_array(array)
    return array if array.dtype.kind in "biufc" else None


def as_times(value: Any, kind: str) -> Array | None:
    """Dates (kind "M") or durations ("m") in nanoseconds. Numbers and text are neither."""
    times = np.asarray(value)
    if times.dtype.kind == "O":
        wanted = (date, np.datetime64) if kind == "M" else (timedelta, np.timedelta64)
        if not all(isinstance(item, wanted) for item in times.flat):
            return None
    elif times.dtype.kind != kind:
        return None
    return times.astype(f"{kind}8[ns]")


def as_rows(value: Any) -> list[str] | None:
    """Text as the rows of a char matrix."""
    if isinstance(value, str | PurePath):
        return [str(value)]
    if isinstance(value, bytes):
        return [value.decode(errors="surrogateescape")]
    if isinstance(value, Chars):
        return value.rows()
    if isinstance(value, np.ndarray) and value.dtype.kind in "UT":
        if value.ndim == 2 and all(len(letter) == 1 for letter in value.flat):
            return ["".join(row) for row in value.tolist()]
        return np.atleast_1d(value).tolist() if value.ndim < 2 else None
    if isinstance(value, list | tuple) and len(value) > 1:
        return list(value) if all(isinstance(row, str) for row in value) else None
    return None


def as_items(value: Any, expected: Shape) -> Array | None:
    """The items of what stands for a cell or struct array. Lists nest to the original's rank."""
    if isinstance(value, StructArray):
        return value.items
    if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        return None
    if is_pandas(value, "Series") or is_pandas(value, "Index"):
        value = value.to_numpy()
    if isinstance(value, np.ndarray):
        return value if value.dtype.kind in "OUT" or value.dtype.names else None
    if not isinstance(value, list | tuple):
        return None
    if not shapes_match(expected, (len(value),)):
        level = [value]
        for length in expected:
            if not all(isinstance(row, list | tuple) and len(row) == length for row in level):
                break
            level = [item for row in level for item in row]
        else:
            return object_array(level, (len(level),)).reshape(expected)
    return object_array(value, (len(value),))


def as_fields(value: Any) -> Mapping[Any, Any] | None:
    """The fields of what stands for a struct, or None."""
    if isinstance(value, Object):
        return value.properties
    if isinstance(value, Table):
        return value.columns
    if isinstance(value, Map):
        return value.items
    if is_pandas(value, "Series") and value.index.is_unique:
        return dict(value.items())
    if type(value).__name__ == "SimpleNamespace":
        return dict(vars(value))
    return record_fields(value)


class Attributes(Mapping[str, Any]):
    """An object's public attributes and properties, each read only when it is asked for."""

    def __init__(self, owner: Any) -> None:
        self._owner = owner
        self._names = dict.fromkeys(name for name in dir(owner) if not name.startswith("_"))

    def __getitem__(self, name: str) -> Any:
        return getattr(self._owner, name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def class_name(dtype: np.dtype[Any]) -> str:
    """Octave's name for a dtype."""
    return CLASS_OF.get(dtype, "int" if dtype.kind == "O" else dtype.name)


def describe_original(value: Any) -> str:
    """A few words, in Octave's terms, for one of the original's values."""
    if isinstance(value, bytes):
        return f"{len(value):,} byte{'s' * (len(value) != 1)}"
    if isinstance(value, Object):
        return f"a {value.class_name} with the properties {brief(list(value.properties))}"
    if isinstance(value, str):
        return f"the text {brief(value)}"
    if isinstance(value, Table):
        return f"a table with the columns {brief(list(value.columns))}"
    if isinstance(value, Opaque):
        return value.what
    if isinstance(value, dict):
        return f"a struct with the fields {brief(list(value))}"
    if isinstance(value, Map):
        return f"a containers.Map of {len(value.items)}"
    if isinstance(value, Chars):
        return f"a {_size(value.codes)} char array"
    if isinstance(value, StructArray):
        return f"a {_size(value.items)} struct array"
    if not hasattr(value, "dtype"):
        return "a function handle"
    kind = "cell" if value.dtype == object else class_name(value.dtype)
    return f"a {_size(value)} {'sparse ' * is_sparse(value)}{kind}"


def _size(array: Any) -> str:
    return "x".join(map(str, array.shape)) if array.ndim > 1 else f"{array.size}-element"


def describe_port(value: Any) -> str:
    """A few words for whatever a port returned."""
    try:
        return _described(value)
    except (Exception, SystemExit):
        return type(value).__name__


def _described(value: Any) -> str:
    name = type(value).__name__
    if isinstance(value, Chars | StructArray | Map | Object | Opaque):
        return describe_original(value)
    if getattr(value, "shape", ()) != ():
        dtype = f"{value.dtype} " if hasattr(value, "dtype") else ""
        return f"{dtype}{name} of shape {value.shape}"
    if isinstance(value, Mapping):
        return f"{name} with the keys {brief(list(value))}"
    if isinstance(value, list | tuple):
        return f"{name} of length {len(value)}"
    if value is None:
        return "None"
    return f"{name} {brief(value.item() if isinstance(value, np.generic) else value)}"


def brief(value: Any, most: int = 120) -> str:
    """The start of a value's repr."""
    return safe_repr(value, most)
