"""What locating hands on: statements of the port that may be at fault."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from octparity.values.model import Array


@dataclass(frozen=True, slots=True)
class Statement:
    """A statement on either side. Of a loop, a branch or a function, only the heading."""

    file: Path
    line: int
    last_line: int
    source: str


@dataclass(frozen=True, eq=False)
class Suspect:
    """A statement of the port, with the original's counterpart where one was found.

    `expected` and `actual` are the first two values that differ there, laid out alike where
    their sizes allow. `inputs` are the values that the port's statement read. `names` has,
    for variables and expressions of the original, the port's variables that had the same values.
    """

    port: Statement
    variable: str = ""
    original: Statement | None = None
    original_variable: str = ""
    expected: Array | None = None
    actual: Array | None = None
    inputs: tuple[Array, ...] = ()
    names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    chance: float = 0.0  # that it is at fault, by the values alone
