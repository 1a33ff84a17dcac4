import os

import pytest

from common.places import REPORTS, ROOT
from common.reference_data import reference_file
from octparity import Results


@pytest.fixture(scope="session")
def needs_data():
    """The paths of third-party files. Without one the test is skipped, but in CI it fails."""

    def needs_data(*names):
        paths = [reference_file(name) for name in names]
        if not all(paths):
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"{names[paths.index(None)]} could not be had")
        return paths

    return needs_data


@pytest.fixture
def offline(command, tmp_path):
    """Run suites with no third-party data, and check that the committed reports are left alone."""

    def stamps():
        return {path: path.stat().st_mtime_ns for path in REPORTS.iterdir()}

    def offline(*suites, options=()):
        (tmp_path / "no-data").mkdir(exist_ok=True)
        before = stamps()
        done = command(
            "run",
            *(ROOT / "harness" / "studies" / f"parity_{suite}.py" for suite in suites),
            *options,
            REFERENCE_DATA=str(tmp_path / "no-data"),
            PYTHONPATH=str(ROOT),
        )
        assert stamps() == before
        return done, Results.load(tmp_path / "parity-results" / "results.json")

    return offline
