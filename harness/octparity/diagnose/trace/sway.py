"""What a test or a loop decides beyond its own block."""

import ast
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from octparity.diagnose.trace.probe import Probe, Variable
from octparity.diagnose.trace.python_syntax import BLOCKS, FUNCTIONS, line_span, own_nodes


class _Guard(NamedTuple):
    test: Probe
    lines: range  # of its block
    variables: list[Variable]  # that it decides
    returns: range  # the lines whose `return` it decides


class Sway:
    """A test also decides the variables that would have been set, had it gone the other way."""

    def __init__(self, variable: Callable[[str], Variable]) -> None:
        self._variable = variable
        self._guards: list[_Guard] = []
        self._changes: dict[ast.AST, set[str]] = {}

    def read(self, function: ast.AST) -> None:
        """Note what each of its blocks changes, before it is rewritten."""
        blocks = (one for one in ast.walk(function) if isinstance(one, BLOCKS))
        self._changes = {block: _changed_names(block) for block in blocks}

    def add(self, test: Probe, block: ast.stmt, around: Sequence[ast.AST]) -> None:
        """A `break` or a `return` in a block sways a loop or the function that is `around` it."""
        jumps = {type(one) for one in own_nodes(block)}
        swayed: ast.AST = block
        if ast.Return in jumps:
            swayed = next(one for one in reversed(around) if isinstance(one, FUNCTIONS))
        elif jumps & {ast.Break, ast.Continue} and isinstance(block, ast.If):
            swayed = around[-1]
        variables = list(map(self._variable, self._changes[swayed]))
        returns = line_span(swayed) if isinstance(swayed, FUNCTIONS) else range(0)
        self._guards.append(_Guard(test, line_span(block), variables, returns))

    def apply(self, probes: Sequence[Probe]) -> None:
        """Add each test to the controls of the probes that it sways."""
        readers: defaultdict[Variable | None, list[Probe]] = defaultdict(list)
        for probe in probes:
            readers[probe.reads].append(probe)
        returned = [probe for probe in probes if probe.is_returned]
        for test, lines, variables, returns in self._guards:
            swayed = [one for variable in variables for one in readers[variable]]
            swayed += [one for one in returned if one.statement.line in returns]
            for probe in swayed:
                if probe.statement.line not in lines:
                    probe.controls = [*probe.controls, test]


def _changed_names(block: ast.AST) -> set[str]:
    """The variables that a block sets, or may change in place."""
    names = set()
    for node in own_nodes(block):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            node = node.value.func
        elif not isinstance(getattr(node, "ctx", None), ast.Store):
            continue
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            names.add(node.id)
    return names
