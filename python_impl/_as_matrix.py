"""Input checks: matrices."""

from numpy.typing import ArrayLike

from python_impl._as_numbers import as_numbers
from python_impl._common import Array


def as_matrix(values: ArrayLike, name: str) -> Array:
    """One row for each observation. A vector is a single variable, whichever way it lies."""
    values = as_numbers(values, name)
    if values.ndim < 2 or len(values) == 1:
        return values.reshape(-1, 1)
    return values
