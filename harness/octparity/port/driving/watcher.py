"""Putting a tap on each port, however the driver comes to import it."""

import ast
import functools
import importlib
import os
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from importlib import machinery
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from octparity.port.driving.job import Target
from octparity.port.driving.log import Log, Tap
from octparity.suite.blame import is_users_file

_HOOK = "__octparity_watch__"


class _Tapped:
    """Stands for a callable that is no plain function, and keeps its other attributes."""

    def __init__(self, function: Callable[..., Any], tap: Tap) -> None:
        self.__wrapped__, self._tap = function, tap

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self._tap.call(self.__wrapped__, args, keywords)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "__wrapped__"), name)


def _tapped(value: Any, tap: Tap, skip: int = 0) -> Any:
    if isinstance(value, staticmethod | classmethod):
        return type(value)(_tapped(value.__func__, tap, isinstance(value, classmethod)))
    if isinstance(value, type):
        return _with_tapped_constructor(value, tap)
    if not isinstance(value, FunctionType):
        return _Tapped(value, tap) if callable(value) else value

    @functools.wraps(value)
    def function(*args: Any, **keywords: Any) -> Any:
        return tap.call(value, args, keywords, skip)

    return function


def _with_tapped_constructor(kind: Any, tap: Tap) -> type:
    own = kind.__init__

    @functools.wraps(own)
    def construct(self: object, /, *args: Any, **keywords: Any) -> None:
        if type(self) is not kind:
            own(self, *args, **keywords)
        else:
            tap.call(own, (self, *args), keywords, 1)

    if own is not object.__init__:
        with suppress(TypeError):  # a compiled class cannot be changed
            kind.__init__ = construct
    return kind  # type: ignore[no-any-return]


class Watcher:
    """Taps each port as soon as its file has defined it, before anything can refer to it.

    It goes by the file, so the name under which the driver imports that does not matter.
    """

    def __init__(self, targets: list[Target], log: Log) -> None:
        self._targets = targets
        self._taps: dict[str, dict[str, Tap]] = {}
        self._done: dict[int, object] = {}
        for place, target in enumerate(targets):
            self._taps.setdefault(target.file, {})[target.name] = Tap(place, log)

    def install(self) -> None:
        """Hook the loading of source files, and tap the ports that have none or are loaded."""
        usual = machinery.SourceFileLoader.get_code

        def get_code(loader: machinery.SourceFileLoader, name: str) -> CodeType | None:
            if is_users_file(loader.path) or os.path.realpath(loader.path) in self._taps:
                return self.compiled(loader.path)
            return usual(loader, name)

        machinery.SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
        vars(sys.modules["builtins"])[_HOOK] = self._tap_defined
        for target in self._targets:
            if target.module in sys.modules or not target.file.endswith(".py"):
                with suppress(ImportError):  # which the driver will then meet, and report
                    self._tap_loaded(importlib.import_module(target.module), target)

    def compiled(self, file: str) -> CodeType:
        """A file's code. If it defines a port, each statement is followed by a look for that."""
        tree, real = ast.parse(Path(file).read_bytes(), file), os.path.realpath(file)
        if real in self._taps:
            tree.body = list(_with_looks(tree.body, real, self._taps[real].keys()))
        return compile(tree, file, "exec", dont_inherit=True)

    def _tap_defined(self, namespace: dict[str, Any], file: str, names: list[str]) -> None:
        for name in names:
            first, _, method = name.partition(".")
            own = getattr(namespace.get(first), "__dict__", {}) if method else namespace
            if (value := own.get(method or first)) is not None and id(value) not in self._done:
                tapped = _tapped(value, self._taps[file][name])
                self._done[id(tapped)] = tapped
                if method:
                    setattr(namespace[first], method, tapped)
                else:
                    namespace[first] = tapped

    def _tap_loaded(self, module: ModuleType, target: Target) -> None:
        before = vars(module).get(target.name)
        self._tap_defined(vars(module), target.file, [target.name])
        package = target.module.partition(".")[0]
        for name, other in list(sys.modules.items()) if before else ():
            if name.partition(".")[0] == package or name.lstrip("_") == package.lstrip("_"):
                aliases = [alias for alias, value in vars(other).items() if value is before]
                vars(other).update(dict.fromkeys(aliases, vars(module)[target.name]))


def _with_looks(body: list[ast.stmt], file: str, names: Collection[str]) -> Iterator[ast.stmt]:
    by_first: dict[str, list[str]] = {}
    for name in names:
        by_first.setdefault(name.partition(".")[0], []).append(name)
    for statement in body:
        yield statement
        is_prologue = getattr(statement, "module", "") == "__future__"
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            wanted = by_first.get(statement.name, [])
        else:
            wanted = [] if is_prologue or isinstance(statement, ast.Expr) else list(names)
        if wanted:
            (look,) = ast.parse(f"{_HOOK}(globals(), {file!r}, {wanted!r})").body
            yield ast.increment_lineno(look, statement.lineno - 1)
