"""What the text in a table's cells means: a number, a category or a missing value."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from typing import TypeVar
from unicodedata import normalize

import pandas as pd

MISSING = {"", "na", "n/a", "n.a.", "nan", "-nan", "?", "#n/a", "#na", "<na>", "null", "\\n"}
# Among words these can be categories.
MISSING_NUMBER = MISSING | {"-", "--", "\u2013", "\u2014", ".", "none", "missing"}

NUMBER = re.compile(
    r"[-+\u2212]?((\d+([.,'\u2019\xa0\u202f]\d+)*\.?|[.,]\d+)(e[-+]?\d+)?|inf(inity)?)", re.I
)
_AMOUNT = re.compile(
    r"[-+(]*[$€£¥] ?-?[\d., ]+\)?|\([\d.,]+\)|[-+]?\d[\d., ]*\s?[-%$€£¥]"
    r"|[-+]?\d+([.,]\d+ ?| )\S+|\d+(?!st|nd|rd|th)[a-zµ°][a-zC/]*"
)
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T]\d.*)?")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}([ T].*)?|\d\d?:\d\d.*")
# With a plain space and no decimals, "12 345" could be two cells that lost their separator.
_SPACED = re.compile(r"[-+]?\d{1,3}((['\u2019\xa0\u202f]\d{3})+([.,]\d+)?|( \d{3})+[.,]\d+)")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL = re.compile(r"[-+]?\d*([.,])\d+([eE][-+]?\d+)?")
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
# Python's float lacks the typeset minus, and would take 1_000.
_FOR_FLOAT = str.maketrans("\u2212_", "-?")

_A_DATE = (
    "is a date or a time. Give it as a number, such as days elapsed. For nox -s fit, "
    "a whole column of dates can also be written as 2024-01-31"
)
_NO_NUMBER = (
    "is not a plain number, in a column of numbers. Correct it (no units or symbols), write "
    "NA if it is missing, or start the line with # if it is not data. If the column holds "
    "categories, start each with a letter"
)
_AMBIGUOUS = (
    "is ambiguous: nothing else shows whether its mark is decimal or separates thousands. "
    "Remove any thousands separators, or add a last 0 to one of the decimals"
)

A = TypeVar("A")
B = TypeVar("B")


class BadLine(Exception):
    """A line that cannot be read for certain. The reader adds the file's name."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


def shown(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:57] + "...")


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell))


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING_NUMBER


def is_quantity(cell: str) -> bool:
    """A number, or something that was meant as one, such as $5, 2.5 kg or a date."""
    return is_number(cell) or bool(_AMOUNT.fullmatch(cell) or _DATE.fullmatch(cell))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that are certainly decimal somewhere: 2,5 shows one, and 2,500 does not."""
    marks: set[str] = set()
    for cell in cells:
        match = _DECIMAL.fullmatch(cell)
        if match and match[1] not in marks and not _EITHER_WAY.fullmatch(cell):
            marks.add(match[1])
    return marks


def holds_categories(cells: pd.Series) -> bool:
    """A few numbers may be names, such as the car called 500. More than that means typos."""
    sample = cells.iloc[:: len(cells) // 5000 + 1]
    return sum(map(is_quantity, sample)) < len(sample) / 5


def categories(cells: pd.Series) -> pd.Series:
    """Labels that look the same are one category."""
    present = {cell for cell in set(cells) if cell.lower() not in MISSING}
    return cells.map({cell: normalize("NFC", " ".join(cell.split())) for cell in present})


def days_since_1970(cells: pd.Series) -> pd.Series:
    """ISO dates, with or without times, as float64."""
    problem = "is not a date such as 2024-01-31. Correct it"
    moments = _converted(cells, cells, datetime.fromisoformat, problem)
    origin = datetime(1970, 1, 1, tzinfo=moments[0].tzinfo and UTC)
    problem = "differs from the rest. Give every time a zone, or none"
    days = _converted(cells, moments, lambda moment: (moment - origin) / timedelta(1), problem)
    return pd.Series(days, cells.index)


def numbers(cells: pd.Series, table_marks: set[str], separator: str) -> pd.Series:
    """As float64. `table_marks` settle the decimal mark where the column itself does not."""
    text = cells.tolist()
    whole = "\n".join(text)
    if " " in whole or not whole.isascii() or "'" in whole or "_" in whole:
        text = [cell.translate(_FOR_FLOAT) for cell in text]
        text = [re.sub(r"[^-+.,\d]", "", c) if _SPACED.fullmatch(c) else c for c in text]
    if "," in whole or ("." in whole and (separator == ";" or "," in table_marks)):
        text = _with_points(cells, text, table_marks, separator)
    problem = _A_DATE if _DATE.fullmatch(cells.iloc[0]) else _NO_NUMBER
    return pd.Series(_converted(cells, text, float, problem), cells.index)


def _converted(
    cells: pd.Series, values: Iterable[A], convert: Callable[[A], B], problem: str
) -> list[B]:
    converted: list[B] = []
    try:
        for value in values:
            converted.append(convert(value))
    except (ValueError, TypeError):
        raise _bad(cells, len(converted), problem) from None
    return converted


def _with_points(
    cells: pd.Series, text: list[str], table_marks: set[str], separator: str
) -> list[str]:
    """The numbers with decimal points and without thousands separators."""
    marks = decimal_marks(text) or table_marks
    if len(marks) != 1:
        if len(decimal_marks(text)) == 2:
            rare = min(",.", key="".join(text).count)
            place = next(i for i, cell in enumerate(text) if decimal_marks([cell]) == {rare})
            raise _bad(cells, place, "has another decimal mark than the rest. Use one throughout")
        doubtful = [i for i, c in enumerate(text) if any(g.fullmatch(c) for g in _GROUPED.values())]
        if doubtful:
            raise _bad(cells, doubtful[0], _AMBIGUOUS)
        return text
    (mark,) = marks
    other = "," if mark == "." else "."
    grouped = [i for i, cell in enumerate(text) if other in cell and _GROUPED[mark].fullmatch(cell)]
    # A lone 1.234 among decimal commas may as well be a slip of the finger.
    if grouped and all(_EITHER_WAY.fullmatch(text[i]) for i in grouped):
        quoted_counts = separator == other == "," and not any("." in cell for cell in text)
        if not quoted_counts:
            raise _bad(cells, grouped[0], _AMBIGUOUS)
    for place in grouped:
        text[place] = text[place].replace(other, "")
    return [cell.replace(",", ".") for cell in text] if mark == "," else text


def _bad(cells: pd.Series, place: int, problem: str) -> BadLine:
    value = shown(cells.iloc[place])
    return BadLine(cells.index[place], f"{value} in column {cells.name!r} {problem}")
