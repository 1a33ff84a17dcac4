"""Fixes: each kind of edit is found, only a tested one is shown, and nothing is left changed."""

import importlib
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from octparity import Case
from octparity.diagnose.fix import FixSearch
from octparity.diagnose.suspect import Statement, Suspect
from octparity.runner import settling

rng = np.random.default_rng(5)
V, W, M = rng.normal(size=7), rng.normal(size=7), rng.normal(size=(4, 4))
Z = M + 1j * M[::-1]
PIXELS = np.array([3, 90, 200], np.uint8)


@pytest.fixture
def fixes(check, write, monkeypatch, tmp_path):
    """The fixes for port.py's `f`, given the lines that are suspected."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    sys.path.insert(0, str(tmp_path))

    def fixes(octave, python, cases, lines=(), *, head="x", port=None, located=False, seconds=60):
        original = write("f.m", f"function y = f({head})\n{octave}\nend")
        if isinstance(python, bytes):
            Path("port.py").write_bytes(python)
        else:
            write("port.py", python)
        importlib.invalidate_caches()
        module = importlib.import_module("port")
        suspects = [Suspect(Statement(Path("port.py"), line, line, "")) for line in lines]
        if located:
            suspects[0] = replace(suspects[0], original=Statement(original, 2, 2, ""))
        found = []

        def explained(result, experiment):
            found.append(FixSearch(experiment, suspects, [original], seconds).next_fix())
            return result

        monkeypatch.setattr(settling, "explained", explained)
        check(original, port(module) if port else module.f, cases, explain=True)
        (fix,) = found
        return fix

    yield fixes
    for name in ("port", "constants"):
        sys.modules.pop(name, None)


def added(fix):
    return [line[1:].strip() for line in fix.diff.splitlines()[2:] if line.startswith("+")]


def one_line(statement, head="x"):
    return f"import numpy as np\n\n\ndef f({head}):\n    {statement}\n"


@pytest.mark.parametrize(
    ("octave", "wrong", "right", "args"),
    [
        ("y = std(a);", "a.std()", "a.std(ddof=1)", (V, W)),
        ("y = rem(a, 0.3);", "a % 0.3", "np.fmod(a, 0.3)", (V, W)),
        ("y = a(2:b);", "a[1 : b - 1]", "a[1 : b]", (V, 5)),
        ("y = a(1:end - 1);", "a[1:]", "a[:-1]", (V, W)),
        ("y = 1:b;", "np.arange(b)", "np.arange(1, b + 1)", (V, 5)),
        ("y = a - b;", "a + b", "a - b", (V, W)),
        ("y = a * b * a;", "a * b * a", "a @ b @ a", (M, M**2)),
        ("y = a' * b;", "a.T @ b", "a.conj().T @ b", (Z, M)),
        ("y = a.' + b;", "a + b", "a.T + b", (M, M**2)),
        (
            "y = (a(:) - b(:)) .^ 2;",
            "np.square(a - b)",
            'np.square(a - b).ravel(order="F")',
            (M, M**2),
        ),
        ("y = double(a) * 2;", "a * 2", "a.astype(float) * 2", (PIXELS, 1)),
        ("y = a .* exp(b);", "a * np.exp(a)", "a * np.exp(b)", (V, W)),
        ("y = atan2(a, b);", "np.arctan2(b, a)", "np.arctan2(a, b)", (V, W)),
        ("y = 9.80665 * a;", "9.80656 * a", "9.80665 * a", (V, W)),
        ("y = a ./ (2 * b);", "a / 2 * b", "a / (2 * b)", (V, W)),
        ("y = sum(a .^ 2);", "np.sum(a) ** 2", "np.sum(a**2)", (V, W)),
        ("y = log10(abs(a));", "np.log(abs(a))", "np.log10(abs(a))", (V, W)),
        ("y = sum(a, 2)';", "a.sum(axis=0)", "a.sum(axis=1)", (M, 1)),
        ("y = a(b + 1, b + 1);", "a[b, b]", "a[np.ix_(b, b)]", (M, np.array([0, 2]))),
        ("y = cumsum(a) * b;", "np.cumsum(a)", "np.cumsum(a) * b", (V, 0.37)),
        ("y = sprintf('%.3f m', a);", 'f"{a:.2f} m"', 'f"{a:.3f} m"', (0.12345, 1)),
        ("y.peakValue = a;", '{"peakvalue": a}', '{"peakValue": a}', (0.3, 1)),
        ("y = a(b);", "a[b]", "a[b - 1]", (V, 7)),  # which raises
    ],
)
def test_each_kind_of_edit(fixes, octave, wrong, right, args):
    fix = fixes(octave, one_line(f"return {wrong}", "a, b"), [args], head="a, b")
    assert added(fix) == [f"return {right}"]
    assert fix.line == 5 and fix.fresh >= (args[0] is not PIXELS)


def test_a_trap_gives_its_reason(fixes):
    fix = fixes("y = std(x);", one_line("return np.std(x)"), [(V,)])
    assert "divides by n" in fix.reason


def test_an_alias_gets_a_copy(fixes):
    port = one_line("now = x * 1\n    before = now\n    now /= 2\n    return before - now")
    assert added(fixes("y = x - x / 2;", port, [(V,)], [6])) == ["before = now.copy()"]


def test_a_changed_argument_gets_a_copy(fixes):
    port = one_line("for i in range(2):\n        x[i] = 0\n    return x")
    assert added(fixes("x(1:2) = 0; y = x;", port, [(V,)], [6])) == ["x = x.copy()"]


@pytest.mark.parametrize(
    ("octave", "wrong", "right"),
    [
        ("y = a - b * cos(a(1) + b(end));", "a", "a - b * np.cos(a[0] + b[-1])"),
        ("y = a .* (1 - tanh(b));", "a", "a * (1 - np.tanh(b))"),
        ("y = a > 0 & b > a;", "a > 0", "(a > 0) & (b > a)"),
        ("y = cumprod(1 + a) + b;", "1 + a + b", "np.cumprod(1 + a) + b"),
    ],
)
def test_a_lost_term_is_taken_from_the_originals_line(fixes, octave, wrong, right):
    port = one_line(f"return {wrong}", "a, b")
    assert added(fixes(octave, port, [(V, W)], [5], head="a, b", located=True)) == [
        f"return {right}"
    ]


def test_a_lost_call_is_one_that_the_port_imports_and_the_original_names(fixes):
    port = "from numpy import ptp as range\ndef f(x):\n    return x"
    assert added(fixes("y = range(x);", port, [(V,)])) == ["return range(x)"]


def test_a_lost_mask_is_joined_again(fixes):
    port = one_line("low, high = x < 0.4, x > -0.5\n    return np.cumsum(low)")
    fix = fixes("y = cumsum(abs(x + 0.05) < 0.45);", port, [(V,)], [6])
    assert added(fix) == ["return np.cumsum(low & high)"]


def test_no_constant_is_fitted_to_the_outputs(fixes):
    assert fixes("y = x * gamma(e);", one_line("return x * 1.5"), [(V,)]) is None


def test_an_edit_must_pass_every_case(fixes):
    octave = "y = x - 0.5; if numel(x) > 7, y = cos(y); end"
    assert fixes(octave, one_line("return x + 0.5"), [(V,), (np.append(V, W),)]) is None


def test_an_edit_that_only_fits_the_cases_is_not_shown(fixes):
    """With 3, the factorial is also twice the number."""
    assert fixes("y = 2 * factorial(x) / 2;", one_line("return x"), [(3,)]) is None


def test_the_edit_that_holds_for_odd_sizes_too_is_preferred(fixes):
    fix = fixes("y = floor(x / 2) + 1;", one_line("return (x + 1) // 2"), [(8,)])
    assert added(fix) in (["return (x + 2) // 2"], ["return (x) // 2 + 1"])


def test_an_expected_refusal_must_survive_the_edit(fixes):
    octave = "if x < 0, error('negative'); end; y = x - 0.5;"
    port = one_line("if x < 0:\n        raise ValueError('negative')\n    return x + 0.5")
    assert added(fixes(octave, port, [(1.3,), Case(-1.3, raises="negative")])) == ["return x - 0.5"]


def test_an_edit_that_loops_for_ever_costs_only_its_steps(fixes):
    port = one_line(
        "y = 0\n    while x > 2:\n        x /= 2\n        y += 1\n    return np.sqrt(y)"
    )
    fix = fixes("y = 0; while x > 2, x /= 2; y += 1; end", port, [(37.3,)], [6, 7, 8, 9])
    assert added(fix) == ["return y"]


def test_the_search_keeps_to_its_time(fixes):
    assert fixes("y = x - 1;", one_line("return x + 1"), [(V,)], seconds=0) is None


REACHED = {
    "a constant": ("G = 9.18\nHALF = G / 2\ndef f(x):\n    return 2 * HALF * x", "G = 9.81"),
    "a default": ("def f(x, g=9.18):\n    return g * x", "def f(x, g=9.81):"),
    "a cached helper": (
        "import functools\n@functools.cache\ndef g():\n    return 9.18\nf = lambda x: g() * x",
        "return 9.81",
    ),
    "a closure": (
        "def make(k):\n    def f(x):\n        return k * 9.18 * x\n    return f\nf = make(1)",
        "return k * 9.81 * x",
    ),
    "a decorator": (
        "def quiet(g):\n    return lambda x: g(x)\n@quiet\ndef f(x):\n    return 9.18 * x",
        "return 9.81 * x",
    ),
    "a method": (
        "class A:\n    def __g(self):\n        return 9.18\n    def w(self, x):\n"
        "        super().__init__()\n        return self.__g() * x\nf = A().w",
        "return 9.81",
    ),
    "a field": (
        "import dataclasses\n@dataclasses.dataclass\nclass A:\n    g: float = 9.18\n"
        "def f(x):\n    return A().g * x",
        "g: float = 9.81",
    ),
}


@pytest.mark.parametrize("way", REACHED)
def test_an_edit_is_met_however_the_code_is_reached(fixes, way):
    source, right = REACHED[way]
    fix = fixes("y = 9.81 * x;", source, [(V,)], port=lambda module: lambda x: module.f(x))
    assert added(fix) == [right]
    assert sys.modules["port"].f(1.0) == 9.18


def test_the_module_is_as_it_was_afterwards(fixes):
    source = """
        import numpy as np
        TABLE, SEEN, last = np.array([1.0, 2.0]), set(), None
        def f(x):
            global last
            y = TABLE * 1
            y *= x
            last = y
            SEEN.add(float(np.sum(y)))
            return y
    """
    assert fixes("y = cos([1, 2] * x) + gamma(x);", source, [(0.7,)]) is None
    module = sys.modules["port"]
    assert module.TABLE.tolist() == [1, 2] and module.last.tolist() == [0.7, 1.4]
    assert len(module.SEEN) == 1 and not [name for name in vars(module) if "octparity" in name]


@pytest.mark.parametrize(
    "content",
    [
        b"def f(x):\r\n\treturn x  +  1  # one\r\n",
        "\ufeffdef f(x):\n    é = 'µ\x0c'; return x + 1".encode(),
        "# coding: latin-1\n# é\ndef f(x):\n    return x + 1\n".encode("latin-1"),
        b"def f(x):\n    return (x  # a + b\n        + 1)\n",
    ],
    ids=["crlf and tabs", "mark, accents and no last line end", "latin-1", "continued"],
)
def test_git_applies_the_diff_and_only_the_sign_changes(fixes, content):
    fix = fixes("y = x - 1;", content, [(V,)])
    assert Path("port.py").read_bytes() == content
    subprocess.run(["git", "apply"], input=fix.diff.encode(), check=True, capture_output=True)
    before, _, after = content.rpartition(b"+")
    assert Path("port.py").read_bytes() == before + b"-" + after


def test_an_import_is_added_where_the_edit_needs_one(fixes):
    fix = fixes("y = rem(x, 0.3);", '"""A port."""\n\ndef f(x):\n    return x % 0.3', [(V,)])
    assert added(fix) == ["import numpy as np", "return np.fmod(x, 0.3)"]


def test_a_file_that_changed_since_it_was_loaded_gets_no_fix(fixes):
    def edited_since(module):
        Path("port.py").write_text(one_line("return x + 2 - 1"))
        return module.f

    assert fixes("y = x - 1;", one_line("return x + 1"), [(V,)], port=edited_since) is None


def test_an_edit_that_ends_the_worker_does_not_end_the_search(write, command):
    write("f.m", "function y = f(x)\ny = x / 0.7;\nend")
    source = """
        import os
        def f(x):
            y = x * 0.7
            if y < 0:  # as it is when a minus sign is tried
                os._exit(3)
            return y
    """
    write("port.py", source)
    done = command("check", "f.m", "port.py:f", "--args", "1.3", "--explain")
    assert "+    y = x / 0.7" in done.text
