"""Whether a small entry beside large ones is rounding noise, or a number in its own right.

An entry *leans* on the noise term if only its array's largest entry excuses its error. The
original's answers to nudged inputs can confirm that excuse. Without them a narrow rule decides.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from octparity.compare.tolerance import Tolerance, finite_magnitudes, tolerance_for
from octparity.values.model import Array, is_sparse
from octparity.values.nudge import float_arrays

# A few runs can all land close by chance, and a large array has many entries to do so.
_MARGIN = 256
_MOST = 0.75  # of the entries: where so many are noise, a few more that stay put are too
_STEADY = 1e-2  # of an entry: one that moves less has digits that mean something
_JUMP = 1e-3  # of the largest entry: a run that moves more took another branch, or sign
_FAINTEST = 2.0**-12  # of an entry's ULP: what is smaller still is not that entry's rounding
_ALIKE = 16  # entries of one noise lie within this factor of another
_TAIL = 3  # entries of a falling series, on each side of the noise level
_ORDINARY = {np.dtype("float64"): 1e-6, np.dtype("float32"): 5e-4}  # never noise without evidence


@dataclass(frozen=True, slots=True)
class Leaning:
    """The entries of a flat array that lean, at `places`, and by how much they are out."""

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


def could_lean(outputs: Any) -> bool:
    """Whether any port's result could need evidence against these values of the original."""
    for array in float_arrays(outputs):
        if is_sparse(array):
            if 0 < array.nnz < array.shape[0] * array.shape[1]:
                return True
            array = array.data
        if array.dtype.kind == "c":
            array = np.r_[
                array.real[array.real != 0], array.imag[array.imag != 0], array[array == 0][:1].real
            ]
        if array.size > 1:
            sizes = finite_magnitudes(array[np.isfinite(array)])
            tolerance = tolerance_for(array.dtype, None, None)
            if sizes.size and sizes.min() * tolerance.rtol < sizes.max() * tolerance.noise:
                return True
    return False


def small_parts(expected: Array, actual: Array, tolerance: Tolerance) -> Leaning | None:
    """The parts of complex numbers that lean on the other part, as in a complex-step derivative.

    The arrays of the result hold each real part and then its imaginary part.
    """
    ours, theirs = as_parts(expected), as_parts(actual)
    sizes, errors = finite_magnitudes(ours), finite_magnitudes(theirs - ours)
    wholes = finite_magnitudes(expected).repeat(2)
    is_small = (sizes > 0) & (sizes * tolerance.rtol < wholes * tolerance.noise)
    is_within = errors <= tolerance.atol + tolerance.rtol * wholes
    places = np.flatnonzero(
        is_small & is_within & (errors > tolerance.atol + tolerance.rtol * sizes)
    )
    return Leaning(ours, theirs, places, errors[places], tolerance) if places.size else None


def as_parts(values: Array) -> Array:
    """A flat array as real and imaginary parts in turn."""
    return np.ascontiguousarray(values, complex).view(float)


def excused_parts(parts: Leaning, nudged: Sequence[Array]) -> Array:
    """Which small parts may be noise. It takes evidence to say that one is not."""
    nudged = _without_jumps(parts.expected, nudged)
    moves = _moves_enough(parts, nudged)
    others = parts.places ^ 1
    was_reached = movement(parts.expected[others], [answer[others] for answer in nudged]) > 0
    # exp(1i * pi) has the same 1e-16 whatever it is multiplied by.
    ulps = np.finfo(parts.tolerance.precision).eps * np.abs(parts.expected[others])
    is_rounding = (parts.errors >= ulps / 8) & (parts.errors <= _MARGIN * ulps)
    is_rounding &= parts.errors <= _ORDINARY[parts.tolerance.precision]
    verdict: Array = moves | ~was_reached | is_rounding | (moves.mean() >= _MOST)
    return verdict


def movement(expected: Array, nudged: Sequence[Array]) -> Array:
    """The furthest that each entry moved."""
    moves = [finite_magnitudes(answer - expected) for answer in nudged]
    furthest: Array = np.max(moves, axis=0) if moves else np.zeros(expected.shape)
    return furthest


def is_confirmed(leaning: Leaning, nudged: Sequence[Array]) -> bool:
    """Whether each entry has moved enough already, so that more answers would change nothing."""
    return bool(_moves_enough(leaning, _without_jumps(leaning.expected, nudged)).all())


def excused(leaning: Leaning, nudged: Sequence[Array]) -> Array:
    """Which entries are noise, given the original's answers to nudged inputs, if there are any."""
    nudged = _without_jumps(leaning.expected, nudged)
    moves = _moves_enough(leaning, nudged)
    if moves.all():
        return moves
    sizes, moved = np.abs(leaning.expected[leaning.places]), _movement(leaning, nudged)
    is_unreached = (moved == 0) | _is_only_scaled(leaning, nudged)
    is_restless = ~is_unreached & (moved >= _STEADY * sizes)
    # An entry that moves, and keeps its leading digits, is shown to be a number of its own.
    is_own = ~is_unreached & ~is_restless
    if not is_restless.any():
        is_own |= _has_lost_digits(leaning) | _outlasts_the_large(leaning, nudged)
    elif is_own.sum() < is_restless.sum():
        is_own[:] = False  # a rounding can repeat itself, and these are fewer than the plain noise
    # Noise has shown its level, and an error far above that is none of it.
    is_far_out = is_restless & (leaning.errors > _MARGIN**2 * moved[is_restless].max(initial=0))
    verdict: Array = moves | (_narrow_rule(leaning) & ~is_own & ~is_far_out)
    if moves.mean() >= _MOST:
        # Noise comes in whole ULPs, so among many such entries a few happen to stay put.
        level = 4 * np.median(leaning.errors[moves]) * np.log2(2 + moves.size)
        verdict |= ~is_own & (np.maximum(leaning.errors, sizes) <= level)
    return verdict


def _without_jumps(expected: Array, nudged: Sequence[Array]) -> list[Array]:
    limit = _JUMP * finite_magnitudes(expected).max() if nudged else 0
    return [answer for answer in nudged if finite_magnitudes(answer - expected).max() <= limit]


def _movement(leaning: Leaning, nudged: Sequence[Array]) -> Array:
    return movement(leaning.expected[leaning.places], [one[leaning.places] for one in nudged])


def _moves_enough(leaning: Leaning, nudged: Sequence[Array]) -> Array:
    return leaning.errors <= _MARGIN * _movement(leaning, nudged)


def _is_only_scaled(leaning: Leaning, nudged: Sequence[Array]) -> Array:
    """Where entries moved just as the largest did, which shows nothing about them."""
    expected, places = leaning.expected, leaning.places
    entries, largest = expected[places], finite_magnitudes(expected).argmax()
    slack = 4 * np.finfo(leaning.tolerance.precision).eps * np.abs(entries)
    scaled = np.ones(places.size, bool)
    for answer in nudged:
        scaled &= np.abs(answer[places] - entries * (answer[largest] / expected[largest])) <= slack
    return scaled


def _outlasts_the_large(leaning: Leaning, nudged: Sequence[Array]) -> Array:
    """Where a number stayed put while all that could have left it as rounding moved.

    The exact difference of two close inputs does that, since they take the same step.
    """
    sizes, stayed = finite_magnitudes(leaning.expected), movement(leaning.expected, nudged) == 0
    level = leaning.tolerance.noise_at_zero * sizes[stayed].max(initial=0)
    outlasts: Array = (stayed & (sizes > 0))[leaning.places] & (leaning.errors > level)
    return outlasts


def _has_lost_digits(leaning: Leaning) -> Array:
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
    return lost & (2 * lost.sum() > np.count_nonzero(faint))


def _has_few_bits(values: Array, tolerance: Tolerance) -> Array:
    """Where half the bits are 0, as in what is left when nearly equal numbers are subtracted."""
    half = np.finfo(tolerance.precision).nmant // 2
    few: Array = np.frexp(values.astype(float))[0] * 2**half % 1 == 0
    return few


def _narrow_rule(leaning: Leaning) -> Array:
    """Errors that are tiny in themselves, and of the size of some entry's rounding."""
    tolerance, errors = leaning.tolerance, leaning.errors
    eps, ordinary = float(np.finfo(tolerance.precision).eps), _ORDINARY[tolerance.precision]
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
