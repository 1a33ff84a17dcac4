import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._check_inverse import check_inverse


def gauss_jordan_inverse(A: ArrayLike) -> NDArray[np.float64]:
    """Invert a square matrix by Gauss-Jordan elimination, with no exchange of rows.

    An inverse that this cannot find accurately is refused.
    """
    A = np.atleast_2d(A)
    if A.ndim != 2 or A.shape[0] != A.shape[1]:
        raise ValueError("the matrix is not square, so it has no inverse")
    n = A.shape[0]
    augmented = np.hstack([A, np.eye(n)])
    for i in range(n):
        pivot = augmented[i, i]
        if pivot == 0:
            raise ValueError(
                f"zero pivot in row {i + 1}: the matrix is singular, or its rows need exchanging"
            )
        for j in range(n):
            if j != i:
                ratio = augmented[j, i] / pivot
                augmented[j, :] = augmented[j, :] - ratio * augmented[i, :]
    for i in range(n):
        augmented[i, :] = augmented[i, :] / augmented[i, i]
    A_inverse = augmented[:, n:]
    check_inverse(A, A_inverse)
    return A_inverse
