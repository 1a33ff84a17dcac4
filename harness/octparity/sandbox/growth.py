"""Noticing, from outside, a call that goes on filling its private folder."""

import shutil
from pathlib import Path
from time import monotonic

from octparity.limits import MAX_BYTES_AT_ONCE
from octparity.sandbox.overlay import files_under, stamp
from octparity.values.observation import Problem

PORTS_FILES = "port-files-"  # how the names of the port's private folders start
_PAUSE_SECONDS = 0.25


class Growth:
    """It watches the private folders in `scratch` whose names start with `prefix`."""

    def __init__(self, scratch: Path, prefix: str) -> None:
        self._scratch = scratch
        self._prefix = prefix
        self._sizes: dict[Path, int] = {}
        self._grown: list[Path] = []
        self._due = 0.0

    def problem(self) -> Problem | None:
        """Why the running call must be stopped. This may be asked often, since it seldom looks."""
        if (started := monotonic()) < self._due:
            return None
        before = self._sizes
        self._sizes = {root: _size(root) for root in self._scratch.glob(f"{self._prefix}*")}
        self._due = monotonic() + max(_PAUSE_SECONDS, 20 * (monotonic() - started))
        # One that has stopped growing may be an earlier call's.
        self._grown = [
            root
            for root, size in self._sizes.items()
            if size > max(before.get(root, size), MAX_BYTES_AT_ONCE)
        ]
        if not self._grown:
            return None
        return Problem(
            "timeout",
            f"it was stopped after writing {MAX_BYTES_AT_ONCE >> 30} GiB of files, "
            "which is past the limit. Check it on a smaller case",
        )

    def remove_grown(self) -> None:
        """Free what a call that was stopped had written."""
        for root in self._grown:
            shutil.rmtree(root, ignore_errors=True)


def _size(root: Path) -> int:
    return sum(size for size, _ in filter(None, map(stamp, files_under(str(root)))))
