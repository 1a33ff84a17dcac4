"""One watched run of the unedited port: what ran, and what kind of value each expression had."""

import ast
import sys
from collections import Counter
from dataclasses import dataclass, field
from typing import TypeVar

from octparity.diagnose.fix.kinds import Kind, kind_of, numbers_in_scope
from octparity.diagnose.fix.loaded import Module, Unit
from octparity.diagnose.fix.patching import Version, is_constant, parsed, version
from octparity.diagnose.statements import all_statements, inner_statements

T = TypeVar("T")
Key = tuple[Module, int, int, int | None, int | None]

_SEE, _REACH = "__octparity_see__", "__octparity_reach__"
_VISITS = frozenset({1, 2, 10, 100})  # on which a value is looked at
_UNWATCHED = (ast.Constant, ast.Slice, ast.Starred, ast.Lambda)


def key_of(module: Module, node: ast.expr | ast.stmt) -> Key:
    """What tells a node from all others, in every tree of its file."""
    return module, node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


@dataclass
class Survey:
    """`scopes` has an entry for each statement that ran: its function's numeric variables."""

    kinds: dict[Key, Kind] = field(default_factory=dict)
    scopes: dict[Key, dict[str, Kind]] = field(default_factory=dict)
    _keys: list[Key] = field(default_factory=list)
    _visits: Counter[int] = field(default_factory=Counter)

    @property
    def hooks(self) -> dict[str, object]:
        """The names that watched code calls."""
        return {_SEE: self._see, _REACH: self._reach}

    def watching(self, unit: Unit) -> Version:
        """A version of a unit that reports to this survey."""
        statement = parsed(unit)
        blocks = [
            block
            for inner in all_statements([statement])
            for block in inner_statements(inner)
            if not isinstance(inner, ast.ClassDef)
        ]
        _Watcher(self, unit.module).visit(statement)
        for block in blocks:
            block[:] = [
                part for one in block for part in (self._reaching(unit.module, one), one) if part
            ]
        line = statement.lineno if is_constant(unit) else 0
        return version(unit, ast.fix_missing_locations(statement), line)

    def call(self, hook: str, module: Module, node: ast.expr | ast.stmt) -> ast.Call:
        """A call of a hook that says which node it is for."""
        self._keys.append(key_of(module, node))
        number = ast.Constant(len(self._keys) - 1)
        return ast.copy_location(ast.Call(ast.Name(hook, ast.Load()), [number], []), node)

    def _reaching(self, module: Module, statement: ast.stmt) -> ast.stmt | None:
        if isinstance(statement, ast.Global | ast.Nonlocal):
            return None
        return ast.copy_location(ast.Expr(self.call(_REACH, module, statement)), statement)

    def _see(self, number: int, value: T) -> T:
        self._visits[number] += 1
        if self._visits[number] in _VISITS:
            key, kind = self._keys[number], kind_of(value)
            self.kinds[key] = self.kinds[key].merged(kind) if key in self.kinds else kind
        return value

    def _reach(self, number: int) -> None:
        self._visits[number] += 1
        if self._visits[number] <= 2:
            variables = numbers_in_scope(sys._getframe(1).f_locals)
            self.scopes.setdefault(self._keys[number], {}).update(variables)


class _Watcher(ast.NodeTransformer):
    def __init__(self, survey: Survey, module: Module) -> None:
        self._survey = survey
        self._module = module

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.pattern | ast.JoinedStr | ast.arg):
            return node
        self.generic_visit(node)
        is_value = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if not (isinstance(node, ast.expr) and is_value) or isinstance(node, _UNWATCHED):
            return node
        if isinstance(node, ast.Tuple) and any(isinstance(one, ast.Slice) for one in node.elts):
            return node
        call = self._survey.call(_SEE, self._module, node)
        call.args.append(node)
        return call
