"""An answer counts only if it was the original that gave it."""

import math

import numpy as np
import pytest
from hypothesis import strategies as st

from octparity import Case, Expression

MONEY = "function m = money(x)\n m = class(struct('amount', x), 'money');\nend"


def statuses(results):
    return [result.status for result in results]


def test_a_method_is_not_replaced_by_a_function_of_its_name(check, write, function):
    write("lib/@money/money.m", MONEY)
    method = function("y = -x.amount;", "lib/@money/mean")
    (result,) = check(method, np.mean, [(np.array([1.0, 2, 6]),)])
    assert result.status == "error" and "method of the class money" in result.original_error.message
    cases = [(Expression("money(3)", 3),)]
    assert statuses(check(method, lambda x: -x, cases)) == ["pass"]
    assert statuses(check("money.mean", lambda x: -x, cases, path=[method.parents[1]])) == ["pass"]
    assert statuses(check("mean", np.mean, [(np.ones(2),)], path=[method.parents[1]])) == ["pass"]


def test_a_function_is_not_replaced_by_a_method_of_its_name(check, write, function):
    write("@money/money.m", MONEY)
    function("y = 1;", "@money/worth")
    (result,) = check(function("y = 2;", "worth"), lambda x: 1, [(Expression("money(3)", 3),)])
    assert result.status == "error" and "not this file" in result.original_error.message


@pytest.mark.parametrize(
    "attempt",
    [
        "y = toolbox_only(x);",
        "y = toolbox_only;",
        "y = feval(['toolbox' '_only'], x);",
        "h = @toolbox_only; y = h(x);",
        "y = cellfun('toolbox_only', {x});",
        "y = arrayfun(@(k) toolbox_only(k), x);",
        "y = fzero(@toolbox_only, x);",
        "y = toolbox_only.inside(x);",
        "try, toolbox_only(x); end; error('another');",
        "try, feval('toolbox_only', x); end; error('another');",
        "h = @toolbox_only; try, h(x); catch problem, error('another'); end",
        "try, cellfun('toolbox_only', {x}); catch, lasterr(''); end; y = 0;",
        "eval('feval(''toolbox_only'')', ''); error('another');",
    ],
)
def test_a_missing_function_that_is_caught(check, function, attempt):
    original = function(f"try\n{attempt}\ncatch\ny = 0;\nend")
    results = check(original, lambda x: 0, [(1,), (2,)])
    assert statuses(results) == ["error", "error"]
    error = results[1].original_error
    assert (error.kind, error.file, error.line) == ("broken", str(original), 3)
    assert "'toolbox_only' undefined" in error.message and "may_lack" in error.message
    assert statuses(check(original, lambda x: 0, [(1,)], may_lack=["toolbox_only"])) == ["pass"]


def test_a_missing_function_that_another_file_calls_by_name(check, function):
    helper = function("y = feval('toolbox_only', x);", "helper")
    original = function("try, y = helper(x); catch, y = 0; end\ntry, x(9); end")
    (result,) = check(original, lambda x: 0, [(1,)])
    assert (result.status, result.original_error.file) == ("error", str(helper))


@pytest.mark.parametrize(
    "call",
    [
        "sort(x, 'ComparisonMethod', 'abs')",
        "interp1(x, x, 2, 'makima')",
        "interp2([x; x], 1, 'makima')",
        "ifft(x, [], 2, 'symmetric', 1)",
        "movmean(x, 3, 'NoSuchName', x)",
        "sortrows(x, 'descend')",
        "prctile(x, 50, 'Method', 'approximate')",
    ],
)
def test_a_caught_error_about_an_option_that_octave_lacks(check, function, call):
    original, name = function(f"try\ny = abs({call});\ncatch\ny = 0;\nend"), call.partition("(")[0]
    cases = [(np.array([1.0, 2, 3]),)]
    (result,) = check(original, lambda x: 0, cases)
    assert (result.status, result.original_error.line) == ("error", 3)
    assert f'may_lack=["{name}"]' in result.original_error.message
    assert statuses(check(original, lambda x: 0, cases, may_lack=[name])) == ["pass"]


def test_caught_errors_about_the_data_or_from_the_users_code_are_answers(check, function):
    function("y = x;", "helper")
    attempts = [
        *("chol(-x, 'lower')", "x(9)", "load('absent.mat')", "nchoosek(x, 9)", "fgetl(-1)"),
        *("helper(1, 2)", "feval(@() 1, 2)", "validatestring('a', {'b'})"),
        *("error('unknown option')", "parser = inputParser(); parser.parse('a', 1)"),
    ]
    body = "y = 0;\n" + "".join(f"try\n{one};\ncatch\ny++;\nend\n" for one in attempts)
    assert statuses(check(function(body), lambda x: len(attempts), [(1,)])) == ["pass"]


def test_only_the_case_that_met_a_missing_function_is_blamed(check, function):
    original = function("y = x;\nif x == 3\neval('y = absent(x);', '');\nend")
    assert statuses(check(original, lambda x: x, [(k,) for k in range(1, 6)])) == [
        *("pass", "pass", "error", "pass", "pass")
    ]


def test_a_missing_function_is_no_refusal_under_another_name(check, function):
    original = function("try\ny = absent(x);\ncatch\nerror('x is bad');\nend")
    assert statuses(check(original, int, [Case("x", raises=True)])) == ["error"]
    part = function("y = x;\nif x > 50\ny = absent(x);\nend", "part")
    assert statuses(check(part, lambda x: x, st.tuples(st.integers(0, 100)))) == ["error"]


def test_trying_a_variable_is_not_a_missing_function(check, function):
    original = function("try, n; catch, n = 2; end\ny = n * x;", head="y = {}(x, n)")
    assert statuses(check(original, lambda x, n=2: n * x, [(1,), (1, 3)])) == ["pass", "pass"]


@pytest.mark.parametrize(
    ("body", "args"),
    [
        ("y = x;", (1, 2)),
        ("y = x;", ()),
        ("narginchk(1, 1);", ()),
        ("if nargin < 1, print_usage(); end", ()),
        ("if nargin < 1 || x < 0, print_usage(); end", ()),
        ("n = nargin;\nif n > 0\ny = x;\nelse\nprint_usage();\nend", ()),
        ("if x, y = fliplr(); end", (1,)),
        ("y = atan2(x);", (1,)),
    ],
)
def test_the_wrong_number_of_arguments_is_no_refusal(check, function, body, args):
    def port(*args):
        raise ValueError

    (result,) = check(function(body), port, [Case(*args, raises=True)])
    assert (result.status, result.original_error.kind) == ("error", "broken")


def test_print_usage_for_a_bad_value_is_a_refusal(check, function):
    original = function("if nargin < 1\nprint_usage();\nelseif x < 0\nprint_usage();\nend\ny = x;")
    cases = [Case(-1, raises=True), Case(raises=True)]
    assert statuses(check(original, lambda x=-1: math.sqrt(x), cases)) == ["pass", "error"]


def test_a_caught_parse_error_is_no_answer(check, function):
    function("y = (x + ;", "helper")
    (result,) = check(function("try\ny = helper(x);\ncatch\ny = 0;\nend"), lambda x: 0, [(1,)])
    assert result.status == "error" and "cannot parse helper.m" in result.original_error.message


@pytest.mark.parametrize(("form", "status"), [("%g", "fail"), ("%.2f", "pass"), ("%.3g", "pass")])
def test_the_originals_format_says_whether_a_short_number_was_rounded(
    check, function, form, status
):
    original = function(f"fprintf('mean {form}', x);", head="{}(x)")
    results = check(original, lambda x: print("mean", x + 0.0033), [(2.33,)], printed=True)
    assert statuses(results) == [status]


def test_printed_text_is_all_of_standard_output_and_nothing_else(check, function):
    body = "for k = 1:x, printf('line %d\\n', k); end\nwarning('aside'); fputs(stderr, 'too');"
    original = function(body, head="{}(x)")

    def port(x, wrong=0):
        for k in range(1, x + 1):
            print("line", -k if k == wrong else k)

    cases = [(2,), (3000,), (1,)]
    assert statuses(check(original, port, cases, printed=True)) == ["pass"] * 3
    results = check(original, lambda x: port(x, 1500), cases, printed=True)
    assert statuses(results) == ["pass", "fail", "pass"]
    assert "aside" in results[1].original_printed
