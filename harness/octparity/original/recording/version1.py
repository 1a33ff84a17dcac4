"""Reading a recording of format version 1 as one of version 2."""

import hashlib
import os
from pathlib import Path
from typing import Any

import orjson

from octparity.files import shown
from octparity.original.location import location_of
from octparity.original.recording.codec import encode, encode_text
from octparity.original.recording.dependencies import Dependencies
from octparity.original.recording.disk import Disk
from octparity.original.recording.entries import Entry
from octparity.original.recording.places import CURRENT, Places
from octparity.source.mfile import content_digest
from octparity.suite.pair import Pair

_WRITES_FILES = frozenset(
    "audiowrite copyfile csvwrite diary dlmwrite imwrite movefile print save saveas unlink".split()
)
_WRITING_MODES = frozenset(
    f"{mode}{plus}{kind}" for mode in "waWA" for plus in ("", "+") for kind in ("", "t", "b")
)


def header(old: dict[str, Any]) -> dict[str, Any]:
    sources = old["sources"]
    return {
        "cases_from": old["cases_from"],
        "version1_keys": True,
        "added_folders": old["added_folders"],
        "depends": {"states": {"file": sources}, "folders": [], "called": []},
    }


def answer(old: Entry) -> Entry:
    channels = {"outputs": ["list", old["outputs"]]} if "outputs" in old else {}
    if "figures" in old:
        channels["figures"] = old["figures"]
    entry = {"key": old["key"], "id": old["id"], "by": ["octave", old["octave"]]}
    return entry | {"channels": channels} | ({"error": old["error"]} if "error" in old else {})


def case(old: Entry) -> Entry:
    if "octave_args" in old:
        return {"case": old["id"], "octave_args": ["list", old["octave_args"]]}
    return {"case": old["id"], "args": old["args"]}


def new_namesakes(pair: Pair, header: dict[str, Any], places: Places, disk: Disk) -> list[str]:
    """Version 1 lists every file that its sources named, so any other that they name is new."""
    location = location_of(pair)
    sources = Dependencies.from_json(header["depends"]).sources(places)
    words = {location.name}.union(*(source.words for source in sources))
    words -= {Path(name).stem for name in header["depends"]["states"]["file"]}
    folders = [*map(str, location.folders), *map(places.path, [*header["added_folders"], CURRENT])]
    named = map(disk.functions_in, folders)
    return [shown(file) for one in named for word in words for file in one.get(word, ())]


def what_it_lacks(pair: Pair, header: dict[str, Any], places: Places) -> str:
    """Why a live run would now check more than version 1 stored, or nothing."""
    if pair.printed or pair.random == "shared" or pair.globals:
        return "it holds no printed text, random draws or globals"
    for source in Dependencies.from_json(header["depends"]).sources(places):
        opens = "fopen" in source.calls and source.strings & _WRITING_MODES
        if opens or _WRITES_FILES & source.calls.keys():
            return f"it does not hold the files that {shown(source.path)} writes"
        if any(one.kind == "arguments" for one in source.statements):
            return f"the arguments block of {shown(source.path)} had no effect then"
    return ""


class Keys:
    """Version 1's keys, which took in the contents of the files that the arguments name."""

    def __init__(self, pair: Pair, places: Places) -> None:
        location = location_of(pair)
        self._home = Path(places.home)
        self._folders = [location.cwd, *location.folders]
        called = places.name(str(location.file)) if location.file else location.name
        path = [places.name(str(folder)) for folder in location.folders]
        call = [called, path, pair.nout, pair.packages, pair.inputs, pair.outputs, pair.figures]
        self._call = orjson.dumps(call)
        self._texts: dict[str, Any] = {}

    def of(self, arguments: list[Any]) -> str:
        stored = orjson.dumps([encode(value, self._text) for value in arguments])
        return hashlib.sha256(self._call + stored).hexdigest()[:32]

    def _text(self, text: str) -> Any:
        if text not in self._texts:
            self._texts[text] = self._file_named(text) or encode_text(text)
        return self._texts[text]

    def _file_named(self, text: str) -> list[str] | None:
        if not text.strip("./\\") or len(text) > 1000:
            return None
        for place in (folder / one for folder in self._folders for one in (text, f"{text}.mat")):
            is_there = os.path.exists(place)  # noqa: PTH110 - the text may be too long for a name
            if is_there and not self._home.is_relative_to(place):
                name = Path(text).name if Path(text).is_absolute() else text
                return ["file", name.encode(errors="replace").decode(), _digest_of(place)]
        return None


def _digest_of(path: Path) -> str:
    if not path.is_dir():
        return content_digest(path.read_bytes()) if path.is_file() else ""
    inside = sorted(file for file in path.iterdir() if file.is_file() and file.name[0] != ".")
    return content_digest(ascii([(file.name, _digest_of(file)) for file in inside]).encode())
