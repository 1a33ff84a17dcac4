"""A recording's file: a header, its cases and answers a line each, and a checksum."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from octparity.errors import SetupError
from octparity.files import replacing, shown
from octparity.original.recording import version1
from octparity.original.recording.entries import Entry, storable

FORMAT = "octparity-recording"
VERSION = 2
_ANSWER = re.compile(rb'\{"key":"(\w{32})","id":("[^"\\]*(?:\\.[^"\\]*)*")')


class Unusable(Exception):
    """The message says why a recording cannot be used."""


def folder_for(suite: Path) -> Path:
    """Where a suite's recordings are."""
    return suite.parent / "recordings" / suite.stem


@lru_cache(maxsize=256)
def path_for(suite: Path, name: str) -> Path:
    """A file name that no other pair's shares, even where letter case does not count."""
    safe = re.sub(r"[^a-z0-9_-]+", "_", name.lower())[:80]
    suffix = "" if safe == name else "-" + hashlib.sha256(ascii(name).encode()).hexdigest()[:8]
    return folder_for(suite) / f"{safe}{suffix}.jsonl"


@dataclass
class Index:
    """Where each line of a recording starts. Only this is held in memory."""

    header: dict[str, Any]
    is_version1: bool
    cases: list[int] = field(default_factory=list)
    by_key: dict[str, list[int]] = field(default_factory=dict)
    by_id: dict[str, int] = field(default_factory=dict)


class Store:
    """An open recording, of any version, which reads as one of the latest."""

    def __init__(self, file: BinaryIO, index: Index) -> None:
        self.index = index
        self.header = index.header
        self.bytes_read = 0
        self._file = file

    def answer_at(self, start: int) -> Entry:
        """The answer on the line that starts there."""
        entry = self._entry_at(start)
        return version1.answer(entry) if self.index.is_version1 else entry

    def answer_for(self, id: str) -> Entry | None:
        """The answer that was given to the case with this id."""
        start = self.index.by_id.get(storable(id))
        return None if start is None else self.answer_at(start)

    def cases(self) -> Iterator[Entry]:
        """Those that a search or a driver made."""
        entries = map(self._entry_at, self.index.cases)
        return map(version1.case, entries) if self.index.is_version1 else entries

    def _entry_at(self, start: int) -> Entry:
        self._file.seek(start)
        line = self._file.readline()
        self.bytes_read += len(line)
        entry: Entry = orjson.loads(line)
        return entry


class Stores:
    """Opens recordings for a moment each: there may be thousands, and others may write them."""

    def __init__(self) -> None:
        self._indexes: dict[Path, tuple[tuple[int, int, int], Index]] = {}

    @contextmanager
    def open(self, path: Path) -> Iterator[Store]:
        """Raises Unusable if it is absent or damaged."""
        name = f"the recording {shown(path)}"
        try:
            file = path.open("rb")
        except FileNotFoundError:
            raise Unusable(f"{name} does not exist") from None
        except OSError as error:
            raise SetupError(f"cannot read {shown(path)}: {error.strerror}") from None
        with file:
            status = os.fstat(file.fileno())
            stamp = status.st_ino, status.st_size, status.st_mtime_ns
            if path not in self._indexes or self._indexes[path][0] != stamp:
                self._indexes[path] = stamp, _indexed(file, name)
            yield Store(file, self._indexes[path][1])


def _indexed(file: BinaryIO, name: str) -> Index:
    line = file.readline()
    header = _parse(line)
    if header.get("format") != FORMAT or not isinstance(header.get("version"), int):
        raise Unusable(f"{name} is damaged: it does not start as a recording does")
    if header["version"] > VERSION:
        raise Unusable(f"{name} has format version {header['version']}, from a newer octparity")
    index = Index(header, is_version1=header["version"] == 1)
    checksum, start = hashlib.sha256(), 0
    keys, ids, starts = [], [], []
    while line and not line.startswith(b'{"sha256"'):
        checksum.update(line.rstrip(b"\r\n"))
        if answer := _ANSWER.match(line):
            keys.append(answer[1])
            ids.append(answer[2])
            starts.append(start)
        if start and (index.is_version1 or not answer):
            index.cases.append(start)
        start += len(line)
        line = file.readline()
    if _parse(line).get("sha256") != checksum.hexdigest() or file.read().strip():
        raise Unusable(f"{name} is damaged: it is cut short, edited or badly merged")
    for key, start in zip(keys, starts, strict=True):
        index.by_key.setdefault(key.decode(), []).append(start)
    index.by_id = dict(zip(orjson.loads(b"[%b]" % b",".join(ids)), starts, strict=True))
    if index.is_version1:
        index.header = version1.header(header)
    return index


def _parse(line: bytes) -> dict[str, Any]:
    try:
        parsed = orjson.loads(line)
    except ValueError:
        return {}
    return parsed if isinstance(parsed, dict) else {}


def write_store(path: Path, header: dict[str, Any], lines: Iterable[bytes]) -> None:
    """A kill or a full disk leaves the old file whole."""
    checksum = hashlib.sha256()
    first = orjson.dumps({"format": FORMAT, "version": VERSION} | header)
    with replacing(path) as file:
        for group in ([first], lines):
            for line in group:
                checksum.update(line)
                file.write(line + b"\n")
        file.write(orjson.dumps({"sha256": checksum.hexdigest()}) + b"\n")
