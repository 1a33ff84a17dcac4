"""Taking Pairs that were made in the caller's process, such as a notebook's, to the worker.

Lambdas and a notebook's functions go by value. A module's functions go by name, and the worker
imports the module. So that it checks the port that the caller holds, it also gets the settings
in the user's modules, as `port.GAIN = 3` or pytest's `monkeypatch` left them.
"""

import importlib.util
import itertools
import linecache
import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

import numpy as np

from octparity.errors import SetupError
from octparity.runner.messages import Shipped
from octparity.runner.process.pickling import is_importable, module_of, pickled
from octparity.suite.blame import is_users_file, users_error
from octparity.suite.cases import listed_cases
from octparity.suite.pair import Pair

_BUILT_IN = (bool, int, float, complex, str, bytes, type(None))
_PLAIN = (*_BUILT_IN, np.generic, PurePath)
_serials = itertools.count()
# When each import of a module was first met, to tell whether its file has been edited since.
_first_met: dict[str, tuple[object, int]] = {}


@dataclass(frozen=True)
class _Module:
    name: str
    file: str
    settings: dict[str, bytes]


@dataclass(frozen=True)
class _Surroundings:
    folder: str
    path: list[str]
    environment: dict[Any, Any]
    modules: list[_Module]
    cells: dict[str, Any]  # a notebook's source, which is in no file


def pack(pairs: Sequence[Pair], *, in_process: bool) -> Shipped:
    pairs = [_with_serial(pair) for pair in pairs]
    if in_process:
        return Shipped(next(_serials), pairs)
    try:
        payload, reached = pickled([_with_listed_cases(pair) for pair in pairs])
        modules = list(_modules(reached, pairs))
    except (pickle.PicklingError, TypeError, AttributeError, ValueError) as error:
        raise SetupError(
            f"{pairs[0].name} cannot be sent to the process that runs ports: {error}. Define the "
            "port in a module or a suite file, or run it with in_process=True"
        ) from None
    cells = {name: kept for name, kept in linecache.cache.items() if kept[1:2] == (None,)}
    surroundings = _Surroundings(os.getcwd(), sys.path[:], _environment(), modules, cells)  # noqa: PTH109
    return Shipped(next(_serials), (surroundings, payload))


def unpack(shipped: Shipped) -> list[Pair]:
    if isinstance(shipped.contents, list):
        return shipped.contents
    surroundings, payload = shipped.contents
    os.chdir(surroundings.folder)
    sys.path[:] = surroundings.path
    linecache.cache.update(surroundings.cells)
    _adopt(surroundings.environment)
    try:
        loaded = [(_imported(module), module.settings) for module in surroundings.modules]
        for module, settings in loaded:
            for name, value in settings.items():
                # What is unchanged stays the same object, which the module may rely on.
                if name not in vars(module) or _packed_setting(module, name) != value:
                    setattr(module, name, pickle.loads(value))
        pairs: list[Pair] = pickle.loads(payload)
    except (Exception, SystemExit) as error:
        raise SetupError(f"the port could not be loaded. {users_error(error)}") from None
    return pairs


def _environment() -> dict[Any, Any]:
    """Still encoded, since decoding every variable for each call of the fixture is slow."""
    return dict(vars(os.environ)["_data"])


def _adopt(environment: dict[Any, Any]) -> None:
    own = _environment()
    for name in map(os.fsdecode, own.keys() - environment.keys()):
        del os.environ[name]
    for name, value in environment.items() - own.items():
        os.environ[os.fsdecode(name)] = os.fsdecode(value)
    os.environ["MPLBACKEND"] = "agg"


def _with_serial(pair: Pair) -> Pair:
    return pair.replace(home=replace(pair.home, serial=str(next(_serials))))


def _with_listed_cases(pair: Pair) -> Pair:
    """A generator cannot be pickled. An empty one stays an iterator, and so an error."""
    if not isinstance(pair.cases, Iterator):
        return pair
    try:
        return pair.replace(cases=list(listed_cases(pair.cases)) or iter(()))
    except Exception as error:
        raise SetupError(
            f"{pair.name}: its cases could not be made: {users_error(error)}"
        ) from None


def _modules(reached: list[ModuleType], pairs: Sequence[Pair]) -> Iterator[_Module]:
    """The user's own among some modules, and those that they use in turn.

    A port's own module counts even where it is installed.
    """
    seen = set()
    ports = {pair.port.__module__ for pair in pairs if isinstance(pair.port, FunctionType)}
    while reached:
        module = reached.pop()
        is_own = module.__name__ in ports or is_users_file(vars(module).get("__file__") or "<none>")
        if module in seen or not (is_own and is_importable(module)):
            continue
        seen.add(module)
        settings = {}
        for name, value in list(vars(module).items()):
            reached += filter(None, [module_of(value)])
            if hasattr(type(value), "assert_called"):
                raise TypeError(f"{module.__name__}.{name} is a mock")
            if packed := _packed_setting(module, name):
                settings[name] = packed
        file = module.__file__ or ""
        yield _Module(module.__name__, file, {} if _is_edited(module) else settings)


def _packed_setting(module: ModuleType, name: str) -> bytes:
    """Plain data, or a function that is not the module's own of that name. Else nothing."""
    value = vars(module)[name]
    if name.startswith("__") or not name.isidentifier():
        return b""
    if type(value) in _BUILT_IN or (type(value) is np.ndarray and _is_plain(value)):
        return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)  # much quicker to start than ours
    if isinstance(value, FunctionType):
        is_setting = value.__module__ != module.__name__
    elif isinstance(value, BuiltinFunctionType | np.ufunc):
        with suppress(pickle.PicklingError, TypeError):  # not all can be found by their names
            return pickle.dumps(value)
        is_setting = False
    else:
        is_setting = _is_plain(value)
    try:
        return pickled(value)[0] if is_setting else b""
    except (pickle.PicklingError, TypeError) as error:
        raise TypeError(f"{module.__name__}.{name}: {error}") from None


def _is_plain(value: object, depth: int = 8) -> bool:
    if isinstance(value, np.ndarray):
        return not value.dtype.hasobject
    if type(value) is dict:
        value = [*value, *value.values()]
    elif hasattr(type(value), "__dataclass_fields__"):
        value = [
            getattr(value, name, None) for name in vars(type(value)).get("__dataclass_fields__", ())
        ]
    if isinstance(value, list | tuple | set | frozenset):
        return depth > 0 and all(_is_plain(item, depth - 1) for item in value)
    return isinstance(value, _PLAIN)


def _is_edited(module: ModuleType) -> bool:
    """If so, the file is what is checked, and the caller's copy of the module is out of date."""
    written = Path(module.__file__ or "").stat().st_mtime_ns
    spec, then = _first_met.get(module.__name__, (None, 0))
    if not then or spec is not module.__spec__:
        _first_met[module.__name__] = spec, then = module.__spec__, written
    return written != then


def _imported(wanted: _Module) -> ModuleType:
    """The module from the caller's file, even if the path would give another of its name."""
    module = sys.modules.get(wanted.name)
    if getattr(module, "__file__", None) == wanted.file:
        return sys.modules[wanted.name]
    try:
        spec = None if module else importlib.util.find_spec(wanted.name)
    except ImportError:
        spec = None
    if spec and spec.origin == wanted.file:
        return importlib.import_module(wanted.name)
    spec = importlib.util.spec_from_file_location(wanted.name, wanted.file)
    assert spec and spec.loader
    sys.modules[wanted.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
