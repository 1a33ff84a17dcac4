"""Another operator, a lost or extra sign, operands in the other order, a term too many."""

import ast
from collections.abc import Iterator

from octparity.diagnose.fix.port_file import Change
from octparity.diagnose.fix.site import Edit, Site
from octparity.diagnose.fix.syntax import number_in, symbol

# For each operator, those that bind as tightly and may have been meant.
_ALTERNATIVES = {
    "+": {"-": 0.25},
    "-": {"+": 0.25},
    "*": {"/": 0.08},
    "/": {"*": 0.08},
    "//": {"/": 0.4, "%": 0.03},
    "%": {"//": 0.03},
    "@": {"*": 0.25},
    "<": {"<=": 0.6, ">": 0.15, ">=": 0.06},
    "<=": {"<": 0.6, ">=": 0.15, ">": 0.06, "==": 0.03},
    ">": {">=": 0.6, "<": 0.15, "<=": 0.06, "!=": 0.08},
    ">=": {">": 0.6, "<=": 0.15, "<": 0.06, "==": 0.03},
    "==": {"!=": 0.15, ">=": 0.08, "<=": 0.08},
    "!=": {"==": 0.15, ">": 0.08, "<": 0.05},
    "<<": {">>": 0.1},
    ">>": {"<<": 0.1},
}
# Those that bind otherwise, so that the brackets have to be worked out again.
_REWRITES = {
    "+": {"a * b": 0.01},
    "*": {"a + b": 0.01},
    "-": {"a / b": 0.004},
    "^": {"a | b": 0.1, "a & b": 0.05},
    "&": {"a | b": 0.3, "a ^ b": 0.05},
    "|": {"a & b": 0.3, "a ^ b": 0.1},
    "**": {"a * b": 0.03},
}


def edits(site: Site) -> Iterator[Edit]:
    for node in site.nodes:
        match node:
            case ast.BinOp():
                yield from _arithmetic(site, node)
            case ast.Compare():
                for left, operator in zip([node.left, *node.comparators], node.ops, strict=False):
                    yield from _alternatives(site, left, operator)
            case ast.BoolOp():
                other = "or" if isinstance(node.op, ast.And) else "and"
                changes = (site.operator_change(one, node.op, other) for one in node.values[:-1])
                yield Edit(tuple(changes), 0.3)
                for kept in node.values if len(node.values) == 2 else ():
                    yield site.rewrite(node, "kept", 0.03, kept=kept)
            case ast.UnaryOp():
                yield site.rewrite(node, "operand", 0.2, operand=node.operand)
            case ast.IfExp():
                yield site.exchange(node.body, node.orelse, 0.2)
            case ast.Constant(value=bool() as value):
                yield site.rewrite(node, str(not value), 0.3)
    yield from _negations(site)
    yield from _all_products(site)
    yield from _assignment(site)


def _alternatives(site: Site, left: ast.expr, operator: ast.AST) -> Iterator[Edit]:
    for new, odds in _ALTERNATIVES.get(symbol(operator), {}).items():
        yield Edit((site.operator_change(left, operator, new),), odds)


def _arithmetic(site: Site, node: ast.BinOp) -> Iterator[Edit]:
    left, right, old = site.kind(node.left), site.kind(node.right), symbol(node.op)
    if not (left.is_number and right.is_number):
        return
    sides = {"a": node.left, "b": node.right}
    yield from _alternatives(site, node.left, node.op)
    for template, odds in _REWRITES.get(old, {}).items():
        yield site.rewrite(node, template, odds, **sides)
    if old == "*" and left.is_array and right.is_array:
        odds = 0.5 if left.is_matrix or right.is_matrix else 0.08
        yield Edit((site.operator_change(node.left, node.op, "@"),), odds)
    if old in ("*", "@") and len(left.shape) == len(right.shape) == 1:
        yield site.rewrite(node, "np.outer(a, b)", 0.3 if old == "@" else 0.15, **sides)
    # A whole number to an unknown power could fill the memory in one step.
    is_safe_power = number_in(node.right) in (2, 3) or not (left.is_integer and right.is_integer)
    if (old == "^" and is_safe_power) or (old == "*" and number_in(node.right) in (2, 3)):
        yield site.rewrite(node, "a**b", 0.9 if old == "^" else 0.1, **sides)
    if old == "/" and left.is_whole and right.is_whole:
        odds = 0.1 * site.favour("floor")
        yield Edit((site.operator_change(node.left, node.op, "//"),), odds)
    if old == "/" and right.is_matrix:
        yield site.rewrite(node, "a @ np.linalg.inv(b)", 0.3, **sides)
    if old == "//":
        yield from _divisions(site, node)
    if old in ("-", "/", "@", "%"):
        yield site.exchange(node.left, node.right, {"-": 0.2, "/": 0.1, "@": 0.12}.get(old, 0.02))
    is_square = old == "**" and number_in(node.right) is not None
    yield site.rewrite(node, "a", 0.15 if is_square else 0.05, **sides)
    if old in ("+", "*", "@", "&", "|"):
        yield site.rewrite(node, "b", 0.05, **sides)
    elif old == "-":
        yield site.rewrite(node, "b", 0.03, **sides)


def _divisions(site: Site, node: ast.BinOp) -> Iterator[Edit]:
    """Octave has no floor division: it stood for a quotient that was rounded in some way."""
    quotient = "np.{}(a / b)" if site.kind(node).is_array else "int(np.{}(a / b))"
    templates = {"ceil": quotient.format("ceil"), "trunc": quotient.format("trunc")}
    if not site.kind(node).is_array:
        templates["trunc"] = "int(a / b)"
    elif site.kind(node).is_integer:
        templates = {name: f"{text}.astype(int)" for name, text in templates.items()}
    for name, template in templates.items():
        yield site.rewrite(node, template, 0.2 * site.favour(name), a=node.left, b=node.right)


def _negations(site: Site) -> Iterator[Edit]:
    for node in site.values:
        kind, parent = site.kind(node), site.parents[node]
        if not kind.is_number or isinstance(node, ast.UnaryOp) or isinstance(parent, ast.UnaryOp):
            continue
        if kind.sort == "b":
            if not isinstance(node, ast.Compare):
                yield site.rewrite(node, "~x" if kind.is_array else "not x", 0.1)
        elif _leads(site, node):
            first = node
            while isinstance(first, ast.BinOp) and symbol(first.op) in "*/@":
                first = first.left
            is_index = isinstance(parent, ast.Subscript | ast.Slice)
            if number_in(first) != 0 and not isinstance(first, ast.UnaryOp):
                yield site.rewrite(first, "-x", 0.02 if is_index else 0.12)


def _leads(site: Site, node: ast.expr) -> bool:
    """Whether a sign on a value would say something that no other edit does."""
    parent = site.parents[node]
    if isinstance(parent, ast.BinOp):
        is_first_term = symbol(parent.op) in "+-" and node is parent.left
        is_inner_sum = isinstance(node, ast.BinOp) and symbol(node.op) in "+-"
        is_exponent = symbol(parent.op) == "**" and node is parent.right
        return is_exponent or (is_first_term and not is_inner_sum)
    return not (isinstance(parent, ast.Attribute | ast.Subscript) and node is parent.value)


def _all_products(site: Site) -> Iterator[Edit]:
    """A product of several matrices, written throughout as Octave writes it."""
    products = [
        node
        for node in site.nodes
        if isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Mult)
        and site.kind(node.left).is_array
        and site.kind(node.right).is_array
    ]
    chains = [[one for one in products if one in set(ast.walk(top))] for top in products]
    for chain in (*chains, products):
        if len(chain) > 1 and any(site.kind(one.left).is_matrix for one in chain):
            yield Edit(tuple(site.operator_change(one.left, one.op, "@") for one in chain), 0.5)


def _assignment(site: Site) -> Iterator[Edit]:
    match site.statement:
        case ast.AugAssign(target=target, op=operator, value=value):
            yield from _alternatives(site, target, operator)
            yield Edit((site.operator_change(target, operator, ""),), 0.08)
            for new in "&|^" if symbol(operator) in ("&", "|", "^") else "":
                yield Edit((site.operator_change(target, operator, new),), 0.2)
            if symbol(operator) == "*" and site.kind(value).is_matrix:
                yield Edit((site.operator_change(target, operator, "@"),), 0.3)
        case ast.Assign(targets=[target], value=value) if site.kind(value).is_number:
            has_value = isinstance(target, ast.Subscript) or site.text(target) in site.scope
            if has_value and number_in(value) != 0:  # `+= 0` would only hide the statement
                sign = site.file.text.index("=", site.file.span(target)[1])
                for new, odds in (("+", 0.2), ("-", 0.04), ("*", 0.04)):
                    yield Edit((Change(sign, sign, new),), odds)
