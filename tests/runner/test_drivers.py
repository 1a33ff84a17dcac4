"""calls_in takes its cases from the port's own tests and scripts, and from folders of drivers."""

import importlib
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import octparity
from octparity import Case, calls_in
from octparity.port.capture import PortCall  # noqa: F401
from octparity.runner.calls.sampling import varied_sample, without_repeats
from octparity.runner.calls.translating import Translator


@pytest.fixture
def ported(write, tmp_path):
    """Write a module of ports, and import it."""
    sys.path.insert(0, str(tmp_path))

    def ported(source):
        write("ported.py", source)
        importlib.invalidate_caches()
        return importlib.import_module("ported")

    yield ported
    sys.modules.pop("ported", None)


@pytest.fixture
def notices(session):
    session.cases.drivers.notices.clear()
    return lambda: "\n".join(session.cases.drivers.notices)


def statuses(results):
    return [one.status for one in results]


def test_calls_are_kept_however_the_port_was_reached(
    check, write, function, ported, notices, tmp_path
):
    original = function("y = x * k;", head="y = {}(x, k)")
    port = ported("def f(x, k=2):\n    return x * k\nTABLE = {'f': f}").f
    write(
        "tests/test_all.py",
        """
        import importlib.util, pathlib, unittest
        import pytest
        import ported
        from ported import f as g

        @pytest.mark.parametrize("x", [1.0, 1.0, 2.0])
        def test_named(x): g(k=5, x=x)
        def test_table(): ported.TABLE["f"](3.0)
        def test_by_path():
            spec = importlib.util.spec_from_file_location("other", ported.__file__)
            other = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(other)
            other.f(4.0)
        class Old(unittest.TestCase):
            def test_fails(self):
                pathlib.Path("litter.txt").write_text("x")
                self.assertEqual(ported.f(5.0), 0)
        """,
    )
    before = sorted(tmp_path.rglob("*"))
    results = check(original, port, calls_in(tmp_path / "tests"))
    assert statuses(results) == ["pass"] * 5
    assert "1 of 6 tests failed" in notices() and "Old::test_fails" in notices()
    assert sorted(tmp_path.rglob("*")) == before


def test_arguments_are_kept_before_the_port_changes_them(check, write, function, ported):
    port = ported("def f(x):\n    x *= 2\n    return x").f
    driver = write("main.py", "import numpy as np, ported\nported.f(np.array([1.0, 3]))")
    (result,) = check(function("y = 2 * x;"), port, calls_in(driver))
    assert result.status == "fail" and "[1., 3.]" in result.arguments.replace(".0", ".")


def test_keywords_lists_and_gaps_reach_the_original(check, write, function, ported, notices):
    original = function(
        """
        p = inputParser; p.addParameter('GainFactor', 1); p.parse(varargin{:});
        y = p.Results.GainFactor * (sum(A * v) + shift + numel(groups{1}));
        """,
        head="y = {}(v, A, shift, groups, varargin)",
    )
    port = ported(
        """
        import numpy as np
        def f(A, v, shift=7, groups=None, *, gain_factor=1, negated=False):
            assert type(v) is list
            y = gain_factor * ((np.array(A) @ v).sum() + shift + len(groups[0]))
            return -y if negated else y
        """
    ).f
    driver = write(
        "main.py",
        """
        from ported import f
        f([[1, 2], [3, 4]], [5, 6], groups=[[1, 2], [3, 4]], gain_factor=3, negated=True)
        f([[2]], [5], 1, [[1]])
        f([[2]], [5], 1, [[lambda: 0]])
        """,
    )
    results = check(original, port, calls_in(driver))
    assert statuses(results) == ["pass", "pass", "skip"], results
    assert "cannot be copied" in results[2].message and "without the port's negated" in notices()


def test_a_refusal_that_a_test_expects_is_expected_of_the_original(check, write, function, ported):
    port = ported("def f(x):\n    if x <= 0: raise ValueError('no')\n    return x").f
    driver = write(
        "test_f.py",
        """
        import pytest, ported
        @pytest.mark.parametrize("x", [-1, 0])
        def test_refuses(x):
            with pytest.raises(ValueError): ported.f(x)
        def test_by_mistake(): ported.f(-2)
        """,
    )
    results = check(function("if x < 0, error('no'); end\ny = x;"), port, calls_in(driver))
    assert statuses(results) == ["pass", "fail", "error"]


def test_classes_and_compiled_ports(check, write, function, ported):
    module = ported(
        """
        import functools
        class Tools:
            @staticmethod
            def f(x): return x
            @classmethod
            def g(cls, x): return x
        @functools.cache
        def h(x): return x
        if __name__ == "__main__":
            import math
            Tools.f(1), Tools().g(2), h(3), h.cache_clear(), math.fabs(4)
        """
    )
    import math

    for port in (module.Tools.f, module.Tools.g, module.h, math.fabs):
        assert statuses(check(function("y = x;"), port, calls_in(module.__file__))) == ["pass"]


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("import os; os._exit(0)", "ended its process"),
        ("raise SystemExit(3)", "sys.exit(3)"),
        ("import absent", "No module named 'absent'"),
    ],
)
def test_a_broken_driver_keeps_its_calls_and_is_an_error(
    check, write, function, ported, ending, words
):
    port = ported("def f(x): return x").f
    driver = write("main.py", f"import ported\nported.f(1)\n{ending}")
    first, second = check(function("y = x;"), port, calls_in(driver))
    assert (first.status, second.status) == ("pass", "error") and words in second.message


def test_drivers_are_shared_capped_and_replayed(write, function, tmp_path):
    for name in "fgh":
        function("y = x;", name)
    write("port.py", "def f(x): return abs(x)\ndef g(x): return x\ndef h(x): return x")
    write(
        "drivers/test_f.py",
        "import port\ndef test():\n    for x in [*range(999), -1, *range(2000)]: port.f(x)",
    )
    write("drivers/test_hangs.py", "import port\ndef test():\n    while True: port.g(1)")
    suite = write(
        "parity_x.py",
        """
        import port
        from octparity import Pair, calls_in
        calls = calls_in("drivers", most=20, required=False)
        pairs = [Pair(f"{name}.m", getattr(port, name), calls, timeout=3) for name in "fgh"]
        """,
    )
    live = octparity.run(suite, mode="record")
    assert live.counts == {"pass": 20, "fail": 1, "error": 1, "skip": 1}
    assert [one.pair for one in live.cases if one.status == "error"] == ["g"]
    assert "f: 20 of 2,001 different calls were kept" in "\n".join(live.notices)
    replayed = octparity.run(suite, mode="replay")
    assert replayed.counts == live.counts
    write("port.py", "def f(x): return x\ndef g(x): return x\ndef h(x): return x")
    assert octparity.run(suite, mode="replay").counts == {"pass": 21, "error": 1, "skip": 1}
    write("drivers/test_f.py", "import port\ndef test(): port.f(1)")
    assert not octparity.run(suite, mode="replay").counts["pass"]


def test_octaves_values_take_the_form_that_the_port_needs(check, write, function):
    original = function("y = sum(v) / numel(v) + k;", head="y = {}(v, k)")
    driver = write("main.m", "f([1 2], 1); f(5, 1); f(5, 1); f(5, 0);")

    def annotated(v: list[float], k):
        return sum(v + [0]) / len(v) + k  # noqa: RUF005

    assert statuses(check(original, annotated, calls_in(driver))) == ["pass"] * 3


@given(st.lists(st.tuples(st.floats() | st.text(max_size=2) | st.booleans())), st.integers(1, 9))
def test_a_sample_is_full_and_in_order(calls, most):
    cases = without_repeats(Case(*args, id=str(place)) for place, args in enumerate(calls))
    places = [int(case.id) for case in varied_sample(cases, most)]
    assert places == sorted(set(places)) and len(places) == min(most, len(cases))


def test_a_sample_keeps_rare_kinds_of_call():
    rare = [np.array([1.0, np.nan]), np.zeros(0), np.array([-1.0, 2]), np.ones((2, 2))]
    usual = [np.array([1.0, 2 + step / 1000]) for step in range(500)]
    cases = [Case(one) for one in [*usual[:123], *rare, *usual[123:]]]
    assert set(cases[123:127]) < set(varied_sample(cases, 8))


@pytest.mark.parametrize(
    ("source", "call", "options"),
    [
        ("def f(*args): return args[0] - args[1]", "5, 2", {}),
        ("def f(*args, **given): return args[0] - given['step_size']", "5, step_size=2", {}),
        ("def f(x, rng, step): return x - step + rng", "5, 9, 2", {"port_only": {"rng": 0}}),
        ("def f(x, loud=0, step_size=1): return x - step_size + loud", "5, 9, 2", {}),
        ("def f(b, a): return a - b", "2, a=5", {"parameters": ["a", "b"]}),
    ],
)
def test_each_argument_finds_its_place(write, function, ported, source, call, options):
    original = function("y = x - stepSize;", head="y = {}(x, stepSize)")
    pair = octparity.Pair(original, ported(source).f, **options)
    case = Translator(pair).from_python(eval(f"(lambda *a, **k: PortCall(a, k))({call})"))
    args, keywords = case.port_call
    assert case.args == (5, 2) and pair.port(*args, **pair.port_only | keywords) == 3


def test_a_number_becomes_a_vector_only_where_the_port_needs_one(check, write, function):
    original = function("y = sum(v) / numel(v) / k;", head="y = {}(v, k)")
    driver = calls_in(write("main.m", "f([1 2], 1); f(5, 2); f(5, 0);"))

    def port(v, k):
        if not v:
            return 0
        return sum(v) / len(v) * (1 / k)

    def branching(v, k):
        return 0 if v == 0 else np.mean(v) / np.float64(k or np.nan)

    assert statuses(check(original, port, driver)) == ["pass", "pass", "fail"]
    assert statuses(check(original, branching, driver)) == ["fail", "pass", "fail"]


def test_vectors_go_as_columns_where_rows_give_another_size(check, write, function, ported):
    port = ported("def f(x): return sum(x)").f
    driver = calls_in(write("main.py", "import ported\nported.f([1, 2, 4])"))
    assert statuses(check(function("y = sum(x, 1);"), port, driver)) == ["pass"]
    assert statuses(check(function("y = sum(x, 2);", "g"), port, driver)) == ["pass"]


def test_a_rule_declares_which_arguments_are_indices(check, write, function, ported):
    original = function("y = v(at);", head="y = {}(v, at)")
    port = ported("import numpy as np\ndef f(v, at): return np.array(v)[at]").f
    write("main.py", "import ported\nported.f([5, 6], 0), ported.f([5, 6], [1, 0])")
    write("demo.m", "f([7 8 9], 3); f([7 8 9], [1 2]);")
    drivers = calls_in(original.with_name("main.py"), original.with_name("demo.m"))
    rules = {"args.arg2": octparity.Rule(one_based=True)}
    assert statuses(check(original, port, drivers, rules=rules)) == ["pass"] * 4


def test_files_that_a_test_made_go_with_its_calls(check, write, function, ported, tmp_path):
    original = function(
        "y = load(from);\nid = fopen(to, 'w'); fprintf(id, '%d', y); fclose(id);",
        head="y = {}(from, to)",
    )
    port = ported(
        """
        def f(source, to):
            y = int(open(source).read())
            with open(to, "w") as file: file.write(str(min(y, 7)))
            return y
        """
    ).f
    driver = write(
        "test_f.py",
        """
        import pathlib, ported
        def test_temporary(tmp_path):
            for text in "78":
                (tmp_path / "in.txt").write_text(text)
                ported.f(tmp_path / "in.txt", str(tmp_path / "out.txt"))
        def test_moved(tmp_path, monkeypatch):
            monkeypatch.chdir(tmp_path)
            test_here()
        def test_here():
            pathlib.Path("here.txt").write_text("3")
            ported.f("here.txt", "there.txt")
        """,
    )
    results = check(original, port, calls_in(driver))
    assert statuses(results) == ["pass", "fail", "pass", "pass"], results
    assert not list(tmp_path.glob("*.txt"))
