"""Finding suite files and reading their pairs."""

import copy
import importlib
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from octparity.errors import SetupError
from octparity.files import shown
from octparity.suite.pair import Pair

_NOT_SEARCHED = {"__pycache__", "node_modules", "site-packages", "build", "dist"}


@dataclass
class Suite:
    path: Path
    pairs: list[Pair]
    report: Callable[..., Any] | None


def is_suite_file(path: Path) -> bool:
    return path.name.startswith("parity_") and path.suffix == ".py"


def find_suites(paths: Sequence[Path]) -> list[Path]:
    found: list[Path] = []
    for path in paths:
        if path.is_dir():
            if not (inside := sorted(_suites_under(path))):
                raise SetupError(
                    f"there is no parity_*.py under {path}. Write a first one with: octparity init"
                )
            found += inside
        elif path.suffix == ".py" and path.is_file():
            found.append(path)
        else:
            raise SetupError(f"{path} is not a suite. Give a Python file or a folder that exists")
    return list(dict.fromkeys(path.resolve() for path in found))


def _suites_under(top: Path) -> Iterator[Path]:
    for folder, inner, files in os.walk(top):
        inner[:] = [
            name
            for name in inner
            if name not in _NOT_SEARCHED
            and not name.startswith(".")
            and not Path(folder, name, "pyvenv.cfg").exists()
        ]
        yield from filter(is_suite_file, (Path(folder, name) for name in files))


class _Neighbours:
    """Keeps apart the modules that lie beside suites in different folders.

    Two suites may each `import port`. Python would give the second the first one's module,
    and its own port would never be checked.
    """

    def __init__(self) -> None:
        self._active: Path | None = None
        self._put_aside: dict[tuple[Path, str], dict[str, ModuleType]] = {}
        self._folders: set[Path] = set()

    def activate(self, folder: Path) -> None:
        if folder == self._active and sys.path[:1] == [str(folder)]:
            return
        self._active = folder
        self._folders.add(folder)
        for entry in (Path.cwd(), folder):
            sys.path[:] = [str(entry), *(other for other in sys.path if other != str(entry))]
        importlib.invalidate_caches()
        for base in dict.fromkeys([Path.cwd(), folder]):
            for name in {entry.name.removesuffix(".py") for entry in base.iterdir()}:
                if base == folder or not _provides(folder, name):
                    self._give(name, base)

    def _give(self, name: str, folder: Path) -> None:
        owner = _folder_of(sys.modules.get(name))
        if owner != folder and owner in self._folders | {Path.cwd()} and _provides(folder, name):
            family = [other for other in sys.modules if other.partition(".")[0] == name]
            self._put_aside[owner, name] = {other: sys.modules.pop(other) for other in family}
        if name not in sys.modules:
            sys.modules.update(self._put_aside.pop((folder, name), {}))


def _provides(folder: Path, name: str) -> bool:
    return (folder / f"{name}.py").is_file() or any((folder / name).glob("*.py"))


def _folder_of(module: ModuleType | None) -> Any:
    """The entry of sys.path from which a top-level module was imported."""
    places = [*getattr(module, "__path__", ()), getattr(module, "__file__", None)]
    return Path(places[0]).parent if places[0] else None


activate = _Neighbours().activate


def run_file(path: Path) -> ModuleType:
    """Run a user's Python file, with its folder and the current folder importable."""
    activate(path.parent)
    module = ModuleType(path.stem)
    module.__file__ = str(path)
    # Dataclasses and pickle look a class's module up by name.
    if path.stem not in sys.modules or is_suite_file(path):
        sys.modules[path.stem] = module
    try:
        exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
    except (Exception, SystemExit) as error:
        raise SetupError(f"{shown(path)} could not be loaded. {users_error(error)}") from None
    return module


def import_named(name: str) -> ModuleType:
    """A module from the command line: a dotted name, or the path of a file or package."""
    path = Path(name).resolve()
    if name.endswith(".py") and not path.is_file():
        raise SetupError(f"there is no file {name}. Give its path from the current folder")
    folder = Path.cwd()
    if name.endswith(".py") or (path.is_dir() and not name.isidentifier()):
        parts, folder = [path.stem], path.parent
        while (folder / "__init__.py").exists():  # so that its relative imports work
            parts, folder = [folder.name, *parts], folder.parent
        if len(parts) == 1 and path.is_file():
            return run_file(path)
        name = ".".join(parts)
    activate(folder)
    try:
        return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        raise SetupError(f"{name} could not be imported. {users_error(error)}") from None


def users_error(error: BaseException) -> str:
    """An exception from the user's code as one message, with the place but no traceback."""
    file, line = place_of(error)
    what = str(error) if isinstance(error, SetupError) else f"{type(error).__name__}: {error}"
    return f"{shown(file)}:{line}: {what}" if file else what


def place_of(error: BaseException) -> tuple[str, int]:
    """The innermost line of a traceback that is the user's own."""
    if isinstance(error, SyntaxError) and error.filename:
        return error.filename, error.lineno or 0
    places = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return next((place for place in reversed(places) if is_users_file(place[0])), ("", 0))


def is_users_file(file: str) -> bool:
    return not (file.startswith(_LIBRARIES) or "site-packages" in file)


_LIBRARIES = ("<", str(Path(os.__file__).parent), str(Path(__file__).parent.parent) + os.sep)


def load_suite(path: Path) -> Suite:
    """A suite's module-level Pairs, those inside lists and dicts too."""
    module = run_file(path)
    found: dict[Pair, str] = {}
    for variable, value in vars(module).items():
        if isinstance(value, Pair):
            found[value] = found.get(value) or variable
        elif isinstance(value, list | tuple | dict):
            items = value.values() if isinstance(value, dict) else value
            found |= {item: found.get(item, "") for item in items if isinstance(item, Pair)}
    pairs: dict[str, Pair] = {}
    for declared, variable in found.items():
        pair = copy.copy(declared)
        if not pair.is_named:
            pair.name = variable or pair.name
        if pair.name in pairs:
            raise SetupError(
                f"{shown(path)} has two pairs named {pair.name!r}. Give each its own name="
            )
        pair.suite = path
        pairs[pair.name] = pair
    report = getattr(module, "report", None)
    return Suite(path, list(pairs.values()), report if callable(report) else None)
