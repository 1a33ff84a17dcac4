"""The manual's examples are run, and its tables are held against the code."""

import inspect
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import octparity
from octparity import limits
from octparity.cli.main import parser
from octparity.diagnose.hints import KINDS
from task2.published import PUBLISHED

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TEXT = {name: page.read_text("utf-8") for name, page in PAGES.items()}


@pytest.mark.parametrize("name", [name for name in PAGES if "```console\n$ " in TEXT[name]])
def test_the_examples(name, write):
    """A block that starts with a file's name writes or edits it, and a console block is run."""
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", TEXT[name], re.M | re.S):
        file = re.match(r"[#%] ([\w/]+\.(?:py|m))\n", block)
        if language == "diff":
            edit(Path(file[1]), block)
        elif file:
            write(file[1], block)
        elif block.startswith("import marks\n"):  # the suite that the guide says `init` wrote
            assert block in Path("parity_marks.py").read_text("utf-8")
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M):
                run(command, shown)


def edit(file, diff):
    old, new = ("".join(re.findall(f"^[{sign}](.*\n)", diff, re.M)) for sign in "-+")
    text = file.read_text("utf-8")
    assert text.count(old) == 1
    file.write_text(text.replace(old, new), "utf-8")


def run(command, shown):
    """The lines shown must come in that order. Others may be left out, and so may a `...`."""
    words = shlex.split(command)
    call = words[1:] if words[0] == "python" else ["-m", *words]
    done = subprocess.run(
        [sys.executable, *call],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
    )
    assert done.returncode == int("FAIL" in shown or "failing" in shown), done.stdout + done.stderr
    printed = iter(done.stdout.splitlines())
    for line in shown.splitlines():
        pattern = re.compile(".*".join(map(re.escape, line.split("..."))))
        assert any(map(pattern.fullmatch, printed)), f"{line}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("name", PAGES)
def test_the_links(name):
    for target, anchor in re.findall(r"\]\((?!http)([^)#\s]*\.\w+)?(?:#([\w-]+))?\)", TEXT[name]):
        path = PAGES[name].parent / target if target else PAGES[name]
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings
            ]


def test_the_readmes_table_is_the_published_one():
    for file in ("data1.txt", "data2.txt", "data3.txt"):
        cells = (", ".join(PUBLISHED[file, m]) for m in (50, 100, 200))
        assert f"| {file} | {' | '.join(cells)} |" in TEXT["README.md"]


def test_the_reference_has_every_name_option_and_flag():
    commands = next(action for action in parser()._actions if action.dest == "command").choices
    flags = {
        flag
        for one in commands.values()
        for action in one._actions
        for flag in action.option_strings
    }
    options = []
    for function in (octparity.Pair, octparity.Case, octparity.run):
        parameters = inspect.signature(function).parameters.values()
        options += [one.name for one in parameters if one.kind is one.KEYWORD_ONLY]
    for word in [*octparity.__all__, *options, *flags - {"-h"}]:
        assert re.search(rf"`{word}\b", TEXT["reference.md"]), word
    assert all(getattr(octparity, name) for name in octparity.__all__)
    assert all(f"`{kind}`" in TEXT["formats.md"] for kind in KINDS)


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper()])
def test_the_reference_states_every_limit(name):
    value = getattr(limits, name)
    spellings = [f"{value:,.12g}"]
    if isinstance(value, int) and value.bit_count() == 1:
        spellings += [
            f"2^{value.bit_length() - 1}",
            f"{value / 2**20:g} MiB",
            f"{value / 2**30:g} GiB",
        ]
    section = TEXT["reference.md"].partition("\n## Limits\n")[2]
    assert set(spellings) & set(re.findall(r"\d+(?:[,.^]\d+)*(?: [MG]iB)?", section))
