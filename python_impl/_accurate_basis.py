"""A change of basis in doubled precision."""

import numpy as np

from python_impl._accurate_product import accurate_product
from python_impl._common import Array


def accurate_basis(A: Array, W: Array, Z_low: Array) -> Array:
    """A @ W + Z_low in doubled precision, for an upper triangular W."""
    Z = np.zeros(A.shape, order="F")
    for j in range(A.shape[1]):
        Z[:, j] = accurate_product(A, W[: j + 1, j], 0, Z_low[:, j])
    return Z
