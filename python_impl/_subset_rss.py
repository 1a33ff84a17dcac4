"""The score of candidate subsets."""

import numpy as np
from numpy.typing import NDArray

from python_impl._common import Array


def subset_rss(R: Array, subsets: NDArray[np.bool_]) -> Array:
    """The rss of each subset, which is a boolean row that marks its predictors."""
    rss = np.zeros(len(subsets))
    for i, subset in enumerate(subsets):
        _, T = np.linalg.qr(R[:, np.append(subset, True)])
        rss[i] = T[-1, -1] ** 2
    # Perfect fits must tie, so that the smallest of them wins.
    rss[rss < 1e-26 * np.sum(R[:, -1] ** 2)] = 0
    return rss
