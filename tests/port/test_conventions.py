"""Calling a port whose signature is not the original's, with no wrapper."""

import re
from collections import namedtuple
from dataclasses import make_dataclass

import numpy as np
import pytest

from octparity import Call, Case, Named, SetupError
from octparity.suite.loading import run_file

OFFSET = 0


def statuses(results):
    return [one.status for one in results]


@pytest.fixture
def taper(function):
    body = "p = inputParser; addParameter(p, 'GainFactor', 1); parse(p, varargin{:});\ny = x * p.Results.GainFactor;"
    return function(body, head="y = {}(x, varargin)")


@pytest.mark.parametrize(
    ("port", "options", "status"),
    [
        (lambda x, *, gain_factor=1: x * gain_factor, {}, "pass"),
        (lambda x, **given: x * given["GainFactor"], {}, "pass"),
        (lambda x, k=1: x * k, {"renamed": {"GainFactor": "k"}}, "pass"),
        (lambda x, gain_factor, mode: x * gain_factor * mode, {"port_only": {"mode": 1}}, "pass"),
        (lambda x, *, gain_factor=1: x, {}, "fail"),
        (lambda x, gainfactor=3, gain_factor=3: x * 3, {}, "fail"),
        (lambda x: x * 3, {}, "fail"),
    ],
)
def test_name_value_pairs_are_keywords(check, taper, port, options, status):
    assert statuses(check(taper, port, [(2.0, Named(GainFactor=3))], **options)) == [status]


def test_arguments_in_another_order_and_renamed_fields(check, function):
    original = function("y = s.Top / b;", head="y = {}(s, b)")
    options = {"parameters": ["record", "divisor"], "renamed": {"Top": "top"}}
    for port in (
        lambda divisor, record: record["top"] / divisor,
        lambda divisor, /, record: record["top"] / divisor,
    ):
        assert statuses(check(original, port, [({"Top": 6}, 3)], **options)) == ["pass"]


def test_globals_are_set_on_both_sides_and_put_back(check, function):
    original = function("global Offset\ny = x + Offset;")
    results = check(original, lambda x: x + OFFSET, [(1,), (2,)], globals={"Offset": 100})
    assert statuses(results) == ["pass", "pass"] and OFFSET == 0


@pytest.mark.parametrize(
    ("result", "nout", "status"),
    [
        ({"width": 3, "top_value": 5}, None, "pass"),
        (make_dataclass("Peak", ["width", "top_value"])(3, 5), None, "pass"),
        (namedtuple("Peak", "width top_value")(3, 5), None, "pass"),
        (namedtuple("Peak", "a b")(5, 3), None, "pass"),
        (namedtuple("Peak", "width top_value")(5, 3), None, "fail"),
        ({"top_value": 5}, None, "fail"),
        ({"width": 3, "top_value": 5, "more": 0}, None, "fail"),
        ((5, 3, 0), None, "fail"),
        ((5, 3, 0), 2, "pass"),
        ((5, "anything"), 1, "pass"),
        ((3, 5), 1, "fail"),
        ({"top_value": 5, "width": 0}, 1, "pass"),
    ],
)
def test_outputs_by_name_and_fewer_outputs(check, function, result, nout, status):
    original = function("topValue = max(x); width = numel(x);", head="[topValue, width] = {}(x)")
    assert statuses(check(original, lambda x: result, [(np.array([1.0, 5, 2]),)], nout=nout)) == [
        status
    ]


def refuse(x):
    raise ValueError("X is EMPTY")


@pytest.mark.parametrize(
    ("raises", "port", "status"),
    [
        (re.compile("x is empty", re.IGNORECASE), refuse, "pass"),
        ("x is empty", refuse, "fail"),
        (re.compile("neither says this"), refuse, "error"),
        (True, refuse, "pass"),
        (True, lambda: 0, "fail"),
        (True, lambda x: refuse(x, x), "fail"),
    ],
)
def test_what_counts_as_a_refusal(check, function, raises, port, status):
    assert statuses(check(function("error('x is empty');"), port, [Case(1, raises=raises)])) == [
        status
    ]


def test_an_exception_class_is_refused():
    with pytest.raises(SetupError, match="no such class"):
        Case(1, raises=ValueError)


def test_a_missing_function_is_no_refusal_even_if_the_pattern_fits(check, function):
    def port(x):
        raise ValueError("must be positive")

    (result,) = check(function("y = check_positive(x);"), port, [Case(-1, raises="positive")])
    assert result.status == "error" and "no refusal" in result.message


WALK = """
    classdef Walk < handle
      properties
        at = 0;
      end
      methods
        function step(obj, by)
          assert(all(by > 0), 'no going back');
          obj.at = obj.at + 2 * sum(by);
        end
      end
    end
    """


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("assert by.min() > 0, 'no going back'; self.at += 2 * by.sum()", ["pass", "pass"]),
        ("assert False, 'no going back'", ["fail", "pass"]),
        ("assert by.min() > 0, 'no going back'; self.at += by.sum()", ["fail", "pass"]),
        ("assert by.min() > 0, 'no going back'; by *= 2; self.at += by.sum()", ["fail", "fail"]),
    ],
    ids=["right", "refuses early", "differs first", "changes its argument"],
)
def test_the_steps_before_a_refusal_are_checked_too(check, write, body, expected):
    port = run_file(
        write("walking.py", f"class Walk:\n  at = 0\n  def step(self, by): {body}")
    ).Walk
    case = Case(then=[Call("step", np.ones(2)), Call("step", -np.ones(2))], raises="going back")
    assert statuses(check(write("Walk.m", WALK), port, [case])) == expected


def test_a_list_that_the_original_takes_for_a_cell_is_pointed_out(check):
    (result,) = check("std", np.std, [([3.0, 8, 1],)], nout=1)
    assert result.status == "error" and "pass np.array" in " ".join(result.notes)
