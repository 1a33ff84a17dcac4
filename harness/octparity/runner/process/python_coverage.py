"""Letting coverage.py, and so pytest-cov, see the port's lines although they run in the worker."""

import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


def _current() -> Any:
    coverage = sys.modules.get("coverage")
    return coverage.Coverage.current() if coverage and hasattr(coverage, "Coverage") else None


def coverage_settings() -> bytes:
    """Those of the measurement that is running in this process, if any is."""
    current = _current()
    return pickle.dumps(current.config) if current else b""


@contextmanager
def measuring(settings: bytes, scratch: Path) -> Iterator[Callable[[], None]]:
    """In the worker: measure as the caller does, unless that has been set up already.

    The function that this gives saves what there is so far, which a crash would lose.
    """
    if not settings or _current():
        yield _current().save if _current() else lambda: None
        return
    import coverage

    measurement = coverage.Coverage(config_file=False)
    measurement.config = pickle.loads(settings)
    measurement.config.data_file = str(scratch / f"python-coverage-{os.getpid()}")
    measurement.config.parallel = False
    measurement.config.disable_warnings = ["no-data-collected", "module-not-imported"]
    measurement.start()
    try:
        yield measurement.save
    finally:
        measurement.stop()
        measurement.save()


def take_coverage(scratch: Path) -> None:
    """In the caller: add what the workers measured."""
    if current := _current():
        import coverage

        for file in scratch.glob("python-coverage-*"):
            data = coverage.CoverageData(str(file))
            data.read()
            current.get_data().update(data)
