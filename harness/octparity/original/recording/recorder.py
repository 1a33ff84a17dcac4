"""Recording the answers of a live original."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import orjson

from octparity.compare.noise import could_lean
from octparity.errors import CannotCarry
from octparity.original.location import location_of
from octparity.original.protocol import Answers, Calls, Ending, NoCases, Original, Request
from octparity.original.recording.dependencies import Tracer
from octparity.original.recording.disk import Disk
from octparity.original.recording.entries import (
    Entry,
    storable,
    stored_case,
    stored_channels,
    stored_observation,
)
from octparity.original.recording.faults import unrecordable
from octparity.original.recording.journal import Journal
from octparity.original.recording.keys import paths_elsewhere
from octparity.original.recording.lookup import Found, Lookup, SearchSize, not_recorded
from octparity.original.recording.places import ARGUMENT, Places
from octparity.original.recording.rounding import stored_floats
from octparity.original.recording.saving import save
from octparity.original.recording.store import path_for
from octparity.port.capture import reads_of
from octparity.source.mfile import names_in
from octparity.suite.cases import CallsIn, Case
from octparity.suite.pair import Pair
from octparity.values.nudge import NUDGES, can_nudge
from octparity.values.observation import Channels, Observation

Nudged = Mapping[int, list[Observation]]  # by a case's place in its request


class Recorder:
    """Passes on another original's answers, and keeps them with all that they depend on."""

    def __init__(self, inner: Original, scratch: Path, search: SearchSize | None = None) -> None:
        self.is_live, self.lookahead = inner.is_live, inner.lookahead
        self._inner, self._search = inner, search
        self._journal, self._disk = Journal(scratch), Disk()
        self._answers: dict[tuple[Path, str], int] = {}

    def ask(self, request: Request) -> Iterator[Answers]:
        if request.aside and self.is_live and not request.nudge:
            return self._inner.ask(request)
        lookup = Lookup(request.pair, self._disk)
        if request.aside:
            return self._again(request, lookup)
        tracer = self._tracer(request.pair, lookup)
        tracer.found.called |= names_in(request.texts)
        request = replace(request, traced=True)
        asked = self._inner.ask(request)
        # An original that answers late must be told now of all that may be wanted from it.
        early = None if self.is_live else self._nudge(request, range(len(request.cases)), tracer)
        return self._recorded(request, lookup, tracer, asked, early)

    def _again(self, request: Request, lookup: Lookup) -> Iterator[Answers]:
        """Answers that were given already, so that this run is judged as its replay will be."""
        observations = []
        for case, arguments in zip(request.cases, request.arguments, strict=True):
            key, places = lookup.keys.of(case, arguments)
            if (start := self._answers.get((lookup.path, key))) is not None:
                found = Found(orjson.loads(self._journal.entry_at(start)), places)
                observations.append(lookup.observation(found, request.nudge))
            elif self.is_live:
                return self._inner.ask(request)
            else:
                why = "this case is not in the recording"
                observations.append(Observation(problem=not_recorded(request.pair, why)))
        return iter([Answers(observations)])

    def _recorded(
        self,
        request: Request,
        lookup: Lookup,
        tracer: Tracer,
        asked: Iterator[Answers],
        early: Callable[[], Nudged] | None,
    ) -> Iterator[Answers]:
        nudged: Nudged = {}
        if early:
            asked, nudged = iter(list(asked)), early()
        done = 0
        for answers in asked:
            seen = dict(enumerate(answers.observations, done))
            done += len(seen)
            if any(map(_is_an_answer, seen.values())):
                _trace(tracer, answers, request.pair)
            leaning = [
                at for at, one in seen.items() if not one.problem and could_lean(one.channels)
            ]
            if not early:
                nudged = self._nudge(request, leaning, tracer)()
            evidence = {at: nudged[at] for at in leaning if at in nudged}
            for at, one in seen.items():
                self._add(request, at, one, evidence.get(at, []), lookup, tracer)
            self._add_header(lookup, tracer)
            yield replace(answers, observations=list(map(_without_reads, seen.values())))

    def _nudge(
        self, request: Request, places: Iterable[int], tracer: Tracer
    ) -> Callable[[], Nudged]:
        """Ask for some cases' nudged answers. The result waits for them."""
        if not (wanted := [at for at in places if can_nudge(request.arguments[at])]):
            return dict
        cases, arguments = (
            [request.cases[at] for at in wanted],
            [request.arguments[at] for at in wanted],
        )
        some = replace(request, cases=cases, arguments=arguments, aside=True)
        asked = [self._inner.ask(replace(some, nudge=nudge)) for nudge in range(1, NUDGES + 1)]

        def collect() -> Nudged:
            nudged: dict[int, list[Observation]] = {at: [] for at in wanted}
            for answers in map(list, asked):
                for part in (one for one in answers if one.ran):
                    _trace(tracer, part, request.pair)
                observations = (one for part in answers for one in part.observations)
                for at, one in zip(wanted, observations, strict=True):
                    nudged[at].append(one)
            return nudged

        return collect

    def _add(
        self,
        request: Request,
        at: int,
        seen: Observation,
        nudged: list[Observation],
        lookup: Lookup,
        tracer: Tracer,
    ) -> None:
        case, problem = request.cases[at], seen.problem
        if problem and problem.kind == "not-recorded":
            return  # it has not been asked yet
        id = storable(case.id)
        is_expected = (
            case.known
            or request.pair.known_throughout
            or (case.raises and problem and problem.kind == "raised")
        )
        if problem and not is_expected:
            self._journal.add(lookup.path, "lost", id, {"kind": problem.kind})
        if not _is_an_answer(seen):
            return
        key, places = lookup.keys.of(case, request.arguments[at])
        program = next(iter(self._inner.versions().items()), ("octave", "unknown"))
        entry: Entry = {"key": key, "id": id, "by": program}
        reads = [read for one in (seen, *nudged) for read in one.channels.get("reads", ())]
        tracer.entered([*case.path, *filter(None, [case.folder])])
        if own := tracer.read(reads, places, is_anchored=bool(case.folder)) if reads else {}:
            entry["reads"] = own
        used = {name.partition("/")[0] for names in own.values() for name in names}
        if paths := paths_elsewhere(places, lambda number: f"{ARGUMENT}{number}" in used):
            entry["paths"] = paths
        if not lookup.origin["cases_from"] and (floats := stored_floats(case.args)):
            entry["floats"] = floats
        entry |= stored_observation(seen, places)
        if nudged:
            entry["nudged"] = [_stored_nudge(one, entry["channels"], places) for one in nudged]
        self._answers[lookup.path, key] = self._journal.add(lookup.path, "answer", id, entry)

    def _tracer(self, pair: Pair, lookup: Lookup) -> Tracer:
        location = location_of(pair)
        tracer = Tracer(self._disk, lookup.keys.places, location.folders, time.time_ns())
        tracer.found.called.update(location.name.split("."))
        tracer.ran([location.entry.path] if location.entry else [])
        return tracer

    def _add_header(self, lookup: Lookup, tracer: Tracer) -> None:
        depends = tracer.finished().as_json()
        origin = lookup.origin | ({"search": self._search} if self._search else {})
        header = {"origin": origin, "folder": lookup.keys.places.folder, "depends": depends}
        self._journal.add(lookup.path, "header", "", header)
        self._journal.flush()

    def calls_in(
        self, driver: Path, pairs: Sequence[Pair], traced: bool = False
    ) -> Mapping[Pair, Calls]:
        lookups = {pair: Lookup(pair, self._disk) for pair in pairs}
        tracers = {pair: self._tracer(pair, lookups[pair]) for pair in pairs}
        found = self._inner.calls_in(driver, pairs, traced=True)
        for pair, calls in found.items():
            tracer, places = tracers[pair], lookups[pair].keys.places
            tracer.entered([driver.parent])
            tracer.ran([driver])
            _trace(tracer, calls, pair)
            tracer.read(calls.reads, places, is_anchored=True)
            self._add_header(lookups[pair], tracer)
        return found

    def made_cases(self, pair: Pair, make: Callable[[], list[Case]]) -> list[Case]:
        """All the cases are stored, so that recording some of them does not shrink the suite."""
        lookup = Lookup(pair, self._disk)
        tracer = self._tracer(pair, lookup)
        stored = [_stored(case, pair, lookup) for case in self._inner.made_cases(pair, make)]
        cases = [case for case, _ in stored]
        for _, entry in stored:
            self._journal.add(lookup.path, "case", entry["case"], entry)
        if isinstance(pair.cases, CallsIn):
            drivers = [pair.folder / driver for driver in pair.cases.drivers]
            reads = {("drivers", str(driver)) for driver in drivers} | reads_of(pair)
            tracer.read(reads, lookup.keys.places, is_anchored=True)
        if all(case.skip for case in cases):
            self._journal.add(lookup.path, "idle", "", None)
        self._add_header(lookup, tracer)
        return cases

    def versions(self) -> dict[str, str]:
        return self._inner.versions()

    def finish(self, ending: Ending) -> list[str]:
        ids = {
            path_for(pair.suite, pair.name): list(map(storable, ids))
            for pair, ids in ending.ids.items()
            if pair.suite and not pair.home.is_from_test
        }
        self._answers.clear()
        return [*save(self._journal, self._disk, ids), *self._inner.finish(ending)]

    def close(self) -> None:
        self._journal.close()
        self._inner.close()


def _stored(case: Case, pair: Pair, lookup: Lookup) -> tuple[Case, Entry]:
    """The case as its replay will have it, and its line. A search needs all of its cases."""
    try:
        return case, stored_case(case, lookup.keys.places)
    except CannotCarry as error:
        if not isinstance(pair.cases, CallsIn):
            advice = "so these cases cannot be recorded. List them instead"
            raise NoCases(f"{error.reason}, {advice}") from None
        case = (
            Case(id=case.id, skip=case.skip) if case.skip else unrecordable(case.id, error.reason)
        )
        return case, stored_case(case, lookup.keys.places)


def _is_an_answer(seen: Observation) -> bool:
    """A timeout or a crash says more about the machine than about the original."""
    return not seen.problem or seen.problem.kind in ("raised", "broken")


def _trace(tracer: Tracer, seen: Answers | Calls, pair: Pair) -> None:
    tracer.entered(seen.entered)
    tracer.ran(seen.ran)
    if not seen.ran and location_of(pair).entry:
        tracer.assume_the_worst()
    elif any(file.suffix != ".m" for file in seen.ran):
        tracer.assume_any_file_was_read()  # by compiled code


def _stored_nudge(seen: Observation, plain: Entry, places: Places) -> Entry | None:
    """None where there was no answer, and empty where it is the answer without the nudge."""
    if seen.problem:
        return None
    numbers = Channels(outputs=seen.outputs)
    if "steps" in seen.channels:
        numbers["steps"] = seen.channels["steps"]
    channels = stored_channels(numbers, places)
    return {} if all(plain.get(name) == value for name, value in channels.items()) else channels


def _without_reads(seen: Observation) -> Observation:
    if "reads" not in seen.channels:
        return seen
    channels = seen.channels.copy()
    del channels["reads"]
    return replace(seen, channels=channels)
