"""The Task 2 report's two worked examples: the crickets and the thrown ball."""

from typing import Any

import numpy as np
import pandas as pd

from common.method_pair import method_pair
from common.reference_data import reference_file
from methods.samples import noise
from octparity import Case, Pair
from python_impl import least_squares, polynomial_fit
from python_impl.normal_equation import normal_equation

SPEED, GRAVITY = 15.0, 9.81


def cricket_pairs() -> list[Pair]:
    """No pairs without the file: it has no public address, so its absence is not a skip."""
    path = reference_file("cricket.csv")
    if not path:
        return []
    data = pd.read_csv(path).assign(one=1.0)
    case = Case(
        data[["one", "chirps"]].to_numpy(),
        data["temperature"].to_numpy(),
        id="cricket",
        published={"intercept": "24.9660", "slope": "3.3058"},
    )
    return [
        method_pair(normal_equation, [case], name="crickets, as in the report", quantities=_line),
        method_pair(
            least_squares,
            [case],
            name="crickets",
            quantities=lambda fit: _line(fit["coefficients"]),
        ),
    ]


def _line(theta: Any) -> dict[str, Any]:
    return {"intercept": theta[0], "slope": theta[1]}


def ball_pair() -> Pair:
    """h = b1 t + b2 t^2, on heights that we generate and round to the centimetre."""
    t = np.arange(1, 13) / 4
    h = np.round(SPEED * t - GRAVITY / 2 * t**2 + noise(18, len(t)) / 20, 2)
    return method_pair(
        polynomial_fit,
        {"generated": (t, h, 2, False)},
        name="thrown ball",
        quantities=lambda fit: {
            "b1 (m/s)": fit["coefficients"][0],
            "-2 b2 (m/s²)": -2 * fit["coefficients"][1],
        },
    )
