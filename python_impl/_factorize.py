"""A QR factorization that stays accurate for nearly dependent columns."""

import numpy as np
import scipy

from python_impl._accurate_basis import accurate_basis
from python_impl._binary_scale import binary_scale
from python_impl._check_rank import check_rank
from python_impl._common import Array


def factorize(X: Array, X_low: Array | None = None) -> tuple[Array, Array, Array, Array, float]:
    """A = X / scale, an orthonormal Q and a triangular W such that A @ W = Q.

    X_low, if given, is what rounding took from the entries of X.
    """
    A = np.array(X, order="F")  # everything below walks down columns
    scale = binary_scale(A)
    A /= scale
    Q, R = scipy.linalg.qr(A, mode="economic", check_finite=False)
    condition = check_rank(R)
    W = np.linalg.inv(R)
    if condition > 1e3:
        # Q and W have lost log10(condition) digits. The exact A @ W spans the right space and is
        # nearly orthonormal, so factorizing it in turn wins them back.
        Z_low = np.zeros(A.shape, order="F") if X_low is None else (X_low / scale) @ W
        Q, R_again = scipy.linalg.qr(accurate_basis(A, W, Z_low), mode="economic", overwrite_a=True)
        condition = check_rank(R_again @ R)
        W = W @ np.linalg.inv(R_again)
    return A, scale, Q, W, condition
