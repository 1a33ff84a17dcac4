"""Copies of .m files that report what they do, and keep every line's number."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial

from octparity.source import guards, matlab_tests, stand_ins
from octparity.source.arguments import argument_edits, output_checks
from octparity.source.edits import Edit, continued, edited
from octparity.source.imports import import_edits
from octparity.source.mfile import MFile
from octparity.source.properties import property_edits, setter_checks
from octparity.source.scripts import may_have_functions, script_edits
from octparity.source.syntax import EXECUTABLE, Function, Statement

_BRANCHES = frozenset("else case otherwise catch unwind_protect_cleanup".split())
_BODY = EXECUTABLE | _BRANCHES | {"try", "do", "unwind_protect", "spmd", "end"}
_DECLARING = frozenset("classdef properties methods events enumeration arguments function".split())
_SIGNS = (b"classdef", b"import ", *stand_ins.SIGNS, *matlab_tests.SIGNS)
_PATTERNS = (re.compile(rb"arguments[ \t]*(?:[(%#;,\r\n]|\.\.\.)"), *stand_ins.PATTERNS)
_NOTHING_FOLLOWS = frozenset({"switch", "break", "continue", "return"})


def _nothing(_: object) -> str:
    return ""


@dataclass(frozen=True)
class Probe:
    """The code to insert: each function gives whole statements on one line, or "" for none.

    The code must set no variable, so a call in it must return nothing, or it would set `ans`.

    - `before` is asked about each executable statement, and about `try`, `do` and the `end` of a
      block. Its code runs once before a loop, before an `elseif` is tested, and before the `end`
      of a loop at the bottom of each pass.
    - `after` runs once a statement is done. For `if`, `for`, `while`, `else`, `case`, `catch` and
      their kin, that is each time that their body is entered. For `end`, it follows the block.
    - `enter` runs before a function's first statement, and `leave` at each `return` and at its
      end, but not after an error. For a script they are given None.
    - `renamed` gives other names to functions that the file calls, such as `mfilename`.
    """

    before: Callable[[Statement], str] = _nothing
    after: Callable[[Statement], str] = _nothing
    enter: Callable[[Function | None], str] = _nothing
    leave: Callable[[Function | None], str] = _nothing
    renamed: Mapping[str, str] = field(default_factory=dict)


def instrument(source: MFile, *probes: Probe) -> bytes:
    """The bytes of a copy of the file that means what MATLAB means, with the probes' code in it.

    `enter` code runs before the `arguments` block takes effect: see `inputs_in_copy`.
    """
    edits = _language_edits(source)
    if edits:
        probes = (Probe(leave=output_checks), *probes, Probe(enter=partial(setter_checks, source)))
    if guards.catches_errors(source):
        probes = (*probes, Probe(before=guards.catch_before_end, after=guards.note_after_catch))
    return edited(source, [*edits, *probe_edits(source, probes, sees_raw_inputs=True)])


def needs_rewriting(source: MFile) -> bool:
    """Whether Octave must run a copy of the file even with no probes, or it would misread it.

    So must a file whose `try` could hide that Octave lacks a function or an option.
    """
    return bool(_language_edits(source)) or guards.catches_errors(source)


@lru_cache(maxsize=1024)
def _language_edits(source: MFile) -> tuple[Edit, ...]:
    content = source.content
    has_sign = may_have_functions(content) or any(sign in content for sign in _SIGNS)
    if not has_sign and not any(pattern.search(content) for pattern in _PATTERNS):
        return ()
    is_test = matlab_tests.uses_framework(source)
    edits = [
        *property_edits(source),
        *stand_ins.stand_in_edits(source, is_test),
        *import_edits(source),
        *script_edits(source),
        *matlab_tests.framework_edits(source),
    ]
    for function in source.functions:
        edits += argument_edits(source, function)
    return tuple(edits)


def probe_edits(
    source: MFile, probes: tuple[Probe, ...], *, sees_raw_inputs: bool = False
) -> Iterator[Edit]:
    """The edits that insert the probes' code.

    `sees_raw_inputs` puts `enter` code ahead of an `arguments` block, which must then be replaced.
    """
    if not probes:
        return
    before: dict[Statement, str] = {}
    after: dict[Statement, str] = {}
    bodies: list[tuple[Function | None, list[Statement]]] = [
        (function, function.statements) for function in source.functions
    ]
    if source.is_script and source.top_level:
        bodies.append((None, source.top_level))
    for function, statements in bodies:
        body = [statement for statement in statements if _runs(statement)]
        enter = "".join(_code(probe.enter(function)) for probe in probes)
        leave = "".join(_code(probe.leave(function)) for probe in probes)
        for statement in body:
            before[statement] = after[statement] = ""
            if statement.kind not in _BRANCHES and not _ends_empty_switch(statement):
                before[statement] = "".join(_code(probe.before(statement)) for probe in probes)
            if statement.kind == "return":
                before[statement] += leave
            if statement.kind not in _NOTHING_FOLLOWS:
                after[statement] = "".join(_code(probe.after(statement)) for probe in probes)
        if function and function.argument_blocks and sees_raw_inputs:
            start = function.argument_blocks[0].head.tokens[0].start
            yield Edit(start, start, enter)
            enter = ""
        if body:
            before[body[0]] = enter + before[body[0]]
            after[body[-1]] += leave
        elif function:
            after[[function.block.head, *statements][-1]] = enter + leave
    yield from _insertions(source, before, after)
    renamed = {old: new for probe in probes for old, new in probe.renamed.items()}
    for call in source.call_sites if renamed else ():
        if call.token.text in renamed:
            yield Edit(call.token.start, call.token.end, renamed[call.token.text])


def _insertions(
    source: MFile, before: dict[Statement, str], after: dict[Statement, str]
) -> Iterator[Edit]:
    for statement in source.statements:
        first, code = statement.tokens[0], before.get(statement, "")
        if statement.kind == "end" and statement.block and statement.block.kind == "if":
            branches = (one for one in statement.block.statements if one.kind == "elseif")
            code += "end, " * sum(bool(before.get(branch)) for branch in branches)
        if code and statement.kind == "elseif":
            # Nothing can stand before `elseif`, so it becomes an `if` inside an `else`.
            condition = statement.tokens[:2][-1]
            code = f"else, {code}if {continued(first, condition)}"
            yield Edit(first.start, condition.start, code)
        elif code:
            yield Edit(first.start, first.start, code)
        code = after.get(statement, "")
        if statement.terminator in (",", ";"):
            yield Edit(statement.after, statement.after, code and f" {code}")
        elif code or (not statement.terminator and statement in before):
            # A comma, unlike a semicolon, leaves a result to be printed.
            yield Edit(statement.after, statement.after, f", {code}")


def _runs(statement: Statement) -> bool:
    if statement.kind == "end" and statement.block:
        return statement.block.kind not in _DECLARING
    return statement.kind in _BODY


def _ends_empty_switch(statement: Statement) -> bool:
    block = statement.block
    return bool(
        statement.kind == "end" and block and block.kind == "switch" and not block.statements
    )


def _code(code: str) -> str:
    code = code.strip().removesuffix(";")
    return f"{code}; " if code else ""
