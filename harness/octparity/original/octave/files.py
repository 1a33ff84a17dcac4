"""The files that the original writes, and what it reads. m/files/ is the other half."""

import os
import re
import sys
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from octparity.limits import MAX_BYTES_COPIED, MAX_FILES_COPIED, MAX_FILES_WRITTEN
from octparity.original.location import location_of
from octparity.original.protocol import Request
from octparity.sandbox.overlay import Overlay, TooManyFiles, files_under, stamp
from octparity.sandbox.written import written_files
from octparity.source.mfile import read_mfiles
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.model import Array, as_text, object_array
from octparity.values.observation import Channels, Problem

_SHIMS = Path(__file__).parent / "m" / "files"
_SERVE = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    "from octparity.sandbox.children import serve_octave; serve_octave()"
)
_TOO_MUCH_TO_COPY = (
    "a program that it started failed, and may have lacked a file. Such a program works in a copy "
    f"of the current folder, which takes {MAX_FILES_COPIED:,} files and "
    f"{MAX_BYTES_COPIED >> 20} MiB at most. Run from a smaller folder"
)
_WRITERS = frozenset("csvwrite diary dlmwrite fopen imwrite mkdir print save saveas system".split())
# What a MEX or .oct file imports if it opens files itself, where no shim sees.
_OPENS_FILES = re.compile(rb"fopen|fstream|filebuf|_st_open|H5Fcreate|nc_create|matOpen")


class _Forecast(NamedTuple):
    may_write: bool
    writes_unseen: bool  # then each case runs in a copy of its folder, as a child process does


_forecasts: WeakKeyDictionary[Pair, _Forecast] = WeakKeyDictionary()


def settings(request: Request, scratch: Path) -> Mapping[str, Any]:
    """What octparity_files.m is told."""
    cwd = location_of(request.pair).cwd
    usual = _settings(scratch, cwd, request.traced, bool(folders(request)))
    works_in_copy = _forecast(request.pair).writes_unseen
    if not (works_in_copy or any(case.files for case in request.cases)):
        return usual
    given = [_given(case) for case in request.cases]
    return usual | {"each_case": True, "given": given, "works_in_copy": works_in_copy}


def _forecast(pair: Pair) -> _Forecast:
    if pair not in _forecasts:
        files = location_of(pair).reach()
        sources = read_mfiles(files)
        compiled = (file.read_bytes() for file in files if file.suffix != ".m")
        unseen = any(map(_OPENS_FILES.search, compiled))
        _forecasts[pair] = _Forecast(unseen or any(one.words & _WRITERS for one in sources), unseen)
    return _forecasts[pair]


def _given(case: Case) -> Array:
    """What a captured call's driver had made, for octparity_give_files.m."""
    items: list[Any] = []
    for path, content in case.files:
        items += [
            os.path.realpath(path),
            0.0 if content is None else np.frombuffer(content, np.uint8),
        ]
    return object_array(items, (2, len(case.files)))


@lru_cache(maxsize=8)
def _settings(scratch: Path, cwd: Path, is_traced: bool, is_looking: bool) -> dict[str, Any]:
    scratch = scratch.resolve()  # which is Octave's temporary folder too
    return {
        "scratch": str(scratch),
        "cwd": str(cwd),
        "is_traced": is_traced,
        "looking": "" if is_looking else str(_SHIMS / "looking"),
        # The starts of the paths that are left in place. `tempname` makes names like the last.
        "shared": ["/dev/", "/proc/", "/sys/", "\\\\.\\", str(scratch / "oct-")],
        "python": [sys.executable, "-I", "-S", "-c", _SERVE, str(Path(__file__).parents[3])],
        "most_files": MAX_FILES_WRITTEN,
        "too_many": str(TooManyFiles()),
        "too_much_to_copy": _TOO_MUCH_TO_COPY,
    }


def folders(request: Request) -> list[Path]:
    """The shims that read, such as `exist`, slow down code that touches no file.

    So they are on the path only for a recording, or where the source has a word for writing. Any
    other case that writes adds them itself, which takes a few milliseconds.
    """
    if request.traced:
        return [_SHIMS / "looking", _SHIMS / "tracing"]
    return [_SHIMS / "looking"] if _forecast(request.pair).may_write else []


def read(value: Mapping[str, Any], request: Request) -> Channels | Problem:
    """The channels of a case that touched a file. Its private folder is removed."""
    channels = Channels()
    if reads := [(as_text(kind), as_text(name)) for kind, name in value["reads"].T]:
        channels["reads"] = reads
    if not (root := as_text(value["root"])):
        return channels
    overlay = Overlay(root, covered=set(map(as_text, value["covered"].flat)))
    opened = set(map(as_text, value["copies"].flat))
    given = {
        as_text(path): one.tobytes() for path, one in value["given"].T if one.dtype == np.uint8
    }
    overlay.copies = dict.fromkeys(given)
    for file in files_under(root):
        real = overlay.public(file)
        if real in given:
            is_unchanged = real in opened and Path(file).read_bytes() == given[real]
        else:
            is_unchanged = _is_unchanged(file, real, real in opened)
        if is_unchanged:
            overlay.copies[real] = stamp(file)
    files = written_files(overlay, as_text(value["folder"]), str(Path(root).parent))
    overlay.clear()
    if isinstance(files, Problem):
        return files
    if files:
        channels["files"] = files
    return channels


def _is_unchanged(file: str, real: str, was_opened: bool) -> bool:
    """A copy for a child process keeps its time. One that Octave made to append to cannot."""
    own, theirs = stamp(file), stamp(real)
    if not (own and theirs and own[0] == theirs[0]):
        return False
    return own == theirs or (was_opened and Path(file).read_bytes() == Path(real).read_bytes())
