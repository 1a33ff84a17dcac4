"""What was found, in words."""

import linecache

import numpy as np

from octparity.diagnose.fix import Fix
from octparity.diagnose.locate.counterparts import Fit
from octparity.diagnose.locate.inquiry import Inquiry
from octparity.diagnose.suspect import Statement, Suspect
from octparity.files import shown
from octparity.results import Place
from octparity.values.model import Array

_LONGEST_SOURCE = 200


def place(statement: Statement, variable: str = "", value: str = "") -> Place:
    """A statement as the results hold it."""
    source = statement.source[:_LONGEST_SOURCE]
    return Place(variable, shown(statement.file), statement.line, source, value)


def line_in(statement: Statement, line: int) -> Statement:
    """One line of a statement that has several."""
    if not statement.line < line <= statement.last_line:
        return statement
    return Statement(
        statement.file, line, line, linecache.getline(str(statement.file), line).strip()
    )


def cause(inquiry: Inquiry, suspect: Suspect, fix: Fix | None) -> str:
    """A sentence on what is wrong at the located statement, and one on how that was tested."""
    probe = inquiry.probe_of(suspect.port)
    repair, match = inquiry.evidence.repairs.get(probe), inquiry.flow.matches.get(probe)
    kinds = {"test": "This test", "range": "The range of this loop"}
    what = kinds.get(probe.role) or probe.name or "The value from this line"
    if probe is inquiry.flow.raised:
        said = "The port raises here, and no earlier value was seen to differ."
    elif repair and repair.how == "copied":
        said = (
            f"{what} shares its memory with another name, and is changed in place. Octave "
            "copies on assignment, so use .copy(). With a copy here, the case passes."
        )
    elif repair and repair.how == "widened":
        said = f"{what} is not an array of floats. With floats here, the case passes."
    elif repair and repair.how == "swapped":
        said = "Two results are in each other's variables. With them exchanged, the case passes."
    elif inquiry.flow.is_truncated(probe):
        said = f"{what} is an array of integers, so the fractions that are stored here are cut off."
    elif repair:
        said = f"{what} is the first to differ. With the original's value here, the case passes."
    elif match and match.fit in (Fit.ABSENT, Fit.DIFFERS, Fit.UNMATCHED):
        said = f"{what} is the first value that the original does not have."
    elif fix and fix.statement == suspect.port:
        said = "This line feeds the wrong result, and an edit to it makes every case pass."
    else:
        said = "This line feeds the wrong result, and the values before it agree."
    if fix and fix.statement != suspect.port:
        said += f" The fix makes up for it at line {fix.line}."
    return said


def shown_values(suspect: Suspect) -> tuple[str, str]:
    """The first element that differs, as each side would spell it, or else the two sizes."""
    expected, actual = suspect.expected, suspect.actual
    if expected is None or actual is None:
        return "", ""
    names = suspect.original_variable, suspect.variable
    if expected.shape != actual.shape:
        return _size(names[0], expected), _size(names[1], actual)
    with np.errstate(all="ignore"):
        differs = ~np.isclose(actual, expected, rtol=1e-9, atol=0, equal_nan=True)
        differs = differs if differs.any() else actual != expected
    if not differs.any():
        return "", ""
    index = tuple(np.argwhere(differs.T)[0][::-1])
    octave = f"({','.join(str(at + 1) for at in index)})" if index else ""
    python = f"[{', '.join(map(str, index))}]" if index else ""
    return _element(names[0], octave, expected[index]), _element(names[1], python, actual[index])


def _size(name: str, value: Array) -> str:
    size = f"{value.size} element{'s' * (value.size != 1)}"
    size = f"{'x'.join(map(str, value.shape))} elements" if value.ndim > 1 else size
    return f"{name} with {size}" if name else size


def _element(name: str, index: str, value: np.generic) -> str:
    if name.isidentifier() or (name and not index):
        return f"{name}{index} = {_number(value)}"
    return f"{_number(value)} at {index}" if index else _number(value)


def _number(value: np.generic) -> str:
    return str(value.item()).lower() if value.dtype.kind == "b" else f"{value.item():.12g}"
