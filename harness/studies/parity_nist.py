"""NIST's eleven linear data sets: both languages must reach the required correct digits."""

from pathlib import Path

from common.committed import is_whole
from common.places import REPORTS
from nist.data import NAMES
from nist.pairs import nist_pair
from nist.report import nist_report
from octparity import Results, write_file
from python_impl import least_squares, polynomial_fit
from python_impl.normal_equation import normal_equation

# 7.5 digits are all that Filip's powers allow, once they are rounded to doubles.
accurate = [nist_pair(least_squares, name, 7.5 if name == "Filip" else 13) for name in NAMES]
unrounded = nist_pair(
    polynomial_fit, "Filip", 12, arguments=lambda problem: (problem.X[:, 1], problem.y, 10)
)

_WITHIN_REACH = ("Norris", "Pontius", "NoInt1", "NoInt2")
guarded = [
    nist_pair(normal_equation, name, raises=name not in _WITHIN_REACH and "defeats the normal")
    for name in NAMES
]


def report(results: Results, out: Path) -> str:
    if not is_whole(results):
        return "Not every NIST case ran and passed, so reports/nist.md is unchanged"
    write_file(REPORTS / "nist.md", nist_report(results))
    return "NIST's digits: reports/nist.md"
