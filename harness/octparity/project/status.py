"""`octparity status`: the state of every original in a folder, from a run's results."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypedDict

from octparity.diagnose.missing import ways_forward
from octparity.errors import SetupError
from octparity.files import shown
from octparity.original.location import location_of
from octparity.project.causes import failing_callees
from octparity.project.matching import match
from octparity.project.originals import Unit, callees_first, originals_in
from octparity.project.ports import Port, read_package
from octparity.project.providers import providers
from octparity.results import CaseResult, Lines, Results
from octparity.runner.session import Session
from octparity.suite.blame import is_users_file
from octparity.suite.imports import activate
from octparity.suite.pair import Pair

State = Literal["passing", "failing", "unchecked", "unported", "blocked"]


class Row(TypedDict):
    """One original, as `--json` and results.json hold it. See docs/formats.md."""

    name: str
    file: str
    kind: str
    state: State
    reason: str
    known: bool  # it fails only by declared differences
    port: str
    pairs: list[str]
    cases: dict[str, int]
    statements: int
    ran: int | None
    calls: list[str]
    because: list[str]
    next: int | None


@dataclass(frozen=True)
class Status:
    """`coverage` has every file of the folder, where it was measured at all."""

    rows: list[Row]
    coverage: dict[str, Lines]


def status(folder: Path, suites: Sequence[Path], results: Results, session: Session) -> Status:
    """Runs in the worker, which has the suites loaded."""
    units = originals_in(folder)
    pairs = _pairs_by_unit(units, [pair for suite in suites for pair in session.suite(suite).pairs])
    by_pair: defaultdict[tuple[str, str], list[CaseResult]] = defaultdict(list)
    for case in results.cases:
        by_pair[case.suite, case.pair].append(case)
    cases = {pair: by_pair[pair.suite_name, pair.name] for some in pairs.values() for pair in some}
    coverage = _whole_coverage(units, results.coverage)
    missing = _Missing(units, pairs, session)
    unpaired = _ports_without_pairs(units, pairs, session)
    rows = {}
    for unit in units:
        own = [case for pair in pairs[unit] for case in cases[pair]]
        port = _label(pairs[unit][0]) if pairs[unit] else unpaired.get(unit, "")
        state, reason = _state(own, port, missing.always.get(unit, ""))
        unmet = next(filter(None, (results.unmet_by(pair.name) for pair in pairs[unit])), "")
        if unmet and not any(case.is_bad for case in own):
            state, reason = "failing", unmet
        lines = [coverage[shown(source.path)] for source in unit.sources]
        ran = sum(len(one["ran"]) for one in lines)
        rows[unit] = Row(
            name=unit.name,
            file=shown(unit.source.path),
            kind=unit.kind,
            state=state,
            reason=reason or (missing.sometimes.get(unit, "") if state == "unported" else ""),
            known=state == "failing" and not (unmet or any(case.is_bad for case in own)),
            port=port,
            pairs=[pair.name for pair in pairs[unit]],
            cases=dict(Counter(case.status for case in own)),
            statements=ran + sum(len(one["missed"]) for one in lines),
            ran=ran if session.options.measures_coverage else None,
            calls=sorted(callee.name for callee in unit.calls),
            because=[],
            next=None,
        )
    for place, unit in enumerate(_to_port(rows), 1):
        rows[unit]["next"] = place
    _name_causes(rows, pairs, cases, session)
    in_order = sorted(rows.values(), key=lambda row: (row["name"], row["file"]))
    return Status(in_order, coverage if session.options.measures_coverage else {})


def _pairs_by_unit(units: list[Unit], pairs: list[Pair]) -> dict[Unit, list[Pair]]:
    by_file: defaultdict[Path, list[Pair]] = defaultdict(list)
    for pair in pairs:
        if entry := location_of(pair).entry:
            by_file[entry.path].append(pair)
    return {unit: [pair for one in unit.sources for pair in by_file[one.path]] for unit in units}


def _label(pair: Pair) -> str:
    return ":".join(str(getattr(pair.port, name, "")) for name in ("__module__", "__qualname__"))


def _whole_coverage(units: list[Unit], measured: Mapping[str, Lines]) -> dict[str, Lines]:
    coverage = {}
    for source in (source for unit in units for source in unit.sources):
        name, lines = (
            shown(source.path),
            {one.line for one in source.statements if one.is_executable},
        )
        coverage[name] = measured.get(name) or Lines(missed=sorted(lines), ran=[])
    return coverage


def _state(cases: list[CaseResult], port: str, lack: str) -> tuple[State, str]:
    """What was seen to happen counts before what the source suggests."""
    first = {case.status: case for case in reversed(cases)}
    if "fail" in first or ("error" in first and "pass" in first):
        return "failing", _said(first.get("fail") or first["error"])
    if "known" in first:
        error = first.get("error")
        return "failing", _said(error) if error else f"known difference: {first['known'].known}"
    if any(case.status == "pass" and not case.original_error for case in cases):
        return "passing", ""
    problem = first["error"].original_error if "error" in first else None
    is_original_broken = problem and problem.kind == "broken" and first["error"].id != "cases"
    if lack or is_original_broken:
        return "blocked", lack or _said(first["error"])
    if "pass" in first:
        return "unchecked", "every case is one that both sides refuse"
    if cases:
        return "unchecked", _said(first.get("error") or cases[0])
    return ("unchecked", f"no suite has a pair for {port}") if port else ("unported", "")


def _said(case: CaseResult) -> str:
    problem = case.original_error or case.port_error
    detail = problem.message.partition("\n")[0] if problem else ""
    return case.message if detail in case.message else f"{case.message}: {detail}"


class _Missing:
    """Why Octave cannot run an original: at all, or on some of its branches."""

    def __init__(
        self, units: list[Unit], pairs: Mapping[Unit, list[Pair]], session: Session
    ) -> None:
        self.always: dict[Unit, str] = {}
        self.sometimes: dict[Unit, str] = {}
        names = {need.name for unit in units for need in unit.needs}
        present = {*providers(names, session.original), *_on_paths(pairs.values())}
        callers = defaultdict(list)
        for unit in units:
            for callee in unit.always_calls:
                callers[callee].append(unit)
            excused = {name for pair in pairs[unit] for name in pair.may_lack}
            for need in (one for one in unit.needs if one.name not in present | excused):
                lack = f"line {need.line} calls {need.dotted}, which Octave lacks"
                if need.is_always_called and unit not in self.always:
                    self.always[unit] = (
                        f"{lack}. {ways_forward(need.name, [unit.source.path.parent])}"
                    )
                self.sometimes.setdefault(unit, lack)
        blocked = list(self.always)
        for unit in blocked:
            for caller in (one for one in callers[unit] if one not in self.always):
                self.always[caller] = f"it calls {unit.name}, which is blocked"
                blocked.append(caller)


def _on_paths(pairs: Iterable[list[Pair]]) -> set[str]:
    """The names in the folders that the suites give Octave."""
    folders = {folder for some in pairs for pair in some for folder in location_of(pair).folders}
    return {entry.stem.lstrip("+@") for folder in folders for entry in folder.iterdir()}


def _ports_without_pairs(
    units: list[Unit], pairs: Mapping[Unit, list[Pair]], session: Session
) -> dict[Unit, str]:
    """Ports that were written since the suite was, in the packages that it checks."""
    if all(pairs[unit] or unit.kind == "script" for unit in units):
        return {}
    homes = {
        (pair.suite, str(getattr(pair.port, "__module__", "")).partition(".")[0])
        for some in pairs.values()
        for pair in some
    }
    ports: list[Port] = []
    for suite, name in sorted((suite, name) for suite, name in homes if suite):
        activate(suite)
        file = getattr(sys.modules.get(name), "__file__", None) or "<none>"
        if is_users_file(file) and Path(file) != suite:
            with suppress(SetupError):
                ports += read_package(name, session.ports).ports
    # Among all the originals, so that a prefix is known by those that have pairs.
    matches = match(units, ports, propose=False).matches
    return {unit: f"{one.port.home}:{one.port.name}" for unit, one in matches.items()}


def _to_port(rows: Mapping[Unit, Row]) -> list[Unit]:
    """Callees before callers, and otherwise the most called first."""
    callers = Counter(callee for unit in rows for callee in unit.calls)
    # A private helper or a script needs no port of its own, unless an unported function calls it.
    roots = [
        unit
        for unit, row in rows.items()
        if row["state"] == "unported" and not unit.is_private and unit.kind != "script"
    ]
    roots.sort(key=lambda unit: (bool(unit.calls), -callers[unit], unit.name))
    return [unit for unit in callees_first(roots) if rows[unit]["state"] == "unported"]


def _name_causes(
    rows: Mapping[Unit, Row],
    pairs: Mapping[Unit, list[Pair]],
    cases: Mapping[Pair, list[CaseResult]],
    session: Session,
) -> None:
    """A replay cannot try a callee on new arguments, so it says only what may be so."""
    failing = {unit for unit, row in rows.items() if row["state"] == "failing"}
    for unit in (one for one in rows if one in failing):
        near = unit.reach()[1:] if session.original.is_live else unit.calls
        suspects = {pair: one.name for one in near if one in failing for pair in pairs[one]}
        failures = (
            (pair, case.id)
            for pair in pairs[unit]
            for case in cases[pair]
            if case.status in ("fail", "known")
        )
        if not (suspects and (failure := next(failures, None))):
            continue
        if session.original.is_live:
            found = failing_callees(*failure, list(suspects), session)
            rows[unit]["because"] = sorted({suspects[pair] for pair in found})
        else:
            names = ", ".join(sorted(set(suspects.values())))
            rows[unit]["reason"] = f"perhaps because {names} fails too. {rows[unit]['reason']}"
