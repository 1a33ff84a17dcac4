"""Input checks: a response that varies."""

import numpy as np

from python_impl._common import Array


def check_varies(y: Array) -> None:
    """For methods that compare fits, which are all perfect when y is constant."""
    if np.all(y == y[0]):
        raise ValueError(
            "y is constant, so every model fits it equally well; check that it is the right column"
        )
