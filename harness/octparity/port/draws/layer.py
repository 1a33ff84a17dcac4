"""Seeding the port's generators before each case, and handing it the original's draws."""

import ctypes
import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np

from octparity.port.draws.stream import CURRENT, Stream
from octparity.port.layer import Caller
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Observation

_SEED = 1618
_ENTROPY = _SEED << 64  # counted up for unseeded generators, far from any seed that a port may give


@contextmanager
def watch_draws(call: Caller, pair: Pair, _scratch: Path) -> Iterator[Caller]:
    """The channel "draws" is there only where the port drew otherwise than the original."""

    def seeded(case: Case, original: Observation) -> Observation:
        seeder.reset()
        return call(case, original)

    def shared(case: Case, original: Observation) -> Observation:
        CURRENT.stream = stream = Stream(original.channels.get("draws", ()), pair.port)
        try:
            seen = seeded(case, original)
        finally:
            CURRENT.stream = None
        if seen.problem and (found := stream.mismatch):
            earlier = f"Before that, {found['problem']}: {found['port']} for {found['original']}"
            seen.problem = replace(seen.problem, message=f"{seen.problem.message}. {earlier}")
        elif not seen.problem and (found := stream.final_mismatch()):
            seen.channels["draws"] = [found]
        return seen

    with ExitStack() as undo:
        seeder = _Seeder(undo)
        if pair.random == "shared":
            from octparity.port.draws.swapping import swap_generators

            swap_generators(pair, undo)
        yield shared if pair.random == "shared" else seeded


class _Seeder:
    """The suite's own streams, from which its cases may yet come, are put back at the end."""

    def __init__(self, undo: ExitStack) -> None:
        self._seed_numpy, self._seed_python = np.random.seed, random.seed
        self._bits = np.random.mtrand.get_bit_generator()
        undo.callback(_set_state, self._bits, np.random.get_state(legacy=False))
        undo.callback(random.setstate, random.getstate())
        # Seeding costs more than a small case does. Any use of a newly seeded generator changes
        # the first words of its state, and those are quick to look at.
        self._start = ctypes.c_uint64.from_address(self._bits.ctypes.state_address)
        self._seeded_start: int | None = None
        self._is_telling = type(self._bits) is np.random.MT19937
        self._python_start = _start_of_pythons_state()
        self._python_seeded_start: int | None = None
        # An unseeded default_rng() asks this function for its entropy.
        self._entropy = count(_ENTROPY)
        source = vars(np.random.bit_generator)
        undo.callback(source.__setitem__, "randbits", source["randbits"])
        source["randbits"] = lambda _: next(self._entropy)

    def reset(self) -> None:
        if self._start.value != self._seeded_start:
            self._seed_numpy(_SEED)
            self._seeded_start = self._start.value if self._is_telling else None
        if self._python_start is None or self._python_start.value != self._python_seeded_start:
            self._seed_python(_SEED)
            self._python_seeded_start = getattr(self._python_start, "value", None)
        self._entropy = count(_ENTROPY)


@cache
def _start_of_pythons_state() -> ctypes.c_uint64 | None:
    """The position and first word of `random`'s state, where they lie as CPython has them."""
    generator = getattr(random.random, "__self__", None)
    if sys.implementation.name != "cpython" or not isinstance(generator, random.Random):
        return None
    start = ctypes.c_uint64.from_address(id(generator) + object.__basicsize__)
    words = generator.getstate()[1]
    return start if start.value == words[0] << 32 | words[-1] else None


def _set_state(bits: np.random.BitGenerator, state: dict[str, object]) -> None:
    np.random.mtrand.set_bit_generator(bits)
    np.random.set_state(state)
