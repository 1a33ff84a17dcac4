"""Values as a port takes them: private copies, in everyday Python types."""

import copy
from types import SimpleNamespace
from typing import Any

import numpy as np

from octparity.errors import CannotCarry
from octparity.values.model import (
    Array,
    Chars,
    Expression,
    Handle,
    Int64,
    Map,
    Named,
    Object,
    OneBased,
    Opaque,
    StructArray,
    Table,
    object_array,
)
from octparity.values.to_octave import true_int64

_IMMUTABLE = frozenset(
    {float, int, str, bool, complex, type(None), np.float64, np.int64, np.bool_, Handle}
)


def snapshot(value: Any) -> Any:
    """A deep copy, quick for the usual types."""
    try:
        return _copied(value)
    except RecursionError:  # a list that holds itself
        return copy.deepcopy(value)


def _copied(value: Any) -> Any:
    kind = type(value)
    if kind in _IMMUTABLE:
        return value
    if kind is np.ndarray and not value.dtype.hasobject:
        return value.copy(order="K")
    if kind is tuple or kind is list:
        return kind([_copied(item) for item in value])
    if kind is dict:
        return {key: _copied(item) for key, item in value.items()}
    return copy.deepcopy(value)


def for_port(value: Any) -> Any:
    """The port's own copy of an argument, with `Handle`, `Int64` and the like unwrapped."""
    kind = type(value)
    if kind is np.ndarray:
        if value.dtype.kind != "O":
            return value.copy(order="K")
        return object_array(map(for_port, value.ravel(order="F")), value.shape)
    if kind is tuple or kind is list:
        return kind([for_port(item) for item in value])
    if kind is dict:
        return {key: for_port(item) for key, item in value.items()}
    if kind is Named:
        return Named(**for_port(value.items))
    if kind is Handle:
        return value.function
    if kind is Expression or kind is OneBased:
        return for_port(value.value)
    if kind is Int64:
        return true_int64(value)[()]
    if kind is Map:
        return for_port(value.items)
    if kind is StructArray:
        return _listed(for_port(value.items))
    if kind is Chars:
        return np.array(value.rows())
    return snapshot(value)


def plain(value: Any, *, whole_as_int: bool = False) -> Any:
    """One of Octave's values as a Python programmer would have written it.

    1x1 becomes a scalar, a row or column a 1-D array, and a vector of cells or structs a list.
    With `whole_as_int`, a whole double scalar becomes an `int`, which can count and index.
    """
    if isinstance(value, np.ndarray):
        return _plain_array(value, whole_as_int)
    if isinstance(value, Opaque):
        raise CannotCarry(f"it is {value.what}, which has no Python counterpart")
    if isinstance(value, Chars):
        return np.array(value.rows()) if value.codes.shape[0] > 1 else "".join(value.rows())
    if isinstance(value, StructArray):
        return _plain_array(value.items, whole_as_int)
    if isinstance(value, Table):
        import pandas as pd

        columns = {name: plain(column) for name, column in value.columns.items()}
        rows = max((len(column) for column in value.columns.values()), default=0)
        return pd.DataFrame(columns, index=range(rows))
    if isinstance(value, Object):
        return SimpleNamespace(**plain(value.properties, whole_as_int=whole_as_int))
    if isinstance(value, Map):
        value = value.items
    if isinstance(value, dict):
        return {key: plain(item, whole_as_int=whole_as_int) for key, item in value.items()}
    return value


def _plain_array(value: Array, whole_as_int: bool) -> Any:
    if value.dtype.kind == "O":
        items = (plain(item, whole_as_int=whole_as_int) for item in value.ravel(order="F"))
        return _listed(object_array(items, value.shape))
    if value.size == 1:
        return _scalar(value.flat[0], whole_as_int)
    return (
        value.ravel() if value.ndim == 2 and (1 in value.shape or not any(value.shape)) else value
    )


def plain_arguments(arguments: list[Any]) -> list[Any]:
    """Arguments that came from Octave or MATLAB, for the port."""
    return [plain(value, whole_as_int=True) for value in arguments]


def _scalar(number: Any, whole_as_int: bool) -> Any:
    if type(number) is not np.float64:
        return bool(number) if type(number) is np.bool_ else number
    is_whole = abs(number) < 2**53 and number.is_integer() and (number or not np.signbit(number))
    return int(number) if whole_as_int and is_whole else float(number)


def _listed(items: Any) -> Any:
    return items.ravel().tolist() if items.ndim <= 2 and min(items.shape) <= 1 else items.tolist()
