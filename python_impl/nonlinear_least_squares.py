"""Least squares for models that are not linear in their parameters."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from python_impl._as_vector import as_vector
from python_impl._binary_scale import binary_scale
from python_impl._check_count import check_count
from python_impl._check_data import check_data
from python_impl._check_rows import check_rows
from python_impl._common import EPS, Array, Result
from python_impl._model_jacobian import model_jacobian
from python_impl._model_values import model_values
from python_impl._nonlinear_summary import nonlinear_summary


@np.errstate(all="ignore")  # trial steps may leave the model's domain, and are then rejected
def nonlinear_least_squares(
    model: Callable[[Array, Array], ArrayLike],
    X: ArrayLike,
    y: ArrayLike,
    start: ArrayLike,
    max_steps: int = 500,
) -> Result:
    """Minimise sum((y - model(b, X))**2) from b = start, by Levenberg-Marquardt.

    The model gets a single predictor as a 1-D array: lambda b, x: b[0] * np.exp(b[1] * x).
    Fields: coefficients, standard_errors, fitted, residuals, rss and rse.
    """
    X, y = check_data(X, y)
    b = as_vector(start, "start")
    max_steps = check_count(max_steps, "max_steps", 1, np.inf)
    n = len(y)
    p = len(b)
    check_rows(n, p)
    r = y - model_values(model, b, X)
    if not np.isfinite(r).all():
        raise ValueError("the model is not finite and real at start; choose other starting values")
    typical = np.abs(b) + (b == 0)
    damping = 1e-3
    scale = np.zeros(p)
    previous = np.inf

    for _ in range(max_steps):
        J = model_jacobian(model, b, X, typical)
        # The scale never shrinks, or a parameter that has lost its effect would run away.
        scale = np.maximum(scale, binary_scale(J))
        U, s, Vt = np.linalg.svd(J / scale, full_matrices=False)
        # d is the part of the residuals that a change of parameters could still remove.
        d = (U.T @ r) * (s > 1e-14 * s[0])
        # Near the minimum the rss is too flat to judge a step by, but d still shrinks.
        is_near = d @ d <= 1e-12 * (r @ r) + 100 * EPS * np.linalg.norm(y) * np.linalg.norm(r)
        if is_near and np.linalg.norm(d) >= previous:
            return nonlinear_summary(b, J, y, r)
        previous = float(np.linalg.norm(d)) if is_near else np.inf

        for _ in range(30):
            trial = b + Vt.T @ (s * d / (s**2 + damping)) / scale
            r_trial = y - model_values(model, trial, X)
            if r_trial @ r_trial < r @ r or (is_near and np.isfinite(r_trial).all()):
                b = trial
                r = r_trial
                damping = max(damping / 10, 1e-30)
                break
            damping = min(damping * 10, 1e30)
    raise ValueError(
        f"nonlinear least squares did not converge within max_steps = {max_steps}; "
        "start nearer the answer or raise max_steps"
    )
