"""What the original's answers depend on, and whether any of it has changed."""

import os
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from octparity.files import shown
from octparity.original.function_names import function_names
from octparity.original.location import files_named_in
from octparity.original.recording.disk import ALWAYS_NAMED, AND_BELOW, Disk, is_by_product
from octparity.original.recording.places import CURRENT, Places
from octparity.sandbox.overlay import is_under, stamp
from octparity.source.mfile import MFile, read_mfile

Read = tuple[str, str]  # a kind, and a path or the name of a variable or function
States = dict[str, dict[str, str]]  # by kind, then by name

_ON_THE_PATH = " on the path"
_UNSTEADY = "changed while it was recorded"
# A method of one of these may be called with no word of it in the source.
_IMPLICIT = frozenset(
    f"""
    {ALWAYS_NAMED} double single logical char cell struct function_handle int8 int16 int32 int64
    uint8 uint16 uint32 uint64
    """.split()
)
_TAKES_A_NAME = frozenset({"arrayfun", "bsxfun", "cellfun"})
# These differ between any two machines. The files that are found through them still count.
_OF_THE_MACHINE = frozenset(
    """
    APPDATA COMPUTERNAME COMSPEC DISPLAY HOME HOMEDRIVE HOMEPATH HOST HOSTNAME LD_LIBRARY_PATH
    LOGNAME OLDPWD PATH PWD SHELL TEMP TERM TMP TMPDIR USER USERNAME USERPROFILE
    """.split()
)
_COMPUTES_NAMES = frozenset(
    "addpath cd chdir eval evalc evalin feval inline path run source str2func str2num".split()
)
_READS_FILES = frozenset(
    """
    audioread csvread dir dlmread dos exist fileread fopen glob h5read importdata imread isfile
    isfolder load ls matfile ncread readcell readdir readlines readmatrix readtable stat system
    textread unix xlsread xmlread
    """.split()
)
_USES_SIZES = frozenset({"bytes", "stat", "lstat"})


@dataclass
class Dependencies:
    """`folders` were searched for functions, and `called` are names that no source spells out."""

    states: States = field(default_factory=dict)
    folders: set[str] = field(default_factory=set)
    called: set[str] = field(default_factory=set)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """From a header's "depends"."""
        return cls(stored["states"], set(stored["folders"]), set(stored["called"]))

    def as_json(self) -> dict[str, Any]:
        """Sorted, so that recording again gives the same bytes."""
        states = {kind: dict(sorted(named.items())) for kind, named in sorted(self.states.items())}
        return {"states": states, "folders": sorted(self.folders), "called": sorted(self.called)}

    def add(self, other: "Dependencies") -> None:
        """An earlier state stays, so a file that changed in mid-run makes the recording stale."""
        for kind, named in other.states.items():
            self.states[kind] = named | self.states.get(kind, {})
        self.folders |= other.folders
        self.called |= other.called

    def sources(self, places: Places) -> list[MFile]:
        """The .m files among them, as they are now."""
        files = (Path(places.path(name)) for name in self.states.get("file", ()))
        return [read_mfile(file) for file in files if file.suffix == ".m" and file.is_file()]

    def changes(self, disk: Disk, places: Places) -> list[str]:
        """What is not as it was, as a person would name it."""
        changed = changes_in(self.states, disk, places)
        known = {
            places.path(name) for kind in ("file", "exists") for name in self.states.get(kind, ())
        }
        return changed + sorted(map(shown, self.namesakes(disk, places) - known))

    def namesakes(self, disk: Disk, places: Places) -> set[str]:
        """The files that could answer to a name in use. A new one may hide what answered before."""
        sources = [places.path(name) for name in self.states.get("file", ()) if name.endswith(".m")]
        names = self.called.union(*map(disk.words, sources), (Path(one).stem for one in sources))
        built_in, library, _ = function_names()
        # Octave's library calls its other functions, and so may a name that is computed.
        if not names.isdisjoint(library) or names & (_COMPUTES_NAMES | _TAKES_A_NAME):
            names |= built_in | library
        return _files_named(names | _IMPLICIT, map(places.path, self.folders), disk)


def changes_in(states: States, disk: Disk, places: Places) -> list[str]:
    """The things whose state is no longer the one given."""
    changed = (
        _described(kind, name, places)
        for kind, named in states.items()
        for name, state in named.items()
        if disk.state(kind, name, places) != state
    )
    return list(dict.fromkeys(changed))


def _described(kind: str, name: str, places: Places) -> str:
    if kind == "variable":
        return f"the environment variable {name}"
    path = shown(places.path(name))
    if kind in ("file", "exists"):
        return path
    return f"what matches {path}" if kind == "pattern" else f"what is in the folder {path}"


def _files_named(names: Set[str], folders: Iterable[str], disk: Disk) -> set[str]:
    found: set[str] = set()
    for named in map(disk.functions_in, set(folders)):
        found.update(*(named[name] for name in named.keys() & names))
    return found


class Tracer:
    """Turns what the original was seen to do, since `started`, into dependencies."""

    def __init__(self, disk: Disk, places: Places, folders: Iterable[Path], started: int) -> None:
        self.found = Dependencies(folders={CURRENT})
        self._disk, self._places, self._started = disk, places, started
        self._folders: set[str] = set()
        self._words: set[str] = set()
        self.entered(folders)

    def entered(self, folders: Iterable[Path]) -> None:
        """Note folders in which functions were looked for."""
        for folder in set(map(str, folders)) - self._folders:
            self._folders.add(folder)
            self.found.folders.add(self._places.name(folder))

    def ran(self, files: Iterable[Path | str]) -> None:
        """Note function files and scripts that ran."""
        for file in map(str, files):
            self._tie("file", self._function_name(file))
            self._words |= self._disk.words(file)

    def read(self, reads: Collection[Read], places: Places, *, is_anchored: bool) -> States:
        """Note one case's reads. Those that its arguments lead to are its own, and are returned.

        `is_anchored` says that the case runs in a folder of its own, and not in the current one.
        """
        own: States = {}
        home = str(Path.home())
        is_from_home = ("variable", "HOME") in reads or ("variable", "USERPROFILE") in reads
        for kind, path in self._paths(reads):
            if is_anchored and not path.startswith("~"):
                path = str(Path(self._places.folder, path))
            if kind == "subfolders":
                self.found.folders.add(f"{places.name(path)}/{AND_BELOW}")
            elif name := places.name_from_argument(path):
                self._tie(kind, name, own, places)
            elif is_from_home and is_under(path, home) and not places.is_in_project(path):
                self._tie(kind, places.name("~" + path.removeprefix(home)))
            else:
                self._tie(kind, places.name(path))
        return own

    def _paths(self, reads: Iterable[Read]) -> Iterator[Read]:
        """Deal with the reads that are not of one path, and pass on the rest."""
        for kind, name in reads:
            if kind.startswith("exists") and self._words & _USES_SIZES:
                kind = kind.replace("exists", "file")
            if kind == "function":
                self.found.called.add(name)
            elif kind == "variable":
                self._tie_variables([name])
            elif kind == "unseen":
                self.assume_any_file_was_read()
            elif kind == "unobserved":
                self.assume_the_worst()
            elif kind.endswith(_ON_THE_PATH):
                kind = kind.removesuffix(_ON_THE_PATH)
                yield from ((kind, str(Path(folder, name))) for folder in self._folders)
            elif name and not is_by_product(name):
                yield kind, name

    def assume_the_worst(self) -> None:
        """Where nothing was observed, go by all that the sources' words could lead to."""
        folders = [*self._folders, self._places.folder]
        reached: set[str] = set()
        while new := _files_named(self._words | self.found.called, folders, self._disk) - reached:
            reached |= new
            sources = [read_mfile(Path(file)) for file in new if file.endswith(".m")]
            for file in new:
                self._tie("file", self._function_name(file))
            self._words.update(*(source.words for source in sources))
        if self._words & _READS_FILES:
            self.assume_any_file_was_read()
        elif self._words & _COMPUTES_NAMES:
            self._tie_trees("functions")
        if "getenv" in self._words:
            strings = (
                text for source in self.found.sources(self._places) for text in source.strings
            )
            self._tie_variables(text for text in strings if text.isidentifier())

    def assume_any_file_was_read(self) -> None:
        """For code whose reading cannot be seen."""
        self._tie_trees("tree")

    def _tie_trees(self, kind: str) -> None:
        """Tie the pair's folders, the current one, and any that the sources name."""
        bases = [Path(folder) for folder in (*self._folders, self._places.folder)]
        sources = self.found.sources(self._places)
        named = map(str, files_named_in(sources, filter(Path.is_dir, bases)))
        self._tie(kind, CURRENT)
        for path in (*self._folders, *named):
            if self._places.is_in_project(path) or not is_under(self._places.home, path):
                self._tie(kind, self._places.name(path))

    def _tie_variables(self, names: Iterable[str]) -> None:
        for name in names:
            if name.upper() not in _OF_THE_MACHINE and not name.startswith("OCTAVE_"):
                self._tie("variable", name)

    def _function_name(self, file: str) -> str:
        """One that was found only because of the current folder is named from there."""
        folder = self._places.folder
        is_in_cwd = str(Path(file).parent) == folder and folder not in self._folders
        return self._places.name(os.path.relpath(file, folder) if is_in_cwd else file)

    def _tie(
        self, kind: str, name: str, states: States | None = None, places: Places | None = None
    ) -> None:
        named = (self.found.states if states is None else states).setdefault(kind, {})
        if name in named:
            return
        places = places or self._places
        named[name] = self._disk.state(kind, name, places)
        written = kind == "file" and named[name] != "folder" and stamp(places.path(name))
        if written and self._started < written[1] <= time.time_ns():
            named[name] = _UNSTEADY

    def finished(self) -> Dependencies:
        """All that was noted, with the files that were there to be called and were not."""
        ran = set(map(self._places.path, self.found.states.get("file", ())))
        for file in self.found.namesakes(self._disk, self._places) - ran:
            self._tie("exists", self._function_name(file))
        return self.found
