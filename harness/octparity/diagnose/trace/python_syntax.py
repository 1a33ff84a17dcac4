"""Reading and making the pieces of Python's syntax tree that probes need."""

import ast
from collections.abc import Iterator
from itertools import compress
from typing import TypeVar

OBSERVER = "__octparity__"  # the global by which code with probes reaches its observer

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
BLOCKS = (ast.If, ast.For, ast.While, *FUNCTIONS)
_Node = TypeVar("_Node", bound=ast.AST)


def outside_functions(node: ast.AST) -> Iterator[tuple[ast.stmt, bool]]:
    """The statements of a module and of its classes, and whether each is in a class."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child, isinstance(node, ast.ClassDef)
        if not isinstance(child, (*FUNCTIONS, ast.expr)):
            yield from outside_functions(child)


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All that is in a block, less the insides of functions and comprehensions."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (*FUNCTIONS, *_COMPREHENSIONS, ast.ClassDef)):
            yield from own_nodes(child)


def parameters(function: Function) -> dict[str, bool]:
    """A function's parameters, and whether each has a default."""
    given = function.args
    named = [*given.posonlyargs, *given.args]
    defaulted = named[len(named) - len(given.defaults) :]
    defaulted += compress(given.kwonlyargs, given.kw_defaults)
    every = (*named, given.vararg, *given.kwonlyargs, given.kwarg)
    return {one.arg: one in defaulted for one in every if one}


def local_names(function: Function) -> set[str]:
    """The variables that a function sets for itself."""
    names: set[str] = set()
    shared: set[str] = set()
    for node in own_nodes(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.FunctionDef):
            names.add(node.name)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            shared.update(node.names)
    return names - shared


def field_name(node: ast.AST) -> str:
    """The `gain` of `p.gain` or `p["gain"]`, and nothing for any other expression."""
    match node:
        case ast.Attribute(attr=name) | ast.Subscript(slice=ast.Constant(str() as name)):
            return name
    return ""


def is_table(items: list[object]) -> bool:
    """Whether it is a long literal, whose rows need no probes of their own."""
    return len(items) > 8 and not any(
        isinstance(one, ast.Name)
        for item in items
        if isinstance(item, ast.AST)
        for one in ast.walk(item)
    )


def line_span(node: ast.AST) -> range:
    """The lines of a statement."""
    return range(getattr(node, "lineno", 0), getattr(node, "end_lineno", 0) + 1)


def placed(new: _Node, place: ast.AST) -> _Node:
    """A new node, at the line of another."""
    return ast.copy_location(new, place)


def name_node(name: str, place: ast.AST) -> ast.expr:
    """A variable, to be read."""
    return placed(ast.Name(name, ast.Load()), place)


def parsed(code: str, place: ast.AST) -> ast.expr:
    """An expression, all at the line of another node."""
    node = ast.parse(code, mode="eval").body
    for part in ast.walk(node):
        placed(part, place)
    return node


def assignment(name: str, value: ast.expr) -> ast.stmt:
    """`name = value`."""
    return placed(ast.Assign([placed(ast.Name(name, ast.Store()), value)], value), value)


def hook(method: str, place: ast.AST, *arguments: ast.expr | int) -> ast.expr:
    """A call to one of the observer's methods."""
    given = [placed(ast.Constant(one), place) if isinstance(one, int) else one for one in arguments]
    function = placed(ast.Attribute(name_node(OBSERVER, place), method, ast.Load()), place)
    return placed(ast.Call(function, given, []), place)
