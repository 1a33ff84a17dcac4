"""The statistics of a nonlinear fit."""

import numpy as np

from python_impl._binary_scale import binary_scale
from python_impl._common import EPS, Array, Result
from python_impl._factorize import factorize


def nonlinear_summary(b: Array, J: Array, y: Array, r: Array) -> Result:
    """The statistics of a converged fit, from its linearisation J."""
    # J is good to about 13 digits, so dependence shows sooner than in an exact design matrix.
    if not np.linalg.cond(J / binary_scale(J)) < 1e10:
        raise ValueError(
            "the model is rank deficient where the fit stopped; "
            "remove a redundant parameter or choose other starting values"
        )
    _, scale, _, W, _ = factorize(J)
    # A perfect fit leaves only the model's own rounding.
    r = r * (np.linalg.norm(r) > 100 * EPS * np.linalg.norm(y))
    rse = np.linalg.norm(r) / np.sqrt(len(y) - len(b))
    return {
        "coefficients": b,
        "standard_errors": rse * np.linalg.norm(W, axis=1) / scale,
        "fitted": y - r,
        "residuals": r,
        "rss": r @ r,
        "rse": rse,
    }
