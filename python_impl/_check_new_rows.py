"""Input checks: the points to predict at."""

import numpy as np
from numpy.typing import ArrayLike

from python_impl._as_numbers import as_numbers
from python_impl._common import Array


def check_new_rows(X_new: ArrayLike, p: int) -> Array:
    """The points to predict at. A vector is one point, unless there is only one column."""
    X_new = np.atleast_2d(as_numbers(X_new, "X_new"))
    if 1 in X_new.shape and p in (1, X_new.size):
        X_new = X_new.reshape(-1, p)
    if X_new.shape[1] != p:
        raise ValueError(f"X_new must have the {p} columns of X; build both the same way")
    return X_new
