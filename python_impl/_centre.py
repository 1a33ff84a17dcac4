"""Deviations from the mean."""

from python_impl._common import Array


def centre(X: Array) -> tuple[Array, Array]:
    """Each column less its mean, and the means."""
    # Taking off the first row beforehand keeps a large offset from costing digits, and turns a
    # constant column into exact zeros.
    shifted = X - X[0]
    offsets = shifted.mean(axis=0)
    return shifted - offsets, X[0] + offsets
