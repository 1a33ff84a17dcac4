"""What Octave is told about an original: where it is, how to call it, and what to put back.

Some of this is a forecast from the words in the source. Octave then reports what really ran and
what was left behind, and where the forecast fell short the cases are run again: see `Lessons`.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from octparity.limits import MAX_DEPTH, MAX_ELEMENTS
from octparity.original.folders import Folder, class_folder, folder_at
from octparity.original.location import Location, call_name, owner_of
from octparity.original.octave.channels import channels, shim_folders
from octparity.original.octave.copies import Copies
from octparity.original.octave.link import M_FOLDER
from octparity.original.octave.messages import HALF_MARK, MARK
from octparity.original.protocol import Request
from octparity.source.instrument import needs_rewriting
from octparity.source.mfile import STRING, WORD, Function, MFile, names_in, read_mfile, read_mfiles
from octparity.suite.cases import Call, Case
from octparity.suite.pair import Pair
from octparity.values.model import object_array
from octparity.values.names import folded
from octparity.values.to_octave import Converter

_SLICE_SECONDS = 0.5
_SLICE_BYTES = 2**26
# After so many cases that took less than so long each, Octave runs so many at once.
_WARM_UP, _QUICK_SECONDS, _SPRINT_LENGTH = 32, 2e-4, 128
_KEEPS_STATE = re.compile(rb"\b(?:persistent|mlock|classdef)\b")
_PLAIN_VALUES = frozenset("true false NaN nan Inf inf pi eps zeros ones cell struct e".split())
# With one of these in the source, Octave looks after every case for what it left behind.
_LEAVES_STATE = frozenset(
    "assignin evalin global warning lastwarn format output_precision diary setappdata spparms "
    "lasterr svd_driver lsode_options quad_options "
    # These reach code that the forecast has not read.
    "eval evalc feval str2func run addpath cd chdir".split()
)
_MOST_SUSPECTS = 200  # past which it is quicker to ask for all that Octave has loaded
_MOST_ASKED_BY_NAME = 2500  # the same, where each is asked about once for a whole request

# Current folders that Octave found to hold a file with the name of one of its own functions.
hides_octaves: WeakSet[Folder] = WeakSet()


@dataclass
class Lessons:
    """What runs of an original have shown that its source did not."""

    files: set[Path] = field(default_factory=set)
    folders: dict[Path, None] = field(default_factory=dict)
    leaves_state: bool = False


@dataclass(frozen=True)
class Job:
    """Cases that run in one folder, and the files that they are expected to run."""

    request: Request
    location: Location
    copies: Copies
    lessons: Lessons

    def sources(self) -> list[MFile]:
        """The forecast of the .m files that will run."""
        lessons = self.lessons
        files = self.location.reach(self.request.texts, lessons.folders, seen=lessons.files)
        return read_mfiles(files)

    def folders(self) -> list[Folder]:
        """The folders from which files may run."""
        return [folder_at(path) for path in (*self.location.visible, *self.lessons.folders)]


@lru_cache(maxsize=4096)
def keeps_state(source: MFile) -> bool:
    """Whether a file must be cleared between cases.

    A script's functions stay defined after it, and a property's default may be a handle object
    that every object of its class shares.
    """
    properties = source.classdef.properties if source.classdef else ()
    defaults = STRING.sub("", " ".join(one.default for one in properties))
    return (
        not source.words.isdisjoint({"persistent", "mlock"})
        or not _PLAIN_VALUES.issuperset(WORD.findall(defaults))
        or (source.is_script and bool(source.functions))
    )


def place_for(job: Job) -> dict[str, Any]:
    """The path and the current folder, for octparity_place.m."""
    location, mirror, observer = job.location, job.copies.mirror, job.copies.observer
    used = {folder: mirror.of(folder) for folder in mirror.folders}
    on_path = tuple(map(folder_at, location.folders))
    in_cwd = folder_at(location.cwd)
    # The current folder comes before the path, and must not put a stranger's file first.
    ahead = on_path[: (*location.folders, location.cwd).index(location.cwd)]
    hides = any(not in_cwd.names.isdisjoint(folder.names) for folder in ahead)
    is_bare = hides or (in_cwd in hides_octaves and location.cwd not in location.folders)
    cwd = mirror.without_functions(location.cwd) if is_bare else used.get(location.cwd)
    shims = shim_folders(job.request)
    if observer and observer.folder:
        shims.append(observer.folder)
    if used or cwd:
        shims.append(M_FOLDER / "mirror")
    return {
        "folders": [str(used.get(folder, folder)) for folder in location.folders],
        "cwd": str(cwd or location.cwd),
        "packages": list(job.request.pair.packages),
        "shims": list(map(str, shims)),
        "mirror": str(mirror.root) if used or cwd else "",
        "mirrored": list(map(str, used)),
        "mirrors": list(map(str, used.values())),
        "folder_names": " ".join(map(_names_in, on_path)).strip(),
        "cwd_names": "" if is_bare or location.cwd in location.folders else _names_in(in_cwd),
        "callable": _callable_names(tuple(job.folders())),
    }


def settings_for(job: Job, sources: Sequence[MFile], scratch: Path) -> dict[str, Any]:
    """How to run the cases, for octparity_run_cases.m."""
    request, location, observer = job.request, job.location, job.copies.observer
    pair, entry = request.pair, location.entry
    script = entry.path if entry and entry.is_script else None
    if script in job.copies.mirror.copied:
        script = job.copies.mirror.of(script)
    keepers = [source.path for source in sources if keeps_state(source)]
    # Clearing every function is slow, but only a plain one can be cleared by its name.
    forgets_all = not all(map(_is_plain, keepers))
    has_classes = any(source.classdef for source in sources)
    has_globals = bool(pair.globals) or any(case.globals for case in request.cases)
    words = [names_in(request.texts), {location.name}, *(source.words for source in sources)]
    tidies = has_globals or bool(script) or not all(map(_LEAVES_STATE.isdisjoint, words))
    listeners: list[dict[str, Any]] = [
        {
            "role": name,
            "name": f"octparity_{name}",
            "settings": dict(one.settings(request, scratch)),
        }
        for name, one in channels().items()
    ]
    watcher = observer and {"name": observer.name, "settings": dict(observer.settings)}
    suspects = {file for folder in job.folders() for file in _surprises_in(folder)}
    suspects -= {source.path for source in sources}
    # Octave cannot be asked about one function in a package.
    traces = len(suspects) > _MOST_SUSPECTS or any(f"{os.sep}+" in str(one) for one in suspects)
    traces |= request.traced or bool(observer)
    return {
        "name": location.name.rpartition(".")[2] if location.owner else location.name,
        "owner": location.owner,
        "is_plain": not (
            script or location.owner or pair.globals or pair.printed or has_classes or forgets_all
        ),
        "has_classes": has_classes,
        "is_file": bool(entry),
        "nout": outputs_wanted(pair, location),
        "script": str(script or ""),
        "inputs": list(pair.inputs),
        "outputs": list(pair.outputs),
        "keeps_output": pair.printed,
        "channels": listeners,
        "each_case": [one["name"] for one in listeners if one["settings"].get("each_case")],
        "observers": [watcher] if watcher else [],
        "traces": traces,
        "suspects": [] if traces else sorted({file.stem for file in suspects}),
        "tidies": tidies or bool(keepers) or job.lessons.leaves_state,
        "forgets": bool(keepers),
        "forgets_all": forgets_all,
        "forgotten": [] if forgets_all else list(map(call_name, keepers)),
        "locked": [call_name(source.path) for source in sources if "mlock" in source.words],
        "mark": MARK,
        "half_mark": HALF_MARK,
        "warm_up": _WARM_UP,
        "quick_seconds": _QUICK_SECONDS,
        "sprint_length": _SPRINT_LENGTH,
        "slice_seconds": _SLICE_SECONDS,
        "slice_bytes": _SLICE_BYTES,
        "max_depth": MAX_DEPTH,
        "max_elements": MAX_ELEMENTS,
    }


def extras_for(request: Request, sources: Sequence[MFile]) -> list[dict[str, Any]]:
    """Each case's globals and steps, or nothing if no case has any. Raises CannotCarry."""
    cases = request.cases
    if not any(case.then or case.globals for case in cases):
        return []
    methods = list(_methods(sources))
    return [_extras(case, methods, request.pair.columns) for case in cases]


def _extras(case: Case, methods: list[tuple[str, str, int]], columns: bool) -> dict[str, Any]:
    steps = [_step(call, methods, Converter(columns=columns)) for call in case.then]
    return {"globals": dict(case.globals or {}), "steps": object_array(steps, (1, len(steps)))}


def _step(call: Call, methods: list[tuple[str, str, int]], converter: Converter) -> dict[str, Any]:
    args = converter.arguments(call.args)
    declared = [method for method in methods if folded(method[1]) == folded(call.method)]
    nout = -1 if call.nout is None else call.nout
    step = converter.convert({"method": call.method, "nout": nout, "declared": declared})
    return {**step, "args": object_array(args, (1, len(args)))}


def _methods(sources: Iterable[MFile]) -> Iterator[tuple[str, str, int]]:
    """The class, name and number of outputs of each method."""
    for source in sources:
        if source.classdef:
            owner = call_name(source.path)
            yield from ((owner, one.name, _count_outputs(one)) for one in source.classdef.methods)
        elif (owner := owner_of(source.path)) and source.functions:
            yield owner, source.path.stem, _count_outputs(source.functions[0])


def _count_outputs(function: Function) -> int:
    """The named outputs, or else the first of `varargout`."""
    return len([name for name in function.outputs if name != "varargout"] or function.outputs)


def outputs_wanted(pair: Pair, location: Location) -> int:
    """How many outputs to ask for. -1 leaves it to Octave, which cannot say for a class."""
    entry = location.entry
    if entry and entry.is_script:
        return len(pair.outputs)
    if pair.nout is not None:
        return pair.nout
    if entry and (entry.classdef or location.owner):
        function = location.function
        return _count_outputs(function) if function else 1
    return -1


def _is_plain(file: Path) -> bool:
    source = read_mfile(file)
    is_inside = file.parent.name == "private" or class_folder(file)
    return not (is_inside or source.is_script or source.classdef)


_names: WeakKeyDictionary[Folder, str] = WeakKeyDictionary()
_surprises: WeakKeyDictionary[Folder, list[Path]] = WeakKeyDictionary()


def _names_in(folder: Folder) -> str:
    if folder not in _names:
        _names[folder] = " ".join(sorted(folder.names))
    return _names[folder]


@lru_cache(maxsize=8)
def _callable_names(folders: tuple[Folder, ...]) -> str:
    """Of all the user's files that can run while the path stays as it is, for octparity_loaded.m.

    There are none where Octave should be asked for all that it has loaded.
    """
    files = [name for folder in folders for name in folder.stamps]
    is_open = any((folder.path / "PKG_ADD").exists() for folder in folders)  # it may add folders
    if is_open or len(files) > _MOST_ASKED_BY_NAME or any(f"{os.sep}+" in one for one in files):
        return ""
    return " ".join(sorted({file.stem for folder in folders for file in folder.files}))


def _surprises_in(folder: Folder) -> list[Path]:
    """The files for which it would matter if one ran that was not forecast."""
    if folder not in _surprises:
        sources = (MFile(file) for file in folder.files if file.suffix == ".m")
        _surprises[folder] = [
            source.path
            for source in sources
            if _KEEPS_STATE.search(source.content) or needs_rewriting(source)
        ]
    return _surprises[folder]
