"""`calls_in`: running the user's own driver, and keeping the arguments of its calls."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from octparity.errors import CannotCarry
from octparity.limits import MAX_CALLS_KEPT, MAX_CAPTURED
from octparity.original.location import Location, call_name, location_of
from octparity.original.octave.bridge import Bridge, Run
from octparity.original.octave.copies import Copies, Observer
from octparity.original.octave.driver_files import GivenFiles, with_driver_files
from octparity.original.octave.job import Job, Lessons
from octparity.original.octave.mirror import Mirror
from octparity.original.octave.missing import ANY
from octparity.original.protocol import Calls, Request
from octparity.source.arguments import inputs_in_copy
from octparity.source.instrument import Probe, instrument, needs_rewriting
from octparity.source.matlab_tests import is_test_file
from octparity.source.mfile import Function, MFile, read_mfile, read_mfiles
from octparity.suite.cases import Case, plain_case
from octparity.suite.pair import Pair
from octparity.values.model import Object, Opaque, as_text
from octparity.values.observation import Problem
from octparity.values.to_python import plain_arguments

_Target = tuple[Path, int]  # a function, by its file and first line
_Call = tuple[int, int, int, list[Any], bool]  # number, context, nargout, arguments, raised


def capture(
    bridge: Bridge, mirror: Mirror, driver: Path, pairs: Sequence[Pair], traced: bool
) -> Mapping[Pair, Calls]:
    """Run a driver once, and return its calls to each pair's original."""
    targets = {pair: _target(location_of(pair)) for pair in pairs}
    numbers = {one: at for at, one in enumerate(dict.fromkeys(filter(None, targets.values())), 1)}
    calls = {pair: Calls([], _not_a_function(pair)) for pair in pairs if not targets[pair]}
    if not numbers:
        return calls
    files = {file for file, _ in numbers}
    limits = {"functions": len(numbers), "calls": MAX_CALLS_KEPT, "bytes": MAX_CAPTURED}
    copies = Copies(
        mirror,
        lambda source: source.path in files or needs_rewriting(source),
        lambda source: _instrumented(source, numbers),
        Observer("octparity_calls", limits),
    )
    request, location = _driver_call(driver, pairs, traced)
    (run,) = bridge.start(Job(request, location, copies, Lessons(files=set(files))))
    kept = _Kept(run, mirror, location, bridge.link.scratch)
    return calls | {pair: kept.calls(pair, numbers[one]) for pair, one in targets.items() if one}


def _target(location: Location) -> _Target | None:
    function = location.function
    return (location.source, function.line) if location.source and function else None


def _not_a_function(pair: Pair) -> Problem:
    return Problem("broken", f"calls_in needs a function in a .m file, and {pair.name} is none")


def _instrumented(source: MFile, numbers: Mapping[_Target, int]) -> bytes:
    def enter(function: Function | None) -> str:
        number = function and numbers.get((source.path, function.line))
        return _passing_on(number, inputs_in_copy(function)) if function and number else ""

    def leave(function: Function | None) -> str:
        number = function and numbers.get((source.path, function.line))
        return f"octparity_keep_call(-{number})" if number else ""

    return instrument(source, Probe(enter=enter, leave=leave))


def _passing_on(number: int, inputs: Sequence[str]) -> str:
    """Code that gives octparity_keep_call.m just the arguments that the function was given."""
    values = [{"varargin": "varargin{:}", "~": "[]"}.get(name, name) for name in inputs]
    code = ""
    for count in range(len(values), 0, -1):
        call = f"octparity_keep_call({number}, {{{', '.join(values[:count])}}}, nargout());"
        code += f"{'elseif' if code else 'if'} nargin() >= {count}, {call} "
    none = f"octparity_keep_call({number}, {{}}, nargout());"
    return f"{code}else, {none} end" if code else none


def _driver_call(driver: Path, pairs: Sequence[Pair], traced: bool) -> tuple[Request, Location]:
    """The driver as an original of its own, run from its folder, as a person would."""
    # The pairs' folders come first, or a namesake beside the driver would be called.
    folders = [folder for pair in pairs for folder in location_of(pair).folders]
    own = pairs[0].replace(original=driver, path=(), inputs=(), outputs=())
    location = location_of(own)
    folders = list(dict.fromkeys([*folders, *location.folders]))
    location = replace(location, folders=tuple(folders), cwd=location.folders[-1])
    source = read_mfile(driver)
    arguments: list[Any] = []
    if is_test_file(source):
        arguments = [location.name]
    elif source.test_blocks and not (source.is_script and source.statements):
        arguments = [str(driver)]
    if arguments:
        location = replace(location, name="octparity_test_driver", source=None, owner="")
    own = own.replace(
        cases=(),
        nout=0,
        figures=False,
        printed=False,
        random="own",
        globals={name: value for pair in pairs for name, value in pair.globals.items()},
        packages=tuple(dict.fromkeys(name for pair in pairs for name in pair.packages)),
        may_lack=(ANY,),  # a driver's fallbacks do not make its calls less real
        timeout=max(pair.timeout for pair in pairs),
    )
    texts = [f"@() {block.code}" for block in source.test_blocks] + [call_name(driver)]
    return Request(own, [Case()], [arguments], texts, aside=True, traced=traced), location


class _Kept:
    """What octparity_calls.m returned."""

    def __init__(self, run: Run, mirror: Mirror, location: Location, scratch: Path) -> None:
        (observation,) = run.observations
        problem = observation.problem
        self._whole = Calls(
            [],
            None if problem and problem.identifier == "octparity:exit" else problem,
            observation.printed,
            ran=run.ran | ({location.file} if location.file else set()),
            entered=run.entered,
            reads=observation.channels.get("reads", ()),
        )
        self._seen = run.observed
        self._calls = _by_function(self._seen) if self._seen else {}
        self._mirror, self._location, self._scratch = mirror, location, scratch

    def calls(self, pair: Pair, function: int) -> Calls:
        if not self._seen:
            return self._whole
        seen, cases, problem = self._seen, [], self._whole.problem
        contexts: dict[int, Case] = {}
        outputs_asked = []
        for number, context, asked, arguments, has_raised in self._calls.get(function, ()):
            try:
                if context not in contexts:
                    contexts[context] = self._context(pair, *seen["contexts"][0, context - 1].flat)
                cases.append(self._case(contexts[context], number, arguments, has_raised))
                outputs_asked.append(asked)
            except CannotCarry as error:
                problem = problem or _not_carried(pair, number, error)
        made = int(seen["made"].flat[function - 1])
        return replace(
            self._whole, cases=cases, problem=problem, made=made, outputs_asked=outputs_asked
        )

    def _case(self, context: Case, number: int, arguments: list[Any], has_raised: bool) -> Case:
        files: GivenFiles = ()
        if not all(map(_is_numbers, arguments)):
            assert context.folder
            arguments, files = with_driver_files(arguments, context.folder, self._scratch)
            _refuse_objects(arguments)
        return context.replace(
            args=tuple(plain_arguments(arguments)),
            id=f"call{number}",
            octave_args=arguments,
            raises=has_raised,
            files=files,
        )

    def _context(self, pair: Pair, cwd: Any, path: Any, variables: Any) -> Case:
        """A case with just what some calls have in common."""
        folder, *added = (Path(self._mirror.users_text(as_text(one))) for one in (cwd, *path.flat))
        own = location_of(pair)
        added = [one for one in added if not one.is_relative_to(self._scratch)]
        added = [one for one in added if one not in own.folders]
        if folder.is_relative_to(self._scratch):
            folder = self._location.cwd
        values = {}
        for name, value in variables.items():
            try:
                _refuse_objects([value])
                values[name] = value
            except CannotCarry as error:
                if any(name in one.words for one in read_mfiles(own.reach(added=added))):
                    raise CannotCarry(f"{error.reason}, in the global {name}") from None
        return plain_case((), "").replace(folder=folder, path=tuple(added), globals=values or None)


def _by_function(seen: dict[str, Any]) -> dict[int, list[_Call]]:
    calls: defaultdict[int, list[_Call]] = defaultdict(list)
    values = iter(seen["arguments"].flat)
    facts = zip(*seen["facts"].astype(int).tolist(), seen["raised"].ravel().tolist(), strict=True)
    for function, number, context, asked, count, has_raised in facts:
        calls[function].append((number, context, asked, list(islice(values, count)), has_raised))
    return calls


def _is_numbers(value: Any) -> bool:
    return type(value) is np.ndarray and not value.dtype.hasobject


def _refuse_objects(values: Sequence[Any]) -> None:
    """Objects and function handles come out of Octave, but cannot go back in."""
    for value in _nested(values):
        if isinstance(value, Opaque):
            raise CannotCarry(value.what)
        if isinstance(value, Object):
            raise CannotCarry(f"an object of class {value.class_name}")


def _nested(values: Any) -> Iterator[Any]:
    for value in values:
        items = value if not hasattr(value, "items") or isinstance(value, dict) else value.items
        if isinstance(items, dict):
            yield from _nested(items.values())
        elif isinstance(items, np.ndarray) and items.dtype.kind == "O":
            yield from _nested(items.flat)
        else:
            yield value


def _not_carried(pair: Pair, number: int, error: CannotCarry) -> Problem:
    return Problem(
        "not-carried",
        f"call {number} of {pair.name} was given {error.reason}, which cannot be carried to the "
        "port. List such cases instead, with a Handle for each function",
    )
