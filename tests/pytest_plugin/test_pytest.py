import re
from xml.etree import ElementTree

import pytest

SUITE = """
    from hypothesis import strategies as st
    from octparity import Case, Pair
    import port
    double = Pair("double_it.m", port.double_it, {"one": (1,), "nine": (9,), "later": Case(2, skip="why")})
    many = Pair("double_it.m", port.double_it, [(-x,) for x in range(60)])
    searched = Pair("double_it.m", port.double_it, st.tuples(st.integers(-5, 5)))
    """
TESTS = """
    import pytest, port
    @pytest.mark.parametrize("x", [1, 2, 9])
    def test_double(parity, x):
        parity("double_it.m", port.double_it, x)
    """


@pytest.fixture
def run(write, function, command):
    function("if x > 100\n x = 0;\nend\ny = 2 * x;", "double_it")
    write("port.py", "def double_it(x):\n    y = 2 * x if x < 9 else -2 * x\n    return y")
    write("parity_it.py", SUITE)
    write("test_it.py", TESTS)
    return lambda *args, **environment: command("-q", *args, module="pytest", **environment)


def test_one_test_for_each_case_with_the_command_lines_diff(run, command):
    done = run("--junitxml=j.xml", "--parity-explain")
    assert "2 failed, 64 passed, 1 skipped" in done.stdout, done.text
    assert "FAILED parity_it.py::double[nine]" in done.stdout
    failure = ElementTree.parse("j.xml").find(".//testcase[@name='double[nine]']/failure").text
    assert "hint (sign)" in failure and "double_it.m:5" in failure
    assert failure in command("run", "--explain").stdout
    assert "2 failed" in (last := run("--lf").stdout.splitlines()[-1]) and "passed" not in last


def test_selecting_and_stopping(run):
    assert "1 passed, 63 deselected" in run("parity_it.py", "-k", "one").stdout
    assert "1 failed, 1 passed" in run("-x").stdout
    assert run("parity_it.py::double[later]").returncode == 1  # nothing was compared


def test_selected_cases_are_batched(run):
    done = run("-k", "many and 1", "--log-cli-level=DEBUG")
    assert re.findall(r"asking the original about (\d+)", done.stdout) == ["15"]


@pytest.mark.parametrize("workers", ["0", "2"])
def test_a_crash_costs_one_test_and_pytest_cov_sees_the_port(run, write, workers):
    write(
        "port.py",
        "import os\ndef double_it(x):\n    if x == 9:\n        os.abort()\n    return 2 * x",
    )
    done = run("-n", workers, "--cov=port", "--cov-report=term-missing")
    assert "2 failed, 64 passed" in done.stdout and "port.py:4" in done.stdout, done.text
    assert re.search(r"port.py +5 +1 +80% +4\n", done.stdout)


def test_the_fixture_checks_the_port_as_the_test_left_it(run, write):
    write("port.py", "GAIN = 2\ndef double_it(x): return GAIN * x")
    write(
        "test_it.py",
        """
        import pytest, port
        from octparity import Rule
        def test_patched(parity, monkeypatch):
            monkeypatch.setattr(port, "GAIN", 3)
            parity("double_it.m", port.double_it, 1)
        def test_restored(parity):
            parity("double_it.m", lambda x: port.double_it(x), 1)
        def test_known(parity):
            parity("double_it.m", abs, 1, known="a bug")
        def test_idle_rule(parity):
            parity("double_it.m", port.double_it, 1, rules={"out1.typo": Rule(atol=1)})
        """,
    )
    done = run("test_it.py", "-rA")
    assert "2 failed, 1 passed, 1 xfailed" in done.stdout, done.text
    assert "PASSED test_it.py::test_restored" in done.stdout and "matches nothing" in done.stdout


def test_known_differences_are_strict_xfails(run, write):
    pairs = "wrong = Pair('abs', str, [(1,)], known='a bug')\nmended = Pair('abs', abs, [(1,), (2,)], known='a bug')"
    write("parity_it.py", f"from octparity import Pair\n{pairs}")
    done = run("parity_it.py", "-n", "2")
    assert "2 passed, 1 xfailed" in done.stdout and "mended now agrees" in done.stdout
    assert done.returncode == 1


def test_xdist_records_what_one_process_does_and_replay_needs_no_octave(run, tmp_path):
    def recordings():
        return {file.name: file.read_bytes() for file in tmp_path.glob("recordings/*/*")}

    assert "2 failed, 64 passed" in run("-n", "2", "--parity-record").stdout
    shared_out = recordings()
    assert (
        "2 failed, 64 passed"
        in run("-n", "2", "--parity-replay", OCTAVE_EXECUTABLE="/absent").stdout
    )
    for file in tmp_path.glob("recordings/*/*"):
        file.unlink()
    assert "--parity-record" in run("test_it.py", "--parity-replay").stdout
    run("--parity-record")
    assert len(shared_out) == 4 and recordings() == shared_out


@pytest.mark.parametrize("workers", ["0", "2"])
def test_coverage(run, workers):
    done = run("-k", "many", "--parity-fail-under", "100", "-n", workers)
    assert done.returncode == 1 and "60 passed" in done.stdout
    assert "double_it.m        66%  3" in done.stdout


def test_no_octave_is_a_failure_and_never_a_skip(run):
    done = run("-k", "one or double[1]", OCTAVE_EXECUTABLE="/absent")
    assert "2 failed" in done.stdout and "install-octave" in done.stdout
    assert "Correct --parity-octave" in done.stdout


def test_a_project_that_does_not_use_it_pays_nothing(write, command):
    write("parity_bits.py", "raise SystemExit('not a suite')")
    write(
        "test_other.py",
        """
        import sys
        def test_nothing_was_loaded():
            loaded = {name for name in sys.modules if name.startswith(("octparity.", "oct2py", "numpy"))}
            assert {name.split(".")[1] for name in loaded} == {"errors", "pytest_plugin", "suite"}
        """,
    )
    assert command(module="pytest").returncode == 0


def test_another_tests_teardown_output_is_still_shown(run, write):
    write(
        "test_noisy.py",
        """
        def test_noisy(request):
            request.addfinalizer(lambda: print("tidied " + "up"))
            assert False
        """,
    )
    done = run("-k", "noisy or nine")
    assert "2 failed" in done.stdout and "tidied up" in done.stdout


@pytest.mark.parametrize(
    ("name", "code", "status"),
    [
        ("parity_it.py", "p = Pair('abs', abs, (os._exit(0) for _ in [1]))", 1),
        ("parity_it.py", "p = Pair('abs', abs, [(1,)], rules=RULES)", 1),
        ("test_it.py", "def test_it(parity): parity('abs', abs, 1, rules=RULES)", 1),
    ],
    ids=["cases", "check", "fixture"],
)
def test_a_suite_that_exits_with_0_is_not_a_pass(write, command, name, code, status):
    rules = "RULES = {'out1': Rule(check=lambda *_: os._exit(0))}"
    write(name, f"import os\nfrom octparity import Pair, Rule\n{rules}\n{code}")
    done = command(module="pytest")
    assert done.returncode == status and "ended its process with status 0" in done.stdout
