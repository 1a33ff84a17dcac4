"""Pickling the user's functions and Hypothesis's strategies for another process."""

import io
import marshal
import sys
import threading
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from octparity.suite.blame import is_users_file

# These mean nothing in another process, which gets new ones.
_PER_PROCESS: dict[type, object] = {
    type(make()): make for make in (threading.Lock, threading.RLock, threading.local)
}
_ATTRIBUTES = ("__defaults__", "__kwdefaults__", "__dict__", "__name__", "__qualname__")
_registering = threading.Lock()


def pickled(value: object) -> tuple[bytes, list[ModuleType]]:
    """The pickle, and the modules that loading it will import."""
    file = io.BytesIO()
    pickler = _Pickler(file)
    with _registering, pickler.undo:
        pickler.dump(value)
    return file.getvalue(), pickler.reached


def module_of(value: object) -> ModuleType | None:
    """A module itself, or the one that defines a function or a class."""
    if isinstance(value, ModuleType):
        return value
    return sys.modules.get(value.__module__) if isinstance(value, FunctionType | type) else None


def is_importable(module: ModuleType) -> bool:
    """Not if it is still being imported: it would start the run again in the worker."""
    is_running = module.__name__ == "__main__" or _is_being_imported(module)
    return not is_running and Path(vars(module).get("__file__") or "").is_file()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.reached: list[ModuleType] = []
        self.undo = ExitStack()

    def reducer_override(self, item: object) -> Any:
        if remake := _PER_PROCESS.get(type(item)):
            return remake, ()
        if isinstance(item, CodeType):  # whole, since cloudpickle drops the name of its file
            return marshal.loads, (marshal.dumps(item),)
        module = module_of(item)
        if module and _is_being_imported(module):
            self._by_value(module)
        reduced = super().reducer_override(item)
        if module and reduced is NotImplemented:
            self.reached.append(module)
        elif isinstance(item, FunctionType) and _is_a_librarys(item):
            return _library_function(item)
        return reduced

    def _by_value(self, module: ModuleType) -> None:
        is_users = is_users_file(vars(module).get("__file__") or "<none>")
        if is_users and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(module)
            self.undo.callback(cloudpickle.unregister_pickle_by_value, module)


def _is_a_librarys(function: FunctionType) -> bool:
    module = sys.modules.get(function.__globals__.get("__name__", ""))
    if not module or vars(module) is not function.__globals__:
        return False
    return is_importable(module) and not is_users_file(module.__file__ or "")


def _library_function(function: FunctionType) -> tuple[Any, ...]:
    """With its module's real globals, of which cloudpickle would try to copy some."""
    contents = {}
    for place, cell in enumerate(function.__closure__ or ()):
        with suppress(ValueError):  # not yet assigned
            contents[place] = cell.cell_contents
    state = contents, {name: getattr(function, name) for name in _ATTRIBUTES}
    arguments = function.__code__, function.__globals__["__name__"]
    return _empty_function, arguments, state, None, None, _fill_function


def _empty_function(code: CodeType, module: str) -> FunctionType:
    cells = tuple(CellType() for _ in code.co_freevars)
    return FunctionType(code, vars(import_module(module)), closure=cells)


def _fill_function(function: FunctionType, state: tuple[dict[int, Any], dict[str, Any]]) -> None:
    for place, value in state[0].items():
        assert function.__closure__
        function.__closure__[place].cell_contents = value
    for name, value in state[1].items():
        setattr(function, name, value)


def _is_being_imported(module: ModuleType) -> bool:
    return bool(getattr(vars(module).get("__spec__"), "_initializing", False))
