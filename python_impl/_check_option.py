"""Input checks: numeric options."""

from numpy.typing import ArrayLike

from python_impl._as_numbers import as_numbers


def check_option(value: ArrayLike, name: str, low: float, high: float) -> float:
    """One finite number from low to high."""
    value = as_numbers(value, name)
    if value.size != 1 or not low <= value.item() <= high:
        limits = f"from {low:.10g} to {high:.10g}".replace("inf", "Inf")
        raise ValueError(f"{name} must be one number {limits}")
    return float(value.item())
