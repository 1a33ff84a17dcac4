"""What a case that expects a refusal, and a pair's declarations, come to."""

from pathlib import Path

import numpy as np
import pytest

import octparity
from octparity import Case, Named, Pair, Rule, calls_in

LOGGING = "if x, dlmwrite('log.txt', x); end\nerror('x is bad');"


def refusing(text):
    def port(_):
        if text:
            Path("log.txt").write_text(text)
        raise ValueError

    return port


@pytest.mark.parametrize(
    ("x", "text", "problem"),
    [
        (3, "3", ""),
        (0, "", ""),
        (3, "4", "has '4' in place of '3'"),
        (3, "", "the port did not write it"),
        (0, "3", "only the port wrote it"),
    ],
)
def test_files_written_before_a_refusal_are_compared(check, function, x, text, problem):
    (result,) = check(function(LOGGING), refusing(text), [Case(x, raises=True)], reference=abs)
    assert result.status == ("fail" if problem else "pass") and problem in result.message
    if x == 0 and text:
        assert result.differences[0].actual == "1 byte"


def test_such_files_can_be_ignored(check, function):
    cases, rules = [Case(3, raises=True)], {"files": Rule(ignore=True)}
    assert check(function(LOGGING), refusing(""), cases, rules=rules)[0].status == "pass"


def test_text_printed_before_a_refusal_is_compared(check, function):
    def port(_):
        print("reading 1")
        raise ValueError

    original = function("printf('reading %d\\n', x); error('bad');")
    results = check(original, port, [Case(x, raises=True) for x in (1, 2)], printed=True)
    assert [result.status for result in results] == ["pass", "fail"]


def test_an_argument_that_is_changed_before_a_refusal(check, function):
    def port(x):
        x[0] = abs(x[0])
        raise ValueError

    cases = [Case(np.array([first, 2.0]), raises=True) for first in (1, -1)]
    kept, changed = check(function("error('bad');"), port, cases)
    assert kept.status == "pass"
    assert changed.status == "fail" and "changed its caller's value" in changed.message


def test_a_renamed_entry_that_matches_nothing_fails_the_run(function):
    original = function("y.peak = x.Top * varargin{2}; y.low = 0;", head="y = {}(x, varargin)")

    def port(record, k):
        return {"highest": record["top"] * k, "low": 0}

    used = {"peak": "highest", "Top": "top", "Gain": "k", "x": "record"}
    unused = {"paek": "highest", "low": "lowest"}
    cases = [({"Top": 2}, Named(Gain=3))]
    results = octparity.run(Pair(original, port, cases, renamed=used | unused))
    assert results.counts == {"pass": 1} and not results.passed
    (said,) = results.unmet
    assert said.startswith("f: the renamed= entry for 'low' and 'paek' matches nothing")


def test_known_may_say_which_captured_calls_differ(check, function, write):
    original = function("y = round(x);")
    cases = calls_in(write("main.m", "f(1.2); f(2.5); f(3.5); f(-0.5);"))
    results = check(original, np.round, cases, known={"ties": lambda x: x > 0 and x % 1 == 0.5})
    assert [result.status for result in results] == ["pass", "known", "fail", "fail"]
    assert results[1].known == "ties" and "leave this case out of known" in results[2].message
    (result,) = check(original, np.round, [(1,)], known={"ties": lambda: True})
    assert result.status == "error" and "a function in known failed" in result.message
