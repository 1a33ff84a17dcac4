"""Noticing files that appear in the user's folder though no hook saw them written."""

import os
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice

from octparity.limits import MAX_FILES_WRITTEN, MAX_FOLDERS_WATCHED
from octparity.sandbox.children import holds_data

_stat = partial(os.stat)  # out of reach of the hooks, which take time


class NewFiles:
    """It goes by the times of folders, so looking costs little until one has changed."""

    def __init__(self, top: str) -> None:
        self._top = top
        self._seen: dict[str, tuple[int, frozenset[str] | None]] = {}
        waiting = [top]
        for folder in waiting:
            changed_at = _changed_at(folder)
            files, inner = _listing(folder, changed_at)
            self._seen[folder] = changed_at, files
            waiting += inner[: MAX_FOLDERS_WATCHED - len(waiting)]

    def since_last_time(self, *, and_below: bool) -> list[str]:
        new = []
        for folder in self._seen if and_below else (self._top,):
            if (changed_at := _changed_at(folder)) != self._seen[folder][0]:
                before, (now, _) = self._seen[folder][1], _listing(folder, changed_at)
                self._seen[folder] = changed_at, now
                if before is not None and now is not None:
                    new += [os.path.join(folder, name) for name in now - before]
        return new


def _changed_at(folder: str) -> int:
    try:
        return _stat(folder).st_mtime_ns
    except OSError:
        return 0


@lru_cache(maxsize=4 * MAX_FOLDERS_WATCHED)
def _listing(folder: str, _changed_at: int) -> tuple[frozenset[str] | None, list[str]]:
    """A folder's files, or None if they are too many to keep track of, and its folders."""
    with suppress(OSError), os.scandir(folder) as found:
        entries = [one for one in islice(found, MAX_FILES_WRITTEN + 1) if one.name[0] != "."]
        if next(found, None) is None:
            inner = (
                one for one in entries if one.is_dir(follow_symlinks=False) and holds_data(one)
            )
            files = frozenset(one.name for one in entries if one.is_file())
            return files, sorted(one.path for one in inner)
    return None, []
