"""Naming the slip: hypotheses that were tested, and that account for every difference."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from octparity.compare.structure import Comparison
from octparity.compare.verdict import Verdict
from octparity.diagnose.clue import Clue, arrays_in
from octparity.diagnose.slips import SLIPS
from octparity.judge import compare_results
from octparity.port import call_once
from octparity.results import Hint
from octparity.suite.pair import Pair

MOST_HINTS = 2
_MOST_CLUES = 50
_MOST_ARGUMENTS = 6


def value_hints(verdict: Verdict, args: tuple[Any, ...]) -> list[Hint]:
    kinds = {difference.kind for difference in verdict.differences}
    if not kinds <= {"shape", "values"} or len(verdict.evidence) > _MOST_CLUES:
        return []
    inputs = list(arrays_in(args))
    clues = [clue for evidence in verdict.evidence if (clue := Clue.of(evidence, inputs))]
    if len(clues) < len(verdict.evidence) or not all(
        clue.port.size * clue.original.size for clue in clues
    ):
        return []
    hints: list[Hint] = []
    with np.errstate(all="ignore"):
        for slip in SLIPS:
            if len(hints) == MOST_HINTS or (hints and slip.last_resort):
                continue
            messages = []
            for clue in clues:
                if not (message := (slip.any_shape or clue.is_same_shape) and slip.test(clue)):
                    break
                messages.append(message)
            # Several outputs that are each off in their own way are not one slip.
            if len(messages) == len(clues) and (len(set(messages)) == 1 or slip.kind != "scale"):
                hints.append(Hint(slip.kind, messages[0]))
    return hints


def swapped_arguments(pair: Pair, args: tuple[Any, ...], outputs: list[Any]) -> list[Hint]:
    """Call the port again with each two arguments exchanged."""
    if len(args) > _MOST_ARGUMENTS or pair.figures:
        return []
    for first, second, swapped in _exchanges(args):
        outcome = call_once(pair.port, swapped, min(pair.timeout, 2))
        if outcome.problem:
            if outcome.problem.kind == "timeout":
                break
            continue
        if _agrees(pair, outputs, outcome.value):
            message = (
                f"The port agrees when arguments {first} and {second} change places: "
                "check their order, in its signature and in the calls that it makes."
            )
            return [Hint("swapped-arguments", message)]
    return []


def swapped_outputs(pair: Pair, outputs: list[Any], result: Any) -> list[Hint]:
    if not (
        isinstance(result, tuple | list) and 1 < len(result) == len(outputs) <= _MOST_ARGUMENTS
    ):
        return []
    for first, second, swapped in _exchanges(result):
        if _agrees(pair, outputs, swapped):
            message = (
                f"The port agrees when outputs {first} and {second} change places: "
                "return them in the original's order."
            )
            return [Hint("swapped-outputs", message)]
    return []


def _exchanges(items: Sequence[Any]) -> Iterator[tuple[int, int, tuple[Any, ...]]]:
    """Each two places, counted from 1, and the items with those exchanged."""
    for first, second in itertools.combinations(range(len(items)), 2):
        swapped = list(items)
        swapped[first], swapped[second] = items[second], items[first]
        yield first + 1, second + 1, tuple(swapped)


def _agrees(pair: Pair, outputs: list[Any], result: Any) -> bool:
    comparison = Comparison()
    verdict = compare_results(comparison, pair, outputs, result, pair.scope)
    comparison.finish()
    return bool(verdict.compared and not verdict.differences)
