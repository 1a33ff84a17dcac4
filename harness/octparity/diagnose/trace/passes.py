"""Which passes of each loop, and which calls of each function, have their values kept.

Both sides follow one schedule, so loops that correspond are sampled alike.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from octparity.limits import EVERY_PASS_UP_TO

_LAST = 10**10
_LEAD_IN = 10  # passes that a closer look keeps too, to learn how the data flows


@dataclass(frozen=True)
class Schedule:
    """`passes` count from 1, through every time that the loop is run."""

    passes: tuple[int, ...]

    @classmethod
    def first(cls) -> "Schedule":
        """Every early pass, and then ever fewer."""
        return cls._growing(EVERY_PASS_UP_TO, 1.01)

    @classmethod
    def thin(cls, most: int) -> "Schedule":
        """For large values: about `most` passes of the first million."""
        return cls._growing(2, 1e6 ** (1 / most))

    @classmethod
    def _growing(cls, every_up_to: int, growth: float) -> "Schedule":
        steps = math.ceil(math.log(_LAST / every_up_to, growth))
        later = (round(every_up_to * growth**step) for step in range(steps))
        return cls(tuple(sorted({*range(1, every_up_to), *later})))

    @classmethod
    def within(cls, windows: Sequence[range], most: int) -> "Schedule":
        """Every pass of some windows, or about `most` that are evenly spaced in them."""
        passes = set(range(1, _LEAD_IN + 1))
        for window in windows:
            passes.update(window[:: math.ceil(len(window) * len(windows) / most)], window[-1:])
        return cls(tuple(sorted(passes)))

    @property
    def waits(self) -> list[int]:
        """The number of passes from each one that is kept to the next."""
        return [after - before for before, after in pairwise(self.passes)]

    def gap_before(self, index: int) -> range:
        """The passes from one that was kept, back to the one before. Empty if none was missed."""
        index = min(index, len(self.passes) - 1)
        before, after = self.passes[max(index - 1, 0)], self.passes[index]
        return range(before, after + 1) if after - before > 1 else range(0)
