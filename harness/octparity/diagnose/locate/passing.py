"""The cases that pass, as evidence.

They show which statements can do no harm, and which values never have a counterpart.
"""

from contextlib import suppress

from octparity.diagnose.locate.counterparts import Fit
from octparity.diagnose.locate.traces import Traces
from octparity.diagnose.trace.following import FollowedPort
from octparity.diagnose.trace.original_trace import NotFollowed
from octparity.diagnose.trace.port_trace import Recorder
from octparity.diagnose.trace.probe import Probe

_MOST_CASES = 10


def fits_in_passing(traces: Traces, followed: FollowedPort) -> dict[Probe, Fit | None]:
    """The probes that such cases run, with the fit of each in the case that runs the most."""
    experiment, schedule = traces.experiment, traces.schedule
    others = [one for one in experiment.answered_cases if one[0].id != experiment.case.id]
    runs = []
    for case, answer in others[:_MOST_CASES]:
        seen = experiment.call(None, case, answer)
        if not answer.problem and experiment.agrees(case, answer, seen):
            recorder = Recorder(followed.program, schedule)
            followed.call(recorder, experiment.pair.timeout, case=case, original=answer)
            runs.append((set(recorder.trace().times), (case, answer)))
    fits: dict[Probe, Fit | None] = {probe: None for ran, _ in runs for probe in ran}
    if runs:
        _, fullest = max(runs, key=lambda run: len(run[0]))
        with suppress(NotFollowed):
            there = Traces.of(experiment, followed, schedule, other=fullest)
            telling = (probe for probe, series in there.port.series.items() if series.is_telling)
            fits |= {probe: there.matches[probe].fit for probe in telling}
    return fits
