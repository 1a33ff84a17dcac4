"""The statistics of a least-squares fit."""

import numpy as np

from python_impl._binary_scale import binary_scale
from python_impl._check_rows import check_rows
from python_impl._common import Array, Result
from python_impl._f_tail import f_tail
from python_impl._solve_refined import solve_refined
from python_impl._t_critical import t_critical
from python_impl._two_product import two_product


def linear_fit(
    X: Array, y: Array, level: float, X_low: Array | None = None, weights: Array | None = None
) -> Result:
    """The fit and its statistics, for checked data. X_low is what rounding took from X."""
    n, p = X.shape
    check_rows(n, p)
    if weights is None:
        unit = np.ones(n)
        coefficients, r, Q, root = solve_refined(X, y, X_low)
    else:
        unit = np.sqrt(weights)
        X_high, X_low = two_product(X, unit[:, None])
        y_high, y_low = two_product(y, unit)
        coefficients, r, Q, root = solve_refined(X_high, y_high, X_low, y_low)

    # np.sum adds pairwise. In a dot product, rounding piles up over many repeated values.
    total = np.sum
    # A full set of dummies holds an intercept too, so look for a constant in the columns' span.
    has_intercept = any(np.all(column == column[0]) for column in X.T) or bool(
        np.linalg.norm(unit - Q @ (Q.T @ unit)) < 1e-11 * np.linalg.norm(unit)
    )
    deviations = unit * y
    if has_intercept:
        deviations = unit * (y - y[0])
        deviations -= unit * total(unit * deviations) / total(unit**2)
    df_model = p - has_intercept
    df_residual = n - p
    rss = total(r**2)
    tss = total(deviations**2)
    # Summed directly, because tss - rss cancels when the model explains little.
    explained = total((deviations - r) ** 2)
    explained *= bool(df_model > 0 and explained > 1e-26 * tss)
    r_scale = binary_scale(r)
    rse = r_scale * np.sqrt(total((r / r_scale) ** 2) / df_residual)
    standard_errors = rse * np.hypot.reduce(np.abs(root), axis=1)

    with np.errstate(divide="ignore", invalid="ignore"):  # Inf and NaN are documented values
        t_statistics = coefficients / standard_errors
        f_statistic = (explained / df_model) / (rss / df_residual)
        return {
            "coefficients": coefficients,
            "standard_errors": standard_errors,
            "t_statistics": t_statistics,
            "p_values": f_tail(t_statistics**2, 1, df_residual),
            "confidence_intervals": coefficients[:, None]
            + np.outer(t_critical(level, df_residual) * standard_errors, [-1, 1]),
            "two_se_intervals": coefficients[:, None] + np.outer(standard_errors, [-2, 2]),
            "covariance": (rse * root) @ (rse * root).T,
            "fitted": y - r / unit,
            "residuals": r / unit,
            "rss": rss,
            "tss": tss,
            "rse": rse,
            "r_squared": explained / (explained + rss),
            "adjusted_r_squared": (explained - rss * df_model / df_residual) / (explained + rss),
            "f_statistic": f_statistic,
            "f_p_value": f_tail(f_statistic, df_model, df_residual),
            "df_model": df_model,
            "df_residual": df_residual,
            "has_intercept": has_intercept,
        }
