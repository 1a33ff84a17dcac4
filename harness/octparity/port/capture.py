"""Running a Python script or test file in a process of its own, and reading back its calls."""

import io
import logging
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2s
from operator import attrgetter
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from octparity.errors import text_of
from octparity.limits import MAX_CAPTURED, MAX_PRINTED
from octparity.port.console import excerpt
from octparity.port.driving.job import JOB, LOG, PULSE, Job, Target
from octparity.suite.pair import Pair
from octparity.values.observation import Problem, timed_out

log = logging.getLogger(__name__)

IN_A_DRIVER = "OCTPARITY_IN_A_DRIVER"  # set in the environment of a driver's process

_START = "from octparity.port.driving.process import main; main()"
_SECONDS_TO_START = 5
_NOT_PASSED_ON = ("PYTEST_CURRENT_TEST", "PYTEST_XDIST", "COV_CORE", "COVERAGE_PROCESS")
_LIBRARIES = frozenset({"numpy", "scipy", "pandas", *sys.stdlib_module_names})
_SETTINGS = ("pyproject.toml", "pytest.ini", "pytest.toml", "setup.cfg", "tox.ini", ".pyc")
_reads: WeakKeyDictionary[Pair, set[tuple[str, str]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class PortCall:
    """One call as a driver made it. `unusable` says why it can be no case.

    `is_refused` means that the port raised, and that the driver expected it to.
    """

    args: tuple[Any, ...] = ()
    keywords: dict[str, Any] = field(default_factory=dict)
    folder: Path | None = None
    files: tuple[tuple[Path, bytes | None], ...] = ()  # that the driver made, and passed
    is_refused: bool = False
    unusable: str = ""


@dataclass
class Captured:
    """What a driver did. The calls stay on disk until they are asked for."""

    log: Path
    targets: list[Target]
    problem: Problem | None = None
    printed: str = ""
    tests: int = 0
    failures: list[str] = field(default_factory=list)  # of tests, which then made no more calls
    files: list[str] = field(default_factory=list)  # the user's, that it read or imported
    thinned: set[Target] = field(default_factory=set)  # called too often to look at every call
    offsets: dict[Target, list[int]] = field(default_factory=lambda: defaultdict(list))
    refused: set[bytes] = field(default_factory=set)

    def calls(self, target: Target) -> Iterator[PortCall]:
        """The different calls of one port, in order."""
        with self.log.open("rb") as file:
            for offset in self.offsets.get(target, ()):
                file.seek(offset)
                *_, digest, data = pickle.load(file)
                yield _unpacked(data, digest in self.refused)


def target_of(port: Callable[..., Any], suite: Path | None) -> Target | None:
    """Where a driver would get the port from. None if only the suite has it, as with a lambda."""
    claimed = str(getattr(port, "__module__", "")), str(getattr(port, "__qualname__", ""))
    for module, name in _homes(port, *claimed):
        file = getattr(sys.modules[module], "__file__", None) or ""
        if not (file and suite and Path(file) == suite):
            return Target(module, os.path.realpath(file) if file else module, name)
    return None


def _homes(port: Callable[..., Any], module: str, name: str) -> Iterator[tuple[str, str]]:
    with suppress(AttributeError, KeyError):
        if name.count(".") < 2 and attrgetter(name)(sys.modules[module]) == port:
            yield module, name
    # A module enters the table last when its import ends, so the one that defines it comes first.
    for module, loaded in list(sys.modules.items()):
        own = list(getattr(loaded, "__dict__", {}).items())
        yield from ((module, name) for name, value in own if value is port)


def capture(job: Job, scratch: Path, timeout: float) -> Captured:
    """Run a driver, unless an earlier worker of this run has. `timeout` is for each test."""
    home = scratch / f"calls-{blake2s(os.fsencode(job.driver), digest_size=8).hexdigest()}"
    stamp = job.driver.stat().st_mtime_ns, job.path[:1]
    for file in home.glob("*/captured"):
        kept: tuple[object, Captured] = pickle.loads(file.read_bytes())
        its_stamp, earlier = kept
        if its_stamp == stamp and set(job.targets) <= set(earlier.targets):
            return earlier
    home.mkdir(exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=home))
    captured = _read_log(folder, job, _run(folder, job, timeout))
    shutil.rmtree(folder / "written", ignore_errors=True)
    (folder / "captured").write_bytes(pickle.dumps((stamp, captured)))
    return captured


def note_reads(pair: Pair, driver: Path, captured: Captured) -> None:
    """Keep the files that decided a driver's calls. The port's own are not among them."""
    reads = _reads.setdefault(pair, set())
    reads.update(("file", file) for file in (str(driver), *captured.files))


def reads_of(pair: Pair) -> set[tuple[str, str]]:
    """The kind and name of what the pair's Python drivers read, for its recording."""
    return _reads.get(pair, set())


def _without_the_port(files: list[str], job: Job) -> list[str]:
    """A recording must outlive every edit of the port, and of the test runner's settings."""
    loaded = {getattr(one, "__dict__", {}).get("__file__") for one in list(sys.modules.values())}
    return [
        str(file)
        for file in map(Path, files)
        if str(file) not in loaded and file.is_file() and not file.name.endswith(_SETTINGS)
        if file.suffix != ".py" or file.name == "conftest.py" or job.driver.parent in file.parents
    ]


def _run(folder: Path, job: Job, timeout: float) -> Problem:
    """Returns what ended the process, which matters only if its log has no end."""
    (folder / JOB).write_bytes(pickle.dumps(job))
    for name in (LOG, PULSE):
        (folder / name).touch()
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(_NOT_PASSED_ON)
    }
    own = [environment.get("PYTHONPATH"), str(Path(__file__).parents[2])]
    environment |= {IN_A_DRIVER: "1", "MPLBACKEND": "agg", "PYTHONHASHSEED": "0"}
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, own))
    log.debug("running %s for %d ports", job.driver, len(job.targets))
    with (folder / "printed").open("wb") as printed:
        process = subprocess.Popen(
            [sys.executable, "-P", "-B", "-c", _START, str(folder)],
            stdin=subprocess.DEVNULL,
            stdout=printed,
            stderr=printed,
            cwd=None if job.holds_tests else job.driver.parent,
            env=environment,
        )
    try:
        return _wait(process, folder, timeout)
    finally:
        process.kill()
        process.wait()


def _wait(process: subprocess.Popen[bytes], folder: Path, timeout: float) -> Problem:
    beats, deadline = 0, time.monotonic() + timeout + _SECONDS_TO_START
    while process.poll() is None:
        time.sleep(0.01)
        if (now := (folder / PULSE).stat().st_size) > beats:
            beats, deadline = now, time.monotonic() + timeout
        if time.monotonic() > deadline:
            return timed_out(timeout)
        if (folder / "printed").stat().st_size > MAX_PRINTED:
            return Problem("timeout", f"it was stopped after printing {MAX_PRINTED >> 20} MiB")
        if (folder / LOG).stat().st_size > MAX_CAPTURED:
            return Problem("timeout", f"its calls' arguments exceed {MAX_CAPTURED >> 20} MiB")
    if process.returncode < 0:
        return Problem("crash", f"its process was ended by signal {-process.returncode}")
    return Problem("crash", f"it ended its process with status {process.returncode}")


def _read_log(folder: Path, job: Job, ending: Problem) -> Captured:
    captured, test, has_ended = Captured(folder / LOG, job.targets), "", False
    for offset, entry in _entries(captured.log):
        match entry:
            case "call", place, _, _:
                captured.offsets[job.targets[place]].append(offset)
            case "test", name:
                test, captured.tests = name, captured.tests + 1
            case "failed", failure:
                captured.failures.append(f"{test}: {failure}")
            case "refused", digests:
                captured.refused.update(digests)
            case "temporary", tests_folder:
                shutil.rmtree(tests_folder, ignore_errors=True)
            case "thinned", place:
                captured.thinned.add(job.targets[place])
            case "end", stopped, files:
                has_ended, captured.files = True, _without_the_port(files, job)
                captured.problem = Problem("raised", *stopped) if stopped else None
    if not has_ended:
        message = f"in {test}, {ending.message}" if test else ending.message
        captured.problem = Problem(ending.kind, message)
    if captured.problem:
        with (folder / "printed").open("rb") as printed:
            captured.printed = excerpt([printed])
    return captured


def _entries(log: Path) -> Iterator[tuple[int, Sequence[Any]]]:
    # A process that was killed may have left half an entry.
    with log.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield file.tell(), pickle.load(file)


class _Unpickler(pickle.Unpickler):
    """Imports no module of the driver's, since that would run it in the worker."""

    def find_class(self, module: str, name: str) -> Any:
        package = module.partition(".")[0]
        if package == "__main__" or not (package in _LIBRARIES or module in sys.modules):
            raise pickle.UnpicklingError(f"only the driver has {name}")
        return super().find_class(module, name)


def _unpacked(data: bytes, is_refused: bool) -> PortCall:
    try:
        call = _Unpickler(io.BytesIO(data)).load()
    except Exception as error:
        return PortCall(unusable=f"an argument cannot be copied ({text_of(error)})")
    if isinstance(call, str):
        return PortCall(unusable=call)
    args, keywords, folder, files = call
    if folder and not folder.is_dir():  # the driver's own, for which the current one stands in
        inside = [(path, content) for path, content in files if folder in path.parents]
        files += [(Path.cwd() / path.relative_to(folder), content) for path, content in inside]
        folder = None
    return PortCall(args, keywords, folder, tuple(files), is_refused)
