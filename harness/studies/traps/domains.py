"""The inputs that each phrase under "Holds for" stands for."""

from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

from octparity.strategies import matrices, vectors

Array = NDArray[Any]
Arguments = st.SearchStrategy[tuple[Any, ...]]

_GAP = 0.01  # of the largest value. A vector's rounding error grows as 1 / gap

_vector = vectors(min_size=1, nan=False)
_matrix = matrices(min_side=1, nan=False)
_square = matrices(min_side=1, square=True, nan=False)
_whole = st.integers(-10, 10) | st.integers(-(2**31), 2**31)
_increasing = st.sets(st.integers(-10, 10), min_size=2, max_size=8).map(
    lambda values: np.array(sorted(values), float)
)
_any_double = st.floats() | st.sampled_from([0.49999999999999994, 2.0**52 + 1])


def _same_length(**options: Any) -> Arguments:
    def cut(both: tuple[Array, Array]) -> tuple[Array, ...]:
        return tuple(one[: min(map(len, both))] for one in both)

    return st.tuples(vectors(min_size=1, **options), vectors(min_size=1, **options)).map(cut)


def _points(*more: st.SearchStrategy[Array]) -> Arguments:
    """Increasing x, and a y for each."""
    drawn = st.tuples(_increasing, vectors(min_size=8, max_size=8, nan=False), *more)
    return drawn.map(lambda args: (args[0], args[1][: args[0].size], *args[2:]))


def _are_apart(values: Array) -> bool:
    return bool(np.all(np.abs(np.diff(values)) > _GAP * np.abs(values).max()))


def _dominant(A: Array) -> Array:
    """Symmetric, with a diagonal that outweighs each row, and so positive definite."""
    symmetric = _symmetric(A)
    dominant: Array = symmetric + np.diag(2 * np.abs(symmetric).sum(axis=1) + 1)
    return dominant


def _symmetric(A: Array) -> Array:
    return np.triu(A) + np.triu(A, 1).T


DOMAINS: dict[str, Arguments] = {
    "a vector": st.tuples(_vector),
    "a vector that is not constant": st.tuples(_vector.filter(lambda x: np.ptp(x) > 0)),
    "a vector, with NaN and Inf": st.tuples(vectors(min_size=1, infinity=True)),
    "a vector, with some NaN; `p` from 0 to 1": st.tuples(
        vectors(min_size=1).filter(lambda x: not np.isnan(x).all()),
        st.integers(0, 100).map(lambda percent: percent / 100),
    ),
    "a vector; `c` increasing whole numbers": st.tuples(_vector, _increasing),
    "any doubles": st.tuples(
        vectors(min_size=1, infinity=True) | st.lists(_any_double, min_size=1).map(np.array)
    ),
    "two vectors": st.tuples(_vector, _vector),
    "vectors of one length, with NaN and Inf": _same_length(infinity=True),
    "`uint8` vectors of one length": _same_length(dtype=np.uint8),
    "`int32` vectors of one length": _same_length(dtype=np.int32),
    "`x` increasing whole numbers; a vector `y`": _points(),
    "`x` increasing whole numbers; vectors `y`, `q`": _points(_vector),
    "whole numbers": st.tuples(_whole.map(float), _whole.map(float)),
    "`n` from 1": st.tuples(st.integers(1, 64)),
    "a matrix": st.tuples(_matrix),
    "a matrix, with NaN": st.tuples(matrices(min_side=1)),
    "a matrix, not all zero": st.tuples(_matrix.filter(np.any)),
    "a matrix of two rows or more": st.tuples(_matrix.filter(lambda A: len(A) > 1)),
    "a positive definite matrix": st.tuples(_square.map(_dominant)),
    "a symmetric matrix, eigenvalues apart": st.tuples(
        _square.map(_symmetric).filter(lambda A: _are_apart(np.linalg.eigvalsh(A)))
    ),
    # From zero too, where the vectors of an oblong matrix are free to differ.
    "a matrix, singular values apart": st.tuples(
        _matrix.filter(lambda A: _are_apart(np.append(np.linalg.svdvals(A), 0)))
    ),
}
