"""A request as MATLAB is given it: how to call the original, the cases, and the files."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from operator import or_
from pathlib import Path
from typing import Any

import numpy as np

from octparity.limits import (
    MAX_BYTES_WRITTEN,
    MAX_DEPTH,
    MAX_DRAW_CALLS,
    MAX_DRAWN,
    MAX_ELEMENTS,
    MAX_FILES_WRITTEN,
)
from octparity.original.location import Location
from octparity.original.matlab.contents import (
    Contents,
    absolute_names,
    contents_of,
    may_use_files,
    named_by,
    place_in_copy,
)
from octparity.original.octave.job import extras_for, keeps_state, outputs_wanted
from octparity.original.protocol import Request
from octparity.original.recording.codec import encode
from octparity.source.mfile import MFile, names_in, read_mfile, read_mfiles
from octparity.values.model import Chars, Handle, Map, Object, StructArray, object_array
from octparity.values.to_octave import Converter

M_FOLDER = Path(__file__).parent / "m"
_MAY_BE_A_PATH = re.compile(r"(?=.*\w)[^\0\n]{1,1000}")
_FIELD = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,62}")

Read = tuple[str, str]


@dataclass(frozen=True)
class Entry:
    """One case. `contents` has the files that its arguments name."""

    value: dict[str, Any]
    contents: Contents
    reads: list[Read]


@dataclass(frozen=True)
class Batch:
    """Cases that run in one folder."""

    request: Request
    location: Location
    settings: dict[str, Any]
    contents: Contents  # for all of its cases
    words: frozenset[str]  # of the sources
    entries: list[Entry]

    @cached_property
    def keys(self) -> list[str]:
        """For each case, a digest of all that its answer depends on."""
        shared = _digest(_runners_digest(), encode(self.settings), _listed(self.contents))
        return [_digest(shared, encode(one.value), _listed(one.contents)) for one in self.entries]

    def all_contents(self) -> Contents:
        """With the files that each case's arguments name."""
        own = [one.contents for one in self.entries if one.contents.files or one.contents.folders]
        return reduce(or_, own, self.contents)

    def only(self, places: Iterable[int]) -> "Batch":
        """Some of the cases."""
        return replace(self, entries=[self.entries[at] for at in places])


def batch_for(request: Request, location: Location) -> Batch:
    """Raises CannotCarry where the files or a step's arguments cannot go to MATLAB."""
    files = sorted(location.reach(request.texts))
    sources = read_mfiles(files)
    words = names_in([location.name, *request.texts]).union(*(one.words for one in sources))
    named = named_by(sources, location)
    with_data = bool(named) or may_use_files(words) or _calls_by_name(words)
    contents = contents_of({*location.visible, *named}, with_data=with_data)
    reads = [("unobserved", ""), *map(_read_of, sorted(named))]
    pair = request.pair
    shared = Converter(columns=pair.columns).convert(dict(pair.globals))
    entries = []
    all_extras = extras_for(request, sources) or [{}] * len(request.cases)
    for case, args, extras in zip(request.cases, request.arguments, all_extras, strict=True):
        value = {
            "args": cell(args),
            "globals": shared | dict(case.globals or {}),
            "steps": extras["steps"] if case.then else cell([]),
        }
        entries.append(_entry(value, location.cwd if with_data else None, reads))
    settings = _settings(request, location, sources) | {"uses_files": _setting(with_data)}
    return Batch(request, location, settings, contents, words, entries)


def _calls_by_name(words: frozenset[str]) -> bool:
    """Then code may run that the forecast lacks, and it may read anything."""
    return not words.isdisjoint({"eval", "evalc", "evalin", "feval", "str2func"})


def _settings(request: Request, location: Location, sources: list[MFile]) -> dict[str, Any]:
    pair, entry = request.pair, location.entry
    is_plain = entry and not location.owner and "." not in location.name
    setters = [source for source in sources if source.words & {"setenv", "unsetenv"}]
    folders = [folder for folder in location.folders if folder.name != "private"]
    settings = {
        "name": location.name.rpartition(".")[2] if location.owner else location.name,
        "owner": location.owner,
        "file": place_in_copy(entry.path) if entry and is_plain else "",
        "nout": outputs_wanted(pair, location),
        "is_script": bool(entry and entry.is_script),
        "inputs": list(pair.inputs),
        "outputs": list(pair.outputs),
        "keeps_output": pair.printed,
        "shares_draws": pair.random == "shared",
        "max_draw_calls": MAX_DRAW_CALLS,
        "max_drawn": MAX_DRAWN,
        "cwd": place_in_copy(location.cwd),
        "folders": list(map(place_in_copy, folders)),
        "keeps_state": any(map(keeps_state, _code_in(location))),
        "locked": [source.path.stem for source in sources if "mlock" in source.words],
        "variables": sorted(names_in(text for source in setters for text in source.strings)),
        "outside": [re.sub(r"%[-\d.]*[a-z]", "*", text) for text in absolute_names(sources)],
        "max_depth": MAX_DEPTH,
        "max_elements": MAX_ELEMENTS,
        "max_files": MAX_FILES_WRITTEN,
        "max_bytes": MAX_BYTES_WRITTEN,
    }
    return {name: _setting(value) for name, value in settings.items()}


def _code_in(location: Location) -> Iterator[MFile]:
    files = contents_of(location.visible, with_data=False).files
    return (read_mfile(file) for file in files if file.suffix == ".m")


def _setting(value: Any) -> Any:
    if isinstance(value, list):
        return cell(value)
    return value if isinstance(value, str) else np.array(float(value), ndmin=2)


def _entry(value: dict[str, Any], cwd: Path | None, reads: list[Read]) -> Entry:
    """With a mark in place of each value that octparity_resolved.m must make just before the call.

    Without a `cwd`, the original cannot use files, so no text is taken for a path.
    """
    places: set[Path] = set()
    marks: list[str] = []

    def marked(item: Any) -> Any:
        if refusal := _why_matlab_cannot_hold(item):
            marks.append("refusal")
            return {"octparity_refusal": refusal}
        if type(item) is Handle:
            marks.append("handle")
            return {"octparity_handle": item.source}
        if type(item) is Map:
            marks.append("map")
            is_text = item.key_type == "char"
            keys = [key if is_text else np.array(key, item.key_type, ndmin=2) for key in item.items]
            parts = cell(keys), cell(item.items.values()), item.key_type, item.value_type
            return {"octparity_map": cell(parts)}
        if cwd and type(item) is str and (path := _path_in(item, cwd)):
            places.add(path)
            if Path(item).is_absolute():
                marks.append("path")
                return {"octparity_path": place_in_copy(path) + "/" * item.endswith(("/", os.sep))}
        return item

    value = mapped(value, marked) | {"has_marks": np.array(float(bool(marks)), ndmin=2)}
    there = {path for path in places if path.exists()}
    # A name that leads nowhere yet may be one to write to.
    contents = Contents({}, frozenset(path.parent for path in places - there))
    contents |= contents_of(there, with_data=True)
    return Entry(value, contents, [*reads, *map(_read_of, sorted(places))])


def _why_matlab_cannot_hold(value: Any) -> str:
    names = value.fields if type(value) is StructArray else value if type(value) is dict else ()
    if odd := [name for name in names if not _FIELD.fullmatch(name)]:
        return f"{odd[0]!a} cannot name a field in MATLAB. Rename it, or pass a Map"
    if type(value) is Chars and not all(map(_is_unicode, value.rows())):
        return "MATLAB's text is Unicode, and this is not UTF-8. Pass it as an array of uint8"
    return ""


def _is_unicode(text: str) -> bool:
    return not re.search("[\udc80-\udcff]", text)


def _path_in(text: str, cwd: Path) -> Path | None:
    if not _MAY_BE_A_PATH.fullmatch(text):
        return None
    path = Path(os.path.normpath(cwd / text))
    has_folder = Path(text).parent != Path() and path.parent != Path(path.anchor)
    # Unlike Path's methods, these take any text.
    is_real = os.path.exists(path) or (has_folder and os.path.isdir(path.parent))  # noqa: PTH110, PTH112
    return path if is_real else None


def _read_of(path: Path) -> Read:
    return "tree" if path.is_dir() else "file", str(path)


def cell(items: Iterable[Any]) -> Any:
    """A cell array of one row."""
    return object_array(items, (1, -1))


def mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    """A copy with `change` applied to each part, from the innermost outwards."""
    kind = type(value)
    if kind is np.ndarray and value.dtype == object:
        return object_array([mapped(item, change) for item in value.ravel("F")], value.shape)
    if kind is dict:
        value = {name: mapped(item, change) for name, item in value.items()}
    elif kind is StructArray:
        value = replace(value, items=mapped(value.items, change))
    elif kind is Map:
        value = replace(value, items={key: mapped(one, change) for key, one in value.items.items()})
    elif kind is Object:
        value = replace(value, properties=mapped(value.properties, change))
    return change(value)


def _listed(contents: Contents) -> list[tuple[str, str]]:
    """Folders are left out, since a run makes some of its own."""
    return sorted((str(path), digest) for path, digest in contents.files.items())


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


@cache
def _runners_digest() -> str:
    return _digest(*(file.read_bytes() for file in sorted(M_FOLDER.rglob("*.m"))))
