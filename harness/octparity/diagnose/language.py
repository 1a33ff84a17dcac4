"""Notes on a bad case for which Octave, and not the port, may be to blame."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from octparity.diagnose.missing import MATLAB_ITSELF, compiling, mex_file, ways_forward
from octparity.files import shown
from octparity.original.location import location_of
from octparity.original.protocol import Original, Watch, request_for
from octparity.source.encoding import garbled_text, wide_encoding
from octparity.source.instrument import Probe, instrument
from octparity.source.mfile import MFile, read_mfiles
from octparity.source.stand_ins import is_surely_name_value, name_value_pairs, uses_octave_syntax
from octparity.source.strings import read_differently
from octparity.source.syntax import Statement
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Observation, Problem

_MOST_NOTES = 5
_OBSERVER = "octparity_observe_suspects"
_UNDEFINED = re.compile(r"'([A-Za-z_][\w.]*)' undefined|find function (\w+)|function '(\w+)' not")
_NO_CLASS = re.compile(r"class not found: ([\w.]*\w)")
_INDEX_0 = re.compile(r"index \([_,]*0[_,]*\)|\([_,]*0[_,]*\): (out of bound|subscripts must)")
_FROM_0 = (
    "The original used 0 as an index. If an argument from Python holds indices, declare that with "
    'rules={"args.arg2": Rule(one_based=True)}, for the second argument.'
)
_IN_MATLAB = {
    "arithmetic": "`+` joins strings; Octave does arithmetic on the characters' codes",
    "comparison": "strings are compared whole; Octave compares them character by character",
    "concatenation": "brackets make an array of strings; Octave joins their characters",
    "backslash": "a backslash is a backslash; Octave reads it as an escape",
    "counting": "a string is one element; in Octave each of its characters is",
}


@dataclass(frozen=True)
class _Suspect:
    """A note that applies if its statement ran. With no statement, it always applies."""

    source: MFile
    statement: Statement | None
    note: str


def language_notes(pair: Pair, case: Case, seen: Observation, original: Original) -> list[str]:
    """Where Octave did not do as MATLAB would in this case, and the ways forward.

    `seen` is what `original` answered. It is asked again only if some line is in doubt.
    """
    location, problem = location_of(pair), seen.problem
    is_matlabs = case.saved is not None or "matlab" in original.versions()
    if is_matlabs or (problem and problem.kind == "not-recorded"):
        return []
    files = sorted(location.reach())
    sources = read_mfiles(files)
    suspects = [one for source in sources for one in _suspects(source, location.folders)]
    notes = list(_missing(problem, sources, location.folders)) if problem else []
    if problem and case.port_call and _INDEX_0.search(problem.message):
        notes.append(_FROM_0)
    if problem and problem.kind == "raised" and any(map(_is_list_of_numbers, case.args)):
        notes.append("A list reaches Octave as a cell array. For numbers, pass np.array([...]).")
    ran: list[_Suspect] | None = suspects
    if any(one.statement for one in suspects):
        can_ask = original.is_live and not (problem and problem.is_lost)
        ran = _those_that_ran(pair, case, original, suspects) if can_ask else None
    if ran is None:
        notes += [f"{one.note} It is not known whether this case ran it." for one in suspects]
    else:
        notes += [one.note for one in ran]
    return list(dict.fromkeys(notes))[:_MOST_NOTES]


def _is_list_of_numbers(value: object) -> bool:
    return type(value) is list and bool(value) and all(type(one) in (int, float) for one in value)


def _missing(problem: Problem, sources: list[MFile], folders: Sequence[Path]) -> Iterator[str]:
    if parent := _NO_CLASS.search(problem.message):
        for source in sources:
            if source.classdef and parent[1] in source.classdef.superclasses:
                yield (
                    f"{shown(source.path)}:{source.classdef.line} inherits from {parent[1]}, which "
                    f"Octave cannot find. {ways_forward(parent[1], folders)}"
                )
    match = _UNDEFINED.search(problem.message)
    if not match:
        return
    name = next(filter(None, match.groups()))
    places = [
        (source.path, call.token.line)
        for source in sources
        for call in source.call_sites
        if call.token.text == name
    ]
    named_in_text = any(name in source.strings for source in sources)
    blamed = [at for at in places if (at[0].name, at[1]) == (Path(problem.file).name, problem.line)]
    # Otherwise it is a variable that was never set, which MATLAB would refuse as well.
    if places or named_in_text:
        file, line = (blamed or places or [(Path(problem.file), problem.line)])[0]
        advice = ways_forward(name, folders, problem.message)
        yield f"{shown(file)}:{line} calls {name}, which Octave cannot find. {advice}"


def _suspects(source: MFile, folders: Sequence[Path]) -> Iterator[_Suspect]:
    def suspect(statement: Statement, text: str) -> _Suspect:
        return _Suspect(source, statement, f"{shown(source.path)}:{statement.line} {text}.")

    resave = "Save the file as UTF-8"
    if encoding := wide_encoding(source):
        note = f"{shown(source.path)}:1 is in {encoding}, which Octave cannot read. {resave}."
        yield _Suspect(source, None, note)
        return
    for statement, encoding in garbled_text(source):
        yield suspect(statement, f"has text in {encoding}, which Octave garbles. {resave}")
    if mex := mex_file(source.path.stem, [source.path.parent]):
        ways = f"You can {compiling(mex)}, or {MATLAB_ITSELF}"
        text = f"ran in place of the MEX function that MATLAB would call, which may differ. {ways}"
        if first := next((one for one in source.statements if one.is_executable), None):
            yield suspect(first, text)
        else:
            yield _Suspect(source, None, f"{shown(source.path)}:1 {text}.")
    for statement, mex in _tests_for_mex(source, folders):
        yield suspect(
            statement,
            "looks for a MEX function that Octave cannot load, so it takes another way than "
            f"MATLAB would. You can {compiling(mex)}, or {MATLAB_ITSELF}",
        )
    if listing := next((one for one in source.parsed.blocks if one.kind == "enumeration"), None):
        note = f"{shown(source.path)}:{listing.line} is an enumeration, which Octave cannot run"
        yield _Suspect(source, None, f"{note}. If this case uses it, {MATLAB_ITSELF}.")
    if uses_octave_syntax(source):
        return
    for statement, how in read_differently(source):
        yield suspect(
            statement,
            f"has double-quoted text, which is a string in MATLAB, where {_IN_MATLAB[how]}. If the "
            f"original is MATLAB code the port may be right: {MATLAB_ITSELF}",
        )
    for statement, identifier in _tests_for_identifiers(source):
        yield suspect(
            statement,
            f"tests for the error {identifier}, and Octave may give that error another "
            f"identifier. The port may be right: {MATLAB_ITSELF}",
        )
    for statement, name, _ in name_value_pairs(source):
        if not is_surely_name_value(source, name):
            yield suspect(
                statement,
                f"has `{name.text}=...` in a call. MATLAB passes the name and the value, and "
                f"Octave only the value. If the original is MATLAB code, {MATLAB_ITSELF}",
            )


def _tests_for_identifiers(source: MFile) -> Iterator[tuple[Statement, str]]:
    if "identifier" not in source.words:
        return
    for statement in source.statements:
        if statement.kind == "case" or any(one.text == "identifier" for one in statement.tokens):
            yield from ((statement, one) for one in statement.strings if one.startswith("MATLAB:"))


def _tests_for_mex(source: MFile, folders: Sequence[Path]) -> Iterator[tuple[Statement, Path]]:
    if "exist" not in source.calls:
        return
    near = [source.path.parent, *folders]
    for statement in source.statements:
        names = filter(str.isidentifier, statement.strings) if "exist" in statement.used else ()
        for name in set(names) - {"var", "file", "dir", "builtin", "class"}:
            is_built = any((folder / f"{name}.mex").exists() for folder in near)
            if not is_built and (mex := mex_file(name, near)):
                yield statement, mex


def _those_that_ran(
    pair: Pair, case: Case, original: Original, suspects: list[_Suspect]
) -> list[_Suspect] | None:
    """Run the case again to see. None if that gave no answer."""

    def instrumented(source: MFile) -> bytes:
        marks: dict[int, str] = {}
        for number, one in enumerate(suspects):
            if one.statement and one.source.path == source.path:
                index = one.statement.index
                marks[index] = marks.get(index, "") + f"{_OBSERVER}('ran', {number}); "
        return instrument(source, Probe(before=lambda statement: marks.get(statement.index, "")))

    watch = Watch(instrumented, _OBSERVER, Path(__file__).parent / "m")
    request = request_for(pair, [case], aside=True, watch=watch)
    watched = [answers.watched for answers in original.ask(request)]
    if not watched or watched[-1] is None:
        return None
    ran = {int(number) for number in watched[-1].flat}
    return [
        one
        for number, one in enumerate(suspects)
        if number in ran or not one.statement or not one.statement.is_executable
    ]
