"""Which of the original's series a wrong series of the port was meant to be."""

import math
import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from octparity.diagnose.locate.counterparts import Fit
from octparity.diagnose.locate.flow import Flow
from octparity.diagnose.locate.substitution import Repair
from octparity.diagnose.trace.probe import Probe
from octparity.diagnose.trace.series import Series
from octparity.source.mfile import WORD
from octparity.values.model import Array

_SHORTLIST = 40
_COMPARED = 20_000  # elements
_PLAIN_COPY = re.compile(r"[\w.]+ ?= ?[A-Za-z][\w.]*;?")
_RESEMBLES = 12  # a score from which an untested guess at the counterpart is shown


class Resemblance:
    """Ranks guesses. Only running the port with one shows whether it is right."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._counterparts = flow.traces.counterparts
        self._ranked: dict[Probe, list[tuple[float, Series]]] = {}

    @cached_property
    def found(self) -> set[Series]:
        """The original's series that the port has somewhere."""
        matches = self._flow.matches.values()
        return {other for match in matches if match.fit is Fit.SAME for other in match.others}

    @cached_property
    def _words(self) -> dict[Series, set[str]]:
        series = self._counterparts.series
        words = {
            one: set(WORD.findall(one.source)) for one in {one.site.statement for one in series}
        }
        return {one: words[one.site.statement] for one in series}

    def is_made_from(self, other: Series, names: set[str]) -> bool:
        """Whether the original's statement mentions any of some variables."""
        return not names.isdisjoint(self._words[other])

    def first_inputs(self, other: Series) -> list[Series]:
        """The variables that the original's statement mentions, as they were when it first ran.

        Those that a loop goes on changing are left out, since any fault in it would spoil them.
        """
        statement = other.site.statement
        earlier = [
            one
            for one in self._counterparts.series
            if one.is_named and one.site.name in self._words[other]
            if one.site.statement != statement and one.site.statement.file == statement.file
            if one.times[0] < other.times[0]
        ]
        latest = {one.site.name: one for one in sorted(earlier, key=lambda one: one.times[0])}
        return [one for one in latest.values() if one.times[-1] < other.times[0]]

    def names_of(self, probe: Probe) -> set[str]:
        """What the original calls a probe's values, or those that they differ from."""
        others = self._flow.matches[probe].others
        return {other.site.name for other in others if other.site.role != "part"}

    def ranked(self, probe: Probe) -> list[tuple[float, Series]]:
        """The likeliest first, each with a score."""
        if probe not in self._ranked:
            self._ranked[probe] = self._rank(probe) if probe in self._flow.series else []
        return self._ranked[probe]

    def counterpart(self, probe: Probe, repair: Repair | None) -> tuple[Series | None, list[Array]]:
        """The series that a probe's was meant to be, and its values in the port's form."""
        flow, match = self._flow, self._flow.matches[probe]
        if repair and repair.original and repair.values:
            return repair.original, repair.values
        if repair and repair.how == "copied":
            first = Series(probe.site, flow.series[probe].values[:1], [])
            for other in self._counterparts.series:
                is_copy = _PLAIN_COPY.fullmatch(other.site.statement.source)
                if is_copy and first.has_numbers_of(Series(other.site, other.values[:1], []), 1e-9):
                    return other, next(laid_out(flow.series[probe], other))
        ranked = [one for score, one in self.ranked(probe)[:1] if score >= _RESEMBLES]
        if match.fit is Fit.SAME:
            namesakes = flow.namesakes(probe)
            equals = sorted(
                match.others, key=lambda one: (one not in namesakes, one.site.role != "result")
            )
            ranked = equals if repair else [one for one in ranked if one in namesakes] + equals
        for other in (*(match.others if match.fit is Fit.DIFFERS else ()), *ranked):
            return other, next(laid_out(flow.series[probe], other))
        return None, []

    def _rank(self, probe: Probe) -> list[tuple[float, Series]]:
        flow = self._flow
        port, match = flow.series[probe], flow.matches[probe]
        namesakes = self._counterparts.namesakes(port)
        inputs = list(map(self.names_of, flow.inputs(probe)))
        beside = {
            other.site.statement
            for one, its in flow.matches.items()
            if one.statement == probe.statement and its.fit is Fit.SAME
            for other in its.others
            if other.site.role in ("part", "literal")
        }
        equals = set(match.others if match.fit is Fit.SAME else ())
        has_other_form = match.is_transposed or (port.is_whole and not port.is_logical)
        scored = []
        for other in self._counterparts.series:
            score = _fitness(port.beside(other), other)
            if score == -math.inf or (other in equals and not has_other_form):
                continue
            score += 3 * (other not in self.found or other in equals) + 3 * (other in namesakes)
            score += 3 * (other in match.others and not equals) + (other.site.statement in beside)
            if inputs:
                score += 3 * sum(self.is_made_from(other, names) for names in inputs) / len(inputs)
            scored.append((score, other))
        scored.sort(key=lambda pair: -pair[0])
        closer = [(score + 3 * _closeness(port, one), one) for score, one in scored[:_SHORTLIST]]
        return sorted(closer, key=lambda pair: -pair[0])


def _fitness(port: Series, other: Series) -> float:
    """By their kinds and sizes alone."""
    role, its_role = port.site.role, other.site.role
    ours, theirs = port.values[0], other.values[0]
    are_logical = (port.is_logical or role == "test") and other.is_logical
    if "test" in (role, its_role) and not are_logical:
        return -math.inf
    if role == "range" and not (theirs.ndim or other.size > 1):
        return -math.inf
    if its_role == "literal" and port.size > 1:
        return -math.inf
    if role == "changed" and len(port.values) > 1 and len(other.values) == 1:
        return -math.inf
    if port.size == other.size:
        score = 2.0 + min(math.log(port.size + 1), 2) + (sorted(ours.shape) == sorted(theirs.shape))
    elif len(port.values) == len(other.values):
        score = 2.0 * (len(port.values) > 1) + (ours.ndim == theirs.ndim)
        score += min(port.size, other.size) / max(port.size, other.size)
    elif ours.size == theirs.size:
        score = 2.0 * min(port.size, other.size) / max(port.size, other.size, 1) + (ours.size > 1)
    elif len(port.values) > 1 and len(other.values) > 1:
        score = 0.0
    elif len(port.values) == 1 and other.is_uniform and _is_stack(ours, theirs):
        score = 1.0 + 2 * min(port.size, other.size) / max(port.size, other.size)
    else:
        return -math.inf
    score += 1.5 * (port.is_whole == other.is_whole) + (port.is_logical == other.is_logical)
    score += port.flat.dtype == other.flat.dtype
    is_assigned = role in ("result", "literal") and its_role in ("result", "changed")
    return score + 1.5 * (role == its_role or is_assigned)


def _is_stack(whole: Array, layer: Array) -> bool:
    return whole.ndim == layer.ndim + 1 and layer.shape in (whole.shape[1:], whole.shape[:-1])


def _closeness(port: Series, other: Series) -> float:
    """From 0 to 1: whether they are of a size, and rise and fall together."""
    small, large = sorted((port.scale, other.scale))
    of_a_size = math.sqrt(small / large) if large else 1.0
    if min(port.size, other.size) < 4:
        if port.is_whole and other.is_whole:
            return max(of_a_size / 2, 1 / max(large - small, 1))
        return of_a_size
    together = max(_correlation(port.flat, theirs) for theirs in other.layouts)
    return (of_a_size + together) / 2


def _correlation(ours: Array, theirs: Array) -> float:
    if not (size := min(ours.size, theirs.size, _COMPARED)):
        return 0.0
    left, right = (np.nan_to_num(one[:size], posinf=0, neginf=0) for one in (ours, theirs))
    left, right = left - left.mean(), right - right.mean()
    spread = float(np.linalg.norm(left) * np.linalg.norm(right))
    return float(abs(np.vdot(left, right)) / spread) if 0 < spread < math.inf else 0.0


def laid_out(port: Series, other: Series) -> Iterator[list[Array]]:
    """The ways to give the original's values in the port's shapes and coding, likeliest first."""
    port = port.beside(other)
    for values in _arrangements(port, other):
        if port.is_logical and other.is_logical:
            negated = [~value for value in values]
            is_negated = abs(port.flat.mean() - other.flat.mean()) > abs(
                port.flat.mean() + other.flat.mean() - 1
            )
            yield from (negated, values) if is_negated else (values, negated)
        elif port.is_whole and other.is_whole and not other.is_logical and other.size:
            less = [value - 1.0 for value in values]
            is_index = port.is_logical or port.keys.min(initial=np.inf) < other.keys.min()
            yield from (less, values) if is_index else (values, less)
        else:
            yield _with_index_columns(port, values)


def _arrangements(port: Series, other: Series) -> list[list[Array]]:
    ours, theirs = port.values[0], other.values[0]
    found: list[list[Array]]
    if port.size == other.size and len(port.values) != len(other.values):
        found = [
            [
                part.reshape(value.shape, order=order)
                for part, value in zip(np.split(flat, port.ends[:-1]), port.values, strict=True)
            ]
            for flat in ((one != 0) if other.is_logical else one for one in other.layouts)
            for order in (("C", "F") if ours.ndim > 1 else ("C",))
        ]
    elif len(port.values) == 1 < len(other.values) and other.is_uniform and _is_stack(ours, theirs):
        return [[np.stack(other.values, 0 if ours.shape[1:] == theirs.shape else -1)]]
    elif theirs.ndim > 1 and ours.ndim < 2 and ours.size == theirs.size:
        found = [[value.ravel(order) for value in other.values] for order in ("F", "C")]
    elif theirs.ndim < 2 and ours.ndim > 1 and ours.size == theirs.size and other.is_uniform:
        found = [
            [value.reshape(ours.shape, order=order) for value in other.values]
            for order in ("C", "F")
        ]
    elif theirs.ndim > 1 and (ours.shape != theirs.shape or len(set(ours.shape)) == 1):
        found = [other.values, [value.T for value in other.values]]
        if theirs.ndim > 2 and other.is_uniform:
            found.append([np.moveaxis(value, -1, 0) for value in other.values])
        found.sort(key=lambda values: values[0].shape != ours.shape)
        return found
    else:
        return [other.values]
    return sorted(
        found, key=lambda values: -_correlation(port.flat, Series(port.site, values, []).flat)
    )[:2]


def _with_index_columns(port: Series, values: list[Array]) -> list[Array]:
    """A table's columns of indices, from 0 where the port has them so."""
    ours, theirs = port.values[0], values[0]
    if ours.ndim != 2 or ours.shape != theirs.shape or ours.dtype.kind not in "fi":
        return values
    is_index = ((ours + 1 == theirs) & (ours % 1 == 0)).all(axis=0)
    if not is_index.any():
        return values
    return [value - 1.0 * is_index if value.shape == ours.shape else value for value in values]
