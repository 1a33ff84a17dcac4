"""Written files and printed text."""

import io

import numpy as np
import pytest
import scipy.io
from hypothesis import given
from hypothesis import strategies as st

from octparity import Rule
from octparity.compare.files import compare_files
from octparity.compare.rules import root_scope
from octparity.compare.structure import Comparison
from octparity.compare.verdict import Verdict


def differences(original, port, rules=None, **tolerances):
    if not isinstance(original, dict):
        original, port = {"t.txt": original.encode()}, {"t.txt": port.encode()}
    comparison, verdict = Comparison(), Verdict()
    scope = root_scope(rules or {}, tolerances.get("rtol"), tolerances.get("atol"), [])
    compare_files(comparison, original, port, scope.at("files"), verdict)
    comparison.finish()
    assert comparison.matched == set(rules or ())
    return [f"{one.path}: {one.problem}" for one in verdict.differences]


@pytest.mark.parametrize(
    ("original", "port"),
    [
        ("mean    2.3333\nn 3\n", "mean 2.3333333333333335\r\n\r\nn 3"),
        ("1.5,2\n3,4.25\n", "1.500e+00,2.000e+00\n3.000e+00,4.250e+00\n"),
        ("x=0.50", "x = 0.504"),
        ("1.23e-005", "1.2345E-5"),
        ("NaN -Inf Inf", "nan -inf +Infinity"),
        ("-0.000 -0", "0.000 0"),
        ("0.333333\n12.5\n", "0.3333333333\n12.5\n"),
        ("123457\n0.5\n", "123456.7\n0.5\n"),
        ("1.5000\n0\n", "1.5\n1e-17\n"),
        ("0.30000000000000004", "0.3"),
        ("a\tb", "a b"),
        ("café 1", "\N{BOM}café 1.0"),
        ("took 3.142ms.", "took 3.14159ms."),
    ],
)
def test_the_same_text(original, port):
    assert not differences(original, port)


@pytest.mark.parametrize(
    ("original", "port"),
    [
        ("3", "3.4"),
        ("3", "3.00001"),
        ("0", "0.4"),
        ("1.5", "1.54"),
        ("1e+06", "1400000"),
        ("1.25\n2\n", "1.254\n2\n"),
        ("1.25\n2\n", "1.25\n2.004\n"),
        ("1.5000\n2\n", "1.5\n2.4\n"),
        ("2.3333", "2.33"),
        ("2.3333", "2.3334"),
        ("1,2", "1 2"),
        ("1,2", "1.2"),
        ("1 2\n3 4", "1 2 3 4"),
        ("1\t\t2", "1\t2\t"),
        ("1\n2\n", "1\n"),
        ("1\n", "1\n2\n"),
        ("", "0"),
        ("-1", "1"),
        ("id 007", "id 7"),
        ("v 1.2.10", "v 1.2.1"),
        ("12345678901234567890", "12345678901234567891"),
        ("NaN", "0"),
        ("Inf", "-inf"),
        ("Inf", "1e308"),
        ("1e-30", "2e-30"),
        ("Mean", "mean"),
        ("a b", "ab"),
        ("3fa4e01", "3fa40"),
    ],
)
def test_different_text(original, port):
    assert differences(original, port)


@given(
    st.lists(st.floats(-1e6, 1e6).filter(lambda x: abs(x) > 1e-3), min_size=1, max_size=6),
    st.sampled_from(["%.6f", "%g", "%.16g", "%12.4e"]),
)
def test_a_table_matches_its_full_digits_and_no_table_that_is_one_percent_off(values, form):
    original = "\n".join(form % value for value in values)
    if "." in original:  # or else they are counts
        assert not differences(original, "\n".join(map(repr, values)))
    assert differences(original, "\n".join(map(repr, [values[0] * 1.011, *values[1:]])))


@pytest.mark.parametrize(
    ("original", "right", "late"),
    [
        ("738900.500012", "738900.5000115741", "738900.500023"),
        ("1700000000.123", "1700000000.1230001", "1700000000.143"),
        ("1700000000.1229999", "1700000000.1230001", "1700000000.1240001"),
        ("100000000000", "1.0e11", "100000000001.0"),
    ],
)
def test_rtol_lets_no_printed_count_or_clock_slip(original, right, late):
    assert not differences(original, right)
    assert differences(original, late)
    assert not differences(original, late, rtol=1e-9)


def test_the_line_and_the_word_are_named():
    assert differences("a\n\nmean 2.50\n", "a\nmean 2.75\n") == [
        "files('t.txt'), line 3: the port has '2.75' in place of '2.50'"
    ]


def test_tolerances_and_order():
    assert not differences("x 1.000", "x 1.004", rtol=0.01)
    assert differences("n 1000", "n 1004", rtol=0.01)
    assert not differences("n 1000", "n 1004", {"files": Rule(atol=5)})
    assert not differences("b 2\na 1", "a 1.0\nb 2.0", {"files.t.txt": Rule(any_order=True)})


def test_missing_extra_and_ignored_files():
    original, port = {"a.csv": b"1", "run_1.log": b"x"}, {"cache/b.bin": b"1", "run_2.log": b""}
    assert len(differences(original, port)) == 4
    rules = {"files.run_*.log": Rule(ignore=True), "files.cache": Rule(ignore=True)}
    assert differences(original, port, rules) == ["files('a.csv'): the port did not write it"]
    rules = {"files": Rule(ignore=True), "files.a.csv": Rule()}
    assert len(differences(original, port, rules)) == 1


def test_pictures_and_bytes():
    assert not differences({"a.PNG": b"one"}, {"a.PNG": b"other"})
    assert differences({"a.png": b"one"}, {"a.png": b""})
    assert "byte 3" in differences({"a": b"\0 1"}, {"a": b"\0  1"})[0]
    assert differences({"a.bin": b"1 "}, {"a.bin": b"1"})


def test_mat_files_by_variable():
    def saved(**variables):
        scipy.io.savemat(file := io.BytesIO(), variables)
        return {"r.mat": file.getvalue()}

    original = saved(x=np.array([0.1 + 0.2, 2]), name="é", seconds=1.0)
    rules = {"files.r.mat.seconds": Rule(ignore=True)}
    assert not differences(original, saved(name="é", x=np.array([0.3, 2])), rules)
    assert ".x(2)" in differences(original, saved(name="é", x=np.array([0.3, 3])), rules)[0]
    assert "cannot be read" in differences(original, {"r.mat": b"\0" * 200})[0]
