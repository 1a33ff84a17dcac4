"""Quick cases run many at a time. Whatever one of them does is still laid at its own door."""

import re

import numpy as np
import pytest

ODD = 100
CASES = [(float(x),) for x in range(300)]


@pytest.fixture(autouse=True)
def on_a_slow_machine_too(monkeypatch):
    monkeypatch.setattr("octparity.original.octave.job._QUICK_SECONDS", 60.0)


def port(x):
    return -1.0 if x == 250 else 10 * x  # wrong once, so a mixed-up answer would show


def odd_one(check, function, trouble, port=port, **options):
    results = check(function(f"y = 10 * x;\nif x == {ODD}\n{trouble}\nend"), port, CASES, **options)
    others = [one for one in results if one.status != "pass" and one.id != str(ODD)]
    assert [(one.id, one.differences[0].expected) for one in others] == [("250", "2500.0")]
    assert not others[0].original_printed
    return results[ODD]


def test_they_do_run_together(check, function):
    original = function("y = numel(dbstack());")
    depths = {one.differences[0].expected for one in check(original, lambda x: 0, CASES * 3)}
    assert len(depths) == 2


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ("error('my:id', 'no %d', 3);", "no 3"),
        ("clear y", "undefined|never set"),
        ("kill(getpid(), 9);", "Octave ended"),
        ("while true, end", "no answer within 1.5 s"),
        ("try, exit(); catch, end", "called exit"),
        ("try, no_such_function(1); catch, end", "no_such_function"),
    ],
)
def test_no_answer(check, function, trouble, words):
    result = odd_one(check, function, trouble, timeout=1.5)
    assert result.status == "error"
    assert re.search(words, result.original_error.message)


def test_a_slow_one_is_no_fault(check, function):
    assert odd_one(check, function, "t = tic(); while toc(t) < 1.3, end").status == "pass"


def test_printed_text(check, function):
    result = odd_one(check, function, "disp('here'); y = 0;")
    assert result.original_printed == "here\n"


def test_a_written_file(check, function, tmp_path):
    result = odd_one(check, function, "fclose(fopen('log.txt', 'w'));")
    assert result.status == "fail" and "log.txt" in result.message
    assert not (tmp_path / "log.txt").exists()


def test_an_empty_answer(check, function):
    def emptied(x):
        return np.zeros((0, 0)) if x == ODD else port(x)

    assert odd_one(check, function, "y = [];", emptied).status == "pass"


def test_several_outputs_and_arguments(check, function):
    original = function("s = a + b; d = a - b;", head="[s, d] = {}(a, b)")
    cases = [(float(a), 0.5 * a) for a in range(300)]
    results = check(original, lambda a, b: (a + b, a - b + (a == 200)), cases)
    assert [one.id for one in results if one.status != "pass"] == ["200"]


def test_cases_with_different_counts_of_arguments(check, function):
    original = function("y = nargin;", head="y = {}(varargin)")
    results = check(original, lambda *args: len(args), [(1.0,) * (1 + k % 3) for k in range(300)])
    assert {one.status for one in results} == {"pass"}


@pytest.mark.parametrize(("name", "port"), [("numel", np.size), ("isempty", lambda x: False)])
def test_functions_that_cellfun_knows_by_name(check, name, port):
    results = check(name, port, [(np.ones(1 + k % 7),) for k in range(300)])
    assert {one.status for one in results} == {"pass"}
