"""From a case as the original takes it to the call that the port expects."""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import Any

from octparity.suite.cases import Call, Case
from octparity.suite.pair import Pair
from octparity.values.model import Named
from octparity.values.names import AmbiguousName, match_name
from octparity.values.observation import Step
from octparity.values.to_python import for_port, plain_arguments


class Miscalled(Exception):
    """The port cannot take the case as the suite declares it."""


class Convention:
    """How one function is called for a pair: its keywords, extra arguments and globals."""

    def __init__(self, pair: Pair, function: Callable[..., Any]) -> None:
        self.pair = pair
        self._function = function
        self._is_plain = not (pair.parameters or pair.port_only or pair.globals)

    def given_arguments(self, case: Case) -> Sequence[Any]:
        """The values that the port is given, with those of keywords last."""
        if case.port_call:
            return [*case.port_call[0], *case.port_call[1].values()]
        values = spread(case.args)
        return [self._with_ports_fields(one) for one in values] if self.pair.renamed else values

    def _with_ports_fields(self, value: Any) -> Any:
        if type(value) is list:
            return list(map(self._with_ports_fields, value))
        if type(value) is dict:
            return {
                self._renamed(name): self._with_ports_fields(one) for name, one in value.items()
            }
        return value

    def call(self, case: Case, values: list[Any]) -> Any:
        has_named = bool(case.args) and type(case.args[-1]) is Named
        if self._is_plain and not (has_named or case.port_call or case.globals):
            return self._function(*values)
        args, keywords = self._arranged(case, values)
        with ExitStack() as undo:
            self._set_globals(case, undo)
            return self._function(*args, **for_port(dict(self.pair.port_only)) | keywords)

    def _arranged(self, case: Case, values: list[Any]) -> tuple[list[Any], dict[str, Any]]:
        if case.port_call:
            count = len(case.port_call[0])
            return values[:count], dict(zip(case.port_call[1], values[count:], strict=True))
        args, keywords = self.split(self.pair.port, case.args, values)
        if not self.pair.parameters:
            return args, keywords
        if len(args) > len(self.pair.parameters):
            raise Miscalled(f"the case has {len(args)} arguments, and parameters= names fewer")
        named = {name: arg for name, arg in zip(self.pair.parameters, args, strict=False) if name}
        leading = [named.pop(name) for name in self._positional_only if name in named]
        return leading, named | keywords

    def split(
        self, function: Callable[..., Any], args: Sequence[Any], values: list[Any]
    ) -> tuple[list[Any], dict[str, Any]]:
        """The `values` of `args` as a function's arguments, and its keywords by its own names."""
        if not (args and type(args[-1]) is Named):
            return values, {}
        count, known = len(args) - 1, list(_parameters(function))
        names = [self.ports_name(name, known) or self._renamed(name) for name in args[-1].items]
        return values[:count], dict(zip(names, values[count:], strict=True))

    def ports_name(self, name: str, among: Collection[str]) -> str | None:
        try:
            return match_name(name, among, self.pair.renamed)
        except AmbiguousName as error:
            raise Miscalled(str(error)) from None

    def _renamed(self, name: str) -> str:
        return self.pair.renamed.get(name, name)

    @cached_property
    def _positional_only(self) -> list[str]:
        parameters = _parameters(self.pair.port).values()
        return [one.name for one in parameters if one.kind is one.POSITIONAL_ONLY]

    def _set_globals(self, case: Case, undo: ExitStack) -> None:
        """Those of the original's globals that the port's module has too."""
        captured = case.globals or {}
        values = dict(zip(captured, plain_arguments(list(captured.values())), strict=True))
        module = getattr(inspect.unwrap(self._function), "__globals__", {})
        for name, value in (dict(self.pair.globals) | values).items():
            data = [own for own, old in module.items() if not _is_code(old)]
            if own := self.ports_name(name, data):
                undo.callback(module.__setitem__, own, module[own])
                module[own] = for_port(value)


def _is_code(value: object) -> bool:
    return callable(value) or inspect.ismodule(value) or isinstance(value, Pair)


def spread(args: Sequence[Any]) -> Sequence[Any]:
    """Arguments with the values of a last `Named` in its place."""
    return [*args[:-1], *args[-1].items.values()] if args and type(args[-1]) is Named else args


def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(function).parameters
    except (TypeError, ValueError):  # compiled code need not say
        return {}


def follow_steps(
    convention: Convention,
    made: Any,
    calls: Sequence[Call],
    originals: Sequence[Step],
    copied: Callable[[Any], Any],
    passed: list[Any],
) -> list[Step]:
    """Make each call on an object, and keep its result and the object as it then is.

    The values that the calls are given are added to `passed`.
    """
    steps = []
    for place, call in enumerate(calls):
        method = _method(convention, made, call)
        values = [for_port(value) for value in spread(call.args)]
        passed += values
        if callable(method):
            args, keywords = convention.split(method, call.args, values)
            result = method(*args, **keywords)
        elif values:
            raise Miscalled(f"the port's {call.method} is not a method, so it takes no arguments")
        else:
            result = method  # a property, where the original has a method
        # A method of a value class returns the changed object. A port may do so too.
        replaces = place < len(originals) and originals[place]["replaces"]
        if replaces and isinstance(result, type(made)):
            made, result = result, None
        elif replaces and type(result) is tuple and result and isinstance(result[0], type(made)):
            made, result = result[0], result[1] if len(result) == 2 else result[1:]
        steps.append(Step(outputs=copied(result), object=copied(made), replaces=replaces))
    return steps


def _method(convention: Convention, made: Any, call: Call) -> Any:
    if not call.method:
        if not callable(made):
            raise Miscalled(f"the port returned a {type(made).__name__}, which cannot be called")
        return made
    public = [name for name in dir(made) if not name.startswith("_")]
    if not (name := convention.ports_name(call.method, public)):
        raise Miscalled(
            f"the port's {type(made).__name__} has no method like {call.method}. "
            "If it has another name, give that in renamed="
        )
    return getattr(made, name)
