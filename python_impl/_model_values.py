"""One evaluation of a nonlinear model."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from python_impl._common import Array


def model_values(model: Callable[[Array, Array], ArrayLike], b: Array, X: Array) -> Array:
    """The model's predictions as a vector, with NaN wherever they are not real."""
    values = np.ravel(model(b, X[:, 0] if X.shape[1] == 1 else X))
    if len(values) != len(X):
        raise ValueError(
            "the model must return one value for each row of X; use elementwise operators"
        )
    return np.where(values.imag != 0, np.nan, values.real)
