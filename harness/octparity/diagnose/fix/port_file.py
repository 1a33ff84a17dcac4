"""A Python file of the port as text, so that an edit changes nothing but its own characters."""

import ast
import difflib
import io
import itertools
import os
import re
import tokenize
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from octparity.diagnose.statements import first_line

Span = tuple[int, int]
Positioned = ast.expr | ast.stmt | ast.keyword

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")  # Python's line ends, not str.splitlines'
_GIT_LINE = re.compile(r"[^\n]*\n|[^\n]+")


@dataclass(frozen=True, slots=True, order=True)
class Change:
    """New text for the characters from `start` to `end`."""

    start: int
    end: int
    text: str


class PortFile:
    """The text and the syntax tree of a file. It is only ever read."""

    def __init__(self, path: Path) -> None:
        content = path.read_bytes()
        encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
        self.path = path
        self.text = content.decode(encoding)
        self.lines = _LINE.findall(self.text)
        self.tree = ast.parse(self.text)
        self.newline = "\r\n" if "\r\n" in self.text else "\n"
        self._is_utf8 = encoding.startswith("utf-8")
        self._mark = "\ufeff" if encoding == "utf-8-sig" else ""
        self._starts = [0, *itertools.accumulate(map(len, self.lines))]

    def offset(self, line: int, column: int = 0) -> int:
        """The place in the text of a position in the tree, whose columns count UTF-8 bytes."""
        if column and not (text := self.lines[line - 1]).isascii():
            column = len(text.encode()[:column].decode())
        return self._starts[line - 1] + column

    def span(self, node: Positioned) -> Span:
        """Where a node starts and ends, less any brackets round it."""
        end = self.offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return self.offset(node.lineno, node.col_offset), end

    def line_span(self, statement: ast.stmt) -> Span:
        """The whole lines of a statement, with its decorators."""
        return self.offset(first_line(statement)), self.offset((statement.end_lineno or 0) + 1)

    def changed(self, changes: Iterable[Change], within: Span | None = None) -> str:
        """The text, or a part of it, with the changes made."""
        at, end = within or (0, len(self.text))
        pieces = []
        for change in sorted(changes):
            pieces += [self.text[at : change.start], change.text]
            at = change.end
        return "".join([*pieces, self.text[at:end]])

    def importing(self, imports: Iterable[str]) -> Change:
        """The change that adds import statements after those at the top of the file."""
        top = list(itertools.takewhile(_is_heading, self.tree.body))
        line = (top[-1].end_lineno or 0) + 1 if top else first_line(self.tree.body[0])
        text = "".join(statement + self.newline for statement in sorted(imports))
        return Change(self.offset(line), self.offset(line), text)

    def diff(self, changes: Sequence[Change]) -> str:
        """A unified diff for `git apply` in the current folder.

        It has no `diff --git` line, with which git would take the path from the repository's top.
        """
        old, new = (_GIT_LINE.findall(self._mark + self.changed(made)) for made in ((), changes))
        try:
            name = Path(os.path.relpath(self.path, Path.cwd().resolve())).as_posix()
        except ValueError:  # another drive
            name = self.path.as_posix()
        name += "\t" if " " in name else ""
        for context in (3, 2, 1):
            lines = list(difflib.unified_diff(old, new, f"a/{name}", f"b/{name}", n=context))
            # The diff is saved as UTF-8, so in any other encoding only plain lines would match.
            if self._is_utf8 or all(line.isascii() for line in lines[2:]):
                break
        no_end = "\n\\ No newline at end of file\n"
        return "".join(line if line.endswith("\n") else line + no_end for line in lines)


def _is_heading(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or isinstance(statement, ast.Import | ast.ImportFrom)
