"""Probes for the values that a file of the port sets outside any function, as it is imported."""

import ast
from collections.abc import Callable

from octparity.diagnose.trace.probe import Probe
from octparity.diagnose.trace.python_syntax import hook, outside_functions, parsed

_ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.Name, ast.Constant, ast.operator, ast.unaryop, ast.Load)


class Constants:
    """Their lines never run again, so each is seen where it is read.

    A class's attributes go by names that start with a dot. `new_probe` makes the probe for a
    definition and a name.
    """

    def __init__(self, tree: ast.Module, new_probe: Callable[[ast.stmt, str], Probe]) -> None:
        self._new_probe = new_probe
        self._definitions: dict[str, ast.stmt | None] = {}  # None for a name that is set twice
        self._probes: dict[str, Probe] = {}
        for node, is_in_class in outside_functions(tree):
            for name in _names_set(node):
                name = f".{name}" if is_in_class else name
                self._definitions[name] = None if name in self._definitions else node

    def __contains__(self, name: str) -> bool:
        return name in self._definitions

    def probe(self, name: str) -> Probe | None:
        """The one that stands for the line which gave a name its value."""
        if not (definition := self._definitions.get(name)):
            return None
        if name not in self._probes:
            self._probes[name] = self._new_probe(definition, name.lstrip("."))
        return self._probes[name]

    def seen(self, node: ast.expr, constant: Probe) -> ast.expr:
        """An expression that reads a constant, with its probe."""
        value = self._worked_out(node, constant) if isinstance(node, ast.Name) else node
        return hook("see", node, constant.number, value)

    def _worked_out(self, node: ast.Name, constant: Probe) -> ast.expr:
        """One that is plain arithmetic on others is worked out again, with their probes."""
        definition = self._definitions[node.id]
        if not (isinstance(definition, ast.Assign) and isinstance(definition.targets[0], ast.Name)):
            return node
        formula = parsed(ast.unparse(definition.value), node)
        names = [one.id for one in ast.walk(formula) if isinstance(one, ast.Name)]
        others = {name: self.probe(name) for name in names}
        is_arithmetic = all(isinstance(one, _ARITHMETIC) for one in ast.walk(formula))
        earlier = (one and one.statement.line < definition.lineno for one in others.values())
        if not (names and is_arithmetic and all(earlier)):
            return node
        constant.children = [one for one in others.values() if one]

        def probed(part: ast.expr) -> ast.expr:
            if isinstance(part, ast.Name) and (other := others[part.id]):
                return self.seen(part, other)
            for name, value in ast.iter_fields(part):
                if isinstance(value, ast.expr):
                    setattr(part, name, probed(value))
            return part

        return probed(formula)


def _names_set(node: ast.stmt) -> list[str]:
    if not isinstance(node, ast.Assign | ast.AnnAssign) or node.value is None:
        return []
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    names = (one for target in targets for one in ast.walk(target) if isinstance(one, ast.Name))
    return [one.id for one in names if isinstance(one.ctx, ast.Store)]
