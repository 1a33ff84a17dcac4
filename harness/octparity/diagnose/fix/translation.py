"""The terms of a statement of the original, written in Python with the port's variables.

The translation is a guess, and need be no more: every edit that is made from it is tested.
"""

import ast
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from octparity.diagnose.fix.kinds import Kind
from octparity.diagnose.fix.syntax import number_in, symbol
from octparity.source.syntax import Statement

_MOST_NAMINGS = 12

# Octave's operators as Python's of the same precedence. `@` stands for `*`, and `%` for `\`.
_OPERATORS = {".*": "*", "./": "/", ".^": "**", "^": "**", "*": "@", "\\": "%", "'": ".T"}
_OPERATORS |= {".'": ".T", "~=": "!=", "!": "~", "&&": " and ", "||": " or "}
_OPERATORS |= {"&": " and ", "|": " or "}
_LOGIC = {ast.And: "&", ast.Or: "|"}
_TOTALS = ("sum", "mean", "std", "norm", "det", "trace", "dot", "numel", "length", "size")
_CONSTANTS = {"pi": "np.pi", "eps": "np.finfo(float).eps", "Inf": "np.inf", "NaN": "np.nan"}

# Octave's functions, by their names and how many arguments they are given.
FUNCTIONS = {
    **{
        (name, 1): f"np.{name}({{}})"
        for name in "abs sqrt exp log log2 log10 sin cos tan sinh cosh tanh floor ceil sign real "
        "imag conj angle diag trace tril triu isnan isinf unique flipud fliplr".split()
    },
    **{
        (name, count): f"np.{name}({{}}, axis={axis})"
        for name in "sum prod mean median cumsum cumprod diff sort any all".split()
        for count, axis in ((1, "0"), (2, "{} - 1"))
    },
    **{(f"a{name}", 1): f"np.arc{name}({{}})" for name in ("sin", "cos", "tan")},
    **{(f"{name}d", 1): f"np.{name}(np.radians({{}}))" for name in ("sin", "cos", "tan")},
    **{(name, 1): f"np.linalg.{name}({{}})" for name in ("inv", "pinv", "det", "norm")},
    **{(name, 1): f"np.{name}({{}}, axis=0, ddof=1)" for name in ("std", "var")},
    **{(name, 1): f"np.{name}({{}}, axis=0)" for name in ("min", "max")},
    **{(name, 2): f"np.{name}imum({{}}, {{}})" for name in ("min", "max")},
    **{(name, 1): f"np.fft.{name}({{}}, axis=0)" for name in ("fft", "ifft")},
    **{(name, 2): f"np.{name}({{}}, {{}})" for name in ("mod", "hypot", "kron", "cross", "dot")},
    ("atan2", 2): "np.arctan2({}, {})",
    ("rem", 2): "np.fmod({}, {})",
    ("fix", 1): "np.trunc({})",
    ("numel", 1): "np.size({})",
    ("length", 1): "len({})",
    ("size", 2): "np.shape({})[{} - 1]",
    ("eye", 1): "np.eye({})",
    ("double", 1): "{}",
    ("find", 1): "np.flatnonzero({})",
    ("nnz", 1): "np.count_nonzero({})",
    ("bitand", 2): "{} & {}",
    ("bitor", 2): "{} | {}",
    ("bitxor", 2): "{} ^ {}",
}


@dataclass(frozen=True)
class Term:
    """A template, and the port's variable for each name in it.

    `joins` is how the original joins it to the rest, as in "rest - term". For the whole of the
    statement's value it is "term".
    """

    template: str
    variables: dict[str, str]
    joins: str
    is_guess: bool  # some variable was picked without a reason


class _Untranslatable(Exception):
    pass


def terms_of(
    statement: Statement,
    scope: Mapping[str, Kind],
    known: Callable[[str], Sequence[str]],
    guesses: Sequence[str],
) -> Iterator[Term]:
    """`known` gives the port's variables for one of the original's, if there is a reason to."""
    if (tree := _tree(statement)) is None:
        return
    for node, joins in _parts(tree, "term"):
        names = _variables(node)
        choices = [known(name) or guesses for name in names]
        is_guess = not all(map(known, names))
        namings = (one for one in itertools.product(*choices) if len(set(one)) == len(one))
        for naming in itertools.islice(namings, _MOST_NAMINGS):
            variables = {f"v{at}": text for at, text in enumerate(naming)}
            for shift in (0, 1):
                writer = _Writer(dict(zip(names, variables, strict=True)), variables, scope, shift)
                try:
                    template = ast.unparse(ast.parse(writer.written(node), mode="eval"))
                except (_Untranslatable, SyntaxError):
                    break
                yield Term(template.replace("'", '"'), variables, joins, is_guess)


def _tree(statement: Statement) -> ast.expr | None:
    """The value that a statement computes or tests, read with Python's grammar."""
    tokens = statement.tokens
    signs = [at for at, token in enumerate(tokens) if token.text == "=" and not token.depth]
    tokens = tokens[signs[0] + 1 if signs else 1 :]
    variables = statement.function.variables if statement.function else frozenset()
    pieces, closers = [], []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.text == "(":
            is_index = before and (before.kind == "field" or before.text in variables)
            pieces.append("[" if is_index else "(")
            closers.append("]" if is_index else ")")
        elif token.text == ")" and closers:
            pieces.append(closers.pop())
        elif token.kind in ("name", "field", "keyword"):
            pieces.append(f"_{token.text}")  # so that `lambda` and `in` are names
        else:
            pieces.append(_OPERATORS.get(token.text, token.text))
    try:
        return ast.parse("".join(pieces), mode="eval").body
    except (SyntaxError, ValueError, RecursionError):
        return None


def _parts(node: ast.expr, joins: str) -> Iterator[tuple[ast.expr, str]]:
    if number_in(node) is None or joins != "term":
        yield node, joins
    if isinstance(node, ast.BinOp):
        sign = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.MatMult: "@"}
        for operator in sign.get(type(node.op), "").replace("@", "*@") or [""]:
            yield from _parts(node.left, operator and f"term {operator} rest")
            yield from _parts(node.right, operator and f"rest {operator} term")
    elif isinstance(node, ast.BoolOp):
        for part in node.values:
            yield from _parts(part, f"rest {_LOGIC[type(node.op)]} term")
    elif isinstance(node, ast.Call | ast.UnaryOp | ast.Compare):
        inside = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
        for part in (one for one in inside if isinstance(one, ast.expr)):
            yield from _parts(part, "")


def _name(node: ast.AST) -> str:
    """Of a variable, or of the field in `p.gain`."""
    if isinstance(node, ast.Attribute) and node.attr != "T":
        return node.attr[1:]
    return node.id[1:] if isinstance(node, ast.Name) else ""


def _variables(node: ast.AST) -> list[str]:
    if name := _name(node):
        return [] if name in (*_CONSTANTS, "end") else [name]
    inside = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    return list(dict.fromkeys(name for part in inside for name in _variables(part)))


@dataclass(frozen=True)
class _Writer:
    """`shift` is 1 if the port's counters start at 1 as the original's do, and else 0."""

    blanks: Mapping[str, str]
    variables: Mapping[str, str]
    scope: Mapping[str, Kind]
    shift: int

    def written(self, node: ast.expr) -> str:
        if name := _name(node):
            if name == "end":
                raise _Untranslatable
            return self.blanks.get(name) or _CONSTANTS[name]
        match node:
            case ast.Constant(value=int() | float() | complex()):
                return ast.unparse(node)
            case ast.Attribute():
                return f"{self.written(node.value)}.T"
            case ast.Subscript(slice=ast.Slice(lower=None, upper=None)):
                return f'{self.written(node.value)}.ravel(order="F")'
            case ast.Subscript(slice=index):
                parts = index.elts if isinstance(index, ast.Tuple) else [index]
                return f"{self.written(node.value)}[{', '.join(map(self._index, parts))}]"
            case ast.Call() if template := FUNCTIONS.get((_name(node.func), len(node.args))):
                text = template.format(*map(self.written, node.args))
                return f"({text.replace('=1 - 1', '=0').replace('=2 - 1', '=1')})"
            case ast.BinOp(left, ast.Mod(), right):
                return f"np.linalg.solve({self.written(left)}, {self.written(right)})"
            case ast.BinOp(left, ast.MatMult(), right) if self._is_scalar(left) or self._is_scalar(
                right
            ):
                return f"({self.written(left)} * {self.written(right)})"
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                return f"({self.written(left)} {symbol(operator)} {self.written(right)})"
            case ast.BoolOp(logic, parts):
                return f"({_LOGIC[type(logic)].join(map(self.written, parts))})"
            case ast.UnaryOp(ast.USub() | ast.Invert(), operand):
                return f"({'-' if isinstance(node.op, ast.USub) else '~'}{self.written(operand)})"
        raise _Untranslatable

    def _is_scalar(self, node: ast.AST) -> bool:
        if name := _name(node):
            return (
                name not in self.blanks or not self.scope[self.variables[self.blanks[name]]].shape
            )
        match node:
            case ast.Subscript():
                return self._is_scalar(node.slice)
            case ast.Call():
                return _name(node.func) in _TOTALS or all(map(self._is_scalar, node.args))
        return not isinstance(node, ast.Slice) and all(
            map(self._is_scalar, ast.iter_child_nodes(node))
        )

    def _index(self, node: ast.expr, step: int = 0) -> str:
        if isinstance(node, ast.Slice):
            if node.step:
                raise _Untranslatable
            lower = self._index(node.lower) if node.lower else ""
            upper = self._index(node.upper, 1) if node.upper and _name(node.upper) != "end" else ""
            return f"{lower}:{upper}"
        match node:
            case ast.Constant(value=int() as place):
                return str(place - 1 + step)
            case ast.BinOp(ast.Name("_end"), ast.Sub(), ast.Constant(value=int() as back)):
                return str(-1 - back + step)
            case ast.Name("_end"):
                return "-1"
        text, step = self.written(node), step - self.shift
        return f"{text} {'+' if step > 0 else '-'} 1" if step else text
