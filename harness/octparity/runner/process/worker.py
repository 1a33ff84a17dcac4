"""The process in which suites, ports and comparisons run. It may die at any moment.

It reads pickled orders on standard input and writes pickled replies on standard output. Both are
moved out of the port's reach first.
"""

import faulthandler
import gc
import logging
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from logging.handlers import QueueHandler
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from octparity.errors import SetupError
from octparity.port.guard import Guard
from octparity.runner.messages import (
    MARKS,
    OBJECTS_BETWEEN_COLLECTIONS,
    STACK,
    Done,
    Order,
    Said,
    Start,
)
from octparity.runner.process.python_coverage import measuring
from octparity.suite.fresh import import_from_source

if TYPE_CHECKING:  # a replay does without it
    from octparity.original.octave.link import Link


class _Channel:
    def __init__(self) -> None:
        self._input = os.fdopen(os.dup(0), "rb")
        # It closes only with the process, so that the port's exit hooks are waited for.
        self._output = os.fdopen(os.dup(1), "wb", closefd=False)
        self._speaking = threading.Lock()
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        if hasattr(os, "register_at_fork"):
            # A child that the port forks must not answer in our place.
            os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, self._output.fileno()))
        self.start: Start = pickle.load(self._input)

    def put_nowait(self, reply: object) -> None:
        """Named as a queue's is, so that log records can come this way too."""
        data = pickle.dumps(reply)
        with self._speaking:
            self._output.write(data)
            self._output.flush()

    def orders(self) -> Iterator[Order]:
        with suppress(EOFError):
            while order := pickle.load(self._input):
                yield order


def main() -> None:
    channel = _Channel()
    start = channel.start
    sys.path[:] = start.path
    logger = logging.getLogger("octparity")
    logger.setLevel(start.log_level)
    logger.addHandler(QueueHandler(channel))  # type: ignore[arg-type]
    logger.propagate = False
    with ExitStack() as stack:
        _write_stack_at_death(stack.enter_context((start.scratch / STACK).open("wb")))
        link = _early_link(start) if start.options.uses_octave else None
        import_from_source()
        _serve(channel, link, stack.enter_context(measuring(start.coverage, start.scratch)))


def _early_link(start: Start) -> "Link | None":
    """Octave starts while NumPy and the suites load."""
    from octparity.original.octave.link import Link

    options = start.options
    try:
        return Link(options.octave, options.jobs, options.octave_log, start.scratch)
    except SetupError:
        return None  # which is said when it is needed, since answers saved from MATLAB need none


def _write_stack_at_death(file: BinaryIO) -> None:
    faulthandler.enable(file, all_threads=False)
    if hasattr(signal, "SIGUSR2"):  # which the supervisor sends before it ends a hang
        faulthandler.register(signal.SIGUSR2, file, all_threads=True, chain=True)


def _serve(channel: _Channel, link: "Link | None", save_coverage: Callable[[], None]) -> None:
    from octparity.runner.session import Session

    # A batch holds thousands of small objects, and looking among them for cycles is slow.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    start = channel.start
    guard = Guard(start.scratch / MARKS, start.losses)
    with closing(Session(start.options, start.scratch, guard, link)) as session:
        console = session.ports.console
        with console.catching():
            for order in channel.orders():
                done = Done()
                try:
                    for reply in session.serve(order):
                        save_coverage()
                        channel.put_nowait(reply)
                except SetupError as error:
                    done = Done(str(error))
                except Exception as error:
                    logging.getLogger("octparity").debug(traceback.format_exc())
                    done = Done(_our_fault(error))
                if any(said := console.said()):
                    channel.put_nowait(Said(*said))
                channel.put_nowait(done)


def _our_fault(error: Exception) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"internal error at {Path(place.filename).name}:{place.lineno}: {error!r}. "
        "Please report it, with what --debug prints"
    )


if __name__ == "__main__":
    main()
