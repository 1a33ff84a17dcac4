"""Whether a port fails because of another port that it calls."""

import inspect
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any

from octparity.port.capture import PortCall
from octparity.port.signatures import parameters_of, positional
from octparity.runner.batches import Work
from octparity.runner.calls.orientation import oriented
from octparity.runner.calls.translating import Translator
from octparity.runner.session import Session
from octparity.suite.cases import Case
from octparity.suite.imports import activate
from octparity.suite.pair import Pair
from octparity.values.observation import Observation
from octparity.values.to_python import snapshot

_CALLS_TRIED = 10  # of each callee


def failing_callees(pair: Pair, id: str, callees: Sequence[Pair], session: Session) -> list[Pair]:
    """Those that differ from their originals on the very calls that a failing case makes."""
    case = session.cases.finder(pair)(id)
    if not isinstance(case, Case):
        return []
    if pair.suite:
        activate(pair.suite)
    codes = {callee: getattr(inspect.unwrap(callee.port), "__code__", None) for callee in callees}
    calls = _calls_during(pair, case, [code for code in codes.values() if code], session)
    return [
        callee for callee, code in codes.items() if code and _fails(callee, calls[code], session)
    ]


def _calls_during(
    pair: Pair, case: Case, codes: list[CodeType], session: Session
) -> dict[CodeType, list[dict[str, Any]]]:
    calls: dict[CodeType, list[dict[str, Any]]] = {code: [] for code in codes}

    def note(frame: FrameType, event: str, _: object) -> None:
        some = calls.get(frame.f_code) if event == "call" else None
        if some is not None and len(some) < _CALLS_TRIED:
            with suppress(Exception):  # what cannot be copied cannot be given to Octave either
                some.append(snapshot(dict(frame.f_locals)))

    with session.ports.calling(pair, f"{pair.label} finding callees") as call:
        earlier = sys.getprofile()
        sys.setprofile(note)
        try:
            call(case, Observation())
        finally:
            sys.setprofile(earlier)
    return calls


def _fails(pair: Pair, calls: list[dict[str, Any]], session: Session) -> bool:
    translator = Translator(pair)
    cases = [
        translator.from_python(_as_made(pair, variables)).replace(id=f"inner call {number}")
        for number, variables in enumerate(calls)
    ]
    work = Work(pair, oriented(cases, pair, session.original, session.ports))
    checked = list(session.runner.check([work], aside=True, diagnosis="none"))
    return any(result.status == "fail" for some in checked for result in some.results)


def _as_made(pair: Pair, variables: Mapping[str, Any]) -> PortCall:
    """A call that gives a function these variables. Defaults are left to each side."""
    parameters = parameters_of(pair.port)
    by_kind = {one.kind: variables.get(name) for name, one in parameters.items()}
    more = by_kind.get(inspect.Parameter.VAR_POSITIONAL) or ()
    keywords = {
        name: variables[name]
        for name, one in parameters.items()
        if name in variables and one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
        if more or variables[name] is not one.default
    }
    only = inspect.Parameter.POSITIONAL_ONLY
    leading = [name for name in positional(parameters) if more or parameters[name].kind is only]
    args = [keywords.pop(name) for name in leading if name in keywords]
    return PortCall((*args, *more), keywords | (by_kind.get(inspect.Parameter.VAR_KEYWORD) or {}))
