"""Input checks: independent columns."""

import numpy as np

from python_impl._common import Array


def check_rank(R: Array) -> float:
    """Dependent columns give about 1e16, once rounded. NIST's hardest problem gives about 1e10."""
    condition = float(np.linalg.cond(R))
    if not condition < 1e13:
        raise ValueError(
            "X is rank deficient: a column is a combination of the others, or nearly so; "
            "drop a redundant column, or centre a predictor before taking its powers"
        )
    return condition
