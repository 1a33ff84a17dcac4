"""Whether a pair checks the outputs that a driver asked for, which may be more or fewer.

A captured call is run again for the pair's number of outputs, since a port has only one form.
"""

from collections.abc import Sequence

from octparity.compare.structure import Comparison
from octparity.compare.verdict import Verdict
from octparity.limits import MAX_CALLS_RECOUNTED
from octparity.original.location import location_of
from octparity.original.protocol import Calls, Original, observe, request_for
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Problem

_COUNTS_OUTPUTS = frozenset({"nargout", "isargout", "varargout"})


def unchecked_outputs(original: Original, pair: Pair, calls: Calls) -> Problem | None:
    """What the driver got that no case compares, unless `nout=` has declared the number."""
    location = location_of(pair)
    function, source = location.function, location.entry
    if pair.nout is not None or not (function and source and source.words & _COUNTS_OUTPUTS):
        return None
    compared = len(location.output_names or function.outputs)
    by_count: dict[int, list[Case]] = {}
    for case, count in zip(calls.cases, calls.outputs_asked, strict=True):
        if not (case.raises or case.skip):
            by_count.setdefault(count, []).append(case)
    if (most := max(by_count, default=0)) > compared:
        message = (
            f"the driver takes {most} outputs of {location.name}, and the pair compares "
            f"{compared}. Say how many to compare with nout="
        )
        return Problem("not-carried", message)
    for count, cases in sorted(by_count.items()):
        sample = cases[:: len(cases) // MAX_CALLS_RECOUNTED + 1]
        if 0 < count < compared and _answers_otherwise(original, pair, sample, count):
            message = (
                f"the driver takes {count} of the {compared} outputs of {location.name}, which "
                f"then gives other values. Give this Pair nout={compared}, and check that form in "
                f"another with nout={count}"
            )
            return Problem("not-carried", message)
    return None


def _answers_otherwise(original: Original, pair: Pair, cases: Sequence[Case], count: int) -> bool:
    comparison, verdict, scope = Comparison(), Verdict(), pair.scope.among_ports()
    forms = pair, pair.replace(nout=count)
    whole, fewer = (observe(original, request_for(one, cases, aside=True)) for one in forms)
    for ours, drivers in zip(whole, fewer, strict=True):
        if not (ours.problem or drivers.problem):
            for place, output in enumerate(drivers.outputs):
                name = pair.output_name(place)
                comparison.add(
                    ours.outputs[place], output, (None, name, ""), scope.at(name), verdict
                )
    comparison.finish()
    return any(one.kind != "unreadable" for one in verdict.differences)
