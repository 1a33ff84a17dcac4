"""`octparity run` and `octparity check`: from parsed arguments to a report and an exit status."""

import argparse
import ast
import gc
import os
import sys
from dataclasses import fields
from pathlib import Path
from typing import Any

from octparity.errors import SetupError
from octparity.files import shown
from octparity.report.files import clear_reports
from octparity.report.terminal import Progress, report_lines
from octparity.report.wording import verdict_line
from octparity.runner.messages import OBJECTS_BETWEEN_COLLECTIONS, Source, Typed
from octparity.runner.options import Options
from octparity.runner.run import run_to_the_end
from octparity.suite.finding import find_suites

_REPORTS = ("out", "junit", "markdown", "cobertura", "lcov")
_OF_A_PAIR = ("nout", "rtol", "atol", "timeout", "columns", "printed")


def run_and_report(arguments: argparse.Namespace) -> int:
    """What was done is printed even if the run was cut short."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    options, progress = options_from(arguments), Progress(sys.stderr)
    try:
        results, stopped = run_to_the_end(options, lambda: _sources(arguments), progress)
    finally:
        progress.clear()
    print("\n".join(report_lines(results)))
    if options.out and (options.out / "report.html").exists():
        print(f"Report: {shown(options.out / 'report.html')}")
    print(verdict_line(results), flush=True)
    gc.freeze()  # the process is about to end, and need not search the results for garbage
    if stopped:
        raise stopped
    return results.exit_status


def options_from(arguments: argparse.Namespace) -> Options:
    """Each argument that has an option's name sets that option."""
    given: dict[str, Any] = {
        option.name: value.absolute() if isinstance(value, Path) else value
        for option in fields(Options)
        if (value := getattr(arguments, option.name, None)) is not None
    }
    try:
        return Options(**given, settings=_settings(getattr(arguments, "set", [])))
    except SetupError:
        clear_reports(Options(**{name: given[name] for name in _REPORTS if name in given}))
        raise


def _sources(arguments: argparse.Namespace) -> list[Source]:
    if arguments.command == "run":
        return [*find_suites(arguments.paths or [Path()])]
    given = [(name, getattr(arguments, name)) for name in _OF_A_PAIR]
    options = tuple((name, value) for name, value in given if value is not None)
    cases = tuple(arguments.args), tuple(arguments.calls_in)
    return [Typed(arguments.original, arguments.port, *cases, options)]


def _settings(given: list[str]) -> dict[str, list[object]]:
    settings: dict[str, list[object]] = {}
    for setting in given:
        name, _, values = setting.partition("=")
        if not (name.isidentifier() and values):
            raise SetupError(f"--set takes NAME=VALUE or NAME=A,B, not {setting!r}")
        # The name of a file may hold a comma, or look like a number.
        is_file = "." in values and os.path.isfile(values)  # noqa: PTH113 - any text is safe here
        settings.setdefault(name, []).extend(
            [values] if is_file else map(_literal, values.split(","))
        )
    return settings


def _literal(text: str) -> object:
    try:
        return ast.literal_eval(text.strip())
    except (ValueError, SyntaxError):
        return text.strip()
