"""One differing array, and the means to test a hypothesis about it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from octparity.compare.freedoms import align
from octparity.compare.kinds import as_numbers, shapes_match
from octparity.compare.numbers import block_errors
from octparity.compare.rules import Rule, Scope
from octparity.compare.verdict import Evidence
from octparity.limits import MAX_HINTED_ELEMENTS
from octparity.values.model import Array, dense

_LOOSEST = 1e-4  # with a looser tolerance, a hypothesis would fit by chance


@dataclass
class Clue:
    """`port` has the original's shape where the two match. `inputs` are the arguments' arrays."""

    original: Array
    port: Array
    scope: Scope
    inputs: list[Array]
    declared: Rule
    is_output: bool = True  # and not a variable inside, for which no rule can be declared

    @classmethod
    def of(cls, evidence: Evidence, inputs: list[Array]) -> "Clue | None":
        """None unless both sides are numbers, and not too many."""
        sides = []
        for side in (evidence.expected, evidence.actual):
            if np.prod(getattr(side, "shape", ()), dtype=float) > MAX_HINTED_ELEMENTS:
                return None
            sides.append(as_numbers(dense(side)))
        original, port = sides
        if original is None or port is None or "O" in (original.dtype.kind, port.dtype.kind):
            return None
        if getattr(evidence.expected, "dtype", None) == object:  # noqa: E721 - a dtype, not a type
            return None
        if shapes_match(original.shape, port.shape):
            port = port.reshape(original.shape, order="F")
        rule = evidence.scope.rule  # its freedoms have been used up already
        scope = Scope(Rule(rtol=rule.rtol, atol=rule.atol), [], evidence.scope.integers_exact)
        return cls(original, port, scope, inputs, rule)

    @property
    def is_same_shape(self) -> bool:
        return self.original.shape == self.port.shape

    @cached_property
    def wide(self) -> tuple[Array, Array]:
        """Both sides in a class where arithmetic does not wrap round."""
        return _widened(self.original), _widened(self.port)

    @cached_property
    def used(self) -> Array:
        """The share of the tolerance that each element uses. Only for matching shapes."""
        used = np.zeros(self.original.size)
        for start, errors in block_errors(
            self.original.ravel("F"), self.port.ravel("F"), self.scope
        ):
            used[start : start + errors.used.size] = errors.used
        return used.reshape(self.original.shape, order="F")

    @property
    def wrong(self) -> Array:
        """Which elements are outside the tolerance."""
        return self.used > 1

    @cached_property
    def lengths(self) -> list[int]:
        """The sizes that a formula might divide by."""
        arrays = [*self.inputs, self.original]
        return sorted(
            {length for array in arrays for length in (*array.shape, array.size) if length > 1}
        )

    @cached_property
    def _strict(self) -> Scope:
        rule = self.scope.rule
        return Scope(Rule(rtol=rule.rtol and min(rule.rtol, _LOOSEST)), [])

    def fits(
        self, candidate: Array, original: Array | None = None, scope: Scope | None = None
    ) -> bool:
        """Whether a changed version of the port's array is the original's, or a given part."""
        original = self.original if original is None else original
        if not shapes_match(original.shape, candidate.shape):
            return False
        errors = block_errors(original.ravel("F"), candidate.ravel("F"), scope or self._strict)
        return all(block.used.max() <= 1 for _, block in errors)

    def or_declare(self, freedom: str, condition: str) -> str:
        """A sentence that suggests a rule, if that is not declared yet and would pass."""
        scope = Scope(replace(self.scope.rule, **dict[str, Any]({freedom: True})), [])
        is_open = self.is_output and not getattr(self.declared, freedom)
        if not (is_open and self.fits(align(*self.wide, scope))):
            return ""
        return f" If {condition}, declare Rule({freedom}=True)."


def _widened(values: Array) -> Array:
    return values.astype(np.result_type(values, float))


def arrays_in(value: Any) -> Iterator[Array]:
    """The numeric arrays in a case's arguments, however they are nested."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value[:100]:
            yield from arrays_in(item)
    elif (numbers := as_numbers(value)) is not None and numbers.dtype != object:
        yield numbers


def is_whole(values: Array) -> bool:
    """Whether they are all real and have no fractions."""
    return values.dtype.kind != "c" and bool(np.all(values == np.round(values)))
