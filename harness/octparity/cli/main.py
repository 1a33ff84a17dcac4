"""The command line's arguments. Light to import, so that Octave can start first."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from octparity import __version__
from octparity.errors import SetupError
from octparity.original.octave.program import PINNED_VERSION

_EXIT_STATUS = (
    "Exit status: 0 where all that ran agreed, 1 where a case failed or erred, "
    "2 for a wrong call, a broken set-up or a run that compared nothing."
)


def parser() -> argparse.ArgumentParser:
    """For every command."""
    top = argparse.ArgumentParser(
        prog="octparity",
        description="Check that a Python port gives the same results as its Octave original.",
        epilog=_EXIT_STATUS,
    )
    top.add_argument("--version", action="version", version=f"octparity {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, text: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=text, description=f"{text[0].upper()}{text[1:]}.")

    run = command("run", "run suite files, or the parity_*.py under a folder")
    run.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: this folder")
    run.add_argument(
        "-k", dest="select", default="", metavar="TEXT", help="only cases with TEXT in pair[id]"
    )
    run.add_argument(
        "--set", action="append", default=[], metavar="NAME=A,B", help="override a Grid's parameter"
    )
    modes = run.add_mutually_exclusive_group()
    for mode, text in (
        ("record", "store the original's answers beside the suite"),
        ("replay", "check against the stored answers, without Octave"),
    ):
        modes.add_argument(f"--{mode}", dest="mode", action="store_const", const=mode, help=text)
    run.add_argument("--matlab", metavar="PROGRAM", help="with --record: let this MATLAB answer")
    run.add_argument(
        "--matlab-job",
        type=Path,
        metavar="DIR",
        help="with --record: write a job for a MATLAB elsewhere, or read its answers back",
    )
    run.add_argument("--strict", action="store_true", help="fail if anything was skipped")
    run.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="Octave processes (default 1)"
    )
    run.add_argument("--seed", type=int, default=0, metavar="N", help="of searches (default 0)")
    run.add_argument(
        "--examples", type=int, default=200, metavar="N", help="for each search (default 200)"
    )
    _add_shared(run, Path("parity-results"))

    check = command("check", "check one call, with no suite file")
    check.add_argument("original", metavar="ORIGINAL.m", help="a file, or a function's name")
    check.add_argument("port", metavar="port.py:function", help="or module:function")
    check.add_argument(
        "--args",
        action="append",
        default=[],
        metavar="PYTHON",
        help='a case, such as "np.eye(3), 2"; may be repeated',
    )
    check.add_argument(
        "--calls-in",
        action="append",
        default=[],
        metavar="PATH",
        help="take the cases from the calls that a script or test makes; may be repeated",
    )
    check.add_argument("--nout", type=int, metavar="N", help="outputs to compare (default: all)")
    for name in ("rtol", "atol", "timeout"):
        check.add_argument(f"--{name}", type=float, metavar="X", help="as in a Pair")
    check.add_argument("--columns", action="store_true", help="pass 1-D arrays as columns")
    check.add_argument("--printed", action="store_true", help="compare what is printed")
    _add_shared(check, None)

    init = command("init", "write a suite for a folder of .m files and their port, or add to it")
    init.add_argument("originals", type=Path, metavar="FOLDER", help="where the .m files are")
    init.add_argument("package", metavar="PACKAGE", help="the port: a package, a module or a path")
    init.add_argument("--out", type=Path, metavar="FILE", help="default: parity_PACKAGE.py")
    init.add_argument(
        "--calls-in",
        action="append",
        default=[],
        type=Path,
        metavar="PATH",
        help="take the cases from a .m or .py script or test, or a folder of them; may be repeated",
    )
    _add_octave_and_debug(init)

    status = command("status", "run the suites, and give the state of every original in a folder")
    status.epilog = "Exit status: 0, or 1 where a case failed or erred, or 2 for a wrong call."
    status.add_argument("originals", type=Path, metavar="FOLDER", help="where the .m files are")
    status.add_argument("paths", nargs="*", type=Path, metavar="SUITE", help="default: all here")
    status.add_argument(
        "--replay",
        dest="mode",
        action="store_const",
        const="replay",
        help="use the stored answers, without Octave or coverage",
    )
    status.add_argument("--json", type=Path, metavar="FILE", help="write the states as JSON")
    status.add_argument("--markdown", type=Path, metavar="FILE", help="write them as Markdown")
    status.add_argument(
        "--out",
        type=Path,
        default=Path("parity-results"),
        metavar="DIR",
        help="for results.json and report.html (default parity-results)",
    )
    status.add_argument("--jobs", type=int, metavar="N", help="Octave processes (default 1)")
    _add_octave_and_debug(status)

    example = command("example", "write out the Task 2 study, to run and to learn from")
    example.add_argument("folder", type=Path, metavar="DIR")

    install = command("install-octave", "install conda-forge's Octave for this user, without root")
    install.add_argument("--version", default=PINNED_VERSION, help=f"default {PINNED_VERSION}")
    install.add_argument("--if-missing", action="store_true", help="only if no Octave is found")
    return top


def _add_shared(command: argparse.ArgumentParser, out: Path | None) -> None:
    add = command.add_argument
    command.epilog = _EXIT_STATUS
    add(
        "--out",
        type=Path,
        default=out,
        metavar="DIR",
        help=f"for results.json and report.html (default {out or 'none'})",
    )
    _add_octave_and_debug(command)
    add("--explain", action="store_true", help="find the faulty line, and try to mend it")
    add("--coverage", action="store_true", help="list the originals' lines that no case ran")
    add("--fail-under", type=float, metavar="PERCENT", help="fail if coverage is lower")
    add("--cobertura", type=Path, metavar="FILE", help="write coverage as Cobertura XML")
    add("--lcov", type=Path, metavar="FILE", help="write coverage as LCOV")
    add("--junit", type=Path, metavar="FILE", help="write JUnit XML")
    add(
        "--markdown", type=Path, metavar="FILE", help="write a summary, as for $GITHUB_STEP_SUMMARY"
    )
    add("--pdb", action="store_true", help="step into each pair's first failing case")
    add("--in-process", action="store_true", help="run the ports here, for your own debugger")
    add("--octave-log", type=Path, metavar="FILE", help="keep all that Octave printed")


def _add_octave_and_debug(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--octave", metavar="PROGRAM", help="default: OCTAVE_EXECUTABLE, PATH, install-octave's")
    add("--debug", action="store_true", help="log what octparity does, on standard error")


class Terminated(KeyboardInterrupt):
    """SIGTERM, which ends a run as Ctrl-C does."""


def main(argv: Sequence[str] | None = None) -> int:
    """Carry out a command, and return its exit status."""
    arguments = parser().parse_args(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, _terminate)
    if getattr(arguments, "debug", False):
        _log_to_standard_error()
    try:
        return _dispatch(arguments)
    except SetupError as error:
        print(f"octparity: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as after `| head`. The reports are written by now
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt as error:
        print("octparity: interrupted", file=sys.stderr)
        return 143 if isinstance(error, Terminated) else 130


def _terminate(*_: object) -> None:
    raise Terminated


def _log_to_standard_error() -> None:
    import logging

    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s")
    logging.getLogger("octparity").setLevel(logging.DEBUG)


def _dispatch(arguments: argparse.Namespace) -> int:
    if arguments.command in ("run", "check"):
        from octparity.cli.checking import run_and_report

        return run_and_report(arguments)
    if arguments.command == "status":
        from octparity.cli.status import report_status

        return report_status(arguments)
    if arguments.command == "init":
        from octparity.cli.init import write_starter

        print(write_starter(arguments))
    elif arguments.command == "example":
        from octparity.cli.example import write_example

        print(write_example(arguments.folder))
    else:
        from octparity.original.octave.install import ensure_octave

        print(ensure_octave(arguments.version, arguments.if_missing))
    return 0
