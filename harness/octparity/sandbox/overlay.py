"""A private, writable view of the disk for one call.

What the call writes to `/a/b` lies at `ROOT/a/b`, and is copied there first if the call appends
to it. All else is read in place, so the size of the user's folder does not matter.
m/files/ keeps the same layout for Octave. Only the standard library is imported here.
"""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from octparity.limits import MAX_FILES_WRITTEN

_LONG_AGO = 10**9  # seconds from 1970


class TooManyFiles(OSError):
    def __init__(self) -> None:
        super().__init__(
            f"it wrote or removed more than {MAX_FILES_WRITTEN:,} files in one call, "
            "which is the limit. Check it on a smaller case"
        )


def is_under(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def stamp(file: str) -> tuple[int, int] | None:
    """What changes when a file is written, or None if there is no such file."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns


def files_under(path: str) -> Iterator[str]:
    """The path itself if it is a file, or else the files in and below it."""
    if os.path.isfile(path):
        yield path
    for folder, _, names in os.walk(path):
        yield from filter(os.path.isfile, (os.path.join(folder, name) for name in names))


def _error(code: int, path: str) -> OSError:
    return OSError(code, os.strerror(code), path)


@dataclass
class Overlay:
    """Methods take a path as `real` returns it. `is_shared` picks those to leave in place."""

    root: str
    is_shared: Callable[[str], bool] = lambda _: False
    # Paths at and below which the real disk no longer shows through.
    covered: set[str] = field(default_factory=set)
    # Files that were put here for the call to read, each with its stamp at that time.
    copies: dict[str, tuple[int, int] | None] = field(default_factory=dict)
    is_used: bool = False

    def private(self, real: str) -> str:
        drive, rest = os.path.splitdrive(real)
        drive = "UNC" + drive[1:] if drive.startswith("\\\\") else drive.rstrip(":")
        return os.path.normpath(self.root + os.sep + drive + rest)

    def public(self, path: str) -> str:
        """The path that a private one stands for. Any other is returned as it is."""
        if not is_under(path, self.root):
            return path
        rest = path[len(self.root) :]
        if os.name != "nt":
            return rest or os.sep
        drive, _, rest = rest[1:].partition(os.sep)
        return f"\\\\{rest}" if drive == "UNC" else f"{drive}:\\{rest}"

    def real(self, path: str, *, follow: bool = True) -> str:
        """The one name for what a path leads to. `follow` says whether a last link is followed."""
        if not os.path.isabs(path):
            path = os.path.join(self.public(os.getcwd()), path)
        elif path.startswith("/dev/"):
            return path  # /dev/stdout may lead to a pipe, which has no name
        folder, name = os.path.split(self.public(path))
        real = os.path.normpath(os.path.join(os.path.realpath(folder), name))
        return os.path.realpath(real) if follow and not self.is_covered(real) else real

    def is_covered(self, real: str) -> bool:
        while self.covered and real not in self.covered:
            real, name = os.path.split(real)
            if not name:
                return False
        return bool(self.covered)

    def located(self, real: str) -> str:
        """Where to read a path."""
        private = self.private(real)
        is_own = os.path.lexists(private) and not os.path.isdir(real)
        return private if is_own or self.is_covered(real) else real

    def names_in(self, real: str) -> list[str]:
        """The names in a folder, as the call should see them."""
        names = set(os.listdir(self.located(real)))
        if self.located(real) == real:
            names -= {os.path.basename(one) for one in self.covered if os.path.dirname(one) == real}
            if os.path.isdir(private := self.private(real)):
                names.update(os.listdir(private))
        return sorted(names)

    def folder(self, real: str) -> str:
        """The private twin of a folder, made if the folder is there."""
        private = self.private(real)
        if os.path.isdir(self.located(real)):
            self.is_used = True
            os.makedirs(private, exist_ok=True)
        return private

    def writable(self, real: str, *, keep: bool) -> str:
        """Where to write a file. With `keep` it starts with what it holds now."""
        located = self.located(real)
        if os.path.isdir(located):
            return located  # which cannot be written as a file, as the caller will find
        self.folder(os.path.dirname(real))
        if not keep:
            self.copies.pop(real, None)
        elif located == real and os.path.isfile(real):
            self.copy(real)
        if os.path.isdir(os.path.dirname(private := self.private(real))):
            self._cover(real)
        return private

    def copy(self, real: str) -> None:
        """Bring a file here unchanged. It is not a result unless the call changes it."""
        self.folder(os.path.dirname(real))
        shutil.copy2(real, private := self.private(real))
        self.copies[real] = stamp(private)
        self.covered.add(real)

    def give(self, real: str, content: bytes | None) -> None:
        """Put a file here for the call to find, or with no content a folder."""
        self.is_used, private = True, self.private(real)
        os.makedirs(private if content is None else os.path.dirname(private), exist_ok=True)
        if content is not None:
            with open(private, "wb") as file:
                file.write(content)
            os.utime(private, (_LONG_AGO, _LONG_AGO))  # so that a write at once still shows
            self.copies[real] = stamp(private)
            self.covered.add(real)

    def make_folder(self, real: str) -> None:
        if os.path.lexists(self.located(real)):
            raise _error(errno.EEXIST, real)
        self.folder(os.path.dirname(real))
        os.mkdir(self.private(real))
        self._cover(real)

    def remove(self, real: str) -> None:
        located = self.located(real)
        if os.path.isdir(located) and not os.path.islink(located):
            raise _error(errno.EISDIR, real)
        (os.lstat if located == real else os.remove)(located)
        self._cover(real)

    def remove_folder(self, real: str) -> None:
        if self.names_in(real):
            raise _error(errno.ENOTEMPTY, real)
        shutil.rmtree(self.private(real), ignore_errors=True)
        self._cover(real)

    def rename(self, old: str, new: str) -> None:
        """Either end may be shared, as when a temporary file is moved into place."""
        os.lstat(self.located(old))
        if old == new:
            return
        is_folder = os.path.isdir(self.located(old))
        if is_under(new, old):
            raise _error(errno.EINVAL, new)
        if not os.path.isdir(self.located(os.path.dirname(new))):
            raise _error(errno.ENOENT, new)
        if os.path.isdir(self.located(new)) and not is_folder:
            raise _error(errno.EISDIR, new)
        if is_folder and os.path.lexists(self.located(new)) and not self.is_shared(new):
            self.remove_folder(new)
        source = old if self.is_shared(old) else self._take(old)
        shutil.move(source, new if self.is_shared(new) else self.writable(new, keep=False))

    def _take(self, real: str) -> str:
        """Bring here all of a file or folder that is about to move."""
        if not os.path.isdir(self.located(real)):
            return self.writable(real, keep=True)
        private = self.folder(real)
        for name in self.names_in(real):
            self._take(os.path.join(real, name))
        self._cover(real)
        return private

    def _cover(self, real: str) -> None:
        self.is_used = True
        self.covered.add(real)
        if len(self.covered) - len(self.copies) > MAX_FILES_WRITTEN:
            raise TooManyFiles

    def clear(self, keeping: str = "") -> None:
        """Throw away all that the call wrote.

        Making and removing folders is slow, so the twin of a real folder can be kept, empty.
        """
        if not (keeping and self._emptied(keeping)):
            shutil.rmtree(self.root, ignore_errors=True)
            if os.path.exists(self.root):  # Windows keeps a file that is still open
                self.root += "_"
        self.covered, self.copies, self.is_used = set(), {}, False

    def _emptied(self, real: str) -> bool:
        """Remove all but the folders that lead to a twin, and say whether that could be done."""
        folder, below = self.private(real), ""
        if not os.path.isdir(real) or os.path.realpath(folder) != folder:
            return False  # a child process may have put a link in its place
        try:
            while is_under(folder, self.root):
                for entry in list(os.scandir(folder)):
                    if entry.path != below:
                        is_folder = entry.is_dir(follow_symlinks=False)
                        (shutil.rmtree if is_folder else os.remove)(entry.path)
                folder, below = os.path.dirname(folder), folder
        except OSError:
            return False
        return True
