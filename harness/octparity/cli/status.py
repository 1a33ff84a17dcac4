"""`octparity status`: run the suites, and account for every original in a folder."""

import argparse
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from octparity.cli.checking import options_from
from octparity.errors import SetupError
from octparity.files import shown
from octparity.report.files import write_report
from octparity.report.terminal import Progress, status_lines
from octparity.results import Lines, Results
from octparity.runner.calls.finding import users_files
from octparity.runner.run import Run, run_to_the_end
from octparity.suite.finding import find_suites

if TYPE_CHECKING:
    from octparity.runner.session import Session


def report_status(arguments: argparse.Namespace) -> int:
    """The exit status is 1 where a case failed or erred. Work still to do is no failure."""
    folder, options = arguments.originals, options_from(arguments)
    if not any(users_files(folder, (".m",))):
        raise SetupError(f"there is no .m file under {folder}. Give the folder of the originals")
    options = replace(options, coverage=options.uses_octave)
    suites, progress = _suites(arguments.paths), Progress(sys.stderr)

    def amend(run: Run, results: Results) -> Results:
        rows, coverage = run.perform(partial(_in_worker, folder, suites, results))
        return replace(results, originals=rows, coverage=coverage)

    try:
        results, stopped = run_to_the_end(options, lambda: suites, progress, amend)
    finally:
        progress.clear()
    if stopped:
        raise stopped
    if arguments.json:
        stored = {"format_version": 1, "originals": results.originals}
        write_report(arguments.json, orjson.dumps(stored, option=orjson.OPT_INDENT_2) + b"\n")
    print("\n".join([*status_lines(results), *results.unmet]))
    if not suites:
        print(f"There is no suite here yet. Write one with: octparity init {folder} PACKAGE")
    if options.out:
        print(f"Report: {shown(options.out / 'report.html')}")
    return int(results.exit_status == 1)


def _suites(paths: list[Path]) -> list[Path]:
    try:
        return find_suites(paths or [Path()])
    except SetupError:
        if paths:
            raise
        return []


def _in_worker(
    folder: Path, suites: list[Path], results: Results, session: "Session"
) -> tuple[list[Any], dict[str, Lines]]:
    from octparity.project.status import status

    found = status(folder, suites, results, session)
    return found.rows, found.coverage
