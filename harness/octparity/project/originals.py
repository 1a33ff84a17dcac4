"""The originals in a folder, and which of them call which."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from octparity.errors import SetupError
from octparity.original.location import call_name
from octparity.runner.calls.finding import is_test_or_demo, users_files
from octparity.source.mfile import MFile, read_mfile
from octparity.source.needs import Need, needed_functions


@dataclass(eq=False)
class Unit:
    """One original: a function file, a script, or a class with the files of its folder."""

    name: str
    sources: list[MFile] = field(repr=False)
    calls: list["Unit"] = field(default_factory=list, repr=False)
    always_calls: list["Unit"] = field(default_factory=list, repr=False)
    needs: list[Need] = field(default_factory=list, repr=False)  # from outside the folder

    @property
    def source(self) -> MFile:
        """The file that bears its name."""
        return self.sources[0]

    @property
    def kind(self) -> Literal["function", "class", "script"]:
        """What its file holds."""
        if self.source.classdef or self.source.path.parent.name == f"@{self.source.path.stem}":
            return "class"
        return "script" if self.source.is_script else "function"

    @property
    def is_private(self) -> bool:
        """Whether only the files above its folder can call it."""
        return self.source.path.parent.name == "private"

    def reach(self) -> list["Unit"]:
        """Itself, and all that it calls, directly or through others. Nearer ones come first."""
        found, seen = [self], {self}
        for unit in found:
            found += [callee for callee in unit.calls if callee not in seen]
            seen.update(unit.calls)
        return found


def originals_in(folder: Path) -> list[Unit]:
    """In the order of their paths. Tests, demos and files with no code are not originals."""
    if not folder.is_dir():
        raise SetupError(f"{folder} is not a folder. Give the folder of the originals")
    files = list(users_files(folder.resolve(), (".m", ".mex", ".oct")))
    sources = [read_mfile(file) for file in files if file.suffix == ".m"]
    sources = [source for source in sources if source.statements and not is_test_or_demo(source)]
    if not sources:
        raise SetupError(f"there is no .m file under {folder}. Give the folder of the originals")
    paths = {source.path for source in sources}
    groups: defaultdict[Path, list[MFile]] = defaultdict(list)
    for source in sources:
        constructor = source.path.with_stem(source.path.parent.name.removeprefix("@") or "_")
        is_member = source.path.parent.name.startswith("@") and constructor in paths
        groups[constructor if is_member else source.path].append(source)
    units = [
        Unit(call_name(main), sorted(group, key=lambda source: source.path != main))
        for main, group in groups.items()
    ]
    # MATLAB calls a method as it calls a function.
    methods = (one.name for source in sources for one in source.functions if one.is_method)
    _link(units, {*methods, *(file.stem for file in files)})
    return units


def _link(units: list[Unit], present: set[str]) -> None:
    named: defaultdict[str, list[Unit]] = defaultdict(list)
    for unit in units:
        named[unit.name].append(unit)
    for unit in units:
        called = [call.dotted for source in unit.sources for call in source.call_sites]
        bases = unit.source.classdef.superclasses if unit.source.classdef else ()
        callees = (_callee(unit, name, named) for name in dict.fromkeys([*called, *bases]))
        unit.calls = [one for one in dict.fromkeys(callees) if one and one is not unit]
        for need in needed_functions(unit.source):
            if callee := _callee(unit, need.dotted, named):
                unit.always_calls += [callee] if need.is_always_called else []
            elif need.is_sure and need.name not in present:
                unit.needs.append(need)


def _callee(caller: Unit, dotted: str, named: dict[str, list[Unit]]) -> Unit | None:
    """As Octave looks: in `private`, beside the caller, and then anywhere."""
    home = caller.source.path.parent
    for name in _beginnings(dotted):
        namesakes = named.get(name, [])
        for folder in (home / "private", home):
            if near := [one for one in namesakes if one.source.path.parent == folder]:
                return near[0]
        if public := [one for one in namesakes if not one.is_private]:
            return public[0]
    return None


def _beginnings(dotted: str) -> Iterator[str]:
    while dotted:
        yield dotted
        dotted = dotted.rpartition(".")[0]


def callees_first(units: Iterable[Unit]) -> list[Unit]:
    """The units and all they call, each after what it calls, as far as cycles allow."""
    order: list[Unit] = []
    seen: set[Unit] = set()
    stack: list[tuple[Unit | None, Iterator[Unit]]] = [(None, iter(units))]
    while stack:
        unit, callees = stack[-1]
        if callee := next((one for one in callees if one not in seen), None):
            seen.add(callee)
            stack.append((callee, iter(callee.calls)))
        else:
            stack.pop()
            order += [unit] if unit else []
    return order
