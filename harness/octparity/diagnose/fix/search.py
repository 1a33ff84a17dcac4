"""The order in which edits are tried, and the choice among those that pass."""

import ast
import heapq
import logging
import math
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from octparity.diagnose.experiment import Experiment
from octparity.diagnose.fix.edits import edits_at
from octparity.diagnose.fix.loaded import Loaded, Unit, find_loaded
from octparity.diagnose.fix.original_source import Wording, wording_at, wording_of_files
from octparity.diagnose.fix.patching import Version, editable_constants, parsed, version
from octparity.diagnose.fix.site import Background, Edit, Site
from octparity.diagnose.fix.survey import Survey, key_of
from octparity.diagnose.fix.trial import Score, Trials
from octparity.diagnose.statements import all_statements, heading_lines, located
from octparity.diagnose.suspect import Statement, Suspect
from octparity.limits import FIX_SECONDS
from octparity.values.names import folded

log = logging.getLogger(__name__)

_SURVEY_SHARE = 0.15  # of the time, for each of the two runs that look at the port
_BEST_ODDS = 1.5
_WORTH_WAITING_FOR = 0.002  # the least odds of an edit that might be better than one in hand


@dataclass(frozen=True)
class Fix:
    """An edit with which every case of the pair passes, as do `fresh` inputs near them.

    `line` is the first that it changes, in `statement`. `reason` may be empty, and `odds` are
    the edit's. The port runs as edited inside `applied()`, where `text` is that of its file,
    unless the edit `moves_lines`.
    """

    statement: Statement
    line: int
    diff: str
    reason: str
    odds: float
    fresh: int
    text: str
    moves_lines: bool
    dropped: frozenset[str]  # the names that it takes out of the statement
    applied: Callable[[], AbstractContextManager[None]]


@dataclass(eq=False)
class _Target:
    """A suspect's statement. `weight` is how likely it is to be at fault, beside the first."""

    unit: Unit
    node: ast.stmt
    suspect: Suspect
    weight: float
    background: Background

    @cached_property
    def edits(self) -> list[Edit]:
        counterpart = wording_at(self.suspect.original)
        site = Site(self.unit, self.node, counterpart, self.background, self.suspect.names)
        return edits_at(site)


@dataclass(frozen=True, order=True)
class _Attempt:
    """Without an `edit`, it stands for all those of a target, which are made only when due."""

    unlikeliness: float
    order: tuple[int, int]
    target: _Target = field(compare=False)
    edit: Edit | None = field(compare=False, default=None)
    is_patient: bool = field(compare=False, default=False)


class FixSearch:
    """Tries each edit once, the likeliest first, and all within the time that it is given.

    The suspects are ranked. With none, every statement that the failing case runs is one.
    """

    def __init__(
        self,
        experiment: Experiment,
        suspects: Sequence[Suspect],
        original_files: Sequence[Path],
        seconds: float = FIX_SECONDS,
    ) -> None:
        started = time.monotonic()
        files = {suspect.port.file.resolve() for suspect in suspects}
        loaded = find_loaded(experiment, files, started + _SURVEY_SHARE * seconds)
        self._trials, survey = Trials(experiment, loaded, started + seconds), Survey()
        units = [*editable_constants(loaded), *(unit for unit in loaded.units if unit.has_run)]
        watching = [survey.watching(unit) for unit in units]
        self._trials.watch(watching, survey.hooks, time.monotonic() + _SURVEY_SHARE * seconds)
        background = Background(survey, wording_of_files(original_files), _port_wording(loaded))
        # A pass would show nothing, if the port passes when it is called again.
        targets = _targets(units, suspects, background) if self._trials.still_fails() else []
        self._waiting = [
            _Attempt(-_BEST_ODDS * target.weight, (rank, -1), target)
            for rank, target in enumerate(targets)
        ]
        heapq.heapify(self._waiting)
        self._tried = 0

    def next_fix(
        self, among: Mapping[Statement, float] | None = None, seconds: float = math.inf
    ) -> Fix | None:
        """The next edit to pass. `among` has the statements to try, and the least odds at each.

        `seconds` are of the processor's time.
        """
        found = next(self._passing(among, seconds), None)
        log.debug("%s after %d edits", "a fix" if found else "no fix", self._tried)
        if not found:
            return None
        target, edit, score = found
        # One that fails on inputs of other sizes may not be the best there.
        better = self._passing({target.suspect.port: _WORTH_WAITING_FOR}, seconds)
        while score.missed and (found := next(better, None)):
            if found[2].missed < score.missed:
                target, edit, score = found
        return self._fix(target, edit, score)

    def _passing(
        self, among: Mapping[Statement, float] | None, seconds: float
    ) -> Iterator[tuple[_Target, Edit, Score]]:
        until, deadline = time.process_time() + seconds, self._trials.deadline
        others: list[_Attempt] = []
        while self._waiting and time.process_time() < until and time.monotonic() < deadline:
            attempt = heapq.heappop(self._waiting)
            least = 0 if among is None else among.get(attempt.target.suspect.port, math.inf)
            if (attempt.edit.odds if attempt.edit else _BEST_ODDS) < least:
                others.append(attempt)
            elif (score := self._try(attempt)) and attempt.edit:
                self._put_back(others)
                yield attempt.target, attempt.edit, score
        self._put_back(others)

    def _put_back(self, attempts: list[_Attempt]) -> None:
        while attempts:
            heapq.heappush(self._waiting, attempts.pop())

    def _try(self, attempt: _Attempt) -> Score | None:
        target = attempt.target
        if attempt.edit is None:
            for number, edit in enumerate(target.edits):
                order = attempt.order[0], number
                heapq.heappush(
                    self._waiting, _Attempt(-edit.odds * target.weight, order, target, edit)
                )
            return None
        self._tried += 1
        if not (edited := _version(target, attempt.edit)):
            return None
        passes = self._trials.passes_failing_case(edited, is_patient=attempt.is_patient)
        if passes is None and not attempt.is_patient:
            # Most such edits never end, but a known trap such as a tolerance may take longer.
            later = attempt.unlikeliness * (0.1 if attempt.edit.reason else 1e-4)
            heapq.heappush(
                self._waiting, _Attempt(later, attempt.order, target, attempt.edit, True)
            )
        return self._trials.score(edited) if passes else None

    def _fix(self, target: _Target, edit: Edit, score: Score) -> Fix:
        file, edited = target.unit.module.file, _version(target, edit)
        assert edited
        changes = [*edit.changes, *([file.importing(edit.imports)] if edit.imports else [])]
        doubt = "With it the port still differs on some inputs of other sizes."
        text = file.changed(edit.changes)
        span = min(edit.changes).start, max(one.end for one in edit.changes)
        return Fix(
            target.suspect.port,
            line=file.text.count("\n", 0, min(edit.changes).start) + 1,
            diff=file.diff(changes),
            reason=f"{edit.reason} {doubt if score.missed else ''}".strip(),
            odds=edit.odds,
            fresh=score.fresh,
            text=text,
            moves_lines=text.count("\n") != file.text.count("\n"),
            dropped=_names(file.changed((), span)) - _names(file.changed(edit.changes, span)),
            applied=partial(self._trials.applied, edited),
        )


def _names(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text))


def _version(target: _Target, edit: Edit) -> Version | None:
    unit = target.unit
    text = unit.module.file.changed(edit.changes, unit.module.file.line_span(unit.statement))
    try:
        return version(unit, parsed(unit, text), target.node.lineno, edit.imports)
    except SyntaxError:
        return None


def _port_wording(loaded: Loaded) -> Wording:
    text = "\n".join(module.file.text for module in loaded.modules)
    numbers = re.findall(r"(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", text)
    words = frozenset(map(folded, _names(text)))
    return Wording(words, {float(number): number for number in numbers})


def _targets(
    units: list[Unit], suspects: Sequence[Suspect], background: Background
) -> list[_Target]:
    every = [(unit, node) for unit in units for node in all_statements([unit.statement])]
    if not suspects:
        return [
            _Target(unit, node, _as_suspect(unit, node), 1, background)
            for unit, node in every
            if key_of(unit.module, node) in background.survey.scopes
            or node is unit.statement
            or (isinstance(unit.statement, ast.ClassDef) and node in unit.statement.body)
        ]
    # A suspect has run, even if the survey of a long loop was stopped before it.
    at_line: dict[tuple[Path, int], list[tuple[Unit, ast.stmt]]] = {}
    for unit, node in every:
        for line in heading_lines(node):
            at_line.setdefault((unit.module.file.path, line), []).append((unit, node))
    targets: dict[ast.stmt, _Target] = {}
    for rank, suspect in enumerate(suspects):
        # A suspect that has no counterpart is there because nothing has cleared it.
        weight = 1 / (1 + 3 * rank) if suspect.original else 0.2 / (1 + rank / 10)
        weight = max(weight, suspect.chance)
        for unit, node in at_line.get((suspect.port.file.resolve(), suspect.port.line), ()):
            targets.setdefault(node, _Target(unit, node, suspect, weight, background))
    return list(targets.values())


def _as_suspect(unit: Unit, node: ast.stmt) -> Suspect:
    file = unit.module.file
    return Suspect(located(node, file.path, file.lines))
