"""How closely two right fits of anyone's data agree. Coefficients keep the default tolerance."""

from collections.abc import Callable

import numpy as np

from common.arrays import Array
from fitting.design import Design
from octparity import Rule

_EPS = 2.0**-52
_DEFAULT = _EPS ** (2 / 3)


def fit_rules(design: Design) -> dict[str, Rule]:
    rows, columns = design.X.shape
    # Standard errors come from sums over the rows inside LAPACK, and where values repeat, as in
    # dummies, each row's rounding may lean the same way. This passes the default at 165,000 rows.
    rtol = max(_DEFAULT, rows * _EPS)
    # A p-value's relative error is t^2 times that of t, and t^2 reaches 1,300 before p is 0.
    p_value = Rule(rtol=1300 * rtol)
    # The rest are differences that can cancel, so each is judged by the size of its parts.
    part_of_y = Rule(atol=_EPS * float(np.abs(design.y).max()))
    interval = _within(rtol, lambda ends: np.abs(ends).max(axis=1, keepdims=True), (columns, 2))
    rules = {
        "standard_errors": Rule(rtol=rtol),
        "t_statistics": Rule(rtol=rtol),
        "p_values": p_value,
        "f_p_value": p_value,
        "fitted": part_of_y,
        "residuals": part_of_y,
        "confidence_intervals": interval,
        "two_se_intervals": interval,
        "covariance": _within(2 * rtol, _products_of_errors, (columns, columns)),
        "adjusted_r_squared": Rule(atol=_DEFAULT * columns / (rows - columns)),
    }
    return {f"out1.{field}": rule for field, rule in rules.items()}


def _products_of_errors(covariance: Array) -> Array:
    errors = np.sqrt(np.diag(covariance))
    return np.outer(errors, errors)


def _within(rtol: float, scale: Callable[[Array], Array], shape: tuple[int, int]) -> Rule:
    def check(original: Array, port: Array) -> bool:
        original, port = np.reshape(original, shape), np.reshape(port, shape)
        with np.errstate(invalid="ignore"):  # a covariance can overflow on both sides
            close = np.abs(port - original) <= rtol * scale(original)
        return bool(np.all((original == port) | (close & np.isfinite(original))))

    return Rule(check=check)
