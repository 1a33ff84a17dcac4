"""Which code is the port's own, for both following it and editing it."""

import math
import sys
import time
from collections.abc import Collection, Iterator
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

from octparity.diagnose.definitions import GENERAL_PACKAGES, package_of
from octparity.diagnose.experiment import Experiment
from octparity.suite.blame import is_ports_file, is_users_file
from octparity.values.names import folded

Namespace = dict[str, Any]


class OverBudget(BaseException):
    """Raised in an edited port. It is no Exception, so that the port does not catch it."""


class _Call(NamedTuple):
    namespace: Namespace
    caller: str  # a file


def own_code(
    experiment: Experiment,
    namesakes: Collection[str] = (),
    files: Collection[Path] = (),
    until: float = math.inf,
) -> dict[CodeType, Namespace]:
    """The code that the failing case runs, less libraries, with the variables of its modules.

    An installed package counts if it is the port's, if the suite calls it, or if it has one of
    the `files` or a function named as one of the `namesakes`. Caches must be emptied first. The
    port is stopped once `time.monotonic()` passes `until`.
    """
    calls = _calls(experiment, until)
    suites, names = suite_files(experiment), set(map(folded, namesakes))
    known = {file for file in {code.co_filename for code in calls} if Path(file).resolve() in files}
    packages = {package_of(getattr(experiment.pair.port, "__module__", ""))}
    for code, (namespace, caller) in calls.items():
        if caller in suites or folded(code.co_name) in names or code.co_filename in known:
            packages.add(package_of(namespace.get("__name__")))
    packages -= GENERAL_PACKAGES
    return {
        code: namespace
        for code, (namespace, _) in calls.items()
        if is_users_file(code.co_filename) or package_of(namespace.get("__name__")) in packages
    }


def suite_files(experiment: Experiment) -> set[str]:
    """Where the pair was written, and any adapter with it."""
    return {str(path) for path in (experiment.pair.home.file, experiment.pair.suite) if path}


def inner_codes(code: CodeType) -> Iterator[CodeType]:
    """The code of each function, class and comprehension inside some code, at any depth."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from inner_codes(constant)


def _calls(experiment: Experiment, until: float) -> dict[CodeType, _Call]:
    calls: dict[CodeType, _Call] = {}
    pair = experiment.pair

    def note(frame: FrameType, event: str, _argument: object) -> None:
        if event == "call" and frame.f_code not in calls:
            caller = frame.f_back.f_code.co_filename if frame.f_back else ""
            calls[frame.f_code] = _Call(frame.f_globals, caller)
        if time.monotonic() > until and is_ports_file(frame.f_code.co_filename, pair.port):
            raise OverBudget

    earlier = sys.getprofile()
    sys.setprofile(note)
    try:
        experiment.call(timeout=5 * pair.timeout)
    finally:
        sys.setprofile(earlier if callable(earlier) else None)
    return calls
