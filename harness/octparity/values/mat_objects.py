"""Strings, tables, dates and other objects in a .mat file, which the optional mat-io reads."""

import logging
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from octparity.limits import MAX_DEPTH
from octparity.values.mat_values import UnreadObject, matlab_text
from octparity.values.model import (
    Array,
    Map,
    Object,
    Opaque,
    Table,
    contents,
    is_pandas,
    is_sparse,
    object_array,
    octave_shape,
    struct_value,
)

log = logging.getLogger(__name__)


def with_objects(variables: dict[str, Any], path: Path) -> dict[str, Any]:
    """The variables, with those that hold objects read again."""
    names = [name for name, value in variables.items() if _has_object(value)]
    if not names:
        return variables
    try:
        from matio import load_from_mat
    except ImportError:
        return variables
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            loaded = load_from_mat(str(path), variable_names=names)
        return variables | {name: _converted(loaded[name], 0) for name in names}
    except Exception as error:  # the other variables are still good
        log.debug("mat-io cannot read %s", path, exc_info=True)
        return variables | dict.fromkeys(names, Opaque(f"an object that cannot be read: {error}"))


def _has_object(value: Any) -> bool:
    return isinstance(value, UnreadObject) or any(map(_has_object, contents(value).values()))


def _converted(value: Any, depth: int) -> Any:
    kind = type(value).__name__
    if depth > MAX_DEPTH:
        raise ValueError("it refers to itself")
    if value is None or kind == "MatlabCanonicalEmpty":
        return np.empty((0, 0))
    if kind == "MatlabFunction":
        return Opaque("a function handle")
    if kind == "MatlabOpaque" and isinstance(value.properties, dict):
        return Object(value.classname, _each(dict(_properties(value)), depth))
    if kind == "MatlabContainerMap":
        return Map(_each(value, depth))
    if is_pandas(value, "DataFrame"):
        return _table(value, depth)
    if is_sparse(value):
        from scipy import sparse

        return sparse.csc_array(value)
    if isinstance(value, str):
        return str(value)
    if kind in ("MatlabOpaque", "MatlabEnumerationArray"):
        return Opaque(f"an object of class {value.classname}")
    return _array(np.asanyarray(value), depth)


def _properties(owner: Any) -> Iterator[tuple[str, Any]]:
    for name, value in owner.properties.items():
        if name.startswith("__dynamic_property"):
            yield value.properties["DynamicName_"].item(), value.properties["DynamicValue_"]
        else:
            yield name, value


def _each(fields: Mapping[Any, Any], depth: int) -> dict[Any, Any]:
    return {name: _converted(item, depth + 1) for name, item in fields.items()}


def _table(frame: Any, depth: int) -> Table:
    if not (frame.index.dtype.kind == "i" and frame.index.name is None):
        frame = frame.reset_index()  # a timetable's times, or the names of the rows
    return Table({name: _array(np.asarray(column), depth) for name, column in frame.items()})


def _array(array: Array, depth: int) -> Any:
    shape = octave_shape(array.shape)
    if array.dtype.kind == "U":  # a char array, as its rows
        if array.size <= 1:
            return "".join(array.flat)
        if array.ndim > 1:
            return array.astype(object)
        return matlab_text(
            np.array([np.frombuffer(row.encode("utf-16-le"), "<u2") for row in array])
        )
    if names := array.dtype.names:
        items = [_each({name: one[name] for name in names}, depth) for one in array.ravel("F")]
        if class_name := getattr(array, "classname", None):
            objects = [Object(class_name, item) for item in items]
            return objects[0] if array.size == 1 else object_array(objects, shape)
        return struct_value(names, items, shape)
    if type(array).__name__ == "EmptyMatStruct":
        return struct_value((), [{} for _ in range(array.size)], shape)
    if array.dtype.kind in "OT":
        items = [_converted(item, depth + 1) for item in array.ravel("F")]
        is_one_string = array.dtype.kind == "T" and array.size == 1
        return items[0] if is_one_string else object_array(items, shape)
    if array.dtype.kind == "V":
        return Opaque("a kind of value that has no counterpart")
    return np.array(array, array.dtype.newbyteorder("=")).reshape(shape)
