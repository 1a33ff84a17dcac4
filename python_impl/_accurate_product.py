"""A matrix times a vector in doubled precision."""

import numpy as np
from numpy.typing import ArrayLike

from python_impl._common import BLOCK, Array
from python_impl._two_product import two_product
from python_impl._two_sum import two_sum


def accurate_product(A: Array, b: Array, high: ArrayLike, low: ArrayLike) -> Array:
    """high + low + A @ b, worked out in doubled precision and rounded once."""
    high = np.full(len(A), high, dtype=np.float64)
    low = np.full(len(A), low, dtype=np.float64)
    for first in range(0, len(A), BLOCK):
        block = slice(first, first + BLOCK)
        for j in range(len(b)):
            term, term_error = two_product(A[block, j], b[j])
            high[block], sum_error = two_sum(high[block], term)
            low[block] += term_error + sum_error
    total: Array = high + low
    return total
