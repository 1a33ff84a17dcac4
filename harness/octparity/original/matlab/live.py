"""The original's answers from MATLAB."""

import itertools
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from octparity.errors import CannotCarry, SetupError
from octparity.original.asking import by_place, refused
from octparity.original.location import location_of
from octparity.original.matlab.batch import batch_for
from octparity.original.matlab.elsewhere import Elsewhere
from octparity.original.matlab.program import Program, find_matlab
from octparity.original.octave.problems import miscalled
from octparity.original.protocol import Answers, Calls, Ending, Request
from octparity.runner.options import Options
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Problem


class Matlab:
    """Runs the user's files as they are, with no stand-ins and no rewriting."""

    lookahead = 2

    def __init__(self, options: Options, scratch: Path) -> None:
        self._matlab: Program | Elsewhere
        if options.matlab and options.matlab_job:
            raise SetupError(
                "give --matlab for a MATLAB here or --matlab-job for another, not both"
            )
        if options.matlab:
            folder = Path(tempfile.mkdtemp(prefix="matlab-", dir=scratch)).resolve()
            self._matlab = Program(find_matlab(options.matlab), folder)
        else:
            assert options.matlab_job
            self._matlab = Elsewhere(options.matlab_job.absolute())
        self.is_live = self._matlab.is_live

    def ask(self, request: Request) -> Iterator[Answers]:
        """Start on a request. The iterator gives its observations in order."""
        location = location_of(request.pair)
        if problem := _unsupported(request) or miscalled(request.pair, location):
            return refused(request, problem)
        try:
            batches = list(itertools.starmap(batch_for, by_place(request, location)))
        except CannotCarry as error:
            return refused(request, Problem("not-recorded", str(error)))
        return itertools.chain(*map(self._matlab.ask, batches))

    def calls_in(
        self, driver: Path, pairs: Sequence[Pair], traced: bool = False
    ) -> Mapping[Pair, Calls]:
        """Refused, since a driver's calls are seen only in Octave."""
        message = (
            "only Octave can collect the calls of a .m driver. Record this pair without MATLAB, "
            "list its cases, or give calls_in the port's own Python tests"
        )
        return dict.fromkeys(pairs, Calls([], Problem("not-recorded", message)))

    def made_cases(self, pair: Pair, make: Callable[[], list[Case]]) -> list[Case]:
        """The cases of a search or of Python drivers."""
        return make()

    def versions(self) -> dict[str, str]:
        """MATLAB's, once it has answered."""
        return {"matlab": self._matlab.version} if self._matlab.version else {}

    def finish(self, ending: Ending) -> list[str]:
        """How to run the job, if it is waiting to be run."""
        return self._matlab.remarks()

    def close(self) -> None:
        """End MATLAB, if it was started."""
        self._matlab.close()


def _unsupported(request: Request) -> Problem | None:
    """Such a case is never recorded, nor excused as a known difference."""
    pair = request.pair
    for is_wanted, what in (
        (pair.figures, "figures=True"),
        (any(case.files for case in request.cases), "a call on files that its driver made"),
        (request.watch, "looking inside the original"),
    ):
        if is_wanted:
            return Problem("not-recorded", f"{what} needs Octave. Run this pair without MATLAB")
    return None
