"""Writing down the calls that a driver makes, and the files that it made for them."""

import os
import pickle
import tempfile
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

from octparity.errors import text_of
from octparity.port.driving.job import LOG, PULSE
from octparity.sandbox.overlay import Overlay

# Each time that logging one port's calls has cost this much, only half as many are looked at.
_BUDGET = 2**28
_COST_OF_A_NEW_CALL = 10_000


class Log:
    """Entries are written at once, so that a crash loses none. capture.py reads them."""

    def __init__(self, folder: Path, overlay: Overlay) -> None:
        self.made_files = MadeFiles(overlay).among
        self._file = os.open(
            folder / LOG, os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
        )
        self._pulse = os.open(folder / PULSE, os.O_WRONLY | os.O_APPEND)
        self.raised: list[bytes] = []  # the calls that raised since the last test started

    def write(self, *entry: object) -> None:
        """The first item says what kind of entry it is."""
        os.write(self._file, pickle.dumps(entry))

    def start_test(self, name: str) -> None:
        """Its time limit starts now."""
        self.raised.clear()
        self.write("test", name)
        os.write(self._pulse, b".")

    def end_test(self, failure: str) -> None:
        """What raised in a test that passed was meant to."""
        self.write(*(("failed", failure) if failure else ("refused", self.raised)))


class Tap:
    """Logs the different calls of one port."""

    def __init__(self, place: int, log: Log) -> None:
        self._place, self._log = place, log
        self._seen: set[bytes] = set()
        self._count = self._cost = 0

    def call(self, function: Callable[..., Any], args: Any, keywords: Any, skip: int = 0) -> Any:
        """`skip` leaves out `self` or `cls`."""
        self._count += 1
        if self._count % (1 << self._cost // _BUDGET):
            return function(*args, **keywords)
        digest = self._note(args[skip:], keywords)
        try:
            return function(*args, **keywords)
        except Exception:
            self._log.raised.append(digest)
            raise

    def _note(self, args: tuple[Any, ...], keywords: dict[str, Any]) -> bytes:
        try:
            data = pickle.dumps(
                (args, keywords, *self._log.made_files([*args, *keywords.values()])), 5
            )
        except Exception as error:
            data = pickle.dumps(f"an argument cannot be copied ({text_of(error)[:200]})")
        digest = blake2b(data, digest_size=16, salt=b"%d" % self._place).digest()
        before, self._cost = self._cost, self._cost + len(data)
        if digest not in self._seen:
            self._seen.add(digest)
            self._cost += _COST_OF_A_NEW_CALL + 2 * len(data)
            self._log.write("call", self._place, digest, data)
        if before < _BUDGET <= self._cost:
            self._log.write("thinned", self._place)
        return digest


class MadeFiles:
    """Finds the files that a call's arguments name, and that the driver made for itself."""

    def __init__(self, overlay: Overlay) -> None:
        self._overlay = overlay
        self._temporary = Path(tempfile.gettempdir()).resolve()
        self._older = {entry.name for entry in self._temporary.iterdir()}

    def among(self, values: list[Any]) -> tuple[Path | None, list[tuple[Path, bytes | None]]]:
        """If any value is text: the current folder, and those files. None stands for a folder."""
        names = [os.fsdecode(value) for value in values if isinstance(value, str | os.PathLike)]
        found: dict[Path, bytes | None] = {}
        for name in filter(None, names):
            with suppress(OSError, ValueError):  # most text is no path
                path = Path(name).resolve()
                inside = sorted(path.rglob("*")) if path.is_dir() and self._is_made(path) else ()
                for one in filter(self._is_made, (path.parent, path, *inside)):
                    found[one] = None if one.is_dir() else one.read_bytes()
        return Path.cwd() if names else None, list(found.items())

    def _is_made(self, path: Path) -> bool:
        steps = path.relative_to(self._temporary).parts if self._temporary in path.parents else ()
        is_temporary = bool(steps) and steps[0] not in self._older
        return (is_temporary or self._overlay.is_covered(str(path))) and path.exists()
