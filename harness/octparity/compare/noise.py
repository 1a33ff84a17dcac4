"""Whether a small entry beside large ones is rounding noise, or a number in its own right.

An entry *leans* on the noise term if only its array's largest entry excuses its error. The
original's answers to nudged inputs can confirm that excuse. Without them narrow_rule.py decides.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from octparity.compare.narrow_rule import ORDINARY, has_lost_digits, is_faint
from octparity.compare.tolerance import Leaning, Tolerance, finite_magnitudes, tolerance_for
from octparity.values.model import Array, is_sparse
from octparity.values.nudge import float_arrays

# A few runs can all land close by chance, and a large array has many entries to do so.
_MARGIN = 256
_MOST = 0.75  # of the entries: where so many are noise, a few more that stay put are too
_STEADY = 1e-2  # of an entry: one that moves less has digits that mean something
_JUMP = 1e-3  # of the largest entry: a run that moves more took another branch, or sign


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
    is_rounding &= parts.errors <= ORDINARY[parts.tolerance.precision]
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
        is_own |= has_lost_digits(leaning) | _outlasts_the_large(leaning, nudged)
    elif is_own.sum() < is_restless.sum():
        is_own[:] = False  # a rounding can repeat itself, and these are fewer than the plain noise
    # Noise has shown its level, and an error far above that is none of it.
    is_far_out = is_restless & (leaning.errors > _MARGIN**2 * moved[is_restless].max(initial=0))
    verdict: Array = moves | (is_faint(leaning) & ~is_own & ~is_far_out)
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
