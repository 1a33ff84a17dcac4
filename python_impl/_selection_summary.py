"""What every selection method ends with."""

import numpy as np
from numpy.typing import NDArray

from python_impl._common import Array, Result
from python_impl._first_smallest import first_smallest
from python_impl._linear_fit import linear_fit
from python_impl._subset_rss import subset_rss


def selection_summary(
    X: Array, y: Array, R: Array, included: NDArray[np.bool_], criterion: str
) -> Result:
    """Score the models of 0 to p predictors, one in each row of included, and fit the best."""
    n, p = X.shape
    sizes = np.arange(p + 1)
    rss = subset_rss(R, included)
    variances = rss / (n - sizes - 1)
    with np.errstate(divide="ignore"):  # a perfect fit scores -Inf
        deviance = n * (np.log(2 * np.pi * rss / n) + 1)

    result: Result = {
        "included": included,
        "rss": rss,
        "cp": (rss + 2 * sizes * variances[-1]) / n,
        "aic": deviance + 2 * (sizes + 1),
        "bic": deviance + np.log(n) * (sizes + 1),
        "adjusted_r_squared": 1 - variances / variances[0],
    }
    scores = result[criterion] * (-1 if criterion == "adjusted_r_squared" else 1)
    chosen = included[first_smallest(scores)]
    result["selected"] = np.flatnonzero(chosen)
    result["fit"] = linear_fit(np.column_stack([np.ones(n), X[:, chosen]]), y, 0.95)
    return result
