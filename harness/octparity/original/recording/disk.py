"""The present state of the files and variables that a recording is tied to."""

import glob
import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import filterfalse, islice
from pathlib import Path

from octparity.errors import SetupError
from octparity.files import shown
from octparity.limits import MAX_FILES_TIED
from octparity.original.recording.places import Places
from octparity.runner.calls.finding import drivers_under
from octparity.sandbox.overlay import stamp
from octparity.source.mfile import WORD, content_digest

ALWAYS_NAMED = "PKG_ADD"  # runs when its folder is put on the path
AND_BELOW = "**"  # ends the name of a folder whose subfolders are on the path too
_FUNCTION_SUFFIXES = (".m", ".oct", ".mex", ".p")
# What running the suite leaves behind. A checkout may have these or not.
_BY_PRODUCTS = frozenset({"__pycache__", "recordings", "parity-results"})
_MARKS_OF_A_TOOL = ("pyvenv.cfg", "octparity_job.m")
_NOT_THE_ORIGINALS = (".py", ".pyc", ".ipynb", ".md", ".rst", ".toml", ".lock", ".egg-info")
_REPORTS = ("junit", "coverage.", "cobertura", "lcov", "results.json", "report.html")


class Disk:
    """Each file is read once for as long as it is unchanged, however many pairs use it."""

    def __init__(self) -> None:
        self._digests: dict[tuple[str, int, int, int], str] = {}
        self._words: dict[str, frozenset[str]] = {}
        self._functions: dict[tuple[str, object], dict[str, list[str]]] = {}
        self._trees: dict[tuple[str, str], str] = {}

    def state(self, kind: str, name: str, places: Places) -> str:
        """Text that changes when the thing does. It is empty for what is not there."""
        if kind == "variable":
            return _variable_state(name, places)
        path = places.path(name)
        if kind == "pattern":
            literal = replace(
                places, home=glob.escape(places.home), folder=glob.escape(places.folder)
            )
            found = filterfalse(is_by_product, glob.glob(literal.path(name)))  # noqa: PTH207 - of any depth
            return _digest_of(os.path.relpath(one, Path(path).parent) for one in found)
        if Path(path).is_dir():
            return self._folder_state(kind, path)
        if not Path(path).is_file():
            return ""
        return "file" if kind == "exists" else self.digest(path)

    def _folder_state(self, kind: str, folder: str) -> str:
        if kind == "listing":
            return _digest_of(
                one.name for one in _entries(folder) if one.is_file() or not is_by_product(one.path)
            )
        if kind == "drivers":
            return _digest_of(os.path.relpath(one, folder) for one in drivers_under(Path(folder)))
        if kind not in ("tree", "functions"):
            return "folder"
        if (kind, folder) not in self._trees:
            self._trees[kind, folder] = _digest_of(self._tree(kind, folder))
        return self._trees[kind, folder]

    def _tree(self, kind: str, folder: str) -> Iterator[str]:
        files = list(islice(_files_under(folder), MAX_FILES_TIED + 1))
        if len(files) > MAX_FILES_TIED:
            raise SetupError(
                f"the original may read any file under {shown(folder)}, which holds more than "
                f"{MAX_FILES_TIED:,}: too many to tie a recording to. Run from a smaller folder"
            )
        for file in files:
            name = os.path.relpath(file.path, folder)
            if is_function_file(file.name) or (kind == "tree" and _may_be_data(file.name)):
                yield f"{name} {self.digest(file.path)}"

    def digest(self, file: str) -> str:
        """The same for a text file with LF or CRLF line ends."""
        try:
            status = Path(file).stat()
            key = file, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            if key not in self._digests:
                self._digests[key] = content_digest(Path(file).read_bytes())
        except OSError:
            return ""
        return self._digests[key]

    def words(self, file: str) -> frozenset[str]:
        """Every word of a .m file, even in its comments, which is quicker than parsing it."""
        if not (file.endswith(".m") and (digest := self.digest(file))):
            return frozenset()
        if digest not in self._words:
            self._words[digest] = frozenset(WORD.findall(Path(file).read_text("latin-1")))
        return self._words[digest]

    def functions_in(self, folder: str) -> dict[str, list[str]]:
        """The files that each name could run if a folder is on the path."""
        top = folder.removesuffix(AND_BELOW)
        if (key := (folder, stamp(top))) not in self._functions:
            self._functions[key] = named = defaultdict[str, list[str]](list)
            for name, file in _named_functions(top, top != folder):
                named[name].append(file)
        return self._functions[key]


def is_function_file(name: str) -> bool:
    return name.endswith(_FUNCTION_SUFFIXES) or name.rpartition(".")[2].startswith("mex")


def is_by_product(path: str) -> bool:
    """Whether it is what a tool left, and no part of the project."""
    if Path(path).name in _BY_PRODUCTS:
        return True
    return any(stamp(f"{path}/{mark}") for mark in _MARKS_OF_A_TOOL)


def _named_functions(folder: str, and_below: bool = False) -> Iterator[tuple[str, str]]:
    # A method is called through an operator or a value's class, not by its name.
    owner = Path(folder).name[1:] if Path(folder).name.startswith("@") else ""
    for entry in _entries(folder):
        if entry.name == "private" or entry.name[0] in "+@":
            yield from _named_functions(entry.path)
        elif and_below and _is_own_folder(entry):
            yield from _named_functions(entry.path, and_below)
        elif is_function_file(entry.name) or entry.name == ALWAYS_NAMED:
            yield from (
                (name, entry.path) for name in (entry.name.partition(".")[0], owner) if name
            )


def _entries(folder: str) -> Iterator[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            yield from (
                one for one in entries if one.name[0] != "." and one.name not in _BY_PRODUCTS
            )
    except OSError:
        return


def _files_under(folder: str) -> Iterator[os.DirEntry[str]]:
    for entry in _entries(folder):
        if entry.is_file():
            yield entry
        elif _is_own_folder(entry):
            yield from _files_under(entry.path)


def _is_own_folder(entry: os.DirEntry[str]) -> bool:
    """Not one of Python's, nor a link that leads back up the tree."""
    path = Path(entry)
    if not (entry.is_dir() and _may_be_data(entry.name)) or is_by_product(entry.path):
        return False
    return not (entry.is_symlink() and path.parent.resolve().is_relative_to(path.resolve()))


def _may_be_data(name: str) -> bool:
    return not (name.endswith(_NOT_THE_ORIGINALS) or name.startswith(_REPORTS))


def _digest_of(names: Iterable[str]) -> str:
    listed = sorted(name.replace(os.sep, "/") for name in names)
    return content_digest(ascii(listed).encode()) if listed else ""


def _variable_state(name: str, places: Places) -> str:
    if not (value := os.environ.get(name)):
        return "" if value is None else "empty"
    parts = [
        places.name(part) if Path(part).is_absolute() and places.is_in_project(part) else part
        for part in value.split(os.pathsep)
    ]
    return _slow_digest(name, "\0".join(parts))


@cache
def _slow_digest(name: str, value: str) -> str:
    """The value may be a secret. So each guess is slow, and many values share a digest."""
    salt, secret = os.fsencode(f"octparity {name}"), os.fsencode(value)
    return hashlib.scrypt(secret, salt=salt, n=2**15, r=8, p=2, maxmem=2**26, dklen=3).hex()
