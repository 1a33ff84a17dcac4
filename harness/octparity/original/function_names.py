"""The names of Octave's own functions, for when there is no Octave to ask."""

from functools import cache
from pathlib import Path
from typing import NamedTuple


class FunctionNames(NamedTuple):
    """What Octave 7.3 or 10.3 has. `members` are its classes, their methods and its packages."""

    built_in: frozenset[str]
    library: frozenset[str]
    members: frozenset[str]


@cache
def function_names() -> FunctionNames:
    """Read from the list beside this file."""
    _, *lists = Path(__file__).with_suffix(".txt").read_text("ascii").split("\n\n")
    return FunctionNames(*(frozenset(names.split()) for names in lists))
