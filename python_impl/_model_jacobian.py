"""Numerical derivatives of a nonlinear model."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from python_impl._as_numbers import as_numbers
from python_impl._binary_scale import binary_scale
from python_impl._common import EPS, Array
from python_impl._model_values import model_values


def model_jacobian(
    model: Callable[[Array, Array], ArrayLike], b: Array, X: Array, typical: Array
) -> Array:
    """The derivative of the predictions in each parameter, to about 13 digits."""
    # No one step suits every model, so try many and keep the one whose estimate is steadiest.
    J = np.zeros((len(X), len(b)))
    rounding = EPS * np.linalg.norm(model_values(model, b, X))
    for j in range(len(b)):
        steps = binary_scale(np.array([b[j], typical[j]])) / 2.0 ** np.arange(1, 37)
        D = np.zeros((len(X), len(steps)))
        for k, step in enumerate(steps):
            shift = step * (np.arange(len(b)) == j)
            D[:, k] = (model_values(model, b + shift, X) - model_values(model, b - shift, X)) / (
                2 * step
            )
        # Richardson's extrapolation cancels the errors in step^2, step^4 and step^6.
        for gain in (4, 16, 64):
            D = D[:, 1:] + np.diff(D) / (gain - 1)
        doubt = np.linalg.norm(np.diff(D), axis=0) + rounding / steps[3:-1]
        doubt /= np.linalg.norm(D[:, :-1], axis=0)
        doubt[np.isnan(doubt)] = np.inf
        J[:, j] = D[:, np.argmin(doubt)]
    return as_numbers(J, "the model's derivative")
