"""Comparing arrays of numbers. Many small ones are measured together, and a large one in blocks."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from octparity.compare import noise, stamps
from octparity.compare.leaf import NAMED_COLUMNS, Leaf, add_difference
from octparity.compare.rules import Scope
from octparity.compare.tolerance import (
    Errors,
    Leaning,
    Tolerance,
    exact_errors,
    finite_magnitudes,
    float_errors,
    tolerance_for,
)
from octparity.compare.verdict import (
    Verdict,
    spell,
)
from octparity.values.model import Array, Shape, is_sparse
from octparity.values.nudge import NUDGES

_BLOCK = 2**15  # elements measured at once: the temporaries stay in the processor's cache
_SAMPLES = 5

# The original's answers to nudged inputs, by the id() of the array that they are instead of.
Nudged = Mapping[int, Sequence[Any]]
# Gets them for the cases that have these verdicts, and for these nudges.
AskNudged = Callable[[Sequence[Verdict], range], Nudged]


@dataclass(slots=True)
class _Withdrawn:
    """Entries whose error is within the tolerance and is no rounding, and their true `used`."""

    places: Array
    used: Array
    reason: str


def _method(expected: np.dtype[Any], actual: np.dtype[Any], scope: Scope) -> tuple[bool, Any]:
    """Whether to compare exactly, and the tolerance, if any."""
    rule = scope.rule
    tolerance = tolerance_for(expected, rule.rtol, rule.atol)
    if expected.kind in "fc":
        if actual.kind in "fc":
            return False, tolerance
        return True, None if rule.rtol is None and rule.atol is None else tolerance
    own = scope.own
    if scope.integers_exact or expected.kind == "b":
        return True, None
    return True, tolerance_for(expected, own.rtol or 0.0, own.atol)


def _errors(
    expected: Array, actual: Array, scale: Any, exact: bool, tolerance: Tolerance
) -> Errors:
    if exact:
        return exact_errors(expected, actual, tolerance)
    return float_errors(expected, actual, scale, tolerance)


def block_errors(expected: Array, actual: Array, scope: Scope) -> Iterator[tuple[int, Errors]]:
    """The errors of two flat arrays, for each block in which they are not identical.

    Noise is judged by the narrow rule, as it is wherever there is no evidence.
    """
    leaning = _leaning(expected, actual, scope)
    withdrawn = [_not_noise(leaning, [])] if leaning else []
    return _block_errors(expected, actual, scope, withdrawn)


def _block_errors(
    expected: Array, actual: Array, scope: Scope, withdrawn: Sequence[_Withdrawn] = ()
) -> Iterator[tuple[int, Errors]]:
    method = _method(expected.dtype, actual.dtype, scope)
    starts = range(0, expected.size, _BLOCK)
    scale = None
    for start in starts:
        left, right = expected[start : start + _BLOCK], actual[start : start + _BLOCK]
        if left.dtype == right.dtype and np.array_equal(left, right):
            continue
        if scale is None:
            scale = max(finite_magnitudes(expected[at : at + _BLOCK]).max() for at in starts)
        errors = _errors(left, right, scale, *method)
        for some in withdrawn:
            inside = slice(*np.searchsorted(some.places, (start, start + _BLOCK)))
            errors.used[some.places[inside] - start] = some.used[inside]
        yield start, errors


def _leaning(expected: Array, actual: Array, scope: Scope) -> Leaning | None:
    exact, tolerance = _method(expected.dtype, actual.dtype, scope)
    found = [
        (start + np.flatnonzero(errors.leans), errors.absolute[errors.leans])
        for start, errors in (() if exact else _block_errors(expected, actual, scope))
        if errors.leans is not None
    ]
    if not found:
        return None
    places, errors = map(np.concatenate, zip(*found, strict=True))
    return Leaning(expected, actual, places, errors, tolerance)


def _not_noise(leaning: Leaning, nudged: Sequence[Array]) -> _Withdrawn:
    with np.errstate(all="ignore"):
        wrong = ~noise.excused(leaning, nudged)
        places, used = leaning.places[wrong], leaning.used[wrong]
    if nudged:
        reason = "the small entries move less than this when the original's inputs are nudged"
    else:
        reason = "with no answers to nudged inputs, nothing shows the small entries to be noise"
    return _Withdrawn(places, used, f"{reason}, so the larger entries do not excuse them")


def _late(leaf: Leaf) -> _Withdrawn | None:
    exact, tolerance = _method(leaf.expected.dtype, leaf.actual.dtype, leaf.scope)
    if exact or not tolerance.is_default or leaf.places is not None:
        return None
    shares = stamps.late_shares(leaf.expected, leaf.actual, leaf.shape, tolerance)
    if shares is None or not (places := np.flatnonzero(shares > 1)).size:
        return None
    reason = "the error is like a step of a clock or between the values, and not like rounding"
    return _Withdrawn(places, shares[places], reason)


def flat_like(array: Any, places: Array | None) -> Array:
    """One of the original's arrays, flattened as a Leaf with these `places` is."""
    if places is None:
        return np.ravel(array.toarray() if is_sparse(array) else array, "F")
    columns, rows = np.divmod(places, array.shape[0])
    return np.asarray(array.tocsr()[rows, columns]).ravel()


def measure(leaves: list[Leaf], ask: AskNudged | None = None) -> None:
    """Add each leaf's errors to its verdict, and a difference where it is out of tolerance."""
    groups: defaultdict[tuple[Any, ...], list[Leaf]] = defaultdict(list)
    doubtful = []
    for leaf in leaves:
        if leaf.expected.size <= _BLOCK:
            groups[leaf.expected.dtype, leaf.actual.dtype, leaf.scope].append(leaf)
        elif not _is_plainly_right(leaf):
            doubtful.append(leaf)
    for key, group in groups.items():
        method = _method(*key)
        for run in _runs(group):
            doubtful += _measure_together(run, *method)
    if len(doubtful) > 1:
        order = {id(leaf): place for place, leaf in enumerate(leaves)}
        doubtful.sort(key=lambda leaf: order[id(leaf)])
    doubts = [_Doubt(leaf) for leaf in doubtful]
    for nudges in (range(1, 2), range(2, NUDGES + 1)):  # one is enough for most noise
        if ask and (unsure := [doubt for doubt in doubts if doubt.needs_evidence]):
            verdicts = {id(doubt.leaf.verdict): doubt.leaf.verdict for doubt in unsure}
            found = ask(list(verdicts.values()), nudges)
            for doubt in unsure:
                answers = found.get(id(doubt.leaf.source), ())
                doubt.nudged += (flat_like(answer, doubt.leaf.places) for answer in answers)
    for doubt in doubts:
        _measure_alone(doubt.leaf, doubt.withdrawn())


class _Doubt:
    """A leaf that needs a closer look, and the original's answers to nudged inputs so far."""

    def __init__(self, leaf: Leaf) -> None:
        self.leaf = leaf
        self.nudged: list[Array] = []
        self._leaning = _leaning(leaf.expected, leaf.actual, leaf.scope)
        self._parts = None
        exact, tolerance = _method(leaf.expected.dtype, leaf.actual.dtype, leaf.scope)
        if leaf.expected.dtype.kind == "c" and not exact:
            self._parts = noise.small_parts(leaf.expected, leaf.actual, tolerance)

    @property
    def needs_evidence(self) -> bool:
        if self._leaning and not noise.is_confirmed(self._leaning, self.nudged):
            return True
        parts = map(noise.as_parts, self.nudged)
        return self._parts is not None and not noise.is_confirmed(self._parts, list(parts))

    def withdrawn(self) -> list[_Withdrawn]:
        found = [self._leaning and _not_noise(self._leaning, self.nudged), _late(self.leaf)]
        if parts := self._parts:
            wrong = ~noise.excused_parts(parts, list(map(noise.as_parts, self.nudged)))
            reason = "the smaller of the real and imaginary parts is no rounding noise"
            found.append(_Withdrawn(parts.places[wrong] // 2, parts.used[wrong], reason))
        return [some for some in found if some and some.places.size]


def _runs(leaves: list[Leaf]) -> Iterator[list[Leaf]]:
    start = size = 0
    for stop, leaf in enumerate(leaves, 1):
        size += leaf.expected.size
        if size >= _BLOCK or stop == len(leaves):
            yield leaves[start:stop]
            start, size = stop, 0


def _measure_together(leaves: list[Leaf], exact: bool, tolerance: Tolerance) -> list[Leaf]:
    """Return the leaves that are out of tolerance, or need a closer look."""
    expected = np.concatenate([leaf.expected for leaf in leaves])
    actual = np.concatenate([leaf.actual for leaf in leaves])
    if expected.dtype == actual.dtype and np.array_equal(expected, actual):
        return []
    sizes = np.array([leaf.expected.size for leaf in leaves])
    starts = np.cumsum(sizes) - sizes
    scale = np.maximum.reduceat(finite_magnitudes(expected), starts).repeat(sizes)
    errors = _errors(expected, actual, scale, exact, tolerance)
    worst = [np.maximum.reduceat(column, starts).tolist() for column in _columns(errors)]
    shapes = [leaf.shape for leaf in leaves]
    is_odd = _odd_ones(expected, actual, errors, None if exact else tolerance, shapes)
    odd = np.logical_or.reduceat(is_odd, starts).tolist()
    doubtful = []
    for leaf, absolute, relative, ulps, used, has_odd in zip(leaves, *worst, odd, strict=True):
        if absolute:
            _record(leaf.verdict, absolute, relative, ulps, used)
            if has_odd or not used <= 1:
                doubtful.append(leaf)
    return doubtful


def _is_plainly_right(leaf: Leaf) -> bool:
    """Measure a large leaf, unless it turns out to need a closer look."""
    exact, tolerance = _method(leaf.expected.dtype, leaf.actual.dtype, leaf.scope)
    for start, errors in _block_errors(leaf.expected, leaf.actual, leaf.scope):
        worst = [float(column.max()) for column in _columns(errors)]
        _record(leaf.verdict, *worst)
        sides = leaf.expected[start : start + _BLOCK], leaf.actual[start : start + _BLOCK]
        odd = _odd_ones(*sides, errors, None if exact else tolerance, [leaf.shape])
        if odd.any() or not worst[-1] <= 1:
            return False
    return True


def _odd_ones(
    expected: Array,
    actual: Array,
    errors: Errors,
    tolerance: Tolerance | None,
    shapes: list[Shape],
) -> Array:
    """In arrays laid end to end, the errors that are in tolerance and may yet not be rounding."""
    is_odd = np.zeros(expected.size, bool) if errors.leans is None else errors.leans
    if tolerance and tolerance.is_default:
        is_odd |= stamps.is_suspect(expected, errors, shapes)
    is_complex = expected.dtype.kind == "c"
    if tolerance and is_complex and (parts := noise.small_parts(expected, actual, tolerance)):
        is_odd[parts.places // 2] = True
    return is_odd


def _columns(errors: Errors) -> tuple[Array, ...]:
    return errors.absolute, errors.relative, errors.ulps, errors.used


def _record(verdict: Verdict, absolute: float, relative: float, ulps: float, used: float) -> None:
    verdict.max_abs = max(verdict.max_abs, absolute)
    verdict.max_rel = max(verdict.max_rel, relative)
    verdict.max_ulp = max(verdict.max_ulp, ulps)
    verdict.tolerance_used = max(verdict.tolerance_used, used)


def _measure_alone(leaf: Leaf, withdrawn: list[_Withdrawn]) -> None:
    count = 0
    columns: set[int] = set()
    worst: list[tuple[float, float, int]] = []
    for start, errors in _block_errors(leaf.expected, leaf.actual, leaf.scope, withdrawn):
        _record(leaf.verdict, *(float(column.max()) for column in _columns(errors)))
        wrong = np.flatnonzero(~(errors.used <= 1))
        count += wrong.size
        if len(columns) <= NAMED_COLUMNS:
            places = wrong + start if leaf.places is None else leaf.places[wrong + start]
            columns.update(np.unique(places // leaf.shape[0] + 1)[: NAMED_COLUMNS + 1].tolist())
        top = wrong[np.lexsort((-errors.absolute[wrong], -errors.used[wrong]))[:_SAMPLES]]
        worst += [(-errors.used[at], -errors.absolute[at], start + int(at)) for at in top]
    if count:
        add_difference(leaf, count, sorted(columns), [at for *_, at in sorted(worst)[:_SAMPLES]])
        for some in withdrawn:
            if some.places.size == count:
                name = spell(leaf.path)[0]
                leaf.verdict.note(f"{name}: {some.reason}. If the error is harmless, set atol=")
