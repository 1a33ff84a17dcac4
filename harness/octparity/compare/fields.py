"""Finding the port's counterpart of each field, property or key."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from octparity.compare import kinds
from octparity.compare.rules import Scope
from octparity.values.model import Map, Object, StructArray, Table, object_array
from octparity.values.names import match_names
from octparity.values.to_octave import NUMBER


def has_parts(value: Any) -> bool:
    """Whether one of the original's values holds others, which a rule could name."""
    kind = type(value)
    return kind in (dict, StructArray, Map, Object, Table) or (
        kind is np.ndarray and value.dtype == object
    )


def as_table(columns: Mapping[Any, Any]) -> StructArray | None:
    """A struct of columns as a table, whose rows stay whole when they come in any order."""
    is_vector = (type(one) is np.ndarray and one.size == max(one.shape) for one in columns.values())
    if not all(is_vector) or len({column.size for column in columns.values()}) != 1:
        return None
    cells = [one.flat if one.dtype == object else one.reshape(-1, 1, 1) for one in columns.values()]
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*cells, strict=True)]
    return StructArray(tuple(columns), object_array(rows, (len(rows), 1)))


def key_name(key: Any) -> str:
    """A field or a Map's key, as a step of a rule's path."""
    if isinstance(key, float) and key.is_integer():
        key = int(key)
    return key if isinstance(key, str) else kinds.brief(key)


def fields_of(actual: Any, is_object: bool) -> Mapping[Any, Any] | None:
    """The port's fields, or its attributes where the original is an object."""
    if is_object and not isinstance(actual, Mapping | Object):
        is_data = actual is None or isinstance(actual, (np.ndarray, str, list, *NUMBER))
        return None if is_data else kinds.Attributes(actual)
    if (fields := kinds.as_fields(actual)) is None and isinstance(actual, list | tuple):
        return kinds.as_fields(actual[0]) if len(actual) == 1 else None  # a struct array of one
    return fields


def counterparts(
    expected: Any, fields: Mapping[Any, Any], actual: Any, theirs: Mapping[Any, Any], scope: Scope
) -> dict[Any, Any]:
    """The port's name for each field that it has.

    Attributes are code, and match whatever their case. The keys of a dict may be data.
    """
    if type(expected) is Map:
        return {key: key for key in fields if key in theirs}
    if type(expected) is Object or not (isinstance(actual, Mapping) or hasattr(actual, "loc")):
        return match_names(fields, theirs, scope.renamed)
    known = [name for name in fields if name in theirs or scope.renamed.get(name) in theirs]
    return match_names(known, theirs, scope.renamed)
