"""Which code is the port's own, for both following it and editing it."""

import functools
import gc
import math
import sys
import time
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CellType, CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from octparity.diagnose.experiment import Experiment
from octparity.suite.blame import is_ports_file, is_users_file
from octparity.values.names import folded

Namespace = dict[str, Any]

# A port calls these as the original calls Octave's own functions.
_GENERAL = sys.stdlib_module_names | {
    *("numpy", "scipy", "pandas", "matplotlib", "numba", "llvmlite", "octparity", "pytest"),
    *("_pytest", "hypothesis", "cloudpickle", "decorator", "wrapt", "joblib"),
}
_CACHED = type(functools.cache(len))


class OverBudget(BaseException):
    """Raised in an edited port. It is no Exception, so that the port does not catch it."""


@dataclass(frozen=True)
class Definitions:
    """Every function and class in the process, however it is held, and the port's caches."""

    functions: list[FunctionType]
    classes: list[type]
    caches: list[Any]  # the functions under `functools.cache` or `lru_cache`

    @classmethod
    def alive(cls) -> "Definitions":
        """As they are now."""
        found: dict[type, list[Any]] = {FunctionType: [], type: [], _CACHED: []}
        for one in gc.get_objects():
            if type(one) in found:
                found[type(one)].append(one)
        return cls(found[FunctionType], found[type], list(filter(_may_be_ported, found[_CACHED])))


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
    packages = {_package(getattr(experiment.pair.port, "__module__", ""))}
    for code, (namespace, caller) in calls.items():
        if caller in suites or folded(code.co_name) in names or code.co_filename in known:
            packages.add(_package(namespace.get("__name__")))
    packages -= _GENERAL
    return {
        code: namespace
        for code, (namespace, _) in calls.items()
        if is_users_file(code.co_filename) or _package(namespace.get("__name__")) in packages
    }


def suite_files(experiment: Experiment) -> set[str]:
    """Where the pair was written, and any adapter with it."""
    return {str(path) for path in (experiment.pair.home.file, experiment.pair.suite) if path}


def closure_of(function: FunctionType) -> dict[str, CellType]:
    """The variables that a function has from those around it, less any that are not set."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell for name, cell in cells if _is_set(cell)}


def clear_caches(caches: Iterable[Any]) -> None:
    """A cached function does not run, so it can be neither seen nor edited."""
    for cache in caches:
        cache.cache_clear()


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


def _is_set(cell: CellType) -> bool:
    try:
        cell.cell_contents  # noqa: B018
    except ValueError:
        return False
    return True


def _package(module: object) -> str:
    return str(module).partition(".")[0]


def _may_be_ported(cache: Any) -> bool:
    code = getattr(cache.__wrapped__, "__code__", None)
    is_general = _package(getattr(cache, "__module__", "")) in _GENERAL
    return code is not None and (is_users_file(code.co_filename) or not is_general)
