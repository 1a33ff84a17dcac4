"""Input checks: numbers."""

from typing import Any

import numpy as np

from python_impl._common import Array


def as_numbers(values: Any, name: str) -> Array:
    """A dense array of finite doubles, or a refusal that names the argument."""
    # SciPy's sparse matrices are known by their method, which saves importing scipy.sparse.
    array = np.asarray(values.toarray() if hasattr(values, "toarray") else values)
    if array.dtype == object:  # as from a data frame that mixes floats and booleans
        array = np.array(array.tolist())
    if array.dtype.kind not in "biuf" or array.ndim > 2:
        raise ValueError(
            f"{name} must be a vector or matrix of real numbers; "
            "turn labels into numbers with dummy_code"
        )
    if array.size == 0:
        raise ValueError(f"{name} is empty; pass at least one value")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or Inf; drop or fill in those values first")
    return array.astype(np.float64, copy=False)
