"""The other statements that could be at fault, where one stands out."""

from collections.abc import Iterator

from octparity.diagnose.locate.counterparts import Fit
from octparity.diagnose.locate.inquiry import Inquiry
from octparity.diagnose.suspect import Statement
from octparity.diagnose.trace.probe import Probe
from octparity.diagnose.trace.series import Series

_MOST_DOUBTFUL = 4


def doubtful_inputs(inquiry: Inquiry, statement: Statement) -> list[Statement]:
    """Those that gave it a value which is not shown to be right, the nearest first.

    An index, a mask or a copy may equal one of the original's values and be the wrong one.
    """
    flow, probe = inquiry.flow, inquiry.probe_of(statement)
    if flow.is_truncated(probe):
        return []  # the loss was seen here, whatever it was given
    doubtful = flow.skipping(probe)
    if not inquiry.is_tested(statement):
        if flow.raised:
            doubtful += [flow.raised, *_unproven(inquiry, flow.raised)]
        doubtful += [test for test in probe.controls[-1:] if test in flow.sources]
    if probe in flow.series and flow.is_unchanged(probe) and probe.role == "part":
        doubtful += flow.inputs(probe)  # it only hands their value on
    makers = dict.fromkeys(map(flow.maker, [*doubtful, *_unproven(inquiry, probe)]))
    return [one for one in makers if one != statement][:_MOST_DOUBTFUL]


def ways_round(inquiry: Inquiry, statement: Statement) -> set[Statement]:
    """The tests, made once, that led to a wrong value by a branch that also has right ones."""
    flow, probe = inquiry.flow, inquiry.probe_of(statement)
    if not (inquiry.evidence.repairs.get(probe) and flow.is_odd(probe)):
        return set()
    passed = {test for one in flow.right if one.role == "result" for test in one.controls}
    tests = (test for test in passed.intersection(probe.controls) if test.role == "test")
    return {test.statement for test in tests if len(flow.times.get(test, ())) == 1}


def _unproven(inquiry: Inquiry, probe: Probe) -> Iterator[Probe]:
    flow, statement = inquiry.flow, inquiry.flow.maker(probe)
    is_paired = probe in flow.series and inquiry.has_counterpart(statement)
    other = inquiry.counterpart(probe)[0] if is_paired else None
    reached = [probe]
    for user in reached:
        for one in sorted(flow.sources[user], key=flow.first_time, reverse=True):
            is_handed_on = flow.maker(one) == statement or one.role in ("input", "part")
            if one not in reached and not _is_shown_right(
                inquiry, one, None if is_handed_on else other
            ):
                reached.append(one)
                yield from [] if is_handed_on else [one]


def _is_shown_right(inquiry: Inquiry, probe: Probe, user: Series | None) -> bool:
    """`user` is the original's counterpart of the statement that takes the value."""
    flow = inquiry.flow
    if probe in flow.cleared or probe.role == "literal":
        return True
    match = flow.matches.get(probe)
    if not match or match.fit is not Fit.SAME or probe.role in ("input", "part"):
        return False
    if set(flow.namesakes(probe)) & set(match.others):
        return True
    names = {one.site.name for one in match.others if one.is_named}
    return user is not None and inquiry.resemblance.is_made_from(user, names)
