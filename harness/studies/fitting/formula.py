"""A formula, and the columns of the file that it uses."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from formulaic import Formula, SimpleFormula
from formulaic.errors import FormulaicError
from formulaic.parser.algos.tokenize import tokenize

from octparity import SetupError

_EXAMPLE = 'Write it like "sales ~ TV + radio", with back quotes round a name such as `unit price`'
_QUOTED = re.compile(r"`([^`]*)`")
_INNERMOST_CALL = re.compile(r"[\w.]\([^()]*\)|\{[^{}]*\}")
_MODULES = {"np", "contr"}


def as_spelt(text: str, names: list[str]) -> list[str]:
    """The file's names, each in the formula's capitals where it can mean no other column."""
    uses = Counter(name.casefold() for name in names)
    spelt = []
    for name in names:
        found = re.findall(rf"(?<![\w.]){re.escape(name)}(?![\w.(])", text, re.IGNORECASE)
        is_certain = found and name not in found and uses[name.casefold()] == 1
        spelt.append(found[0] if is_certain else name)
    return spelt


def parse_formula(text: str, names: list[str]) -> Any:
    """`names` are the file's columns, for which a dot stands."""
    # Formulaic would leave a response such as log(`Sepal.Length`) among the dot's columns.
    response = columns_used(_parse(text, names).lhs)
    formula = _parse(text, [name for name in names if name not in response])
    if len(formula.lhs) != 1:
        raise SetupError(f"the formula needs one response before the ~. {_EXAMPLE}")
    if not len(formula.rhs) or text.rstrip().endswith("~"):
        raise SetupError(f"the formula has no terms after the ~. {_EXAMPLE}")
    _check_powers(text)
    for unknown in set(columns_used(formula.lhs, formula.rhs)) - set(names):
        for name in (name for name in names if name.startswith(f"{unknown}.") and name in text):
            raise SetupError(f"inside a call, the name {name} needs back quotes: `{name}`")
    return formula


def columns_used(*sides: Any) -> list[str]:
    """Formulaic's own list cuts a name at its dot, and omits columns called `scale` or `C`."""
    used = []
    for factor in (factor for side in sides for term in side for factor in term.factors):
        if factor.eval_method.value == "lookup":
            used.append(factor.expr)
        elif factor.eval_method.value == "python":
            code = _QUOTED.sub(lambda name: f"Q({name[1]!r})", factor.expr)
            used += _columns_in(ast.parse(code))
    return list(dict.fromkeys(used))


def names_written(text: str) -> list[str]:
    """The names outside any call, also those that a minus takes away."""
    names = [token.token for token in tokenize(text) if token.kind.value == "name"]
    return [name for name in names if name != "."]


def _columns_in(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Call(ast.Name("Q"), [ast.Constant(str(name))]):
            yield name
        case ast.Call(ast.Name(), arguments, keywords):
            for argument in (*arguments, *keywords):
                yield from _columns_in(argument)
        case ast.Name(name) if name not in _MODULES:
            yield name
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _columns_in(child)


def _parse(text: str, names: list[str]) -> Any:
    try:
        formula = Formula(text, _context={"__formulaic_variables_available__": names})
    except (FormulaicError, SyntaxError, ValueError) as error:
        # Below its first line, the message repeats the formula with colour codes.
        cause = str(getattr(error, "msg", error)).partition("\n")[0].rstrip(".")
        raise SetupError(f"the formula {text!r} cannot be read: {cause}. {_EXAMPLE}") from None
    sides = [getattr(formula, side, None) for side in ("lhs", "rhs")]
    if not all(isinstance(side, SimpleFormula) for side in sides):
        raise SetupError(f"the formula {text!r} needs a response, one ~ and terms. {_EXAMPLE}")
    return formula


def _check_powers(text: str) -> None:
    """In a formula x^2 is x crossed with itself, which is x. Nobody who types it means that."""
    text, calls = _QUOTED.sub("x", text), 1
    while calls:
        text, calls = _INNERMOST_CALL.subn("x", text)
    if re.search(r"\w\s*(\^|\*\*)", text):
        raise SetupError("in a formula, x^2 and x**2 mean plain x. For a power, write I(x**2)")
