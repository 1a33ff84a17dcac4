"""Scaling that rounds nothing."""

import numpy as np

from python_impl._common import Array


def binary_scale(X: Array) -> Array:
    """A power of two near each column's largest entry. Dividing by it rounds nothing."""
    _, exponent = np.frexp(np.maximum(X.max(axis=0), -X.min(axis=0)))
    scale: Array = np.ldexp(1.0, exponent - 1)
    return scale
