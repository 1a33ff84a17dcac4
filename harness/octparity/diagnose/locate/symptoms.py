"""Where in the port's trace the failure shows: at the wrong outputs, or where it raised."""

import ast
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from octparity.diagnose.locate.counterparts import Fit
from octparity.diagnose.locate.traces import Traces
from octparity.diagnose.trace.port_trace import PortTrace
from octparity.diagnose.trace.probe import Probe
from octparity.diagnose.trace.series import Series, numbers_in

_MOST_WRONG_OUTPUTS = 20


def wrong_outputs(traces: Traces) -> Iterator[Probe]:
    """For each array that differs, the last probe to have had it."""
    verdict, port = traces.experiment.verdict, traces.port
    latest_first = sorted(port.series, key=lambda probe: -port.times[probe][-1])
    wrong = zip(verdict.differences, verdict.evidence, strict=True) if verdict else ()
    for difference, evidence in islice(wrong, _MOST_WRONG_OUTPUTS):
        place = re.match(r"out(\d+)(?:\(|$)", difference.path)
        returned = _returned_at(port, int(place[1]) - 1) if place else []
        actual = evidence.actual
        if place and evidence.places is not None:  # it has only the entries of a sparse matrix
            outputs = traces.experiment.port.outputs
            actual = outputs[int(place[1]) - 1] if isinstance(outputs, tuple | list) else outputs
        if (numbers := numbers_in(actual)) is None:
            continue
        # Two outputs may have the same numbers.
        for probe in (*returned, *latest_first):
            site, values = port.series[probe].site, port.series[probe].values[-1:]
            if values[0].size != numbers.size:
                continue
            if Series(site, values, [0]).has_numbers_of(Series(site, [numbers], [0])):
                yield _setter(traces, probe)
                break


def raising_probe(traces: Traces) -> Probe | None:
    """One for the result that the port never gave. Its children are the operands that it had."""
    problem, port, last = traces.experiment.port.problem, traces.port, traces.port.last
    if not (problem and last):
        return None
    place = last.statement
    for probe in port.probes:
        one = probe.statement
        if one.file == Path(problem.file) and one.line <= problem.line <= one.last_line:
            place = one if probe.role != "input" and place.file == one.file else place
    own = [probe for probe in port.probes if probe.statement == place]
    # The operation that raised is the one whose last operand was the last thing seen.
    operands = last.parent.children if last.statement == place and last.parent else own
    seen = [probe for probe in operands if probe in port.sources]
    return Probe(-1, place, last.region, role="result", children=seen, controls=own[-1].controls)


def _returned_at(port: PortTrace, place: int) -> list[Probe]:
    """What the last `return` gave in one place, if that was numbers."""
    returned = (probe for probe in port.times if probe.is_returned)
    if not (last := max(returned, key=lambda probe: port.times[probe][-1], default=None)):
        return []
    items = last.children if isinstance(last.node, ast.Tuple) else [last]
    return [one for one in items[place : place + 1] if one in port.series]


def _setter(traces: Traces, probe: Probe) -> Probe:
    """For a variable that is only read, the statement that gave it its last value.

    If the original's variable of that name has that value too, it is the reading that is wrong.
    """
    port = traces.port
    setters = [one for one in port.sources[probe] if one in port.series and one.role != "input"]
    if probe.action != "read" or probe.sets or not setters:
        return probe
    setter = max(setters, key=lambda one: port.times[one][-1])
    match, namesakes = traces.matches[setter], traces.counterparts.namesakes(port.series[setter])
    latest = max(namesakes, key=lambda one: one.times[-1], default=None)
    return probe if match.fit is Fit.SAME and latest in match.others else setter
