"""What the two arrays alone say about whether a small entry is rounding noise."""

import numpy as np

from octparity.compare.tolerance import Leaning, Tolerance, finite_magnitudes
from octparity.values.model import Array

_FAINTEST = 2.0**-12  # of an entry's ULP: what is smaller still is not that entry's rounding
_ALIKE = 16  # entries of one noise lie within this factor of another
_TAIL = 3  # entries of a falling series, on each side of the noise level
ORDINARY = {np.dtype("float64"): 1e-6, np.dtype("float32"): 5e-4}  # never noise without evidence


def is_faint(leaning: Leaning) -> Array:
    """Errors that are tiny in themselves, and of the size of some entry's rounding."""
    tolerance, errors = leaning.tolerance, leaning.errors
    eps, ordinary = float(np.finfo(tolerance.precision).eps), ORDINARY[tolerance.precision]
    sizes = finite_magnitudes(leaning.expected)
    is_tiny = errors <= ordinary
    faint = sizes[sizes <= min(tolerance.noise_at_zero * sizes.max(), ordinary)]
    level = max(errors[is_tiny].max(initial=0), faint.max(initial=0))
    source = sizes[sizes * (eps * _FAINTEST) <= level].max(initial=0)
    ours, theirs = sizes[leaning.places], finite_magnitudes(leaning.actual[leaning.places])
    both_are_noise = np.maximum(ours, theirs) <= tolerance.noise_at_zero * source
    # An exact 0 has no digits to get wrong, so the port's noise may be as faint as it likes.
    both_are_noise |= (ours == 0) & (theirs <= tolerance.noise_at_zero * min(sizes.max(), 1))
    both_are_noise &= ~_is_in_tail(sizes, tolerance)[leaning.places]
    half_the_digits_agree = errors <= np.minimum(tolerance.noise * source, eps**0.5 * ours)
    verdict: Array = is_tiny & (both_are_noise | half_the_digits_agree)
    return verdict


def has_lost_digits(leaning: Leaning) -> Array:
    """Where the port's entry is the original's, rounded to the last digit of the largest or of 1.

    That is what `1 - erf(x)` makes of `erfc(x)`. Noise can look the same in one entry, but it
    comes with either sign, or with more of its own size.
    """
    expected, tolerance, places = leaning.expected, leaning.tolerance, leaning.places
    if expected.dtype.kind == "c" or ((expected < 0).any() and (expected > 0).any()):
        return np.zeros(places.size, bool)
    sizes = finite_magnitudes(expected)
    faint, ours = np.sort(sizes[sizes <= tolerance.noise_at_zero * sizes.max()]), sizes[places]
    alike = np.searchsorted(faint, ours * _ALIKE) - np.searchsorted(faint, ours / _ALIKE)
    lost: Array = (alike == 1) & ~_has_few_bits(ours, tolerance)
    lost &= _has_few_bits(leaning.actual[places].real, tolerance)
    lost &= leaning.errors <= np.finfo(tolerance.precision).eps / 2 * max(sizes.max(), 1)
    lost &= 2 * lost.sum() > np.count_nonzero(faint)
    return lost


def _has_few_bits(values: Array, tolerance: Tolerance) -> Array:
    """Where half the bits are 0, as in what is left when nearly equal numbers are subtracted."""
    half = np.finfo(tolerance.precision).nmant // 2
    few: Array = np.frexp(values.astype(float))[0] * 2**half % 1 == 0
    return few


def _is_in_tail(sizes: Array, tolerance: Tolerance) -> Array:
    """Where entries fall from the largest to far below the noise level, and never more slowly.

    Small probabilities and the terms of a series do that. Noise levels off, or comes after a gap.
    """
    found = np.zeros(sizes.shape, bool)
    peak, gap = int(sizes.argmax()), np.log(np.finfo(tolerance.precision).eps) / 2
    for side in (slice(peak, None), slice(peak, None, -1)):
        tail = np.trim_zeros(sizes[side], "b")
        faint = int((tail <= tolerance.noise_at_zero * sizes[peak]).sum())
        if min(faint, tail.size - faint) >= _TAIL and tail.all():
            steps = np.diff(np.log(tail, dtype=float))[-faint - _TAIL + 1 :]
            if gap < steps.min() and steps.max() < 0 and np.diff(steps).max() < 1e-3:
                found[side][: tail.size] = True
    return found
