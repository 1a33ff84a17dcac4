"""The logarithm of a response."""

import numpy as np

from python_impl._common import Array


def positive_log(y: Array) -> Array:
    if np.any(y <= 0):
        raise ValueError("y must be positive to be transformed; add a constant to it first")
    return np.log(y)
