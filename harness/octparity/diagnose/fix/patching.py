"""Running the port with an edit in place, and putting everything back afterwards.

The functions stay the same objects, so the edit is met however the suite reaches them: by an
import, a lambda, a decorator or a method. Only their code is exchanged, and their modules' data
is replaced by copies for the edited code to change.
"""

import ast
import copy
import dataclasses
import inspect
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from types import CodeType
from typing import Any

import numpy as np

from octparity.diagnose.definitions import clear_caches, closure_of
from octparity.diagnose.fix.budget import add_steps
from octparity.diagnose.fix.loaded import CodeKey, Loaded, Unit, keyed
from octparity.diagnose.port_code import Namespace, inner_codes

_MUTABLE = (list, dict, set, deque, bytearray, np.ndarray, np.random.Generator)
_DATA = (*_MUTABLE, int, float, complex, tuple, str, np.generic)


@dataclasses.dataclass(frozen=True)
class Version:
    """A unit as it is to be run. `line` is that of its edit, or 0 if only code is exchanged."""

    unit: Unit
    statement: ast.stmt
    codes: dict[CodeKey, CodeType]
    names: frozenset[str]
    line: int
    imports: Collection[str]


def version(
    unit: Unit, statement: ast.stmt, line: int = 0, imports: Collection[str] = ()
) -> Version:
    """Compile a new form of a unit's statement, which is given its steps and so used up."""
    add_steps(statement)
    code = _compiled(unit, statement)
    codes = keyed(inner_codes(code))
    names = frozenset(name for one in (code, *codes.values()) for name in one.co_names)
    return Version(unit, statement, codes, names, line, imports)


def parsed(unit: Unit, text: str | None = None) -> ast.stmt:
    """A new tree of a unit, or of other text for its lines, with the file's line numbers."""
    file = unit.module.file
    start, end = file.line_span(unit.statement)
    earlier_lines = file.text.count("\n", 0, start)
    body = ast.parse("\n" * earlier_lines + (file.text[start:end] if text is None else text)).body
    on_its_line = [one for one in file.tree.body if one.lineno == unit.statement.lineno]
    return body[on_its_line.index(unit.statement) if len(body) > 1 else 0]


def assigned_names(statement: ast.stmt) -> set[str]:
    """The variables that an assignment sets, or sets a part of."""
    match statement:
        case ast.Assign(targets=targets):
            pass
        case ast.AnnAssign(target=target) | ast.AugAssign(target=target):
            targets = [target]
        case _:
            return set()
    return {node.id for one in targets for node in ast.walk(one) if isinstance(node, ast.Name)}


def is_constant(unit: Unit) -> bool:
    """Whether a top-level statement only makes data, so that it is safe to run again."""
    names = assigned_names(unit.statement)
    is_data = all(isinstance(unit.module.namespace.get(name), _DATA) for name in names)
    return bool(names) and is_data


def dependents(loaded: Loaded, constant: Unit) -> list[Unit] | None:
    """What was worked out from a constant at import, or None if that cannot be done again."""
    changed = assigned_names(constant.statement)
    own = [unit for unit in loaded.units if unit.module is constant.module]
    others = [unit for unit in loaded.units if unit.module is not constant.module]
    found = []
    for unit in own[own.index(constant) + 1 :] + others:
        if changed & unit.read_at_import:
            if not (is_constant(unit) or isinstance(unit.statement, ast.FunctionDef)):
                return None
            found.append(unit)
            changed |= assigned_names(unit.statement)
    return found


def editable_constants(loaded: Loaded) -> list[Unit]:
    """The top-level assignments that the code which ran depends on."""
    wanted = set(loaded.names).union(*(one.read_at_import for one in loaded.units if one.has_run))
    found = []
    for unit in reversed(loaded.units):
        if isinstance(unit.statement, ast.AugAssign) or not is_constant(unit):
            continue
        if assigned_names(unit.statement) & wanted and dependents(loaded, unit) is not None:
            wanted |= unit.read_at_import
            found.append(unit)
    return found[::-1]


@contextmanager
def patched(
    loaded: Loaded, versions: Sequence[Version], additions: Mapping[str, object]
) -> Iterator[None]:
    """Put the versions in place, and add some names to each of the port's modules."""
    with ExitStack() as undo:
        clear_caches(loaded.defined.caches)
        undo.callback(clear_caches, loaded.defined.caches)
        names = loaded.names.union(*(one.names for one in versions if one.line))
        _copy_state(loaded, names, undo)
        for module in loaded.modules:
            module.namespace.update(additions)
        for one in versions:
            for statement in one.imports:
                exec(statement, one.unit.module.namespace)
            for function, key in one.unit.functions:
                _set(function, "__code__", one.codes[key], undo)
        for one in versions:
            if one.line:
                _redefine(loaded, one, undo)
        yield


def _compiled(unit: Unit, statement: ast.stmt) -> CodeType:
    tree = ast.Module([statement], [])
    code: CodeType = compile(tree, unit.module.file.path, "exec", unit.flags, dont_inherit=True)
    return code


def _evaluated(node: ast.expr, namespace: Namespace, local: Mapping[str, object]) -> object:
    return eval(compile(ast.Expression(node), "<edit>", "eval"), namespace, dict(local))


def _set(target: object, name: str, value: object, undo: ExitStack) -> None:
    earlier = getattr(target, name)
    setattr(target, name, value)
    undo.callback(setattr, target, name, earlier)


def _restore(namespace: Namespace, saved: Namespace) -> None:
    namespace.update(saved)
    for name in namespace.keys() - saved.keys():
        del namespace[name]


def _copy_state(loaded: Loaded, names: frozenset[str], undo: ExitStack) -> None:
    own = {module.namespace.get("__name__") for module in loaded.modules}
    copies: dict[int, Any] = {}  # so that what was one object stays one

    def copied(value: object) -> object:
        if isinstance(value, _MUTABLE) or type(value).__module__ in own:
            with suppress(Exception):  # what cannot be copied, such as a lock, is not data
                return copy.deepcopy(value, copies)
        return value

    namespaces = [module.namespace for module in loaded.modules]
    for function in loaded.defined.functions:
        namespaces.append(vars(function))
        if function.__defaults__:
            _set(function, "__defaults__", tuple(map(copied, function.__defaults__)), undo)
        for cell in closure_of(function).values():
            _set(cell, "cell_contents", copied(cell.cell_contents), undo)
    for owner in loaded.defined.classes:
        for name in names & vars(owner).keys():
            if isinstance(item := vars(owner)[name], _DATA) and not name.startswith("__"):
                _set(owner, name, copied(item), undo)
    for namespace in namespaces:
        undo.callback(_restore, namespace, dict(namespace))
        for name in names & namespace.keys():
            if not name.startswith("__"):
                namespace[name] = copied(namespace[name])


def _redefine(loaded: Loaded, edited: Version, undo: ExitStack) -> None:
    """Work out again what Python worked out at import: constants and defaults."""
    unit, statement = edited.unit, edited.statement
    if is_constant(unit):
        _assign_again(loaded, unit, statement, undo)
        return
    parts = statement.body if isinstance(statement, ast.ClassDef) else [statement]
    for part in parts:
        if isinstance(part, ast.FunctionDef) and part.lineno == edited.line:
            _set_defaults(unit, part, undo)
        elif isinstance(statement, ast.ClassDef) and part.lineno == edited.line:
            _set_class_constant(unit.module.namespace, statement.name, part, undo)


def _assign_again(loaded: Loaded, unit: Unit, statement: ast.stmt, undo: ExitStack) -> None:
    for one in (unit, *(dependents(loaded, unit) or ())):
        namespace = one.module.namespace
        if isinstance(one.statement, ast.FunctionDef):
            _set_defaults(one, one.statement, undo)
            continue
        before = dict(namespace)
        exec(_compiled(one, statement if one is unit else one.statement), namespace)
        for module in loaded.modules:  # those that imported the names
            for name in assigned_names(one.statement) & module.namespace.keys() & before.keys():
                if module.namespace[name] is before[name]:
                    module.namespace[name] = namespace[name]


def _set_defaults(unit: Unit, definition: ast.FunctionDef, undo: ExitStack) -> None:
    namespace, given = unit.module.namespace, definition.args
    for function in (one for one, _ in unit.functions if one.__name__ == definition.name):
        defaults = tuple(_evaluated(node, namespace, {}) for node in given.defaults)
        named = zip(given.kwonlyargs, given.kw_defaults, strict=True)
        keywords = {name.arg: _evaluated(node, namespace, {}) for name, node in named if node}
        _set(function, "__defaults__", defaults, undo)
        _set(function, "__kwdefaults__", keywords, undo)


def _set_class_constant(namespace: Namespace, name: str, part: ast.stmt, undo: ExitStack) -> None:
    if not (isinstance(part, ast.Assign | ast.AnnAssign) and part.value):
        return
    owner: Any = namespace[name]
    (field,) = assigned_names(part)
    value = _evaluated(part.value, namespace, vars(owner))
    _set(owner, field, value, undo)
    if field in getattr(owner, "__dataclass_fields__", ()):
        parameters = inspect.signature(owner.__init__).parameters.values()
        defaults = {one.name: one.default for one in parameters if one.default is not one.empty}
        _set(owner.__init__, "__defaults__", tuple((defaults | {field: value}).values()), undo)
