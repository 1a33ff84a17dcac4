"""A MATLAB on this machine. It is started once, and again only after a case has ended it."""

import itertools
import logging
import os
import shutil
import subprocess
import sys
import time
import weakref
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from octparity.errors import SetupError
from octparity.limits import MAX_MATLAB_SILENCE
from octparity.original.matlab.answers import Answer, observation_of
from octparity.original.matlab.batch import Batch
from octparity.original.matlab.contents import ENTRY
from octparity.original.matlab.folder import JobFolder
from octparity.original.octave.processes import kill_descendants
from octparity.original.protocol import Answers
from octparity.values.observation import Observation, Problem, timed_out

log = logging.getLogger(__name__)

# A startup.m may change the folder. Its name goes by the environment, and so needs no quoting.
_STATEMENT = f"cd(getenv('OCTPARITY_JOB')); {ENTRY}"
_POLL_SECONDS = 0.02
_EXIT_SECONDS = 20
_LAST_WORDS = 1500


def find_matlab(named: str) -> Path:
    """The program that `--matlab` names."""
    if found := shutil.which(Path(named).expanduser()):
        return Path(found).absolute()
    raise SetupError(
        f"the MATLAB program {named!r} does not exist or cannot be run. Give --matlab the path of "
        "bin/matlab in its installation, or use --matlab-job for a MATLAB on another machine"
    )


def command_for(program: Path, folder: Path, *, on_windows: bool) -> list[str]:
    """`-batch` needs R2019a. Without `-wait`, Windows' launcher gives no exit status."""
    wait = ["-wait"] if on_windows else []
    return [str(program), *wait, "-sd", str(folder), "-batch", _STATEMENT]


@dataclass
class _Asked:
    name: str
    count: int
    timeout: float
    losses: dict[int, Observation] = field(default_factory=dict)  # by the number of the case


class Program:
    """MATLAB watches the job's folder, and answers requests in the order of their names."""

    is_live = True

    def __init__(self, program: Path, folder: Path) -> None:
        self.version = ""
        self._program = program
        self._job = JobFolder(folder)
        self._log = folder / "matlab.log"
        self._serving = folder / "serving"  # MATLAB waits for more while this file exists
        self._process: subprocess.Popen[bytes] | None = None
        self._names = (f"{number:09}" for number in itertools.count())
        self._waiting: deque[_Asked] = deque()
        self._state: object = None
        self._changed = time.monotonic()
        self._inherited: object = None  # the state in which the last MATLAB left the job

    def ask(self, batch: Batch) -> Iterator[Answers]:
        """Start on a batch. It is withdrawn if its answers are dropped unread."""
        timeout = batch.request.timeout or batch.request.pair.timeout
        asked = _Asked(next(self._names), len(batch.entries), timeout)
        self._job.add(asked.name, batch)
        self._waiting.append(asked)
        if not self._process:
            self._start()
        answers = self._answers(asked, batch)
        weakref.finalize(answers, _remove, self._job.request_file(asked.name))
        return answers

    def _answers(self, asked: _Asked, batch: Batch) -> Iterator[Answers]:
        done = 0
        while done < asked.count:
            if not any(end > done for end in self._job.progress(asked.name).ends):
                self._supervise()
                time.sleep(_POLL_SECONDS)
                continue
            answers = list(self._job.answers(asked.name, done + 1))
            _remove(self._job.path / "answers" / f"{asked.name}-{done + 1}.bin")
            seen = [self._seen(one, asked, batch, at) for at, one in enumerate(answers, done)]
            done += len(answers)
            yield Answers(seen, sum(answer.seconds for answer in answers))

    def _seen(self, answer: Answer, asked: _Asked, batch: Batch, at: int) -> Observation:
        self.version = answer.version
        if answer.is_lost:
            return asked.losses.get(at + 1) or Observation(problem=Problem("crash", "MATLAB ended"))
        return observation_of(answer, batch, batch.entries[at])

    def _supervise(self) -> None:
        """Replace a MATLAB that has ended or hangs in a case. The next one skips that case."""
        assert self._process
        status = self._process.poll()  # before the log is read, so that the log is final
        while self._waiting and self._is_over(self._waiting[0]):
            self._waiting.popleft()
        if not self._waiting:
            return
        asked = self._waiting[0]
        progress = self._job.progress(asked.name)
        if (state := (asked.name, len(progress.rows))) != self._state:
            self._state, self._changed = state, time.monotonic()
        number = 0 if state == self._inherited else progress.running
        is_late = time.monotonic() - self._changed > (
            asked.timeout if number else MAX_MATLAB_SILENCE
        )
        if status is None and not is_late:
            return
        self._kill()
        if not number:
            raise SetupError(self._failure(status))
        problem = Problem("crash", f"MATLAB ended during this case, with status {status}")
        problem = timed_out(asked.timeout) if status is None else problem
        asked.losses[number] = Observation(problem=problem, printed=self._last_words())
        self._inherited = asked.name, len(self._job.progress(asked.name).rows)
        self._start()

    def _is_over(self, asked: _Asked) -> bool:
        is_withdrawn = not self._job.request_file(asked.name).exists()
        progress = self._job.progress(asked.name)
        is_inherited = (asked.name, len(progress.rows)) == self._inherited
        return asked.count in progress.ends or (
            is_withdrawn and (is_inherited or not progress.running)
        )

    def _failure(self, status: int | None) -> str:
        what = f"ended with status {status}"
        if status is None:
            what = f"did nothing for {MAX_MATLAB_SILENCE} s"
        said = f" It printed:\n{words}" if (words := self._last_words()) else ""
        return (
            f"{self._program} {what}, outside any case. Check that it is R2019a or later, and that "
            f'`matlab -batch "disp(1)"` works and finds a licence.{said}'
        )

    def _last_words(self) -> str:
        return self._log.read_bytes()[-_LAST_WORDS:].decode(errors="replace").strip()

    def _start(self) -> None:
        self._serving.touch()
        command = command_for(self._program, self._job.path, on_windows=sys.platform == "win32")
        log.debug("starting %s", command)
        try:
            with self._log.open("wb") as output:
                self._process = subprocess.Popen(
                    command,
                    cwd=self._job.path,
                    env=os.environ | {"OCTPARITY_JOB": str(self._job.path)},
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                )
        except OSError as error:
            raise SetupError(
                f"cannot start {self._program}: {error.strerror}. Correct --matlab"
            ) from None
        self._changed = time.monotonic()

    def _kill(self) -> None:
        if self._process and self._process.poll() is None:
            kill_descendants(self._process.pid, and_itself=True)
            self._process.wait()

    def remarks(self) -> list[str]:
        """There are none, since every case has had its answer."""
        return []

    def close(self) -> None:
        """An idle MATLAB is given time to exit, and so to hand back its licence."""
        _remove(self._serving)
        if self._process and all(map(self._is_over, self._waiting)):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_EXIT_SECONDS)
        self._kill()


def _remove(file: Path) -> None:
    with suppress(OSError):  # on Windows, MATLAB may have it open
        file.unlink()
