"""Giving each suite the modules that it means.

Two suites may each `import port`, from their own folders or from ones that they put on the path.
Python would give the second the first one's module, and its own port would never be checked.
"""

import importlib
import sys
from pathlib import Path
from types import ModuleType

Modules = dict[str, ModuleType]


class _Imports:
    """As global as the `sys.modules` that it looks after."""

    def __init__(self) -> None:
        self._active: tuple[Path, Path] | None = None
        self._folders: set[Path] = set()
        self._added: dict[Path, list[str]] = {}
        self._put_aside: dict[tuple[Path, str], Modules] = {}

    def activate(self, suite: Path) -> None:
        """Make the suite's folder and the current one importable, and theirs the modules found."""
        cwd, folder = Path.cwd(), suite.parent
        if self._active == (suite, cwd) and str(folder) in sys.path:
            return
        if self._active:
            self._withdraw(self._added.get(self._active[0], []))
        self._active = suite, cwd
        entries = list(dict.fromkeys([*self._added.get(suite, []), str(folder), str(cwd)]))
        sys.path[:] = entries + [other for other in sys.path if other not in entries]
        importlib.invalidate_caches()
        bases = [Path(entry).resolve() for entry in entries]
        self._folders.update(bases)
        given: set[str] = set()
        for base in filter(Path.is_dir, bases):
            for name in {entry.name.removesuffix(".py") for entry in base.iterdir()} - given:
                is_loaded = name in sys.modules or (base, name) in self._put_aside
                if is_loaded and _provides(base, name):
                    given.add(name)
                    self._give(name, base)

    def note_added_paths(self, suite: Path, earlier: list[str]) -> None:
        self._added[suite] = [entry for entry in sys.path if entry not in earlier]

    def _withdraw(self, entries: list[str]) -> None:
        """Take away folders that a suite added, and the modules that came from them."""
        if folders := {Path(entry).resolve() for entry in entries if "site-packages" not in entry}:
            sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() not in folders]
            for name in [name for name in sys.modules if "." not in name]:
                if (owner := _folder_of(sys.modules[name])) and owner in folders:
                    self._take_away(name, owner)

    def _give(self, name: str, folder: Path) -> None:
        owner = _folder_of(sys.modules.get(name))
        if owner and owner != folder and owner in self._folders:
            self._take_away(name, owner)
        if name not in sys.modules:
            sys.modules.update(self._put_aside.pop((folder, name), {}))

    def _take_away(self, name: str, owner: Path) -> None:
        family = [other for other in sys.modules if other.partition(".")[0] == name]
        self._put_aside[owner, name] = {other: sys.modules.pop(other) for other in family}


def _provides(folder: Path, name: str) -> bool:
    return (folder / f"{name}.py").is_file() or any((folder / name).glob("*.py"))


def _folder_of(module: ModuleType | None) -> Path | None:
    """The entry of sys.path from which a top-level module was imported."""
    own = getattr(module, "__dict__", {})
    place = next(iter(own.get("__path__", ())), None) or own.get("__file__")
    return Path(place).parent.resolve() if place else None


_imports = _Imports()
activate, note_added_paths = _imports.activate, _imports.note_added_paths
