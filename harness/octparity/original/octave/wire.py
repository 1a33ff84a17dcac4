"""The file format between Python and Octave; octparity_pack.m and _unpack.m are its other end.

Octave's interpreter is slow for each value and quick for each array, so a list of values
travels by kind, not one by one. A block is a count, then groups, then a zero. A group is its
kind, its size and its rank, then its members' positions and shapes, then either their elements
end to end or one block that holds all their children. Counts are doubles, in native byte order.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from octparity.values.model import (
    Array,
    Chars,
    Handle,
    Map,
    Object,
    Opaque,
    Shape,
    StructArray,
    as_text,
    object_array,
    octave_shape,
    struct_value,
    text_value,
)

# A kind's number is its place in octparity_kinds.m.
_DTYPES = [
    np.dtype(name)
    for name in (
        *("float64", "float32", "int8", "int16", "int32", "int64"),
        *("uint8", "uint16", "uint32", "uint64", "bool", "complex128", "complex64"),
    )
]
CHAR, CELL, STRUCT, SPARSE, MAP, HANDLE, OPAQUE = range(len(_DTYPES) + 1, len(_DTYPES) + 8)
_KIND_OF_DTYPE = {dtype: kind for kind, dtype in enumerate(_DTYPES, 1)} | {np.dtype("O"): CELL}
_KIND_OF_TYPE = {
    str: CHAR,
    Chars: CHAR,
    dict: STRUCT,
    StructArray: STRUCT,
    Map: MAP,
    Handle: HANDLE,
}
# octparity_frozen.m puts a struct that starts with one of these in place of an object.
_STANDING_IN = ("octparity_object", "octparity_map", "octparity_opaque")


def write(path: Path, *blocks: Sequence[Any], header: Sequence[int] = ()) -> None:
    """Write a file of some counts, and then blocks."""
    with path.open("wb") as file:
        _write_counts(file, header)
        for values in blocks:
            _write_block(file, values)


def read(path: Path, counts: int, blocks: int) -> list[list[Any]]:
    """Read a file of some counts, and then blocks. The counts come back as the first list."""
    with path.open("rb") as file:
        return [_read_counts(file, counts), *(_read_block(file) for _ in range(blocks))]


def _write_counts(file: BinaryIO, counts: Iterable[int]) -> None:
    file.write(array("d", counts))


def _write_block(file: BinaryIO, values: Sequence[Any]) -> None:
    places: defaultdict[int, list[int]] = defaultdict(list)
    for place, value in enumerate(values):
        if type(value) is np.ndarray:
            places[_KIND_OF_DTYPE[value.dtype]].append(place)
        else:
            places[_KIND_OF_TYPE.get(type(value), SPARSE)].append(place)
    _write_counts(file, [len(values)])
    for kind, group_places in places.items():
        group = [values[place] for place in group_places]
        if kind == CHAR:
            group = [_codes(text) for text in group]
        shapes = [_shape(member) for member in group] if kind > CELL else [m.shape for m in group]
        rank = max(map(len, shapes))
        if rank > 2:
            shapes = [shape + (1,) * (rank - len(shape)) for shape in shapes]
        _write_counts(file, [kind, len(group), rank, *group_places])
        _write_counts(file, chain.from_iterable(shapes))
        _write_group(file, kind, group)
    _write_counts(file, [0])


def _codes(text: str | Chars) -> Array:
    if isinstance(text, Chars):
        return text.codes
    codes = np.frombuffer(text.encode(errors="surrogateescape"), np.uint8)
    return codes.reshape(1 if text else 0, codes.size)


def _shape(value: Any) -> Shape:
    shaped = value.items if isinstance(value, StructArray) else value
    return getattr(shaped, "shape", (1, 1))


def _write_group(file: BinaryIO, kind: int, group: list[Any]) -> None:
    if kind <= CHAR:
        parts = [member.ravel(order="F") for member in group]
        elements = np.concatenate(parts) if len(parts) > 1 else parts[0]
        for part in (elements.real, elements.imag) if elements.dtype.kind == "c" else (elements,):
            file.write(np.ascontiguousarray(part).data)
    elif kind == STRUCT:
        names = [member.fields if type(member) is StructArray else member for member in group]
        _write_counts(file, [len(fields) for fields in names])
        _write_block(file, [name for fields in names for name in fields])
        _write_block(file, [child for member in group for child in _field_values(member)])
    else:
        _write_block(file, [child for member in group for child in _children(kind, member)])


def _field_values(struct: dict[str, Any] | StructArray) -> Iterable[Any]:
    if isinstance(struct, dict):
        return struct.values()
    return [item[name] for item in struct.items.ravel(order="F") for name in struct.fields]


def _children(kind: int, value: Any) -> Iterable[Any]:
    if kind == CELL:
        return list(value.ravel(order="F"))
    if kind == HANDLE:
        return [value.source]
    if kind == MAP:
        is_text = value.key_type == "char"
        keys = [key if is_text else np.array(key, value.key_type, ndmin=2) for key in value.items]
        cells = [object_array(items, (1, len(keys))) for items in (keys, value.items.values())]
        return [*cells, value.key_type, value.value_type]
    entries = value.tocoo()
    return [entries.row[:, None] + 1.0, entries.col[:, None] + 1.0, entries.data[:, None]]


def _read_array(file: BinaryIO, count: int, dtype: Any) -> Array:
    elements = np.empty(count, dtype)
    if file.readinto(elements) != elements.nbytes:  # type: ignore[attr-defined]
        raise EOFError("the reply ends early")
    return elements


def _read_counts(file: BinaryIO, count: int) -> list[int]:
    return list(map(int, _read_array(file, count, float).tolist()))


def _read_block(file: BinaryIO) -> list[Any]:
    values: list[Any] = [None] * _read_counts(file, 1)[0]
    while kind := _read_counts(file, 1)[0]:
        size, rank = _read_counts(file, 2)
        places = _read_counts(file, size)
        shapes = _read_array(file, size * rank, float).astype(np.int64).reshape(size, rank).tolist()
        if rank > 2:
            shapes = [list(octave_shape(tuple(shape))) for shape in shapes]
        for place, value in zip(places, _read_group(file, kind, shapes), strict=True):
            values[place] = value
    return values


def _split(elements: Array, shapes: list[list[int]], sizes: list[int]) -> Iterator[Array]:
    start = 0
    for shape, size in zip(shapes, sizes, strict=True):
        yield elements[start : start + size].reshape(shape, order="F")
        start += size


def _read_elements(file: BinaryIO, count: int, dtype: np.dtype[Any]) -> Array:
    if dtype.kind != "c":
        return _read_array(file, count, dtype)
    elements = np.empty(count, dtype)
    elements.real = _read_array(file, count, elements.real.dtype)
    elements.imag = _read_array(file, count, elements.real.dtype)
    return elements


def _read_group(file: BinaryIO, kind: int, shapes: list[list[int]]) -> Iterable[Any]:
    sizes = list(map(math.prod, shapes))
    if kind < CHAR:
        return _split(_read_elements(file, sum(sizes), _DTYPES[kind - 1]), shapes, sizes)
    if kind == CHAR:
        return map(text_value, _split(_read_array(file, sum(sizes), np.uint8), shapes, sizes))
    if kind == CELL:
        return _split(np.fromiter(_read_block(file), dtype=object), shapes, sizes)
    if kind == STRUCT:
        return _read_structs(file, shapes, sizes)
    children = iter(_read_block(file))
    if kind == SPARSE:
        return [_sparse(shape, *islice(children, 3)) for shape in shapes]
    if kind == MAP:
        return [_map(*islice(children, 4)) for _ in shapes]
    return map(Opaque, children)


def _read_structs(file: BinaryIO, shapes: list[list[int]], sizes: list[int]) -> Iterator[Any]:
    counts = _read_counts(file, len(shapes))
    names = map(as_text, _read_block(file))
    children = iter(_read_block(file))
    for shape, size, count in zip(shapes, sizes, counts, strict=True):
        fields = list(islice(names, count))
        items = [dict(zip(fields, children, strict=False)) for _ in range(size)]
        if fields and fields[0] in _STANDING_IN and size == 1:
            yield _object(items[0])
        else:
            yield struct_value(fields, items, tuple(shape))


def _object(fields: dict[str, Any]) -> Object | Map | Opaque:
    if "octparity_map" in fields:
        return _map(*fields["octparity_map"].flat)
    if "octparity_opaque" in fields:
        return Opaque(as_text(fields["octparity_opaque"]))
    return Object(fields["octparity_object"], fields["properties"])


def _sparse(shape: list[int], rows: Array, columns: Array, data: Array) -> Any:
    from scipy import sparse

    places = tuple(index.ravel().astype(np.int64) - 1 for index in (rows, columns))
    return sparse.csc_array((data.ravel(), places), shape=tuple(shape))


def _map(keys: Array, values: Array, key_type: str, value_type: str) -> Map:
    names = [as_text(key) if key_type == "char" else key.item() for key in keys.flat]
    return Map(dict(zip(names, values.flat, strict=True)), key_type, value_type)
