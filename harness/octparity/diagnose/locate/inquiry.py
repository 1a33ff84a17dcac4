"""What the values of both sides say about the port's statements."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from octparity.diagnose.locate.counterparts import Fit
from octparity.diagnose.locate.flow import Flow
from octparity.diagnose.locate.passing import fits_in_passing
from octparity.diagnose.locate.ranking import Evidence, first_wrong, rank
from octparity.diagnose.locate.repairs import find_repairs
from octparity.diagnose.locate.resemblance import Resemblance
from octparity.diagnose.locate.traces import Traces
from octparity.diagnose.suspect import Statement, Suspect
from octparity.diagnose.trace.following import FollowedPort
from octparity.diagnose.trace.probe import Probe
from octparity.diagnose.trace.series import Series
from octparity.values.model import Array

_SURE = 0.9  # the chance from which the cases that pass are not consulted


class Inquiry:
    """The statements that ran, ranked by their values, and what is known of each."""

    def __init__(self, traces: Traces, followed: FollowedPort) -> None:
        self.traces = traces
        self.flow = Flow(traces)
        self.resemblance = Resemblance(self.flow)
        self._repairs = find_repairs(self.flow, self.resemblance, followed)
        self.evidence = Evidence(self._repairs, {})
        self.ranking = rank(self.flow, self.evidence)
        if max(self.ranking.statements.values(), default=1) < _SURE and not traces.is_partial:
            self.evidence = Evidence(self._repairs, fits_in_passing(traces, followed))
            self.ranking = rank(self.flow, self.evidence)

    def probe_of(self, statement: Statement) -> Probe:
        """The one of a statement's values that is most likely to be the first wrong."""
        own = (probe for probe in self.flow.sources if self.flow.maker(probe) == statement)
        return max(own, key=lambda probe: (self.ranking.probes.get(probe, -1), probe.number))

    @cached_property
    def names(self) -> dict[str, list[str]]:
        """For the original's variables and expressions, the port's that had the same values."""
        names: defaultdict[str, list[str]] = defaultdict(list)
        for probe, match in self.flow.matches.items():
            for other in match.others if match.fit is Fit.SAME and probe.name else ():
                if other.site.name and probe.name not in names[other.site.name]:
                    names[other.site.name].append(probe.name)
        return dict(names)

    def suspect(self, statement: Statement) -> tuple[Suspect, int | None]:
        """A statement with its counterpart, and the time in the original at which they part."""
        flow, probe = self.flow, self.probe_of(statement)
        if not (series := flow.series.get(probe)):
            return Suspect(statement, probe.name), None
        first = first_wrong(flow, self.evidence, probe)
        inputs = tuple(_at(flow.series[one], series.times[first]) for one in flow.inputs(probe))
        other, values = self.counterpart(probe)
        if not other or not other.site.statement.line:
            return Suspect(statement, probe.name, actual=series.values[first], inputs=inputs), None
        name = other.site.name if other.is_named else ""
        if other in self.traces.partings and len(series.values) == 1:
            found = Suspect(statement, probe.name, other.site.statement, name, inputs=inputs)
            return found, other.times[self.traces.partings[other]]
        if not self._repairs.get(probe) and values[0].shape == series.values[0].shape:
            first = self.traces.counterparts.first_difference(series, values)
            first = min(first, len(series.values) - 1)
        expected = values[min(first, len(values) - 1)]
        place = first
        if len(values) != len(other.values):
            place = other.holding(int(series.ends[first]) - 1) if len(series.values) > 1 else 0
        found = Suspect(
            statement,
            probe.name,
            other.site.statement,
            name,
            expected,
            series.values[first],
            inputs,
        )
        return found, other.times[min(place, len(other.times) - 1)]

    def line_of(self, statement: Statement) -> int:
        """The line of a long statement on which its first odd value is computed."""
        probe = self.probe_of(statement)
        own = (one for one in self.flow.ancestors(probe) if one.statement == statement and one.node)
        odd = [one for one in own if self.flow.is_odd(one) and one not in self.flow.cleared]
        first = min(odd, key=self.flow.first_time, default=probe)
        return min(max(getattr(first.node, "lineno", 0), statement.line), statement.last_line)

    def has_counterpart(self, statement: Statement) -> bool:
        """Whether the original's statement that goes with it is more than a guess."""
        probe = self.probe_of(statement)
        if probe not in self.flow.series or not (other := self.counterpart(probe)[0]):
            return False
        match, series = self.flow.matches[probe], self.flow.series[probe]
        is_alike = other in match.others or other in self.flow.namesakes(probe)
        if self._repairs.get(probe) or (is_alike and series.is_telling):
            return True
        return match.fit is Fit.ABSENT and other.size == series.size > 1

    def is_tested(self, statement: Statement) -> bool:
        """Whether the case against it is more than a value that the original does not have."""
        probe = self.probe_of(statement)
        if self._repairs.get(probe) or self.flow.is_truncated(probe):
            return True
        return probe is self.flow.raised if self.flow.raised else self.has_counterpart(statement)

    def counterpart(self, probe: Probe) -> tuple[Series | None, list[Array]]:
        """The original's series that a probe's was meant to be, and its values, laid out alike."""
        return self.resemblance.counterpart(probe, self._repairs.get(probe))


def _at(series: Series, time: int) -> Array:
    """The value that a series had at a time."""
    return np.atleast_1d(series.values[max(int(np.searchsorted(series.times, time)) - 1, 0)])
