"""Inputs near a pair's cases, on which a hint or a fix that merely fits those would fail."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from octparity.diagnose.clue import is_whole
from octparity.diagnose.experiment import Experiment
from octparity.errors import CannotCarry
from octparity.suite.cases import Case
from octparity.values.model import Array, Named
from octparity.values.observation import Observation

Arguments = tuple[Any, ...]

_SECONDS = 2.0  # for the original, on each
_MOVE = 0.04  # the most that a real number moves, as a share of itself
_MOST_COUNTS = 4  # whole numbers that are varied, one at a time
_MOST_ITEMS = 1_000  # of a list


def near(args: Arguments, rng: np.random.Generator) -> Iterator[Arguments]:
    """Arguments of the same make, which any right port should take.

    What is equal, zero, negative, sorted, evenly spaced, whole or even stays so.
    """
    arrays = _arrays(args)
    for mix in (False, True):
        if not all(map(_is_whole, arrays)) or (mix and any(map(_can_mix, arrays))):
            yield _mapped(args, partial(_varied, rng=rng, mix=mix))
    yield from _counts_moved(args, 2)


def further(args: Arguments) -> Iterator[Arguments]:
    """Arguments with odd sizes for even ones, which a right port need not always take."""
    yield from _counts_moved(args, 1)
    longest = max((side for values in _arrays(args) for side in values.shape), default=0)
    if longest > 3:
        yield _mapped(args, lambda values: _shortened(values, longest))


def answered(
    experiment: Experiment, variants: Sequence[tuple[Case, Arguments]]
) -> dict[int, tuple[Case, Observation]]:
    """Cases with other arguments and the original's answers, by their places in `variants`.

    Those that the original refuses are left out.
    """
    cases = {
        at: case.replace(args=args, id=f"nearby {at}", octave_args=None, port_call=None)
        for at, (case, args) in enumerate(variants)
    }
    try:
        answers = experiment.ask([*cases.values()], timeout=_SECONDS) if cases else []
    except CannotCarry:
        return {}
    observations = (seen for some in answers for seen in some.observations)
    pairs = zip(cases.items(), observations, strict=False)
    return {at: (case, seen) for (at, case), seen in pairs if not seen.problem}


def _mapped(value: Any, change: Callable[[Array], Array]) -> Any:
    """A copy of an argument, with each number or array in it changed and of its own type."""
    kind = type(value)
    if kind in (tuple, list) and len(value) <= _MOST_ITEMS:
        return kind(_mapped(item, change) for item in value)
    if kind is dict:
        return {key: _mapped(item, change) for key, item in value.items()}
    if kind is Named:
        return Named(**_mapped(dict(value.items), change))
    if kind in (int, float, complex) or kind is np.ndarray or isinstance(value, np.number):
        values = np.asarray(value)
        if values.dtype.kind in "buifc" and values.size:
            with np.errstate(all="ignore"):
                changed = np.asarray(change(values)).astype(values.dtype)
            return changed if kind is np.ndarray else kind(changed)
    return value


def _arrays(args: Arguments) -> list[Array]:
    found: list[Array] = []

    def keep(values: Array) -> Array:
        found.append(values)
        return values

    _mapped(args, keep)
    return found


def _is_whole(values: Array) -> bool:
    return is_whole(np.nan_to_num(values))


def _moved(values: Array, rng: np.random.Generator) -> Array:
    if _is_whole(values):
        return values
    scale, bend, phase = rng.uniform([-_MOVE / 2, _MOVE / 4, 0], [0, _MOVE / 2, 2 * np.pi])
    steps = np.diff(values.ravel())
    if steps.size > 1 and np.allclose(steps, steps[0]):
        bend = 0
    # One rising function of the size, which only shrinks it, so that a share stays below 1.
    sizes = np.nan_to_num(np.log(np.abs(values)), posinf=0, neginf=0)
    moved: Array = values * (1 + scale - bend * np.sin(3 * sizes + phase) ** 2)
    return moved


def _can_mix(values: Array) -> bool:
    """A long vector of whole numbers can come in another order, unless it is sorted."""
    if values.ndim != 1 or values.size < 8 or not _is_whole(values):
        return False
    steps = np.diff(values.astype(float))
    return not ((steps >= 0).all() or (steps <= 0).all())


def _varied(values: Array, rng: np.random.Generator, mix: bool) -> Array:
    return rng.permutation(values) if mix and _can_mix(values) else _moved(values, rng)


def _counts_moved(args: Arguments, step: int) -> Iterator[Arguments]:
    """0 and 1 are often switches, and stay."""
    passed = 0

    def move(values: Array) -> Array:
        nonlocal passed
        if values.ndim or not (_is_whole(values) and 1 < abs(values.item()) < 2**31):
            return values
        passed += 1
        return values + step if passed == chosen + 1 else values

    for chosen in range(_MOST_COUNTS):
        passed = 0
        moved = _mapped(args, move)
        if passed > chosen:
            yield moved


def _shortened(values: Array, length: int) -> Array:
    return values[tuple(slice(-1 if side == length else None) for side in values.shape)]
