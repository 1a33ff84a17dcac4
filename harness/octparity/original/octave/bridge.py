"""Sending jobs to Octave, and running them again until they ran as they should."""

import hashlib
import itertools
import logging
import pickle
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from octparity.errors import SetupError
from octparity.files import shown
from octparity.original.folders import Folder, class_folder, folder_at
from octparity.original.location import call_name
from octparity.original.octave import wire
from octparity.original.octave.job import (
    Job,
    extras_for,
    hides_octaves,
    keeps_state,
    place_for,
    settings_for,
)
from octparity.original.octave.link import Link
from octparity.original.octave.messages import Lost, Order
from octparity.original.octave.replies import Outcome, read_reply
from octparity.source.mfile import read_mfile
from octparity.suite.cases import is_strategy
from octparity.values.observation import Observation, Problem
from octparity.values.to_octave import EXPRESSION, Converter

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Run:
    """The next few cases of a job, as they ran."""

    observations: list[Observation]
    seconds: float = 0.0
    nbytes: int = 0
    observed: Any = None  # what the job's observer returned
    named: frozenset[Path] = frozenset()  # the files in the forecast
    ran: frozenset[Path] = frozenset()
    entered: frozenset[Path] = frozenset()


@dataclass(frozen=True)
class _Sent:
    order: Order
    sources: frozenset[Path]
    copied: frozenset[Path]
    cleared: frozenset[Path]  # between cases, which leaves no sign of whether they ran


class Bridge:
    """Octave keeps the last job and place that it read, so each is written once, by number."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self._orders = itertools.count()
        self._numbers: dict[bytes, int] = {}
        self._known: dict[Path, bytes | Folder] = {}
        self._edits = 0

    def start(self, job: Job) -> Iterator[Run]:
        """Send a job now. The iterator waits for its cases. Raises CannotCarry."""
        return self._runs(job, self._send(job, 0))

    def _send(self, job: Job, first: int) -> _Sent:
        request, sources, folders = job.request, job.sources(), job.folders()
        self._note_edits({one.path: one.content for one in sources} | {f.path: f for f in folders})
        extras, arguments = extras_for(request, sources), request.arguments[first:]
        variables = Converter(columns=request.pair.columns).convert(dict(request.pair.globals))
        values = [value for args in arguments for value in args]
        evaluates = any(type(value) is dict and EXPRESSION in value for value in values)
        header = [len(arguments), evaluates, bool(extras), first, *map(len, arguments)]
        try:
            job.copies.make(sources, folders)
            settings = settings_for(job, sources, self.link.scratch)
            # With a new version Octave forgets its functions, so a trace holds only this pair's.
            tracer = f"{request.pair.label} {job.location.name}" if request.traced else ""
            settings["version"] = f"{self._edits} {job.copies.mirror.changes} {tracer}"
            settings["place"] = self._written("place", place_for(job))
            order = Order(
                id=next(self._orders),
                job=self._written("job", settings, globals=variables),
                count=len(arguments),
                timeout=request.timeout or request.pair.timeout,
                gives_up=is_strategy(request.pair.cases),
                keeps_output=request.pair.printed,
            )
            wire.write(self.link.scratch / order.file_name, values, extras[first:], header=header)
        except OSError as error:
            raise self._no_room(error) from None
        self.link.send(order)
        cleared = frozenset(source.path for source in sources if keeps_state(source))
        copied = frozenset(job.copies.mirror.copied)
        return _Sent(order, frozenset(source.path for source in sources), copied, cleared)

    def _note_edits(self, states: Mapping[Path, bytes | Folder]) -> None:
        if any(self._known.get(path, state) != state for path, state in states.items()):
            self._edits += 1
        self._known.update(states)

    def _written(self, kind: str, contents: dict[str, Any], **converted: Any) -> int:
        key = hashlib.sha256(pickle.dumps((kind, contents, converted))).digest()
        if key not in self._numbers:
            file = self.link.scratch / f"{kind}{len(self._numbers)}"
            wire.write(file, [Converter().convert(contents) | converted])
            self._numbers[key] = len(self._numbers)
        return self._numbers[key]

    def _runs(self, job: Job, sent: _Sent) -> Iterator[Run]:
        done, total = 0, len(job.request.cases)
        try:
            while done < total:
                if not (run := self._next_run(job, sent)):
                    self.link.cancel(sent.order)
                    self._edits += 1  # so that no persistent variable is kept
                    sent = self._send(job, done)
                    continue
                done += len(run.observations)
                yield run
        finally:
            if done < total:
                self.link.cancel(sent.order)

    def _next_run(self, job: Job, sent: _Sent) -> Run | None:
        report = self.link.receive(sent.order)
        if isinstance(report, Lost):
            problem, printed = report.problem, report.printed
            return Run([Observation({}, problem, printed) for _ in range(report.count)])
        try:
            outcome = read_reply(report, job.request, job.copies.mirror)
        except EOFError as error:
            raise self._no_room(error) from None
        return self._checked(job, sent, outcome, report.seconds)

    def _checked(self, job: Job, sent: _Sent, outcome: Outcome, seconds: float) -> Run | None:
        """Learn from an outcome. Return None if its cases must run again for that."""
        lessons, first = job.lessons, outcome.observations[0].problem
        if first and first.identifier == "octparity:hidden":
            hides_octaves.add(folder_at(job.location.cwd))
            return None
        entered = [folder for folder in outcome.entered if not self._is_temporary(folder)]
        lessons.folders.update(dict.fromkeys(filter(Path.is_dir, entered)))
        lessons.leaves_state |= outcome.left_state_at is not None
        # Only the first case and the last were looked at.
        must_repeat = (outcome.left_state_at or 0) > 1
        observations, ran = outcome.observations, set[Path]()
        for file, is_own in self._loaded_files(job, outcome.loaded or ()):
            ran.add(file)
            if file.suffix != ".m":
                continue
            source = read_mfile(file)
            needs_copy = job.copies.is_wanted(source) and (is_own or file not in sent.copied)
            if file in sent.sources:
                if needs_copy:
                    observations = [Observation(problem=_not_copied(file)) for _ in observations]
            elif needs_copy or keeps_state(source):
                log.debug("%s ran unforeseen, so its cases run again", file)
                lessons.files.add(file)
                must_repeat = True
        if must_repeat:
            return None
        return Run(
            observations,
            seconds,
            outcome.nbytes,
            outcome.observed,
            sent.sources,
            frozenset(ran | sent.cleared),
            frozenset(entered),
        )

    def _loaded_files(self, job: Job, loaded: Iterable[str]) -> Iterator[tuple[Path, bool]]:
        """Each of the user's files that ran, and whether it is known to have run with no copy."""
        mirror = job.copies.mirror
        for name in loaded:
            if not Path(name).is_absolute():
                word = name.rpartition(".")[2]
                files = (file for folder in job.folders() for file in folder.by_word.get(word, ()))
                yield from ((file, False) for file in files if _goes_with(file, name))
            elif (file := Path(mirror.users_text(name))).is_file() and not self._is_temporary(file):
                yield file, str(file) == name

    def _is_temporary(self, path: Path) -> bool:
        return path.is_relative_to(self.link.scratch)

    def _no_room(self, error: Exception) -> SetupError:
        return SetupError(
            f"cannot pass values to or from Octave through {self.link.scratch.parent}: {error}. "
            "Free some space there, or set TMPDIR to another folder"
        )


def _goes_with(file: Path, name: str) -> bool:
    folder = class_folder(file)
    return call_name(folder / f"{folder.name[1:]}.m" if folder else file) == name


def _not_copied(file: Path) -> Problem:
    message = (
        f"Octave had to run a temporary copy of {shown(file)}, and ran the file itself. Reach its "
        "folder with addpath, cd or path=, and not through builtin() or a symbolic link"
    )
    return Problem("broken", message, "octparity:copy", str(file))
