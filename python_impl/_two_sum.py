"""Addition that keeps its rounding error."""

from python_impl._common import Array


def two_sum(a: Array, b: Array) -> tuple[Array, Array]:
    """a + b = high + low exactly, where high is the rounded sum (Knuth)."""
    high = a + b
    b_kept = high - a
    low = (a - (high - b_kept)) + (b - b_kept)
    return high, low
