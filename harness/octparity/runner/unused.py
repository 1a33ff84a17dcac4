"""A pair's rules and renamed= entries that name nothing, and so are most likely misspelt."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any

from octparity.compare.rules import RENAMED
from octparity.original.location import location_of
from octparity.port.conventions import spread
from octparity.source.mfile import read_mfiles
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.model import Named


def unused_declarations(
    pair: Pair, cases: Iterable[Case], matched: Collection[str]
) -> frozenset[str]:
    """Those that neither the comparison has `matched`, nor name something in the calls."""
    paths = [path for path in pair.rules if path not in matched]
    names = {name for name in pair.renamed if RENAMED + name not in matched}
    if not (paths or names):
        return frozenset()
    cases = list(cases)
    if names:
        names = names.difference(pair.globals, *map(_names_in_case, cases))
    if names:
        names = names.difference(_names_in_source(pair))
    unused = [path for path in paths if not _names_what_is_given(path, pair, cases)]
    return frozenset([*unused, *(RENAMED + name for name in names)])


def _names_what_is_given(path: str, pair: Pair, cases: Sequence[Case]) -> bool:
    """An argument counts whether or not it changed, and shared draws whether or not they differ."""
    channel, _, argument = path.partition(".")
    if channel != "args":
        return channel == "draws" and pair.random == "shared"
    count = max((sum(len(spread(args)) for args in _calls(case)) for case in cases), default=0)
    return not argument or any(fnmatchcase(f"arg{at + 1}", argument) for at in range(count))


def _calls(case: Case) -> list[Sequence[Any]]:
    return [case.args, *(call.args for call in case.then)]


def _names_in_case(case: Case) -> Iterator[str]:
    yield from case.globals or ()
    yield from (call.method for call in case.then)
    yield from _keys(_calls(case))


def _keys(value: Any) -> Iterator[str]:
    """The names of the keywords and fields in some arguments."""
    if isinstance(value, Named):
        value = value.items
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _keys(item)


def _names_in_source(pair: Pair) -> Iterator[str]:
    """Inputs, outputs and the variables that --explain pairs up, and the names of options."""
    for source in read_mfiles(location_of(pair).reach()):
        yield from source.strings
        yield from (name for one in source.statements for name in one.assigned)
        yield from (name for one in source.functions for name in one.variables)
    yield from pair.inputs
