"""`octparity init`: deciding what a suite should declare, and telling the user."""

import math
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from octparity.errors import SetupError
from octparity.files import shown
from octparity.original.folders import path_folder
from octparity.original.location import location_of
from octparity.port.guard import Lost
from octparity.port.signatures import (
    inputs_of,
    line_up,
    main_function,
    parameters_of,
    positional,
    required,
)
from octparity.project.matching import Match, Matching, match
from octparity.project.originals import Unit, originals_in
from octparity.project.ports import Package, Port, read_package
from octparity.project.providers import OCTAVE, providers
from octparity.project.suite_text import Declaration, SuiteText
from octparity.runner.calls.finding import drivers_under
from octparity.runner.session import Session
from octparity.suite.loading import load_suite
from octparity.values.names import folded

_DRAWS = frozenset("rand randn randi randperm".split())
_PRINTS = frozenset("disp display fprintf printf puts".split())
_PLOTS = frozenset("plot semilogx semilogy loglog scatter bar stem stairs errorbar imagesc".split())
_MOST_LISTED = 20


@dataclass(frozen=True)
class Starter:
    """The suite's new content, and what to tell the user about it."""

    file: Path
    content: bytes
    lines: list[str]


def starter(
    folder: Path, package_name: str, drivers: Sequence[Path], out: Path | None, session: Session
) -> Starter:
    """A new suite, or the one that is there with what it lacks."""
    units = originals_in(folder)
    for driver in drivers:
        _check_driver(driver)
    package = read_package(package_name, session.ports)
    matching = match(units, package.ports)
    if not (matching.matches or matching.proposals):
        problem = (
            f"no function in {package_name} is named like a file in {folder}. Check both names"
        )
        raise SetupError("\n".join([problem, *package.remarks]))
    file = out or Path(f"parity_{package.name}.py")
    home = file.absolute().parent.resolve()
    text = SuiteText(file, f"{package.name} against its originals")
    paired = _paired_in(file, session) if file.exists() else set()
    needs = (need.name for unit in units for need in unit.needs)
    declare = _Declarer(home, providers(needs, session.original), package.ports)
    new = [
        declaration
        for unit in units
        if unit in matching.matches and unit.source.path not in paired
        for declaration in declare.all_of(matching.matches[unit])
        if not text.mentions(declaration)
    ]
    open_ones = [one for one in matching.proposals if one.unit.source.path not in paired]
    proposed = [declare.of(one, is_proposal=True) for one in open_ones]
    root = _from(home, package.root) if package.root and package.root != home else ""
    fresh = [one for one in proposed if not text.mentions(one)]
    content = text.with_more([*new, *fresh], [_from(home, driver) for driver in drivers], root)
    count = sum(one.source.path in paired or one in matching.matches for one in units)
    if not file.exists():
        head = (
            f"Wrote {file} with {count} of {sum(one.kind != 'script' for one in units)} originals."
        )
    elif content == file.read_bytes():
        head = f"{file} is up to date."
    else:
        head = f"Added {len(new)} pair{'s' * (len(new) != 1)} to {file}, and kept what it had."
    others = [one for one in units if one not in matching.matches and one.source.path not in paired]
    advice = "Next" if drivers or paired else "Give each Pair its cases, then"
    lines = [head, *_remarks(matching, new, proposed, others, package)]
    return Starter(file, content, [*lines, f"{advice}: octparity run {file}"])


def _check_driver(driver: Path) -> None:
    if not (drivers_under(driver) if driver.is_dir() else driver.is_file()):
        raise SetupError(f"--calls-in {driver}: there is no script or test there. Check the path")
    if driver.is_file() and driver.suffix not in (".m", ".py"):
        raise SetupError(f"--calls-in takes .m and .py files and folders, not {driver}")


def _paired_in(suite: Path, session: Session) -> set[Path]:
    """The files of the originals that a suite has pairs for."""
    session.ports.console.pass_on()
    try:
        loaded = session.ports.guard.run(f"loading {suite}", math.inf, load_suite, suite.resolve())
    except Lost as lost:
        raise SetupError(f"{suite} could not be loaded: {lost}") from None
    entries = [location_of(pair).entry for pair in loaded.pairs]
    session.ports.console.take()
    return {entry.path for entry in entries if entry}


def _from(home: Path, path: Path) -> str:
    return Path(os.path.relpath(path.resolve(), home)).as_posix()


def _remarks(
    matching: Matching,
    new: list[Declaration],
    proposed: list[Declaration],
    others: list[Unit],
    package: Package,
) -> Iterator[str]:
    if matching.affixes:
        yield f"Names were matched without {' and '.join(matching.affixes)}."
    doubtful = {one.unit for one in matching.proposals}
    unported = [one for one in others if one.kind != "script" and not one.is_private]
    sections = {
        "Check these, which the suite marks too": [
            f"{one.name}: {'; '.join(one.remarks)}" for one in new if one.remarks
        ],
        "Likely renames, commented out in the suite until you confirm them": [
            f"{one.name} may be {one.port.label}" for one in proposed
        ],
        "No port yet": [shown(one.source.path) for one in unported if one not in doubtful],
        "Scripts, which need inputs= and outputs=": [
            shown(one.source.path) for one in others if one.kind == "script"
        ],
        "In the port": package.remarks,
    }
    for title, items in sections.items():
        if items:
            yield f"{title}:"
            yield from (f"  {item}" for item in items[:_MOST_LISTED])
        if len(items) > _MOST_LISTED:
            yield f"  ... and {len(items) - _MOST_LISTED} more"


class _Declarer:
    """Works out each Pair's options from the two sides' sources."""

    def __init__(self, home: Path, provided: Mapping[str, str], ports: Sequence[Port]) -> None:
        self._home = home
        self._provided = provided
        self._methods = {(port.home, folded(port.name)): port for port in ports if "." in port.name}

    def all_of(self, one: Match) -> Iterator[Declaration]:
        """A class's static methods get pairs of their own."""
        yield self.of(one)
        for method in one.unit.source.classdef.methods if one.unit.source.classdef else ():
            port = self._methods.get((one.port.home, folded(f"{one.port.name}.{method.name}")))
            if port and method.is_static and method.is_public:
                yield self.of(Match(one.unit, port), f"{one.unit.name}.{method.name}")

    def of(self, one: Match, method: str = "", *, is_proposal: bool = False) -> Declaration:
        unit, reach = one.unit, one.unit.reach()
        options: dict[str, object] = {}
        remarks = [one.remark] if one.remark else []
        inputs, parameters = inputs_of(unit.source, method), parameters_of(one.port.value)
        if parameters:
            order, said = _argument_order(one, method)
            options |= {"parameters": order} if order else {}
            remarks += said
        folders = dict.fromkeys(path_folder(one.source.path) for one in reach)
        path = [_from(self._home, folder) for folder in folders]
        options["path"] = path if method else path[1:]  # a file brings its own folder
        packages = {self._provided.get(need.name, OCTAVE) for one in reach for need in one.needs}
        options["packages"] = sorted(packages - {OCTAVE})
        called = {name for one in reach for name in one.source.calls}
        options["random"] = "shared" if called & _DRAWS else ""
        if (function := main_function(unit.source, method)) and not function.outputs:
            options |= {"printed": bool(called & _PRINTS), "figures": bool(called & _PLOTS)}
        return Declaration(
            method or unit.name,
            method or _from(self._home, unit.source.path),
            one.port,
            inputs.names,
            {name: value for name, value in options.items() if value},
            remarks,
            is_proposal,
        )


def _argument_order(one: Match, method: str) -> tuple[list[str], list[str]]:
    """The Pair's `parameters`, if it needs them, and all that is doubtful about them."""
    inputs, parameters = inputs_of(one.unit.source, method), parameters_of(one.port.value)
    lined_up, order = line_up(inputs, parameters), positional(parameters)
    placed = list(lined_up.parameters)
    lacking = [name for name, its in zip(inputs.names, placed, strict=False) if not its]
    while placed and not placed[-1]:
        placed.pop()  # so that a case which gives these fails, and is not cut short
    is_reordered = placed != order[: len(placed)]
    remarks = ["the port takes its arguments in another order"] if is_reordered else []
    if lined_up.guessed and len(placed) > 1:
        guesses = ", ".join(f"{own} as {its}" for own, its in lined_up.guessed.items())
        remarks.append(f"could not line up by name, so took {guesses}, by position")
    if lacking and not any(its.kind is its.VAR_POSITIONAL for its in parameters.values()):
        remarks.append(f"the port has nothing for {', '.join(lacking)}")
    if extra := [name for name in required(parameters) if name not in (*placed, *lined_up.options)]:
        remarks.append(f"only the port takes {', '.join(extra)}, so give port_only=")
    return placed if is_reordered else [], remarks
