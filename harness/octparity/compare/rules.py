"""What a pair declares free to differ, output by output."""

import math
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import combinations
from typing import Any, NamedTuple

from octparity.errors import SetupError
from octparity.values.names import match_name

# What a call does besides returning. A leading `*` in a path stands for none of these.
CHANNELS = ("files", "args", "printed", "draws")
RENAMED = "renamed="  # put before the name of such an entry, where it is listed among rules' paths
_ARGUMENT = re.compile(r"args(\.(\*|arg[1-9]\d*))?")
_MOST_REMEMBERED = 1000  # inner scopes; the keys of a Map are data, and have no end


def check_tolerances(rtol: float | None, atol: float | None) -> None:
    """Raise SetupError unless each is None or a tolerance that can fail a port."""
    for name, value, limit in (("rtol", rtol, 1), ("atol", atol, math.inf)):
        if value is not None and not (isinstance(value, int | float) and 0 <= value < limit):
            raise SetupError(f"{name} must be a number from 0 to below {limit}, not {value!r}")


@dataclass(frozen=True, kw_only=True, slots=True)
class Rule:
    """How one output, or one field of it, may differ. It holds for all that is inside.

    `one_based` says that the original's indices start at 1 and the port's at 0; it may list the
    columns that hold indices, counted from 0. `up_to_sign` lets each column have either sign, or
    any phase if it is complex. `any_order` lets a vector's elements, a matrix's rows or a cell's
    items come in any order. `check` replaces the comparison with the user's own
    `check(original, port)`, which returns True or False.

    A narrower rule wins over a wider one, from which it takes the options that it leaves out. It
    does not take `ignore` or `check`: what has a rule of its own is compared by that rule.
    """

    rtol: float | None = None
    atol: float | None = None
    ignore: bool | None = None
    one_based: bool | Sequence[int] | None = None
    up_to_sign: bool | None = None
    any_order: bool | None = None
    check: Callable[[Any, Any], Any] | None = None

    def __post_init__(self) -> None:
        check_tolerances(self.rtol, self.atol)
        columns = () if isinstance(self.one_based, bool | None) else self.one_based
        if not (
            isinstance(columns, Sequence) and all(type(at) is int and at >= 0 for at in columns)
        ):
            raise SetupError(f"one_based is True or a list of columns, not {self.one_based!r}")
        for name in ("ignore", "up_to_sign", "any_order"):
            if getattr(self, name) not in (None, True, False):
                raise SetupError(
                    f"{name} is True or False, not {getattr(self, name)!r}. "
                    "To single out a field, name it in the rule's path, as in 'out1.field'"
                )
        if not (self.check is None or callable(self.check)):
            raise SetupError(f"check is a function of (original, port), not {self.check!r}")

    def __repr__(self) -> str:
        return f"Rule({', '.join(f'{name}={value!r}' for name, value in _given(self).items())})"


def _given(rule: Rule) -> dict[str, Any]:
    options = ((option.name, getattr(rule, option.name)) for option in fields(rule))
    return {name: value for name, value in options if value is not None}


class _Declared(NamedTuple):
    steps: Sequence[str]
    rule: Rule
    path: str  # as the suite spells it

    @property
    def narrowness(self) -> tuple[int, int, int]:
        patterns = [step for step in self.steps if "*" in step]
        return len(self.steps), -len(patterns), -patterns.count("*")

    def is_inside(self, wider: "_Declared") -> bool:
        return len(self.steps) >= len(wider.steps) and all(map(_fits, self.steps, wider.steps))


def _fits(name: str, step: str) -> bool:
    if "*" not in step:
        return name == step
    return bool(re.fullmatch(".*".join(map(re.escape, step.split("*"))), name, re.DOTALL))


@dataclass(frozen=True, slots=True)
class _Position:
    """How far into a pair's results a scope is, and the rules that it has come under."""

    renamed: Mapping[str, str] = field(default_factory=dict)
    variables: Sequence[str] = ()
    depth: int = 0
    standing: Sequence[_Declared] = ()


class Scope:
    """The rule in force at one path, and those declared further in.

    `rule` has the pair's tolerances filled in, and `own` has only what rules declared, which
    alone can relax integers. `paths` are those of the rules that name this very place.
    `realigns` says that the port's arrays must be brought into the original's convention.
    """

    def __init__(
        self,
        base: Rule,
        ahead: Sequence[_Declared] = (),
        integers_exact: bool = True,
        *,
        position: _Position | None = None,
    ) -> None:
        self._base, self._is_base_exact = base, integers_exact
        self._ahead = ahead
        self._position = position = position or _Position()
        self._inner: dict[str, Scope] = {}
        own, stopper = _combined(position.standing)
        self.rule = replace(base, **own)
        self.own = Rule(**own) if integers_exact else self.rule
        self.integers_exact = self.own.rtol is None and self.own.atol is None
        self.renamed = position.renamed
        self.paths = [one.path for one in position.standing if len(one.steps) == position.depth]
        self.paths_ahead = [one.path for one in self._ahead]
        self.realigns = bool(self.rule.one_based or self.rule.up_to_sign or self.rule.any_order)
        self.is_plain = not (self.paths or self.rule.ignore or self.rule.check)
        # Whether a rule further in takes something back from `ignore` or `check`.
        self.looks_inside = stopper is not None and any(_lifts(one, stopper) for one in self._ahead)

    def at(self, name: str) -> "Scope":
        """The scope of an output, a field, or one of the CHANNELS."""
        if not self._ahead:
            return self
        if (inner := self._inner.get(name)) is None:
            depth = self._position.depth
            is_channel = name in CHANNELS and not (depth or name in self._position.variables)
            fitting = [
                one
                for one in self._ahead
                if (one.steps[0] == name if is_channel else _fits(name, one.steps[depth]))
            ]
            reached = [one for one in fitting if len(one.steps) == depth + 1]
            ahead = [one for one in fitting if len(one.steps) > depth + 1]
            inner = self._with([*self._position.standing, *reached], ahead, depth + 1)
            if len(self._inner) < _MOST_REMEMBERED:
                self._inner[name] = inner
        return inner

    def for_items(self) -> "Scope":
        """The scope inside a cell whose items come in any order: their own order counts."""
        standing = _changed(self._position.standing, any_order=None)
        return self._with(standing, self._ahead, self._position.depth, any_order=None)

    def checked(self) -> "Scope":
        """The scope once `check` has had its say: all that remains is the narrower rules."""
        standing = [
            _changed([one], ignore=True)[0] if one.rule.check else one
            for one in self._position.standing
        ]
        return self._with(standing, self._ahead, self._position.depth)

    def among_ports(self) -> "Scope":
        """The scope for two Python results, whose indices both start at 0."""
        standing = _changed(self._position.standing, one_based=None)
        ahead = _changed(self._ahead, one_based=None)
        return self._with(standing, ahead, self._position.depth, one_based=None)

    def _with(
        self, standing: list[_Declared], ahead: Sequence[_Declared], depth: int, **changes: Any
    ) -> "Scope":
        position = replace(self._position, standing=standing, depth=depth)
        return Scope(replace(self._base, **changes), ahead, self._is_base_exact, position=position)


def _changed(declared: Sequence[_Declared], **changes: Any) -> list[_Declared]:
    return [one._replace(rule=replace(one.rule, **changes)) for one in declared]


def _lifts(narrower: _Declared, stopper: _Declared) -> bool:
    """Whether a rule has something compared that a wider one ignores, or leaves to `check`."""
    rule = narrower.rule
    is_explicit = rule.ignore is False or rule.check is not None
    return not rule.ignore and (is_explicit or narrower.is_inside(stopper))


def _combined(standing: Sequence[_Declared]) -> tuple[dict[str, Any], _Declared | None]:
    """The options of rules given widest first, and the rule whose `ignore` or `check` holds."""
    options: dict[str, Any] = {}
    stopper = None
    for one in standing:
        if stopper and _lifts(one, stopper):
            options |= {"ignore": None, "check": None}
            stopper = None
        options |= _given(one.rule)
        if one.rule.ignore or one.rule.check:
            stopper = one
    return options, stopper


def root_scope(
    rules: Mapping[str, Rule],
    rtol: float | None,
    atol: float | None,
    outputs: Sequence[str],
    *,
    output_names: Sequence[str] = (),
    renamed: Mapping[str, str] | None = None,
) -> Scope:
    """The scope above all outputs.

    `outputs` are a script's variables. A function has none: its outputs are `out1`, `out2` and so
    on, for which a rule may also write the `output_names` of its signature.
    """
    check_tolerances(rtol, atol)
    declared = []
    for path, rule in rules.items():
        if not isinstance(rule, Rule):
            raise SetupError(f"the rule for {path!r} must be a Rule, such as Rule(rtol=1e-6)")
        declared.append(_Declared(_steps(str(path), outputs, output_names), rule, path))
    declared.sort(key=lambda one: one.narrowness)
    _refuse_ties(declared)
    position = _Position(dict(renamed or {}), tuple(outputs))
    return Scope(Rule(rtol=rtol, atol=atol), declared, position=position)


def file_steps(name: str) -> list[str]:
    """A file's name as steps of a path, so that `files.*.log` and `files.cache` both work."""
    return re.split(r"[./]", name)


def _steps(path: str, variables: Sequence[str], output_names: Sequence[str]) -> tuple[str, ...]:
    first, *rest = path.split(".")
    if first == "files" and first not in variables:
        return tuple(file_steps(path))
    if first == "args" and first not in variables and not _ARGUMENT.fullmatch(path):
        raise SetupError(f"the rule for {path!r} names no argument. Write 'args' or 'args.arg1'")
    names = [name for name in output_names if name != "varargout"]
    is_numbered = not variables and re.fullmatch(r"out[1-9]\d*", first)
    if is_numbered or first in ("*", "figures", "then", *CHANNELS):
        output = first
    elif variables:
        output = match_name(first, variables) or ""
    else:
        output = f"out{names.index(name) + 1}" if (name := match_name(first, names)) else ""
    if not output or re.search(r"[(){}\[\]]", path):
        known = variables or names or ["out1"]
        raise SetupError(
            f"the rule for {path!r} names no output. Write {known[0]!r} or '{known[0]}.field', "
            "with no indices"
        )
    return output, *rest


def _refuse_ties(declared: list[_Declared]) -> None:
    """Two rules that overlap, with neither the narrower, must not disagree."""
    settled = {one.steps: _given(one.rule) for one in declared}
    for one, other in combinations(declared, 2):
        steps = list(zip(one.steps, other.steps, strict=False))
        if one.narrowness != other.narrowness or not all(
            _fits(left, right) or _fits(right, left) for left, right in steps
        ):
            continue
        shared = tuple(left if _fits(left, right) else right for left, right in steps)
        decided = {} if one.steps == other.steps else settled.get(shared, {})
        theirs = _given(other.rule)
        for name, value in _given(one.rule).items():
            if theirs.get(name, value) != value and name not in decided:
                raise SetupError(
                    f"the rules for {one.path!r} and {other.path!r} disagree on {name}. "
                    f"Settle it in one rule for {'.'.join(shared)!r}"
                )


def unused_text(unused: Collection[str]) -> str:
    """What to tell the user about rules and renamed= entries that matched nothing."""
    paths = [repr(one) for one in sorted(unused) if not one.startswith(RENAMED)]
    names = [repr(one.removeprefix(RENAMED)) for one in sorted(unused) if one.startswith(RENAMED)]
    sentences = []
    if paths:
        sentences.append(
            f"the rule for {' and '.join(paths)} matches nothing in any case. "
            "Correct its path, or remove it"
        )
    if names:
        sentences.append(
            f"the renamed= entry for {' and '.join(names)} matches nothing in any case. "
            "Write it as {the original's name: the port's}, or remove it"
        )
    return "; ".join(sentences)
