"""Running a file of tests under pytest or unittest, with each test's start and end logged."""

import importlib
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from octparity.port.driving.log import Log


class Stopped(Exception):
    """The tests could not be run to their end."""


class _PytestPlugin:
    def __init__(self, log: Log) -> None:
        self.stopped = ""
        self._log = log
        self._failure = ""

    def pytest_cmdline_main(self, config: Any) -> None:
        """Whatever the project's settings say, every test runs, here, and is not measured."""
        vars(config.option).update(numprocesses=0, dist="no", tx=[], maxfail=0, usepdb=False)
        vars(config.option).update(no_cov=True, cov_fail_under=None)

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            self.stopped = _last_line(report)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._failure = ""
        self._log.start_test(nodeid.partition("::")[2])

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed or (report.skipped and hasattr(report, "wasxfail")):
            self._failure = self._failure or _last_line(report)

    def pytest_runtest_logfinish(self) -> None:
        self._log.end_test(self._failure)


def _last_line(report: Any) -> str:
    lines = [line[1:].strip() for line in report.longreprtext.splitlines() if line[:2] == "E "]
    crash = getattr(getattr(report.longrepr, "reprcrash", None), "message", "")
    return str(crash.partition("\n")[0] or (lines or ["it failed"])[-1])[:300]


def run_with_pytest(driver: Path, log: Log, private: Path) -> None:
    """`private` is a folder for its cache. Raises Stopped."""
    import pytest

    plugin = _PytestPlugin(log)
    # Assertions stay plain, since a rewritten file would get past the watcher.
    options = ["-q", "--assert=plain", "--tb=short", "-o", f"cache_dir={private / 'cache'}"]
    temporary = tempfile.mkdtemp(prefix="octparity-tests-")
    log.write("temporary", temporary)
    status = pytest.main([*options, f"--basetemp={temporary}", str(driver)], [plugin])
    if plugin.stopped or status not in (0, 1, 5):  # 1: a test failed. 5: there was none
        raise Stopped(plugin.stopped or f"pytest stopped with status {int(status)}")


class _UnittestResult(unittest.TestResult):
    def __init__(self, log: Log) -> None:
        super().__init__()
        self._log = log

    def startTest(self, test: unittest.TestCase) -> None:
        self._log.start_test(test.id())
        self._pass_on_failures()

    def stopTest(self, test: unittest.TestCase) -> None:
        if not self._pass_on_failures():
            self._log.end_test("")

    def stopTestRun(self) -> None:
        self._pass_on_failures()

    def _pass_on_failures(self) -> bool:
        failures = [*self.errors, *self.failures, *self.expectedFailures]
        self.errors, self.failures, self.expectedFailures = [], [], []
        if failures:
            self._log.end_test(failures[0][1].strip().rpartition("\n")[2][:300])
        return bool(failures)


def run_with_unittest(driver: Path, log: Log) -> None:
    """For where pytest is not installed. Raises Stopped."""
    names, folder = [driver.stem], driver.parent
    while (folder / "__init__.py").exists():
        names, folder = [folder.name, *names], folder.parent
    sys.path.insert(0, str(folder))
    tests = unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(".".join(names)))
    if not tests.countTestCases():
        raise Stopped("its tests need pytest, which is not installed")
    tests.run(_UnittestResult(log)).stopTestRun()
