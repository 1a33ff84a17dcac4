"""Input checks: whole-number options."""

from numpy.typing import ArrayLike

from python_impl._check_option import check_option


def check_count(value: ArrayLike, name: str, low: float, high: float) -> int:
    """One whole number from low to high."""
    value = check_option(value, name, low, high)
    if value != round(value):
        raise ValueError(f"{name} must be a whole number")
    return int(value)
