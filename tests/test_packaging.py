"""Installed elsewhere, the package writes out the study and reproduces the table."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = ["pyproject.toml", "README.md", ".gitignore", "harness", "octave", "python_impl", "data"]


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "test"]):
        run("git", *step, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_example_runs_from_an_installed_copy(repository, tmp_path, source, needed):
    needed("task2/data3.txt")
    target = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(
            sys.executable, "-m", "build", "--outdir", tmp_path, cwd=repository
        )  # by way of the sdist
        (target,) = tmp_path.glob("*.whl")
        tops = {name.split("/")[0] for name in zipfile.ZipFile(target).namelist()}
        assert {top for top in tops if not top.endswith(".dist-info")} == {"octparity"}
    venv.create(tmp_path / "env")
    python = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        target,
        cwd=tmp_path,
    )
    # The dependencies are borrowed. A plain path runs none of the hooks that lead to the checkout.
    (packages,) = (tmp_path / "env").rglob("site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert str(packages) in run(
        python, "-c", "import octparity; print(octparity.__file__)", cwd=tmp_path
    )
    run(python.with_name("octparity"), "example", "my study", cwd=tmp_path)
    printed = run(python.with_name("octparity"), "run", cwd=tmp_path / "my study")
    assert "18 of 18 published values reproduced" in printed
    assert (tmp_path / "my study/reports/task2.csv").read_bytes() == (
        ROOT / "reports/task2.csv"
    ).read_bytes()
