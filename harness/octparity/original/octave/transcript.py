"""Following Octave's log: which case is running, since when, and what each one printed."""

import codecs
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from octparity.original.octave.messages import HALF_MARK, MARK
from octparity.values.observation import Printed

_BLOCK = 2**16


class Transcript:
    """A file that Octave appends to, with a mark before each case and after the last."""

    def __init__(self, path: Path, copy: Callable[[str], None]) -> None:
        self._file = path.open("w+b", buffering=0)
        self._copy = copy
        self.begin(keeps_all=False)

    def begin(self, *, keeps_all: bool) -> None:
        """Start on the next run of cases. Octave must be waiting."""
        if self._file.tell() > _BLOCK:
            self._file.truncate(0)
            self._file.seek(0)
        self.marks = 0
        self.marked_at = time.monotonic()
        self._printed: defaultdict[int, Printed] = defaultdict(Printed)
        self._pieces: defaultdict[int, list[str]] = defaultdict(list)
        self._keeps_all = keeps_all
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._held = ""
        self._has_broken_mark = False

    @property
    def has_unfinished_mark(self) -> bool:
        """Whether a sprint is under way, or has gone wrong."""
        return self._has_broken_mark or self._held.startswith(HALF_MARK)

    @property
    def printed_size(self) -> int:
        """How much the running case has printed."""
        current = self._printed.get(self.marks - 1)
        return current.size if current else 0

    def catch_up(self, most_blocks: int = 1024) -> bool:
        """Read what is new, and say whether more is waiting."""
        for _ in range(most_blocks):
            if not (block := self._file.read(_BLOCK)):
                return False
            self._take(self._held + self._decoder.decode(block))
        return True

    def end(self) -> dict[int, str]:
        """Read the rest, and return an excerpt for each case that printed."""
        while self.catch_up():
            pass
        self._note(self._held)
        return {place: str(text) for place, text in self._printed.items()}

    def whole(self) -> dict[int, str]:
        """All that each case printed, if it was kept."""
        return {place: "".join(pieces) for place, pieces in self._pieces.items()}

    def _take(self, text: str) -> None:
        *finished, running = text.split(MARK)
        for piece in finished:
            self._note(piece)
            self.marks += 1
        if finished:
            self.marked_at = time.monotonic()
        # The block may end in the middle of a mark.
        cut = running.find(MARK[0], -len(MARK))
        cut = len(running) if cut < 0 else cut
        self._note(running[:cut])
        self._held = running[cut:]

    def _note(self, text: str) -> None:
        if text:
            self._has_broken_mark |= HALF_MARK in text
            self._copy(text)
            self._printed[self.marks - 1].add(text)
            if self._keeps_all:
                self._pieces[self.marks - 1].append(text)
