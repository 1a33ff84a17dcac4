"""Trying an edited port on the failing case, on the pair's other cases, and on fresh inputs."""

import math
import time
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from octparity.diagnose import nearby
from octparity.diagnose.experiment import Experiment
from octparity.diagnose.fix.budget import STEP, Budget, memory_ceiling, memory_within
from octparity.diagnose.fix.loaded import Loaded
from octparity.diagnose.fix.patching import Version, parsed, patched, version
from octparity.diagnose.port_code import OverBudget
from octparity.suite.cases import Case
from octparity.values.observation import Observation

Answered = tuple[Case, Observation]

_FRESH_FROM = 2  # cases
# An edit may take this many times the steps and the time of the unedited port, and some to spare.
_STEP_FACTOR, _SPARE_STEPS, _SPARE_SECONDS = 4, 1_000, 0.3
_PATIENCE = 30  # times as many, on a second try
_GRACE = 2.0  # seconds past the deadline, after which a call that takes no steps ends the worker


@dataclass(frozen=True)
class Score:
    """How an edit did that passed every case of the pair, and each near input."""

    fresh: int  # inputs passed
    missed: int  # of those further out


class Trials:
    """Runs versions of one port. None runs past the deadline, which is a `time.monotonic()`."""

    def __init__(self, experiment: Experiment, loaded: Loaded, deadline: float) -> None:
        self.deadline = deadline
        self._experiment = experiment
        self._loaded = loaded
        self._counted = [version(unit, parsed(unit)) for unit in loaded.units if unit.has_run]
        self._ceiling = memory_ceiling()
        self._failing = experiment.case, experiment.original
        self._most_steps = self._most_seconds = math.inf

    def watch(self, versions: Sequence[Version], hooks: Mapping[str, object], until: float) -> None:
        """Run the failing case for what the hooks see, and learn how many steps it takes."""
        started, budget = time.monotonic(), Budget(math.inf, until)
        self._call(versions, self._failing, budget, hooks)
        if time.monotonic() < until:
            # A port that raised has not shown how many it needs.
            spare = _SPARE_STEPS * (_PATIENCE if self._experiment.port.problem else 1)
            self._most_steps = _STEP_FACTOR * budget.steps + spare
            self._most_seconds = _STEP_FACTOR * (time.monotonic() - started) + _SPARE_SECONDS

    def still_fails(self) -> bool:
        """Whether the unedited port fails here too, without which a pass would show nothing."""
        return not self._passes([], self._failing, Budget(math.inf, self.deadline))

    def passes_failing_case(self, edited: Version, *, is_patient: bool) -> bool | None:
        """None if it ran out of steps or time, of which a patient trial allows much more."""
        factor = _PATIENCE if is_patient else 1
        until = min(time.monotonic() + factor * self._most_seconds, self.deadline)
        budget = Budget(factor * self._most_steps, until)
        return self._passes([edited], self._failing, budget) or (None if budget.is_spent else False)

    def score(self, edited: Version) -> Score | None:
        """None if the edit fails a case of the pair, or an input near them."""

        def passes(answered: Answered) -> bool:
            return self._passes([edited], answered, Budget(math.inf, self.deadline))

        if not all(map(passes, self._cases)):
            return None
        near, further = self._fresh
        if not all(map(passes, near)):
            return None
        passed = sum(map(passes, further))
        return Score(len(near) + passed, len(further) - passed)

    def applied(self, edited: Version) -> AbstractContextManager[None]:
        """Put in place an edit that has passed, and so needs no bounds."""
        return patched(self._loaded, [edited], {STEP: lambda: None})

    def _passes(self, versions: Sequence[Version], answered: Answered, budget: Budget) -> bool:
        seen = self._call(versions, answered, budget, {})
        return seen is not None and self._experiment.agrees(*answered, seen)

    def _call(
        self,
        versions: Sequence[Version],
        answered: Answered,
        budget: Budget,
        hooks: Mapping[str, object],
    ) -> Observation | None:
        timeout = max(self.deadline - time.monotonic(), 0) + _GRACE
        try:
            with (
                np.errstate(all="ignore"),
                memory_within(self._ceiling),
                patched(self._loaded, [*self._counted, *versions], {STEP: budget.step, **hooks}),
            ):
                seen = self._experiment.call(None, *answered, timeout)
        except (Exception, OverBudget):  # in working out an edited constant or default
            return None
        # Running out is no refusal, whatever the case expects.
        return None if budget.is_spent else seen

    @cached_property
    def _cases(self) -> list[Answered]:
        """Those that the original answers, or refuses as they expect."""
        answered = self._experiment.answered_cases
        return [(case, seen) for case, seen in answered if case.raises or not seen.problem]

    @cached_property
    def _fresh(self) -> tuple[list[Answered], list[Answered]]:
        """Inputs that the original refuses are set aside."""
        if not self._experiment.is_live:
            return [], []
        failing, rng = self._experiment.case, np.random.default_rng(0)
        others = (case for case, _ in self._cases if case.id != failing.id and not case.raises)
        seeds = [failing, *others][:_FRESH_FROM]
        near = [(case, args) for case in seeds for args in nearby.near(case.args, rng)]
        further = [(failing, args) for args in nearby.further(failing.args)]
        answered = nearby.answered(self._experiment, near + further).items()
        return (
            [one for at, one in answered if at < len(near)],
            [one for at, one in answered if at >= len(near)],
        )
