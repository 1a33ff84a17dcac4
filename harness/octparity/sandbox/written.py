"""The "files" channel: what a call wrote and removed, read from its overlay."""

import os
import tempfile
from itertools import chain, islice

from octparity.limits import MAX_BYTES_WRITTEN, MAX_FILES_WRITTEN
from octparity.sandbox.overlay import (
    Overlay,
    TooManyFiles,
    files_under,
    is_under,
    stamp,
)
from octparity.values.observation import Problem

REMOVED, EMPTY_FOLDER = " (removed)", " (folder)"
_TEMPORARY = "$TMPDIR/"


def written_files(overlay: Overlay, folder: str, temporary: str = "") -> dict[str, bytes] | Problem:
    """By their names from `folder`. `NAME (removed)` and `NAME (folder)` have no content.

    `temporary` is the call's temporary folder, where that is not this process's.
    """

    def named(real: str) -> str:
        if temporary and is_under(real, temporary):
            return _TEMPORARY + os.path.relpath(real, temporary).replace(os.sep, "/")
        return name_of(real, folder)

    tree = list(os.walk(overlay.root))
    written = (
        file
        for private, _, names in tree
        for file in (os.path.join(private, name) for name in names)
        if os.path.isfile(file)
        and overlay.copies.get(overlay.public(file)) != stamp(file)
        and "__pycache__" not in file.split(os.sep)
    )
    there_before = chain(overlay.copies, *map(files_under, overlay.covered))
    removed = (real for real in there_before if not os.path.isfile(overlay.private(real)))
    files = list(islice(written, MAX_FILES_WRITTEN + 1))
    gone = set(islice(removed, 2 * MAX_FILES_WRITTEN + 1))  # a copy comes twice
    if len(files) + len(gone) > MAX_FILES_WRITTEN:
        return past_limit(str(TooManyFiles()))
    if sum(map(os.path.getsize, files)) > MAX_BYTES_WRITTEN:
        return past_limit(
            f"it wrote more than {MAX_BYTES_WRITTEN >> 20} MiB of files in one call, "
            "which is the limit. Check it on a smaller case"
        )
    found = {named(real) + REMOVED: b"" for real in gone}
    for private, folders, names in tree:
        is_left_empty = not (folders or names or private.endswith("__pycache__"))
        if is_left_empty and not os.path.isdir(real := overlay.public(private)):
            found[named(real) + EMPTY_FOLDER] = b""
    for file in files:
        with open(file, "rb") as opened:
            found[named(overlay.public(file))] = opened.read()
    return dict(sorted(found.items()))


def split_name(name: str) -> tuple[str, str]:
    """A name in the channel as the file's own, and the remark after that, if any."""
    remark = next(filter(name.endswith, (REMOVED, EMPTY_FOLDER)), "")
    return name.removesuffix(remark), remark


def past_limit(message: str) -> Problem:
    return Problem("broken", message, "octparity:files")


def name_of(real: str, folder: str) -> str:
    """A name that is the same in another checkout, where there is one."""
    temporary = os.path.realpath(tempfile.gettempdir())
    shared = shared_folder(real, folder)
    is_near = shared and not is_under(temporary, shared)
    if is_under(real, temporary) and temporary != folder and not is_near:
        name = _TEMPORARY + os.path.relpath(real, temporary)
    else:
        name = os.path.relpath(real, folder) if shared else real
    return name.replace(os.sep, "/")


def path_of(name: str, folder: str) -> str:
    """The reverse of `name_of`, which passes over a remark."""
    name, _ = split_name(name)
    if name.startswith(_TEMPORARY):
        folder, name = os.path.realpath(tempfile.gettempdir()), name.removeprefix(_TEMPORARY)
    return os.path.normpath(os.path.join(folder, name))


def shared_folder(one: str, other: str) -> str:
    """The deepest folder that holds both paths, or nothing if that is the top of the disk."""
    try:
        shared = os.path.commonpath([one, other])
    except ValueError:  # on different drives
        return ""
    return shared if os.path.dirname(shared) != shared or shared == other else ""
