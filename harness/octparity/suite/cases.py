"""The ways to say which inputs a pair is checked on."""

import itertools
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from octparity.errors import SetupError
from octparity.values.to_python import snapshot

_DETAILS = (
    "at_most",
    "not_compared",
    "octave_args",
    "params",
    "published",
    "raises",
    "saved",
    "skip",
)


@dataclass(frozen=True, slots=True)
class Misprint:
    """A published figure that is known to be wrong, and the figure that it should have been."""

    printed: str
    correct: str


class Case:
    """One call's arguments, with what else is known about it.

    `raises` is a pattern that both sides' error messages must hold, or True for any refusal.
    `published` gives quantities as printed, such as `{"slope": "2.008000"}`, and
    `not_compared` is the reason why they do not apply this time. `at_most` sets limits on
    quantities, such as an error. `skip` is the reason why the case is not run at all.
    """

    __slots__ = ("args", "id", *_DETAILS)

    def __init__(
        self,
        *args: Any,
        id: str = "",
        raises: str | bool = False,
        published: Mapping[str, str | Misprint] | None = None,
        not_compared: str = "",
        at_most: Mapping[str, float] | None = None,
        skip: str = "",
    ) -> None:
        self.args = args
        self.id = id
        self.raises = raises
        self.published = published
        self.not_compared = not_compared
        self.at_most = at_most
        self.skip = skip
        self.params: dict[str, Any] | None = None
        self.octave_args: list[Any] | None = None  # where the case came from Octave's side
        self.saved: list[Any] | None = None  # outputs that stand in for a run of the original
        if isinstance(raises, str):
            try:
                re.compile(raises)
            except re.error as error:
                raise SetupError(
                    f"raises={raises!r} is not a regular expression: {error}"
                ) from None

    def named(self, id: str, args: tuple[Any, ...]) -> "Case":
        """A copy, since one Case may serve several pairs."""
        copy = Case(*args, id=id)
        for name in _DETAILS:
            setattr(copy, name, getattr(self, name))
        return copy


class Grid:
    """Every combination of named parameters, which `--set` can override.

    Without `build` the values are the arguments, in order. With it, `build(**values)` returns
    the arguments as a tuple or a `Case`.
    """

    def __init__(self, build: Callable[..., Any] | None = None, /, **axes: Iterable[Any]) -> None:
        self.build = build
        self.axes: dict[str, list[Any]] = {}
        for name, values in axes.items():
            if isinstance(values, str) or not isinstance(values, Iterable):
                raise SetupError(f"a Grid takes a list for each parameter: {name}=[{values!r}]")
            self.axes[name] = list(values)

    def overridden(self, settings: Mapping[str, list[Any]]) -> "Grid":
        return Grid(self.build, **{name: settings.get(name, self.axes[name]) for name in self.axes})

    def __iter__(self) -> Iterator[Case]:
        for places in itertools.product(*(range(len(axis)) for axis in self.axes.values())):
            chosen = list(zip(self.axes, places, strict=True))
            values = {name: self.axes[name][place] for name, place in chosen}
            labels = {name: _label(values[name], place) for name, place in chosen}
            case = as_case(self.build(**values) if self.build else tuple(values.values()))
            id = case.id or ",".join(f"{name}={label}" for name, label in labels.items())
            case = case.named(id, case.args)
            case.params = labels
            yield case


@dataclass(frozen=True)
class CallsIn:
    script: str | os.PathLike[str]


def calls_in(script: str | os.PathLike[str]) -> CallsIn:
    """Cases from the user's own Octave script or test: its every call to the original."""
    return CallsIn(script)


def is_strategy(cases: Any) -> bool:
    # By name, because importing Hypothesis is slow and most suites do not use it.
    return any(kind.__name__ == "SearchStrategy" for kind in type(cases).__mro__)


def listed_cases(cases: Any) -> Iterator[Case]:
    """Cases with unique ids, from a list, a dict of names, a generator or a function."""
    if callable(cases):
        cases = cases()
    # A generator may hand out one array again and again, changed in place.
    is_stable = isinstance(cases, Sequence | Mapping)
    named = cases.items() if isinstance(cases, Mapping) else enumerate(cases)
    taken: dict[str, int] = {}
    for key, item in named:
        if type(item) is tuple and type(key) is int and not taken:
            yield Case(*(item if is_stable else snapshot(item)), id=str(key))
            continue
        case = as_case(item)
        id = str(case.id or key)
        # Until a case is named, the ids so far are the places so far.
        is_place = bool(case.id) and type(key) is int and id.isdecimal() and int(id) < key
        uses = taken[id] = taken.get(id, is_place) + 1
        args = case.args if is_stable else snapshot(case.args)
        yield case.named(id if uses == 1 else f"{id}#{uses}", args)


def as_case(item: Any) -> Case:
    if isinstance(item, Case):
        return item
    if isinstance(item, tuple):
        return Case(*item)
    raise SetupError(
        f"a case is a tuple of arguments, not {type(item).__name__}. "
        "For one argument write (x,), with the comma"
    )


def _label(value: Any, place: int) -> Any:
    if isinstance(value, os.PathLike):
        return os.path.basename(value)  # noqa: PTH119 - any path-like object
    if isinstance(value, str | int | float):
        return value
    return value.item() if getattr(value, "shape", None) == () else f"#{place}"
