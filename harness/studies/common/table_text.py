"""The lines of a text file or a workbook, and the separator that divides them into cells."""

import csv
import re
import warnings
import zipfile
from _csv import Reader
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from common.table_values import BadLine, is_number
from octparity import SetupError

MAX_BYTES = 250_000_000
MAX_LINES = 2_000_000
MAX_CELLS = 20_000_000
# Unpacked. A workbook is read about ten times slower than text.
MAX_WORKBOOK_BYTES = 50_000_000

_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_BLANK = re.compile(r"[\s,;|\"`\x1a]*")
_COMMENT = re.compile(r"\s*(%|#(?!N/?A\b|[A-Z/0]+[!?]|#+([,;\t]|$)))")
_REMARK = re.compile(r"([-+\d.eE,;\s]*\d)\s+[#%] *[A-Za-z][^,;\t]*")
_JOINED = re.compile(r"-?(\d+|inf)(e[-+]?\d+)?(\s+-?(\d+|inf)(e[-+]?\d+)?)+", re.I)
_UNWORKED = re.compile(
    rb'<c r="[A-Z]+(\d+)"(?![^>]*t="str")[^>]*><f>[^<]*</f>(<v ?/>|<v></v>)?</c>'
)


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in {".xlsx", ".xlsm"}


def read_lines(path: Path) -> list[str]:
    """Every line of the file. A workbook's rows come as lines with tabs."""
    try:
        if path.is_dir():
            raise SetupError(f"{path} is a folder. Name the data file in it")
        if path.suffix.lower() in {".xls", ".xlsb", ".ods", ".numbers"}:
            raise SetupError(f"{path}: {path.suffix} files are not read. Save it as .xlsx or CSV")
        check_size(path, path.stat().st_size, MAX_BYTES, "bytes")
        text = (
            _sheet_text(path)
            if is_workbook(path)
            else path.read_text("utf-8-sig", "surrogateescape")
        )
    except FileNotFoundError:
        raise SetupError(f"there is no file {path}. Check its name and folder") from None
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}") from None
    if found := _NOT_TEXT.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise BadLine(line, "this is binary, or not UTF-8 text. Save it as CSV UTF-8 or .xlsx")
    check_size(path, text.count("\n"), MAX_LINES, "lines")
    return text.split("\n")


def check_size(path: Path, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise SetupError(
            f"{path} has {size:,} {unit}, and the limit is {limit:,}. Keep fewer rows or columns"
        )


def _sheet_text(path: Path) -> str:
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
            check_size(path, size, MAX_WORKBOOK_BYTES, "bytes unpacked (CSV can be larger)")
            _check_formulas(archive)
        # openpyxl warns of styles that it lacks, which do not touch the values.
        with warnings.catch_warnings(action="ignore"):
            sheets = pd.read_excel(
                path, None, header=None, dtype=object, na_filter=False, engine="openpyxl"
            )
    except (SetupError, BadLine, PermissionError):
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise SetupError(
            f"{path} is not a readable workbook ({error}). Save it again as .xlsx or CSV"
        ) from None
    # A sheet of notes cannot be the table.
    filled = {
        name: sheet
        for name, sheet in sheets.items()
        if len(sheets) == 1 or any(is_number(str(cell)) for cell in sheet.to_numpy().flat)
    }
    if len(filled) > 1:
        raise SetupError(
            f"{path} has several sheets with numbers ({', '.join(filled)}). "
            "Save the one with the data as a file of its own"
        )
    # A line break in a cell would put the row numbers out.
    tidy = (sheet.map(lambda cell: " ".join(str(cell).split())) for sheet in filled.values())
    return "".join(
        one.to_csv(sep="\t", header=False, index=False, lineterminator="\n") for one in tidy
    )


def _check_formulas(archive: zipfile.ZipFile) -> None:
    """A formula that a program wrote has no value yet, and pandas would take it for blank."""
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and (found := _UNWORKED.search(archive.read(name))):
            problem = "a formula has no value yet. Open the file in a spreadsheet and save it"
            raise BadLine(int(found[1]), problem)


def without_comments(lines: list[str]) -> tuple[list[int], list[str], dict[int, str]]:
    """The numbers and the text of the lines that have content, and the comments by number."""
    numbers, content, comments = [], [], {}
    for number, line in enumerate(lines, 1):
        if "#" in line or "%" in line:
            if _COMMENT.match(line):
                comments[number] = line.strip()
                continue
            if remark := _REMARK.fullmatch(line):
                line = remark[1]
        if not _BLANK.fullmatch(line):
            numbers.append(number)
            content.append(line)
    return numbers, content, comments


def reader(lines: Iterable[str], separator: str) -> Reader:
    """The lines as rows of cells. Where spaces separate, any white space does."""
    tidy = ((" ".join(line.split()) if separator == " " else line) + "\n" for line in lines)
    return csv.reader(tidy, delimiter=separator, skipinitialspace=True)


def split(line: str, separator: str) -> list[str]:
    cells = next(reader([line[: csv.field_size_limit() - 1]], separator), [])
    return [cell.strip() for cell in cells]


def find_separator(lines: list[str]) -> str:
    """The first separator that cuts whole numbers out of most rows."""
    head = lines[:200]
    rows = head[len(head) // 2 :]  # Past any title.
    for separator in "\t;|,":
        if 2 * sum(_cuts_well(split(row, separator), separator) for row in rows) >= len(rows):
            tabbed = [line for line in head if "\t" in line.strip()] + rows
            # Columns that were lined up by eye have uneven numbers of tabs.
            if separator == "\t" and not _even(tabbed, "\t") and _even(tabbed, " "):
                return " "
            return separator
    if any(is_number(cell) for row in rows for cell in split(row, " ")[:1] + row.split()[-1:]):
        return " "
    return next((mark for mark in "\t;|," if all(mark in row for row in rows)), " ")


def _cuts_well(cells: list[str], separator: str) -> bool:
    if separator == "\t":
        if any(cell.endswith((",", ";")) and is_number(cell[:-1]) for cell in cells[:-1]):
            return False
        if len(filled := [cell for cell in cells if cell]) == 1 and " " in filled[0]:
            return False
    # Cut at its decimal commas, "1,5 2,5" leaves "5 2".
    if separator == "," and any(_JOINED.fullmatch(cell) for cell in cells):
        return False
    return len(cells) > 1 and any(map(is_number, cells))


def _even(lines: list[str], separator: str) -> bool:
    return len({len(split(line, separator)) for line in lines}) == 1
