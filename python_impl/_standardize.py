"""Predictors on a common scale."""

import numpy as np
import scipy

from python_impl._centre import centre
from python_impl._common import Array


def standardize(X: Array) -> tuple[Array, Array, Array]:
    """Columns of mean 0 and mean square 1, with the means and spreads that were taken out."""
    deviations, means = centre(X)
    spreads = np.array([scipy.linalg.norm(column) for column in deviations.T]) / np.sqrt(len(X))
    if np.any(spreads == 0):
        raise ValueError(
            "a predictor is constant; leave it out, since this method supplies its own intercept"
        )
    return deviations / spreads, means, spreads
