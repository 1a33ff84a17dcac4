"""Putting the sharing generators wherever a port may look for one."""

import random
import sys
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import ExitStack, suppress
from copy import deepcopy
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from octparity.port.draws.generators import SHARING
from octparity.suite.pair import Pair

_GENERATOR, _RANDOM_STATE, _RANDOM = np.random.Generator, np.random.RandomState, random.Random
_DEFAULT_RNG = np.random.default_rng
_METHODS = (MethodType, BuiltinFunctionType)
# Their draws are their own business, and they have many names to look through.
_LEFT_ALONE = {"numpy", "scipy", "pandas", "matplotlib", "hypothesis", "octparity", "_pytest"}
_LEFT_ALONE |= sys.stdlib_module_names


def swap_generators(pair: Pair, undo: ExitStack) -> None:
    """Also those that were imported by name, or made, before the port is called."""
    made: dict[int, Any] = {}

    def swap(value: Any, put: Callable[[Any], Any]) -> None:
        if (stand_in := _stand_in(value, made)) is not value:
            undo.callback(put, value)
            put(stand_in)

    names = [vars(np.random), vars(np.random.mtrand), vars(random), pair.port_only, *_modules()]
    for function in _functions(pair.port):
        names += [function.__globals__, function.__kwdefaults__ or {}]
        defaults = function.__defaults__ or ()
        swapped = tuple(_stand_in(value, made) for value in defaults)
        if any(new is not old for new, old in zip(swapped, defaults, strict=True)):
            undo.callback(setattr, function, "__defaults__", defaults)
            function.__defaults__ = swapped
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # the cell is empty
                swap(cell.cell_contents, partial(setattr, cell, "cell_contents"))
    if isinstance(pair.port, partial):
        names.append(pair.port.keywords)
    for namespace in names:
        assert isinstance(namespace, MutableMapping)
        for name, value in list(namespace.items()):
            swap(value, partial(namespace.__setitem__, name))


def _modules() -> Iterator[dict[str, Any]]:
    for name, module in list(sys.modules.items()):
        if type(module) is ModuleType and name.partition(".")[0] not in _LEFT_ALONE:
            yield vars(module)


def _functions(port: Any) -> Iterator[FunctionType]:
    """The port, and what it wraps."""
    while port is not None:
        if type(port) is FunctionType:
            yield port
        port = port.func if isinstance(port, partial) else getattr(port, "__wrapped__", None)


def _default_rng(seed: Any = None) -> Any:
    return SHARING[_GENERATOR](_DEFAULT_RNG(seed).bit_generator)


def _in_the_state_of(generator: Any) -> Any:
    """A stand-in with a copy of a generator's state, so that two with one seed show as such."""
    kind = type(generator)
    if kind is _RANDOM:
        stand_in = SHARING[kind](0)
        stand_in.setstate(generator.getstate())
        return stand_in
    bits = generator.bit_generator if kind is _GENERATOR else generator._bit_generator
    return SHARING[kind](deepcopy(bits))


def _stand_in(value: Any, made: dict[int, Any]) -> Any:
    kind = type(value)
    if kind in (_GENERATOR, _RANDOM_STATE, _RANDOM):
        if id(value) not in made:
            made[id(value)] = _in_the_state_of(value)
        return made[id(value)]
    if kind in _METHODS and (owner := _stand_in(value.__self__, made)) is not value.__self__:
        return getattr(owner, value.__name__)
    if value is _DEFAULT_RNG:
        return _default_rng
    return SHARING.get(value, value) if kind is type else value
