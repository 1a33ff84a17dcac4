"""Collinearity."""

import numpy as np
from numpy.typing import ArrayLike

from python_impl._as_matrix import as_matrix
from python_impl._check_rows import check_rows
from python_impl._common import Array
from python_impl._factorize import factorize
from python_impl._standardize import standardize


def variance_inflation(X: ArrayLike) -> Array:
    """For each predictor, 1 / (1 - R^2) of its regression on the others and an intercept.

    X has no column of ones.
    """
    X = as_matrix(X, "X")
    check_rows(*X.shape)
    _, _, spreads = standardize(X)
    # The diagonal of the inverse of X.T @ X holds 1 / rss of each of those regressions.
    _, scale, _, W, _ = factorize(np.column_stack([np.ones(len(X)), X]))
    factors: Array = len(X) * np.sum(W[1:] ** 2, axis=1) * (spreads / scale[1:]) ** 2
    return factors
