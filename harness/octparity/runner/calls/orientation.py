"""Whether the vectors in Python's calls reach the original as rows or as columns."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from octparity.original.protocol import Original, observe, request_for
from octparity.port.calling import Ports
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Observation

_TRIAL_SECONDS = 5
_TRIED_ALONE = 4


def oriented(cases: list[Case], pair: Pair, original: Original, ports: Ports) -> list[Case]:
    """Rows, unless only columns get an answer from the original that has the port's size.

    One call is tried. No value is compared, so the choice cannot make a wrong port pass.
    """
    usable = (case for case in cases if case.port_call and not case.raises)
    trial = next(filter(_vector_places, usable), None)
    if not trial or pair.columns or not original.is_live:
        return cases
    places = _vector_places(trial)
    sizes: dict[tuple[int, ...], int | None] = {}
    for chosen in dict.fromkeys([(), places, *((place,) for place in places[:_TRIED_ALONE])]):
        timeout = min(pair.timeout, _TRIAL_SECONDS)
        request = request_for(pair, [_turned(trial, chosen)], aside=True, timeout=timeout)
        (seen,) = observe(original, request)
        if not seen.problem:
            sizes[chosen] = _size(seen.outputs[0]) if seen.outputs else None
        elif seen.problem.kind == "timeout" and not chosen:
            sizes[chosen] = -1  # a row may have been taken for many columns
        elif seen.problem.kind not in ("raised", "broken"):
            break
        if chosen == places and len(sizes) == 2 and sizes[()] == sizes[places]:
            break
    if len(set(sizes.values())) > 1:
        wanted = _ports_size(trial, pair, ports)
        sizes = {chosen: size for chosen, size in sizes.items() if size == wanted} or sizes
    best = next(iter(sizes), ())
    return [_turned(case, best) if case.port_call else case for case in cases] if best else cases


def _ports_size(case: Case, pair: Pair, ports: Ports) -> int | None:
    with ports.calling(pair, f"{pair.label} orienting") as call:
        result = call(case, Observation()).outputs
    return _size(result[0] if isinstance(result, tuple) and result else result)


def _size(value: Any) -> int | None:
    try:
        return prod(np.shape(value))
    except ValueError:  # a ragged list
        return None


def _vector_places(case: Case) -> tuple[int, ...]:
    return tuple(at for at, one in enumerate(case.args) if _is_vector(one) and len(one) > 1)


def _is_vector(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind in "biufc"


def _turned(case: Case, places: Sequence[int]) -> Case:
    args = (
        one[:, None] if at in places and _is_vector(one) else one
        for at, one in enumerate(case.args)
    )
    return case.replace(args=tuple(args))
