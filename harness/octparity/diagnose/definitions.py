"""The functions and classes that are alive in the process, which probes and edits change."""

import functools
import gc
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from types import CellType, FunctionType
from typing import Any

from octparity.suite.blame import is_users_file

# A port calls these as the original calls Octave's own functions.
GENERAL_PACKAGES = sys.stdlib_module_names | {
    *("numpy", "scipy", "pandas", "matplotlib", "numba", "llvmlite", "octparity", "pytest"),
    *("_pytest", "hypothesis", "cloudpickle", "decorator", "wrapt", "joblib"),
}
_CACHED = type(functools.cache(len))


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


def closure_of(function: FunctionType) -> dict[str, CellType]:
    """The variables that a function has from those around it, less any that are not set."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell for name, cell in cells if _is_set(cell)}


def clear_caches(caches: Iterable[Any]) -> None:
    """A cached function does not run, so it can be neither seen nor edited."""
    for cache in caches:
        cache.cache_clear()


def _is_set(cell: CellType) -> bool:
    try:
        cell.cell_contents  # noqa: B018
    except ValueError:
        return False
    return True


def package_of(module: object) -> str:
    """The top of a module's dotted name."""
    return str(module).partition(".")[0]


def _may_be_ported(cache: Any) -> bool:
    code = getattr(cache.__wrapped__, "__code__", None)
    is_general = package_of(getattr(cache, "__module__", "")) in GENERAL_PACKAGES
    return code is not None and (is_users_file(code.co_filename) or not is_general)
