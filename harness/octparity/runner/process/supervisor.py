"""Giving orders to a worker process, and replacing it when the user's code ends or hangs it."""

import logging
import os
import pickle
import queue
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Protocol

from octparity.errors import SetupError
from octparity.limits import MAX_PRINTED
from octparity.port.console import console_files, excerpt
from octparity.port.guard import Loss, current_step, new_marks, shared_memory
from octparity.runner.messages import MARKS, STACK, Done, Order, Said, Start
from octparity.runner.options import Options
from octparity.runner.process import janitor
from octparity.runner.process.python_coverage import coverage_settings, take_coverage
from octparity.sandbox.growth import PORTS_FILES, Growth
from octparity.suite.blame import is_users_file
from octparity.values.observation import Problem, timed_out

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.05
_EXIT_SECONDS = 5  # for the port's exit hooks, and any threads that it left running


class WorkerDied(Exception):
    """The order was cut short. Give what is left of it again."""


class Worker(Protocol):
    """Whoever carries out a run's orders, one at a time."""

    def send(self, order: Order) -> Iterator[object]:
        """The replies. Read them all before the next order."""

    def dismiss(self) -> None:
        """Say that there are no more orders, so that it can wind up while we do."""

    def close(self) -> None: ...


def worker_for(options: Options) -> Worker:
    return InProcess(options) if options.in_process or options.pdb else Supervisor(options)


class InProcess:
    """For a debugger. Nothing is timed, and a crash ends the caller."""

    def __init__(self, options: Options) -> None:
        from octparity.runner.session import Session

        self._scratch = tempfile.TemporaryDirectory(prefix="octparity-", ignore_cleanup_errors=True)
        self.session = Session(options, Path(self._scratch.name))

    def send(self, order: Order) -> Iterator[object]:
        return self.session.serve(order)

    def dismiss(self) -> None:
        """It has no process to wind up in."""

    def close(self) -> None:
        with self._scratch:
            self.session.close()


class Supervisor:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._scratch = Path(tempfile.mkdtemp(prefix="octparity-"))
        self._janitor = subprocess.Popen(
            [sys.executable, "-I", "-S", janitor.__file__, self._scratch],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._losses: dict[bytes, Loss] = {}
        new_marks(self._scratch / MARKS)
        self._marks = shared_memory(self._scratch / MARKS)
        self._is_busy = self._is_dismissed = False
        self._start()

    def _start(self) -> None:
        for file in (*console_files(self._scratch), self._scratch / STACK):
            file.write_bytes(b"")
        self._marks[:] = bytes(len(self._marks))
        with console_files(self._scratch)[1].open("ab") as errors:
            self._process = subprocess.Popen(
                [sys.executable, *_flags(), "-m", "octparity.runner.process.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=os.environ | {"MPLBACKEND": "agg", "PYTHONPATH": _import_path()},
                start_new_session=True,  # Ctrl-C is the caller's to handle
            )
        self._is_gone = False
        self._growth = Growth(self._scratch, PORTS_FILES)
        self._tell_janitor(self._process.pid)
        log.debug("started the worker, process %d", self._process.pid)
        self._replies: queue.SimpleQueue[object] = queue.SimpleQueue()
        reading = self._process.stdout, self._replies
        threading.Thread(target=_read_replies, args=reading, daemon=True).start()
        level = logging.getLogger("octparity").getEffectiveLevel()
        path, coverage = sys.path[:], coverage_settings()
        self._write(Start(self._options, self._scratch, path, self._losses, level, coverage))

    def _write(self, message: Order | Start | None) -> None:
        assert self._process.stdin
        with suppress(OSError):  # it has died, which waiting for its reply will show
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def send(self, order: Order) -> Iterator[object]:
        if self._is_busy or self._process.returncode is not None:
            self._kill()  # an order was given up half way, or the last worker died
            self._start()
        self._is_busy = True
        self._write(order)
        while not isinstance(reply := self._next_reply(), Done):
            if isinstance(reply, Said):
                print(reply.out, end="")
                print(reply.errors, end="", file=sys.stderr)
            elif isinstance(reply, logging.LogRecord):
                logging.getLogger(reply.name).handle(reply)
            else:
                yield reply
        self._is_busy = False
        if reply.error:
            raise SetupError(reply.error)

    def _next_reply(self) -> object:
        problem, has_ended = None, False
        while not problem:
            try:
                if (reply := self._replies.get(timeout=_POLL_SECONDS)) is not EOFError:
                    return reply
                has_ended = True
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(_EXIT_SECONDS)
            except queue.Empty:
                pass
            # One more turn after it is seen to have ended, for replies that are on their way.
            problem = _ending(self._process.returncode) if has_ended else self._overrun()
            has_ended = self._process.poll() is not None
        raise self._blame(problem)

    def _overrun(self) -> Problem | None:
        deadline, allowed, _ = current_step(self._marks)
        if allowed and time.monotonic() > deadline:
            return timed_out(allowed)
        if sum(file.stat().st_size for file in console_files(self._scratch)) > MAX_PRINTED:
            return Problem("timeout", f"it was stopped after printing {MAX_PRINTED >> 20} MiB")
        return self._growth.problem()

    def _blame(self, problem: Problem) -> Exception:
        _, allowed, step = current_step(self._marks)
        if self._process.poll() is None and hasattr(signal, "SIGUSR2"):
            self._process.send_signal(signal.SIGUSR2)  # it writes its stack, and ends
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0.5)
        self._kill()
        self._growth.remove_grown()
        with ExitStack() as stack:
            files = console_files(self._scratch)
            printed = excerpt([stack.enter_context(file.open("rb")) for file in files])
        log.debug("the worker was lost in %r: %s", step, problem.message)
        if not step or step in self._losses:
            return SetupError(
                f"the process that runs the ports was lost between cases: {problem.message}. "
                f"To see where, run again with --debug\n{printed}".strip()
            )
        message = problem.message if allowed else f"soon afterwards, {problem.message}"
        file, line = _users_line((self._scratch / STACK).read_text("utf-8", "replace"))
        self._losses[step] = Loss(Problem(problem.kind, message, "", file, line), printed)
        return WorkerDied()

    def _kill(self) -> None:
        if not self._is_gone:
            janitor.kill_worker(self._process.pid)
        self._process.wait()
        self._is_gone = True
        self._tell_janitor(0)
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _tell_janitor(self, pid: int) -> None:
        assert self._janitor.stdin
        with suppress(OSError):
            self._janitor.stdin.write(b"%d\n" % pid)

    def dismiss(self) -> None:
        if not (self._is_busy or self._is_dismissed) and self._process.returncode is None:
            self._write(None)
            self._is_dismissed = True

    def close(self) -> None:
        if self._marks.closed:
            return
        try:
            self.dismiss()
            if self._is_dismissed:
                with suppress(queue.Empty):
                    self._replies.get(timeout=_EXIT_SECONDS)  # the end of its output
                take_coverage(self._scratch)
        finally:
            self._kill()
            self._marks.close()
            with self._janitor:
                self._janitor.kill()
            shutil.rmtree(self._scratch, ignore_errors=True)


def _flags() -> list[str]:
    """A user's file must not hide a module while the worker starts."""
    return ["-P", "-B"] if sys.dont_write_bytecode else ["-P"]


def _import_path() -> str:
    """So that the worker and its children find this octparity, from any folder."""
    given = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    entries = [str(Path(entry).absolute()) for entry in given]
    own = Path(__file__).parents[3]
    return os.pathsep.join(entries if own.name == "site-packages" else [*entries, str(own)])


def _read_replies(pipe: IO[bytes], replies: queue.SimpleQueue[object]) -> None:
    with pipe, suppress(Exception):  # whatever a death leaves of a reply
        while True:
            replies.put(pickle.load(pipe))
    replies.put(EOFError)


def _ending(status: int | None) -> Problem:
    if status is None:
        why = "it closed the pipe on which its process reports"
    elif status == -getattr(signal, "SIGKILL", 9):
        why = "its process was killed, which most often means that it ran out of memory"
    elif status < 0:
        why = f"its process crashed ({signal.strsignal(-status)})"
    else:
        why = f"it ended its process with status {status}, as exit() or Fortran's STOP does"
    return Problem("crash", why)


def _users_line(stack: str) -> tuple[str, int]:
    """From what faulthandler wrote, where the main thread comes last."""
    frames = re.findall(r'File "(.*)", line (\d+)', stack.rpartition("most recent call first")[2])
    return next(((file, int(line)) for file, line in frames if is_users_file(file)), ("", 0))
