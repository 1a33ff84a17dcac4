"""The original's answers from a running Octave."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from octparity.errors import CannotCarry
from octparity.original.asking import by_place, refused
from octparity.original.location import Location, location_of
from octparity.original.octave.bridge import Bridge, Run
from octparity.original.octave.capture import capture
from octparity.original.octave.copies import Copies, Observer
from octparity.original.octave.coverage import Coverage
from octparity.original.octave.job import Job, Lessons
from octparity.original.octave.link import Link
from octparity.original.octave.mirror import Mirror
from octparity.original.octave.output_counts import unchecked_outputs
from octparity.original.octave.problems import is_wrong_count, miscalled
from octparity.original.protocol import Answers, Calls, Ending, Request, Watch, observe, request_for
from octparity.runner.options import Options
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Problem


class Live:
    """Octave, as an `Original`. It starts when first needed, unless `link` has started it."""

    is_live = True

    def __init__(self, options: Options, scratch: Path, link: Link | None = None) -> None:
        self.lookahead = options.jobs
        self._options = options
        self._scratch = scratch
        self._link = link
        self._coverage = Coverage()
        self._lessons: defaultdict[Location, Lessons] = defaultdict(Lessons)
        self._mirror_numbers = itertools.count()
        self._spare_mirrors: list[Mirror] = []

    def ask(self, request: Request) -> Iterator[Answers]:
        """Start on a request. The iterator gives its observations in order."""
        location = location_of(request.pair)
        if problem := miscalled(request.pair, location):
            return refused(request, problem)
        copies = self._copies_for(request)
        try:
            started = [
                self._bridge.start(Job(part, place, copies, self._lessons[location]))
                for part, place in by_place(request, location)
            ]
        except CannotCarry as error:
            return refused(request, Problem("not-carried", str(error)))
        return self._answers(itertools.chain(*started), request, copies)

    def calls_in(
        self, driver: Path, pairs: Sequence[Pair], traced: bool = False
    ) -> Mapping[Pair, Calls]:
        """Run a .m driver once, and keep its calls to each pair's original."""
        mirror = self._empty_mirror()
        calls = capture(self._bridge, mirror, driver, pairs, traced)
        self._spare_mirrors.append(mirror)
        return {
            pair: replace(
                self._without_miscalls(pair, found),
                problem=unchecked_outputs(self, pair, found) or found.problem,
            )
            for pair, found in calls.items()
        }

    def made_cases(self, pair: Pair, make: Callable[[], list[Case]]) -> list[Case]:
        """The cases of a search or of drivers."""
        return make()

    def versions(self) -> dict[str, str]:
        """Of Octave and its BLAS, once it has answered."""
        return dict(self._link.versions) if self._link else {}

    def finish(self, ending: Ending) -> list[str]:
        """Nothing is kept."""
        return []

    def close(self) -> None:
        """End Octave, and remove its files."""
        if self._link:
            self._link.close()

    @cached_property
    def _bridge(self) -> Bridge:
        options = self._options
        self._link = self._link or Link(
            options.octave, options.jobs, options.octave_log, self._scratch
        )
        return Bridge(self._link)

    @cached_property
    def _rewritten(self) -> Copies:
        return Copies(self._empty_mirror())

    @cached_property
    def _covered(self) -> Copies:
        content, observer = self._coverage.instrumented, Observer("octparity_ran")
        return Copies(self._empty_mirror(), _every_file, content, observer)

    def _watched(self, watch: Watch) -> Copies:
        observer = Observer(watch.observer, watch.settings, watch.folder)
        return Copies(self._empty_mirror(), _every_file, watch.instrumented, observer)

    def _without_miscalls(self, pair: Pair, calls: Calls) -> Calls:
        """Tests such as `%!error f()` check the count of arguments, which is no case for a port."""
        raising = [case for case in calls.cases if case.raises]
        if not raising:
            return calls
        seen = observe(self, request_for(pair, raising, aside=True))
        miscalls = {
            case.id
            for case, one in zip(raising, seen, strict=True)
            if one.problem
            and one.problem.kind == "broken"
            and is_wrong_count(one.problem.identifier, one.problem.message)
        }
        reason = "the driver gave the wrong number of arguments"
        cases = [case.replace(skip=reason) if case.id in miscalls else case for case in calls.cases]
        return replace(calls, cases=cases)

    def _copies_for(self, request: Request) -> Copies:
        if request.watch:
            return self._watched(request.watch)
        return self._covered if self._is_covered(request) else self._rewritten

    def _is_covered(self, request: Request) -> bool:
        is_experiment = request.aside or request.nudge or request.watch
        return self._options.measures_coverage and not is_experiment

    def _empty_mirror(self) -> Mirror:
        if not self._spare_mirrors:
            return Mirror(self._bridge.link.scratch / f"mirror{next(self._mirror_numbers)}")
        mirror = self._spare_mirrors.pop()
        for file in list(mirror.copied):
            mirror.remove(file)
        return mirror

    def _answers(self, runs: Iterator[Run], request: Request, copies: Copies) -> Iterator[Answers]:
        for run in runs:
            coverage = {}
            if self._is_covered(request):
                numbers = [] if run.observed is None else run.observed.astype(int).flat
                coverage = self._coverage.take(map(int, numbers), run.named)
            watched = run.observed if request.watch else None
            yield Answers(
                run.observations, run.seconds, run.nbytes, coverage, watched, run.ran, run.entered
            )
        if request.watch:
            self._spare_mirrors.append(copies.mirror)


def _every_file(_: object) -> bool:
    return True
