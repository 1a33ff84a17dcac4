"""Whether a variable has the same value on both sides, by standards fit for work in progress."""

import time
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from octparity.compare.kinds import as_numbers
from octparity.compare.rules import Scope
from octparity.compare.structure import compare
from octparity.compare.tolerance import finite_magnitudes
from octparity.compare.verdict import Difference, Evidence
from octparity.diagnose.timeline import Change
from octparity.values.model import Array


class OutOfTime(Exception):
    pass


@dataclass
class Likeness:
    """With `forgives_indices`, whole numbers that are all one less in the port are the same."""

    scope: Scope
    forgives_indices: bool
    deadline: float
    _found: dict[tuple[Change, Change], Difference | None] = field(default_factory=dict)

    def difference(self, original: Change, port: Change) -> Difference | None:
        if (original, port) not in self._found:
            if time.monotonic() > self.deadline:
                raise OutOfTime
            self._found[original, port] = self._compare(original, port)
        return self._found[original, port]

    def _compare(self, original: Change, port: Change) -> Difference | None:
        verdict = compare(original.value, port.value, self.scope, (None, original.name, port.name))
        for difference, evidence in zip(verdict.differences, verdict.evidence, strict=True):
            # A name may hold unlike things, such as a handle and an object. That says nothing.
            if difference.kind in ("values", "shape") and not self._is_convention(evidence):
                return difference
        return None

    def _is_convention(self, evidence: Evidence) -> bool:
        left, right = _numbers(evidence.expected), _numbers(evidence.actual)
        if left is None or right is None or left.squeeze().shape != right.squeeze().shape:
            return left is not None and right is not None and left.size == right.size == 0
        left, right = left.squeeze(), right.squeeze()
        if self.forgives_indices and np.all(
            (left % 1 == 0) & (left - 1.0 == right) if left.dtype.kind != "c" else False
        ):
            return True
        return not compare(np.atleast_2d(left), np.atleast_2d(right), self.scope).differences


def _numbers(value: Any) -> Array | None:
    numbers = as_numbers(value)
    return None if numbers is None or numbers.dtype == object else numbers


def signature(value: Any) -> float:
    """A number that equal values nearly share, to pick out the few worth comparing. NaN if none."""
    numbers = _numbers(value)
    return np.nan if numbers is None else float(finite_magnitudes(numbers.ravel()).sum())
