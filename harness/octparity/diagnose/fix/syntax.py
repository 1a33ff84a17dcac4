"""Python's precedence, so that a piece of text goes into an expression with the right brackets."""

import ast
from dataclasses import dataclass
from functools import cache

LOOSEST, OR, AND, NOT, COMPARISON = range(1, 6)
SUM, PRODUCT, SIGN, POWER, ATOM = range(10, 15)  # the operators on bits come between

OPERATORS: dict[type[ast.AST], tuple[str, int]] = {
    ast.Or: ("or", OR),
    ast.And: ("and", AND),
    ast.Lt: ("<", COMPARISON),
    ast.LtE: ("<=", COMPARISON),
    ast.Gt: (">", COMPARISON),
    ast.GtE: (">=", COMPARISON),
    ast.Eq: ("==", COMPARISON),
    ast.NotEq: ("!=", COMPARISON),
    ast.BitOr: ("|", 6),
    ast.BitXor: ("^", 7),
    ast.BitAnd: ("&", 8),
    ast.LShift: ("<<", 9),
    ast.RShift: (">>", 9),
    ast.Add: ("+", SUM),
    ast.Sub: ("-", SUM),
    ast.Mult: ("*", PRODUCT),
    ast.MatMult: ("@", PRODUCT),
    ast.Div: ("/", PRODUCT),
    ast.FloorDiv: ("//", PRODUCT),
    ast.Mod: ("%", PRODUCT),
    ast.Pow: ("**", POWER),
}


@dataclass(frozen=True, slots=True)
class Fragment:
    """The text of an expression, and how tightly it holds together."""

    text: str
    precedence: int = ATOM

    def where(self, needed: int) -> str:
        """The text for a place that needs this precedence."""
        return self.text if self.precedence >= needed else f"({self.text})"


def symbol(operator: ast.AST) -> str:
    """An operator as it is written, or nothing for one that is never edited."""
    return OPERATORS.get(type(operator), ("", 0))[0]


def precedence(node: ast.AST) -> int:
    """How tightly an expression holds together when it has no brackets round it."""
    match node:
        case ast.BinOp(op=operator) | ast.BoolOp(op=operator):
            return OPERATORS[type(operator)][1]
        case ast.UnaryOp(op=operator):
            return NOT if isinstance(operator, ast.Not) else SIGN
        case ast.Compare():
            return COMPARISON
        case ast.IfExp() | ast.Lambda():
            return LOOSEST
        case ast.NamedExpr() | ast.Tuple():
            return 0
    return ATOM


def needed(parent: ast.AST | None, child: ast.AST) -> int:
    """The precedence that an expression needs in order to stand where `child` does."""
    match parent:
        case ast.BinOp(op=ast.Pow()):
            return ATOM if child is parent.left else SIGN
        case ast.BinOp():
            return precedence(parent) + (child is parent.right)
        case ast.UnaryOp():
            return precedence(parent)
        case ast.BoolOp() | ast.Compare() | ast.IfExp():
            return precedence(parent) + 1
        case ast.Attribute(value=head) | ast.Subscript(value=head) | ast.Call(func=head):
            return ATOM if child is head else min(precedence(child), LOOSEST)
    return min(precedence(child), LOOSEST)


@dataclass(frozen=True, slots=True)
class Blank:
    """A name in a template. `attribute` follows it, as `floor` does in `np.floor`."""

    start: int
    end: int
    name: str
    needed: int
    attribute: str


@cache
def blanks(template: str) -> tuple[list[Blank], int]:
    """The names in a one-line expression, in order, and the expression's precedence."""
    tree = ast.parse(template, mode="eval")
    found = [
        Blank(
            node.col_offset,
            node.col_offset + len(node.id),
            node.id,
            0 if _is_bracketed(template, node) else needed(parent, node),
            parent.attr if isinstance(parent, ast.Attribute) else "",
        )
        for parent in ast.walk(tree)
        for node in ast.iter_child_nodes(parent)
        if isinstance(node, ast.Name)
    ]
    is_closed = isinstance(tree.body, ast.Tuple) and template.startswith("(")
    found.sort(key=lambda blank: blank.start)
    return found, ATOM if is_closed else precedence(tree.body)


def _is_bracketed(template: str, name: ast.Name) -> bool:
    return template[name.col_offset - 1 :].startswith(f"[{name.id}]")


def own_expressions(statement: ast.stmt) -> list[ast.expr]:
    """What a statement computes itself: the header of a loop, the defaults of a function."""
    match statement:
        case ast.Assign():
            return [statement.value, *statement.targets]
        case ast.AugAssign() | ast.AnnAssign() if statement.value:
            return [statement.value, statement.target]
        case ast.Expr(ast.Constant()):  # a docstring
            return []
        case ast.Return() | ast.Expr() if statement.value:
            return [statement.value]
        case ast.For():
            return [statement.iter, statement.target]
        case ast.If() | ast.While():
            return [statement.test]
        case ast.FunctionDef(args=given):
            return [*given.defaults, *filter(None, given.kw_defaults)]
    return []


def number_in(node: ast.AST | None) -> int | float | complex | None:
    """The value of a numeric literal, which may have a minus sign."""
    match node:
        case ast.Constant(value=int() | float() | complex() as value) if type(value) is not bool:
            return value
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant() as operand):
            size = number_in(operand)
            return None if size is None else -size
    return None
