"""Fit a linear model to your own data in Octave and in Python, and check that they agree."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from common.table_file import TableFile
from fitting.checks import check_design, dependence
from fitting.design import build_design
from fitting.parity import compare, verdict
from fitting.summary import summary
from octparity import SetupError
from python_impl import least_squares


def parser() -> argparse.ArgumentParser:
    command = argparse.ArgumentParser(
        prog="nox -s fit --",
        description=__doc__,
        epilog="Exit status: 0 where they agree, 1 where they do not, 2 where nothing was fitted.",
    )
    add = command.add_argument
    add("file", type=Path, help="a table with a header, as text or .xlsx")
    add("formula", help='such as "sales ~ TV * radio + C(year) + I(price**2)", or "sales ~ ."')
    add("--plots", type=Path, metavar="DIR", help="save the diagnostic plots there")
    add("--octave", metavar="PROGRAM", help="default: as for octparity run")
    return command


def fit_file(file: Path, formula: str, plots: Path | None, octave: str | None) -> int:
    table = TableFile(file.expanduser(), dates=True)
    design = build_design(table, formula)
    check_design(design, table)
    try:
        fit = least_squares(design.X, design.y)
    except ValueError as error:
        if "rank deficient" in str(error):
            raise SetupError(f"the model is rank deficient: {dependence(design)}") from None
        raise SetupError(str(error)) from None
    results = compare(design, octave)

    print(f"{file.name}: {formula}")
    print(*summary(design, fit, place=table.unit), "", sep="\n")
    if plots:
        from fitting.plots import save_plots

        print("Plots:", ", ".join(map(str, save_plots(design, plots.expanduser()))))
    print(*verdict(results), sep="\n")
    return results.exit_status


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return fit_file(**vars(arguments))
    except SetupError as error:
        print(f"fit: {error}", file=sys.stderr)
    except MemoryError:
        print("fit: the model does not fit in memory. Use fewer rows or terms", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2


if __name__ == "__main__":
    sys.exit(main())
