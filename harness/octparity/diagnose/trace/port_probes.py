"""A copy of the port's code in which every value passes through an observer.

`y = f(x) + 1` becomes `y = see(3, see(2, f(see(1, x))) + 1)`. The observer may keep each value,
or give back another.
"""

import ast
import io
import linecache
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType

from octparity.diagnose.port_code import inner_codes
from octparity.diagnose.statements import first_line, located
from octparity.diagnose.suspect import Statement
from octparity.diagnose.trace.constants import Constants
from octparity.diagnose.trace.probe import Action, Probe, Variable
from octparity.diagnose.trace.python_syntax import (
    FUNCTIONS,
    Function,
    assignment,
    field_name,
    hook,
    is_table,
    local_names,
    name_node,
    outside_functions,
    parameters,
    parsed,
    placed,
)
from octparity.diagnose.trace.series import Role
from octparity.diagnose.trace.sway import Sway

_CALLER = "__octparity_caller__"


@dataclass
class Program:
    """The probes of all the files that are followed, and the code that has them."""

    probes: list[Probe] = field(default_factory=list)
    regions: int = 1
    copies: dict[CodeType, CodeType] = field(default_factory=dict)

    def add(self, file: str, ran: Collection[CodeType], text: str | None = None) -> None:
        """Make copies of the functions of a file that ran. It is left out if it has no source.

        `text` is that of a file which runs as edited.
        """
        linecache.checkcache(file)
        lines = linecache.getlines(file) if text is None else list(io.StringIO(text, None))
        try:
            tree = ast.parse("".join(lines))
        except (SyntaxError, ValueError):
            return
        _File(self, file, lines, tree).rewrite({code.co_firstlineno for code in ran})
        made: dict[object, list[CodeType]] = {}
        for code in inner_codes(compile(tree, file, "exec", dont_inherit=True)):
            made.setdefault(_identity(code), []).append(code)
        for code in ran:
            if len(found := made.get(_identity(code), [])) == 1:
                self.copies[code] = found[0]


def _identity(code: CodeType) -> object:
    return code.co_qualname, code.co_firstlineno, code.co_freevars


class _File:
    """Rewrites, in place, the functions that start at the lines which `ran`."""

    def __init__(self, program: Program, file: str, lines: list[str], tree: ast.Module) -> None:
        self._program, self._file, self._lines, self._tree = program, file, lines, tree
        self._path = Path(file)
        self._constants = Constants(tree, self._constant_probe)
        self._sway = Sway(self._variable)
        # Where the rewriting has got to.
        self._statement = Statement(self._path, 0, 0, "")
        self._region = 0
        self._controls: list[Probe] = []
        self._scopes: list[tuple[ast.AST, set[str]]] = []
        self._around: list[ast.AST] = []  # loops and functions

    def rewrite(self, ran: Collection[int]) -> None:
        first = len(self._program.probes)
        for node, _ in list(outside_functions(self._tree)):
            value = node.value if isinstance(node, ast.Assign) else node
            if isinstance(value, FUNCTIONS) and first_line(value) in ran:
                self._sway.read(value)
                self._begin(node)
                self._function(value)
        self._sway.apply(self._program.probes[first:])

    # Statements

    def _function(self, node: Function) -> None:
        names = parameters(node)
        outer = self._region, self._controls
        self._scopes.append((node, local_names(node) | set(names)))
        self._around.append(node)
        self._region, self._controls = self._new_region(), []
        entered = hook("enter", node, self._region)
        received = []
        for name in names:
            probe = self._probe(None, "receive", "input", name)
            probe.sets, probe.has_default = [self._variable(name)], names[name]
            received.append(hook("see", node, probe.number, name_node(name, node)))
        if isinstance(node, ast.Lambda):
            both = placed(ast.Tuple([entered, *received], ast.Load()), node)
            caller = placed(ast.Subscript(both, placed(ast.Constant(0), node), ast.Load()), node)
            node.body = hook("leave", node, caller, self._returned(node.body))
        else:
            documented = ast.get_docstring(node) is not None
            node.body = [
                *node.body[:documented],
                assignment(_CALLER, entered),
                *map(assignment, names, received),
                *self._block(node.body[documented:]),
                placed(ast.Expr(hook("resume", node, name_node(_CALLER, node))), node),
            ]
        self._around.pop()
        self._scopes.pop()
        self._region, self._controls = outer

    def _block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        return [new for statement in body for new in self._rewritten(statement)]

    def _rewritten(self, node: ast.stmt) -> list[ast.stmt]:
        self._begin(node)
        match node:
            case ast.Assign(targets, value):
                node.value, probe = self._value(value, keeps_constant=True)
                return [node, *(one for target in targets for one in self._bind(target, probe))]
            case ast.AnnAssign(target, value=ast.expr() as value):
                node.value, probe = self._value(value, keeps_constant=True)
                return [node, *self._bind(target, probe)]
            case ast.AugAssign():
                return self._augmented(node)
            case ast.Expr(ast.Call() as call):
                return [node, *self._call_statement(node, call)]
            case ast.Return(ast.expr() as value):
                node.value = hook("leave", node, name_node(_CALLER, node), self._returned(value))
            case ast.If() | ast.While():
                self._branch(node)
            case ast.For():
                self._loop(node)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._function(node)
            case ast.ClassDef() | ast.Delete() | ast.AnnAssign():
                pass
            case _:
                self._other(node)
        return [node]

    def _other(self, node: ast.AST) -> None:
        for name, value in ast.iter_fields(node):
            if isinstance(value, ast.expr) and name not in ("optional_vars", "target", "type"):
                setattr(node, name, self._value(value)[0])
            elif isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                setattr(node, name, self._block(value))
            elif isinstance(value, list) and name in ("items", "handlers", "cases"):
                for part in value:
                    self._other(part)

    def _branch(self, node: ast.If | ast.While) -> None:
        outer = self._region, self._controls
        is_loop = isinstance(node, ast.While)
        self._region = self._new_region() if is_loop else self._region
        node.test, test = self._value(node.test)
        if test:
            test.role = "test"
            self._guard(test, node)
        self._body(node, [], is_loop)
        self._region, self._controls = outer

    def _loop(self, node: ast.For) -> None:
        outer = self._region, self._controls
        node.iter, source = self._value(node.iter, keeps_constant=True)
        self._region = self._new_region()
        counters = self._unpacked(node.target, source)
        if source:
            source.role = "range"
            self._guard(source, node)
        self._body(node, counters, True)
        self._region, self._controls = outer

    def _body(self, node: ast.If | ast.While | ast.For, first: list[ast.stmt], loops: bool) -> None:
        if loops:
            self._around.append(node)
            first = [placed(ast.Expr(hook("tick", node, self._region)), node), *first]
        node.body = [*first, *self._block(node.body)]
        if loops:
            self._around.pop()
        node.orelse = self._block(node.orelse)

    def _guard(self, probe: Probe, block: ast.stmt) -> None:
        self._sway.add(probe, block, self._around)
        self._controls = [*self._controls, probe]

    def _bind(self, target: ast.expr, source: Probe | None) -> list[ast.stmt]:
        """Note what is assigned, and give the statements that must follow the assignment."""
        if source and isinstance(target, ast.Name):
            source.role, source.name = "result", target.id
            source.sets.append(self._variable(target.id))
            return []
        if isinstance(target, ast.Attribute | ast.Subscript):
            if source:
                source.role, source.name, source.is_stored = "result", ast.unparse(target), True
                source.sets_field = field_name(target)
            return self._stored(target, source)
        return self._unpacked(target, source)

    def _unpacked(self, target: ast.expr, source: Probe | None) -> list[ast.stmt]:
        if isinstance(target, ast.Starred):
            return self._unpacked(target.value, source)
        if isinstance(target, ast.Attribute | ast.Subscript):
            return self._stored(target, source)
        if isinstance(target, ast.Tuple | ast.List):
            sources: list[Probe | None] = [source] * len(target.elts)
            if source and isinstance(source.node, ast.Tuple):
                sources = [*source.children] if len(source.children) == len(sources) else sources
            pairs = zip(target.elts, sources, strict=True)
            return [one for item, given in pairs for one in self._unpacked(item, given)]
        assert isinstance(target, ast.Name)
        probe = self._probe(None, "unpack", "result", target.id)
        probe.sets, probe.children = [self._variable(target.id)], [source] if source else []
        return [
            assignment(target.id, hook("see", target, probe.number, name_node(target.id, target)))
        ]

    def _stored(
        self, target: ast.Attribute | ast.Subscript, source: Probe | None
    ) -> list[ast.stmt]:
        name = ast.unparse(target.value)
        children: list[Probe] = []
        target.value = self._child(target.value, children)
        if isinstance(target, ast.Subscript):
            target.slice = self._child(target.slice, children)
        return [self._change(name, [*children, source] if source else children, target)]

    def _change(self, name: str, children: list[Probe], node: ast.AST) -> ast.stmt:
        probe = self._probe(None, "change", "changed", name)
        probe.children = children
        return placed(ast.Expr(hook("changed", node, probe.number)), node)

    def _augmented(self, node: ast.AugAssign) -> list[ast.stmt]:
        target = node.target
        node.value, amount = self._value(node.value)
        is_field = isinstance(target, ast.Attribute) and isinstance(target.value, ast.Name)
        if not (isinstance(target, ast.Name) or is_field):
            assert isinstance(target, ast.Attribute | ast.Subscript)
            if amount:
                amount.role = "result"
            return [node, *self._stored(target, amount)]
        name = ast.unparse(target)
        old, before = self._value(parsed(name, node))
        after = self._probe(node, "change", "result", name)
        if before:
            before.parent, before.name = after, name
        after.children = [one for one in (before, amount) if one]
        after.sets, after.is_stored = [self._variable(name)] if not is_field else [], is_field
        new = hook("see", node, after.number, parsed(name, node))
        return [
            placed(ast.Assign([target], old), node),
            node,
            placed(ast.Assign([target], new), node),
        ]

    def _call_statement(self, node: ast.Expr, call: ast.Call) -> list[ast.stmt]:
        """A call whose result is dropped may change its object, its first argument or `out`."""
        outs = [keyword.value for keyword in call.keywords if keyword.arg == "out"]
        owner = call.func.value if isinstance(call.func, ast.Attribute) else None
        is_method = owner is not None and not self._is_global(owner)
        changed = outs[0] if outs else owner if is_method else next(iter(call.args), None)
        name = ast.unparse(changed) if changed else ""
        first = len(self._program.probes)
        node.value, whole = self._value(call)
        held = [one for one in self._program.probes[first:] if one.node is changed]
        if not (held and whole and isinstance(changed, ast.Name | ast.Attribute | ast.Subscript)):
            return []
        return [self._change(name, [held[-1], whole], node)]

    def _returned(self, value: ast.expr) -> ast.expr:
        new, probe = self._value(value, keeps_constant=True)
        if probe:
            probe.role, probe.is_returned = "result", True
        return new

    # Expressions

    def _value(self, node: ast.expr, keeps_constant: bool = False) -> tuple[ast.expr, Probe | None]:
        """The expression with its probes, and the probe of the whole."""
        if isinstance(node, ast.Constant) and not keeps_constant:
            return node, None
        children: list[Probe] = []
        action: Action = "compute"
        inner: ast.expr = node
        test = node.test if isinstance(node, ast.IfExp) else None
        match node:
            case ast.Name():
                action = "read"
            case ast.Attribute() | ast.Subscript():
                action = "pick"
                self._children(node, children)
            case ast.Call():
                self._call(node, children)
            case ast.Lambda():
                self._function(node)
            case ast.Yield(ast.expr() as value) if not self._is_in_lambda():
                node.value = hook("leave", node, name_node(_CALLER, node), self._returned(value))
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                self._comprehension(node, children)
            case ast.NamedExpr(target, value):
                node.value = self._child(value, children)
                if children:
                    self._bind(target, children[0])
            case _:
                self._children(node, children)
        if test and children and children[0].node is test:
            children[0].role = "test"
        if isinstance(node, ast.Tuple | ast.List | ast.Dict):
            for child in children:
                child.is_stored = True
        if constant := self._constant(node):
            inner = self._constants.seen(node, constant)
            children, action = [*children, constant], "compute"
        probe = self._probe(node, action)
        probe.children, probe.reads_field = children, field_name(node)
        probe.reads = self._variable(node.id) if isinstance(node, ast.Name) else None
        for child in children:
            child.parent = probe
        return hook("see", node, probe.number, inner), probe

    def _child(self, node: ast.expr, found: list[Probe], keeps_constant: bool = False) -> ast.expr:
        """Probe a part of an expression. Some parts, such as slices, are not values themselves."""
        is_subscript = isinstance(node, ast.Tuple) and any(
            isinstance(item, ast.Slice) for item in node.elts
        )
        if is_subscript or isinstance(node, ast.Slice | ast.Starred | ast.FormattedValue):
            self._children(node, found)
            return node
        new, probe = self._value(node, keeps_constant)
        found += [probe] if probe else []
        return new

    def _children(self, node: ast.AST, found: list[Probe]) -> None:
        for name, value in ast.iter_fields(node):
            if isinstance(value, ast.expr) and name != "format_spec":
                setattr(node, name, self._child(value, found))
            elif isinstance(value, list) and not is_table(value):
                value[:] = [
                    self._child(item, found) if isinstance(item, ast.expr) else item
                    for item in value
                ]

    def _call(self, node: ast.Call, found: list[Probe]) -> None:
        if isinstance(node.func, ast.Attribute) and not self._is_global(node.func.value):
            node.func.value = self._child(node.func.value, found)
        elif not (self._is_global(node.func) and (node.args or node.keywords)):
            node.func = self._child(node.func, found)
        first = len(found)
        node.args = [self._child(one, found, keeps_constant=True) for one in node.args]
        for keyword in node.keywords:
            keyword.value = self._child(keyword.value, found, keeps_constant=True)
        for argument in found[first:]:
            argument.is_stored = True

    def _comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp, found: list[Probe]
    ) -> None:
        names: set[str] = set()
        for clause in node.generators:
            clause.iter = self._child(clause.iter, found)
            if clause is node.generators[0]:
                self._scopes.append((node, names))
            bound = {one.id for one in ast.walk(clause.target) if isinstance(one, ast.Name)}
            names |= bound
            if found:
                found[-1].sets += map(self._variable, bound)
            clause.ifs = [self._child(test, found) for test in clause.ifs]
        for part in ("key", "value") if isinstance(node, ast.DictComp) else ("elt",):
            setattr(node, part, self._child(getattr(node, part), found))
        self._scopes.pop()

    def _constant(self, node: ast.expr) -> Probe | None:
        if isinstance(node, ast.Name) and self._variable(node.id)[0] == self._file:
            return self._constants.probe(node.id)
        return self._constants.probe(f".{node.attr}") if isinstance(node, ast.Attribute) else None

    # Bookkeeping

    def _probe(
        self, node: ast.AST | None, action: Action, role: Role = "part", name: str = ""
    ) -> Probe:
        probes = self._program.probes
        probe = Probe(len(probes), self._statement, self._region, action, role, name, node)
        probe.controls = self._controls
        probes.append(probe)
        return probe

    def _new_region(self) -> int:
        self._program.regions += 1
        return self._program.regions - 1

    def _constant_probe(self, definition: ast.stmt, name: str) -> Probe:
        probe = self._probe(None, "compute", "literal", name)
        probe.statement = located(definition, self._path, self._lines)
        probe.controls, probe.region = [], 0
        return probe

    def _begin(self, node: ast.stmt) -> None:
        self._statement = located(node, self._path, self._lines)

    def _variable(self, name: str) -> Variable:
        owners = (scope for scope, names in reversed(self._scopes) if name in names)
        return next(owners, self._file), name

    def _is_global(self, node: ast.expr) -> bool:
        """Whether it is a function or a module, such as `np.linalg`, and so is not data."""
        while isinstance(node, ast.Attribute):
            node = node.value
        if not isinstance(node, ast.Name) or node.id in self._constants:
            return False
        return self._variable(node.id)[0] == self._file

    def _is_in_lambda(self) -> bool:
        return isinstance(self._around[-1], ast.Lambda)
