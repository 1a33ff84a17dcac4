"""--explain points at the first variable that differs."""

import numpy as np
import pytest

from octparity import OneBased, Rule
from octparity.suite.loading import run_file


@pytest.fixture
def explain(check, write, tmp_path):
    def explain(octave, python, *args, **options):
        for name, source in (octave if isinstance(octave, dict) else {"f.m": octave}).items():
            write(name, source)
        port = run_file(write("ported.py", python))
        (result,) = check(tmp_path / "f.m", port.f, [args], explain=True, **options)
        assert result.status == "fail", result
        return result.explanation

    return explain


def lines(found):
    assert found.original, found
    return found.original.source, found.port.source


def test_columns_read_the_wrong_way_round(explain):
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
            x = data[:, 1]
            X = np.column_stack([np.ones(m), x])
            return np.linalg.lstsq(X, y)[0]
        """,
        np.array([[1.0, 3.1], [2, 4.9], [3, 7.2]]),
    )
    assert lines(found) == ("x = data(:, 1);", "x = data[:, 1]")
    assert (found.original.file, found.original.line, found.port.line) == ("f.m", 3, 5)


@pytest.mark.parametrize(
    ("stop", "ported_stop"),
    [
        (
            "change = norm(x - xPrev);\n if change < 1e-10, break; end",
            "change = np.linalg.norm(x - x_prev)\n        if change < 1e-10: break",
        ),
        ("if norm(x - xPrev) < 1e-10, break; end", "if np.linalg.norm(x - x_prev) < 1e-10: break"),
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
        x_prev = x
        for i in range(3):
            x[i] += (b[i] - A[i] @ x) / A[i, i]
        {ported_stop}
    return x""",
        np.array([[4.0, 1, 0], [1, 5, 2], [0, 2, 6]]),
        np.array([1.0, 2, 3]),
    )
    assert lines(found)[0] == "xPrev = x;"
    assert "ported.py:5" in found.message and ".copy()" in found.message
    assert found.passes == ["pass 1 of the loop at f.m:3"]


HELPERS = """
    def damping(level):
        factor = 1.0
        if level > 40:
            factor = 0.5
        return level * factor

    def advance(state, level):
        push = damping(level)
        return 0.9 * state + push

    def f(n):
        state = 0.0
        for step in range(n):
            state = advance(state, step + 1)
        return state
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
    assert lines(found) == ("factor = 0.5;", "factor = 1.0")
    assert found.passes == ["pass 40 of the loop at f.m:3"]


def test_counters_and_extra_statements_are_not_divergences(explain):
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
          z = v - mean(v);
          z = z / 2;
          z = z + v(best);
          t = z * 2;
          w = t + total;
          Spread = std(w);
          result = Spread * 2;
        end
        """,
        """
        import numpy as np
        def f(v):
            total, k = 0.0, 0
            while k < len(v):
                total += v[k]
                k += 1
            best = np.argmax(v)
            z = (
                (v - v.mean()) / 2
                + v[best]
            )
            t = z + total / 2
            w = t
            w = w * 2
            sd = np.std(w)
            return sd * 2
        """,
        np.array([3.0, 9, 4, 1]),
        renamed={"Spread": "sd"},
    )
    assert lines(found) == ("Spread = std(w);", "sd = np.std(w)")


def test_a_vectorised_port_of_a_loop(explain):
    found = explain(
        "function s = f(v)\n w = zeros(size(v));\n for i = 1:numel(v)\n  w(i) = v(i) ^ 2;\n end\n c = cumsum(w);\n s = c(end - 1);\nend",
        "def f(v):\n    w = v**2\n    c = w.cumprod()\n    return c[-2]",
        np.array([3.0, 9, 4, 1]),
    )
    assert lines(found) == ("c = cumsum(w);", "c = w.cumprod()")


def test_a_temporary_that_comes_right_again(explain):
    found = explain(
        "function s = f(n)\n s = 0;\n for i = 1:n\n  for j = 1:3\n   t = mod(i * j, 14);\n   s = s + t;\n  end\n end\nend",
        "def f(n):\n    s = 0\n    for i in range(1, n + 1):\n        for j in (1, 2, 3):\n            t = 9 if (i, j) == (7, 2) else i * j % 14\n            s += t\n    return s",
        12,
    )
    assert found.original.variable == "t"
    assert found.passes == ["pass 7 of the loop at f.m:3", "pass 2 of the loop at f.m:4"]


def test_a_port_that_raises_after_going_wrong(explain):
    found = explain(
        "function y = f(v)\n n = numel(v) * 2;\n y = v(n / 2);\nend",
        "def f(v):\n    n = len(v) * 4\n    y = v[n // 2 - 1]\n    return y",
        np.ones(3),
    )
    assert found.original.variable == "n"


def test_clocks_index_columns_and_ignored_fields_are_passed_over(explain):
    found = explain(
        "function r = f(t)\n t0 = tic;\n r.note = 1;\n t(:, 2) = t(:, 2) / 2;\n r.t = t;\n r.et = toc(t0);\nend",
        "import time\ndef f(t):\n    t0 = time.time()\n    r = {'note': 2}\n    t[:, 1] = t[:, 1] // 2\n    r['t'] = t\n    return r",
        OneBased(np.array([[0.0, 4], [1, 7]]), [0]),
        rules={
            "out1.note": Rule(ignore=True),
            "out1.et": Rule(ignore=True),
            "out1.t": Rule(one_based=[0]),
        },
    )
    assert (found.original.line, found.original.value) == (4, "t(2,2) = 3.5")


def test_a_helper_whose_first_output_is_ignored(explain):
    found = explain(
        "function y = f(x)\n [~, y] = g(x);\nend\nfunction [a, b] = g(x)\n a = x;\n half = x / 2;\n b = half + a;\nend",
        "def g(x):\n    half = x // 2\n    return x, half + x\ndef f(x):\n    return g(x)[1]",
        3,
    )
    assert lines(found) == ("half = x / 2;", "half = x // 2")


def test_a_script(explain):
    found = explain(
        "a = x + 1;\nb = a * 2;\nc = b - 1;",
        "def f(x):\n    a = x + 1\n    b = a * 3\n    c = b - 1\n    return c",
        4,
        inputs=["x"],
        outputs=["c"],
    )
    assert lines(found) == ("b = a * 2;", "b = a * 3")


def test_it_says_when_it_gave_up(explain, monkeypatch):
    for side in ("original", "port"):
        monkeypatch.setattr(f"octparity.diagnose.trace_{side}.MAX_STEPS", 200)
    found = explain(
        "function s = f(n)\n s = 0;\n for i = 1:n\n  s = s + i;\n end\nend",
        "def f(n):\n    s = 0\n    for i in range(1, n):\n        s += i\n    return s",
        1000,
    )
    assert not found.original
    assert "the original was followed for only" in found.gave_up and "the port" in found.gave_up
