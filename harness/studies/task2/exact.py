"""The least-squares line in rational arithmetic, which shares no code with either side."""

from fractions import Fraction
from pathlib import Path


def exact_fit(file: Path, m: int, _method: str = "") -> list[Fraction]:
    """[intercept, slope] for the first m rows, from the same doubles that both sides read."""
    rows = [line.split() for line in file.read_text("ascii").splitlines()[:m]]
    x, y = ([Fraction(float(row[column])) for row in rows] for column in (0, 1))
    sum_x, sum_y = sum(x, Fraction()), sum(y, Fraction())
    sum_xx, sum_xy = sum(a * a for a in x), sum(a * b for a, b in zip(x, y, strict=True))
    slope = (m * sum_xy - sum_x * sum_y) / (m * sum_xx - sum_x * sum_x)
    return [(sum_y - slope * sum_x) / m, slope]
