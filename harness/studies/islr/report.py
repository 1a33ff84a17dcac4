"""reports/islr.md. Figures stop two places after the book's, well short of any rounding noise."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from common.markdown import markdown_table
from islr.examples import GRAVITY, SPEED
from islr.published import TABLES, Table
from methods.samples import KNN_PROBLEMS
from octparity import Results

_WORDS = {
    "coefficients": "coefficient",
    "standard_errors": "standard error",
    "t_statistics": "t statistic",
    "p_values": "p-value",
    "rse": "residual standard error",
    "r_squared": "R²",
    "f_statistic": "F statistic",
}

_OPENING = """\
# ISLR's Tables 3.1 to 3.10, recomputed

Written by `nox -s studies`. The data and the printed figures are from James, Witten, Hastie and
Tibshirani, *An Introduction to Statistical Learning*. The figures are those of the Python edition,
taken from a third party's transcription.

Of the {total} printed figures, {match} are what both Octave and Python give, at the printed
precision. The other {misprint} are slips in the book: for each, both languages must give the
corrected figure, and must not give the printed one.

`Credit.csv` has the first edition's labels. `own[Yes]` is its Gender "Female", and the regions
East, South and West are its Ethnicity "African American", "Caucasian" and "Asian"."""

_BALL = f"""\
## The thrown ball

The Task 2 report's fit with no intercept, h = b1 t + b2 t². The heights are generated, with noise,
for a speed of {SPEED:g} m/s and a gravity of {GRAVITY:g} m/s²."""

_KNN = """\
## KNN against the linear fit

The comparison of the book's section 3.5, on generated data. The errors are mean squares on test
points.

![KNN and the linear fit, with their test errors, for a straight and a curved relation](knn.png)"""


def islr_report(results: Results) -> str:
    found = {(case.pair, case.id): case.quantities for case in results.cases}
    checks = Counter(
        one.published_check for table in TABLES for one in found[table.name, table.file]
    )
    parts = [_OPENING.format(total=checks.total(), **checks)]
    for table in TABLES:
        head = ("row", "column", "printed", "Octave", "Python", "corrected")
        rows = _rows(table, found[table.name, table.file])
        parts += [f"## {table.name}", markdown_table(head, rows, labels=2)]
    ball = [
        (one.name, f"{one.octave:.4f}", f"{one.python:.4f}")
        for one in found["thrown ball", "generated"]
    ]
    knn = [
        (shape, one.name, f"{one.octave:.4g}", f"{one.python:.4g}")
        for shape in KNN_PROBLEMS
        for one in found["KNN", shape]
    ]
    parts += [_BALL, markdown_table(("", "Octave", "Python"), ball)]
    parts += [_KNN, markdown_table(("relation", "", "Octave", "Python"), knn, labels=2)]
    return "\n\n".join(parts) + "\n"


def _rows(table: Table, quantities: Iterable[Any]) -> Iterator[list[str]]:
    for one in quantities:
        row, column, _ = table.cells[one.name]
        places = len(one.published.partition(".")[2]) + 2
        layout = ".1e" if one.published.startswith("<") else f".{places}f"
        sides = [format(value, layout) for value in (one.octave, one.python)]
        printed = one.published.replace("<", "< ")
        yield [row, _WORDS.get(column, column), printed, *sides, one.corrected]
