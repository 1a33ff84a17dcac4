"""Arguments moved in their last digits, to see which digits of an answer are only rounding.

Whole numbers may be counts or indices, and stay as they are. A value's step depends on its size
alone, so equal values stay equal, and a symmetric or Hermitian matrix stays so.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from octparity.values.model import Array, Map, StructArray, contents, is_sparse, object_array

NUDGES = 4  # numbered from 1; each pair of them goes opposite ways
_FEWEST_ULPS, _MOST_ULPS = 3, 16
_KEPT_BITS = {4: 20, 8: 40}  # by the bytes in a float: sizes that agree so far take the same step
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)


def nudged(arguments: Sequence[Any], nudge: int, *, as_single: bool = False) -> list[Any]:
    """One case's arguments, as Octave holds them, with each fraction moved by 3 to 16 ULP.

    With `as_single`, doubles move as far as singles do.
    """
    return [_nudged(value, nudge, as_single) for value in arguments]


def can_nudge(arguments: Sequence[Any]) -> bool:
    """Whether a nudge changes any of these arguments."""
    return any(
        _is_movable(part).any()
        for array in float_arrays(arguments)
        for part in _parts(array.data if is_sparse(array) else array)
    )


def float_arrays(value: Any) -> Iterator[Any]:
    """Each dense or sparse array of floats inside one of Octave's values."""
    if _is_numeric(value):
        if value.dtype.kind in "fc":
            yield value
    else:
        for item in contents(value).values():
            yield from float_arrays(item)


def matching_arrays(value: Any, other: Any) -> Iterator[tuple[Any, Any]]:
    """Each array of floats in `value`, with the one of its shape at the same place in `other`."""
    if _is_numeric(value):
        is_like = type(other) is type(value) and other.shape == value.shape
        if is_like and value.dtype.kind in "fc" and other.dtype.kind in "fc":
            yield value, other
    else:
        theirs = contents(other)
        for key, item in contents(value).items():
            yield from matching_arrays(item, theirs.get(key))


def _is_numeric(value: Any) -> bool:
    return (isinstance(value, np.ndarray) and value.dtype.kind != "O") or is_sparse(value)


def _nudged(value: Any, nudge: int, as_single: bool) -> Any:
    if isinstance(value, np.ndarray):
        if value.dtype.kind == "O":
            return object_array(
                nudged(list(value.ravel("F")), nudge, as_single=as_single), value.shape
            )
        return _moved(value, nudge, as_single)
    if isinstance(value, dict):
        return {name: _nudged(item, nudge, as_single) for name, item in value.items()}
    if isinstance(value, StructArray):
        return StructArray(value.fields, _nudged(value.items, nudge, as_single))
    if isinstance(value, Map):
        return Map(_nudged(value.items, nudge, as_single), value.key_type, value.value_type)
    if is_sparse(value):
        value = value.copy()
        value.data = _moved(value.data, nudge, as_single)
    return value


def _parts(array: Array) -> list[Array]:
    return [array.real, array.imag] if array.dtype.kind == "c" else [array]


def _is_movable(values: Array) -> Array:
    """From where floats stop counting in ones, a whole number is no count."""
    kind, size = np.finfo(values.dtype), np.abs(values)
    with np.errstate(invalid="ignore"):
        is_count = (values == np.rint(values)) & (size <= 2 / kind.eps)
        movable: Array = ~is_count & (size > kind.tiny) & (size < kind.max / 2)
    return movable


def _moved(array: Array, nudge: int, as_single: bool) -> Array:
    if array.dtype.kind not in "fc":
        return array
    moved = array.copy()
    for part in _parts(moved):
        movable = _is_movable(part)
        values = part[movable]
        bits = _leading_bits(values)
        signs = (_scrambled(bits, (nudge + 1) // 2) + nudge) % 2 * 2 - 1
        ulps = _FEWEST_ULPS + _scrambled(bits, 100 + nudge) % (_MOST_ULPS - _FEWEST_ULPS + 1)
        unit = np.spacing(values) * (2**29 if as_single and values.dtype == float else 1)
        part[movable] = values + (signs * ulps).astype(values.dtype) * unit
    return moved


def _leading_bits(values: Array) -> Array:
    """A number for each size. The last bits differ between machines, and so are left out."""
    fractions, exponents = np.frexp(np.abs(values).astype(float))
    digits = np.rint(fractions * 2 ** _KEPT_BITS[values.itemsize]).astype(np.uint64)
    bits: Array = digits + ((exponents + 2048).astype(np.uint64) << np.uint64(41))
    return bits


def _scrambled(bits: Array, salt: int) -> Array:
    mixed = (bits + np.uint64(salt << 54)) * _SCRAMBLER
    mixed = (mixed ^ (mixed >> np.uint64(29))) * _SCRAMBLER
    scrambled: Array = (mixed >> np.uint64(40)).astype(np.int64)
    return scrambled
