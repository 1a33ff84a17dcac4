"""The files that a port writes: kept out of the user's folder, and observed."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from time import monotonic

from octparity.port.layer import Caller
from octparity.sandbox.growth import PORTS_FILES
from octparity.sandbox.hooks import Redirection
from octparity.sandbox.new_files import NewFiles
from octparity.sandbox.overlay import Overlay, stamp
from octparity.sandbox.written import name_of, past_limit, path_of, written_files
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Observation, Problem

_TO_MAKE_A_FILE = 2e-4  # seconds; after a quicker call only the current folder is looked at


@contextmanager
def watch_files(call: Caller, pair: Pair, scratch: Path) -> Iterator[Caller]:
    """Add the "files" channel to a port's calls."""
    watcher = _Watcher(call, pair, scratch)
    try:
        yield watcher.observe
    finally:
        if os.path.exists(watcher.overlay.root):
            watcher.overlay.clear()


class _Watcher:
    """Hooks see what Python writes. Compiled code, such as HDF5's, gets past them.

    So where the original wrote files the port starts in a private folder, and the real places of
    those files are watched. Where it wrote none, the port runs in place, and a new name in or
    near its folder is looked into.
    """

    def __init__(self, call: Caller, pair: Pair, scratch: Path) -> None:
        self.overlay = Overlay(os.path.join(_real(scratch), f"{PORTS_FILES}{os.getpid()}"))
        self._call = call
        self._hooks = Redirection(self.overlay)
        self._start = os.getcwd()
        self._hooks.shared.own = self._own = self._start, str(pair.folder)
        self._new_files = NewFiles(self._start)

    def observe(self, case: Case, original: Observation) -> Observation:
        folder, started = _real(case.folder) if case.folder else self._start, monotonic()
        if case.files or "files" in original.channels:
            names = original.channels.get("files", ())
            expected = [path_of(name, folder) for name in names]
            seen = self._aside(case, original, folder, expected)
            if seen.problem and not original.problem:
                # Compiled code may have looked for its data in the private folder.
                again = self._aside(case, original, folder, expected, in_place=True)
                seen = seen if again.problem else again
        else:
            if folder != self._start:
                os.chdir(folder)
            with self._hooks:
                seen = self._call(case, original)
            if self.overlay.is_used or self._hooks.refusal:
                seen = self._with_files(seen, folder)
        if new := self._new_files.since_last_time(
            and_below=monotonic() - started > _TO_MAKE_A_FILE
        ):
            self._claim(new, case, original, seen, folder)
        return seen

    def _aside(
        self,
        case: Case,
        original: Observation,
        folder: str,
        expected: list[str],
        *,
        in_place: bool = False,
    ) -> Observation:
        """Call the port with the files that it is expected to write set apart."""
        overlay = self.overlay
        before = {real: stamp(real) for real in expected}
        for path, content in case.files:
            overlay.give(os.path.realpath(path), content)
        for real in expected:
            overlay.folder(os.path.dirname(real))
            if os.path.isfile(real) and real not in overlay.copies:
                overlay.copy(real)
        os.chdir(folder if in_place else overlay.folder(folder))
        self._hooks.shared.own = (*self._own, *set(map(os.path.dirname, expected)))
        try:
            with self._hooks:
                seen = self._call(case, original)
        finally:
            self._hooks.shared.own = self._own
            for real in expected:
                if stamp(real) != before[real]:
                    self._take_back(real)
        return self._with_files(seen, folder)

    def _take_back(self, real: str) -> None:
        """Compiled code wrote a file by its full name. Swap it with the copy from before."""
        private, spare = self.overlay.private(real), os.path.join(self.overlay.root, "spare")
        os.makedirs(os.path.dirname(private), exist_ok=True)
        if real in self.overlay.copies:
            os.replace(private, spare)
        with suppress(FileNotFoundError):
            shutil.move(real, private)
        if real in self.overlay.copies:
            shutil.move(spare, real)

    def _with_files(self, seen: Observation, folder: str) -> Observation:
        self._hooks.flush()
        os.chdir(self._start)  # out of the folder that is about to go
        refusal, self._hooks.refusal = self._hooks.refusal, ""
        files = past_limit(refusal) if refusal else written_files(self.overlay, folder)
        self.overlay.clear(keeping=folder)
        if isinstance(files, Problem):
            return Observation(problem=files)
        if files:
            seen.channels["files"] = files
        return seen

    def _claim(
        self, new: list[str], case: Case, original: Observation, seen: Observation, folder: str
    ) -> None:
        """Anyone may have made them. They are the port's if it makes them again when set apart."""
        known = seen.channels.get("files", {})
        files = self._aside(case, original, folder, new).channels.get("files", {})
        for real in new:
            if (name := name_of(real, folder)) in files and name not in known:
                os.remove(real)
                seen.channels["files"] = known = known | {name: files[name]}
        self._new_files.since_last_time(and_below=True)


@lru_cache(maxsize=64)
def _real(folder: Path) -> str:
    return os.path.realpath(folder)
