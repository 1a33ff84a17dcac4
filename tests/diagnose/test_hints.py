"""Each slip is named, and nothing else is."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from octparity import Rule
from octparity.compare.rules import root_scope
from octparity.compare.structure import compare
from octparity.diagnose.hints import KINDS, hints_on_values, value_hints
from octparity.values.model import CLASS_OF
from octparity.values.to_octave import ExpectedValues

rng = np.random.default_rng(1)
V, M, T = rng.normal(size=9), rng.normal(size=(3, 4)), rng.normal(size=(2, 3, 4))
Z = M + 1j * M[::-1]
HALVES = np.array([0.5, 1.2, 2.5, -4.5, 7.7])
PIXELS = np.array([3, 90, 200], np.uint8)
LONG, IMAGE = rng.normal(size=40), rng.normal(size=(9, 11))
KEYS = np.array([2.0, 1, 2, 3, 1, 2, 3, 1, 1])
STABLE, UNSTABLE = np.argsort(KEYS, kind="stable"), np.lexsort((-np.arange(9), KEYS))
WORDS = np.array([513, 7, 40000], np.uint16)
GRID, QUERY = np.arange(9.0), np.array([-1, 0.5, 3.2, 9, 11])
GAPPY = np.array([[1.0, np.nan], [3, 2]])


def hints(original, port, *args):
    verdict = compare(ExpectedValues().convert(original), port, root_scope({}, None, None, []))
    assert verdict.differences
    return value_hints(verdict, args)


EXAMPLES = [
    ("transposed", M, M.T),
    ("transposed", V[:, None], V[None, :]),
    ("memory-order", V.reshape(3, 3, order="F")[:, :, None], V.reshape(3, 3), V),
    ("memory-order", T.ravel("F"), T.ravel(), T),
    ("memory-order", M.reshape(2, 6, order="F"), M.reshape(2, 6), M),
    ("flattened", M.reshape(-1, 1, order="F"), M),
    ("flattened", M, M.ravel("F")),
    ("off-by-one", np.array([4.0, 1, 9]), np.array([3, 0, 8])),
    ("off-by-one", {"i": 3.0, "j": 7.0}, {"i": 2, "j": 6}),
    ("missing-endpoint", V, V[:-1]),
    ("missing-endpoint", M, M[:, :-1]),
    ("missing-endpoint", np.linspace(1, 2, 5), np.linspace(1, 2, 5, endpoint=False)),
    ("missing-endpoint", V[:2], V[:1]),
    ("shifted", V[:4], np.roll(V[:4], 2)),
    ("reordered", V[:2], V[1::-1]),
    ("rounding", np.int32(4), 3, np.int32(7)),
    ("saturation", np.uint8(0), np.uint8(61), PIXELS),
    ("shifted", V[1:], V[:-1]),
    ("shifted", V, np.fft.fftshift(V)),
    ("reordered", np.sort(V), V),
    ("reordered", Z[0], Z[0, [2, 0, 3, 1]]),
    ("sign", V, -V),
    ("sign", 2.5, -2.5),
    ("sign", M, M * [1, -1, -1, 1]),
    ("scale", V, V * 3.7),
    ("scale", V.mean(), V.sum(), V),
    ("scale", 45.0, np.pi / 4),
    ("sample-size", V.var(ddof=1), V.var(), V),
    ("sample-size", M.std(0, ddof=1), M.std(0), M),
    ("sample-size", V / V.std(ddof=1), V / V.std(), V),
    ("rounding", np.array([1.0, 1, 3, -5, 8]), np.round(HALVES), HALVES),
    ("rounding", 3.0, 2, 2.5),
    ("rounding", np.trunc(HALVES), np.floor(HALVES), HALVES),
    ("rounding", np.array([4, 3, 5], np.int32), np.array([7, 6, 9]) // 2),
    ("saturation", np.array([103, 190, 255], np.uint8), PIXELS + np.uint8(100)),
    ("saturation", np.array([0, 40, 150], np.uint8), PIXELS - np.uint8(50)),
    ("saturation", np.array([0, 40, 150], np.uint8), PIXELS - 50.0),
    ("single-precision", V, V.astype(np.float32)),
    ("single-precision", V.sum(), float(V.astype(np.float32).sum())),
    ("conjugate", Z, Z.conj()),
    ("nan-handling", np.nanmax(GAPPY, 0), GAPPY.max(0), GAPPY),
    ("offset", V, V + 0.25),
    ("offset", 738900.0, 738534.0),
    ("wrapping", PIXELS - 100.0, PIXELS - np.uint8(100), PIXELS),
    ("wrapping", 70000.0, 4464.0),
    ("wrapping", np.mod(100 * V, 360), 100 * V),
    ("byte-order", WORDS * 1.0, WORDS.byteswap() * 1.0),
    ("byte-order", V, V.byteswap()),
    ("edges", np.convolve(LONG, V, "same"), np.convolve(np.pad(LONG, 4, "edge"), V, "valid")),
    ("edges", IMAGE, np.pad(IMAGE[1:-1, 1:-1], 1)),
    ("edges", LONG, np.append(LONG[:-1], 0)),
    ("ties", STABLE + 1.0, UNSTABLE + 1, KEYS),
    ("ties", V[STABLE], V[UNSTABLE], KEYS, V),
    ("ties", 4.0, 7, KEYS),
    ("diagonal", M[np.ix_([0, 2], [1, 3])], M[[0, 2], [1, 3]]),
    (
        "nan-handling",
        2 * np.interp(QUERY, GRID, V, np.nan, np.nan),
        2 * np.interp(QUERY, GRID, V),
        QUERY,
    ),
    ("nan-handling", np.nan, V[-1], GRID, V, 12.0),
    ("rounding-noise", V, V * (1 + 3e-10)),
    ("rounding-noise", 0.0, 3e-17, V),
    ("rounding-noise", 7.6e-18, 0.0, V),
]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example[0])
def test_the_slip_is_named(example):
    kinds = [hint.kind for hint in hints(*example[1:])]
    assert example[0] in kinds and len(kinds) <= 2


def test_every_slip_has_an_example():
    retried = {"swapped-arguments", "swapped-outputs", "axis", "random"}
    assert set(KINDS) - retried == {example[0] for example in EXAMPLES}


def test_rounding_noise_says_what_would_pass():
    assert "rtol=1e-09 would pass" in hints(V, V * (1 + 3e-10))[0].message


def test_a_hint_accounts_for_the_whole_difference():
    almost = -V
    almost[3] = 0.123
    assert hints(V, almost) == []
    assert hints({"a": V, "b": V}, {"a": -V, "b": V**3}) == []


@pytest.mark.parametrize("shape", [(), (2,), (3,), (7,), (2, 2), (4, 3)])
def test_unrelated_results_get_no_hint(shape):
    noise = np.random.default_rng(7)
    for _ in range(30):
        assert hints(*noise.normal(size=(3, *shape))) == []
        assert hints(*noise.uniform(size=(3, *shape))) == []
        assert hints(*noise.integers(0, 10**6, size=(3, *shape)).astype(float)) == []


@settings(max_examples=200)
@given(st.data(), array_shapes(min_dims=2, max_dims=3, max_side=3))
def test_no_values_break_the_diagnosis(data, shape):
    anything = arrays(st.sampled_from(list(CLASS_OF)), st.sampled_from([shape, shape[::-1]]))
    original, port, argument = (data.draw(anything) for _ in range(3))
    verdict = compare(original, port, root_scope({}, None, None, []))
    if verdict.differences:
        assert len(value_hints(verdict, (argument,))) <= 2


def test_swapped_arguments(check):
    (result,) = check("atan2", lambda y, x: np.arctan2(x, y), [(V, V[::-1])])
    assert result.hints[0].kind == "swapped-arguments"


def test_swapped_outputs(check):
    (result,) = check("max", lambda x: (x.argmax() + 1, x.max()), [(V,)], nout=2)
    assert [hint.kind for hint in result.hints] == ["swapped-outputs"]


@pytest.mark.parametrize(
    ("name", "port", "nout"),
    [
        ("sum", np.sum, 1),
        ("sum", lambda x: x.sum(axis=1), 1),
        ("cumsum", lambda x: x.cumsum(axis=1), 1),
        ("max", lambda x: (x.max(), x.argmax() + 1), 2),
    ],
)
def test_the_wrong_axis(check, name, port, nout):
    (result,) = check(name, port, [(M,)], nout=nout)
    assert [hint.kind for hint in result.hints] == ["axis"]


def test_a_rule_is_suggested_only_where_it_would_pass(check):
    assert "any_order" in hints(np.sort(V), V)[0].message
    assert "any_order" not in hints(M, M[:, ::-1])[0].message
    assert "up_to_sign" in hints(M, M * [1, -1, -1, 1])[0].message
    assert "up_to_sign" not in hints(M, M * [[1], [-1], [1]])[0].message
    rules = {"out1": Rule(one_based=True)}
    for offset, advice in ((-1, "left out."), (1, "take one_based out of the rule.")):
        (result,) = check("find", lambda x, by=offset: np.flatnonzero(x) + by, [(V,)], rules=rules)
        assert result.hints[0].message.endswith(advice)


def test_a_missing_nan_is_no_missing_endpoint():
    twice = np.array([2, 5, np.nan, np.nan])
    assert [hint.kind for hint in hints(twice, twice[:-1], twice)] == ["nan-handling"]


def test_a_result_that_underflowed_is_not_called_noise():
    assert hints(4e-23, 0.0, 7.0) == []


def kinds(result):
    return [hint.kind for hint in result.hints]


def test_a_byte_swap_is_no_scale():
    small = np.array([3, 17, 200], np.uint16)
    assert [hint.kind for hint in hints(small * 1.0, small.byteswap() * 1.0)] == ["byte-order"]


def test_an_extra_output_is_no_missing_endpoint(check, function):
    assert hints(2.5, np.array([2.5, 7.1])) == []
    (result,) = check(function("y = [min(x), max(x)];"), lambda x: (x.min(), x.max(), 0.3), [(V,)])
    assert result.status == "fail" and not result.hints


def test_a_residue_is_no_swap_of_arguments(check, function):
    original = function("y = (a + b) - a - b;", head="y = {}(a, b)")
    (result,) = check(original, lambda a, b: (a + b) - b - a, [(1e-20, 1.0)])
    assert result.status == "fail" and "swapped-arguments" not in kinds(result)


def test_a_pattern_in_one_whole_number_must_hold_nearby_too(check, function):
    original = function("y = x ^ 2;")
    (by_chance,) = check(original, lambda x: 2 * x + 2, [(3,)])
    (truly,) = check(original, lambda x: x**2 - 1, [(3,)])
    assert (kinds(by_chance), kinds(truly)) == ([], ["off-by-one"])


@pytest.mark.parametrize("wrong", [[5], [20], [*range(30, 40)], [0, 20, 39]])
def test_a_difference_inside_or_from_some_point_on_is_not_at_the_edges(wrong):
    port = LONG.copy()
    port[wrong] = np.cos(wrong)
    assert hints(LONG, port) == []


def test_two_variables_get_hints_but_no_advice_on_rules():
    (hint,) = hints_on_values(np.sort(V), V)
    assert hint.kind == "reordered" and "Rule" not in hint.message
    assert [hint.kind for hint in hints_on_values(STABLE + 1.0, UNSTABLE, [KEYS])] == ["ties"]
    assert hints_on_values(V, V) == hints_on_values("text", V) == hints_on_values(None, None) == []


def test_unshared_draws_are_the_only_hint(check, function):
    (result,) = check(function("y = x + 0 * rand();"), lambda x: -x, [(V,)])
    assert kinds(result) == ["random"]


def test_an_ill_conditioned_sum_is_told_what_it_justifies(check):
    big = 1e4 * np.random.default_rng(3).normal(size=500)
    terms = np.concatenate([big, [1.5], -big[::-1]]).astype(np.float32)
    (result,) = check("sum", np.sum, [(terms,)])
    (hint,) = result.hints
    assert hint.kind == "rounding-noise" and "The problem itself" in hint.message
    option, value = re.search(r"justifies (\w+)=(\S+),", hint.message).groups()
    assert check("sum", np.sum, [(terms,)], **{option: float(value)})[0].status == "pass"


def test_a_single_port_of_a_double_original_is_judged_by_nudges_of_its_own_size(check):
    terms = np.concatenate([100 * LONG, 0.01 - 100 * LONG[::-1]])
    (result,) = check("sum", lambda x: x.astype(np.float32).sum(), [(terms,)])
    assert "single-precision digits" in result.hints[-1].message


def test_a_short_constant_is_not_rounding_noise(check, function):
    (result,) = check(function("y = pi * x;"), lambda x: 3.14159265358 * x * (1 - 1e-10), [(V,)])
    assert result.status == "fail" and "rounding-noise" not in kinds(result)
