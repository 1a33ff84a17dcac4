"""MATLAB's function-based and class-based test files, as drivers that Octave can run.

Only the calls that their bodies make are wanted, so nothing that they verify is judged.
"""

import re
from collections.abc import Iterator

from octparity.source.edits import Edit, continued, quoted
from octparity.source.imports import FRAMEWORK, full_names
from octparity.source.lexer import closing
from octparity.source.mfile import MFile
from octparity.source.syntax import Block, Function, dotted_name

SIGNS = (b"functiontests", b"matlab.unittest")
_ROLES = ("TestClassSetup", "TestMethodSetup", "Test", "TestMethodTeardown", "TestClassTeardown")
_PARAMETERS = frozenset({"TestParameter", "MethodSetupParameter", "ClassSetupParameter"})
_TEST_CASE = re.compile(r"matlab\.(unittest|mock|perftest)\.TestCase")
_BARE_FIXTURE = re.compile(r"matlab\.unittest\.fixtures\.\w++(?! ?\()")
_FIXTURE = re.compile(r"matlab\.unittest\.fixtures\.(\w+) ?\(")
_CONSTRAINT = re.compile(
    r"(Is|Has|Issues|Returns|Contains|Matches|StartsWith|EndsWith|Every|Any)[A-Z]\w*"
    r"|Throws|Eventually|Matches|[A-Z]\w*(Tolerance|Comparator|Fixture)"
)


def is_test_file(source: MFile) -> bool:
    """Whether it holds tests for MATLAB's framework.

    In Octave, `octparity_run_tests(NAME)` runs them once the file's copy is on the path. It
    returns a cell array with the error of each test that stopped early.
    """
    if b"classdef" in source.content and source.classdef:
        return any("Test" in method.attributes for method in source.classdef.methods)
    return b"functiontests" in source.content and "functiontests" in source.calls


def uses_framework(source: MFile) -> bool:
    """Whether it is a test file, or a base class of test files."""
    if not source.classdef:
        return is_test_file(source)
    has_roles = any(_role(method) for method in source.classdef.methods)
    return has_roles or any(map(_TEST_CASE.fullmatch, source.classdef.superclasses))


def framework_edits(source: MFile) -> Iterator[Edit]:
    """The edits that put stand-ins in place of the framework."""
    if not uses_framework(source):
        return
    yield from _constraints(source)
    if source.classdef:
        yield from _class_edits(source)


def _role(method: Function) -> str:
    return next((role for role in _ROLES if method.attributes.get(role) == "true"), "")


def _constraints(source: MFile) -> Iterator[Edit]:
    imported = full_names(source)
    has_wildcard = re.search(rf"{FRAMEWORK}\w+\.\*", source.text)
    for call in source.call_sites:
        name, tokens = call.token.text, call.statement.tokens
        dotted, after = dotted_name(tokens, call.index)
        if not dotted.startswith(FRAMEWORK):
            is_ours = imported.get(name, "").startswith(FRAMEWORK)
            if not is_ours and not (has_wildcard and _CONSTRAINT.fullmatch(name)):
                continue
            dotted, after = name, call.index + 1
        code, end = f"octparity_test_part({quoted(dotted.rpartition('.')[2])}", tokens[after - 1]
        if after < len(tokens) and tokens[after].text == "(":
            code, end = code + ", " * (closing(tokens, after) > after + 1), tokens[after]
        else:
            code += ")"
        yield Edit(call.token.start, end.end, code)


def _class_edits(source: MFile) -> Iterator[Edit]:
    assert source.classdef
    whole = source.parsed.blocks[0]
    for block in source.parsed.blocks:
        if block is whole or {*_ROLES, *_PARAMETERS} & set(block.attributes):
            yield from _without_attributes(block)
    tokens, inherited = whole.head.tokens, "cell(0, 4)"
    for at, token in enumerate(tokens):
        if token.kind == "name" and not token.depth and tokens[at - 1].text in ("<", "&"):
            base, after = dotted_name(tokens, at)
            if _TEST_CASE.fullmatch(base):
                yield Edit(token.start, tokens[after - 1].end, "octparity_test_case")
            elif tokens[at - 1].text == "<":
                inherited = f"octparity_steps@{base}(self)"
    steps = "".join(
        f"steps(end + 1, :) = {{{quoted(_role(method))}, {quoted(method.name)}, "
        f"{{{', '.join(map(quoted, method.inputs[1:]))}}}, "
        f"{quoted(method.attributes.get('ParameterCombination', ''))}}}; "
        for method in source.classdef.methods
        if _role(method)
    )
    methods = ""
    if shared := whole.attributes.get("SharedTestFixtures"):
        name = f"octparity_fixtures_of_{source.classdef.name}"
        fixtures = _FIXTURE.sub(
            r"octparity_test_part('\1', ", _BARE_FIXTURE.sub(r"\g<0>()", shared)
        )
        applied = f"for one = {fixtures.replace(', )', ')')}(:)', applyFixture(self, one{{1}}); end"
        methods = f"function {name}(self), {applied}; end; "
        steps = f"steps(end + 1, :) = {{'TestClassSetup', '{name}', {{}}, ''}}; {steps}"
    methods += f"function steps = octparity_steps(self), steps = {inherited}; {steps}end; "
    if whole.end:
        at = whole.end.tokens[0].start
        yield Edit(at, at, f"methods {methods}end; ")


def _without_attributes(block: Block) -> Iterator[Edit]:
    tokens = block.head.tokens
    if block.attributes:
        last = tokens[closing(tokens, 1)]
        yield Edit(tokens[1].start, last.end, continued(tokens[1], last))
