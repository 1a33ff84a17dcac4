"""The search for a Box-Cox exponent."""

import numpy as np

from python_impl._box_cox_curve import box_cox_curve
from python_impl._centre import centre
from python_impl._common import Array


def box_cox_exponent(Q: Array, logs: Array) -> float:
    """The most likely exponent, given an orthonormal basis Q of the design with its intercept."""

    def unexplained(z: Array) -> Array:
        return z - Q @ (Q.T @ z)

    # Once y is divided by its geometric mean, that is the exponent with the smallest rss.
    logs, _ = centre(logs)
    candidates = np.linspace(-5, 5, 41)
    with np.errstate(over="ignore", invalid="ignore"):
        best = np.nanargmin(
            [np.sum(unexplained(box_cox_curve(logs, e)[0]) ** 2) for e in candidates]
        )

    # The rss is too flat at its minimum to locate it well, so bisect on its slope.
    exponent = float(candidates[best])
    for width in 0.25 / 2.0 ** np.arange(1, 49):
        z, z_rate = box_cox_curve(logs, exponent)
        exponent -= width * np.sign(unexplained(z) @ unexplained(z_rate))
    if abs(exponent) > 5:
        raise ValueError(
            "Box-Cox did not converge: the best exponent is outside -5 to 5; "
            "pass an exponent, or fit y as it is"
        )
    # Later digits are rounding noise, which would hide an exact 0 or 1.
    return round(exponent * 1e12) / 1e12
