"""The start and end of a driver's process."""

import os
import pickle
import random
import sys
from contextlib import suppress
from importlib import machinery
from pathlib import Path
from types import ModuleType

from octparity.errors import text_of
from octparity.port.driving.frameworks import Stopped, run_with_pytest, run_with_unittest
from octparity.port.driving.job import JOB, Job
from octparity.port.driving.log import Log
from octparity.port.driving.watcher import Watcher
from octparity.sandbox.hooks import redirected
from octparity.sandbox.overlay import Overlay
from octparity.suite.blame import is_users_file, place_of


def _run_script(driver: Path, log: Log, watcher: Watcher) -> None:
    sys.modules["__main__"] = module = ModuleType("__main__")
    module.__file__ = str(driver)
    sys.path.insert(0, str(driver.parent))
    try:
        exec(watcher.compiled(str(driver)), vars(module))
    except SystemExit as error:
        if error.code:
            raise
    log.end_test("")


def _run(job: Job, log: Log, private: Path) -> None:
    import numpy as np

    # So that the driver makes the same calls in every run.
    random.seed(job.seed)
    np.random.seed(job.seed % 2**32)
    watcher = Watcher(job.targets, log)
    watcher.install()
    if not job.holds_tests:
        _run_script(job.driver, log, watcher)
    elif machinery.PathFinder.find_spec("pytest"):
        run_with_pytest(job.driver, log, private)
    else:
        run_with_unittest(job.driver, log)


def main() -> None:
    """Carry out the job in the folder that the command line names, and end the process."""
    folder = Path(sys.argv[1])
    job: Job = pickle.loads((folder / JOB).read_bytes())
    sys.path[:], sys.argv[:] = job.path, [str(job.driver)]
    overlay = Overlay(str(folder / "written"))
    log, process = Log(folder, overlay), os.getpid()
    reads: set[tuple[str, str]] = set()
    stopped = None
    with redirected(overlay, reads):
        try:
            _run(job, log, folder)
        except BaseException as error:
            kind = "" if isinstance(error, Stopped) else type(error).__name__
            said = f"sys.exit({error.code!r})" if isinstance(error, SystemExit) else text_of(error)
            stopped = said[:2000], kind, *place_of(error)
        modules = [getattr(one, "__dict__", {}) for one in list(sys.modules.values())]
        files = {name for kind, name in list(reads) if kind == "file"}
        files |= {own["__file__"] for own in modules if isinstance(own.get("__file__"), str)}
        if os.getpid() == process:
            log.write("end", stopped, sorted(filter(is_users_file, files)))
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()
        os._exit(0)  # a thread that it left running must not hold up the run
