"""The port as it is loaded: which of its files and functions a case runs."""

import __future__

import ast
import functools
import logging
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FunctionType

from octparity.diagnose.definitions import Definitions, clear_caches
from octparity.diagnose.experiment import Experiment
from octparity.diagnose.fix.port_file import PortFile
from octparity.diagnose.port_code import Namespace, inner_codes, own_code
from octparity.diagnose.statements import first_line

log = logging.getLogger(__name__)

CodeKey = tuple[str, int]  # a qualified name, and how many of that name came before


@dataclass(frozen=True, eq=False)
class Module:
    """A file of the port, and the variables of the module that was made from it."""

    file: PortFile
    namespace: Namespace


@dataclass(frozen=True, eq=False)
class Unit:
    """A top-level statement, which is what gets compiled again, and the functions that it made."""

    module: Module
    statement: ast.stmt
    functions: list[tuple[FunctionType, CodeKey]]
    flags: int  # of the file's `from __future__` imports
    has_run: bool

    @functools.cached_property
    def read_at_import(self) -> frozenset[str]:
        """The names that running the statement looks up, which a function's body does not."""
        statement = self.statement
        if isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test):
            return frozenset()
        parts = statement.body if isinstance(statement, ast.ClassDef) else [statement]
        return frozenset(
            node.id if isinstance(node, ast.Name) else node.attr
            for part in parts
            for node in ast.walk(part.args if isinstance(part, ast.FunctionDef) else part)
            if isinstance(node, ast.Name | ast.Attribute)
        )


@dataclass(frozen=True)
class Loaded:
    """The port's modules, their statements, and the definitions that a call may use."""

    modules: list[Module]
    units: list[Unit]
    defined: Definitions
    names: frozenset[str]  # that the code which ran looks up


def find_loaded(experiment: Experiment, files: set[Path], until: float) -> Loaded:
    """Watch the port run. `files` and `until` are as for `own_code`."""
    alive = experiment.definitions
    clear_caches(alive.caches)
    ran = own_code(experiment, files=files, until=until)
    modules = _modules(ran, files)
    own = {id(module.namespace) for module in modules}
    module_names = [module.namespace.get("__name__") for module in modules]
    functions = [one for one in alive.functions if id(one.__globals__) in own]
    classes = [one for one in alive.classes if vars(one).get("__module__") in module_names]
    codes = {code for code, namespace in ran.items() if id(namespace) in own}
    names = frozenset(name for code in codes for name in code.co_names)
    units = [unit for module in modules for unit in _units(module, functions, codes, names)]
    used = [one for one in functions if one.__code__ in codes or one.__name__ in names]
    return Loaded(modules, units, Definitions(used, classes, alive.caches), names)


def keyed(codes: Iterable[CodeType]) -> dict[CodeKey, CodeType]:
    """Codes under keys that stay the same when a statement in one of them is edited."""
    counts: Counter[str] = Counter()
    found = {}
    for code in codes:
        found[code.co_qualname, counts[code.co_qualname]] = code
        counts[code.co_qualname] += 1
    return found


def _modules(ran: dict[CodeType, Namespace], files: set[Path]) -> list[Module]:
    namespaces = {
        Path(name).resolve(): namespace
        for name, namespace in {code.co_filename: space for code, space in ran.items()}.items()
        if name.endswith(".py")
    }
    # A module of constants has no code that runs.
    missing = {path.name for path in files - namespaces.keys()}
    for module in list(sys.modules.values()) if missing else ():
        name = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(name, str) and Path(name).name in missing and Path(name).resolve() in files:
            namespaces[Path(name).resolve()] = vars(module)
    modules = []
    for path, namespace in namespaces.items():
        try:
            modules.append(Module(PortFile(path), namespace))
        except (OSError, SyntaxError, ValueError) as error:
            log.debug("%s cannot be edited: %s", path, error)
    return modules


def _units(
    module: Module, functions: list[FunctionType], ran: set[CodeType], names: frozenset[str]
) -> Iterator[Unit]:
    """Code that is not what the file now compiles to is left out, so a stale file gets no edit."""
    file = module.file
    whole = compile(file.tree, str(file.path), "exec", dont_inherit=True)
    flags = whole.co_flags & __future__.annotations.compiler_flag
    codes = list(inner_codes(whole))
    own = [function for function in functions if function.__globals__ is module.namespace]
    for statement in file.tree.body:
        lines = range(first_line(statement), (statement.end_lineno or 0) + 1)
        inside = keyed(code for code in codes if code.co_firstlineno in lines)
        made = [(one, key) for key, code in inside.items() for one in own if one.__code__ == code]
        is_used = isinstance(statement, ast.ClassDef) and statement.name in names
        has_run = is_used or any(function.__code__ in ran for function, _ in made)
        yield Unit(module, statement, made, flags, has_run)
