"""Two arrays of numbers that wait to be measured, and the words for how they differ."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from octparity.compare.kinds import brief
from octparity.compare.rules import Scope
from octparity.compare.verdict import (
    Difference,
    Evidence,
    Path,
    Verdict,
    octave_index,
    spell,
    subscripts,
)
from octparity.values.model import Array, Shape

NAMED_COLUMNS = 4
LISTED = 20  # differences written out for one case


@dataclass(slots=True)
class Leaf:
    """Two arrays of matching shape, flattened column by column."""

    verdict: Verdict
    path: Path
    scope: Scope
    expected: Array
    actual: Array
    shape: Shape
    python_shape: Shape
    source: Any = None  # the array itself among the original's values
    places: Array | None = None  # of each element, where the arrays are sparse


def add_difference(leaf: Leaf, count: int, columns: list[int], worst: list[int]) -> None:
    """`count` entries differ, in `columns` from 1. `worst` are the places of those to show."""
    total = int(np.prod(leaf.shape, dtype=object))
    samples = []
    for at in worst if len(leaf.verdict.differences) < LISTED else worst[:1]:
        place = at if leaf.places is None else int(leaf.places[at])
        octave = f"({octave_index(place, leaf.shape)})" if total > 1 else ""
        python = f"[{subscripts(place, leaf.python_shape, 0)}]" if leaf.python_shape else ""
        samples.append((octave, python, _number(leaf.expected[at]), _number(leaf.actual[at])))
    path, python_path = spell(leaf.path)
    octave, python, expected, actual = samples[0]
    problem = "the values differ" if total == 1 else f"{count:,} of {total:,} values differ"
    is_table = len(leaf.shape) == 2 and leaf.shape[0] > 1 and leaf.shape[1] > 2 * len(columns)
    if is_table and count > 1 and len(columns) <= NAMED_COLUMNS:
        problem += f", all in column{'s' * (len(columns) > 1)} {', '.join(map(str, columns))}"
    if leaf.scope.rule.one_based:
        problem += ", after adding 1 to the port's indices"
    if leaf.scope.rule.any_order and len(leaf.python_shape) > 1 and leaf.shape[0] == 1 < total:
        problem += (
            ". The port's one row is a table, whose columns are not free as a 1-D array's are"
        )
    difference = Difference(
        "values", path + octave, python_path + python, problem, expected, actual, count, total
    )
    difference.samples = samples
    shapes = (leaf.shape, leaf.python_shape) if leaf.places is None else ((-1,), (-1,))
    sides = leaf.expected.reshape(shapes[0], order="F"), leaf.actual.reshape(shapes[1], order="F")
    leaf.verdict.add(difference, Evidence(*sides, leaf.scope, leaf.source, leaf.places))


def _number(value: Any) -> str:
    return brief(value, 60) if isinstance(value, int) else str(value).strip("()")
