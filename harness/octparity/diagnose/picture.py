"""A small summary of where in an array the two sides differ, for the HTML report to draw."""

import numpy as np

from octparity.compare.verdict import Verdict
from octparity.diagnose.clue import Clue
from octparity.results import Picture

_PATCHES = 48  # along each side of a matrix
_BARS = 160  # along a vector
_WINDOW = 7, 5


def picture_of(verdict: Verdict) -> Picture | None:
    for difference, evidence in zip(verdict.differences[:20], verdict.evidence, strict=False):
        is_whole_array = difference.total > 1 and difference.total == np.size(evidence.expected)
        if is_whole_array and (clue := Clue.of(evidence, [])) and clue.is_same_shape:
            return _picture(clue, difference.path.rpartition("(")[0])
    return None


def _picture(clue: Clue, path: str) -> Picture:
    is_vector = clue.original.size == max(clue.original.shape)
    table = (-1, 1) if is_vector else (clue.original.shape[0], -1)
    original, port, used = (
        side.reshape(table, order="F") for side in (clue.original, clue.port, clue.used)
    )
    patches = used
    for axis, length in enumerate(used.shape):
        count = min(length, _BARS if is_vector else _PATCHES)
        patches = np.maximum.reduceat(patches, np.arange(count) * length // count, axis=axis)
    worst = np.unravel_index(used.argmax(), used.shape)
    corner = [
        max(0, min(int(at) - side // 2, length - side))
        for at, side, length in zip(worst, _WINDOW, used.shape, strict=True)
    ]
    rows, columns = (
        range(start, min(start + side, length))
        for start, side, length in zip(corner, _WINDOW, used.shape, strict=True)
    )
    window = [
        [(str(original[i, j]), str(port[i, j]), bool(used[i, j] > 1)) for j in columns]
        for i in rows
    ]
    levels = np.log10(patches.clip(1e-6, 1e16)).round(2)
    # A mismatch must not round down to the tolerance itself.
    levels[(patches > 1) & (levels == 0)] = 0.01
    return Picture(path, list(used.shape), levels.tolist(), corner, window)
