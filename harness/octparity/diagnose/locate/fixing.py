"""Tested fixes as evidence: an edit that passes is usually at the fault, but may make up for it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from octparity.diagnose.fix import Fix, FixSearch
from octparity.diagnose.locate.counterparts import Fit
from octparity.diagnose.locate.doubts import bypassed, doubts_about, rivals, ways_round
from octparity.diagnose.locate.inquiry import Inquiry
from octparity.diagnose.locate.traces import Traces
from octparity.diagnose.suspect import Statement, Suspect
from octparity.diagnose.trace.following import FollowedPort
from octparity.limits import RIVAL_SECONDS

Chances = Mapping[Statement, float]
Fixes = dict[Statement, Fix]

_MISLED = 0.05  # the chance that the values mislead altogether
_FEWEST = 10  # statements among which that chance is shared
_NOT_FIXED = 0.4  # the chance that no edit mends the faulty statement
_FIXED = 600  # how much likelier a passing edit is at the faulty statement than at another
_AVOIDED = 3  # the same, for an edit that may only take another branch round the fault
_MADE_UP_FOR = 60  # the same, for a fault that seems to lie outside the port, as in an adapter
_RIVAL = 0.25  # of a fixed statement's chance, from which another is searched too
# Once a fix is known, the least odds of the edits that are still tried: at a likely statement; and
# at one that it may make up for, by whether the first wrong value is plain or is clearly wrong.
_AT_LIKELY, _BESIDE_PLAIN, _BESIDE_CLEAR = 0.005, 0.05, 0.14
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
    # To do a function's work in its place mends a fault in that function just as well.
    inside = {one: bypassed(inquiry, one, fix.dropped) for one, fix in fixes.items()}
    fixes = {one: fix for one, fix in fixes.items() if inside[one].isdisjoint(fixes)}
    fixes, gaps = _nearest(traces, search, fixes, best)
    chances = chances if best in fixes and inquiry.is_tested(best) else doubted
    weights = {one: chance * _NOT_FIXED for one, chance in chances.items()}
    weights |= {one: chances[one] * _AVOIDED for one in avoiding}
    together = _FIXED * sum(chances[one] for one in fixes)
    for one, share in _shares(inquiry, fixes, gaps, chances).items():
        weights |= dict.fromkeys([one, *inside[one]], together * share)
    elsewhere = 1 - sum(chances.values())
    is_made_up_for = fixes and elsewhere > chances[best]
    total = sum(weights.values()) + elsewhere * (_MADE_UP_FOR if is_made_up_for else _NOT_FIXED)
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
    fix = search.next_fix()
    while fix:
        (avoiding if fix.statement in detours else fixes)[fix.statement] = fix
        if len(fixes) == _MOST_FIXES:
            break
        beside = (rival for one in fixes for rival in rivals(inquiry, one))
        among = dict.fromkeys(beside, _BESIDE_CLEAR if is_clear else _BESIDE_PLAIN)
        least = _RIVAL * max(chances[one] for one in fixes or avoiding)
        among |= {one: _AT_LIKELY for one, chance in chances.items() if chance > least}
        among = {one: odds for one, odds in among.items() if one not in fixes | avoiding}
        fix = search.next_fix(among, RIVAL_SECONDS)
    return avoiding, fixes


def _nearest(
    traces: Traces, search: FixSearch, fixes: Fixes, best: Statement
) -> tuple[Fixes, dict[Statement, int]]:
    """The fixes with their gaps. If the likeliest statement's is not least, it gets more tries."""
    # A long loop would take too long to follow again, and probes find their functions by line.
    if len(fixes) < 2 or traces.is_partial or any(fix.moves_lines for fix in fixes.values()):
        return fixes, dict.fromkeys(fixes, 0)
    gaps = {one: _gap(traces, fix) for one, fix in fixes.items()}
    for _ in range(_MOST_FIXES if best in fixes else 0):
        if gaps[best] == min(gaps.values()):
            break
        if not (other := search.next_fix({best: _AT_LIKELY}, RIVAL_SECONDS)):
            break
        if not other.moves_lines and (gap := _gap(traces, other)) < gaps[best]:
            fixes, gaps[best] = fixes | {best: other}, gap
    return fixes, gaps


def _shares(
    inquiry: Inquiry, fixes: Fixes, gaps: Mapping[Statement, int], chances: Chances
) -> dict[Statement, float]:
    """How likely each fix is to be at the fault, if one is.

    Each mends the results, but one that makes up for a fault leaves wrong values on the way.
    Both statements are then known to matter, so the first ranking counts for less.
    """
    flow = inquiry.flow
    feeding = {
        flow.maker(earlier)
        for one in fixes
        for earlier in flow.ancestors(inquiry.probe_of(one)) - flow.right
        if flow.maker(earlier) != one
    }
    weights = {}
    for one, fix in fixes.items():
        chance = max(chances[one], _LEAST_FEEDING if one in feeding else _LEAST)
        further = min(gaps[one] - min(gaps.values()), _FURTHEST)
        weights[one] = chance**0.6 * fix.odds**0.3 * _FURTHER**further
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
        if one.fit is Fit.SAME and (series.is_telling or len(one.others) == 1)
    }
    read = {source for sources in port.sources.values() for source in sources}
    unread = [one for one in port.sources if one.role == "result" and one.sets and one not in read]
    called = {one.statement.source for one in port.sources if one.role == "input"}
    return len(odd) + len(unread) - len(found) - len(called)
