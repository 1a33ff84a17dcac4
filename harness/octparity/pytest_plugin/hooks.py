"""The pytest plugin's hooks. Nothing else is imported until a suite or the fixture is met."""

import pickle
from collections.abc import Callable, Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from octparity.errors import SetupError
from octparity.suite.finding import is_pytest_suite

if TYPE_CHECKING:
    from octparity.pytest_plugin.checker import PytestChecker
    from octparity.runner.options import Options

_CHECKER: "pytest.StashKey[PytestChecker]" = pytest.StashKey()
_ENDINGS: pytest.StashKey[list[Any]] = pytest.StashKey()
_REPORTS = ("out", "cobertura", "lcov")


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("octparity", "parity of a port with its Octave original").addoption
    for flag, text in (
        ("record", "store the originals' answers beside the suites"),
        ("replay", "check against the stored answers, without Octave"),
        ("explain", "find the faulty line, and try to mend it"),
        ("coverage", "list the originals' lines that no case ran"),
        ("strict", "fail a case that is skipped, in whole or in part"),
        ("in-process", "run the ports in pytest's process, for a debugger; --pdb does so too"),
    ):
        add(f"--parity-{flag}", action="store_true", help=text)
    add("--parity-fail-under", type=float, metavar="PERCENT", help="fail if coverage is lower")
    add("--parity-cobertura", type=Path, metavar="FILE", help="write coverage as Cobertura XML")
    add("--parity-lcov", type=Path, metavar="FILE", help="write coverage as LCOV")
    add("--parity-out", type=Path, metavar="DIR", help="write results.json and report.html")
    add("--parity-octave-log", type=Path, metavar="FILE", help="keep all that Octave printed")
    add("--parity-matlab", metavar="PROGRAM", help="when recording, let this MATLAB answer")
    add("--parity-matlab-job", type=Path, metavar="DIR", help="the same, for a MATLAB elsewhere")
    add("--parity-octave", metavar="PROGRAM", help="the Octave to run")
    add("--parity-seed", type=int, default=0, metavar="N", help="of searches (default 0)")
    add(
        "--parity-examples",
        type=int,
        default=200,
        metavar="N",
        help="for each search (default 200)",
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.option.parity_record and config.option.parity_replay:
        raise pytest.UsageError("give --parity-record or --parity-replay, not both")
    if any(config.getoption(f"parity_{name}") for name in _REPORTS):
        from octparity.report.files import clear_reports

        clear_reports(_options(config))
    if config.option.parity_fail_under is not None:
        config.stash[_ENDINGS] = []  # to be judged even if no suite is found


def _options(config: pytest.Config) -> "Options":
    from octparity.pytest_plugin.flags import for_pytest
    from octparity.runner.options import Options

    given: dict[str, Any] = {
        name.removeprefix("parity_"): config.invocation_params.dir / value
        if isinstance(value, Path)
        else value
        for name, value in vars(config.option).items()
        if name.startswith("parity_")
    }
    modes = [mode for mode in ("record", "replay") if given.pop(mode)]
    given["mode"] = modes[0] if modes else "live"
    given["in_process"] |= any(getattr(config.option, name, False) for name in ("usepdb", "trace"))
    try:
        return Options(**given)
    except SetupError as error:
        raise pytest.UsageError(for_pytest(error)) from None


def _checker(config: pytest.Config) -> "PytestChecker":
    if _CHECKER not in config.stash:
        from octparity.pytest_plugin.checker import PytestChecker

        config.stash[_CHECKER] = PytestChecker(config, _options(config))
        config.add_cleanup(config.stash[_CHECKER].close)
    return config.stash[_CHECKER]


# The older style of wrapper, which every pluggy knows.
@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    outcome = yield
    if is_pytest_suite(file_path) and not outcome.excinfo:
        from octparity.pytest_plugin.items import SuiteFile

        suite = SuiteFile.from_parent(parent, path=file_path, checker=_checker(parent.config))
        # pytest also takes a file named on its command line for a test module.
        others = [one for one in outcome.get_result() if not isinstance(one, pytest.Module)]
        outcome.force_result([suite, *others])


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if _CHECKER in config.stash:
        from octparity.pytest_plugin.items import with_calls

        items[:] = with_calls(items, config.stash[_CHECKER])


@pytest.fixture
def parity(request: pytest.FixtureRequest) -> Callable[..., None]:
    """`parity(original, port, *args, **options)` checks one call.

    The options are a Pair's, and a Case's `raises`, `then` and `known`.
    """
    return _checker(request.config).fixture_for(request.node)


@pytest.hookimpl(hookwrapper=True, trylast=True)
def pytest_runtestloop(session: pytest.Session) -> Generator[None, Any, None]:
    """Finish here, while pytest-cov is still measuring."""
    outcome = yield
    is_interrupted = outcome.excinfo and outcome.excinfo[0] is KeyboardInterrupt
    if _CHECKER in session.config.stash and not is_interrupted:
        session.config.stash[_CHECKER].finish()


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node: Any) -> None:
    if ending := getattr(node, "workeroutput", {}).get("octparity"):
        node.config.stash.setdefault(_ENDINGS, []).append(pickle.loads(ending))


@pytest.hookimpl(tryfirst=True)
def pytest_sessionfinish(session: pytest.Session) -> None:
    config = session.config
    if checker := config.stash.get(_CHECKER, None):
        config.stash.setdefault(_ENDINGS, []).append((checker.tally, checker.failures))
    if hasattr(config, "workeroutput"):
        if checker:
            config.workeroutput["octparity"] = pickle.dumps(config.stash[_ENDINGS][-1])
    elif _ENDINGS in config.stash:
        from octparity.pytest_plugin.summary import conclude

        conclude(session, _options(config), config.stash[_ENDINGS])
