"""Reading docs/traps.md, whose tables are the only copy of the spellings."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from hypothesis import strategies as st

from octparity import Pair, Rule, SetupError
from traps.domains import DOMAINS

PAGE = Path(__file__).resolve().parents[3] / "docs" / "traps.md"

_HEADER = "| Octave | Wrong | Right | Holds for | Differs on | Why |"
_CALL = re.compile(r"(?:\[?(?P<outputs>[\w, ]+)\]? = )?(?P<call>\w+\(.*\))")


@dataclass(frozen=True)
class Trap:
    """One row. A spelling is an expression, or statements that assign Octave's named outputs."""

    octave: str
    function: str
    arguments: list[Any]  # an ast.Name for each input, and the value of each constant
    outputs: list[str]
    wrong: str
    right: str
    rules: dict[str, Rule]
    domain: str
    example_text: str
    names: Mapping[str, Any]

    @property
    def inputs(self) -> list[str]:
        return [one.id for one in self.arguments if isinstance(one, ast.Name)]

    def example(self) -> tuple[Any, ...]:
        """The input under "Differs on", where a list stands for an array of doubles."""
        given = eval(f"dict({self.example_text})", {"nan": np.nan, **self.names})
        values = (given[name] for name in self.inputs)
        return self._filled(
            tuple(np.array(one, float) if isinstance(one, list) else one for one in values)
        )

    def search(self) -> st.SearchStrategy[tuple[Any, ...]]:
        return DOMAINS[self.domain].map(self._filled)

    def pair(self, spelling: str, cases: Any, label: str = "") -> Pair:
        return Pair(
            self.function,
            self._port(spelling),
            cases,
            name=label + self.octave,
            nout=len(self.outputs) or 1,
            rules=self.rules,
        )

    def _filled(self, values: tuple[Any, ...]) -> tuple[Any, ...]:
        named = dict(zip(self.inputs, values, strict=True))
        return tuple(named[one.id] if isinstance(one, ast.Name) else one for one in self.arguments)

    def _port(self, spelling: str) -> Callable[..., Any]:
        parameters = ", ".join(
            one.id if isinstance(one, ast.Name) else f"_{place}"
            for place, one in enumerate(self.arguments)
        )
        outputs = ", ".join(self.outputs)
        body = f"{spelling}; return {outputs}" if outputs else f"return {spelling}"
        names = dict(self.names)
        exec(f"def port({parameters}): {body}", names)
        port: Callable[..., Any] = names["port"]
        return port


def read_traps(text: str) -> list[Trap]:
    names: dict[str, Any] = {}
    for block in re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        exec(block, names)
    tables = [part.splitlines() for part in text.split("\n\n") if part.startswith(_HEADER)]
    return [_trap(row, names) for table in tables for row in table[2:]]


def _trap(row: str, names: Mapping[str, Any]) -> Trap:
    octave, wrong, right, domain, example, _ = row.strip("| ").split(" | ")
    octave = octave.strip("`")
    parts = _CALL.fullmatch(octave)
    # The calls on the page are those that Python's grammar can also read.
    call = ast.parse(parts["call"], mode="eval").body if parts else None
    if not (parts and isinstance(call, ast.Call)):
        raise SetupError(f"{octave!r} is not a call such as `f(x)` or `[a, b] = f(x, 1)`")
    if domain not in DOMAINS:
        raise SetupError(f"{octave} holds for {domain!r}. Add that to traps/domains.py")
    outputs = re.findall(r"\w+", parts["outputs"] or "")
    right, *rule_lines = right.split("<br>")
    rules = {}
    for line in rule_lines:
        *ruled, rule = re.findall(r"`(.+?)`", line)
        for key in [f"out{outputs.index(name) + 1}" for name in ruled] or ["*"]:
            rules[key] = eval(rule, {"Rule": Rule})
    return Trap(
        octave,
        ast.unparse(call.func),
        [one if isinstance(one, ast.Name) else _constant(one) for one in call.args],
        outputs,
        wrong.strip("`"),
        right.strip("`"),
        rules,
        domain,
        example.strip("`"),
        names,
    )


def _constant(node: ast.expr) -> Any:
    value = ast.literal_eval(node)
    if isinstance(value, list):  # which would reach Octave as a cell
        return np.array(value, float) if value else np.empty((0, 0))
    return value
