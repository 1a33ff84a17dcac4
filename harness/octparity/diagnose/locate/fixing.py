"""Tested fixes as evidence: an edit that passes is usually at the fault, but may make up for it."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from octparity.diagnose.fix import Fix, find_fixes
from octparity.diagnose.locate.doubts import doubtful_inputs, ways_round
from octparity.diagnose.locate.inquiry import Inquiry
from octparity.diagnose.suspect import Statement, Suspect
from octparity.limits import FIX_SECONDS

_DOUBT = 0.05  # that the values mislead altogether
_FEWEST = 10  # statements among which that doubt is shared
_FIXED = 60  # how much likelier a passing edit is at the faulty statement than at another
_NOT_FIXED = 0.4  # the chance that no edit mends the faulty statement
_RIVAL = 0.25  # of the best one's weight
_TIE_SECONDS = 1.5


def with_fixes(
    inquiry: Inquiry, suspects: Sequence[Suspect]
) -> tuple[dict[Statement, float], dict[Statement, Fix]]:
    """The chances once fixes have been sought, the likeliest first, and the fixes found."""
    ranked = inquiry.ranking.statements
    even = _DOUBT / max(len(ranked), _FEWEST)
    chances = {one: (1 - _DOUBT) * chance + even for one, chance in ranked.items()}
    fixes = _sought(inquiry, suspects, chances, FIX_SECONDS)
    if (best := next(iter(ranked), None)) is None:
        return chances, fixes
    if best not in fixes and (doubtful := doubtful_inputs(inquiry, best)):
        # It may only be the first to use a wrong value, which looked right where it was made.
        chances[best] /= 2
        for one in doubtful:
            chances[one] = chances.get(one, 0) + chances[best] / len(doubtful)
        if fixes.keys().isdisjoint(doubtful):
            makers = [one for one in suspects if one.port in doubtful]
            fixes |= _sought(inquiry, makers, chances, _TIE_SECONDS)
    # To take another branch avoids a fault in this one, and says nothing of where it is.
    return _weighed(chances, fixes.keys() - ways_round(inquiry, best)), fixes


def _sought(
    inquiry: Inquiry,
    suspects: Sequence[Suspect],
    chances: Mapping[Statement, float],
    seconds: float,
) -> dict[Statement, Fix]:
    experiment, files = inquiry.traces.experiment, inquiry.traces.original.files
    suspects = [replace(one, chance=chances[one.port]) for one in suspects]
    fixes: dict[Statement, Fix] = {}
    deadline = time.monotonic() + seconds
    while suspects and (fix := next(find_fixes(experiment, suspects, files, seconds), None)):
        fixes[fix.statement] = fix
        # Go on only where another fix would change the answer.
        least = _RIVAL * max(chances.get(statement, 0) for statement in fixes)
        suspects = [one for one in suspects if one.port not in fixes and one.chance > least]
        seconds = min(_TIE_SECONDS, max(deadline - time.monotonic(), _TIE_SECONDS / 3))
    return fixes


def _weighed(
    chances: Mapping[Statement, float], fixed: Collection[Statement]
) -> dict[Statement, float]:
    weights = {
        statement: chance * (_FIXED if statement in fixed else _NOT_FIXED)
        for statement, chance in chances.items()
    }
    total = sum(weights.values()) + (1 - sum(chances.values())) * _NOT_FIXED
    ranked = sorted(weights, key=lambda statement: -weights[statement])
    return {statement: weights[statement] / total for statement in ranked}
