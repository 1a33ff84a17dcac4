"""--explain: name the port's faulty statement, say why, and offer a fix that was tested."""

import logging
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from octparity.diagnose.catalogue import trap_for
from octparity.diagnose.experiment import Experiment
from octparity.diagnose.fix import Fix, FixSearch
from octparity.diagnose.hints import hints_on_values
from octparity.diagnose.locate.fixing import with_fixes
from octparity.diagnose.locate.inquiry import Inquiry
from octparity.diagnose.locate.traces import Traces, closest
from octparity.diagnose.locate.wording import cause, line_in, place, shown_values
from octparity.diagnose.suspect import Statement, Suspect
from octparity.diagnose.trace.following import FollowedPort
from octparity.diagnose.trace.original_trace import NotFollowed, trace_original
from octparity.diagnose.trace.passes import Schedule
from octparity.results import Explanation, Hint

log = logging.getLogger(__name__)

_SURE_ENOUGH = 2 / 3  # the chance from which a line is named
_WORTH_LISTING = 0.03
_MOST_LISTED = 5
_MOST_DETAILED = 8


def explain(experiment: Experiment) -> Explanation:
    """Where and why a failing case goes wrong. `port` is left empty unless one line stands out."""
    if not experiment.location.entry:
        return _by_fix_alone(experiment, "The original is one of Octave's own functions.")
    if not experiment.is_live:
        return _by_fix_alone(experiment, "Following the original needs a live Octave.")
    with np.errstate(all="ignore"):
        schedule = Schedule.first()
        try:
            original = trace_original(experiment, experiment.case, schedule)
            followed = FollowedPort(experiment, original.functions)
            if not followed.program.copies:
                return Explanation("The port has no Python source of your own to follow.")
            traces = closest(Traces.of(experiment, followed, schedule, original), followed)
        except NotFollowed as problem:
            found = _by_fix_alone(experiment, "The original could not be followed.")
            return replace(found, gave_up=str(problem))
        return _concluded(Inquiry(traces, followed))


def _concluded(inquiry: Inquiry) -> Explanation:
    traces, chances = inquiry.traces, inquiry.ranking.statements
    detailed = {one: inquiry.suspect(one) for one in list(chances)[:_MOST_DETAILED]}
    suspects = [detailed[one][0] if one in detailed else Suspect(one) for one in chances]
    suspects = [replace(one, names=inquiry.names) for one in suspects]
    chances, fixes = with_fixes(inquiry, suspects)
    log.debug("chances: %s", [f"line {one.line}: {it:.3f}" for one, it in chances.items()][:9])
    fix = next((fixes[one] for one in chances if one in fixes), None)
    best = next(iter(chances), None)
    if not best or chances[best] < _SURE_ENOUGH:
        return _unsure(inquiry, chances, fix)
    if best not in fixes and not inquiry.is_tested(best):
        return _unsure(inquiry, chances, fix)
    suspect, time = detailed.get(best) or inquiry.suspect(best)
    if not inquiry.has_counterpart(best):
        suspect, time = Suspect(best, suspect.variable), None
    expected, actual = shown_values(suspect)
    original = None
    if suspect.original:
        original = place(suspect.original, suspect.original_variable, expected)
    line = fixes[best].line if best in fixes else inquiry.line_of(best)
    port = place(line_in(best, line), suspect.variable, actual)
    return Explanation(
        cause(inquiry, suspect, fix),
        original,
        port,
        traces.original.passes(time) if time is not None else [],
        hints=_hints(suspect, fixes.get(best)),
        fix=fix.diff if fix else "",
    )


def _hints(suspect: Suspect, fix: Fix | None) -> list[Hint]:
    hints = []
    if suspect.expected is not None and suspect.actual is not None:
        expected, actual = np.atleast_1d(suspect.expected, suspect.actual)
        hints += hints_on_values(expected, actual, suspect.inputs)
    if fix and fix.reason:
        hints.append(Hint("trap", fix.reason))
    elif not fix and suspect.original:
        trap = trap_for(suspect.original.source, suspect.port.source, suspect.inputs)
        hints += [trap] if trap else []
    return hints


def _unsure(inquiry: Inquiry, chances: Mapping[Statement, float], fix: Fix | None) -> Explanation:
    likely = [one for one, chance in chances.items() if chance >= _WORTH_LISTING]
    suspects = [place(one, inquiry.probe_of(one).name) for one in likely[:_MOST_LISTED]]
    message = "No one line of the port stands out."
    if sum(chances.values()) < 1 - _SURE_ENOUGH:
        message += " The fault may be a step that is missing, or lie outside the port's own code."
    is_cut = inquiry.traces.original.is_cut or inquiry.traces.port.is_cut
    return Explanation(
        message,
        gave_up="there were too many values to keep them all" if is_cut else "",
        suspects=suspects,
        fix=fix.diff if fix else "",
    )


def _by_fix_alone(experiment: Experiment, why: str) -> Explanation:
    """With no values to go by, an edit that passes may only make up for a fault elsewhere."""
    entry = experiment.location.entry
    fix = FixSearch(experiment, [], [entry.path] if entry else []).next_fix()
    message = f"{why} The two sides' values could not be compared line by line."
    if not fix:
        return Explanation(message)
    hints = [Hint("trap", fix.reason)] if fix.reason else []
    return Explanation(message, suspects=[place(fix.statement)], hints=hints, fix=fix.diff)
