"""What every selection method starts from."""

import numpy as np
from numpy.typing import ArrayLike

from python_impl._centre import centre
from python_impl._check_data import check_data
from python_impl._check_rank import check_rank
from python_impl._check_rows import check_rows
from python_impl._check_varies import check_varies
from python_impl._common import Array
from python_impl._standardize import standardize


def selection_problem(X: ArrayLike, y: ArrayLike, criterion: str) -> tuple[Array, Array, Array]:
    """Check a selection's arguments.

    R is [X, y], centred and shrunk to p + 1 rows: any regression among its columns has the same
    rss as on the data with an intercept.
    """
    X, y = check_data(X, y)
    if criterion not in ("bic", "aic", "cp", "adjusted_r_squared"):
        raise ValueError("criterion must be bic, aic, cp or adjusted_r_squared")
    check_rows(len(X), X.shape[1] + 1)
    check_varies(y)
    _, R = np.linalg.qr(np.column_stack([standardize(X)[0], centre(y)[0]]))
    check_rank(R[:, :-1])
    return X, y, R
