"""calls_in takes its cases from the user's own driver."""

import numpy as np
import pytest

from octparity import Pair, calls_in
from octparity.original.octave import capture

SOURCE = """
    function y = f(v, n, varargin)
      while nargin < 2 && ~exist('n', 'var')
        n = 1;
      end
      y = v(1:n) * (1 + numel(varargin));
    end
    """


def port(v, n=1, *rest):
    return v[:n] * (1 + len(rest))


def test_every_call_becomes_a_case(check, write):
    original = write("lib/f.m", SOURCE)
    write("run/numbers.txt", "4\n5\n6")
    write("run/indirect.m", "function indirect(v)\n f(v, 3, 'a', {});\nend")
    driver = write(
        "run/main.m",
        "clear all; close all; clc\nv = load('numbers.txt');\nf(v);\nfor k = 1:2, f(v, k); end\nindirect(v); pause\nexit",
    )
    seen = []
    results = check(original, lambda *args: seen.append(args) or port(*args), calls_in(driver))
    assert [(one.id, one.status) for one in results] == [(f"call{k}", "pass") for k in (1, 2, 3, 4)]
    assert [args[1:] for args in seen] == [(), (1,), (2,), (3, "a", [])]
    assert np.array_equal(seen[0][0], [4, 5, 6])


def test_a_call_that_ignores_an_output(check, write):
    original = write("g.m", "function [a, b] = g(x)\n a = x;\n b = 2;\nend")
    results = check(original, lambda x: (x, 2), calls_in(write("main.m", "[~, y] = g(3);")))
    assert [one.status for one in results] == ["pass"]


@pytest.mark.parametrize(
    ("outputs", "body", "call", "nout", "complaint"),
    [
        ("[a, varargout]", "a = x; varargout = {1};", "[a, b] = g(3);", None, "takes 2 outputs"),
        ("varargout", "varargout = {x, 1};", "[a, b] = g(3);", None, "takes 2 outputs"),
        ("[a, varargout]", "a = x; varargout = {1};", "[a, b] = g(3);", 1, ""),
        ("[a, b]", "a = x * (nargout - 1); b = 1;", "a = g(3);", None, "another with nout=1"),
        ("[a, b]", "a = x * (nargout - 1); b = 1;", "a = g(3);", 2, ""),
        ("[a, b]", "a = x + 1e-15 * nargout; b = 1;", "a = g(0.3); g(0.3);", None, ""),
    ],
)
def test_a_driver_that_takes_other_outputs_than_the_pair(
    check, write, outputs, body, call, nout, complaint
):
    original = write("g.m", f"function {outputs} = g(x)\n {body}\nend")
    port = (lambda x: (x, 1)) if outputs == "[a, b]" else (lambda x: x)
    first, *others = check(original, port, calls_in(write("main.m", call)), nout=nout)
    assert first.status == "pass"
    assert [(one.status, complaint in one.message) for one in others] == [("error", True)] * bool(
        complaint
    )


def test_a_files_own_test_blocks(check, write):
    original = write(
        "f.m", SOURCE.replace("\n    ", "\n") + "\n%!assert(f([7 8], 2), [7 8])\n%!test f([1 2]);"
    )
    assert [one.status for one in check(original, port, calls_in(original))] == ["pass", "pass"]


def test_a_private_original_and_a_driver_that_is_a_function(check, write):
    original = write("private/f.m", SOURCE)
    driver = write("main.m", "function main()\n f([1 2], 2);\nend")
    assert [one.status for one in check(original, port, calls_in(driver))] == ["pass"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1;", "never called f"),
        ("f(1); error('stop');", "did not run to its end"),
        ("f(1, 1, @sin);", "Handle"),
    ],
)
def test_a_driver_that_gives_no_cases_is_an_error(check, write, source, words):
    *_, result = check(write("f.m", SOURCE), port, calls_in(write("main.m", source)))
    assert result.status == "error" and words in result.message


@pytest.fixture
def captured(session):
    """The calls that a driver makes to each of some originals."""

    def captured(driver, *originals):
        pairs = [session.prepared(Pair(original, abs)) for original in originals]
        calls = session.original.calls_in(driver, pairs)
        return [calls[pair] for pair in pairs]

    return captured


def arguments(calls):
    return [case.args for case in calls.cases]


@pytest.mark.parametrize("between", ["clear f", "clear all", "dbclear all", "cd(tempdir())"])
def test_no_call_is_lost(captured, function, write, between):
    (calls,) = captured(write("run/main.m", f"f(1);\n{between}\nf(2);"), function("y = x;"))
    assert (arguments(calls), calls.problem) == ([(1,), (2,)], None)


@pytest.mark.parametrize(
    "source", ["f(1);\nexit(1)\nf(2);", "%!test\n%! assert(f(1), 0);\n%! f(2);"]
)
def test_a_driver_that_stops_early_says_so(captured, function, write, source):
    (calls,) = captured(write("main.m", source), function("y = x;"))
    assert arguments(calls) == [(1,)] and calls.problem


def test_one_run_serves_every_pair(captured, function, write):
    originals = function("y = g(x + 1);"), function("y = x;", "+geo/h"), function("y = x;", "g")
    driver = write("main.m", "disp('once'); f(1); cellfun(@geo.h, {5, 6});")
    found = captured(driver, *originals)
    assert list(map(arguments, found)) == [[(1,)], [(5,), (6,)], [(2,)]]
    assert found[0].printed == "once\n"


def test_a_call_keeps_its_globals_its_folder_and_its_path(check, function, write):
    original = function("global K\ny = K * load(x) + far(0); K = -1;", "lib/f")
    function("y = 100;", "run/more/far")
    write("run/n.txt", "2")
    write("run/other/n.txt", "3")
    steps = "global K\naddpath more\nK = 1; f('n.txt');\nK = 10; f('n.txt');\ncd other\nf('n.txt');"
    answers = iter([102, 120, 97])
    results = check(original, lambda x: next(answers), calls_in(write("run/main.m", steps)))
    assert [one.status for one in results] == ["pass"] * 3


def test_a_call_that_was_refused_is_a_case_that_raises(captured, function, write):
    original = function("if x < 0, error('negative'); end\ny = x;\nif x == 2, return; end")
    (calls,) = captured(write("t.m", "%!error f(-1)\n%!test f(2); f(3);\n%!error f(-2)"), original)
    assert [case.raises for case in calls.cases] == [True, False, False, True]


def test_arguments_are_kept_as_they_were_given(captured, write):
    block = "arguments\nx (:, 1)\nk = 2\noptions.Gain = 1\nend"
    original = write("f.m", f"function y = f(x, k, options)\n{block}\ny = k;\nend")
    (calls,) = captured(write("main.m", "f(1); f(1, 3, 'Gain', 4);"), original)
    assert arguments(calls) == [(1,), (1, 3, "Gain", 4)]


def test_a_matlab_test_file(captured, function, write):
    head = "function tests = fTest\ntests = functiontests(localfunctions);\nend\n"
    body = "function testOne(testCase)\nverifyEqual(testCase, f(4), 4);\nend"
    (calls,) = captured(write("tests/fTest.m", head + body), function("y = x;"))
    assert (arguments(calls), calls.problem) == ([(4,)], None)


def test_too_many_calls_are_thinned_out_and_counted(captured, function, write, monkeypatch):
    monkeypatch.setattr(capture, "MAX_CALLS_KEPT", 40)
    (calls,) = captured(write("main.m", "for k = 1:1000, f(k); end"), function("y = x;"))
    kept = [args[0] for args in arguments(calls)]
    assert calls.made == 1000 and len(kept) <= 40
    assert kept[:15] == list(range(1, 16)) and kept[-1] > 500


def test_a_test_of_the_number_of_arguments_is_skipped(check, function, write):
    original = function("if nargin < 1, print_usage(); end\nassert(x > 0);\ny = x;")
    driver = write("t.m", "%!assert(f(1), 1)\n%!error f()\n%!error f(-1)")

    def port(x):
        if x < 0:
            raise ValueError
        return x

    assert [one.status for one in check(original, port, calls_in(driver))] == [
        "pass",
        "skip",
        "pass",
    ]
