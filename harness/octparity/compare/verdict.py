"""What a comparison finds, as data."""

from dataclasses import dataclass, field
from typing import Any, Literal

from octparity.compare.rules import Scope

# Paths are linked tuples, spelt out only when something differs. One is (parent, field), or
# (parent, Octave's step, Python's step), or (parent, brackets, place, shape, Python's shape).
Path = tuple[Any, ...]
DifferenceKind = Literal["structure", "shape", "values", "unreadable"]


@dataclass(slots=True)
class Difference:
    """One place where the port's result is not the original's.

    `expected` and `actual` describe each side there. For values, `count` of `total` elements
    differ, and `samples` holds the worst few as (Octave index, Python index, original, port).
    """

    kind: DifferenceKind
    path: str
    python_path: str
    problem: str
    expected: str = ""
    actual: str = ""
    count: int = 0
    total: int = 0
    samples: list[tuple[str, str, str, str]] = field(default_factory=list)


@dataclass(slots=True)
class Evidence:
    """The values behind a Difference, for diagnosis. They are not kept in the results."""

    expected: Any
    actual: Any
    scope: Scope
    source: Any = None  # for numbers, the array itself among the original's values
    places: Any = None  # of the entries in it, where it is sparse


@dataclass(slots=True)
class Verdict:
    """All that comparing one case found. `evidence` has an item for each of `differences`."""

    differences: list[Difference] = field(default_factory=list)
    evidence: list[Evidence] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    compared: int = 0  # how many things were checked, so that "nothing" is never a pass
    max_abs: float = 0.0
    max_rel: float = 0.0
    max_ulp: float = 0.0
    tolerance_used: float = 0.0

    def add(self, difference: Difference, evidence: Evidence) -> None:
        """Add a difference, with the values behind it."""
        self.differences.append(difference)
        self.evidence.append(evidence)

    def note(self, text: str) -> None:
        """Add a remark, once."""
        if text not in self.notes:
            self.notes.append(text)


def subscripts(place: int, shape: tuple[int, ...], start: int) -> str:
    """The subscripts of an element, given its place in column-major order."""
    indices = []
    for length in shape:
        place, index = divmod(place, length)
        indices.append(str(index + start))
    return ("," if start else ", ").join(indices)


def octave_index(place: int, shape: tuple[int, ...]) -> str:
    """An element's index as Octave's users write it: one number in a vector."""
    is_vector = len(shape) == 1 or (len(shape) == 2 and 1 in shape)
    return str(place + 1) if is_vector else subscripts(place, shape, 1)


def spell(path: Path | None) -> tuple[str, str]:
    """A path in Octave's notation and in Python's."""
    if path is None:
        return "", ""
    octave, python = spell(path[0])
    if len(path) == 2:
        return f"{octave}.{path[1]}", f"{python}[{path[1]!r}]"
    if len(path) == 3:
        return octave + path[1], python + path[2]
    _, brackets, place, shape, python_shape = path
    return (
        octave + brackets[0] + octave_index(place, shape) + brackets[1],
        f"{python}[{subscripts(place, python_shape, 0)}]",
    )
