"""Asking a pair's `known=` or `set_aside=` functions about a case."""

from collections.abc import Callable, Mapping

from octparity.port.guard import Guard
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.to_python import for_port


def first_reason(
    reasons: Mapping[str, Callable[..., object]], pair: Pair, case: Case, guard: Guard
) -> str:
    """The first whose function holds for the case's arguments, or "". Raises what that raises."""
    for reason, applies in reasons.items():
        step = f"{pair.label} reason {case.id} {reason}"
        if guard.run(step, pair.timeout, _holds, applies, case):
            return reason
    return ""


def _holds(applies: Callable[..., object], case: Case) -> bool:
    return bool(applies(*for_port(case.args)))
