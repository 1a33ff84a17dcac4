"""One Octave, and the clock that watches it. This is the one module that imports oct2py."""

import logging
import os
import queue
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from octparity.limits import MAX_PRINTED
from octparity.original.octave.messages import Order, Reply, Started
from octparity.original.octave.processes import kill_descendants
from octparity.original.octave.transcript import Transcript
from octparity.sandbox.growth import Growth
from octparity.values.observation import Problem, timed_out

_POLL_SECONDS = 0.05
_TRANSFER_SECONDS = 300  # for reading a request or writing a reply, which is not a case's time
_SPRINT_SECONDS = 1.0  # nothing else limits the memory that its answers take
_SLOW_SPRINT = Problem("timeout", "some cases were slower than those before them")
_READY = "octparity:ready"  # octparity_serve.m prints this when it waits for an order

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failure:
    """Octave ended, or was stopped, at the case `place` of an order."""

    place: int
    stage: Literal["before", "during", "after"]
    problem: Problem
    printed: str


class Session:
    """A call through oct2py costs 12 ms, so there is only one: to octparity_serve, which stays, and
    reads each order as a line typed at its terminal. `is_open` is cleared while the host closes.
    """

    def __init__(self, folder: Path, is_open: threading.Event, *, is_first: bool) -> None:
        import oct2py

        self._is_open = is_open
        self._folder = folder
        self._folder.mkdir()
        self._output = Transcript(self._folder / "output", self._copy)
        self._errors = Transcript(self._folder / "errors", self._copy)
        self._growth = Growth(folder.parent, f"files-{folder.name}-")
        self._replies = 0
        self._may_sprint = False
        self._heard: queue.SimpleQueue[str | Exception] = queue.SimpleQueue()
        self._go: queue.SimpleQueue[None] = queue.SimpleQueue()
        # The import has started a session already.
        self._octave = oct2py.octave if is_first else oct2py.Oct2Py(temp_dir=str(folder))
        self.temporary_folder: Path = self._octave.settings.temp_dir  # if it would not take ours

    def start(self) -> Started:
        """Wait until it takes orders."""
        return Started(*self._start_serving().split("|")[1:])

    def attempt(
        self, order: Order, first: int, stop: int, may_sprint: bool
    ) -> Reply | Failure | None:
        """Run an order's cases from `first`, up to `stop` or until Octave reports back.

        None means that a sprint went wrong, so that nothing is known of any case.
        """
        log.debug("%s: order %d, cases %d to %d", self._folder.name, order.id, first + 1, stop)
        self._replies += 1
        started = time.monotonic()
        self._output.begin(keeps_all=order.keeps_output)
        self._errors.begin(keeps_all=False)
        self._may_sprint = may_sprint
        self._type(order.job, order.id, first + 1, stop, self._replies, self._may_sprint)
        heard, overrun, running = None, None, 0
        while heard is None:
            try:
                heard = self._heard.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if not overrun and (overrun := self._overrun(order.timeout, stop - first)):
                    running = self._output.marks
                    kill_descendants(self._terminal.pid, and_itself=True)
        printed = self._output.end()
        for place, text in self._errors.end().items():
            printed[place] = printed.get(place, "") + text
        if isinstance(heard, str) and not overrun:
            if self._is_sprinting:
                return None
            file, seconds = self._folder / f"reply{self._replies}", time.monotonic() - started
            count = self._output.marks - 1
            return Reply(order.id, count, str(file), seconds, printed, self._output.whole())

        place = (running if overrun else self._output.marks) - 1
        problem = overrun or _crash(str(heard))
        log.warning("%s: %s", self._folder.name, problem.message)
        self._replace(heard)
        self._growth.remove_grown()
        if self._is_sprinting or overrun is _SLOW_SPRINT:
            return None
        if 0 <= place < stop - first:
            return Failure(first + place, "during", problem, printed.get(place, ""))
        return Failure(first, "before" if place < 0 else "after", problem, printed.get(place, ""))

    @property
    def _is_sprinting(self) -> bool:
        return self._may_sprint and self._output.has_unfinished_mark

    def _start_serving(self) -> str:
        self._terminal = self._octave._engine.repl.child
        if os.name != "nt":  # where a read does not wait
            self._terminal.delayafterread = None
        threading.Thread(target=self._serve, daemon=True).start()
        if isinstance(heard := self._heard.get(), Exception):
            raise heard
        return heard

    def _serve(self) -> None:
        try:
            self._octave.feval(
                "octparity_serve", self._folder.name, nout=0, stream_handler=self._hear
            )
        except Exception as error:
            self._heard.put(error)
        else:
            self._heard.put(RuntimeError("it stopped taking orders"))

    def _hear(self, line: str) -> None:
        # oct2py calls this just before it restarts a dead session: not while we close.
        self._is_open.wait()
        if line.startswith(_READY):
            self._heard.put(line)
            self._go.get()  # on Windows, oct2py would poll for the next line

    def _type(self, *numbers: int) -> None:
        try:
            self._terminal.sendline(" ".join(f"{number:d}" for number in numbers))
        except OSError as error:
            log.warning("cannot reach Octave: %s", error)  # oct2py finds that it has ended
        self._go.put(None)

    def _replace(self, heard: str | Exception) -> None:
        self._is_open.wait()
        while isinstance(heard, str):  # it finished just as it was stopped
            self._go.put(None)
            heard = self._heard.get()
        if "Session died" not in str(heard):  # in which case oct2py has done it
            kill_descendants(self._terminal.pid, and_itself=True)
            self._octave.restart()
        self._start_serving()

    def _overrun(self, timeout: float, cases: int) -> Problem | None:
        self._output.catch_up()
        self._errors.catch_up()
        allowed = timeout if 0 < self._output.marks <= cases else _TRANSFER_SECONDS
        waited = time.monotonic() - self._output.marked_at
        if self._is_sprinting and waited > min(timeout, _SPRINT_SECONDS):
            return _SLOW_SPRINT
        if waited > allowed:
            return timed_out(timeout)
        if self._output.printed_size + self._errors.printed_size > MAX_PRINTED:
            return Problem("timeout", f"it was stopped after printing {MAX_PRINTED >> 20} MiB")
        return self._growth.problem() if waited > _POLL_SECONDS else None

    def _copy(self, text: str) -> None:
        log.debug("%s printed:\n%s", self._folder.name, text.removesuffix("\n"))


def _crash(why: str) -> Problem:
    if "Session died" in why:
        why = "it crashed, was killed or ran out of memory"
    return Problem("crash", f"Octave ended during this case: {why}")
