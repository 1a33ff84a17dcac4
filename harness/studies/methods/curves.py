"""Cases for nonlinear least squares: each model is written once for each language."""

import numpy as np

from methods.samples import noise
from octparity import Case, Handle

_x = np.linspace(0, 4, 30)
_error = noise(14, 30) / 20
_decayed = 2 * np.exp(-0.7 * _x)

_decay = Handle("@(b, x) b(1) * exp(b(2) * x)", lambda b, x: b[0] * np.exp(b[1] * x))
_saturation = Handle("@(b, x) b(1) * x ./ (b(2) + x)", lambda b, x: b[0] * x / (b[1] + x))
_peak = Handle(
    "@(b, x) b(1) * exp(-(x - b(2)) .^ 2 / b(3)^2)",
    lambda b, x: b[0] * np.exp(-((x - b[1]) ** 2) / b[2] ** 2),
)
_root = Handle("@(b, x) sqrt(b(1) + x)", lambda b, x: np.sqrt(b[0] + x))
_redundant = Handle("@(b, x) b(1) * b(2) * x", lambda b, x: b[0] * b[1] * x)
_scalar = Handle("@(b, x) b(1)", lambda b, x: b[0])

CURVES = {
    "decay": (_decay, _x, _decayed + _error, np.array([1.0, 0])),
    "perfect": (_decay, _x, _decayed, np.array([1.5, -1])),
    "far start": (_saturation, _x, 3 * _x / (0.5 + _x) + _error, np.array([100.0, 9])),
    "far peak": (_peak, 450 + _x, np.exp(-((_x - 2) ** 2)) + _error, np.array([2, 451.5, 2])),
    "steps leave the domain": (_root, _x, np.sqrt(0.1 + _x) + _error / 5, 5.0),
    "bad start": Case(_root, _x, _x, -5.0, raises="not finite and real at start"),
    "redundant": Case(_redundant, _x, _x + _error, np.array([1.0, 2]), raises="rank deficient"),
    "one value": Case(_scalar, _x, _x, 1.0, raises="one value for each row"),
    "two steps": Case(_decay, _x, _decayed, np.array([1.0, 0]), 2, raises="did not converge"),
}
