"""Dot products in doubled precision."""

import math

import numpy as np

from python_impl._common import BLOCK, Array
from python_impl._two_product import two_product
from python_impl._two_sum import two_sum


def accurate_dots(A: Array, r: Array) -> Array:
    """A.T @ r, worked out in doubled precision and rounded once."""
    dots = np.zeros(A.shape[1])
    for j in range(len(dots)):
        # math.fsum is exact but slow, so the blocks are first folded onto one another.
        high = np.zeros(min(len(A), BLOCK))
        low = 0.0
        for first in range(0, len(A), BLOCK):
            block = slice(first, first + BLOCK)
            term, term_error = two_product(A[block, j], r[block])
            high[: len(term)], sum_error = two_sum(high[: len(term)], term)
            low += np.sum(term_error + sum_error)
        dots[j] = math.fsum([*high.tolist(), low])
    return dots
