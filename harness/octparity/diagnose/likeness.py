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
    """With `forgives_indices`, a column of whole numbers may be one less in the port."""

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
            is_telling = difference.kind in ("values", "shape")
            if is_telling and (rest := self._beyond_convention(difference, evidence)):
                return rest
        return None

    def _beyond_convention(self, difference: Difference, evidence: Evidence) -> Difference | None:
        """What is left once a vector may lie either way, and indices may start at 0."""
        left, right = _numbers(evidence.expected), _numbers(evidence.actual)
        if left is None or right is None:
            return difference
        if left.squeeze().shape != right.squeeze().shape:
            return None if left.size == right.size == 0 else difference
        if left.shape != right.shape or left.ndim != 2:
            left, right = (side.squeeze() for side in (left, right))
        if self.forgives_indices and "c" not in (left.dtype.kind, right.dtype.kind):
            # Column by column, since a table may hold indices beside other numbers.
            is_index = np.atleast_1d((left % 1 == 0) & (left - 1.0 == right)).all(axis=0)
            right = right + is_index
        octave, python, *_ = difference.samples[0] if difference.samples else ("", "")
        path = (
            None,
            difference.path.removesuffix(octave),
            difference.python_path.removesuffix(python),
        )
        return next(iter(compare(np.atleast_2d(left), right, self.scope, path).differences), None)


def _numbers(value: Any) -> Array | None:
    numbers = as_numbers(value)
    return None if numbers is None or numbers.dtype == object else numbers


def signature(value: Any) -> float:
    """A number that equal values nearly share, to pick out the few worth comparing. NaN if none."""
    numbers = _numbers(value)
    return np.nan if numbers is None else float(finite_magnitudes(numbers.ravel()).sum())
