"""Input checks: vectors."""

from numpy.typing import ArrayLike

from python_impl._as_numbers import as_numbers
from python_impl._common import Array


def as_vector(values: ArrayLike, name: str) -> Array:
    """A 1-D array, from a row or a column."""
    values = as_numbers(values, name)
    if values.ndim == 2 and 1 not in values.shape:
        raise ValueError(f"{name} must be a vector; pass one column at a time")
    return values.ravel()
