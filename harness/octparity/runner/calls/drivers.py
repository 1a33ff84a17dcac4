"""`calls_in`: running the user's own drivers, each once for all the pairs that name it."""

import os
import pickle
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from hashlib import blake2s
from pathlib import Path
from time import monotonic

from octparity.files import shown, write_file
from octparity.original.location import location_of
from octparity.original.protocol import Calls, NoCases, Original
from octparity.original.recording.faults import OF_A_DRIVER, Fault
from octparity.port.calling import Ports
from octparity.port.capture import IN_A_DRIVER, Captured, capture, note_reads, target_of
from octparity.port.driving.job import Job, Target
from octparity.runner.calls.finding import drivers_under, holds_python_tests, is_m_test
from octparity.runner.calls.orientation import oriented
from octparity.runner.calls.sampling import varied_sample, without_repeats
from octparity.runner.calls.translating import Translator
from octparity.runner.options import Options
from octparity.source.mfile import WORD
from octparity.suite.cases import CallsIn, Case
from octparity.suite.pair import Pair

NO_CASES_YET = "the pair has no cases yet"

_SLOW_SECONDS = 3
_TO_KEEP_MORE = "To keep more, give calls_in most="
_PAST_THE_LIMIT = "The rest were past the limit on captured calls"


class Drivers:
    """`notices` gathers what the user should know of calls that were not kept."""

    def __init__(self, original: Original, ports: Ports, options: Options) -> None:
        self.notices: list[str] = []
        self._original = original
        self._ports = ports
        self._options = options
        self._expected: list[Pair] = []
        self._sharing: dict[Path, list[Pair]] | None = None
        self._in_octave: defaultdict[Path, dict[Pair, Calls]] = defaultdict(dict)
        self._in_python: dict[tuple[Path, Pair], tuple[Captured, Target]] = {}
        self._broken: dict[Pair, Fault] = {}
        self._forget_files()

    def _forget_files(self) -> None:
        self._expanded, self._words = cache(_expanded), cache(_words_in)
        self._target = cache(lambda pair: target_of(pair.port, pair.suite))

    def expect(self, pairs: Iterable[Pair]) -> None:
        """Name the pairs whose cases will be asked for, so that they can share a driver's run."""
        self._expected = [pair for pair in pairs if isinstance(pair.cases, CallsIn)]
        self._sharing = None
        self._forget_files()

    def cases(self, pair: Pair) -> Iterator[Case]:
        """Raises NoCases if there are none, and ends with a Fault if a driver broke."""
        yield from self._original.made_cases(pair, partial(self._made, pair))

    def _made(self, pair: Pair) -> list[Case]:
        if IN_A_DRIVER in os.environ:
            raise NoCases("calls_in does not run drivers from inside one of its own")
        translator, drivers = Translator(pair), self._expanded(pair.folder, pair.cases)
        found: dict[Path, Calls] = {}
        # Python's first, since their calls show which form of each argument the port takes.
        for driver in sorted(drivers, key=lambda driver: driver.suffix != ".py"):
            run = self._python_calls if driver.suffix == ".py" else self._octave_calls
            found[driver] = calls = run(driver, pair, translator)
            if calls.problem:
                self._note_problem(driver, pair, calls)
        broken = self._broken.pop(pair, None)
        if not (cases := without_repeats(one for name in drivers for one in found[name].cases)):
            if broken and broken.problem.kind == "not-recorded":  # the driver never ran
                raise NoCases(broken.skip, broken.problem)
            if broken:
                return [broken]
            if pair.cases.required:
                raise NoCases(self._never_called(pair))
            return [Case(id="cases", skip=NO_CASES_YET)]
        cases = [case.replace(id=f"call{number}") for number, case in enumerate(cases, 1)]
        kept = varied_sample(cases, pair.cases.most)
        is_thinned = any(calls.made > len(calls.cases) for calls in found.values())
        if is_thinned or len(kept) < len(cases):
            advice = _TO_KEEP_MORE if len(kept) < len(cases) else _PAST_THE_LIMIT
            self.notices.append(
                f"{pair.name}: {len(kept):,} of {'at least ' * is_thinned}{len(cases):,} different "
                f"calls were kept, as a varied sample. {advice}"
            )
        if translator.left_out:
            self.notices.append(
                f"{pair.name}: its calls were checked without the port's "
                f"{', '.join(sorted(translator.left_out))}, which the original does not take. "
                "If it does, say where with parameters= or renamed="
            )
        return oriented(kept, pair, self._original, self._ports) + ([broken] if broken else [])

    def _sharers(self, driver: Path, pair: Pair) -> list[Pair]:
        """The pair, and those others that name this driver."""
        if self._sharing is None:
            self._sharing = defaultdict(list)
            for one in self._expected:
                try:
                    for file in self._expanded(one.folder, one.cases):
                        self._sharing[file].append(one)
                except NoCases:
                    continue  # which that pair will say in its turn
        return list(dict.fromkeys([pair, *self._sharing.get(driver, ())]))

    def _octave_calls(self, driver: Path, pair: Pair, translator: Translator) -> Calls:
        seen = self._in_octave[driver]
        if pair not in seen:
            pairs = [one for one in self._sharers(driver, pair) if one not in seen]
            seen.update(self._run_octave(driver, pairs))
        return replace(seen[pair], cases=translator.from_octave(seen[pair].cases))

    def _run_octave(self, driver: Path, pairs: list[Pair]) -> Mapping[Pair, Calls]:
        """A slow driver's calls are put by, so that a new worker need not run it again."""
        name = blake2s(os.fsencode(driver), digest_size=8).hexdigest()
        file, started = self._ports.scratch / f"calls-{name}.pickle", monotonic()
        kept: dict[str, Calls] = pickle.loads(file.read_bytes()) if file.exists() else {}
        if all(pair.label in kept for pair in pairs):
            return {pair: kept[pair.label] for pair in pairs}
        found = self._original.calls_in(driver, pairs)
        # A recording learns what the driver read only by seeing it run.
        if monotonic() - started > _SLOW_SECONDS and self._options.mode != "record":
            write_file(file, pickle.dumps({pair.label: calls for pair, calls in found.items()}))
        return found

    def _python_calls(self, driver: Path, pair: Pair, translator: Translator) -> Calls:
        if not self._target(pair):
            return Calls([])
        if (driver, pair) not in self._in_python:
            self._run_python(driver, pair)
        captured, target = self._in_python[driver, pair]
        note_reads(pair, driver, captured)
        cases = list(map(translator.from_python, captured.calls(target)))
        made = len(cases) + (target in captured.thinned)
        return Calls(cases, captured.problem, captured.printed, made)

    def _run_python(self, driver: Path, pair: Pair) -> None:
        # Another suite may import other modules under the same names.
        pairs = [one for one in self._sharers(driver, pair) if one.suite == pair.suite]
        targets = {one: target for one in pairs if (target := self._target(one))}
        watched = list(dict.fromkeys(targets.values()))
        job = Job(driver, holds_python_tests(driver), watched, sys.path[:], self._options.seed)
        captured = capture(job, self._ports.scratch, max(one.timeout for one in pairs))
        self._in_python |= {(driver, one): (captured, target) for one, target in targets.items()}
        if failures := captured.failures:
            self.notices.append(
                f"{shown(driver)}: {len(failures)} of {max(captured.tests, len(failures))} tests "
                f"failed, and made no calls after that. The first is {failures[0]}"
            )

    def _note_problem(self, driver: Path, pair: Pair, calls: Calls) -> None:
        """It is an error for the pairs that the driver was meant for, and a notice for the rest."""
        assert calls.problem
        why = calls.problem.message.partition("\n")[0]
        if calls.cases and calls.problem.kind in ("raised", "broken") and is_m_test(driver):
            self.notices.append(f"{shown(driver)}: a test failed, and made no more calls: {why}")
            return
        is_whole = calls.problem.kind == "not-carried"
        message = f"in {shown(driver)}" if is_whole else f"{shown(driver)} did not run to its end"
        names = {location_of(pair).name.rpartition(".")[2], getattr(pair.port, "__name__", "")}
        named = ((pair.folder / one).resolve() for one in pair.cases.drivers)
        is_meant = names & self._words(driver) or (pair.cases.required and driver in named)
        if is_whole or is_meant:
            error = Fault(OF_A_DRIVER, f"{message}: {why}", calls.problem, calls.printed)
            self._broken.setdefault(pair, error)
        else:
            self.notices.append(f"{message}, so some of its calls may be missing: {why}")

    def _never_called(self, pair: Pair) -> str:
        names = ", ".join(shown((pair.folder / one).resolve()) for one in pair.cases.drivers)
        message = f"{names} never called {Path(pair.original).stem}"
        has_python = any(one.suffix == ".py" for one in self._expanded(pair.folder, pair.cases))
        if has_python and not self._target(pair):
            message += ". Its port is made in the suite, where no Python driver can call it"
        return message


def _expanded(folder: Path, calls_in: CallsIn) -> list[Path]:
    """The drivers, with those of each folder in its place."""
    drivers = []
    for path in ((folder / one).resolve() for one in calls_in.drivers):
        if not path.exists():
            raise NoCases(f"calls_in names {shown(path)}, which does not exist")
        if not (found := drivers_under(path) if path.is_dir() else [path]):
            raise NoCases(f"calls_in names {shown(path)}, which holds no script or test")
        if found[0].suffix not in (".m", ".py"):
            raise NoCases(f"calls_in takes .m and .py files and folders, not {shown(path)}")
        drivers += found
    return list(dict.fromkeys(drivers))


def _words_in(file: Path) -> frozenset[str]:
    return frozenset(WORD.findall(file.read_text("utf-8", "replace")))
