"""The key under which an answer is stored: all that the original is given."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import orjson

from octparity.original.location import location_of
from octparity.original.recording.codec import encode, encode_text
from octparity.original.recording.entries import storable
from octparity.original.recording.places import Places
from octparity.sandbox.overlay import is_under, stamp
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.to_octave import Converter

_LONGEST_PATH = 1000


class Keys:
    """For the cases of one pair, the same in any checkout."""

    def __init__(self, pair: Pair) -> None:
        assert pair.suite
        location = location_of(pair)
        self.places = Places(str(pair.suite.parent), str(location.cwd))
        self._columns = pair.columns
        self._texts: list[str] = []
        called = self.places.name(str(location.file)) if location.file else location.name
        options = [pair.nout, pair.packages, pair.inputs, pair.outputs, sorted(pair.may_lack)]
        options += [pair.figures, pair.printed, pair.random]
        folders = [self.places.name(str(folder)) for folder in location.folders]
        variables = Converter(columns=pair.columns).convert(dict(pair.globals))
        shared = encode(variables, self._text) if pair.globals else None
        self._call = orjson.dumps([called, folders, options, shared])

    def of(self, case: Case, arguments: list[Any]) -> tuple[str, Places]:
        """A case's key, and the places that its names are from."""
        self._texts = []
        given = [encode(value, self._text) for value in arguments]
        if case.then or case.globals or case.folder or case.path or case.files:
            given.append(self._surroundings(case))
        key = hashlib.sha256(self._call + orjson.dumps(given)).hexdigest()[:32]
        if not (self._texts or case.folder):
            return key, self.places
        return key, Places(self.places.home, str(case.folder or self.places.folder), self._texts)

    def _surroundings(self, case: Case) -> dict[str, Any]:
        converter = Converter(columns=self._columns)
        steps = [
            [step.method, step.nout, encode(converter.arguments(step.args), self._text)]
            for step in case.then
        ]
        given = [(self.places.name(str(path)), content) for path, content in case.files]
        return ({"files": encode(given)} if given else {}) | {
            "then": steps,
            "globals": encode(dict(case.globals or {}), self._text),
            "folders": [one and self.places.name(str(one)) for one in (case.folder, *case.path)],
        }

    def _text(self, text: str) -> Any:
        """A path outside the suite's folder is checked apart: see `paths_elsewhere`."""
        if not text or len(text) > _LONGEST_PATH:
            return encode_text(text)
        self._texts.append(text)
        if not os.path.isabs(text):  # noqa: PTH117 - quicker
            return encode_text(text)
        if _is_elsewhere(text, self.places):
            return ["elsewhere"]
        return ["path", encode_text(self.places.name(text) + "/" * text.endswith(os.sep))]


def paths_elsewhere(places: Places, is_used: Callable[[int], bool]) -> dict[str, Any]:
    """What must stay the same of the paths that the key leaves out, by their number.

    One that led to a file or folder may move, as a test's temporary folder does, since what was
    found there is checked. Any other is only text, and all of it counts.
    """
    paths = {}
    for number, text in enumerate(places.texts, 1):
        if os.path.isabs(text) and _is_elsewhere(text, places):  # noqa: PTH117 - any text
            if is_used(number):
                paths[str(number)] = [
                    "name",
                    "" if stamp(f"{text}/.") else storable(Path(text).name),
                ]
            else:
                is_near = places.is_in_project(text)
                paths[str(number)] = ["text", storable(places.name(text) if is_near else text)]
    return paths


def _is_elsewhere(text: str, places: Places) -> bool:
    path = os.path.normpath(text)
    return not (is_under(path, places.home) or is_under(places.home, path)) or not text.strip("/")
