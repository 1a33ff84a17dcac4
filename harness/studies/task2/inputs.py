"""The files and row counts that are fitted: the report's own, or those given with --set."""

from pathlib import Path

from common.places import DATA
from common.reference_data import reference_file
from octparity import Case, SetupError
from task2.published import PUBLISHED

STAND_IN = DATA / "data3-stand-in.txt"
FILES = [DATA / "data1.txt", DATA / "data2.txt", reference_file("task2/data3.txt") or STAND_IN]
ROWS = [50, 100, 200]


def data_file(file: Path | str) -> Path:
    """One of the report's files, or a user's, written out again as plain rows of x and y."""
    if isinstance(file, Path) and file in FILES:
        return file
    known = {path.name: path for path in FILES}
    if str(file) in known and not Path(str(file)).exists():
        return known[str(file)]
    from task2.own_data import as_plain_rows

    return as_plain_rows(Path(str(file)))


def row_count(m: object) -> int:
    if not isinstance(m, int):
        raise SetupError(f"m is a whole number of rows, such as m=20,40, not {m!r}")
    return m


def fit_case(file: Path | str, m: int) -> Case:
    path = data_file(file)
    name = "data3.txt" if path == STAND_IN else path.name
    figures = PUBLISHED.get((name, row_count(m))) if path in FILES else None
    return Case(
        path,
        m,
        published=figures and dict(zip(("slope", "intercept"), figures, strict=True)),
        not_compared="stand-in data" if path == STAND_IN else "",
    )
