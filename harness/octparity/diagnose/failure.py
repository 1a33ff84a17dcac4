"""All that helps a person to act on a bad case."""

from dataclasses import replace

from octparity.diagnose.experiment import Experiment
from octparity.limits import ASKED_PER_PAIR, PICTURED_PER_PAIR
from octparity.original.protocol import Original
from octparity.results import CaseResult
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Observation


def diagnosed(result: CaseResult, experiment: Experiment, earlier: int) -> CaseResult:
    """With hints, a picture and notes. `earlier` counts the pair's failures before this one."""
    from octparity.diagnose.changed_argument import changing_line
    from octparity.diagnose.hints import hints_for
    from octparity.diagnose.picture import picture_of

    verdict = experiment.verdict
    is_pictured = verdict and earlier < PICTURED_PER_PAIR
    return replace(
        result,
        hints=hints_for(experiment, may_ask=earlier < ASKED_PER_PAIR),
        picture=picture_of(verdict) if verdict and is_pictured else None,
        notes=[*result.notes, *changing_line(experiment)],
    )


def with_language_notes(
    result: CaseResult, pair: Pair, case: Case, original: Observation, answerer: Original
) -> CaseResult:
    """With what Octave, and not the port, may be to blame for."""
    from octparity.diagnose.language import language_notes

    return replace(result, notes=[*result.notes, *language_notes(pair, case, original, answerer)])


def explained(result: CaseResult, experiment: Experiment) -> CaseResult:
    """With the faulty line and a fix, as far as they can be found."""
    from octparity.diagnose.explain import explain

    return replace(result, explanation=explain(experiment))
