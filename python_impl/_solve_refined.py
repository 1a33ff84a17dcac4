"""The solver behind every least-squares fit."""

import numpy as np

from python_impl._accurate_dots import accurate_dots
from python_impl._accurate_product import accurate_product
from python_impl._binary_scale import binary_scale
from python_impl._common import EPS, Array
from python_impl._factorize import factorize
from python_impl._two_sum import two_sum


def solve_refined(
    X: Array, y: Array, X_low: Array | None = None, y_low: Array | float = 0.0
) -> tuple[Array, Array, Array, Array]:
    """The least-squares solution to the last digit, by Bjorck's iterative refinement.

    Q is an orthonormal basis of X's columns, and root @ root.T is the inverse of X.T @ X.
    X_low and y_low, if given, are what rounding took from X and y.
    """
    A, scale, Q, W, condition = factorize(X, X_low)
    y_scale = binary_scale(y)
    y = y / y_scale
    d = Q.T @ y
    b = W @ d
    r = y - Q @ d

    # The solution obeys r + A @ b = y and A.T @ r = 0. Measure by how much each is missed
    # (f and g) in doubled precision, and solve for the correction with the same factors.
    for _ in range(20):
        high, low = two_sum(y, -r)
        low += y_low / y_scale
        g = accurate_dots(A, r)
        if X_low is not None:
            low -= X_low @ (b / scale)
            g += (X_low.T @ r) / scale
        f = accurate_product(A, -b, high, low)
        d = Q.T @ f + W.T @ g
        correction = W @ d
        b += correction
        r += f - Q @ d
        magnitude = max(np.abs(b).max(), np.abs(y).max())
        if np.abs(correction).max() <= 1e-12 * magnitude:
            break

    # What is smaller than the error left over is a zero: an absent term, or a perfect fit.
    noise = min(1e-12 * magnitude * condition, 0.01) * EPS
    b[np.abs(b) <= noise] = 0
    r[np.abs(r) <= noise] = 0
    coefficients = b * y_scale / scale
    residuals = r * y_scale
    root = W / scale[:, None]
    return coefficients, residuals, Q, root
