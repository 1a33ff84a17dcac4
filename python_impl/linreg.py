from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .normal_equation import normal_equation
from .read_points import read_points


def linreg(file: str | Path, m: int, method: str = "gauss_jordan") -> NDArray[np.float64]:
    """Fit a line to the first m rows of a file. theta is [intercept, slope]."""
    x, y = read_points(file, m)
    X = np.column_stack([np.ones(len(x)), x])
    theta = normal_equation(X, y, method)
    return theta
