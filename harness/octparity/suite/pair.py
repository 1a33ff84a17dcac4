"""A `Pair`: an original, its port, and the cases on which they must agree."""

import math
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from octparity.compare.rules import Rule, Scope, check_tolerances, root_scope
from octparity.errors import SetupError
from octparity.files import shown
from octparity.limits import DEFAULT_TIMEOUT
from octparity.source.mfile import WORD
from octparity.suite.cases import CallsIn, is_strategy

# The Pairs made while a suite loads, so that one with no name is not passed over in silence.
DECLARED: ContextVar[list["Pair"] | None] = ContextVar("DECLARED", default=None)


def callers_place() -> tuple[Path, int]:
    """The user's line that called us. While a suite loads, it is one at a module's top level."""
    frame: Any = sys._getframe()
    is_loading = DECLARED.get() is not None
    while frame.f_back and (
        frame.f_globals.get("__name__", "").partition(".")[0] in ("octparity", "dataclasses")
        or (is_loading and frame.f_code.co_name != "<module>")
    ):
        frame = frame.f_back
    return _resolved(os.path.abspath(frame.f_globals.get("__file__", "prompt"))), frame.f_lineno  # noqa: PTH100


@lru_cache(maxsize=256)
def _resolved(file: str) -> Path:
    return Path(file).resolve()


@dataclass(frozen=True)
class Home:
    """Where a pair belongs. Its paths are from `folder`, and its recording lies beside `suite`."""

    file: Path
    line: int
    folder: Path
    suite: Path | None = None
    is_from_test: bool = False  # made by the pytest fixture
    serial: str = ""  # tells apart pairs that have no suite, and may share a name


@dataclass(frozen=True, eq=False)
class Pair:
    """A check that `port(*args)` gives what the Octave `original` gives, for each case.

    `original` is a path from the suite file, or the name of a function on Octave's path.
    A pair with no `cases` is counted as work to do. docs/reference.md describes every option.
    """

    original: str | os.PathLike[str]
    port: Callable[..., Any]
    cases: Any = ()
    _: KW_ONLY
    name: str = ""
    nout: int | None = None
    rtol: float | None = None
    atol: float | None = None
    timeout: float = DEFAULT_TIMEOUT
    rules: Mapping[str, Rule] = field(default_factory=dict)
    columns: bool = False
    path: Sequence[str | os.PathLike[str]] = ()
    packages: Sequence[str] = ()
    may_lack: Sequence[str] = ()
    inputs: Sequence[str] = ()
    outputs: Sequence[str] = ()
    parameters: Sequence[str] = ()
    port_only: Mapping[str, Any] = field(default_factory=dict)
    globals: Mapping[str, Any] = field(default_factory=dict)
    renamed: Mapping[str, str] = field(default_factory=dict)
    figures: bool = False
    printed: bool = False
    random: Literal["own", "shared"] = "own"
    known: str | Mapping[str, Callable[..., Any]] = ""
    set_aside: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    quantities: Callable[[Any], Mapping[str, Any]] | None = None
    reference: Callable[..., Any] | None = None
    home: Home = field(init=False, repr=False)
    is_named: bool = field(init=False, repr=False)
    scope: Scope = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.original, str | os.PathLike):
            raise SetupError("a Pair's first argument is the original: a .m file or a name")
        file, line = callers_place()
        own = vars(self)
        own.update(home=Home(file, line, file.parent), is_named=bool(self.name))
        own["name"] = str(self.name or Path(self.original).name.removesuffix(".m"))
        for option in ("path", "packages", "may_lack", "inputs", "outputs", "parameters"):
            given = own[option]
            own[option] = (given,) if isinstance(given, str | os.PathLike) else tuple(given)
        try:
            for option in ("rules", "port_only", "globals", "renamed", "set_aside"):
                if not isinstance(own[option], Mapping):
                    raise SetupError(f"{option} is a dict, not {type(own[option]).__name__}")
                own[option] = dict(own[option])
            self._validate()
            check_tolerances(self.rtol, self.atol)
        except SetupError as error:
            raise SetupError(f"{self.name}: {error}") from None
        if (declared := DECLARED.get()) is not None:
            declared.append(self)

    def replace(self, **changes: Any) -> "Pair":
        """A copy with some attributes changed, which is not a new declaration."""
        copy = object.__new__(Pair)
        vars(copy).update(vars(self), **changes)
        return copy

    def set_scope(self, output_names: Sequence[str]) -> None:
        """Work out the rules, which needs the names that the original gives its outputs."""
        try:
            vars(self)["scope"] = root_scope(
                *(self.rules, self.rtol, self.atol, self.outputs),
                output_names=output_names,
                renamed=self.renamed,
            )
        except SetupError as error:
            raise SetupError(f"{self.name}: {error}") from None

    def _validate(self) -> None:
        if not callable(self.port):
            raise SetupError(f"the port must be a function, not {type(self.port).__name__}")
        is_source = callable(self.cases) or isinstance(self.cases, CallsIn | Iterable)
        if isinstance(self.cases, str) or not (is_source or is_strategy(self.cases)):
            raise SetupError("cases is a list of argument tuples, such as [(1.0,), (2.0,)]")
        if self.nout is not None and not (isinstance(self.nout, int) and self.nout >= 0):
            raise SetupError(f"nout is a count of outputs, not {self.nout!r}")
        if not (isinstance(self.timeout, int | float) and 0 < self.timeout < math.inf):
            raise SetupError(f"timeout is a number of seconds above 0, not {self.timeout!r}")
        for name in (*self.inputs, *self.outputs, *self.globals):
            if not (isinstance(name, str) and WORD.fullmatch(name)):
                raise SetupError(f"{name!r} is not the name of an Octave variable")
        if self.outputs and self.nout is not None:
            raise SetupError("a script takes outputs= and a function nout=. Give one of them")
        if self.random not in ("own", "shared"):
            raise SetupError(f'random is "own" or "shared", not {self.random!r}')
        is_by_case = isinstance(self.known, Mapping) and all(
            isinstance(reason, str) and reason and callable(applies)
            for reason, applies in self.known.items()
        )
        if not (is_by_case or isinstance(self.known, str)):
            raise SetupError(
                "known takes the reason for the difference, as text, or maps each reason to a "
                "function of a case's arguments"
            )
        if not all(map(callable, self.set_aside.values())):
            raise SetupError("set_aside maps each reason to a function of a case's arguments")
        if self.set_aside and not is_strategy(self.cases):
            raise SetupError("set_aside is for a search. For other cases, use known= or skip=")

    @property
    def folder(self) -> Path:
        return self.home.folder

    @property
    def suite(self) -> Path | None:
        return self.home.suite

    @property
    def label(self) -> str:
        """The same for this pair in every process of a run, and no other pair's."""
        return f"{self.home.serial or self.home.suite}::{self.name}"

    @property
    def is_script(self) -> bool:
        return bool(self.inputs or self.outputs)

    @property
    def known_throughout(self) -> str:
        """Why any of its cases may differ, unless `known` says which do."""
        return self.known if isinstance(self.known, str) else ""

    @property
    def suite_name(self) -> str:
        return shown(self.suite) if self.suite else ""

    def output_name(self, place: int) -> str:
        return self.outputs[place] if self.outputs else f"out{place + 1}"
