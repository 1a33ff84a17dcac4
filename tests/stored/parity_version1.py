"""The suite behind the version 1 recordings and results here. Never record it again."""

import numpy as np
from scipy import sparse

from octparity import Case, Pair, calls_in


def every_kind(x):
    if x < 0:
        raise ValueError("x is negative")
    return {
        "numbers": [x, x, x, 2**64 - 1, True, x, np.empty((0, 3))],
        "special": np.dstack([[[np.nan, np.inf]], [[-0.0, -np.inf]]]),
        "text": ["é→", ["ab", "cd"], b"\xe9"],
        "sparse": sparse.csr_array([[0, x]]),
        "records": [{"v": 1}, {"v": 2}],
        "map": {1: "one", 2: "two"},
    }


listed = Pair("every_kind.m", every_kind, [(1,), (2,), (3,), Case(-1, raises="negative")])
driven = Pair("every_kind.m", every_kind, calls_in("driver.m"))
