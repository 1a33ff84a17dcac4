"""The order in which edits are tried, and the choice among those that pass."""

import ast
import heapq
import logging
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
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
_MOST_RIVALS = 400  # edits that are still tried for a better one, once one has passed


@dataclass(frozen=True)
class Fix:
    """An edit with which every case of the pair passes, as do `fresh` inputs near them.

    `line` is the first that it changes, in `statement`. `reason` may be empty.
    """

    file: Path
    line: int
    diff: str
    statement: Statement
    reason: str
    fresh: int


@dataclass(eq=False)
class _Target:
    """A suspect's statement. `weight` is how likely it is to be at fault, beside the first."""

    unit: Unit
    node: ast.stmt
    suspect: Suspect
    weight: float
    background: Background
    is_mended: bool = False

    @cached_property
    def edits(self) -> list[Edit]:
        counterpart = wording_at(self.suspect.original)
        return edits_at(
            Site(
                self.unit,
                self.node,
                counterpart,
                self.background,
                self.suspect.names,
            )
        )


@dataclass(frozen=True, order=True)
class _Attempt:
    """Without an `edit`, it stands for all those of a target, which are made only when due."""

    unlikeliness: float
    order: tuple[int, int]
    target: _Target = field(compare=False)
    edit: Edit | None = field(compare=False, default=None)
    is_patient: bool = field(compare=False, default=False)


def find_fixes(
    experiment: Experiment,
    suspects: Sequence[Suspect],
    original_files: Sequence[Path],
    seconds: float = FIX_SECONDS,
) -> Iterator[Fix]:
    """Tested fixes, the best first and at most one for each suspect.

    The suspects are ranked. With none, every statement that the failing case runs is one.
    """
    started = time.monotonic()
    files = {suspect.port.file.resolve() for suspect in suspects}
    loaded = find_loaded(experiment, files, started + _SURVEY_SHARE * seconds)
    trials, survey = Trials(experiment, loaded, started + seconds), Survey()
    units = [*editable_constants(loaded), *(unit for unit in loaded.units if unit.has_run)]
    watching = [survey.watching(unit) for unit in units]
    trials.watch(watching, survey.hooks, time.monotonic() + _SURVEY_SHARE * seconds)
    if not trials.still_fails():
        log.debug("no fix is sought: the port passes when it is called again")
        return
    background = Background(survey, wording_of_files(original_files), _port_wording(loaded))
    search = _Search(trials, _targets(units, suspects, background))
    while fix := search.next_fix():
        yield fix


class _Search:
    def __init__(self, trials: Trials, targets: list[_Target]) -> None:
        self._trials = trials
        self._located = next((one for one in targets[:1] if one.suspect.original), None)
        self._tried = 0
        self._waiting = [
            _Attempt(-_BEST_ODDS * target.weight, (rank, -1), target)
            for rank, target in enumerate(targets)
        ]
        heapq.heapify(self._waiting)

    def next_fix(self) -> Fix | None:
        """The first edit to pass, unless a better one turns up where a better one could be."""
        best = next(self._passing(), None)
        if best is None:
            log.debug("no fix among %d edits", self._tried)
            return None
        for target in dict.fromkeys((self._located, best[0])):
            # An edit elsewhere may only make up for the fault at the located line.
            if target and not target.is_mended and (target is not best[0] or best[2].missed):
                for rival in self._passing(only=target):
                    best = min(rival, best, key=self._drawbacks)
                    if not rival[2].missed:
                        break
        target, edit, score = best
        target.is_mended = True
        log.debug("a fix after %d edits", self._tried)
        return _fix(target, edit, score)

    def _drawbacks(self, passed: tuple[_Target, Edit, Score]) -> tuple[int, bool, float]:
        target, edit, score = passed
        return score.missed, target is not self._located, -edit.odds * target.weight

    def _passing(self, only: _Target | None = None) -> Iterator[tuple[_Target, Edit, Score]]:
        others: list[_Attempt] = []
        last = self._tried + _MOST_RIVALS
        try:
            while self._waiting and time.monotonic() < self._trials.deadline:
                if only and self._tried > last:
                    return
                attempt = heapq.heappop(self._waiting)
                if only and attempt.target is not only:
                    others.append(attempt)
                elif not attempt.target.is_mended and (score := self._try(attempt)):
                    assert attempt.edit
                    yield attempt.target, attempt.edit, score
        finally:
            self._waiting += others
            heapq.heapify(self._waiting)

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


def _version(target: _Target, edit: Edit) -> Version | None:
    unit = target.unit
    text = unit.module.file.changed(edit.changes, unit.module.file.line_span(unit.statement))
    try:
        return version(unit, parsed(unit, text), target.node.lineno, edit.imports)
    except SyntaxError:
        return None


def _fix(target: _Target, edit: Edit, score: Score) -> Fix:
    file = target.unit.module.file
    changes = [*edit.changes, *([file.importing(edit.imports)] if edit.imports else [])]
    line = file.text.count("\n", 0, min(edit.changes).start) + 1
    doubt = "With it the port still differs on some inputs of other sizes." if score.missed else ""
    reason = f"{edit.reason} {doubt}".strip()
    return Fix(file.path, line, file.diff(changes), target.suspect.port, reason, score.fresh)


def _port_wording(loaded: Loaded) -> Wording:
    text = "\n".join(module.file.text for module in loaded.modules)
    numbers = re.findall(r"(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", text)
    words = frozenset(map(folded, set(re.findall(r"\w+", text))))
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
