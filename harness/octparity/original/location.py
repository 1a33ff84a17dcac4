"""Where a pair's original is, and which of the user's files a call to it is likely to reach."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from weakref import WeakKeyDictionary

from octparity.errors import SetupError
from octparity.files import shown
from octparity.original.folders import class_folder, folder_at, path_folder
from octparity.source.mfile import WORD, Function, MFile, names_in, read_mfile
from octparity.suite.pair import Pair

_PLAUSIBLE_PATH = re.compile(r"\w|^\.\.")


@dataclass(frozen=True)
class Location:
    """An original, with the path and the current folder that Octave gives it."""

    name: str  # as Octave code calls it: `f`, `pkg.f`, or `Tank.litres` for a static method
    folders: tuple[Path, ...]
    cwd: Path
    file: Path | None = None  # as the pair gives it
    source: Path | None = None  # the .m file that holds it, or None for one of Octave's own
    owner: str = ""  # the class of which it is a method, other than the constructor
    script_outputs: tuple[str, ...] = ()

    @property
    def entry(self) -> MFile | None:
        """The user's file that is called, or None for one of Octave's own functions."""
        return read_mfile(self.source) if self.source else None

    @property
    def function(self) -> Function | None:
        """The function, method or constructor that is called, where the user wrote one."""
        if not (entry := self.entry) or entry.is_script:
            return None
        if not entry.classdef:
            return entry.functions[0]
        name = self.name.rpartition(".")[2]
        return next((one for one in entry.classdef.methods if one.name == name), None)

    @property
    def output_names(self) -> tuple[str, ...]:
        """What the original calls its outputs, before any `varargout`."""
        function = self.function
        return _named(function.outputs) if function else self.script_outputs

    @property
    def visible(self) -> tuple[Path, ...]:
        """The folders whose files it can call."""
        return self.folders if self.cwd in self.folders else (*self.folders, self.cwd)

    def reach(
        self,
        texts: Iterable[str] = (),
        added: Iterable[Path] = (),
        *,
        seen: Iterable[Path] = (),
    ) -> set[Path]:
        """The files that a call names, directly or through others, given its arguments' text.

        This is a forecast: it has files that never run, and lacks those whose names are computed.
        `added` are further folders on the path, and `seen` are files that are known to run.
        """
        folders = [folder_at(path) for path in dict.fromkeys([*self.visible, *added])]
        fresh = {file for file in (self.source, *seen) if file and file.is_file()}
        words = {"", *self.name.split("."), *self.owner.split("."), *names_in(texts)}
        reached: set[Path] = set()
        tried: set[str] = set()
        while words or fresh:
            tried |= words
            for folder in folders:
                named = words & folder.by_word.keys()
                fresh.update(file for word in named for file in folder.by_word[word])
                # A plain function hides its namesakes further down the path.
                words -= named & folder.names - {""}
            fresh -= reached
            reached |= fresh
            sources = [read_mfile(file) for file in fresh if file.suffix == ".m"]
            words, fresh = set[str]().union(*(source.words for source in sources)) - tried, set()
        return reached


_locations: WeakKeyDictionary[Pair, Location] = WeakKeyDictionary()


def location_of(pair: Pair) -> Location:
    """Found once for each Pair. A run works on copies of its own, so it looks afresh."""
    if pair not in _locations:
        _locations[pair] = _locate(pair)
    return _locations[pair]


def _locate(pair: Pair) -> Location:
    folders = tuple((pair.folder / folder).resolve() for folder in pair.path)
    for folder in folders:
        if not folder.is_dir():
            raise SetupError(f"{pair.name}: the folder {shown(folder)} in path= does not exist")
    name = os.fspath(pair.original)
    location = Location(name, folders, Path.cwd(), script_outputs=tuple(pair.outputs))
    if not name.endswith(".m") and all(map(WORD.fullmatch, name.split("."))):
        return _by_name(location)
    file = pair.folder / pair.original
    file = file.parent.resolve() / file.name
    if file.suffix != ".m" or not file.is_file():
        raise SetupError(
            f"{pair.name}: there is no .m file at {shown(file)}. Give the original as a path "
            "from the suite file's folder, or as the name of a function on Octave's path"
        )
    own = [file.parent, path_folder(file)] if file.parent.name == "private" else [path_folder(file)]
    folders = tuple(dict.fromkeys([*own, *folders]))
    return replace(
        location,
        name=call_name(file),
        folders=folders,
        file=file,
        source=file,
        owner=owner_of(file),
    )


def _by_name(location: Location) -> Location:
    """A function or class of this name, or else a method of the class before the dot."""
    owner, _, method = location.name.rpartition(".")
    for folder in map(folder_at, location.visible):
        for file in folder.by_word.get(method, ()):
            if _is_called(file, location.name):
                return replace(location, source=file)
        members = folder.by_word.get(owner.rpartition(".")[2], ()) if owner else ()
        own_files = (file for file in members if (owner_of(file), file.stem) == (owner, method))
        classes = (file for file in members if _is_called(file, owner))
        if source := next(own_files, None) or next(classes, None):
            return replace(location, source=source, owner=owner)
    return location


def _is_called(file: Path, name: str) -> bool:
    is_public = file.parent.name != "private" and not owner_of(file)
    return file.suffix == ".m" and is_public and call_name(file) == name


def _named(variables: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in variables if name not in ("varargin", "varargout"))


def call_name(file: Path) -> str:
    """The name by which Octave calls a file: `pkg.sub.f` inside package folders."""
    names = [file.stem]
    inside = file.parent if file.parent.name == f"@{file.stem}" else file
    for folder in inside.parents:
        if not folder.name.startswith("+"):
            break
        names.insert(0, folder.name[1:])
    return ".".join(names)


def owner_of(file: Path) -> str:
    """The class of which a file in a `@class` folder is a method, or "" for any other file."""
    folder = class_folder(file)
    if folder != file.parent or file.stem == folder.name[1:]:
        return ""
    return call_name(folder / f"{folder.name[1:]}.m")


def files_named_in(sources: Iterable[MFile], bases: Iterable[Path]) -> set[Path]:
    """The files and folders that sources name, in a string or as in `load table.mat`."""
    texts = set[str]().union(*(source.strings | source.commands for source in sources))
    names = {
        name
        for text in filter(_PLAUSIBLE_PATH.search, texts)
        for name in (text, text.lstrip("/\\"), f"{text}.m", f"{text}.mat")
    }
    by_start: defaultdict[str, list[str]] = defaultdict(list)
    for name in names:
        by_start[re.split(r"[/\\:]", name, maxsplit=1)[0]].append(name)
    # Most strings are not paths, so the disk is asked only about those that start like one.
    places = (
        os.path.normpath(base / name)
        for base in set(bases)
        for start in ("", ".", "..", *os.listdir(base))  # noqa: PTH208 - only the names
        for name in by_start.get(start, ())
    )
    return set(map(Path, filter(os.path.exists, places)))
