"""Arranging a file's statements into blocks, functions and a class.

Expressions stay as tokens. Nothing here raises: Octave reports a file that is not valid.
"""

from dataclasses import dataclass

from octparity.source.lexer import CLOSERS, Lexer, Token, assigning, closing, items, joined
from octparity.source.syntax import (
    ASSIGNING,
    Block,
    Class,
    Function,
    Property,
    Statement,
    dotted_name,
)

_DECLARING = frozenset({"arguments", "properties", "events", "enumeration"})
_SECTIONS = frozenset({"properties", "methods", "events", "enumeration"})
_OPENERS = {*_DECLARING, *_SECTIONS} | set(
    "if for parfor while do switch try unwind_protect function classdef spmd".split()
)


@dataclass(frozen=True)
class Parsed:
    """A file's parts, each in the order of the text."""

    statements: list[Statement]
    blocks: list[Block]
    functions: list[Function]
    comments: list[tuple[int, int]]  # offsets


def parse(text: str) -> Parsed:
    """Parse text whose lines end in LF."""
    lexer = Lexer(text)
    statements, unclosed = _statements(lexer)
    blocks: list[Block] = []
    functions: list[Function] = []
    block: Block | None = None
    function: Function | None = None
    for statement in statements:
        # Functions nest only in a file that ends them all.
        if statement.kind == "function" and unclosed and function:
            block, function = function.block.parent, None
        closes = block if statement.kind in ("end", "until") else None
        if block and not closes:
            block.statements.append(statement)
        if statement.kind in _OPENERS:
            block = Block(statement, block)
            blocks.append(block)
            if statement.kind == "function":
                function = _function(block, function)
                functions.append(function)
            elif statement.kind == "arguments" and function:
                function.argument_blocks.append(block)
        statement.block, statement.function = block, function
        if function and statement is not function.block.head and closes is not function.block:
            function.statements.append(statement)
        if closes:
            closes.end, block = statement, closes.parent
            if function and closes is function.block:
                function = function.parent
    return Parsed(statements, blocks, functions, lexer.comments)


def _statements(lexer: Lexer) -> tuple[list[Statement], bool]:
    """The statements, and whether any block is left open."""
    statements: list[Statement] = []
    open_kinds = [""]
    may_declare_arguments = False
    while True:
        inside = open_kinds[-1]
        runs = inside not in _DECLARING and inside not in ("classdef", "methods")
        tokens, terminator, after = lexer.statement(commands=runs)
        if not tokens:
            return statements, len(open_kinds) > 1
        kind = _kind(tokens, inside, may_declare_arguments)
        statements.append(Statement(kind, tokens, terminator, after, len(statements)))
        may_declare_arguments = kind == "function" or (kind == "end" and inside == "arguments")
        if kind == "function":
            lexer.variables = {token.text for token in tokens} - {_signature(tokens)[0]}
        if kind in _OPENERS:
            open_kinds.append(kind)
        elif kind in ("end", "until") and inside:
            open_kinds.pop()


def _kind(tokens: list[Token], inside: str, may_declare_arguments: bool) -> str:
    first = tokens[0]
    if first.kind == "keyword":
        return "end" if first.text in CLOSERS else first.text
    if inside == "classdef" and first.text in _SECTIONS:
        return first.text
    if inside in _DECLARING or inside == "methods":
        return "declaration"
    if any(token.text in ASSIGNING and not token.depth for token in tokens):
        return "assignment"
    if first.text == "arguments" and may_declare_arguments:
        return "arguments"
    if len(tokens) > 1 and tokens[1].kind == "word":
        return "command"
    return "assignment" if {first.text, tokens[-1].text} & {"++", "--"} else "expression"


def _signature(tokens: list[Token]) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    sign = assigning(tokens) or 0
    outputs = tuple(token.text for token in tokens[1:sign] if token.kind == "name")
    name, after = dotted_name(tokens, sign + 1)
    has_inputs = after < len(tokens) and tokens[after].text == "("
    inputs = items(tokens, after) if has_inputs else []
    return name, tuple(item[0].text.replace("!", "~") for item in inputs), outputs


def _function(block: Block, parent: Function | None) -> Function:
    name, inputs, outputs = _signature(block.head.tokens)
    return Function(name, block.line, inputs, outputs, block, parent)


def class_of(parsed: Parsed) -> Class | None:
    """What the file's `classdef` declares, if it has one."""
    if not parsed.blocks or parsed.blocks[0].kind != "classdef":
        return None
    tokens = parsed.blocks[0].head.tokens
    first = closing(tokens, 1) + 1 if len(tokens) > 1 and tokens[1].text == "(" else 1
    names = [
        dotted_name(tokens, at)[0] for at in range(first, len(tokens)) if tokens[at].kind == "name"
    ]
    properties = tuple(
        Property(line.tokens[0].text, line.line, _default_of(line), block.attributes)
        for block in parsed.blocks
        if block.kind == "properties"
        for line in block.statements
    )
    methods = tuple(function for function in parsed.functions if function.is_method)
    return Class("".join(names[:1]), tokens[0].line, tuple(names[1:]), properties, methods)


def _default_of(declaration: Statement) -> str:
    sign = assigning(declaration.tokens)
    return "" if sign is None else joined(declaration.tokens[sign + 1 :])
