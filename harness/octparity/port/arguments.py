"""Whether a port changed what it was given. Octave never changes its caller's values."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from octparity.compare.kinds import brief
from octparity.values.model import Array, is_pandas, is_sparse
from octparity.values.to_octave import record_fields
from octparity.values.to_python import for_port

Change = tuple[str, str, str]  # the path inside the argument, what it was, and what it is

_UNCHANGING = frozenset({float, int, str, bool, complex, np.float64, type(None)})
_SCALAR = (int, float, complex, str, bytes, np.generic)
_SMALL_BYTES = 2**16


def changes(given: Sequence[Any], afterwards: Sequence[Any]) -> list[tuple[int, str, str, str]]:
    """The first change in each argument, after its place. `given` are the case's own values."""
    found = []
    for place, after in enumerate(afterwards):
        kind = type(before := given[place])
        if kind in _UNCHANGING or (kind is np.ndarray and _is_same_array(before, after)):
            continue
        found += [(place, *change) for change in islice(_changes(for_port(before), after, ""), 1)]
    return found


def _is_same_array(before: Array, after: Array) -> bool:
    if before.shape != after.shape or before.dtype != after.dtype or before.dtype.hasobject:
        return False
    if before.nbytes < _SMALL_BYTES:
        return before.tobytes() == after.tobytes()
    return bool(np.array_equal(before, after))  # where there is a NaN, a closer look follows


def _changes(before: Any, after: Any, path: str) -> Iterator[Change]:
    """Only in data: a generator of random numbers or an open file is meant to change."""
    if type(before) is not type(after):
        yield path, brief(before), brief(after)
    elif isinstance(before, np.ndarray):
        yield from _array_changes(before, after, path)
    elif is_sparse(before):
        if before.shape != after.shape or (abs(before - after) > 0).nnz:
            yield path, "a sparse matrix", "another"
    elif is_pandas(before, "Series") or is_pandas(before, "DataFrame"):
        if not before.equals(after):
            yield path, f"a {type(before).__name__}", "another"
    elif (fields := record_fields(before)) is not None:
        yield from _item_changes(fields, record_fields(after) or {}, path)
    elif isinstance(before, list | tuple):
        yield from _item_changes(dict(enumerate(before)), dict(enumerate(after)), path)
    elif isinstance(before, _SCALAR) and before != after and (before == before or after == after):
        yield path, brief(before), brief(after)


def _item_changes(
    before: Mapping[Any, Any], after: Mapping[Any, Any], path: str
) -> Iterator[Change]:
    for key in [*before, *after]:
        if key not in before or key not in after:
            was, now = (brief(side[key]) if key in side else "absent" for side in (before, after))
            yield f"{path}[{key!r}]", was, now
    for key in filter(after.__contains__, before):
        yield from _changes(before[key], after[key], f"{path}[{key!r}]")


def _array_changes(before: Array, after: Array, path: str) -> Iterator[Change]:
    if before.shape != after.shape or before.dtype != after.dtype:
        yield path, f"{before.dtype} {before.shape}", f"{after.dtype} {after.shape}"
    elif before.dtype.names:
        for name in before.dtype.names:
            yield from _array_changes(before[name], after[name], f"{path}[{name!r}]")
    elif before.dtype.hasobject:
        for index in np.ndindex(before.shape):
            yield from _changes(before[index], after[index], f"{path}{list(index)}")
    elif (differs := (before != after) & ((before == before) | (after == after))).any():
        index = tuple(map(int, np.unravel_index(differs.argmax(), differs.shape)))
        yield f"{path}{list(index) or ''}", str(before[index]), str(after[index])
