"""How far apart two arrays of numbers are, and how far they may be. docs/rules.md says why."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from octparity.values.model import Array

# In units of eps times the array's largest entry: the noise allowed in any entry, and in an
# entry that is itself no larger than noise.
_NOISE = {np.dtype("float64"): (32, 256), np.dtype("float32"): (4, 32)}


@dataclass(frozen=True, slots=True)
class Tolerance:
    """What floats of one class may differ by. The two noises are shares of the largest entry."""

    rtol: float
    atol: float
    noise: float
    noise_at_zero: float
    whole_below: float  # whole numbers under this size are counts, and compare exactly
    precision: np.dtype[Any]
    is_default: bool  # whether `rtol` is ours


@cache
def tolerance_for(original: np.dtype[Any], rtol: float | None, atol: float | None) -> Tolerance:
    """The tolerance for an original of this class, with the user's values where given."""
    precision = np.finfo(original if original.kind in "fc" else float).dtype
    eps = float(np.finfo(precision).eps)
    is_default = rtol is None
    if rtol is None:
        rtol = eps ** (2 / 3)
    noise, noise_at_zero = (min(units * eps, rtol) for units in _NOISE[precision])
    whole_below = 1 / (1024 * eps) if is_default and (atol or 0) < 1 else 0
    return Tolerance(rtol, atol or 0.0, noise, noise_at_zero, whole_below, precision, is_default)


@dataclass(slots=True)
class Errors:
    """Element by element. `used` is the share of the tolerance: above 1 is a mismatch.

    `leans` marks the entries that pass only because their array has a much larger one.
    """

    absolute: Array
    relative: Array
    ulps: Array
    used: Array
    leans: Array | None = None


@dataclass(frozen=True, slots=True)
class Leaning:
    """The entries of a flat array that `Errors.leans` marks, and by how much they are out."""

    expected: Array
    actual: Array
    places: Array
    errors: Array
    tolerance: Tolerance

    @property
    def used(self) -> Array:
        """Each error as a share of what the entry's own size allows."""
        sizes = finite_magnitudes(self.expected[self.places])
        shares: Array = self.errors / (self.tolerance.atol + self.tolerance.rtol * sizes)
        return shares


def finite_magnitudes(values: Array) -> Array:
    """The size of each entry, and 0 for NaN and infinities."""
    with np.errstate(over="ignore"):
        magnitudes = np.abs(values).astype(float, copy=False)
    magnitudes[~np.isfinite(magnitudes)] = 0
    return magnitudes


def float_errors(expected: Array, actual: Array, scale: Any, tolerance: Tolerance) -> Errors:
    """The errors of flat arrays. `scale` is the largest finite size in the original's array."""
    wide = np.result_type(expected.dtype, actual.dtype, float)
    expected, actual = expected.astype(wide, copy=False), actual.astype(wide, copy=False)
    with np.errstate(all="ignore"):
        special = ~(np.isfinite(expected) & np.isfinite(actual))
        mismatched = None
        if special.any():
            expected, actual, mismatched = _without_specials(expected, actual)
        size = np.abs(expected).astype(float, copy=False)
        absolute = np.abs(actual - expected).astype(float, copy=False)
        if mismatched is not None:
            absolute[mismatched] = np.inf
        near_zero = tolerance.noise_at_zero * scale
        noise = np.where(size <= near_zero, near_zero, tolerance.noise * scale)
        own = tolerance.atol + tolerance.rtol * np.minimum(size, np.finfo(float).max)
        allowed = own + noise
        suspects = np.flatnonzero((absolute >= 1) & (size < tolerance.whole_below))
        whole = (expected[suspects].real % 1 == 0) & (actual[suspects].real % 1 == 0)
        allowed[suspects[whole]] = 0
        ulp = np.spacing(
            np.minimum(size, np.finfo(tolerance.precision).max / 2).astype(tolerance.precision)
        )
        ratios = [absolute / unit for unit in (size, ulp, allowed)]
    equal = absolute == 0
    for ratio in ratios:
        ratio[equal] = 0
        ratio[np.isnan(ratio)] = np.inf
    leans = (absolute > own) & (noise > own) & (absolute <= allowed)
    return Errors(absolute, ratios[0], ratios[1], ratios[2], leans if leans.any() else None)


def _without_specials(expected: Array, actual: Array) -> tuple[Array, Array, Array]:
    """Zero each NaN and infinity, part by part, and say where the two sides did not match."""
    expected, actual = expected.copy(), actual.copy()
    mismatched = np.zeros(expected.shape, bool)
    parts = [(expected.real, actual.real)]
    if expected.dtype.kind == "c":
        parts.append((expected.imag, actual.imag))
    for left, right in parts:
        special = ~(np.isfinite(left) & np.isfinite(right))
        mismatched |= special & (left != right) & ~(np.isnan(left) & np.isnan(right))
        left[special] = right[special] = 0
    return expected, actual, mismatched


def exact_errors(expected: Array, actual: Array, tolerance: Tolerance | None) -> Errors:
    """The errors where a side is an integer or logical. No value is rounded to a double."""
    if _fits_double(expected) and _fits_double(actual):
        wide = np.result_type(expected.dtype, actual.dtype, float)
        with np.errstate(invalid="ignore"):
            absolute = np.abs(actual.astype(wide) - expected.astype(wide)).astype(float)
    else:
        absolute = np.array(list(map(_distance, expected.tolist(), actual.tolist())), float)
    absolute[np.isnan(absolute)] = np.inf
    size = finite_magnitudes(expected)
    allowed = tolerance.atol + tolerance.rtol * size if tolerance else 0.0
    with np.errstate(all="ignore"):
        relative, used = (np.where(absolute == 0, 0, absolute / unit) for unit in (size, allowed))
    return Errors(absolute, relative, absolute, used)


def _fits_double(values: Array) -> bool:
    if values.dtype.kind in "iu":
        return int(values.min(initial=0)) >= -(2**52) and int(values.max(initial=0)) <= 2**52
    return values.dtype.kind != "O"


def _distance(left: Any, right: Any) -> float:
    left, right = (side.item() if isinstance(side, np.generic) else side for side in (left, right))
    if left == right or (left != left and right != right):  # Python compares int and float exactly
        return 0.0
    try:
        whole = [int(side) if side == int(side.real) else side for side in (left.real, right.real)]
        return max(abs(complex(whole[0] - whole[1], left.imag - right.imag)), 5e-324)
    except (OverflowError, ValueError):
        return np.inf
