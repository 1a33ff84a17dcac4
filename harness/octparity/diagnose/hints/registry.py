"""The usual porting slips. To add one, write a function and mark it with @slip.

Each returns its hint if the hypothesis accounts for the whole of a clue, and None otherwise.
"""

from collections.abc import Callable
from dataclasses import dataclass

from octparity.diagnose.clue import Clue

Test = Callable[[Clue], str | None]


@dataclass(frozen=True)
class Slip:
    """A hypothesis about a difference, and when to test it."""

    kind: str
    test: Test
    any_shape: bool  # also tried where the shapes differ
    last_resort: bool  # left out where a more particular slip fits
    has_figure: bool  # its message gives a number, which must be the same for every output


SLIPS: list[Slip] = []


def slip(
    *, any_shape: bool = False, last_resort: bool = False, has_figure: bool = False
) -> Callable[[Test], Test]:
    """Register a test. The kind of its hint is its name."""

    def register(test: Test) -> Test:
        kind = test.__name__.replace("_", "-")
        SLIPS.append(Slip(kind, test, any_shape, last_resort, has_figure))
        return test

    return register
