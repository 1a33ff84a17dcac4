import json
import subprocess
import sys

import pytest

SUITE = """
    from octparity import Case, Grid, Pair
    import port
    double = Pair("double_it.m", port.double_it, {cases})
    """


@pytest.fixture
def suite(write, function):
    function("y = 2 * x;", "double_it")
    write("port.py", "def double_it(x): return 2 * x if x < 9 else x")
    return lambda cases: write("parity_it.py", SUITE.format(cases=cases))


@pytest.mark.parametrize(
    ("cases", "options", "status", "last_line"),
    [
        ("[(1,), Case(2, skip='later')]", [], 0, "PASSED: 1 passed, 0 failed, 1 skipped"),
        ("[(1,), Case(2, skip='later')]", ["--strict"], 1, "a strict run allows nothing"),
        ("[(1,), (9,), (None,)]", [], 1, "FAILED: 1 passed, 1 failed, 1 error"),
        ("[Case(2, skip='later')]", [], 2, "nothing was compared"),
        ("[(1,)]", ["-k", "other"], 2, "nothing was compared"),
        ("[]", [], 2, "nothing was compared"),
        ("iter([])", [], 1, "1 error"),
        ("[1.0]", [], 1, "1 error"),
        ("[Case(9, known='a bug')]", ["--strict"], 0, "0 failed, 1 known difference"),
        ("Grid(x=[9])", ["--set", "x=1,2.5"], 0, "PASSED: 2 passed"),
        ("[(x,) for x in range(-30, 10)]", ["--jobs", "2"], 1, "39 passed, 1 failed"),
    ],
)
def test_the_exit_status_and_the_last_line(
    suite, command, tmp_path, cases, options, status, last_line
):
    suite(cases)
    done = command("run", "--out", "out", *options)
    assert done.returncode == status and last_line in done.stdout.splitlines()[-1], done.text
    stored = json.loads((tmp_path / "out/results.json").read_text())
    assert stored["format_version"] == 2 and stored["passed"] == (status == 0)
    assert all({"pair", "id", "status", "hints"} <= case.keys() for case in stored["cases"])


@pytest.mark.parametrize(
    ("cases", "arguments", "words"),
    [
        ("[(1,)", ["run"], "parity_it.py:3: SyntaxError"),
        ("[(1 / 0,)]", ["run"], "parity_it.py:3: ZeroDivisionError"),
        (
            "[(9,)]); double = Pair('abs', abs, [(1,)]",
            ["run"],
            "parity_it.py:3: this Pair would never run",
        ),
        ("[(1,)], rtol=-1", ["run"], "rtol must be"),
        ("[(1,)]", ["run", "absent"], "absent is not a suite"),
        ("[(1,)]", ["run", "port.py"], "has no Pair"),
        ("[(1,)]", ["run", "--set", "m=1"], "no pair has a parameter named 'm'"),
        ("[(1,)]", ["run", "--jobs", "0"], "jobs"),
        ("[(1,)]", ["run", "--out", "port.py"], "cannot write"),
        ("[(1,)]", ["run", "--octave", "absent"], "octparity install-octave"),
        ("[(1,)]", ["run", "--octave", sys.executable], "could not run"),
        ("[]", ["check", "double_it.m", "port.py"], "port.py:function"),
        ("[]", ["check", "double_it.m", "port.py:absent"], "has no 'absent'"),
        (
            "[]",
            ["check", "double_it.m", "port.py:double_it", "--args", "np.eye("],
            "--args takes Python",
        ),
    ],
)
def test_a_wrong_call_says_why(suite, command, cases, arguments, words):
    suite(cases)
    done = command(*arguments)
    assert done.returncode == 2 and words in done.stderr and "PASSED" not in done.text, done.text


def test_with_no_octave_the_error_names_the_command(suite, command, tmp_path):
    suite("[(1,)]")
    nowhere = str(tmp_path / "nowhere")
    done = command("run", PATH=nowhere, OCTAVE_EXECUTABLE="", XDG_CACHE_HOME=nowhere, HOME=nowhere)
    assert done.returncode == 2 and "octparity install-octave" in done.stderr
    assert not (tmp_path / "nowhere").exists()


def test_check_needs_no_suite(suite, command):
    done = command(
        "check", "double_it.m", "port.py:double_it", "--args", "2", "--args", "9", "--explain"
    )
    assert done.returncode == 1 and "1 passed, 1 failed" in done.stdout
    assert "double_it.m:2  y = 2 * x;" in done.stdout


def test_each_suite_gets_the_port_beside_it(write, function, command):
    for folder, factor in (("a", 2), ("b", 3)):
        function("y = 2 * x;", f"{folder}/double_it")
        write(f"{folder}/factors.py", f"FACTOR = {factor}")
        write(
            f"{folder}/port.py",
            "def double_it(x):\n    import factors\n    return factors.FACTOR * x",
        )
        write(f"{folder}/parity_it.py", SUITE.format(cases="[(1,)]"))
    done = command("run")
    assert "1 passed, 1 failed" in done.stdout and "b/parity_it.py::double" in done.stdout


def test_each_suite_gets_the_port_that_it_put_on_the_path(write, function, command):
    function("y = 2 * x;", "double_it")
    for folder, factor in (("a", 2), ("b", 3)):
        write(f"{folder}/port.py", f"def double_it(x): return {factor} * x\ndef report(): 1 / 0")
        start = f"\n    import sys; sys.path.insert(0, {folder!r}); from port import report"
        write(f"parity_{folder}.py", start + SUITE.format(cases="[(1,)]"))
    done = command("run")
    assert done.returncode == 1 and "1 passed, 1 failed" in done.stdout


def test_importing_and_help_load_nothing_heavy():
    code = (
        "import sys, octparity, octparity.cli.main as cli; cli.parser().format_help();"
        "print({'numpy', 'oct2py', 'scipy', 'psutil'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("suite", "status"),
    [
        ("p = Pair('abs', abs, [(1,)], rules={'out1': Rule(check=lambda *_: sys.exit(0))})", 1),
        ("p = Pair('abs', abs, st.integers().map(lambda _: sys.exit(0)))", 1),
        ("p = Pair('abs', str, [(1,)])\ndef report(results, out): sys.exit(0)", 2),
        ("os._exit(0)", 2),
    ],
    ids=["check", "strategy", "report", "loading"],
)
def test_a_suite_that_exits_with_0_is_not_a_pass(write, command, suite, status):
    imports = "import os, sys, hypothesis.strategies as st\nfrom octparity import Pair, Rule\n"
    write("parity_it.py", imports + suite)
    done = command("run")
    assert done.returncode == status and "exit" in done.text.lower()
    assert "Traceback" not in done.stderr


def test_a_run_that_cannot_start_leaves_no_green_report(suite, command, tmp_path):
    suite("[(1,)]")
    assert command("run", "--junit", "j.xml").returncode == 0
    suite("[(1,)")
    assert command("run", "--junit", "j.xml").returncode == 2
    assert not (tmp_path / "j.xml").exists()
    assert [file.name for file in (tmp_path / "parity-results").iterdir()] == [".gitignore"]


def test_drivers_of_pairs_that_are_left_out_do_not_run(write, function, command):
    function("y = x;", "same")
    write("stuck.m", "while true, end")
    pairs = "driven = Pair('same.m', abs, calls_in('stuck.m'), timeout=999)\nlisted2 = Pair('abs', abs, [(1,)])"
    write("parity_it.py", f"from octparity import *\n{pairs}")
    assert "PASSED: 1 passed" in command("run", "-k", "listed2").stdout
    assert "1 passed, 1 deselected" in command("-k", "listed2", module="pytest").stdout


def test_the_debugger_steps_into_the_failing_case(suite):
    suite("[(1,), (9,)]")
    words = [sys.executable, "-m", "octparity", "run", "--pdb"]
    done = subprocess.run(words, input="p x * 111\nc\n", capture_output=True, text=True)
    assert done.returncode == 1 and "double_it()" in done.stdout and "999" in done.stdout


def test_the_logs(write, function, command, tmp_path):
    function("disp('from Octave'); y = x;")
    write(
        "parity_it.py", "from octparity import Pair\nprint('loading')\np = Pair('f.m', abs, [(1,)])"
    )
    done = command("run", "--debug", "--octave-log", "octave.log")
    assert "started the worker" in done.stderr and done.stdout.startswith("loading")
    assert "from Octave" in (tmp_path / "octave.log").read_text()
