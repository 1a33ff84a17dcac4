import numpy as np
from numpy.typing import NDArray


def check_inverse(A: NDArray[np.float64], A_inverse: NDArray[np.floating]) -> None:
    """Refuse an inverse that may have lost more than half of its digits."""
    eps = np.finfo(float).eps
    residual = np.abs(np.eye(len(A)) - A @ A_inverse)
    # The second term is the error that rounding could hide from the residual.
    bound = np.abs(A_inverse) @ (residual + eps * np.abs(A) @ np.abs(A_inverse))
    limit = np.sqrt(eps)
    largest = np.abs(A_inverse).max(initial=0)
    # The diagonal gives away a pseudo-inverse that dropped a direction, which the bound misses.
    if not (np.all(bound <= limit * largest) and np.all(np.diag(residual) <= limit)):
        raise ValueError(
            "the inverse lost its accuracy: the matrix is nearly singular, or has a tiny pivot"
        )
