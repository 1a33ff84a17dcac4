"""What is asked of whoever answers for the original, and what comes back."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from octparity.results import Lines
from octparity.source.mfile import MFile
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Observation, Problem
from octparity.values.to_octave import Converter


@dataclass(frozen=True)
class Watch:
    """A way to look inside the original as it runs.

    `instrumented(file)` gives the text to run in place of one of the user's files, with the same
    line numbers. Its probes call the .m function `observer`, which lies in `folder`. That is
    called as `observer('start', settings)` before the cases, and what `observer('finish')`
    returns comes back as `Answers.watched`.
    """

    instrumented: Callable[[MFile], bytes]
    observer: str
    folder: Path
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Request:
    """Cases for the original, with their arguments as Octave holds them."""

    pair: Pair
    cases: Sequence[Case]
    arguments: Sequence[list[Any]]
    texts: Sequence[str] = ()  # all the text in the arguments
    aside: bool = False  # an experiment, which is neither recorded nor counted in coverage
    nudge: int = 0  # above 0: answer for the arguments as that nudge moves them
    watch: Watch | None = None
    timeout: float | None = None  # in place of the pair's
    traced: bool = False  # whether the answers are to say what ran


@dataclass(frozen=True)
class Answers:
    """The observations of the next few cases of a request."""

    observations: list[Observation]
    seconds: float = 0.0  # that the original took over them
    nbytes: int = 0
    coverage: Mapping[str, Lines] = field(default_factory=dict)
    watched: Any = None
    ran: frozenset[Path] = frozenset()  # the user's function files
    entered: frozenset[Path] = frozenset()  # folders that were put on the path, or made current


@dataclass(frozen=True)
class Calls:
    """The calls that a driver made to one function, and why it stopped early, if it did."""

    cases: list[Case]
    problem: Problem | None = None
    printed: str = ""
    made: int = 0  # more than there are cases, where too many were made to keep
    ran: frozenset[Path] = frozenset()
    entered: frozenset[Path] = frozenset()
    reads: Sequence[tuple[str, str]] = ()
    outputs_asked: Sequence[int] = ()  # by a .m driver, in each of the cases


@dataclass(frozen=True)
class Ending:
    """What a run covered, so that recordings can be saved and those unused be reported."""

    ids: Mapping[Pair, Collection[str]]  # every case of a pair, where they are known
    whole: Collection[Pair]  # pairs of which every case ran
    suites: Mapping[Path, list[Pair]]


class Original(Protocol):
    """Octave, MATLAB or a recording."""

    is_live: bool  # whether it can answer at once for any arguments, as an experiment needs
    lookahead: int  # requests that it should be given before the first answer is read

    def ask(self, request: Request) -> Iterator[Answers]:
        """Start on a request. The iterator gives its observations in order."""

    def calls_in(
        self, driver: Path, pairs: Sequence[Pair], traced: bool = False
    ) -> Mapping[Pair, Calls]:
        """Run a .m driver once, and keep its calls to each pair's original."""

    def made_cases(self, pair: Pair, make: Callable[[], list[Case]]) -> list[Case]:
        """The cases of a search or of drivers: what `make` returns, or those recorded."""

    def versions(self) -> dict[str, str]:
        """Of the programs that have answered so far."""

    def finish(self, ending: Ending) -> list[str]:
        """Save what is to be kept, and return remarks for the user."""

    def close(self) -> None: ...


class NoCases(Exception):
    """A pair's cases could not be had. This costs that pair alone."""

    def __init__(self, message: str, problem: Problem | None = None, printed: str = "") -> None:
        super().__init__(message)
        self.problem = problem
        self.printed = printed


def arguments_for_octave(case: Case, converter: Converter) -> list[Any]:
    converted = converter.arguments(case.args)  # in any event, for their size and text
    return converted if case.octave_args is None else case.octave_args


def request_for(pair: Pair, cases: Sequence[Case], **options: Any) -> Request:
    """Raises CannotCarry for an argument that Octave cannot hold."""
    converter = Converter(columns=pair.columns)
    arguments = [arguments_for_octave(case, converter) for case in cases]
    return Request(pair, cases, arguments, converter.texts, **options)


def observe(original: Original, request: Request) -> list[Observation]:
    """Wait for all of a request's observations."""
    return [one for answers in original.ask(request) for one in answers.observations]
