"""Edits of a whole statement: in place or not, before or after its neighbour, in a loop or out."""

import ast
from collections.abc import Iterator

from octparity.diagnose.fix.kinds import UNKNOWN
from octparity.diagnose.fix.port_file import Change
from octparity.diagnose.fix.site import Edit, Site
from octparity.diagnose.fix.syntax import symbol
from octparity.diagnose.statements import all_statements, first_line, inner_statements

_IN_PLACE = (
    "In NumPy this changes the array itself, under every name for it and in its own dtype. "
    "Octave makes a new one."
)
_REPEATS = "With an index that repeats, NumPy's += adds only once."
_CALLERS = "An Octave function never changes its caller's array."
_WHOLE = "The argument is an array of integers, and the original computes with doubles."
_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr)


def edits(site: Site) -> Iterator[Edit]:
    statement = site.statement
    span = site.file.span(statement)
    match statement:
        case ast.AugAssign():
            yield from _not_in_place(site, statement)
        case ast.Assign(targets=[ast.Subscript() as target]) if site.text(target.slice) == ":":
            yield Edit(site.rewrite(target, "array", 0, array=target.value).changes, 0.3)
        case ast.Assign(targets=[_, ast.Name() as last]) if site.kind(statement.value).is_array:
            # `a = b = np.zeros(n)` is one array.
            first = site.text(statement.targets[0])
            value = site.text(statement.value)
            if len(statement.targets) == 2:
                yield Edit((Change(*span, f"{first}, {last.id} = {value}, {value}"),), 0.6)
        case ast.Break() | ast.Continue():
            other = "continue" if isinstance(statement, ast.Break) else "break"
            yield Edit((Change(*span, other),), 0.3)
        case ast.If() if site.text(statement).startswith("elif"):
            yield Edit((Change(span[0], span[0] + len("el"), ""),), 0.1)
    yield from _moved(site)
    yield from _own_arguments(site)


def _not_in_place(site: Site, statement: ast.AugAssign) -> Iterator[Edit]:
    target, sign, span = statement.target, symbol(statement.op), site.file.span(statement)
    name = site.text(target)
    if name in site.scope and site.scope[name].is_array:
        value, _ = site.fill(f"a {sign} b", a=target, b=statement.value)
        yield Edit((Change(*span, f"{name} = {value.text}"),), 0.6, reason=_IN_PLACE)
    if isinstance(target, ast.Subscript) and sign in ("+", "-") and ":" not in name:
        parts = {"a": target.value, "i": target.slice, "b": statement.value}
        call, imports = site.fill(f"np.{'add' if sign == '+' else 'subtract'}.at(a, i, b)", **parts)
        if site.kind(target.slice).shape:
            yield Edit((Change(*span, call.text),), 0.3, imports, _REPEATS)


def _own_arguments(site: Site) -> Iterator[Edit]:
    """A line before the statement, or before its loop, that gives it its own array."""
    if not site.functions:
        return
    function = site.functions[-1]
    outermost = next(one for one in function.body if site.statement in all_statements([one]))
    start, indented = site.file.offset(first_line(outermost)), site.file.span(outermost)[0]
    indent = site.file.text[start:indented]
    is_changing = isinstance(site.statement, ast.AugAssign | ast.Expr) or any(
        isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store) for node in site.nodes
    )
    used = {node.id for node in site.nodes if isinstance(node, ast.Name)}
    for name in (one.arg for one in function.args.args if one.arg in used and not indent.strip()):
        kind = site.scope.get(name, UNKNOWN)
        lines = [(f"{name}.copy()", 0.5, _CALLERS)] if is_changing and kind.shape else []
        if kind.is_array and kind.sort in "biu":
            lines.append((f"{name}.astype(float)", 0.3, _WHOLE))
        for value, odds, reason in lines:
            line = f"{indent}{name} = {value}{site.file.newline}"
            yield Edit((Change(start, start, line),), odds, reason=reason)


def _moved(site: Site) -> Iterator[Edit]:
    statement, file = site.statement, site.file
    for owner in all_statements([site.unit.statement]):
        for block in (one for one in inner_statements(owner) if statement in one):
            at = block.index(statement)
            before, after = block[at - 1 : at], block[at + 1 : at + 2]
            if isinstance(statement, ast.If) and before and isinstance(before[0], ast.If):
                start = file.span(statement)[0]
                yield Edit((Change(start, start, "el"),), 0.1)
            if not isinstance(statement, _SIMPLE) or not _has_its_lines(site, statement):
                return
            for other in (one for one in before + after if _has_its_lines(site, one)):
                (a, b), (c, d) = file.line_span(statement), file.line_span(other)
                yield Edit((Change(a, b, file.text[c:d]), Change(c, d, file.text[a:b])), 0.03)
            if before and isinstance(before[0], ast.For | ast.While | ast.If):
                yield _indented_as(site, before[0].body[-1])
            if not after and at and isinstance(owner, ast.For | ast.While | ast.If):
                yield _indented_as(site, owner)


def _has_its_lines(site: Site, statement: ast.stmt) -> bool:
    (first, last), (start, end) = site.file.line_span(statement), site.file.span(statement)
    text = site.file.text
    return (
        not text[first:start].strip()
        and text[end:last].strip()[:1] in "#"
        and text[last - 1] == "\n"
    )


def _indented_as(site: Site, model: ast.stmt) -> Edit:
    def indent(statement: ast.stmt) -> tuple[int, int]:
        return site.file.offset(statement.lineno), site.file.span(statement)[0]

    start, end = indent(model)
    return Edit((Change(*indent(site.statement), site.file.text[start:end]),), 0.03)
