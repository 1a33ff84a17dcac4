"""NIST's files: the data, the model and its certified coefficients."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from common.arrays import Array
from common.reference_data import reference_file

NAMES = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NAMES += [f"Wampler{number}" for number in range(1, 6)]


@dataclass(frozen=True)
class Problem:
    X: Array
    y: Array
    certified: list[Fraction]

    def worst_error(self, coefficients: Any) -> float:
        """The largest relative error of any coefficient, with no rounding of its own."""
        pairs = zip(np.ravel(coefficients).tolist(), self.certified, strict=True)
        return float(max(abs(Fraction(value) / exact - 1) for value, exact in pairs))


@cache
def read_problem(name: str) -> Problem | None:
    """None where the file cannot be had."""
    path = reference_file(f"nist/{name}.dat")
    if not path:
        return None
    lines = path.read_text("ascii").splitlines()
    header = max(place for place, line in enumerate(lines) if line.startswith("Data:"))
    names = lines[header].split()[1:]
    # Python's float rounds correctly, which the default parser of pandas 2 does not.
    data = pd.read_csv(path, sep=r"\s+", names=names, skiprows=header + 1, dtype=str).map(float)
    rows = (re.match(r"\s+B(\d+)\s+([-\d]\S*)", line) for line in lines[:header])
    certified = {int(row[1]): Fraction(row[2]) for row in rows if row}
    if "x" in data:
        # Each power is rounded once, so that every machine fits the same matrix.
        X = [[float(Fraction(x) ** power) for power in certified] for x in data["x"]]
    else:
        X = data.assign(x0=1.0)[[f"x{index}" for index in certified]]
    return Problem(np.array(X), data["y"].to_numpy(), list(certified.values()))
