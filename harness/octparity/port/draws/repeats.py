"""Whether the port starts its random numbers over just where the original does.

The port is given the original's numbers whatever its seeds are. But its own generator is still
asked for one number at each draw, and that number tells one state of a generator from another.
"""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from octparity.values.model import Array


class _Draw(NamedTuple):
    after: float | None  # the state of the draw before it
    kind: Hashable
    values: Array


class Repeats:
    """Follows the draws of one case."""

    def __init__(self) -> None:
        self._first_from: dict[float, _Draw] = {}
        self._last_state: float | None = None
        self.has_started_over = False

    def is_wrong_repeat(self, state: float, kind: Hashable, values: Array) -> bool:
        """Whether the port drew from this state before, when the original had other `values`."""
        draw = _Draw(self._last_state, kind, values)
        self._last_state = state
        earlier = self._first_from.setdefault(state, draw)
        if earlier is draw:
            return False
        self.has_started_over = True
        # Past the start of a repeat, the port may split its draws otherwise than the first time.
        if earlier.after == draw.after or earlier.kind != kind:
            return False
        count = min(values.size, earlier.values.size)
        return not np.array_equal(values[:count], earlier.values[:count])


def first_repeat(starts: Iterable[Array]) -> int | None:
    """Given the first number of each draw in some runs, the run in which one comes again."""
    seen: set[float] = set()
    for place, values in enumerate(starts):
        # Integers and singles have few enough values to come again by chance.
        fractions = values[(values % 1 != 0) & (values != values.astype(np.float32))].tolist()
        expected = len(seen) + len(fractions)
        seen.update(fractions)
        if len(seen) < expected:
            return place
    return None
