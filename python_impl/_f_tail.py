"""P-values."""

import scipy

from python_impl._common import Array


def f_tail(F: Array | float, df1: int, df2: int) -> Array:
    """The chance that an F variable exceeds F. A squared t variable is F with df1 = 1."""
    p_value: Array = scipy.special.fdtrc(df1, df2, F)
    return p_value
