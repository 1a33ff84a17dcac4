"""Which of the functions that the originals call Octave has."""

from collections.abc import Iterable
from pathlib import Path

from octparity.errors import SetupError
from octparity.original.function_names import function_names
from octparity.original.protocol import Original, observe, request_for
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.to_python import plain

OCTAVE = "octave"

_HERE = Path(__file__).parent


def providers(names: Iterable[str], original: Original) -> dict[str, str]:
    """For each name that can be called: OCTAVE, or the installed package that has it.

    With no Octave to ask, the answer comes from a list of what Octave 7.3 and 10.3 have.
    """
    wanted = sorted(set(names))
    if wanted and original.is_live and (answers := _asked(wanted, original)):
        return {name: answer for name, answer in zip(wanted, answers, strict=True) if answer}
    known = set[str]().union(*function_names())
    known.update(file.stem for file in (_HERE.parent / "original/octave/m").rglob("*.m"))
    return dict.fromkeys(known.intersection(wanted), OCTAVE)


def _asked(names: list[str], original: Original) -> list[str]:
    pair = Pair(_HERE / "m" / "octparity_providers.m", list, nout=1)
    try:
        (seen,) = observe(original, request_for(pair, [Case(names)], aside=True))
    except SetupError:  # there is no Octave
        return []
    if seen.problem:
        raise SetupError(f"Octave could not say which functions it has: {seen.problem.message}")
    return list(plain(seen.outputs[0]))
