"""Seeded data. RandomState, unlike Generator, promises the same stream in every NumPy."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from common.arrays import Array


class Sample(NamedTuple):
    predictors: Array
    y: Array

    @property
    def design(self) -> Array:
        return np.insert(self.predictors, 0, 1, axis=1)

    @property
    def x(self) -> Array:
        return self.predictors[:, 0]


def noise(seed: int, *shape: int) -> Array:
    return np.random.RandomState(seed).standard_normal(shape)


def _linear(seed: int, predictors: Array, slopes: list[float]) -> Sample:
    return Sample(predictors, 30 + predictors @ slopes + noise(seed, len(predictors)))


_counts = np.random.RandomState(1).randint(1, 5, (40, 4), np.int32).astype(float)
_seconds = np.arange(50.0)

PLAIN = _linear(2, noise(3, 60, 4), [1, 2, 0, -1])
COLLINEAR = _linear(4, noise(5, 50, 1) + noise(6, 50, 5) / 5, [3, -2, 0, 1, 0])
TIED = Sample(_counts[:, :3], _counts[:, 3])
TIMESTAMPS = Sample(1.7e9 + _seconds[:, None], 5 + _seconds / 10 + noise(7, 50))
PERFECT = Sample(TIED.predictors, 1 + TIED.predictors @ [2, 0, 1])
CONSTANT = Sample(TIED.predictors, np.full(40, 0.3))
WIDE = Sample(noise(8, 6, 9), 9 + noise(9, 6))
DEPENDENT = Sample(np.column_stack([TIED.predictors, TIED.predictors.sum(axis=1)]), TIED.y)
LONG = _linear(10, noise(11, 20_000, 2), [0.01, 0.2])

# Row 0 is an outlier, and row 1 has high leverage.
SPOILT = Sample(PLAIN.predictors.copy(), PLAIN.y.copy())
SPOILT.y[0] += 12
SPOILT.predictors[1, 2] = 9

NOISY = {"plain": PLAIN, "collinear": COLLINEAR, "tied": TIED, "timestamps": TIMESTAMPS}
VARYING = NOISY | {"perfect": PERFECT}
EVERY = VARYING | {"constant": CONSTANT}


def each(samples: dict[str, Sample], arguments: Callable[[Sample], Any]) -> dict[str, Any]:
    """One named case for each sample."""
    return {name: arguments(sample) for name, sample in samples.items()}


def knn_problem(curve: Callable[[Array], Array]) -> tuple[Array, Array, Array, Array, Array]:
    """Noisy points on a curve: 60 to train on, 200 to test on, and the K's to try."""
    x = np.random.RandomState(12).uniform(-1, 1, 260)
    y = curve(x) + noise(13, 260) / 4
    return x[:60], y[:60], x[60:], y[60:], np.array([1.0, 2, 3, 5, 7, 10, 15, 25])


KNN_PROBLEMS = {
    "straight": knn_problem(lambda x: 2 + 2 * x),
    "curved": knn_problem(lambda x: 2 + x + np.sin(4 * x)),
}
