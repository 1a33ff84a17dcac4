"""How likely each statement is to be the one at fault.

Each is supposed faulty in turn. That accounts for the odd values that come after it and depend
on it. Every other odd value must then be harmless, which has a price: a value with no counterpart
often is, and one whose replacement puts the results right hardly ever.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from octparity.diagnose.locate.counterparts import Fit
from octparity.diagnose.locate.flow import Flow
from octparity.diagnose.locate.substitution import Repair
from octparity.diagnose.suspect import Statement
from octparity.diagnose.trace.probe import Probe
from octparity.diagnose.trace.series import Series
from octparity.values.model import Array


class Odds(NamedTuple):
    """The chance of seeing a value like this if its statement is faulty, and if all is well."""

    faulty: float
    harmless: float


_BY_FIT = {
    Fit.SAME: Odds(0.03, 1),
    Fit.AMONG: Odds(0.25, 0.8),
    Fit.UNKNOWN: Odds(0.3, 0.85),
    Fit.UNMATCHED: Odds(0.5, 0.6),
    Fit.ABSENT: Odds(1, 0.3),
    Fit.DIFFERS: Odds(1, 0.12),
}
_RIGHT = Odds(0.003, 1)
_CLEARED = Odds(0.005, 1)  # it went into a value that is right
_COPY = Odds(0.03, 1)
_MISNAMED = Odds(1, 0.12)  # the original has it, but in another variable than its namesake
_MOVED = Odds(0.8, 0.4)  # the original has a series like it, with its numbers in other places
_EITHER = Odds(0.3, 0.8)  # it and the statement that uses it disagree on an order or a start
_NARROWER = Odds(1, 0.5)  # the original's variable holds floats, and it does not
_TRUNCATED = Odds(2, 0.05)
_RAISED = Odds(2, 0.02)
_NO_COUNTERPART = Odds(0.15, 1)  # it has none even when it is right
# By whether the value was one of the original's variables, and whether its replacement was.
_BY_MAKING_UP = {
    (False, True): Odds(1, 0.1),
    (False, False): Odds(0.2, 0.7),
    (True, True): Odds(0.6, 0.6),
    (True, False): Odds(0.02, 1),
}
_AFTER_ABSENT = 0.6  # what is made from a value with no counterpart seldom has one
_REPAIRED = 0.02
_WRONG_OUTPUT = 0.05
_NOT_REPAIRED = 0.4
_PAST_RIGHT_VALUES = 0.1  # a fault may pick the wrong one among right values
_ALSO_RUN_IN_PASSING = 0.3
_MOST_QUIET = 25
_NO_STATEMENT = 0.02  # the fault is in an adapter, or is a statement that is missing
_NO_WRONG_OUTPUT = 0.15  # the same, where no statement was seen to have the wrong result


@dataclass(frozen=True)
class Evidence:
    """What has been tried. `repairs` has None for a probe at which no replacement helped."""

    repairs: Mapping[Probe, Repair | None]
    passing: Mapping[Probe, Fit | None]  # those that a case which passes runs, and their fit there


@dataclass(frozen=True)
class Ranking:
    """`statements` sum to less than 1, since the fault may be in none of them."""

    probes: dict[Probe, float]
    statements: dict[Statement, float]  # the likeliest first


def rank(flow: Flow, evidence: Evidence) -> Ranking:
    """Weigh every statement that ran."""
    probes = [*flow.handed_on, *(one for one in evidence.repairs if one not in flow.handed_on)]
    odds = {probe: _odds(flow, evidence, probe) for probe in probes}
    onsets = np.array([_onset(flow, evidence, probe) for probe in probes])
    repaired = [probe for probe, repair in evidence.repairs.items() if repair]
    repairing = set(repaired).difference(flow.feeding)  # so they feed it in a way that was not seen
    # Once a replacement has put the results right, only what came before it can be at fault.
    cuts = [flow.ancestors(probe) for probe in repaired if odds[probe].harmless == _REPAIRED]
    matters = min(cuts, key=len, default=flow.feeding)
    prices = []
    for past_right_values in (False, True):
        # The values of one statement are odd together, so only the oddest counts.
        worst: dict[object, Array] = defaultdict(lambda: np.zeros(len(probes)))
        for odd in probes:
            is_telling = odd in matters or odd in repaired or odd in flow.wrong_outputs
            if odds[odd].harmless < 1 and is_telling:
                before = flow.ancestors(odd, past_right_values)
                is_output = odd in flow.wrong_outputs
                is_in_time = onsets <= _latest_onset(flow, evidence, odd)
                explains = np.array([one in before for one in probes]) & is_in_time
                if is_output:
                    explains |= [one in repairing for one in probes]
                else:
                    explains |= [flow.maker(one) == flow.maker(odd) for one in probes]
                key = odd if is_output else flow.maker(odd)
                worst[key] = np.minimum(worst[key], ~explains * math.log(odds[odd].harmless))
        prices.append(sum(worst.values(), np.zeros(len(probes))))
    price = np.maximum(prices[0], prices[1] + math.log(_PAST_RIGHT_VALUES))
    fits = np.exp(price - price.max(initial=-np.inf))
    weights = {probe: odds[probe].faulty * fit for probe, fit in zip(probes, fits, strict=True)}
    _set_aside_other_faults(flow, odds, weights)
    # A large program has many statements that look right, and they must not add up to a doubt.
    quiet = [probe for probe in probes if odds[probe].faulty <= _NO_COUNTERPART.faulty]
    for probe in quiet:
        weights[probe] *= min(_MOST_QUIET / len(quiet), 1)
    own = (one for one in flow.sources if one.role != "input" or one.has_default)
    statements = dict.fromkeys(map(flow.maker, own), 0.0)
    elsewhere = _NO_STATEMENT if flow.wrong_outputs else _NO_WRONG_OUTPUT
    for probe, weight in weights.items():
        if probe.role == "input" and not probe.has_default:
            elsewhere = max(elsewhere, weight * (probe in flow.series))
        else:
            statements[flow.maker(probe)] = max(statements[flow.maker(probe)], weight)
    total = sum(statements.values()) + elsewhere
    ranked = sorted(statements.items(), key=lambda pair: -pair[1])
    return Ranking(
        {probe: weight / total for probe, weight in weights.items()},
        {statement: weight / total for statement, weight in ranked},
    )


def _set_aside_other_faults(
    flow: Flow, odds: Mapping[Probe, Odds], weights: dict[Probe, float]
) -> None:
    """Two values that both differ, with neither made from the other, are both faults."""
    best = max(weights, key=weights.__getitem__, default=None)
    differing = [probe for probe in weights if odds[probe] == _BY_FIT[Fit.DIFFERS]]
    if best in differing:
        for probe in differing:
            if probe not in flow.ancestors(best) and best not in flow.ancestors(probe):
                weights[probe] *= odds[probe].harmless


def first_wrong(flow: Flow, evidence: Evidence, probe: Probe) -> int:
    """The index of the first of a probe's values that is wrong, or may be."""
    repair = evidence.repairs.get(probe)
    return repair.first if repair else flow.matches[probe].first if probe in flow.matches else 0


def _onset(flow: Flow, evidence: Evidence, probe: Probe) -> float:
    """When that was. An output that looks right is wrong all the same, by the end."""
    if probe not in flow.series:
        return flow.first_time(probe)
    if probe in flow.wrong_outputs and _is_undated(flow, evidence, probe):
        return flow.times[probe][-1]
    return flow.series[probe].times[first_wrong(flow, evidence, probe)]


def _latest_onset(flow: Flow, evidence: Evidence, probe: Probe) -> float:
    """Values that are too plain to show where they go wrong may do so in their last pass."""
    if _is_undated(flow, evidence, probe):
        return flow.times[probe][-1]
    return _onset(flow, evidence, probe)


def _is_undated(flow: Flow, evidence: Evidence, probe: Probe) -> bool:
    return probe in flow.series and not (
        evidence.repairs.get(probe) or flow.is_clearly_wrong(probe)
    )


def _odds(flow: Flow, evidence: Evidence, probe: Probe) -> Odds:
    if probe is flow.raised:
        return _RAISED
    faulty, harmless = _by_values(flow, evidence, probe)
    if repair := evidence.repairs.get(probe):
        faulty, harmless = _by_repair(flow, probe, repair)
    elif probe in flow.wrong_outputs:
        faulty, harmless = max(faulty, 0.1), _WRONG_OUTPUT
    elif probe in evidence.repairs and harmless > _BY_FIT[Fit.DIFFERS].harmless:
        faulty *= _NOT_REPAIRED
    if probe in evidence.passing:
        faulty *= _ALSO_RUN_IN_PASSING
    return Odds(faulty, harmless)


def _by_repair(flow: Flow, probe: Probe, repair: Repair) -> Odds:
    """To replace a value that the original has too may only make up for a later statement."""
    match, series, original = flow.matches.get(probe), flow.series.get(probe), repair.original
    if not (original and match and series):
        is_clear = repair.how == "copied" or flow.is_changed_later(probe)
        if is_clear and repair.how != "swapped":
            return Odds(1, _REPAIRED)
        return _NARROWER if repair.how == "widened" else _EITHER
    if probe in flow.wrong_outputs or match.fit is not Fit.SAME:
        return Odds(0.3 if flow.is_unchanged(probe) else 1, _REPAIRED)
    if original in match.others or _is_shifted(series, repair.values or []):
        return _EITHER
    is_plain = not series.is_telling and (series.is_logical or np.unique(series.keys).size < 3)
    is_of_its_size = original.values[0].size == series.values[0].size
    is_by_chance = (
        is_plain and original.is_whole and (is_of_its_size or not flow.is_variable(probe))
    )
    if is_by_chance or original in flow.namesakes(probe):
        return Odds(1, _REPAIRED)
    names = {one.site.name for one in match.others if one.is_named}
    is_variable = flow.is_variable(probe) and original.site.name not in names
    return _BY_MAKING_UP[is_variable, original.is_named or probe.role == "part"]


def _is_shifted(series: Series, values: list[Array]) -> bool:
    """Whether they are the same indices, counted from another start."""
    given = Series(series.site, values, [])
    is_indices = series.is_whole and not series.is_logical and given.size == series.size > 1
    return is_indices and bool(np.ptp(given.keys - series.keys) == 0)


def _by_values(flow: Flow, evidence: Evidence, probe: Probe) -> Odds:
    if probe not in flow.series or flow.is_unrepeatable(probe):
        is_made = probe.action in ("compute", "change") and probe not in flow.cleared
        return _COPY if is_made else _CLEARED
    series, match = flow.series[probe], flow.matches[probe]
    if match.fit is Fit.SAME:
        return _by_equals(flow, probe)
    if flow.is_truncated(probe):
        return _TRUNCATED
    if probe in flow.cleared:
        if match.others:
            return _NO_COUNTERPART
        return _COPY if match.fit is Fit.AMONG else _CLEARED
    if flow.is_copy(probe) and match.fit is not Fit.AMONG:
        return _COPY
    in_passing = evidence.passing.get(probe)
    if (
        flow.right_until.get(probe, 0) >= series.times[match.first]
        or in_passing in (Fit.ABSENT, Fit.UNMATCHED)
        # Each solver takes its own steps.
        or (match.first and probe.region in flow.traces.port.called_back)
    ):
        return _NO_COUNTERPART
    if in_passing is Fit.SAME and match.fit in (Fit.ABSENT, Fit.UNMATCHED):
        return _BY_FIT[Fit.DIFFERS]
    if flow.is_half_built(probe):
        return _BY_FIT[Fit.AMONG]
    is_slight = match.fit is Fit.DIFFERS and not (match.first or series.telling.any())
    if is_slight or (match.fit is Fit.AMONG and match.others):
        return _MOVED
    faulty, harmless = _BY_FIT[match.fit]
    fits = [flow.matches[one].fit for one in flow.inputs(probe)]
    if match.fit is Fit.ABSENT and Fit.ABSENT in fits:
        harmless = _AFTER_ABSENT
    return Odds(faulty, harmless)


def _by_equals(flow: Flow, probe: Probe) -> Odds:
    series, equals = flow.series[probe], flow.matches[probe].others
    is_variable = any(one.is_named for one in equals) and not flow.is_copy(probe)
    rivals = [one for one in flow.namesakes(probe) if one.size == series.size]
    reused = (match for one, match in flow.matches.items() if one.name == probe.name)
    rivals = [] if any(set(rivals) & set(match.others) for match in reused) else rivals
    if rivals and is_variable and series.is_telling:
        return _MISNAMED
    is_idle = probe.role == "changed" and flow.is_unchanged(probe)
    if is_idle and not any(one.site.role == "changed" for one in equals):
        return _BY_FIT[Fit.AMONG]  # it changed nothing
    if is_variable and probe in flow.right:
        return _RIGHT
    is_used = probe in flow.cleared and probe not in flow.right
    return _CLEARED if is_used else _BY_FIT[Fit.SAME]
