"""What "the same" means."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse

from octparity import Rule, SetupError, assert_same
from octparity.compare.published import agreeing_digits, matches_printed
from octparity.compare.rules import root_scope
from octparity.compare.structure import Comparison, compare
from octparity.compare.verdict import Verdict
from octparity.values.model import Chars, object_array, struct_value

A = np.array
NAN, INF = np.nan, np.inf
ROW = A([[1.0, 2, 3]])
SCOPE = root_scope({}, None, None, [])


def cell(*items):
    return object_array(items, (1, len(items)))


def is_same(original, port, **options):
    try:
        assert_same(original, port, **options)
    except AssertionError:
        return False
    return True


SAME = {
    "1x1 and a scalar": (A([[2.0]]), 2),
    "row and 1-D": (ROW, A([1, 2, 3])),
    "column and 1-D": (ROW.T, A([1.0, 2, 3])),
    "row and a list": (ROW, [1, 2.0, 3]),
    "row and a Series": (ROW, pd.Series([1, 2, 3])),
    "trailing ones": (ROW, ROW[:, :, None]),
    "[] and an empty list": (np.empty((0, 0)), []),
    "logical and numbers": (A([[True, False]]), A([1.0, 0])),
    "large integers": (A([[2**63 + 1]], np.uint64), 2**63 + 1),
    "rounding": (0.1 + 0.2, 0.3),
    "noise beside large entries": (A([1.0, 0]), A([1.0, 3e-15])),
    "single follows the original": (np.float32(1 / 3), 1 / 3),
    "NaN and infinities": (A([NAN, INF, -INF]), A([NAN, INF, -INF])),
    "signed zero": (0.0, -0.0),
    "complex with no imaginary part": (2.0, 2 + 0j),
    "the largest doubles": (1.7e308, 1.7e308 * (1 + 1e-15)),
    "sparse and dense": (sparse.eye_array(2), np.eye(2)),
    "huge sparse": (sparse.eye_array(10**5), sparse.eye_array(10**5, format="csr")),
    "fields in any order": ({"a": 1, "b": "x"}, {"b": "x", "a": 1.0}),
    "a cell of strings": (cell("a", "bc"), A(["a", "bc"])),
    "a 2x2 cell": (object_array("acbd", (2, 2)), [["a", "b"], ["c", "d"]]),
    "struct array and DataFrame": (
        struct_value("v", [{"v": 1}, {"v": 2}], (2, 1)),
        pd.DataFrame({"v": [1, 2]}),
    ),
    "1x0 text": (Chars(np.empty((1, 0), np.uint8)), ""),
    "a fraction": (1 / 3, Fraction(1, 3)),
}
DIFFERENT = {
    "row and column": (ROW, ROW.T),
    "broadcasting": (np.ones((1, 3)), 1.0),
    "matrix and 1-D": (np.ones((2, 2)), np.ones(4)),
    "inner singleton": (np.ones((1, 1, 3)), np.ones(3)),
    "empties of other shapes": (np.empty((0, 3)), np.empty((3, 0))),
    "empty and zero": (np.empty((0, 0)), 0),
    "empty and None": (np.empty((0, 0)), None),
    "empty text and empty numbers": ("", np.empty(0)),
    "text and its code": ("a", 97),
    "text and its number": (1.0, "1"),
    "padded text": (A(["a ", "bc"]), ["a", "bc"]),
    "cell and matrix": (cell(1.0, 2.0), A([1.0, 2])),
    "through a double": (A([[2**60]]), A([2**60 + 1])),
    "through a double, by a float": (A([[2**53 + 1]]), float(2**53)),
    "through a double, in a list": (A([[2.0**53, 0.5]]), [2**53 + 1, 0.5]),
    "signed against unsigned": (A([[2**63]], np.uint64), A([2**63 - 1])),
    "an integer and nearly": (np.int32(3), 3.0000000000001),
    "an integer and NaN": (np.int32(0), NAN),
    "counts in doubles": (1e12, 1e12 + 1),
    "tiny": (1e-30, 2e-30),
    "denormal": (5e-324, 1e-323),
    "zero and tiny": (0.0, 1e-300),
    "single precision": (math.pi, float(np.float32(math.pi))),
    "single precision, as single": (math.pi, np.float32(math.pi)),
    "a small entry beside a large": (A([1e10, 1]), A([1e10, 1.001])),
    "beside an infinity": (A([INF, 1]), A([INF, 2])),
    "beside a NaN": (A([NAN, 1.5]), A([NAN, 2])),
    "NaN and a number": (NAN, 0.0),
    "a number and NaN": (1.0, NAN),
    "infinities": (INF, -INF),
    "infinity and the largest": (1.7e308, INF),
    "overflowing difference": (1.7e308, -1.7e308),
    "overflowing modulus": (complex(1.7e308, 1.7e308), complex(1.7e308, 0)),
    "imaginary part": (2.0, 2 + 1e-6j),
    "NaN in the other part": (complex(NAN, 1), complex(1, NAN)),
    "beside a NaN part": (complex(NAN, 1), complex(NAN, 2)),
    "a missing field": ({"a": 1, "b": 2}, {"a": 1}),
    "an extra field": ({"a": 1}, {"a": 1, "b": 2}),
    "an entry only one sparse has": (sparse.csc_array([[1.0, 0]]), sparse.csc_array([[1.0, 1e-3]])),
    "masked": (ROW, np.ma.array([1.0, 2, 3], mask=[0, 1, 0])),
    "a generator": (ROW, (x for x in (1, 2, 3))),
    "equal to everything": (1.0, type("Any", (), {"__eq__": lambda *_: True})()),
}


@pytest.mark.parametrize("name", SAME)
def test_same(name):
    assert_same(*SAME[name])


@pytest.mark.parametrize("name", DIFFERENT)
def test_different(name):
    assert not is_same(*DIFFERENT[name])


def test_the_path_is_named_in_both_languages():
    port = np.zeros((2, 3))
    port[1, 2] = 1
    with pytest.raises(AssertionError) as caught:
        assert_same({"range": {"hi": np.zeros((2, 3))}}, {"range": {"hi": port}})
    assert "out1.range.hi(2,3)" in str(caught.value)
    assert "result['range']['hi'][1, 2]" in str(caught.value)


def test_differences_that_keep_to_a_few_columns_say_so():
    port = np.ones((4, 9))
    port[1:, [2, 5]] = 3
    with pytest.raises(AssertionError, match="6 of 36 values differ, all in columns 3, 6"):
        assert_same(np.ones((4, 9)), port)


def test_the_measures_and_a_difference_of_class_are_recorded():
    verdict = compare(A([[1.0, 4]]), A([1 + 2**-50, 4]), SCOPE)
    assert (verdict.max_abs, verdict.max_rel, verdict.max_ulp) == (2**-50, 2**-50, 4)
    assert verdict.tolerance_used == pytest.approx(2**-50 / 3.67e-11, rel=0.01)
    assert "uint8 in the original and float64" in compare(A([[1]], np.uint8), 1.0, SCOPE).notes[0]


Q = A([[1.0, 2], [3, -4]])


@pytest.mark.parametrize(
    ("rule", "original", "allowed", "still_wrong"),
    [
        (Rule(rtol=1e-3), 1.0, 1.0009, 1.002),
        (Rule(atol=1e-3), 0.0, 9e-4, 2e-3),
        (Rule(rtol=0), A([1e9, 1]), A([1e9, 1]), A([1e9, 1 + 2e-16])),
        (Rule(atol=1), np.uint8(9), 10, 11),
        (Rule(one_based=True), ROW, A([0, 1, 2]), A([1, 2, 3])),
        (Rule(one_based=[1]), Q, Q - [0, 1], Q - 1),
        (Rule(one_based=True), 256.0, np.uint8(255), np.uint8(0)),
        (Rule(up_to_sign=True), Q, Q * [1, -1], Q * [[1], [-1]]),
        (Rule(up_to_sign=True), Q * 1e-200, Q * -1e-200, Q * -2e-200),
        (Rule(up_to_sign=True), Q * 1j, Q * np.exp([1j, 2j]), 2 * Q),
        (Rule(any_order=True), A([1.0, 1, 2, NAN]), A([NAN, 2, 1, 1]), A([NAN, 2, 2, 1])),
        (Rule(any_order=True), Q, Q[::-1], A([[1.0, -4], [3, 2]])),
        (
            Rule(any_order=True),
            A([1 + 1j, 1 + 2e-16 - 1j]),
            A([1 + 2e-16 + 1j, 1 - 1j]),
            A([1 + 1j] * 2),
        ),
        (Rule(any_order=True), cell("a", ROW, "a"), [[1, 2, 3], "a", "a"], [[3, 2, 1], "a", "a"]),
        (Rule(check=lambda a, b: abs(a - b) < 1), 1.0, 1.5, 3.0),
        (Rule(check=lambda a, b: True if b else None), 1.0, 1, 0),
    ],
)
def test_a_rule_frees_only_what_it_declares(rule, original, allowed, still_wrong):
    rules = {"out1.v": rule}
    assert_same({"v": original}, {"v": allowed}, rules=rules)
    assert not is_same({"v": original}, {"v": still_wrong}, rules=rules)
    assert not is_same({"v": original, "w": 1.0}, {"v": allowed, "w": 1 + 1e-6}, rules=rules)


def test_many_records_in_any_order():
    records = [{"name": f"n{k}", "value": k % 3} for k in range(1000)]
    rules = {"out1": Rule(any_order=True)}
    assert_same(records, records[::-1], rules=rules)
    assert not is_same(records, [records[1], *records[1:]], rules=rules)


def test_ignoring():
    rules = {"out1.*.seconds": Rule(ignore=True)}
    assert_same({"a": {"seconds": 1, "x": 2}}, {"a": {"x": 2}}, rules=rules)
    with pytest.raises(AssertionError, match="nothing was compared"):
        assert_same(1, 2, rules={"out1": Rule(ignore=True)})


def test_a_pairs_tolerance_leaves_integers_exact():
    assert not is_same(np.int32(1000), 1001, rtol=0.1)


@pytest.mark.parametrize(
    "options",
    [{"rtol": -1}, {"rtol": NAN}, {"atol": INF}, {"rules": {"y": Rule()}}, {"rules": {"out1": 1}}],
)
def test_a_declaration_that_makes_no_sense_is_refused(options):
    with pytest.raises(SetupError):
        assert_same(1, 1, **options)


@given(
    arrays(float, array_shapes(min_dims=2, max_dims=3), elements=st.floats(-1e300, 1e300)),
    st.data(),
)
def test_any_change_larger_than_rounding_is_found_where_it_is(original, data):
    at = data.draw(st.integers(0, original.size - 1))
    port = original.copy()
    assert not compare(original, port, SCOPE).differences
    port.flat[at] += max(np.abs(original).max() * 1e-9, 1e-300)
    (difference,) = compare(original, port, SCOPE).differences
    assert difference.count == 1
    assert difference.python_path == str(list(map(int, np.unravel_index(at, original.shape))))


@given(
    st.lists(
        st.integers(1, 6).flatmap(lambda n: st.tuples(*[arrays(float, (1, n))] * 2)), max_size=8
    )
)
def test_a_batch_gives_each_case_the_verdict_it_gets_alone(pairs):
    comparison, verdicts = Comparison(), [Verdict() for _ in pairs]
    for pair, verdict in zip(pairs, verdicts, strict=True):
        comparison.add(*pair, (None, "", ""), SCOPE, verdict)
    comparison.finish()
    for pair, verdict in zip(pairs, verdicts, strict=True):
        alone = compare(*pair, SCOPE)
        assert (verdict.differences, verdict.tolerance_used) == (
            alone.differences,
            alone.tolerance_used,
        )


def test_a_large_array_has_one_scale_across_its_blocks():
    original = np.zeros((1, 100_000))
    original[0, 0] = 1
    port = original.ravel() + 1e-15
    assert_same(original, port)
    port[-1] = 1e-9
    assert compare(original, port, SCOPE).differences[0].path == "(100000)"


@pytest.mark.parametrize(
    ("value", "printed", "matches"),
    [
        (2.0080004, "2.008000", True),
        (2.0080006, "2.008000", False),
        (570.27, "570", True),
        (7.032594, "7.0325", False),
        (1e-9, "<0.0001", True),
        (1e-3, "<0.0001", False),
        (NAN, "1", False),
        (-1.234e-5, "-1.23E-05", True),
    ],
)
def test_published_values_are_checked_at_their_printed_precision(value, printed, matches):
    assert matches_printed(value, printed) is matches


def test_agreeing_digits():
    assert agreeing_digits(1.001, Fraction(1)) == pytest.approx(3)
    assert (agreeing_digits(0.5, Fraction(1, 2)), agreeing_digits(NAN, 1)) == (16, 0)
