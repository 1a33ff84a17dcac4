"""Changing a file's text while every line keeps its number."""

from collections.abc import Iterable
from typing import NamedTuple

from octparity.source.lexer import Token
from octparity.source.mfile import MFile


class Edit(NamedTuple):
    """Put `code` in place of the text between two offsets. It may have no more lines than that."""

    start: int
    end: int
    code: str


def edited(source: MFile, edits: Iterable[Edit]) -> bytes:
    """The file's bytes after the edits. Insertions at one place keep their order.

    An edit inside text that another replaces is dropped.
    """
    pieces, at = [], 0
    for start, end, code in sorted(edits, key=lambda edit: (edit.start, edit.end > edit.start)):
        spare_lines = source.text.count("\n", start, end) - code.count("\n")
        if spare_lines < 0:
            raise ValueError(f"this code would move the lines after it: {code!r}")
        if start >= at:
            pieces += [source.text[at:start], code, "\n" * spare_lines]
            at = end
    return ("".join(pieces) + source.text[at:]).encode("utf-8", "surrogateescape")


def continued(first: Token, last: Token) -> str:
    """Continuations for the line ends between two tokens, for an edit inside a statement."""
    return " ...\n" * (last.line - first.line)


def quoted(text: str) -> str:
    """Text of one line as an Octave literal."""
    return "'" + text.replace("'", "''") + "'"
