"""Checking a number against a figure as it was printed, and against an exact value."""

import math
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any

from octparity.errors import SetupError

_MOST_DIGITS = 16.0


def matches_printed(value: float, printed: str) -> bool:
    """Whether `value` rounds to `printed`, such as "2.008000", or is under it, as in "<0.0001"."""
    if not isinstance(printed, str):
        raise SetupError(f'give a published value as text, which keeps its digits: "{printed}"')
    try:
        figure = Decimal(printed.removeprefix("<").replace("\N{MINUS SIGN}", "-"))
        half_unit = Fraction(10) ** int(figure.as_tuple().exponent) / 2
    except (InvalidOperation, ValueError):
        raise SetupError(f"the published value {printed!r} is not a number") from None
    if not math.isfinite(value):
        return False
    if printed.startswith("<"):
        return Fraction(value) < Fraction(figure)
    return abs(Fraction(value) - Fraction(figure)) <= half_unit


def agreeing_digits(value: float, exact: Any) -> float:
    """The log relative error, as NIST defines it: the number of correct leading digits."""
    if not (math.isfinite(value) and math.isfinite(exact)):
        return 0.0
    exact = exact if isinstance(exact, Fraction) else Fraction(float(exact))
    error = abs(Fraction(value) - exact) / (abs(exact) or 1)
    if error >= 1:
        return 0.0
    return min(-math.log10(float(error)), _MOST_DIGITS) if error > 1e-17 else _MOST_DIGITS
