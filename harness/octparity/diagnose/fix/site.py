"""A statement of the port at which edits are made, and all that is known about it."""

import ast
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from octparity.diagnose.catalogue import MODULES, Called, called, octave_words
from octparity.diagnose.fix.kinds import UNKNOWN, Kind, kind_of, numbers_in_scope
from octparity.diagnose.fix.loaded import Unit
from octparity.diagnose.fix.original_source import Wording
from octparity.diagnose.fix.port_file import Change, Positioned, Span
from octparity.diagnose.fix.survey import Survey, key_of
from octparity.diagnose.fix.syntax import (
    ATOM,
    SIGN,
    Fragment,
    blanks,
    needed,
    number_in,
    own_expressions,
    precedence,
    symbol,
)
from octparity.diagnose.statements import all_statements
from octparity.values.names import folded

_UNEDITED = (ast.JoinedStr, ast.Yield, ast.Await)


@dataclass(frozen=True, slots=True)
class Edit:
    """`odds` say how likely the edit is to be the fix, if the fault is in this statement."""

    changes: tuple[Change, ...]
    odds: float
    imports: frozenset[str] = frozenset()
    reason: str = ""


@dataclass(frozen=True)
class Background:
    """What holds for every site: the port's survey, and the words and numbers of both sides."""

    survey: Survey
    original: Wording
    port: Wording


class Site:
    """`counterpart` is the wording of the original's matching statement, where that is known.

    `names` are the port's variables that had the values of each of the original's.
    """

    def __init__(
        self,
        unit: Unit,
        statement: ast.stmt,
        counterpart: Wording,
        background: Background,
        names: Mapping[str, Sequence[str]] = {},
    ) -> None:
        self.unit = unit
        self.file = unit.module.file
        self.statement = statement
        self.counterpart = counterpart
        self.background = background
        self.names = names
        self.parents: dict[ast.AST, ast.AST] = {}
        self.nodes: list[ast.expr] = []
        for expression in own_expressions(statement):
            self._collect(expression, statement)

    def _collect(self, node: ast.AST, parent: ast.AST) -> None:
        if not isinstance(node, _UNEDITED):
            self.parents[node] = parent
            if isinstance(node, ast.expr):
                self.nodes.append(node)
            for child in ast.iter_child_nodes(node):
                self._collect(child, node)

    @cached_property
    def values(self) -> list[ast.expr]:
        """The expressions that gave numbers."""
        return [node for node in self.nodes if self.kind(node).sort and self._is_whole_value(node)]

    def _is_whole_value(self, node: ast.expr) -> bool:
        """The 1 of -1 is no value of its own, nor is the tuple in `A[i, j]`."""
        parent = self.parents[node]
        is_index = isinstance(node, ast.Tuple) and isinstance(parent, ast.Subscript)
        return not is_index and number_in(parent) is None

    @cached_property
    def calls(self) -> list[Called]:
        """The calls, with a method's receiver as its first argument."""
        return [
            called(node, self._is_module)
            for node in self.nodes
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute)
        ]

    @cached_property
    def integer_exponents(self) -> list[Span]:
        """Where the right sides of `<<` and `**` between single integers are."""
        return [
            self.outer_span(node.right)
            for node in self.nodes
            if isinstance(node, ast.BinOp)
            and isinstance(node.op, ast.LShift | ast.Pow)
            and self.kind(node).is_integer
            and not self.kind(node).is_array
        ]

    def _is_module(self, node: ast.expr) -> bool:
        while isinstance(node, ast.Attribute):
            node = node.value
        return self.kind(node).form == "module" or isinstance(self.kind(node).function, type)

    def kind(self, node: ast.expr) -> Kind:
        """The kind of value that an expression had in the failing case."""
        if isinstance(node, ast.Constant):
            return UNKNOWN if isinstance(node.value, bool) else kind_of(node.value)
        if known := self.background.survey.kinds.get(key_of(self.unit.module, node)):
            return known
        return UNKNOWN if (number := number_in(node)) is None else kind_of(number)

    @cached_property
    def functions(self) -> list[ast.FunctionDef]:
        """The functions that the statement is in, the outermost first."""
        return [
            one
            for one in all_statements([self.unit.statement])
            if isinstance(one, ast.FunctionDef)
            and one.lineno < self.statement.lineno <= (one.end_lineno or 0)
        ]

    @cached_property
    def scope(self) -> dict[str, Kind]:
        """The numbers that the statement could read, by the text that reads each."""
        scopes, module = self.background.survey.scopes, self.unit.module
        found = numbers_in_scope(module.namespace)
        for function in self.functions[:-1]:
            for statement in function.body:
                found |= scopes.get(key_of(module, statement), {})
        found |= scopes.get(key_of(module, self.statement), {})
        return found | {one.id: self.kind(one) for one in self.values if isinstance(one, ast.Name)}

    @cached_property
    def words(self) -> frozenset[str]:
        """The names in the statement, folded."""
        text = " ".join(map(self.text, own_expressions(self.statement)))
        return frozenset(map(folded, re.findall(r"\w+", text)))

    def is_variable(self, node: ast.AST) -> bool:
        """Whether a node reads a numeric variable, or a field or entry of one."""
        if isinstance(node, ast.Name):
            return bool(self.kind(node).sort)
        if isinstance(node, ast.Attribute | ast.Subscript):
            return self.text(node).replace("'", '"') in self.scope
        return False

    def favour(self, word: str) -> float:
        """How much likelier an edit is for bringing in a name that the original has."""
        words = {folded(word), *octave_words(word)}
        if words & self.counterpart.words:
            return 1.5 if folded(word) in self.words else 5
        if words & self.background.original.words:
            return 1 if folded(word) in self.background.port.words else 3
        return 0.4

    def known_as(self, variable: str) -> list[str]:
        """The variables in the original's statement that had the values of one of the port's."""
        used = (name for statement in self.counterpart.statements for name in statement.used)
        return [name for name in used if variable in self.names.get(name, ())]

    def text(self, node: Positioned) -> str:
        """A node as it is written."""
        start, end = self.file.span(node)
        return self.file.text[start:end]

    def fragment(self, node: ast.expr) -> Fragment:
        """A node as it is written, for use elsewhere."""
        text = self.text(node)
        if isinstance(node, ast.Tuple) and text.startswith("(") and text.endswith(")"):
            return Fragment(text)
        return Fragment(text, precedence(node))

    def outer_span(self, node: ast.expr) -> Span:
        """Where a node is, with the brackets that make it an operand."""
        start, end = self.file.span(node)
        parent = self.parents.get(node)
        is_head = node is getattr(parent, "value", None) and isinstance(
            parent, ast.Attribute | ast.Subscript
        )
        if is_head or isinstance(parent, ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare):
            while self.file.text[start - 1] == "(" and self.file.text[end : end + 1] == ")":
                start, end = start - 1, end + 1
        return start, end

    def is_bracketed(self, node: ast.expr) -> bool:
        """Whether it is an operand in brackets."""
        return self.outer_span(node) != self.file.span(node)

    def operator_change(self, left: ast.expr, operator: ast.AST, new: str) -> Change:
        """The change of the operator that follows `left`."""
        old = symbol(operator)
        gap = re.compile(r"(?:[\s)\\]|#[^\r\n]*)*").match(self.file.text, self.file.span(left)[1])
        assert gap
        return Change(gap.end(), gap.end() + len(old), new)

    def change(self, node: ast.expr, new: Fragment) -> Change:
        """The change of an expression for another, with brackets only where they are needed."""
        need = needed(self.parents.get(node), node)
        start, end = self.file.span(node)
        had_brackets = self.file.text[start - 1] + self.file.text[end : end + 1] == "()"
        is_whole = isinstance(self.parents.get(node), ast.stmt)
        if is_whole and had_brackets and new.text.startswith(f"({self.text(node)})"):
            return Change(start - 1, end + 1, new.text)
        if "\n" in new.text or precedence(node) >= need:  # its brackets are the writer's choice
            is_inside = self.is_bracketed(node)
            return Change(*self.file.span(node), new.text if is_inside else new.where(need))
        return Change(*self.outer_span(node), new.where(need))

    def fill(self, template: str, **parts: ast.expr | Fragment) -> tuple[Fragment, frozenset[str]]:
        """An expression from a template such as `np.abs(x)`, and the imports that it needs."""
        found, whole = blanks(template)
        pieces, at, imports = [], 0, set()
        for blank in found:
            pieces.append(template[at : blank.start])
            at = blank.end
            if (part := parts.get(blank.name)) is not None:
                fragment = part if isinstance(part, Fragment) else self.fragment(part)
                pieces.append(fragment.where(blank.needed))
                whole = fragment.precedence if template == blank.name else whole
            elif blank.name not in MODULES:
                pieces.append(blank.name)
            elif (alias := self._aliases.get(MODULES[blank.name])) and alias not in self.scope:
                pieces.append(alias)
            elif self._has_imported(MODULES[blank.name], blank.attribute):
                at += len(".")
            elif blank.name in self._taken_names:
                package = MODULES[blank.name]
                pieces.append(package)
                imports.add(f"import {package}")
            else:
                pieces.append(blank.name)
                imports.add(_import_of(blank.name))
        return Fragment("".join([*pieces, template[at:]]), whole), frozenset(imports)

    def rewrite(
        self, node: ast.expr, template: str, odds: float, /, **parts: ast.expr | Fragment
    ) -> Edit:
        """The edit that puts a template in place of a node, which is the template's `x`."""
        fragment, imports = self.fill(template, **{"x": node, **parts})
        return Edit((self.change(node, fragment),), odds, imports)

    def exchange(self, one: ast.expr, other: ast.expr, odds: float) -> Edit:
        """The edit in which two expressions change places."""
        changes = self.change(one, self.fragment(other)), self.change(other, self.fragment(one))
        return Edit(changes, odds)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        """What a node is inside, from its parent out to the statement."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return {
            value.__name__: name
            for name, value in self.unit.module.namespace.items()
            if isinstance(value, type(sys))
        }

    @cached_property
    def _taken_names(self) -> set[str]:
        """A port may well have a variable called `signal`."""
        return set(re.findall(r"\w+", self.file.text))

    def _has_imported(self, module: str, name: str) -> bool:
        function = getattr(sys.modules.get(module), name, None)
        return function is not None and self.unit.module.namespace.get(name) is function


def _import_of(alias: str) -> str:
    package, _, name = MODULES[alias].rpartition(".")
    statement = f"from {package} import {name}" if package else f"import {name}"
    return statement if name == alias else f"{statement} as {alias}"


def literal(text: str) -> Fragment:
    """The text of a number, a name or a field as a fragment."""
    return Fragment(text, SIGN if text[0] == "-" else ATOM)
