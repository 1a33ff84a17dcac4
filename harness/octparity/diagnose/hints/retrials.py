"""Hints that are tested on the whole result: the port is called again, or its outputs moved."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from octparity.diagnose.experiment import Experiment
from octparity.results import Hint
from octparity.values.observation import Observation

_MOST_ARGUMENTS = 6
_MOST_SECONDS = 2

Retrial = tuple[Callable[..., Any], tuple[Any, ...], str]  # what to call, on what, and the hint


def swapped_arguments(experiment: Experiment) -> list[Hint]:
    """A hint, if the port agrees when two of its arguments change places."""
    pair, args = experiment.pair, experiment.case.args
    message = (
        "The port agrees when arguments {} and {} change places: "
        "check their order, in its signature and in the calls that it makes."
    )
    retrials = (
        (pair.port, swapped, message.format(*places)) for *places, swapped in _exchanges(args)
    )
    return _first_to_agree("swapped-arguments", experiment, retrials)


def swapped_outputs(experiment: Experiment) -> list[Hint]:
    """A hint, if the port agrees when two of its outputs change places."""
    outputs, result = experiment.original.outputs, experiment.port.outputs
    if not (isinstance(result, tuple | list) and len(result) == len(outputs)):
        return []
    for first, second, swapped in _exchanges(result):
        if experiment.agrees(
            experiment.case, experiment.original, Observation({"outputs": swapped})
        ):
            message = (
                f"The port agrees when outputs {first} and {second} change places: "
                "return them in the original's order."
            )
            return [Hint("swapped-outputs", message)]
    return []


def axis(experiment: Experiment) -> list[Hint]:
    """A hint, if the port agrees when it is given a matrix transposed, or column by column."""
    pair, args = experiment.pair, experiment.case.args

    def retrials() -> Iterator[Retrial]:
        for at, matrix in enumerate(args[:_MOST_ARGUMENTS]):
            if isinstance(matrix, np.ndarray) and matrix.ndim == 2 and matrix.shape[1] > 1:
                yield (
                    partial(_by_column, pair.port, at, len(experiment.original.outputs)),
                    args,
                    f"The port agrees when given one column of argument {at + 1} at a time: "
                    "Octave works down each column, so pass axis=0.",
                )
                turned = (*args[:at], matrix.T, *args[at + 1 :])
                message = (
                    f"The port agrees when argument {at + 1} is transposed: check its axis=, "
                    "which is 0 by default in Octave, or look for a missing .T."
                )
                yield pair.port, turned, message
                yield lambda *given: np.transpose(pair.port(*given)), turned, message

    return _first_to_agree("axis", experiment, retrials())


def _by_column(port: Callable[..., Any], at: int, nout: int, *args: Any) -> Any:
    results = [port(*args[:at], column, *args[at + 1 :]) for column in args[at].T]
    if nout == 1:
        return np.stack(results, axis=-1)
    return [np.stack(output, axis=-1) for output in zip(*results, strict=True)]


def _first_to_agree(kind: str, experiment: Experiment, retrials: Iterable[Retrial]) -> list[Hint]:
    # A trial that runs out of time costs a new worker.
    if experiment.pair.figures or experiment.seconds > _MOST_SECONDS / 2:
        return []
    for port, args, message in retrials:
        case = experiment.case.replace(args=args)
        seen = experiment.call(port, case, timeout=min(experiment.pair.timeout, _MOST_SECONDS))
        if seen.problem and seen.problem.kind == "timeout":
            break
        if experiment.agrees(case, experiment.original, seen):
            return [Hint(kind, message)]
    return []


def _exchanges(items: Sequence[Any]) -> Iterator[tuple[int, int, tuple[Any, ...]]]:
    """Each two places, counted from 1, and the items with those exchanged."""
    if len(items) > _MOST_ARGUMENTS:
        return
    for first, second in itertools.combinations(range(len(items)), 2):
        swapped = list(items)
        swapped[first], swapped[second] = items[second], items[first]
        yield first + 1, second + 1, tuple(swapped)
