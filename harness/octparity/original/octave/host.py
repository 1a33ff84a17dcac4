"""The process that holds the Octave sessions.

Importing oct2py starts Octave, takes over Ctrl-C, edits the environment and registers an exit
hook that deletes ./octave-workspace. A process of its own keeps all that from the user's, and
loads while the suite does. It reads orders on standard input and reports on standard output.
When its parent has gone, however that happened, it cleans up and exits.
"""

import logging
import os
import queue
import shutil
import sys
import threading
import time
from pathlib import Path
from typing import IO, NoReturn

import psutil

from octparity.original.octave import messages
from octparity.original.octave.messages import Cancel, Fatal, Lost, Order, Reply, Report
from octparity.original.octave.processes import kill_descendants
from octparity.original.octave.session import Failure, Session, log

_PARENT_POLL_SECONDS = 1.0


class Host:
    """Shares orders among the sessions, and outlives none of them."""

    def __init__(self, scratch: Path, reports: IO[bytes]) -> None:
        self.scratch = scratch
        self.temporary = {scratch}
        self.orders: queue.SimpleQueue[Order] = queue.SimpleQueue()
        self.cancelled: set[int] = set()
        self.stumbled: set[int] = set()  # jobs that may not sprint, as octparity_sprint.m explains
        self.open = threading.Event()
        self.open.set()
        self._reports = reports
        self._speaking = threading.Lock()

    def report(self, message: Report) -> None:
        """Tell the link, unless we are closing."""
        self.open.wait()
        with self._speaking:
            messages.send(self._reports, message)

    def take_orders(self) -> NoReturn:
        """Queue orders until told to stop."""
        while isinstance(message := messages.receive(sys.stdin.buffer), Order | Cancel):
            if isinstance(message, Order):
                self.orders.put(message)
            else:
                self.cancelled.add(message.order)
        self._close()

    def follow_parent(self, parent: psutil.Process) -> NoReturn:
        """Close when the parent is killed, even if a child of its holds our input open."""
        try:
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_PARENT_POLL_SECONDS)
        finally:
            self._close()

    def work(self, number: int) -> None:
        """Start a session, and have it fulfil orders."""
        try:
            session = Session(self.scratch / f"octave{number}", self.open, is_first=not number)
            self.temporary.add(session.temporary_folder)
            self.report(session.start())
            while True:
                fulfil(order := self.orders.get(), session, self)
                (self.scratch / order.file_name).unlink()
        except Exception as error:
            self.report(Fatal(f"{type(error).__name__}: {error}"))

    def _close(self) -> NoReturn:
        self.open.clear()
        while kill_descendants(os.getpid()):  # again, if a session was just starting
            psutil.wait_procs(psutil.Process().children(), timeout=0.5)
        for folder in list(self.temporary):
            shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)  # skips oct2py's exit hooks


def fulfil(order: Order, session: Session, host: Host) -> None:
    """Report on each of an order's cases once, in order."""
    first, retried = 0, -1
    failure: Failure | None = None
    while first < order.count and order.id not in host.cancelled:
        if failure and failure.place == first:
            # What stops Octave before it reaches any case would stop it for each in turn.
            count = order.count - first if order.gives_up or failure.stage == "before" else 1
            host.report(Lost(order.id, count, failure.problem, failure.printed))
            first, failure = first + count, None
            continue
        stop = first + 1 if retried == first else failure.place if failure else order.count
        outcome = session.attempt(order, first, stop, order.job not in host.stumbled)
        if outcome is None:
            host.stumbled.add(order.job)
        elif isinstance(outcome, Reply):
            host.report(outcome)
            first += outcome.count
        elif outcome.stage == "during" or retried == first:
            # The cases before it lost their results with the process, and run again first.
            failure = outcome
        else:
            retried = first


def main() -> None:
    """Run as `host SCRATCH JOBS PARENT_PID LOG_FILE`, where the last may be empty."""
    scratch, jobs, parent, log_file = sys.argv[1:]
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # oct2py prints when it cannot start
    if log_file:
        handler = logging.FileHandler(log_file, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.addHandler(handler)
        log.setLevel(logging.DEBUG)
        log.propagate = False
    else:
        logging.disable()
    host = Host(Path(scratch), reports)
    for number in range(int(jobs)):
        threading.Thread(target=host.work, args=(number,), daemon=True).start()
    if psutil.pid_exists(int(parent)):
        follower = psutil.Process(int(parent))
        threading.Thread(target=host.follow_parent, args=(follower,), daemon=True).start()
    host.take_orders()


if __name__ == "__main__":
    main()
