"""Regression on a power of the response."""

import numpy as np
from numpy.typing import ArrayLike

from python_impl._box_cox_curve import box_cox_curve
from python_impl._box_cox_exponent import box_cox_exponent
from python_impl._check_data import check_data
from python_impl._check_option import check_option
from python_impl._check_rows import check_rows
from python_impl._check_varies import check_varies
from python_impl._common import Result
from python_impl._factorize import factorize
from python_impl._positive_log import positive_log
from python_impl.multiple_regression import multiple_regression


def box_cox_fit(X: ArrayLike, y: ArrayLike, exponent: float | None = None) -> Result:
    """Regress (y**exponent - 1) / exponent, which is log(y) at 0, on X and an intercept.

    The default exponent is the most likely one from -5 to 5. Fields: exponent, transformed (the
    response), fit, and log_likelihood (of y itself, so that exponents can be compared).
    """
    X, y = check_data(X, y)
    logs = positive_log(y)
    n = len(y)
    if exponent is None:
        check_varies(y)
        check_rows(n, X.shape[1] + 1)
        _, _, Q, _, _ = factorize(np.column_stack([np.ones(n), X]))
        exponent = box_cox_exponent(Q, logs)
    exponent = check_option(exponent, "exponent", -5, 5)

    transformed, _ = box_cox_curve(logs, exponent)
    fit = multiple_regression(X, transformed)
    with np.errstate(divide="ignore"):  # a perfect fit is infinitely likely
        log_likelihood = (exponent - 1) * logs.sum() - n / 2 * (
            np.log(2 * np.pi * fit["rss"] / n) + 1
        )
    return {
        "exponent": exponent,
        "transformed": transformed,
        "fit": fit,
        "log_likelihood": log_likelihood,
    }
