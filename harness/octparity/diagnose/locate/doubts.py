"""The other statements that could be at fault, where one stands out.

It may only be the first to use a wrong value that looked right where it was made, since an index,
a mask or a copy may equal one of the original's values and be the wrong one.
"""

from collections.abc import Collection, Iterator
from itertools import filterfalse

from octparity.diagnose.locate.counterparts import Fit
from octparity.diagnose.locate.flow import called_name
from octparity.diagnose.locate.inquiry import Inquiry
from octparity.diagnose.suspect import Statement
from octparity.diagnose.trace.probe import Probe
from octparity.diagnose.trace.series import Series

_MOST_DOUBTFUL, _MOST_RIVALS = 4, 6
# The chance of a fault in the inputs that are not shown to be right, with a sign of it and without.
_GRAVE, _SLIGHT = 0.5, 0.2


def doubts_about(inquiry: Inquiry, statement: Statement) -> dict[Statement, float]:
    """The shares of a statement's chance that go to those which led up to it."""
    flow, probe = inquiry.flow, inquiry.probe_of(statement)
    if flow.is_truncated(probe):
        return {}  # the loss was seen here, whatever it was given
    signs = flow.skipping(probe)
    if not inquiry.is_tested(statement):
        if flow.raised:
            signs += [flow.raised, *_unproven(inquiry, flow.raised)]
        signs += [test for test in probe.controls[-2:] if test in flow.sources]
    if probe in flow.series and flow.is_unchanged(probe) and probe.role == "part":
        signs += flow.inputs(probe)  # it only hands their value on
    unproven = list(_unproven(inquiry, probe))
    makers = _makers(inquiry, [*signs, *unproven], statement)[:_MOST_DOUBTFUL]
    # The ranking has already weighed the values that look odd.
    unweighed = {flow.maker(one) for one in (*signs, *filterfalse(flow.is_odd, unproven))}
    is_grave = (
        signs
        or any(one in flow.series and one.action == "read" for one in unproven)
        or any(one not in flow.series and one.action == "compute" for one in _given(inquiry, probe))
        or _lacks_an_input(inquiry, probe)
    )
    return {
        one: (_GRAVE if is_grave else _SLIGHT) / len(makers) for one in makers if one in unweighed
    }


def rivals(inquiry: Inquiry, statement: Statement) -> list[Statement]:
    """Those whose fault an edit of this statement could make up for."""
    flow, probe = inquiry.flow, inquiry.probe_of(statement)
    tests = [test for test in probe.controls[-2:] if test in flow.sources.keys() - flow.right]
    users = []
    if probe in flow.matches and flow.matches[probe].fit in (Fit.SAME, Fit.AMONG):
        users = [one for one in flow.handed_on if probe in flow.inputs(one)]
        users = [one for one in users if one.statement != statement]
    parameters = [one for one in _given(inquiry, probe) if one.role == "input"]
    arguments = sorted({one for it in parameters for one in flow.sources[it]}, key=flow.first_time)
    earlier = [*tests, *flow.skipping(probe), *arguments, *_unproven(inquiry, probe)]
    return _makers(inquiry, [*users[:2], *earlier], statement)[:_MOST_RIVALS]


def ways_round(inquiry: Inquiry) -> set[Statement]:
    """The tests, made once, whose branch computed values that are right."""
    flow = inquiry.flow
    passed = {test for one in flow.right for test in one.controls}
    once = (test for test in passed if test.role == "test" and len(flow.times.get(test, ())) == 1)
    return {test.statement for test in once}


def bypassed(inquiry: Inquiry, statement: Statement, dropped: Collection[str]) -> set[Statement]:
    """The `return`s of the port's own functions that an edit of a statement no longer calls.

    Those that gave a right value are left out.
    """
    flow = inquiry.flow
    calls = (one for one in flow.sources if one.statement == statement)
    return {
        source.statement
        for call in calls
        for source in flow.sources[call] - flow.right
        if source.is_returned and source.statement != statement and called_name(call) in dropped
    }


def _makers(inquiry: Inquiry, probes: list[Probe], besides: Statement) -> list[Statement]:
    makers = dict.fromkeys(map(inquiry.flow.maker, probes))
    return [one for one in makers if one != besides]


def _given(inquiry: Inquiry, probe: Probe) -> set[Probe]:
    """What set the variables that are the very operands of a probe."""
    sources = inquiry.flow.sources
    return {setter for one in sources[probe] if one.action == "read" for setter in sources[one]}


def _counterpart(inquiry: Inquiry, probe: Probe) -> Series | None:
    is_paired = probe in inquiry.flow.series and inquiry.has_counterpart(inquiry.flow.maker(probe))
    return inquiry.counterpart(probe)[0] if is_paired else None


def _lacks_an_input(inquiry: Inquiry, probe: Probe) -> bool:
    """Whether the original's statement starts from a value that the port does not have."""
    if not (other := _counterpart(inquiry, probe)):
        return False
    resemblance = inquiry.resemblance
    return any(one not in resemblance.found for one in resemblance.first_inputs(other))


def _unproven(inquiry: Inquiry, probe: Probe) -> Iterator[Probe]:
    """The values that went into a probe's and are not shown to be right, the nearest first."""
    flow, statement = inquiry.flow, inquiry.flow.maker(probe)
    other = _counterpart(inquiry, probe)
    # If a wrong value went into a right one, then to have done so shows nothing.
    is_wrong = flow.is_odd(probe) or inquiry.evidence.repairs.get(probe)
    cleared = set() if probe in flow.cleared and is_wrong else flow.cleared
    reached = [probe]
    for user in reached:
        for one in sorted(flow.sources[user], key=flow.first_time, reverse=True):
            is_handed_on = flow.maker(one) == statement or one.role in ("input", "part")
            if one in reached or one in cleared:
                continue
            if not _is_the_originals(inquiry, one, None if is_handed_on else other):
                reached.append(one)
                yield from [] if is_handed_on else [one]


def _is_the_originals(inquiry: Inquiry, probe: Probe, user: Series | None) -> bool:
    """Whether it equals its namesake, or a variable that the original's `user` is made from."""
    if probe.role == "literal":
        return True
    match = inquiry.flow.matches.get(probe)
    if not match or match.fit is not Fit.SAME or probe.role == "part":
        return False
    if set(inquiry.traces.counterparts.namesakes(inquiry.flow.series[probe])) & set(match.others):
        return True
    names = {one.site.name for one in match.others if one.is_named}
    return user is not None and inquiry.resemblance.is_made_from(user, names)
