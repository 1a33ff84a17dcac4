"""--explain names the port's faulty statement, whatever the port calls its variables."""

import numpy as np
import pytest

from octparity import OneBased, Rule, run
from octparity.diagnose import explain as explaining
from octparity.suite.loading import run_file

RNG = np.random.default_rng(5)
V = RNG.uniform(1, 9, 12)


@pytest.fixture
def explain(check, write, tmp_path, monkeypatch):
    """By values alone, unless `fixes` lets the search for a fix have its say."""

    def explain(octave, python, *args, fixes=False, cases=None, adapter=None, **options):
        if not fixes:
            monkeypatch.setattr(
                explaining, "with_fixes", lambda found, _: (found.ranking.statements, {})
            )
        for name, source in (octave if isinstance(octave, dict) else {"f.m": octave}).items():
            write(name, source)
        port = run_file(write("ported.py", python)).f
        port = adapter(port) if adapter else port
        results = check(tmp_path / "f.m", port, cases or [args], explain=True, **options)
        failed = next(result for result in results if result.status == "fail")
        assert failed.explanation, failed.notes
        return failed.explanation

    return explain


def lines(found):
    assert found.port, found
    return found.original and found.original.source, found.port.source


def test_renamed_merged_and_split_statements(explain):
    found = explain(
        """
        function s = f(v)
          m = mean(v);
          d = v - m;
          z = d / std(v) * 2 + 1;
          s = sum(exp(-z));
        end
        """,
        """
        import numpy as np
        def f(samples):
            centred = samples - samples.mean()
            spread = samples.std()
            scores = centred / spread
            stretched = 1 + 2 * scores
            return np.exp(-stretched).sum()
        """,
        V,
    )
    assert lines(found) == ("z = d / std(v) * 2 + 1;", "spread = samples.std()")
    assert (found.original.file, found.original.line, found.port.line) == ("f.m", 4, 4)
    assert found.port.value == f"spread = {V.std():.12g}"
    assert found.original.value == f"{V.std(ddof=1):.12g}"
    assert "With the original's value here, the case passes" in found.message
    assert "sample-size" in [hint.kind for hint in found.hints]


def test_the_fix_is_at_the_located_line_and_no_file_is_changed(explain, tmp_path):
    port = "import numpy as np\ndef f(v):\n    a = np.cumsum(v)\n    b = a[1:] - a[:-1] / 2\n    return b.max()\n"
    found = explain(
        "function y = f(v)\n c = cumsum(v);\n h = (c(2:end) + c(1:end - 1) / 2);\n y = max(h);\nend",
        port,
        V,
        fixes=True,
    )
    assert found.port.line == 4
    assert "+    b = a[1:] + a[:-1] / 2\n" in found.fix
    assert (tmp_path / "ported.py").read_text() == port


def test_names_break_the_tie_when_columns_are_read_the_wrong_way_round(explain):
    found = explain(
        """
        function theta = f(data)
          m = rows(data);
          x = data(:, 1);
          y = data(:, 2);
          X = [ones(m, 1), x];
          theta = X \\ y;
        end
        """,
        """
        import numpy as np
        def f(data):
            m = len(data)
            y = data[:, 0]
            time = data[:, 1]
            X = np.column_stack([np.ones(m), time])
            return np.linalg.lstsq(X, y, rcond=None)[0]
        """,
        np.array([[1.1, 3.1], [2.3, 4.9], [3.2, 7.2]]),
        renamed={"x": "time"},
    )
    assert lines(found) == ("x = data(:, 1);", "time = data[:, 1]")


@pytest.mark.parametrize(
    ("stop", "ported_stop"),
    [
        (
            "change = norm(x - xPrev);\n if change < 1e-10, break; end",
            "moved = np.linalg.norm(x - before)\n        if moved < 1e-10: break",
        ),
        ("if norm(x - xPrev) < 1e-10, break; end", "if np.linalg.norm(x - before) < 1e-10: break"),
    ],
)
def test_the_previous_x_is_an_alias(explain, stop, ported_stop):
    found = explain(
        f"""function x = f(A, b)
  x = zeros(3, 1);
  for k = 1:100
    xPrev = x;
    for i = 1:3
      x(i) = x(i) + (b(i) - A(i, :) * x) / A(i, i);
    end
    {stop}
  end
end""",
        f"""import numpy as np
def f(A, b):
    x = np.zeros(3)
    for k in range(100):
        before = x
        for i in range(3):
            x[i] += (b[i] - A[i] @ x) / A[i, i]
        {ported_stop}
    return x""",
        np.array([[4.0, 1, 0], [1, 5, 2], [0, 2, 6]]),
        np.array([1.0, 2, 3]),
    )
    assert lines(found) == ("xPrev = x;", "before = x")
    assert ".copy()" in found.message
    assert found.passes == ["pass 1 of the loop at f.m:3"]


def test_a_helper_that_changes_its_argument(explain):
    found = explain(
        "function y = f(v)\n w = v * 3;\n y = spread(w) + sum(w);\nend\nfunction s = spread(w)\n w = w - mean(w);\n s = norm(w);\nend",
        "def spread(a):\n    a -= a.mean()\n    return (a @ a) ** 0.5\ndef f(v):\n    b = v * 3\n    c = spread(b)\n    return c + b.sum()",
        V,
    )
    assert found.port.source == "a -= a.mean()"


HELPERS = """
    def damping(height):
        share = 1.0
        if height > 40:
            share = 0.5
        return height * share

    def advance(level, height):
        extra = damping(height)
        return 0.9 * level + extra

    def f(n):
        level = 0.0
        for count in range(n):
            level = advance(level, count + 1)
        return level
    """
MAIN = (
    "function state = f(n)\n state = 0;\n for step = 1:n\n  state = advance(state, step);\n end\n"
)
ADVANCE = (
    "function next = advance(state, level)\n push = damping(level);\n next = 0.9 * state + push;\n"
)
DAMPING = "function d = damping(level)\n factor = 1;\n if level >= 40\n  factor = 0.5;\n end\n d = level * factor;\n"


@pytest.mark.parametrize(
    "files",
    [
        {"f.m": MAIN + "end", "advance.m": ADVANCE + "end", "damping.m": DAMPING + "end"},
        {
            "f.m": MAIN + "end",
            "private/advance.m": ADVANCE + "end",
            "private/damping.m": DAMPING + "end",
        },
        {"f.m": "end\n".join([MAIN, ADVANCE, DAMPING, ""])},
        {"f.m": MAIN + ADVANCE + DAMPING},
    ],
    ids=["files", "private", "subfunctions", "no ends"],
)
def test_two_helpers_deep_in_the_fortieth_pass(explain, files):
    found = explain(files, HELPERS, 50)
    assert lines(found) == ("if level >= 40", "if height > 40:")
    assert found.passes == ["pass 40 of the loop at f.m:3"]


def test_the_test_in_a_conditional_expression(explain):
    port = "def f(n):\n    a = 0\n    for k in range(1, n + 1):\n        g = 0.5 if k > 40 else 1\n        a = 0.9 * a + k * g\n    return a"
    found = explain(MAIN + ADVANCE + DAMPING, port, 50)
    assert lines(found) == ("if level >= 40", "g = 0.5 if k > 40 else 1")
    assert found.passes == ["pass 40 of the loop at f.m:3"]


SCALED = "function y = f(v)\n g = sqrt(sum(v) / 7);\n y = cumsum(v * g);\nend"


@pytest.mark.parametrize(
    "port",
    [
        "class Gain:\n    def __init__(self, v):\n        self.g = (sum(v) / 8) ** 0.5\n    def apply(self, v):\n        return v * self.g\ndef f(v):\n    return Gain(v).apply(v).cumsum()",
        "def f(v):\n    def gain():\n        return (sum(v) / 8) ** 0.5\n    scale = lambda x: x * gain()\n    return np.cumsum([scale(x) for x in v])",
        "import functools\n@functools.cache\ndef gain(total):\n    return (total / 8) ** 0.5\ndef f(v):\n    return np.cumsum(v * gain(v.sum()))",
        "KNOWN = {}\ndef gain(total):\n    if total not in KNOWN:\n        KNOWN[total] = (total / 8) ** 0.5\n    return KNOWN[total]\ndef f(v):\n    return np.cumsum(v * gain(v.sum()))",
        "def logged(g):\n    def wrapper(*args):\n        result = g(*args)\n        return result\n    return wrapper\n@logged\ndef f(v):\n    g = (v.sum() / 8) ** 0.5\n    return np.cumsum(v * g)",
        "def scaled(v):\n    g = (v.sum() / 8) ** 0.5\n    for x in v:\n        yield x * g\ndef f(v):\n    return np.cumsum(list(scaled(v)))",
        "DAYS = 8\nSHARE = 1 / DAYS\ndef f(v):\n    g = (v.sum() * SHARE) ** 0.5\n    return np.cumsum(v * g)",
        "def gain(v, days=8):\n    return (v.sum() / days) ** 0.5\ndef f(v):\n    return np.cumsum(v * gain(v))",
        "def f(v):\n    parts = {\n        'values': v,\n        'gain': (v.sum() / 8) ** 0.5,\n    }\n    return np.cumsum(parts['values'] * parts['gain'])",
    ],
    ids="method closure cached memo decorated generator constant default lines".split(),
)
def test_it_follows_python_wherever_the_value_is_made(explain, port):
    found = explain(SCALED, f"import numpy as np\n{port}", V)
    assert "8" in lines(found)[1]
    assert found.original.line == 2


def test_an_installed_package_is_followed_and_the_suites_adapter_is_never_blamed(write):
    write("f.m", SCALED)
    write(
        "site-packages/gains.py",
        "def scaled(v, days):\n    g = (v.sum() / days) ** 0.5\n    return (v * g).cumsum()\ndef slipped(v):\n    g = (v.sum() / 8) ** 0.5\n    return (v * g).cumsum()",
    )
    suite = write(
        "parity_gains.py",
        f"""
        import sys
        import numpy as np
        from octparity import Pair
        sys.path.insert(0, "site-packages")
        import gains

        def adapted(v):
            column = v.reshape(-1, 1)
            return gains.slipped(column.ravel())

        cases = [(np.array({V.tolist()}),)]
        in_the_package = Pair("f.m", adapted, cases)
        going_in = Pair("f.m", lambda v: gains.scaled(v * 1.37, 7), cases)
        coming_out = Pair("f.m", lambda v: gains.scaled(v, 7) * 1.37, cases)
        """,
    )
    package, *adapters = (case.explanation for case in run(suite, explain=True).cases)
    assert package.port.file.endswith("gains.py") and package.port.line == 5
    for found in adapters:
        assert not found.port and "outside the port" in found.message


def test_counters_indices_and_masks_have_counterparts(explain):
    found = explain(
        """
        function result = f(v)
          total = 0;
          k = 1;
          while k <= numel(v)
            total = total + ...
                    v(k);
            k = k + 1;
          end
          [~, best] = max(v);
          high = find(v > 4);
          z = v(high) - mean(v);
          z = z / 2 + v(best);
          w = z * 2 + total;
          result = std(w) * 2;
        end
        """,
        """
        import numpy as np
        def f(v):
            sum_, at = 0.0, 0
            while at < len(v):
                sum_ += v[at]
                at += 1
            top = np.argmax(v)
            is_high = v > 4
            a = (
                (v[is_high] - v.mean()) / 2
                + v[top]
            )
            b = a + sum_ / 2
            c = b
            c = c * 2
            sd = np.std(c)
            return sd * 2
        """,
        V,
    )
    assert lines(found) == ("result = std(w) * 2;", "sd = np.std(c)")


def test_a_vectorised_port_of_a_loop(explain):
    found = explain(
        "function s = f(v)\n s = 0;\n for i = 1:numel(v)\n  q = v(i) ^ 2;\n  r = log(q + 1);\n  s = s + r * i;\n end\nend",
        "import numpy as np\ndef f(v):\n    a = v**2\n    b = np.log(a) + 1\n    return b @ np.arange(1, v.size + 1)",
        V,
    )
    assert lines(found) == ("r = log(q + 1);", "b = np.log(a) + 1")


def test_a_loop_that_stops_short(explain):
    found = explain(
        "function s = f(v)\n s = 0;\n for i = 2:numel(v)\n  s = s + v(i) / v(i - 1);\n end\nend",
        "def f(v):\n    t = 0\n    for k in range(1, len(v) - 1):\n        t += v[k] / v[k - 1]\n    return t",
        V,
    )
    assert lines(found) == ("for i = 2:numel(v)", "for k in range(1, len(v) - 1):")


def test_a_temporary_that_comes_right_again(explain):
    found = explain(
        "function s = f(n)\n s = 0;\n for i = 1:n\n  for j = 1:3\n   t = mod(i * j, 14);\n   s = s + t;\n  end\n end\nend",
        "def f(n):\n    a = 0\n    for p in range(1, n + 1):\n        for q in (1, 2, 3):\n            b = 9 if (p, q) == (7, 2) else p * q % 14\n            a += b\n    return a",
        12,
    )
    assert (found.original.variable, found.port.variable) == ("t", "b")
    assert found.passes == ["pass 7 of the loop at f.m:3", "pass 2 of the loop at f.m:4"]


def test_a_port_that_raises_after_going_wrong(explain):
    found = explain(
        "function y = f(v)\n n = numel(v) * 2;\n y = v(n / 2);\nend",
        "def f(v):\n    count = len(v) * 4\n    y = v[count // 2 - 1]\n    return y",
        V,
    )
    assert lines(found) == ("n = numel(v) * 2;", "count = len(v) * 4")


def test_fractions_stored_in_an_array_of_integers(explain):
    original = "function t = f(t)\n t(:, 2) = t(:, 1) / 3;\n t = t * 2;\nend"
    table = np.array([[1, 4], [5, 7], [8, 2]])
    given = "def f(t):\n    u = t[:, :] + 0\n    u[:, 1] = u[:, 0] / 3\n    return u * 2"
    assert explain(original, given, table).port.line == 2
    field = "def f(s):\n    u = s['t'][[0, 1, 2]]\n    u[:, 1] = u[:, 0] / 3\n    return u * 2"
    found = explain({"f.m": original.replace("f(t)", "f(s)\n t = s.t;")}, field, {"t": table})
    assert found.port.line == 3 and "cut off" in found.message


def test_clocks_index_columns_and_ignored_fields_are_passed_over(explain):
    found = explain(
        "function r = f(t)\n t0 = tic;\n r.note = 1;\n t(:, 2) = t(:, 2) / 2;\n r.t = t;\n r.et = toc(t0);\nend",
        "import time\ndef f(t):\n    t0 = time.time()\n    r = {'note': 2}\n    t = t.copy()\n    t[:, 1] = t[:, 1] // 2\n    r['t'] = t\n    return r",
        OneBased(np.array([[0.0, 4], [1, 7]]), [0]),
        rules={
            "out1.note": Rule(ignore=True),
            "out1.et": Rule(ignore=True),
            "out1.t": Rule(one_based=[0]),
        },
    )
    assert (found.original.line, found.port.line) == (4, 6)
    assert "3.5" in found.original.value


def test_a_helper_whose_first_output_is_ignored(explain):
    found = explain(
        "function y = f(x)\n [~, y] = g(x);\nend\nfunction [a, b] = g(x)\n a = x;\n half = x / 2;\n b = half + a;\nend",
        "def g(x):\n    part = x // 2\n    return x, part + x\ndef f(x):\n    return g(x)[1]",
        3,
    )
    assert lines(found) == ("half = x / 2;", "part = x // 2")


def test_a_script_that_clears_its_variables(explain):
    found = explain(
        "for k = 1:2\n keep = x; clearvars -except keep; x = keep;\nend\na = x + 1;\nb = a * 2;\nc = b - 1;",
        "def f(x):\n    p = x + 1\n    q = p * 3\n    r = q - 1\n    return r",
        4.3,
        inputs=["x"],
        outputs=["c"],
    )
    assert lines(found) == ("b = a * 2;", "q = p * 3")


def test_when_unsure_it_lists_the_suspects_and_names_no_line(explain):
    found = explain(
        "function y = f(v)\n y = var(v);\nend",
        "def f(v):\n    a = (v * v).sum()\n    b = v.sum() ** 2 / 13\n    return (a - b) / 11",
        V,
    )
    assert not found.port and not found.original
    assert {place.line for place in found.suspects} >= {2, 3}


def test_a_passing_case_clears_values_that_never_have_a_counterpart(explain):
    found = explain(
        "function y = f(v)\n y = var(v);\n if numel(v) > 5\n  y = max(y, 1) * 2;\n end\nend",
        "def f(v):\n    a = (v * v).sum()\n    b = v.sum() ** 2 / v.size\n    if v.size > 5:\n        return max((a - b) / v.size, 1) * 2\n    return (a - b) / (v.size - 1)",
        cases=[(V,), (V[:4],)],
    )
    assert found.port.line == 5


LONG = "function s = f(n)\n s = 0;\n for i = 1:n\n  r = 0.3;\n  if i >= 9000\n   r = 0.7;\n  end\n  s = s + r / i;\n end\nend"


@pytest.mark.parametrize(
    ("port", "line"),
    [
        ("def f(n):\n    t = 0\n    for k in range(1, n + 1):\n        g = 0.3\n        if k > 9000:\n            g = 0.7\n        t += g / k\n    return t", 5),
        ("import numpy as np\ndef f(n):\n    k = np.arange(1, n + 1)\n    terms = np.where(k >= 9000, 0.8, 0.3) / k\n    return terms.sum()", 4),
    ],
    ids=["a loop", "vectorised"],
)  # fmt: skip
def test_a_slip_late_in_a_loop_that_is_too_long_to_keep(explain, port, line):
    found = explain(LONG, port, 10_000)
    assert found.port and found.port.line == line, found
    assert found.passes == ["pass 9,000 of the loop at f.m:3"]


def test_a_loop_of_large_arrays(explain):
    found = explain(
        "function s = f(v)\n for i = 1:400\n  v = v * 0.999 + (i >= 350) * 0.01;\n end\n s = sum(v);\nend",
        "def f(v):\n    for k in range(400):\n        w = v * 0.999\n        v = w + (k >= 349) * 0.02\n    return v.sum()",
        RNG.random(6000),
    )
    assert found.port.line == 4 and found.passes == ["pass 350 of the loop at f.m:2"]


def test_the_port_is_left_as_it_was(explain):
    seen = []

    def adapter(port):
        seen.append((port, port.__code__))
        return port

    explain(
        SCALED, "def f(v):\n    g = v.sum() ** 0.5\n    return (v * g).cumsum()", V, adapter=adapter
    )
    ((port, code),) = seen
    assert port.__code__ is code


def test_one_of_octaves_own_functions_gets_a_fix_but_no_line(check, write):
    port = run_file(write("ported.py", "import numpy as np\ndef f(v):\n    return np.std(v)")).f
    (case,) = check("std", port, [(V,)], explain=True, nout=1)
    assert not case.explanation.port
    assert "ddof=1" in case.explanation.fix and case.explanation.suspects[0].line == 3


def test_the_line_that_raises_is_not_named_for_an_input_that_may_be_wrong(explain):
    found = explain(
        "function y = f(v)\n n = floor(numel(v) / 5) + 10;\n w = zeros(n, 1);\n w(1:12) = v;\n y = sum(w);\nend",
        """
        import numpy as np
        def f(v):
            store = {"not": "an array"}
            store[:12] = v
            return store.sum()
        """,
        V,
        fixes=True,
    )
    assert not found.port
    assert {one.line for one in found.suspects} >= {3, 4}


def test_a_loop_that_never_ran_is_named_and_not_the_array_that_it_left_empty(explain):
    found = explain(
        "function y = f(v)\n c = zeros(1, 12);\n for k = 1:12\n c(k) = v(k)^2;\n end\n y = c * 3;\nend",
        """
        import numpy as np
        def f(v):
            squares = np.zeros(12)
            for at in range(12, 0):
                squares[at] = v[at] ** 2
            return squares * 3
        """,
        V,
        fixes=True,
    )
    assert found.port.line == 4


def test_a_fix_that_takes_another_branch_does_not_move_the_blame(explain):
    found = explain(
        "function y = f(v)\n a = exp(-v) .* v;\n b = cos(a) ./ (1 + v);\n y = b - atan(a);\nend",
        """
        import numpy as np
        def f(v):
            if isinstance(v, np.ndarray):
                damped = np.exp(-v) * v
                out = np.sinh(damped) / 7
            else:
                out = np.cos(np.exp(-v) * v) / (1 + v) - np.arctan(np.exp(-v) * v)
            return out
        """,
        V,
        fixes=True,
    )
    assert found.port.line == 5
    assert "The fix makes up for it at line 3" in found.message


def test_a_fix_is_sought_where_a_plain_input_was_made_too(explain):
    """The first wrong number shows in the last line, and `1 - reach` there passes too."""
    found = explain(
        "function y = f(v)\n x = v / 10;\n p = 0.4;\n y = x / (1 - p) ^ 2;\n y(x < p) = x(x < p) / p ^ 2;\nend",
        """
        import numpy as np
        def f(v):
            share = v / 10
            reach = np.where(share > 0.4, 0.4, 0.6)
            return share / reach**2
        """,
        V,
        fixes=True,
    )
    assert 4 in [one.line for one in ([found.port] if found.port else found.suspects)]


def test_two_lines_that_can_each_be_mended_are_told_apart_by_the_values(explain):
    found = explain(
        "function [d, n] = f(v)\n n = numel(v);\n d = sum(v) / ((n * n - n) / 2);\nend",
        "def f(v):\n    m = len(v)\n    k = v.sum() / ((m * m - m) / 1)\n    return k, m",
        V,
        fixes=True,
    )
    assert found.port.line == 3 and "/ 2)" in found.fix


def test_a_wrong_output_is_not_taken_for_a_right_one_with_the_same_numbers(explain):
    found = explain(
        "function [a, b] = f(v)\n a = sqrt(v) .* v;\n b = exp(v / 7);\nend",
        "import numpy as np\ndef f(v):\n    p = np.exp(v / 7)\n    q = np.exp(v / 7)\n    return p, q",
        V,
    )
    assert (found.port or found.suspects[0]).line == 3


def test_the_rounding_in_a_residual_is_no_difference(explain):
    found = explain(
        """
        function y = f(v)
          x = sqrt(v) * (1 + 1e-5);
          for k = 1:3
            r = x .* x - v;
            if norm(r) < 1e-7, break; end
            x = x - r ./ (2 * x);
          end
          y = x * 180 / pi;
        end
        """,
        """
        import numpy as np
        def f(v):
            root = v**0.5 * 1.00001
            for _ in range(3):
                left = (root / v) * root * v - v
                if np.linalg.norm(left) < 1e-7:
                    break
                root = root - left / (2 * root)
            return root.degrees
        """,
        V,
    )
    assert found.port.line == 9


def test_a_branch_that_raises_is_not_blamed_on_its_test(explain):
    found = explain(
        "function y = f(v)\n a = exp(-v) .* v;\n y = cos(a) ./ (1 + v);\nend",
        """
        import numpy as np
        def f(v):
            if isinstance(v, np.ndarray):
                damped = np.exp(-v) * v
                out = damped.cosine
            else:
                out = np.cos(np.exp(-v) * v) / (1 + v)
            return out
        """,
        V,
        fixes=True,
    )
    assert found.port.line == 5


def test_a_fix_that_does_without_a_helper_does_not_clear_the_helper(explain):
    found = explain(
        "function y = f(v)\n s = v .^ (1 / 3);\n y = cumsum(s);\nend",
        """
        import numpy as np
        def root(n):
            return np.ones(n)
        def f(v):
            s = root(len(v))
            return np.cumsum(s)
        """,
        V,
        fixes=True,
    )
    assert found.fix and not found.port
    assert {one.line for one in found.suspects} == {3, 5}


def test_a_field_is_followed_through_a_copy_of_its_struct_and_a_clock_is_passed_over(explain):
    found = explain(
        "function y = f(v)\n s.off = find(v > 9);\n y = sqrt(v);\n y(s.off) = 0;\nend",
        """
        import copy, time
        import numpy as np
        def f(v):
            s = {"started": time.time()}
            s["off"] = np.flatnonzero(v < 9)
            s["a"] = s["b"] = 1
            t = copy.deepcopy(s)
            y = np.sqrt(v)
            y[t["off"]] = 0
            return y
        """,
        V,
    )
    assert (found.port or found.suspects[0]).line == 5
    assert not {4, 6, 7} & {one.line for one in found.suspects}


def test_a_line_that_can_make_up_for_the_adapter_is_not_blamed(explain):
    port = "def f(v):\n    g = (v.sum() / 7) ** 0.5\n    return (v * g).cumsum()"
    found = explain(SCALED, port, V, fixes=True, adapter=lambda f: lambda v: -f(v))
    assert found.fix and not found.port
