"""Hypothesis strategies for vectors and matrices that favour what breaks ports.

That is ties, halves, empties, one row, NaN, negatives and the limits of integer classes.
Combine them into argument tuples: `cases=st.tuples(vectors(), st.integers(1, 3))`.
"""

from functools import cache
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.typing import DTypeLike

from octparity.values.model import Array

__all__ = ["matrices", "scalars", "vectors"]

# An element is one byte that picks from a table, so an array costs Hypothesis one draw and not
# one for each element. The tables start with the simplest values, which is where shrinking goes.
_SMALL = [0, 1, 2, 3, -1, -2, 4, 5, -3, 7, 10, 100]
_HALVES = [0.5, 1.5, 2.5, -0.5, -1.5, -2.5]


@cache
def _table(dtype: np.dtype[Any], nan: bool, infinity: bool, negative: bool) -> Array:
    ordinary = np.random.RandomState(0)  # whose stream is the same in every NumPy
    if dtype.kind == "b":
        return np.resize([False, True], 256)
    if dtype.kind in "iu":
        # Plain int64 reaches Octave as a double, which holds whole numbers up to 2**53.
        low, high = (
            (-(2**53), 2**53) if dtype == np.int64 else (np.iinfo(dtype).min, np.iinfo(dtype).max)
        )
        awkward = [*_SMALL, high, low, high - 1, low + 1, high // 2, high // 2 + 1]
        rest = ordinary.randint(-127, 128, 256).tolist()
        values = [value for value in awkward * 8 + rest * 2 if low <= value <= high]
    elif dtype.kind == "f":
        special = [-0.0, *[np.nan] * nan, *[np.inf, -np.inf] * infinity]
        rest = ordinary.uniform(-10, 10, 512) * 10.0 ** ordinary.randint(-2, 3, 512)
        values = [*(_SMALL + _HALVES + special) * 8, *(float(f"{value:.4g}") for value in rest)]
    else:
        raise ValueError(f"these strategies make floats, integers and booleans, not {dtype}")
    return np.array([value for value in values if negative or not value < 0][:256], dtype)


@st.composite
def scalars(
    draw: st.DrawFn, *, nan: bool = True, infinity: bool = False, negative: bool = True
) -> float:
    """Python floats."""
    return float(_table(np.dtype(float), nan, infinity, negative)[draw(st.integers(0, 255))])


@st.composite
def vectors(
    draw: st.DrawFn,
    *,
    min_size: int = 0,
    max_size: int = 12,
    dtype: DTypeLike = float,
    nan: bool = True,
    infinity: bool = False,
    negative: bool = True,
) -> Array:
    """1-D arrays."""
    picked = draw(st.binary(min_size=min_size, max_size=max_size))
    return _picked(picked, np.dtype(dtype), nan, infinity, negative)


@st.composite
def matrices(
    draw: st.DrawFn,
    *,
    min_side: int = 0,
    max_side: int = 5,
    square: bool = False,
    dtype: DTypeLike = float,
    nan: bool = True,
    infinity: bool = False,
    negative: bool = True,
) -> Array:
    """2-D arrays."""
    rows = draw(st.integers(min_side, max_side))
    columns = rows if square else draw(st.integers(min_side, max_side))
    # Always the full square, so that a side can shrink without disturbing the elements.
    picked = draw(st.binary(min_size=max_side**2, max_size=max_side**2))
    whole = _picked(picked, np.dtype(dtype), nan, infinity, negative)
    return whole.reshape(max_side, max_side)[:rows, :columns].copy()


def _picked(picks: bytes, dtype: np.dtype[Any], nan: bool, infinity: bool, negative: bool) -> Array:
    return _table(dtype, nan, infinity, negative)[np.frombuffer(picks, np.uint8)]
