"""reports/nist.md. Digits are rounded down coarsely, so that the last bits seldom show."""

import math

from common.markdown import markdown_table
from nist.data import NAMES, read_problem
from nist.peers import PEERS
from octparity import Results

_CERTIFIED_DIGITS = 15

_OPENING = """\
# Correct digits on NIST's linear data sets

Written by `nox -s studies`. The data and the certified values are from NIST's Statistical Reference
Datasets. Each figure is the number of correct digits in the worst coefficient, -log10 of its
relative error, up to the 15 that are certified. Ours are rounded down to half a digit. The others
depend on the BLAS, and are rounded down to a whole digit."""

_NOTES = """\
- The run fails if either language has fewer digits than are required.
- Filip's design matrix holds powers up to x^10. Rounding them to doubles changes the problem, and
  the exact solution of that problem has the digits of `least_squares`: a solver that shows more
  owes them to errors that cancel. `polynomial_fit` takes x itself, and keeps what rounding loses.
- `normal_equation` is the Task 2 report's formula, with a guard: both languages refuse a set where
  the inverse may have lost half of its digits. Its digits here are Python's. The unguarded row is
  the same formula with `numpy.linalg.inv`."""


def digits(error: float, step: float) -> str:
    exact = -math.log10(min(max(error, 10.0**-_CERTIFIED_DIGITS), 1))
    return f"{math.floor(exact / step) * step:g}"


def nist_report(results: Results) -> str:
    errors = {case.pair: next(iter(case.quantities), None) for case in results.cases}
    rows = []
    for method in ("least_squares", "polynomial_fit"):
        found = [errors.get(f"{method} on {name}") for name in NAMES]
        for side in ("Octave", "Python"):
            cells = [digits(getattr(one, side.lower()), 0.5) if one else "" for one in found]
            rows.append([f"**`{method}`, {side}**", *cells])
        bounds = [digits(one.at_most, 0.5) if one and one.at_most else "" for one in found]
        rows.append(["required", *bounds])
    guarded = [errors[f"normal_equation on {name}"] for name in NAMES]
    rows.append(
        ["`normal_equation`", *(digits(one.python, 1) if one else "refused" for one in guarded)]
    )
    problems = [problem for problem in map(read_problem, NAMES) if problem]
    for label, solve in PEERS.items():
        rows.append([label, *(digits(one.worst_error(solve(one.X, one.y)), 1) for one in problems)])
    return "\n\n".join([_OPENING, markdown_table(["", *NAMES], rows), _NOTES]) + "\n"
