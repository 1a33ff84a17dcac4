"""Read a person's table of data as they saved it, or say which line is in doubt and why."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

import numpy as np
import pandas as pd

from common import table_text, table_values
from common.table_header import Row, Top
from common.table_values import ISO_DATE, BadLine, is_missing, is_number, shown
from octparity import SetupError

_TOP_ROWS = 1000
_ROW_NAMES = {"", "Unnamed: 0", "rownames", "row.names"}
_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt|mean|average|avg)\W*", re.I)


class TableFile:
    """A file cut into rows and columns. A column's values are checked when it is asked for.

    With `dates`, ISO dates are read as days since 1970-01-01. Without, they are refused.
    """

    def __init__(self, path: Path, dates: bool = False) -> None:
        self.path = path
        self.unit = "row" if table_text.is_workbook(path) else "line"
        self._dates = dates
        with self._naming_the_file():
            lines, text, comments = table_text.without_comments(table_text.read_lines(path))
            if not text:
                raise SetupError(f"{path} has no rows of data, only blank lines or comments")
            self._separator = "\t" if self.unit == "row" else table_text.find_separator(text)
            self._cut(lines, text, comments)
        self.names: list[str] = list(self._cells.columns)

    def read(self, columns: Iterable[str]) -> pd.DataFrame:
        """Numbers as float64, categories as text, and NaN for what is missing."""
        with self._naming_the_file():
            table = pd.DataFrame({name: self._column(name) for name in columns}, self._cells.index)
            _check_for_sums(table.select_dtypes(float))
        return table

    def is_date(self, name: str) -> bool:
        """Whether a column is read as days since 1970-01-01."""
        present = (cell for cell in map(str.strip, self._cells[name]) if not is_missing(cell))
        return self._dates and bool(ISO_DATE.fullmatch(next(present, "")))

    def place(self, line: int) -> str:
        """How a message names a line, such as "line 7 of mine.csv"."""
        return f"{self.unit} {line} of {self.path}"

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except BadLine as error:
            raise SetupError(f"{self.place(error.line)}: {error}") from None

    def _column(self, name: str) -> pd.Series:
        if name not in self.names:
            near = "".join(f" Did you mean {n!r}?" for n in get_close_matches(name, self.names, 1))
            listed = ", ".join(self.names[:30]) + ", ..." * (len(self.names) > 30)
            raise SetupError(f"{self.path} has no column {name!r}, only {listed}.{near}")
        if self.names.count(name) > 1:
            raise BadLine(self._header_line, f"several columns are called {name!r}. Rename them")
        cells = self._cells[name].map(str.strip)
        present = cells[~cells.map(is_missing)]
        if present.empty:
            problem = "has no value here or below. Fill it in or leave it out"
            raise BadLine(cells.index[0], f"column {name!r} {problem}")
        if self.is_date(name):
            return table_values.days_since_1970(present)
        if table_values.holds_categories(present):
            return table_values.categories(cells)
        return table_values.numbers(present, self._marks, self._separator)

    def _cut(self, lines: list[int], text: list[str], comments: dict[int, str]) -> None:
        cells, lengths = _parse(self.path, lines, text, self._separator)
        rows = [
            Row(line, [cell.strip() for cell in row[:length]])
            for line, row, length in zip(
                cells.index, cells.to_numpy()[:_TOP_ROWS], lengths, strict=False
            )
        ]
        top = Top(rows, self._separator)
        header, first = top.find_header()
        if first == len(cells):
            raise rows[-1].refused("has no rows of data below it. Add them")
        first_line = cells.index[first]
        header = header or _commented_header(top, comments, first_line)
        usual = min(max(top.length, len(header.cells) if header else 0), lengths[first:].max())
        cells = _rectangle(cells.iloc[first:], lengths[first:], usual)
        _check_for_totals(cells)
        _check_comments(top, comments)
        quoted = text[lines.index(first_line)].lstrip().startswith('"')
        self._cells = _named(cells, header, quoted)
        self._header_line = header.line if header else 0
        self._marks = table_values.decimal_marks(c for row in rows[first:] for c in row.cells)


def _parse(
    path: Path, lines: list[int], text: list[str], separator: str
) -> tuple[pd.DataFrame, np.ndarray]:
    """The rows by line, padded with empty cells, and their lengths, which pandas does not tell."""
    # A quote that is never closed swallows the empty line that is added here.
    reader = table_text.reader([*text, ""], separator)
    cells: list[str] = []
    starts, lengths, start = [], [], 0
    try:
        for row in reader:
            if start == len(text) or len(cells) > table_text.MAX_CELLS:
                break
            # A cell may have line breaks, but one that holds a whole row has swallowed it.
            if reader.line_num > len(text) or (
                reader.line_num > start + 1
                and any("\n" in cell and cell.count(separator) >= len(row) - 1 for cell in row)
            ):
                raise csv.Error
            cells += row
            starts.append(lines[start])
            lengths.append(len(row))
            start = reader.line_num
    except csv.Error:
        problem = "has an unclosed quote or an overlong cell. Correct it"
        raise BadLine(lines[start], f"{shown(text[start])} {problem}") from None
    table_text.check_size(path, len(lengths) * max(lengths), table_text.MAX_CELLS, "cells or more")
    counts = np.array(lengths)
    filled = np.arange(counts.max()) < counts[:, None]
    grid = np.full(filled.shape, "", dtype=object, order="F")
    grid[filled] = np.array(cells, dtype=object)
    return pd.DataFrame(grid, pd.Index(np.array(starts), name="line"), dtype=object), counts


def _rectangle(cells: pd.DataFrame, lengths: np.ndarray, usual: int) -> pd.DataFrame:
    """The cells, once no row is short or long. Separators at the end of a row do not count."""
    filled = cells.to_numpy(bool)
    reach = filled.shape[1] - filled[:, ::-1].argmax(axis=1)
    width = reach[lengths <= usual].max()
    for place in np.flatnonzero((lengths < width) | (reach > width))[:1]:
        raise Row(cells.index[place], cells.iloc[place].tolist()).refused(
            f"has a cell count of {lengths[place]}, and the table has {width}. "
            "Write NA for a missing value, quote text that holds the separator, or start the line "
            "with # if it is not data"
        )
    return cells.iloc[:, :usual]


def _commented_header(top: Top, comments: dict[int, str], first_line: int) -> Row | None:
    """The names in a comment just above the data, as numpy.savetxt writes them."""
    comment = comments.get(first_line - 1, "")
    for text in (comment.lstrip("#% "), comment):
        row = Row(first_line - 1, table_text.split(text, top.separator))
        if len(row.filled) == top.width and ":" not in text and top.is_header(row):
            return row
    return None


def _check_comments(top: Top, comments: dict[int, str]) -> None:
    """A label such as #12 or #ff0000 in a first column of text would pass for a comment."""
    if 0 in top.numeric:
        return
    for line, text in comments.items():
        row = Row(line, table_text.split(text, top.separator))
        whole = len(row.cells) == top.length and any(map(is_number, row.cells))
        if whole and re.match(r"[#%]\S", text):
            raise row.refused(
                f"could be a comment or data. Put a space after the {text[0]} if it is a "
                "comment, or quote the cell if it is data"
            )


def _named(cells: pd.DataFrame, header: Row | None, quoted: bool) -> pd.DataFrame:
    """The columns under their names, without row names and without unnamed empty columns."""
    used = cells.to_numpy(bool).any(axis=0).tolist()
    names = [" ".join(name.split()) for name in header.cells] if header else []
    labels = cells[0].str.strip() if header and used[0] else None
    if header and any(used[len(names) :]):
        # Unquoted numbers at the left could as well be data under a header that lacks a name.
        numbers = not quoted and is_number(cells.iat[0, 0].strip())
        if labels is None or numbers or not labels.is_unique or any(used[len(names) + 1 :]):
            raise header.refused(
                f"has {len(names)} names for {sum(used)} columns. Name each column, or start the "
                "line with # if it is a title. Decimal commas need semicolons between the cells"
            )
        names.insert(0, "")
    if labels is not None and names[0] in _ROW_NAMES and labels.is_unique:
        used[0] = any(is_number(label) and not label.isdigit() for label in labels)
        names[0] = ""
    names += [""] * (len(used) - len(names))
    kept = [place for place, filled in enumerate(used) if filled or names[place]]
    return cells[kept].set_axis([names[p] or f"column{n}" for n, p in enumerate(kept, 1)], axis=1)


def _check_for_totals(cells: pd.DataFrame) -> None:
    for line, row in cells.tail(3).iterrows():
        for place, cell in row.items():
            if _TOTAL.fullmatch(cell.strip()) and (cells[place] == cell).sum() == 1:
                raise Row(line, row.tolist()).refused(
                    "looks like a total, not data. Start the line with #, or else relabel it"
                )


def _check_for_sums(numbers: pd.DataFrame) -> None:
    """A total with no label. In fewer rows or columns, chance could give one."""
    values = numbers.to_numpy()
    if len(values) < 5 or values.shape[1] < 2 or not values[-1].all():
        return
    with np.errstate(all="ignore"):
        misfit = np.abs(np.nansum(values[:-1], axis=0) / values[-1] - 1)
    if (misfit < 1e-12).all() and (np.count_nonzero(values, axis=0) >= 5).all():
        raise Row(numbers.index[-1], [f"{value:g}" for value in values[-1]]).refused(
            "is the total of the rows above. Start the line with #, or move it up if it is data"
        )
