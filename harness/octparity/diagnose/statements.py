"""Python's statements, as both the probes and the edits of a port read them."""

import ast
from collections.abc import Iterator, Sequence
from pathlib import Path

from octparity.diagnose.suspect import Statement


def inner_statements(statement: ast.AST) -> Iterator[list[ast.stmt]]:
    """The blocks directly inside a statement."""
    for part in (statement, *getattr(statement, "handlers", ()), *getattr(statement, "cases", ())):
        for name in ("body", "orelse", "finalbody"):
            if block := getattr(part, name, None):
                yield block


def all_statements(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Each statement of a block and of those inside it, in the order written."""
    for statement in block:
        yield statement
        for inner in inner_statements(statement):
            yield from all_statements(inner)


def first_line(node: ast.stmt | ast.expr) -> int:
    """The line on which it starts, which is that of its first decorator if it has one."""
    return min(one.lineno for one in (node, *getattr(node, "decorator_list", ())))


def heading_lines(statement: ast.stmt) -> range:
    """The lines of a statement, less those of the blocks inside it."""
    last = statement.end_lineno or 0
    if block := next(inner_statements(statement), None):
        heading = (getattr(statement, name, None) for name in ("test", "iter", "returns"))
        ends = (part.end_lineno for part in heading if part)
        last = max(ends, default=first_line(block[0]) - 1)
    return range(statement.lineno, max(last, statement.lineno) + 1)


def located(statement: ast.stmt, file: Path, lines: Sequence[str]) -> Statement:
    """A statement's place and source, from the lines of its file."""
    heading = heading_lines(statement)
    source = " ".join(lines[number - 1].strip() for number in heading)
    return Statement(file, heading[0], heading[-1], source)
