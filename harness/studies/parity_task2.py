"""Task 2: the report's nine line fits, the inverse behind them, and what both sides refuse."""

from pathlib import Path
from typing import Any

import numpy as np

from common.places import DATA, OCTAVE, REPORTS
from octparity import Case, Grid, Pair, Results
from python_impl.gauss_jordan_inverse import gauss_jordan_inverse
from python_impl.linreg import linreg
from python_impl.normal_equation import normal_equation
from task2.exact import exact_fit
from task2.inputs import FILES, ROWS, STAND_IN, data_file, fit_case, row_count
from task2.tables import write_tables


def slope_and_intercept(theta: Any) -> dict[str, Any]:
    return {"slope": theta[1], "intercept": theta[0]}


fit = Pair(
    OCTAVE / "linreg.m",
    linreg,
    Grid(fit_case, file=FILES, m=ROWS),
    quantities=slope_and_intercept,
    reference=exact_fit,
)

# pinv's rounding errors are in proportion to its largest entry, 0.02 or more, and X'y multiplies
# them by 5e6. That alone is 2e-11 in the intercept, so this variant is held to nine digits.
fit_with_pinv = Pair(
    OCTAVE / "linreg.m",
    linreg,
    Grid(lambda file, m: (data_file(file), row_count(m), "pinv"), file=FILES, m=ROWS),
    reference=exact_fit,
    rtol=1e-9,
)

files = Pair(
    OCTAVE / "linreg.m",
    linreg,
    {
        "commas": (DATA / "commas.txt", 3),
        "m beyond the file": Case(FILES[0], 201, raises="the 200 rows of the file, not 201"),
        "header": Case(DATA / "refused-header.txt", 3, raises="line 1 .* into zeros"),
        "decimal commas": Case(DATA / "refused-decimal-commas.txt", 3, raises="line 1 .* misread"),
        "no file": Case("absent.txt", 3, raises="there is no file absent.txt"),
    },
)

# The operations are the same and in the same order, so the bits must be too.
inverse = Pair(
    OCTAVE / "gauss_jordan_inverse.m",
    gauss_jordan_inverse,
    {
        "1x1": (np.array([[7.0]]),),
        "X'X": (np.array([[20.0, 210], [210, 2870]]),),
        "Hilbert": (1 / (np.arange(4)[:, None] + np.arange(1, 5)),),
        "not square": Case(np.ones((2, 3)), raises="not square"),
        "zero pivot": Case(np.array([[0.0, 1], [1, 0]]), raises="zero pivot in row 1"),
        "tiny pivot": Case(np.array([[1e-20, 1], [1, 1]]), raises="lost its accuracy"),
    },
    rtol=0,
)

_steps = np.arange(50.0)
_timestamps = np.column_stack([np.ones(50), 1.7e9 + _steps])
solver = Pair(
    OCTAVE / "normal_equation.m",
    normal_equation,
    {
        "timestamps": Case(_timestamps, _steps, raises="defeats the normal equation"),
        "timestamps, pinv": Case(_timestamps, _steps, "pinv", raises="defeats the normal equation"),
        "unknown method": Case(np.eye(2), np.ones(2), "qr", raises="gauss_jordan or pinv"),
    },
)


def report(results: Results, out: Path) -> str:
    if any(case.pair == "fit" and "neither side" in case.message for case in results.cases):
        return "The normal equation loses digits on this data. For an accurate fit: nox -s fit"
    if results.selective or not results.passed:
        return ""
    if STAND_IN in FILES:
        write_tables(results, out)
        return f"data3.txt could not be had, so reports/ is unchanged. This run's tables: {out}"
    write_tables(results, REPORTS)
    return "Tables: reports/task2.csv, task2.md and task2.tex"
