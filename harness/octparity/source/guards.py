"""How a file deals with errors: what its `try` blocks may hide, and what `print_usage` refuses."""

import re
from collections.abc import Iterator
from functools import lru_cache

from octparity.source.mfile import MFile
from octparity.source.syntax import Block, Statement, calls_among

_MAY_CATCH = re.compile(rb"\btry\b|\beval|[Ee]rror[Hh]andler")
_RAISERS = re.compile(
    r"error|assert|rethrow|throw\w*|print_usage|validate\w+|mustBe\w+|narg\w*chk|parse"
)
_COUNTS = frozenset("nargin nargout varargin exist isargout nargchk nargoutchk".split())
_NOTE = "octparity_caught()"


@lru_cache(maxsize=1024)
def catches_errors(source: MFile) -> bool:
    """Whether it can go on after an error. Octave keeps only the last, so a copy notes each."""
    return bool(_MAY_CATCH.search(source.content)) and any(
        one.kind == "try" or _has_handler(one) for one in source.statements
    )


def _has_handler(statement: Statement) -> bool:
    """As in `eval(code, fallback)` and `cellfun(..., 'ErrorHandler', f)`."""
    if not statement.is_executable:
        return False
    calls = calls_among([statement], frozenset())
    return "errorhandler" in map(str.lower, statement.strings) or any(
        call.token.text in ("eval", "evalc", "evalin")
        and len(call.arguments) > 1 + (call.token.text == "evalin")
        for call in calls
    )


def note_after_catch(statement: Statement) -> str:
    """A probe's code that looks at each error as it is caught."""
    return _NOTE if statement.kind == "catch" or _has_handler(statement) else ""


def catch_before_end(statement: Statement) -> str:
    """The same for a `try` with no `catch`."""
    block = statement.block
    if statement.kind != "end" or not block or block.kind != "try":
        return ""
    return "" if any(one.kind == "catch" for one in block.statements) else f"catch, {_NOTE}"


def raises_itself(source: MFile, line: int) -> bool:
    """Whether a line is there to raise an error, as one with `error` or `validatestring` is."""
    tokens = (token for one in source.statements_at(line) for token in one.tokens)
    return any(_RAISERS.fullmatch(one.text) for one in tokens if one.kind in ("name", "field"))


def refuses_a_value(source: MFile, line: int) -> bool:
    """Whether a line calls `print_usage` only under tests that do not count the arguments."""
    calls = [one for one in source.statements_at(line) if "print_usage" in one.used]
    return bool(calls) and all(map(_tests_values_only, calls))


def _tests_values_only(call: Statement) -> bool:
    counts = set(_COUNTS)
    for statement in call.function.statements if call.function else ():
        if not counts.isdisjoint(statement.used):
            counts.update(statement.assigned)
    tests = list(_tests_before(call))
    return bool(tests) and all(counts.isdisjoint(test.used) for test in tests)


def _tests_before(statement: Statement) -> Iterator[Statement]:
    """The conditions that lead to a statement."""
    block: Block | None = statement.block
    while block:
        if block.kind in ("if", "switch"):
            branches = [
                one
                for one in (block.head, *block.statements)
                if one.kind in ("if", "elseif", "else", "switch")
                and one.block is block
                and one.index < statement.index
            ]
            yield from branches[-1:] if branches and branches[-1].kind != "else" else branches
        block = block.parent
