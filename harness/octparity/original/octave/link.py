"""Our end of the host process. Light to import, so that Octave can start before NumPy loads."""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
import weakref
from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path

from octparity.errors import SetupError
from octparity.original.octave import messages
from octparity.original.octave.messages import Cancel, Fatal, Lost, Order, Reply, Started, Stop
from octparity.original.octave.program import environment_for, find_octave, temporary_folder

M_FOLDER = Path(__file__).resolve().parent / "m"
_CLOSING_SECONDS = 10

log = logging.getLogger(__name__)


class Link:
    """A running host with `jobs` Octave sessions. All that they print is added to `log_file`.

    Its files go in a new folder, which is inside `inside` if Octave can see that.
    """

    def __init__(
        self,
        octave: str | None,
        jobs: int,
        log_file: Path | None = None,
        inside: Path | None = None,
    ) -> None:
        self.program = find_octave(octave)
        self.jobs = jobs
        self.versions: dict[str, str] = {}
        self._unread: defaultdict[int, deque[Reply | Lost]] = defaultdict(deque)
        self._fatal = ""
        kept_log = _writable(log_file) if log_file else ""
        inside = temporary_folder(self.program) or inside
        self.scratch = Path(tempfile.mkdtemp(prefix="octparity-", dir=inside)).resolve()
        log.debug("starting %d of %s, with files in %s", jobs, self.program, self.scratch)
        host = [sys.executable, "-Pm", "octparity.original.octave.host"]
        with (self.scratch / "host.log").open("wb") as errors:
            self._process = subprocess.Popen(
                [*host, str(self.scratch), str(jobs), str(os.getpid()), kept_log],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=M_FOLDER,
                env=environment_for(self.program, self.scratch) | _import_path(),
                start_new_session=True,  # Ctrl-C is ours to handle
            )
        self.close = weakref.finalize(self, _shut_down, self._process, self.scratch, os.getpid())

    def send(self, message: Order | Cancel) -> None:
        """Give an order to the first session that is free."""
        assert self._process.stdin
        with suppress(OSError, ValueError):  # the host has gone, and receive() says why
            messages.send(self._process.stdin, message)

    def cancel(self, order: Order) -> None:
        """Have no more of an order's cases started. Those that ran are never read."""
        self._unread.pop(order.id, None)
        self.send(Cancel(order.id))

    def receive(self, order: Order) -> Reply | Lost:
        """Wait for the next report on an order."""
        assert self._process.stdout
        while not (self._fatal or self._unread[order.id]):
            match messages.receive(self._process.stdout):
                case Reply() | Lost() as report:
                    self._unread[report.order].append(report)
                case Started(version, blas):
                    self.versions = {"octave": version, "octave_blas": blas}
                case Fatal(reason):
                    self._fatal = self._explained(reason)
                case _:
                    self._fatal = self._explained("it ended")
        if self._fatal:
            raise SetupError(self._fatal)
        report = self._unread[order.id].popleft()
        if not self._unread[order.id]:
            del self._unread[order.id]
        return report

    def _explained(self, reason: str) -> str:
        said = ""
        with suppress(OSError):
            said = (self.scratch / "host.log").read_text("utf-8", "replace").strip()
        log.debug("the host ended: %s\n%s", reason, said)
        return (
            f"oct2py could not run {self.program}: {said.splitlines()[-1] if said else reason}\n"
            "Check that this program starts Octave, name another with --octave, "
            "or run: octparity install-octave"
        )


def _writable(log_file: Path) -> str:
    try:
        log_file.parent.mkdir(parents=True, exist_ok=True)
        log_file.open("a").close()
    except OSError as error:
        raise SetupError(f"cannot write Octave's log to {log_file}: {error.strerror}") from None
    return str(log_file.absolute())


def _import_path() -> dict[str, str]:
    """The host starts in another folder, where a relative PYTHONPATH would be lost."""
    given = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return {"PYTHONPATH": os.pathsep.join(str(Path(entry).absolute()) for entry in given)}


def _shut_down(process: "subprocess.Popen[bytes]", scratch: Path, owner: int) -> None:
    """Ask, wait, then kill."""
    if os.getpid() != owner:
        return  # a process that a port forked is ending
    assert process.stdin and process.stdout
    with suppress(OSError), process.stdin:
        messages.send(process.stdin, Stop())  # a forked child of the user's may hold the pipe open
    try:
        process.wait(_CLOSING_SECONDS)
    except subprocess.TimeoutExpired:
        from octparity.original.octave.processes import kill_descendants

        kill_descendants(process.pid, and_itself=True)
        process.wait()
    process.stdout.close()
    shutil.rmtree(scratch, ignore_errors=True)
