"""Values as JSON and back, with nothing lost and nothing executed. See docs/formats.md."""

import binascii
import dataclasses
import math
import sys
from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from octparity.errors import CannotCarry
from octparity.values.model import (
    CLASS_OF,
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
    is_pandas,
    is_sparse,
    object_array,
)
from octparity.values.to_octave import record_fields

_NAMES = {dtype: dtype.name for dtype in CLASS_OF}
_DTYPES = {dtype.name: dtype.newbyteorder("<") for dtype in CLASS_OF}


Text = Callable[[str], Any]
Place = Callable[[str], str]


def _base64(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).decode()


def encode_text(text: str) -> Any:
    """Text as it is, unless it holds stray bytes."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return ["bytes-text", _base64(text.encode(errors="surrogateescape"))]
    return text


def encode(value: Any, text: Text = encode_text) -> Any:
    """Text is a JSON string, and None is null. All else is a list that starts with its tag."""
    kind = type(value)
    if kind is np.ndarray and (name := _NAMES.get(value.dtype)):
        return [name, value.shape, _base64(value.astype(_DTYPES[name], copy=False).tobytes("F"))]
    if kind is str:
        return text(value)
    if kind is list or kind is tuple:
        return [kind.__name__, [encode(item, text) for item in value]]
    if kind is np.ndarray and value.dtype == object:
        return ["cell", value.shape, [encode(item, text) for item in value.ravel("F")]]
    if kind is dict:
        return ["struct", [[encode(name), encode(item, text)] for name, item in value.items()]]
    if kind is StructArray:
        return ["structs", list(map(encode_text, value.fields)), encode(value.items, text)]
    if kind is Chars:
        return ["chars", encode(value.codes)]
    if kind is Map:
        return ["map", value.key_type, value.value_type, encode(value.items, text)]
    if kind is Object:
        return ["object", value.class_name, encode(dict(value.properties), text)]
    if kind is Opaque:
        return ["opaque", value.what]
    if kind is Handle:
        return ["handle", encode_text(value.source)]
    if is_sparse(value):
        entries = value.tocoo()
        places = (encode(index.astype(np.int64)) for index in (entries.row, entries.col))
        stored = ["sparse", value.shape, *places, encode(entries.data)]
        return stored if kind.__name__ == "csc_array" else [*stored, kind.__name__]
    return _encode_python(value, text)


def _encode_python(value: Any, text: Text) -> Any:
    """The further types that a channel, or the arguments of a search or a driver, may have."""
    kind = type(value)
    if value is None:
        return None
    if kind is int:
        return ["int", hex(value)]
    if kind is bytes:
        return ["bytes", _base64(value)]
    if kind in (float, complex, bool) or (isinstance(value, np.generic) and value.dtype in _NAMES):
        return ["numpy" if isinstance(value, np.generic) else "python", encode(np.asarray(value))]
    if kind is np.ndarray and value.dtype.kind == "U":
        return ["strings", encode(value.astype(object), text)]
    if kind is np.str_:
        return text(str(value))
    if kind is np.matrix:
        return ["matrix", encode(np.asarray(value))]
    if kind is range:
        return ["range", encode((value.start, value.stop, value.step))]
    if isinstance(value, Path):
        return ["path", text(str(value) if value.is_absolute() else value.as_posix())]
    if kind is Int64:
        return ["as-int64", encode(value.value)]
    if kind is OneBased:
        return ["one-based", encode(value.value), encode(value.columns)]
    if kind is Named:
        return ["named", encode(dict(value.items), text)]
    if kind is Expression:
        return ["expression", encode_text(value.source), encode(value.value, text)]
    if is_pandas(value, "Series"):
        return ["series", encode((value.to_numpy(), value.index.to_numpy(), value.name), text)]
    if is_pandas(value, "DataFrame") and value.columns.is_unique:
        columns = {name: column.to_numpy() for name, column in value.items()}
        return ["table", encode((columns, value.index.to_numpy()), text)]
    if (fields := _fields(value)) is not None:
        return ["record", kind.__module__, kind.__qualname__, encode(fields, text)]
    what = f"an array of {value.dtype}" if kind is np.ndarray else kind.__name__
    raise CannotCarry(f"a recording cannot hold {what}")


def _fields(value: Any) -> dict[str, Any] | None:
    """Of a named tuple, a dataclass or a SimpleNamespace."""
    is_record = isinstance(value, tuple) or dataclasses.is_dataclass(value)
    if type(value) is SimpleNamespace or (is_record and getattr(value, "__dict__", None)):
        return None if isinstance(value, type) else vars(value)
    return record_fields(value) if is_record else None


def decode(stored: Any, place: Place = str) -> Any:
    """The reverse of `encode`. `place` gives the path that a stored name stands for here."""
    if stored is None or type(stored) is str:
        return stored
    tag = stored[0]
    if (dtype := _DTYPES.get(tag)) is not None:
        return np.frombuffer(binascii.a2b_base64(stored[2]), dtype).reshape(stored[1], order="F")
    if tag == "list":
        return [decode(item, place) for item in stored[1]]
    if tag == "place":
        return place(decode(stored[1]))
    return _DECODERS[tag](partial(decode, place=place), *stored[1:])


Decode = Callable[[Any], Any]


def _cell(inner: Decode, shape: list[int], items: list[Any]) -> Array:
    if math.prod(shape) != len(items):
        raise ValueError("a cell's shape does not fit its items")
    return object_array(map(inner, items), tuple(shape))


def _sparse(
    inner: Decode, shape: list[int], rows: Any, columns: Any, data: Any, kind: str = "csc_array"
) -> Any:
    from scipy import sparse

    if not kind.endswith(("_array", "_matrix")):
        raise ValueError(f"{kind} is not a kind of sparse matrix")
    entries = sparse.coo_array((inner(data), (inner(rows), inner(columns))), shape=tuple(shape))
    return getattr(sparse, kind)(entries)


def _series(inner: Decode, parts: Any) -> Any:
    import pandas as pd

    values, index, name = inner(parts)
    return pd.Series(values, index, name=name, copy=True)


def _table(inner: Decode, parts: Any) -> Any:
    import pandas as pd

    return pd.DataFrame(*inner(parts))


def _record(inner: Decode, module: str, name: str, stored: Any) -> Any:
    """Its class must be loaded already. Nothing is imported, and none of its code is run."""
    kind: Any = reduce(
        lambda owner, part: getattr(owner, part, None), name.split("."), sys.modules.get(module)
    )
    fields = inner(stored)
    if kind is SimpleNamespace:
        return SimpleNamespace(**fields)
    if isinstance(kind, type) and getattr(kind, "_fields", None) == tuple(fields):
        return tuple.__new__(kind, fields.values())
    if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)):
        raise CannotCarry(f"a recording cannot hold {name}, since the suite does not import it")
    record = object.__new__(kind)
    for field, value in fields.items():
        object.__setattr__(record, field, value)
    return record


def _no_handle(_: Decode, source: str) -> Any:
    raise CannotCarry(f"a recording cannot hold the Python half of the Handle {source!r}")


_DECODERS: dict[str, Callable[..., Any]] = {
    "cell": _cell,
    "struct": lambda inner, fields: {inner(name): inner(item) for name, item in fields},
    "structs": lambda inner, fields, items: StructArray(tuple(map(inner, fields)), inner(items)),
    "chars": lambda inner, codes: Chars(inner(codes)),
    "bytes-text": lambda _, data: binascii.a2b_base64(data).decode(errors="surrogateescape"),
    "map": lambda inner, key_type, value_type, items: Map(inner(items), key_type, value_type),
    "object": lambda inner, class_name, properties: Object(class_name, inner(properties)),
    "opaque": lambda _, what: Opaque(what),
    "handle": _no_handle,
    "sparse": _sparse,
    "tuple": lambda inner, items: tuple(map(inner, items)),
    "int": lambda _, digits: int(digits, 16),
    "bytes": lambda _, data: binascii.a2b_base64(data),
    "numpy": lambda inner, array: inner(array)[()],
    "python": lambda inner, array: inner(array).item(),
    "strings": lambda inner, items: inner(items).astype(str),
    "matrix": lambda inner, array: inner(array).view(np.matrix),
    "range": lambda inner, limits: range(*inner(limits)),
    "path": lambda inner, text: Path(inner(text)),
    "as-int64": lambda inner, value: Int64(inner(value)),
    "one-based": lambda inner, value, columns: OneBased(inner(value), inner(columns)),
    "named": lambda inner, items: Named(**inner(items)),
    "expression": lambda inner, source, value: Expression(inner(source), inner(value)),
    "record": _record,
    "series": _series,
    "table": _table,
}
