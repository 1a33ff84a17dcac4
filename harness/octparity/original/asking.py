"""What Octave and MATLAB alike do with a request before they run it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from octparity.original.location import Location
from octparity.original.protocol import Answers, Request
from octparity.values.nudge import nudged
from octparity.values.observation import Observation, Problem


def refused(request: Request, problem: Problem) -> Iterator[Answers]:
    """The same problem for every case."""
    return iter([Answers([Observation(problem=problem) for _ in request.cases])])


def by_place(request: Request, location: Location) -> Iterator[tuple[Request, Location]]:
    """The request in the parts that run in one place each, with its nudge applied.

    A captured call runs in the folder, and with the path, that its driver gave it.
    """
    start, arguments = 0, request.arguments
    if request.nudge:
        arguments = [nudged(args, request.nudge) for args in arguments]
    for (folder, path), cases in groupby(request.cases, attrgetter("folder", "path")):
        part = slice(start, start := start + len(list(cases)))
        folders = tuple(dict.fromkeys((*location.folders, *path)))
        yield (
            replace(request, cases=request.cases[part], arguments=arguments[part]),
            replace(location, folders=folders, cwd=folder or location.cwd),
        )
