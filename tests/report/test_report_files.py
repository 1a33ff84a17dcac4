"""Reports replace their own earlier text, and nothing else."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from octparity import Results, SetupError
from octparity.report.files import clear_reports, write_reports
from octparity.results import CaseResult
from octparity.runner.options import Options

GREEN = Results([CaseResult("s", "f", "0", "pass")])
RED = Results([CaseResult("s", "f", "0", "fail", "wrong\n## octparity PASSED: quoted")])
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs devices, pipes and links")


def run(results, **paths):
    clear_reports(Options(**paths))
    if results is not None:
        write_reports(results, Options(**paths))


def test_git_ignores_the_default_folder_and_no_other(tmp_path):
    for name in ("parity-results", "reports"):
        run(GREEN, out=tmp_path / name)
    assert (tmp_path / "parity-results/.gitignore").read_text().endswith("\n*\n")
    assert not (tmp_path / "reports/.gitignore").exists()


def test_a_step_summary_only_grows(tmp_path, monkeypatch):
    path = tmp_path / "summary"
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(path))
    path.write_text("# Lint")
    run(GREEN, markdown=path)
    first = path.read_text()
    run(None, markdown=path)
    run(RED, markdown=path)
    assert first.startswith("# Lint\n\n## octparity PASSED")
    assert path.read_text().startswith(first + "\n## octparity FAILED")


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_another_file_keeps_other_text_and_only_the_last_summary(tmp_path, newline):
    path = tmp_path / "notes.md"
    before, after = b"# Caf\xe9" + newline, newline + b"## Later" + newline
    path.write_bytes(b"# Caf\xe9\n")
    run(GREEN, markdown=path)
    path.write_bytes(path.read_bytes().replace(b"\n", newline) + after)
    for results, heading in (None, b"UNFINISHED"), (RED, b"FAILED"), (GREEN, b"PASSED"):
        run(results, markdown=path)
        held = path.read_bytes()
        assert held.startswith(before + newline + b"## octparity " + heading)
        assert held.endswith(after) and held.count(b"\n## octparity") == 1
    assert b"quoted" not in held


def test_a_summary_whose_end_is_lost_costs_no_other_text(tmp_path):
    path = tmp_path / "notes.md"
    path.write_text("## octparity PASSED: 1 passed, 0 failed\n\nmine\n")
    run(None, markdown=path)
    assert "PASSED" not in path.read_text() and path.read_text().endswith("mine\n")


def test_a_run_that_never_ends_leaves_no_report_though_one_cannot_be_removed(tmp_path):
    paths = {name: tmp_path / name for name in ("out", "junit", "markdown", "lcov")}
    run(GREEN, **paths)
    paths["junit"].unlink()
    paths["junit"].mkdir()
    with pytest.raises(SetupError, match=r"cannot write .*junit"):
        run(None, **paths)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@on_posix
@pytest.mark.parametrize("name", ["junit", "markdown"])
def test_a_pipe_a_link_and_standard_output(tmp_path, capfd, name):
    pipe, link, output = (tmp_path / one for one in ("pipe", "link", "output"))
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as pool:
        read = pool.submit(pipe.read_text)
        run(GREEN, **{name: pipe})
        assert "octparity" in read.result() and pipe.is_fifo()
    link.symlink_to("target")
    run(GREEN, **{name: link})
    run(RED, **{name: link})
    assert link.is_symlink() and "wrong" in (tmp_path / "target").read_text()
    output.symlink_to(Path("/dev/stdout"))
    os.write(1, b"before\n")
    run(GREEN, **{name: output})
    os.write(1, b"after")
    printed = capfd.readouterr().out
    assert printed.startswith("before\n") and printed.endswith("after") and "octparity" in printed
