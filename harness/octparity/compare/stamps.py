"""Values far from zero and close together, such as time stamps, that are a sample out.

One second is 1.6e-11 of a datenum, which `rtol` alone would take for rounding.
"""

import numpy as np

from octparity.compare.tolerance import Errors, Tolerance
from octparity.values.model import Array, Shape

_SHARE = 0.25  # of a step: an error this large is no rounding
_JITTER = 2  # ULPs by which rounding moves a stamp
_CLEAR = 256  # ULPs: noise does not repeat an error this large by chance
_DISTINCT = 32  # ULPs: a smaller step may be no more than noise, sorted
_LONG = 8  # entries: noise is not evenly spaced over this many by chance
# A lone stamp has no step, so it is known by its size. These are the first and last values of a
# datenum, a Julian date and POSIX time, each with a tick that is far above its rounding.
_CLOCKS = (
    (693_962, 767_011, 0.01 / 86400),
    (2_415_020, 2_488_070, 0.1 / 86400),
    (2e8, 4.2e9, 1e-3),
)


def is_suspect(expected: Array, errors: Errors, shapes: list[Shape]) -> Array:
    """A quick test on flat arrays laid end to end: which errors are like a neighbour's step."""
    suspect: Array = errors.ulps > _JITTER
    if not suspect.any():
        return suspect
    reach = errors.absolute / _SHARE
    is_close = _ticks(expected, errors.absolute) > 0
    heights = {shape[0] for shape in shapes if len(shape) > 1 and shape[1] > 1}
    # The neighbours above and to the left. One in the array before is only a needless look.
    for stride in {1, *heights}:
        steps = np.abs(expected[stride:] - expected[:-stride])
        is_close[stride:] |= (steps <= reach[stride:]) & (steps > 0)
    suspect &= is_close
    return suspect


def late_shares(expected: Array, actual: Array, shape: Shape, tolerance: Tolerance) -> Array | None:
    """For flat arrays, each stamp's error as a share of what its step allows, and 0 elsewhere."""
    ours, theirs = (side.real.reshape((shape[0], -1), order="F") for side in (expected, actual))
    errors, sizes = np.abs(theirs - ours), np.abs(ours)
    is_rounding = (errors > _JITTER * np.spacing(sizes)) & (errors <= 2 * tolerance.rtol * sizes)
    if not is_rounding.any():
        return None
    shares = _ticks(ours, np.where(errors > tolerance.atol, errors, 0)) / _SHARE
    tables = ours, theirs, shares, np.where(is_rounding, errors, 0)
    for lines, others, found, gaps in (tables, [table.T for table in tables]):
        steps = np.abs(np.diff(lines, axis=0))
        for column in np.flatnonzero(((steps > 0) & (gaps[1:] >= _SHARE * steps)).any(axis=0)):
            line, other, share = lines[:, column], others[:, column], found[:, column]
            known = np.isfinite(line) & np.isfinite(other)
            more = _shares(line[known], other[known], tolerance.atol)
            share[known] = np.maximum(share[known], more)
    return shares.ravel("F")


def may_be_date(value: float) -> bool:
    """Whether a number is of the size of a date on one of the usual clocks."""
    return any(first <= value <= last for first, last, _ in _CLOCKS)


def is_ticks_late(value: float, error: float, slack: float) -> bool:
    """Whether a date that is known to within `slack` is out by whole ticks of its clock."""
    return may_be_date(value) and bool(_ticks(np.array(value), np.array(error), slack))


def _ticks(values: Array, errors: Array, slack: float = 0) -> Array:
    """For a date that is out by a whole number of its clock's ticks, that number, and else 0."""
    ticks = np.zeros(values.shape)
    if values.dtype == float and np.any(values >= _CLOCKS[0][0]):
        for first, last, tick in _CLOCKS:
            counts = np.rint(errors / tick)
            is_whole = np.abs(errors - counts * tick) <= _JITTER * np.spacing(values) + slack
            ticks = np.where(is_whole & (first <= values) & (values <= last), counts, ticks)
    return ticks


def _shares(ours: Array, theirs: Array, atol: float) -> Array | float:
    if ours.size < 2:
        return 0.0
    ulp = float(np.spacing(np.abs(ours).max()))
    ours, theirs = ours.astype(float), theirs.astype(float)
    errors, steps = theirs - ours, np.diff(ours)
    sizes = np.abs(steps[steps != 0])
    if not sizes.size:
        return 0.0
    step, jitter = float(np.median(sizes)), _JITTER * ulp
    is_clear = step >= _CLEAR * ulp
    usual = float(np.median(steps))
    evenness = np.mean(np.abs(steps - usual) <= jitter)  # a clock may pause, or drop samples
    is_shifted = np.ptp(errors) <= 2 * jitter or any(
        ours.size > 2 and np.abs(left - right).max() <= jitter
        for left, right in ((theirs[:-1], ours[1:]), (theirs[1:], ours[:-1]))
    )
    if is_clear or abs(usual) >= _DISTINCT * ulp:
        is_even = evenness > 0.75 and ours.size >= (3 if is_clear else _LONG)
    else:
        is_even = is_shifted and evenness == 1 and ours.size >= _LONG
    is_even &= abs(usual) > jitter
    if not (is_even or (is_shifted and is_clear and np.abs(errors).max() >= _CLEAR * _SHARE * ulp)):
        return 0.0
    allowed = atol + max(_SHARE * (step if is_even else sizes.min()), jitter)
    shares: Array = np.abs(errors) / allowed
    return shares
