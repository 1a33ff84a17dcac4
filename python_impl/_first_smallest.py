"""A choice that rounding cannot sway."""

import numpy as np

from python_impl._common import Array


def first_smallest(values: Array) -> int:
    """Where the smallest value is. Values that differ only by rounding tie, and the first wins."""
    smallest = float(values.min())
    return int(np.argmax((values == smallest) | (values <= smallest + 1e-11 * abs(smallest))))
