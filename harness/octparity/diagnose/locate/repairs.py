"""The search for values of the port which, once replaced, put its results right."""

import time
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice

import numpy as np

from octparity.diagnose.locate.counterparts import Fit
from octparity.diagnose.locate.flow import Flow
from octparity.diagnose.locate.ranking import Evidence, rank
from octparity.diagnose.locate.resemblance import Resemblance, laid_out
from octparity.diagnose.locate.substitution import (
    Change,
    Repair,
    comes_right,
    copied,
    replaced_by,
    widened,
)
from octparity.diagnose.trace.following import FollowedPort
from octparity.diagnose.trace.probe import Probe
from octparity.diagnose.trace.series import Series
from octparity.limits import SUBSTITUTION_SECONDS

_FEWEST_TRIALS = 6  # however slow the port is
_CANDIDATES = 6  # of the original's series, for each probe
_WORTH_TRYING = 0.001


def find_repairs(
    flow: Flow, resemblance: Resemblance, followed: FollowedPort
) -> dict[Probe, Repair | None]:
    """For each probe that was tried, the change there that makes the case pass, or None."""
    search = _Search(flow, resemblance, followed)
    search.unshare()
    if not search.repairs:  # any replacement is a copy too, so none would tell more
        search.substitute()
    return search.repairs


class _Search:
    def __init__(self, flow: Flow, resemblance: Resemblance, followed: FollowedPort) -> None:
        self.repairs: dict[Probe, Repair | None] = {}
        self._flow, self._traces = flow, flow.traces
        self._resemblance, self._followed = resemblance, followed
        self._trials = 0
        self._deadline = time.process_time() + SUBSTITUTION_SECONDS

    @property
    def _has_time(self) -> bool:
        return self._trials < _FEWEST_TRIALS or time.process_time() < self._deadline

    def _comes_right(self, changes: Mapping[Probe, Change]) -> bool:
        if not self._has_time:
            return False
        self._trials += 1
        return comes_right(self._followed, self._traces, changes)

    def unshare(self) -> None:
        """An array that is changed under another name has the right value where it is bound."""
        aliases = [probe for probe in self._traces.port.aliases if _copying_order(probe) < 3]
        aliases.sort(key=_copying_order)
        for probe in aliases[: 2 * _FEWEST_TRIALS]:
            if self._comes_right({probe: copied}):
                self.repairs[probe] = Repair("copied")
                break
        self._trials = 0

    def substitute(self) -> None:
        """Try the likeliest probes in turn, and rank them again after each repair."""
        while self._has_time and any(map(self._tried, self._untried())):
            self.repairs.update(dict.fromkeys(filter(self._makes_up, self.repairs)))

    def _untried(self) -> Iterator[Probe]:
        flow = self._flow
        chances = rank(flow, Evidence(self.repairs, {})).probes
        likeliest = sorted(chances, key=lambda probe: -chances[probe])
        earlier = flow.ancestors(likeliest[0]) if likeliest else set()
        for probe in likeliest:
            is_worth_it = chances[probe] > _WORTH_TRYING or (
                probe in earlier and flow.is_odd(probe)
            )
            if (
                is_worth_it
                and probe in flow.series
                and probe not in self.repairs
                and self._has_time
            ):
                yield probe

    def _tried(self, probe: Probe) -> Repair | None:
        self.repairs[probe] = self._repair(probe)
        return self.repairs[probe]

    def _makes_up(self, probe: Probe) -> bool:
        """Whether a later repair shows that the one at a probe only made up for that statement."""
        flow, repair = self._flow, self.repairs[probe]
        if not (repair and repair.original):
            return False
        ours, is_same = flow.series[probe], flow.matches[probe].fit is Fit.SAME
        for later, its in self.repairs.items():
            is_after = flow.first_time(later) > flow.first_time(probe)
            if not (its and its.original and is_after and probe in flow.ancestors(later)):
                continue
            # A filter or a sum gives back its own result, if it is given that.
            sizes = ours.size, ours.values[-1].size
            is_reduced = flow.series[later].size not in sizes and later.role != "changed"
            if is_reduced and its.original.has_numbers_of(repair.original):
                return True
            if (
                is_same
                and its.original is repair.original
                and self._is_left_over(probe, its.original)
            ):
                return True
            # The replacement is a variable that the port has later, under another name.
            is_taken = its.original.site.name == repair.original.site.name and flow.is_odd(later)
            if flow.is_variable(probe) and is_taken and later.name != probe.name:
                return True
            # The original's later statement uses the value that the port has, and not the other.
            uses = partial(self._resemblance.is_made_from, its.original)
            is_used = is_same and uses(self._resemblance.names_of(probe))
            if is_used and repair.original.is_named and not uses({repair.original.site.name}):
                return True
        return False

    def _is_left_over(self, probe: Probe, original: Series) -> bool:
        """Whether the port goes on to compute more of the original's statement, and drops it."""
        flow = self._flow
        for one, match in flow.matches.items():
            is_later = flow.first_time(one) > flow.first_time(probe)
            if (
                one.role == "result"
                and is_later
                and one not in flow.feeding
                and match.fit is Fit.SAME
            ):
                is_part = any(it.site.statement == original.site.statement for it in match.others)
                if is_part or self._resemblance.is_made_from(
                    original, self._resemblance.names_of(one)
                ):
                    return True
        return False

    def _repair(self, probe: Probe) -> Repair | None:
        series = self._flow.series[probe]
        if self._may_be_too_narrow(probe) and self._comes_right({probe: widened}):
            return Repair("widened")
        tried: list[Series] = []
        for other in islice(self._candidates(probe), _CANDIDATES):
            for values in laid_out(series, other):
                given = Series(series.site, values, [])
                if any(np.array_equal(given.flat, one.flat) for one in tried):
                    continue
                tried.append(given)
                first = self._traces.counterparts.first_difference(series, values)
                is_new = first < len(series.values) or len(values) > len(series.values)
                if is_new and self._comes_right({probe: replaced_by(values)}):
                    return Repair("replaced", other, values, min(first, len(series.values) - 1))
        # In `a, b = x, y` each has an expression of its own.
        is_joint = probe.action == "unpack" and not any(one.parent for one in probe.children)
        return self._joint_repair(probe) if is_joint else None

    def _joint_repair(self, probe: Probe) -> Repair | None:
        """The results of one call may be wrong together, or have changed places."""
        flow = self._flow
        siblings = [
            one
            for one in flow.series
            if one.action == "unpack" and one.statement == probe.statement
        ]
        for other in siblings[siblings.index(probe) + 1 :][:2]:
            ours, theirs = flow.series[probe].values, flow.series[other].values
            if self._comes_right({probe: replaced_by(theirs), other: replaced_by(ours)}):
                return Repair("swapped")
        guesses = {
            one: self._resemblance.counterpart(one, self.repairs.get(one))
            for one in siblings
            if self._flow.is_odd(one)
        }
        changes = {one: replaced_by(values) for one, (_, values) in guesses.items() if values}
        if len(changes) > 1 and probe in changes and self._comes_right(changes):
            return Repair("replaced", *guesses[probe], flow.matches[probe].first)
        return None

    def _candidates(self, probe: Probe) -> Iterator[Series]:
        """A value that is one of the original's variables is replaced only by the next of them."""
        flow, resemblance = self._flow, self._resemblance
        match, series = flow.matches[probe], flow.series[probe]
        if probe.action == "read" and not flow.sources[probe].isdisjoint(flow.wrong_outputs):
            return  # it only hands on the result
        if match.fit is not Fit.SAME or probe in flow.wrong_outputs:
            yield from (other for _, other in resemblance.ranked(probe))
            return
        equals = match.others if series.is_telling else ()
        is_settled = any(one.is_named for one in equals) and not flow.is_copy(probe)
        is_named_alike = set(flow.namesakes(probe)) & set(equals)
        if probe.role == "input" or (is_settled and is_named_alike and not match.is_transposed):
            return
        near = set[str]().union(*map(resemblance.names_of, [probe, *flow.inputs(probe)]))
        # What put a later statement right is that statement's counterpart, and not this one's.
        taken = [
            repair.original
            for other, repair in self.repairs.items()
            if repair and repair.original and not flow.is_unchanged(other)
            if flow.matches[other].fit is not Fit.SAME
        ]
        for _, other in resemblance.ranked(probe):
            is_near = resemblance.is_made_from(other, near) or series.size == 1
            is_reshaped = other.values[0].shape != series.values[0].shape
            is_new = not (is_reshaped and other.has_numbers_of(series, self._traces.rtol))
            is_taken = any(other.has_numbers_of(one) for one in taken)
            is_early = other.site.role == "changed" and flow.is_changed_later(probe)
            if not (is_taken or is_early) and (
                not is_settled or (is_near and is_new) or other in equals
            ):
                yield other

    def _may_be_too_narrow(self, probe: Probe) -> bool:
        """Whether it makes an array of integers to store in, or leaves an argument as it is."""
        flow = self._flow
        first = flow.series[probe].values[0]
        is_made = probe.role == "result" and probe.action in ("compute", "read")
        if not (is_made and first.dtype.kind in "biu" and first.ndim):
            return False
        if flow.is_copy(probe):
            return flow.is_unchanged(probe) and any(
                one.role == "input" for one in flow.inputs(probe)
            )
        match = flow.matches[probe]
        doubles = [one for one in match.others if one.is_named and one.values[0].dtype == float]
        is_narrower = match.fit is Fit.SAME and first.dtype.itemsize < 8 and bool(doubles)
        return flow.is_changed_later(probe) or is_narrower


def _copying_order(probe: Probe) -> int:
    """Where a copy is most likely to be missing: `a = b`, then `a += 1`, then `items.append(a)`."""
    if probe.role == "result" and not probe.is_returned:
        return 0
    if probe.parent and probe.parent.action == "change":
        return 1
    return 2 if probe.is_stored or probe.is_returned or probe.action == "unpack" else 3
