"""Slips that put the right values in the wrong places, or leave some out."""

import numpy as np

from octparity.compare.freedoms import match_rows
from octparity.compare.tolerance import finite_magnitudes
from octparity.diagnose.clue import Clue, is_whole
from octparity.diagnose.hints.registry import slip
from octparity.values.model import Array

_SHORTEST_SIDE = 6  # the last of a few columns is no edge


@slip(any_shape=True)
def transposed(clue: Clue) -> str | None:
    if clue.port.ndim >= 2 and clue.fits(clue.port.T):
        return "The port's result is the original's transposed: add .T, or swap the axes."
    return None


@slip(any_shape=True)
def flattened(clue: Clue) -> str | None:
    original, port = (side.squeeze() for side in clue.wide)
    if original.ndim == 1 < port.ndim and clue.fits(port.ravel("F"), original):
        return 'The original has the same values in one vector: x(:) is x.ravel(order="F").'
    if port.ndim == 1 < original.ndim and clue.fits(port, original.ravel("F")):
        return 'The port has the same values in one vector: reshape it, with order="F".'
    return None


@slip()
def memory_order(clue: Clue) -> str | None:
    port, size = clue.port, clue.port.size
    shapes = {array.shape for array in (port, *clue.inputs) if array.size == size}
    if size >= 6:  # with fewer elements, too many orders would qualify
        shapes |= {(rows, size // rows) for rows in range(2, min(size, 65)) if size % rows == 0}
    for shape in sorted(shapes):
        for flat in (port.ravel(), port.ravel("F")):
            by_columns = flat.reshape(shape).ravel("F"), flat.reshape(shape, order="F").ravel()
            if any(clue.fits(order.reshape(port.shape, order="F")) for order in by_columns):
                return (
                    "The port runs along rows where Octave runs down columns: "
                    'pass order="F" to reshape, ravel and flatten.'
                )
    return None


@slip(any_shape=True)
def missing_endpoint(clue: Clue) -> str | None:
    original, port = (np.atleast_1d(side.squeeze()) for side in clue.wide)
    advice = "Octave's a:b includes b, and Python's ranges and slices stop before it."
    shorter = min(original, port, key=np.size)
    if original.ndim != port.ndim or (shorter.size == 1 and shorter[0] in (0, 1)):
        return None
    if original.size == 1:
        return None  # a second number is more likely another output
    for axis in range(original.ndim):
        left, right = np.moveaxis(original, axis, 0), np.moveaxis(port, axis, 0)
        for end, at, part in (("last", -1, slice(-1)), ("first", 0, slice(1, None))):
            if np.isnan(max(left, right, key=len)[at]).all():
                continue  # that a NaN is missing has another cause
            if len(left) == len(right) + 1 and clue.fits(right, left[part]):
                return f"The port lacks the {end} element: {advice}"
            if len(right) == len(left) + 1 and clue.fits(right[part], left):
                return f"The port has an extra {end} element: {advice}"
    if port.ndim == 1 and port.size == original.size > 2:
        is_grid = clue.fits(np.linspace(original[0], original[-1], port.size))
        if is_grid and clue.fits(np.linspace(original[0], original[-1], port.size, False), port):
            return "The port's grid stops a step short: Octave's linspace includes its end."
    return None


@slip()
def shifted(clue: Clue) -> str | None:
    for axis in (axis for axis, length in enumerate(clue.port.shape) if length >= 3):
        original, port = (np.moveaxis(side, axis, 0) for side in clue.wide)
        length = len(port)
        for step in sorted({*range(1, min(length // 2, 16) + 1), length // 2}):
            for word, offset in (("later", step), ("earlier", -step)):
                kept = slice(step, None) if offset > 0 else slice(-step)
                moved = np.roll(original, offset, axis=0)
                # What comes in at the end is free, unless the shift is circular.
                parts = (part for part in (kept, slice(None)) if len(np.unique(moved[part])) >= 3)
                if any(clue.fits(port[part], moved[part]) for part in parts):
                    return (
                        f"The port's values come {step} place{'s' * (step > 1)} {word}: "
                        "check where its slice, window or shift starts."
                    )
    return None


@slip(any_shape=True)
def diagonal(clue: Clue) -> str | None:
    block, port = clue.original, clue.port
    if block.ndim != 2 or not 1 < len(block) == block.shape[1] == port.size:
        return None
    if len(np.unique(port)) > 1 and clue.fits(port.ravel(), np.diag(block)):
        return (
            "The port has only the diagonal of the original's matrix: two lists of indices pick "
            "a block in Octave, so write A[np.ix_(rows, columns)]."
        )
    return None


@slip()
def ties(clue: Clue) -> str | None:
    original, port = (side.squeeze() for side in clue.wide)
    if original.ndim > 1 or "c" in (original.dtype.kind, port.dtype.kind):
        return None
    for keys in (array.squeeze() for array in clue.inputs if array.dtype.kind != "c"):
        if keys.ndim != 1 or not 1 < len(np.unique(keys)) < keys.size:
            continue
        if keys.size == port.size and _is_shuffled_within_ties(clue, keys):
            return (
                "The two sides order equal keys differently: Octave's sort keeps ties as they "
                'were, even descending, so use np.argsort(x, kind="stable"), or -x for descending.'
            )
        if not port.ndim and _are_both_extremes(keys, original.item(), port.item()):
            return "The sides pick different ones of equal values: max and min take the first."
    return None


def _is_shuffled_within_ties(clue: Clue, keys: Array) -> bool:
    original, port = (side.ravel() for side in clue.wide)
    if is_whole(port) and np.array_equal(np.sort(port) + 1, np.sort(original)):
        port = port + 1  # at a line of the port, indices start at 0
    _, ranks = np.unique(keys, return_inverse=True)
    # The result may be in the keys' sorted order, either way up, or still in their own.
    for groups in (np.sort(ranks), -np.sort(-ranks), ranks):
        ours, theirs = (side[np.lexsort((side, groups))] for side in (original, port))
        if len(np.unique(ours)) > 2 and clue.fits(theirs, ours) and not clue.fits(port, original):
            return True
    return False


def _are_both_extremes(keys: Array, original: float, port: float) -> bool:
    places = [original - 1, port - 1]
    if not all(float(at).is_integer() and 0 <= at < keys.size for at in places):
        return False
    picked = keys[np.array(places, int)]
    return any(
        bool((picked == extreme).all() and np.argmax(keys == extreme) == places[0])
        for extreme in (keys.max(), keys.min())
    )


@slip(last_resort=True)
def reordered(clue: Clue) -> str | None:
    original, port = (side.reshape(-1, 1) for side in clue.wide)
    if len(np.unique(original)) < min(original.size, 3):
        return None  # so few distinct values are often the same set by chance
    ours, theirs = (np.sort(finite_magnitudes(side.ravel())) for side in (original, port))
    if not np.allclose(ours, theirs, rtol=1e-3, atol=1e-3 * ours[-1]):
        return None  # known without the slow import that matching needs
    if clue.fits(match_rows(original, port, clue.scope), original):
        order = "in reverse" if clue.fits(port[::-1], original) else "in another order"
        advice = clue.or_declare("any_order", "the order is free")
        return f"The port has the same values {order}: sort the same way.{advice}"
    return None


@slip(last_resort=True)
def edges(clue: Clue) -> str | None:
    wrong, inside = clue.wrong, clue.original
    margins = []
    for axis in (axis for axis, length in enumerate(wrong.shape) if length >= _SHORTEST_SIDE):
        others = tuple(other for other in range(wrong.ndim) if other != axis)
        is_out = clue.wrong.mean(axis=others) > 0.75
        first, last = int(is_out.argmin()), int(is_out[::-1].argmin())
        # A difference from some point on may have any cause, and so may one that dies away.
        most = 0.75 * is_out.size if first and last else is_out.size / 4 if first else 2
        if first + last > most:
            return None
        kept = np.arange(first, is_out.size - last)
        wrong, inside = wrong.take(kept, axis), inside.take(kept, axis)
        margins += [(first, last)] if first or last else []
    if wrong.any() or not margins or len(np.unique(inside)) < 4:
        return None
    first, last = map(max, zip(*margins, strict=True))
    if first and last:
        return (
            f"Only values within {max(first, last)} of an edge differ: check how the ends are "
            "padded, as in mode=, boundary= or padlen=. Octave mostly pads with zeros."
        )
    if first:
        return f"All but the first {first} along an axis agree: check the starting state."
    return f"All but the last {last} along an axis agree: Octave's a:b includes b."
