"""Tested fixes as evidence: an edit that passes is usually at the fault, but may make up for it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from octparity.diagnose.fix import Fix, FixSearch
from octparity.diagnose.locate.counterparts import Fit
from octparity.diagnose.locate.doubts import doubts_about, rivals, ways_round
from octparity.diagnose.locate.inquiry import Inquiry
from octparity.diagnose.locate.traces import Traces
from octparity.diagnose.suspect import Statement, Suspect
from octparity.diagnose.trace.following import FollowedPort

Chances = Mapping[Statement, float]
Fixes = dict[Statement, Fix]

_MISLED = 0.05  # the chance that the values mislead altogether
_FEWEST = 10  # statements among which that chance is shared
_NOT_FIXED = 0.4  # the chance that no edit mends the faulty statement
_FIXED = 300  # how much likelier a passing edit is at the faulty statement than at another
_AVOIDED = 3  # the same, for an edit that may only take another branch round the fault
_RIVAL = 0.25  # of a fixed statement's chance, from which another is searched too
# The edits that are tried once a fix is known: if it is at the likeliest statement, whose value
# is clearly wrong, and if not.
_FEW_MORE, _MANY_MORE = 40, 250
_MOST_FIXES = 3
# The least chance that counts for one of several statements with a fix: if it feeds another of
# them, since a wrong value often looks right where it is made, and if not.
_LEAST_FEEDING, _LEAST = 0.25, 0.03
_FURTHER = 0.2  # for each value by which a fix leaves the port further from the original
_FURTHEST = 3


def with_fixes(
    inquiry: Inquiry, suspects: Sequence[Suspect]
) -> tuple[dict[Statement, float], Fixes]:
    """The chances once fixes have been sought, the likeliest first, and the fixes found."""
    ranked, traces = inquiry.ranking.statements, inquiry.traces
    if not ranked:
        return {}, {}
    even = _MISLED / max(len(ranked), _FEWEST)
    chances = {one: (1 - _MISLED) * chance + even for one, chance in ranked.items()}
    best = next(iter(ranked))
    doubted = dict(chances)
    for one, share in doubts_about(inquiry, best).items():
        doubted[one] = doubted.get(one, 0) + share * chances[best]
        doubted[best] -= share * chances[best]
    suspects = [replace(one, chance=doubted[one.port]) for one in suspects]
    search = FixSearch(traces.experiment, suspects, traces.original.files)
    avoiding, fixes = _fixes(inquiry, search, chances)
    chances = chances if best in fixes and inquiry.is_tested(best) else doubted
    weights = {one: chance * _NOT_FIXED for one, chance in chances.items()}
    weights |= {one: chances[one] * _AVOIDED for one in avoiding}
    together = _FIXED * sum(chances[one] for one in fixes)
    for one, share in _shares(inquiry, list(fixes.values()), chances).items():
        weights[one] = together * share
    total = sum(weights.values()) + (1 - sum(chances.values())) * _NOT_FIXED
    likeliest = sorted(weights, key=lambda one: -weights[one])
    return {one: weights[one] / total for one in likeliest}, fixes or avoiding


def _fixes(inquiry: Inquiry, search: FixSearch, chances: Chances) -> tuple[Fixes, Fixes]:
    """Those that only avoid the fault by another branch, and those that tell where it is.

    After the first that tells, the search goes on only where it might be making up for a fault.
    """
    avoiding: Fixes = {}
    fixes: Fixes = {}
    detours = ways_round(inquiry)
    best = next(iter(chances))
    is_clear = inquiry.flow.is_clearly_wrong(inquiry.probe_of(best))
    among, most_edits = set(chances), math.inf
    while len(fixes) < _MOST_FIXES and (fix := search.next_fix(among, most_edits)):
        if fix.statement in detours:
            avoiding[fix.statement] = fix
            most_edits = _MANY_MORE
        else:
            fixes[fix.statement] = fix
            least = _RIVAL * max(chances[one] for one in fixes)
            among = {one for one, chance in chances.items() if chance > least}
            among.update(*(rivals(inquiry, one) for one in fixes))
            most_edits = _FEW_MORE if is_clear and best in fixes else _MANY_MORE
        among -= {*fixes, *avoiding}
    return avoiding, fixes


def _shares(inquiry: Inquiry, fixes: Sequence[Fix], chances: Chances) -> dict[Statement, float]:
    """How likely each fix is to be at the fault, if one is.

    Each mends the results, but one that makes up for a fault leaves wrong values on the way.
    Both statements are then known to matter, so the first ranking counts for less.
    """
    traces, flow = inquiry.traces, inquiry.flow
    feeding = {
        flow.maker(one)
        for fix in fixes
        for one in flow.ancestors(inquiry.probe_of(fix.statement)) - flow.right
        if flow.maker(one) != fix.statement
    }
    least = {fix.statement: _LEAST_FEEDING if fix.statement in feeding else _LEAST for fix in fixes}
    # A long loop would take too long to follow again, and probes find their functions by line.
    can_follow = not (traces.is_partial or any(fix.moves_lines for fix in fixes))
    gaps = [_gap(traces, fix) if can_follow and len(fixes) > 1 else 0 for fix in fixes]
    weights = {
        fix.statement: max(chances[fix.statement], least[fix.statement]) ** 0.6
        * fix.odds**0.3
        * _FURTHER ** min(gap - min(gaps), _FURTHEST)
        for fix, gap in zip(fixes, gaps, strict=True)
    }
    return {one: weight / sum(weights.values()) for one, weight in weights.items()}


def _gap(traces: Traces, fix: Fix) -> int:
    """How far the edited port is from the original, as a count that serves only to compare.

    It counts the values that only one side has, and the port's work that goes unused.
    """
    experiment, edited = traces.experiment, {fix.statement.file.resolve(): fix.text}
    with fix.applied():
        followed = FollowedPort(experiment, traces.original.functions, edited)
        port = Traces.of(experiment, followed, traces.schedule, traces.original).port
    matches = traces.counterparts.match(port.series.values())
    odd = [series for series, one in matches.items() if one.fit is not Fit.SAME and series.is_named]
    found = {
        frozenset(one.others)
        for series, one in matches.items()
        if one.fit is Fit.SAME and series.is_telling
    }
    read = {source for sources in port.sources.values() for source in sources}
    unread = [one for one in port.sources if one.role == "result" and one.sets and one not in read]
    called = {one.statement.source for one in port.sources if one.role == "input"}
    return len(odd) + len(unread) - len(found) - len(called)
