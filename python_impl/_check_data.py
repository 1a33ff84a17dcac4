"""Input checks: the data of a fit."""

from numpy.typing import ArrayLike

from python_impl._as_matrix import as_matrix
from python_impl._as_vector import as_vector
from python_impl._common import Array


def check_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X as a matrix and y as a vector, with one row for each observation."""
    X = as_matrix(X, "X")
    y = as_vector(y, "y")
    if len(X) != len(y):
        raise ValueError(
            f"X has {len(X)} rows but y has {len(y)} values; give one row for each value"
        )
    return X, y
