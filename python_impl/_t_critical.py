"""The half-width of an interval, in standard errors."""

import math

import scipy

from python_impl._check_option import check_option
from python_impl._f_tail import f_tail


def t_critical(level: float, df: int) -> float:
    """The t for which a t variable lies between -t and t with probability level."""
    level = check_option(level, "level", 0.001, 0.999999)
    peak = math.exp(-scipy.special.betaln(df / 2, 0.5)) / math.sqrt(df)
    # The tail is convex, so Newton's method climbs from zero and never overshoots.
    t = 0.0
    while True:
        density = peak * (1 + t**2 / df) ** (-(df + 1) / 2)
        step = float((f_tail(t**2, 1, df) - (1 - level)) / (2 * density))
        t += step
        if step <= 1e-9 * t:
            return t
