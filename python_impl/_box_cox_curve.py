"""The Box-Cox transformation."""

import math

import numpy as np

from python_impl._common import Array


def box_cox_curve(logs: Array, exponent: float) -> tuple[Array, Array]:
    """(y**exponent - 1) / exponent from log(y), and its derivative in the exponent."""
    v = exponent * logs
    z = np.expm1(v) / exponent if exponent != 0 else logs
    # The derivative's closed form cancels near v = 0, where its series takes over.
    ratio = np.polyval([k / math.factorial(k + 1) for k in range(12, 0, -1)], v)
    far = np.abs(v) > 0.1
    ratio[far] = (v[far] * np.exp(v[far]) - np.expm1(v[far])) / v[far] ** 2
    return z, logs**2 * ratio
