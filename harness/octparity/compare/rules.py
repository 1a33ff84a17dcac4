"""What a pair declares free to differ, output by output."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from octparity.errors import SetupError


def check_tolerances(rtol: float | None, atol: float | None) -> None:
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
    """

    rtol: float | None = None
    atol: float | None = None
    ignore: bool = False
    one_based: bool | Sequence[int] = False
    up_to_sign: bool = False
    any_order: bool = False
    check: Callable[[Any, Any], Any] | None = None

    def __post_init__(self) -> None:
        check_tolerances(self.rtol, self.atol)
        columns = () if isinstance(self.one_based, bool) else self.one_based
        if not (
            isinstance(columns, Sequence) and all(type(at) is int and at >= 0 for at in columns)
        ):
            raise SetupError(f"one_based is True or a list of columns, not {self.one_based!r}")


class Scope:
    """The rule in force at one path, and those declared further in."""

    __slots__ = ("_declared", "_inner", "integers_exact", "rule")

    def __init__(
        self, rule: Rule, declared: list[tuple[list[str], Rule]], integers_exact: bool = True
    ) -> None:
        self.rule = rule
        self.integers_exact = integers_exact  # only a rule for the output itself relaxes them
        self._declared = declared
        self._inner: dict[str, Scope] = {}

    def at(self, name: str) -> "Scope":
        if not self._declared:
            return self
        if name not in self._inner:
            matches = [
                (steps[1:], rule) for steps, rule in self._declared if steps[0] in (name, "*")
            ]
            given = {
                option.name: value
                for steps, rule in matches
                for option in fields(rule)
                if not steps and (value := getattr(rule, option.name)) is not option.default
            }
            exact = self.integers_exact and not given.keys() & {"rtol", "atol"}
            deeper = [(steps, rule) for steps, rule in matches if steps]
            self._inner[name] = Scope(replace(self.rule, **given), deeper, exact)
        return self._inner[name]

    def for_items(self) -> "Scope":
        """The scope inside a cell whose items come in any order: their own order counts."""
        return Scope(replace(self.rule, any_order=False), self._declared, self.integers_exact)

    def among_ports(self) -> "Scope":
        """The scope for two Python results, whose indices both start at 0."""
        deeper = [(steps, replace(rule, one_based=False)) for steps, rule in self._declared]
        return Scope(replace(self.rule, one_based=False), deeper, self.integers_exact)


def root_scope(
    rules: Mapping[str, Rule], rtol: float | None, atol: float | None, outputs: list[str]
) -> Scope:
    """The scope above all outputs. `outputs` are a script's variables; a function has none."""
    check_tolerances(rtol, atol)
    declared = []
    for path, rule in rules.items():
        steps = str(path).split(".")
        is_output = steps[0] in outputs if outputs else re.fullmatch(r"out[1-9]\d*", steps[0])
        if not (is_output or steps[0] in ("*", "figures")) or re.search(r"[(){}\[\]]", str(path)):
            first = outputs[0] if outputs else "out1"
            raise SetupError(
                f"the rule for {path!r} names no output. Write {first!r} or '{first}.field', "
                "with no indices"
            )
        if not isinstance(rule, Rule):
            raise SetupError(f"the rule for {path!r} must be a Rule, such as Rule(rtol=1e-6)")
        declared.append((steps, rule))
    declared.sort(key=lambda item: "*" not in item[0])  # a name wins over a wildcard
    return Scope(Rule(rtol=rtol, atol=atol), declared)
