"""Writing a suite, and adding to one without touching what a person wrote."""

import ast
import builtins
import json
import keyword
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from octparity.errors import SetupError
from octparity.project.ports import Port

_CALLS = "calls"
_TO_CONFIRM = "# confirm?"
_WIDTH = 100
_RESERVED = {"Pair", "Path", "calls_in", "np", "report", "sys", _CALLS, *keyword.kwlist}


@dataclass(frozen=True)
class Declaration:
    """One Pair to write. A proposal is written as a comment."""

    name: str
    original: str
    port: Port
    inputs: Sequence[str]
    options: Mapping[str, object]
    remarks: Sequence[str]
    is_proposal: bool


class SuiteText:
    """A suite file as it is now. `title` heads a new one."""

    def __init__(self, file: Path, title: str) -> None:
        head = f'"""{_code(title)[1:-1]}. Run `octparity init` again to add more."""\n'
        try:
            self._content = file.read_bytes() if file.exists() else head.encode()
            self._tree = ast.parse(self._content)
        except (OSError, SyntaxError, ValueError) as error:
            raise SetupError(f"cannot add to {file}: {error}. Mend it, or give --out") from None
        self._text = self._content.decode(errors="replace")
        self._sure = "\n".join(one for one in self._text.splitlines() if _TO_CONFIRM not in one)
        lines = self._content.removeprefix(b"\xef\xbb\xbf").splitlines(keepends=True)
        self._starts = list(
            accumulate(map(len, lines), initial=len(self._content) - sum(map(len, lines)))
        )

    def mentions(self, declaration: Declaration) -> bool:
        """A pair that was commented out stays out. A proposal does not keep out a sure match."""
        text = self._text if declaration.is_proposal else self._sure
        return _code(declaration.original) in text or repr(declaration.original) in text

    def with_more(self, new: Sequence[Declaration], drivers: Sequence[str], root: str) -> bytes:
        """The content with more pairs and drivers. `root` is a folder for Python's path."""
        shared = self._shared_calls()
        cases = shared[0] if shared else _unused(_CALLS, self._names()) if drivers else ""
        wanted = ["Pair"] if new else []
        if drivers and not shared:
            wanted.append("calls_in")
        head = self._head(sorted({_import_of(one.port) for one in new}), root, wanted)
        edits = list(self._given_cases(cases)) if drivers else []
        if shared:
            edits += self._more_drivers(shared[1], drivers)
        elif drivers:
            arguments = [*map(_code, drivers), "required=False"]
            head += f"\n{_call(f'{cases} = calls_in', arguments)}\n"
        if head:
            edits.append((self._after_imports(), 0, head))
        if lines := list(self._pairs(new, cases)):
            edits.append((len(self._content), 0, "\n".join(["", *lines, ""])))
        return self._edited(edits)

    def _edited(self, edits: list[tuple[int, int, str]]) -> bytes:
        content, newline = self._content, "\r\n" if b"\r\n" in self._content else "\n"
        if edits and not content.endswith(b"\n"):
            edits = [(len(content), 0, "\n"), *edits]
        for at, size, text in sorted(edits, key=lambda edit: edit[0])[::-1]:
            content = content[:at] + text.replace("\n", newline).encode() + content[at + size :]
        return content

    def _head(self, imports: list[str], root: str, wanted: list[str]) -> str:
        """The imports that the file lacks. `wanted` are names of octparity's."""
        statements = {ast.unparse(node) for node in self._tree.body}
        lines = [line for line in imports if line not in statements]
        bound = {alias.name for node in self._imports() for alias in node.names}
        names = [name for name in wanted if name not in bound]
        own = [f"from octparity import {', '.join(names)}"] if names else []
        if lines and root and "sys.path" not in self._text:
            on_path = f"sys.path.insert(0, str(Path(__file__).parent / {_code(root)}))"
            lines = ["import sys", "from pathlib import Path", "", on_path, "", *lines]
        gap = [] if self._imports() or not (lines or own) else [""]
        return "".join(f"{line}\n" for line in [*gap, *lines, *own])

    def _imports(self) -> list[ast.Import | ast.ImportFrom]:
        return [node for node in self._tree.body if isinstance(node, ast.Import | ast.ImportFrom)]

    def _after_imports(self) -> int:
        """The end of the last import that comes before every Pair."""
        pairs = (node.lineno for node in self._calls_of("Pair"))
        first = min(pairs, default=len(self._starts))
        heads = self._tree.body[:1] if ast.get_docstring(self._tree) else []
        heads += [node for node in self._imports() if node.lineno < first]
        return self._starts[heads[-1].end_lineno or 0 if heads else 0]

    def _calls_of(self, name: str) -> Iterator[ast.Call]:
        calls = (node for node in ast.walk(self._tree) if isinstance(node, ast.Call))
        return (call for call in calls if _is_call_of(call, name))

    def _shared_calls(self) -> tuple[str, ast.Call] | None:
        for node in self._tree.body:
            match node:
                case ast.Assign([ast.Name(name)], ast.Call() as call) if name.startswith(_CALLS):
                    if _is_call_of(call, "calls_in") and call.args:
                        return name, call
        return None

    def _more_drivers(self, call: ast.Call, drivers: Sequence[str]) -> list[tuple[int, int, str]]:
        there = {node.value for node in call.args if isinstance(node, ast.Constant)}
        more = "".join(f", {_code(driver)}" for driver in drivers if driver not in there)
        return [(self._span(call.args[-1])[1], 0, more)] if more else []

    def _given_cases(self, cases: str) -> Iterator[tuple[int, int, str]]:
        """Pairs that still have `[]` get the drivers' calls."""
        for call in self._calls_of("Pair"):
            if len(call.args) > 2 and ast.unparse(call.args[2]) == "[]":
                start, end = self._span(call.args[2])
                if end - start == 2:  # a longer one holds a comment
                    yield start, 2, cases

    def _span(self, node: ast.expr) -> tuple[int, int]:
        end = self._starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
        return self._starts[node.lineno - 1] + node.col_offset, end

    def _names(self) -> set[str]:
        names = {node.id for node in ast.walk(self._tree) if isinstance(node, ast.Name)}
        for node in ast.walk(self._tree):
            if isinstance(node, ast.alias | ast.FunctionDef | ast.ClassDef):
                names.add(getattr(node, "asname", None) or node.name.partition(".")[0])
        return names

    def _pairs(self, new: Sequence[Declaration], cases: str) -> Iterator[str]:
        taken = {*_RESERVED, *vars(builtins), *self._names(), cases}
        taken |= {one.port.module.partition(".")[0] for one in new}
        has_heading = False
        for one in new:
            name = re.sub(r"\W|^(?=\d)", "_", one.name)
            taken.add(variable := _unused(name, taken))
            arguments = [_code(one.original), _expression_of(one.port), cases or "[]"]
            arguments += [f"{option}={_code(value)}" for option, value in one.options.items()]
            if one.is_proposal:
                if not has_heading:
                    yield from ("", "# Likely renames. To confirm one, remove its first `# `.")
                has_heading = True
                yield f"# {variable} = Pair({', '.join(arguments)})  {_TO_CONFIRM}"
                continue
            if one.remarks:
                remark = f"Check: {'; '.join(one.remarks)}."
                yield from textwrap.wrap(
                    remark, _WIDTH, initial_indent="# ", subsequent_indent="# "
                )
            if not cases:
                comma = "," if len(one.inputs) == 1 else ""
                yield f"# Each case is ({', '.join(one.inputs)}{comma})"
            yield _call(f"{variable} = Pair", arguments)


def _is_call_of(call: ast.Call, name: str) -> bool:
    return ast.unparse(call.func).rpartition(".")[2] == name


def _unused(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "_"
    return name


def _code(value: object) -> str:
    """Python for text, a list of texts, or True."""
    return repr(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)


def _call(start: str, arguments: list[str]) -> str:
    for line in (f"{start}({', '.join(arguments)})", f"{start}(\n    {', '.join(arguments)}\n)"):
        if max(map(len, line.split("\n"))) <= _WIDTH:
            return line
    return f"{start}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"


def _alias_of(port: Port) -> str:
    return f"{port.module}.{port.name.partition('.')[0]}".replace(".", "_")


def _import_of(port: Port) -> str:
    if port.is_reached_by_label:
        return f"import {port.module}"
    return f"from {port.module} import {port.name.partition('.')[0]} as {_alias_of(port)}"


def _expression_of(port: Port) -> str:
    if port.is_reached_by_label:
        return port.label
    return _alias_of(port) + "".join(port.name.partition(".")[1:])
