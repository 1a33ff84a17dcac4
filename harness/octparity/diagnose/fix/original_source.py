"""What the original's source says, as a store of constants and a guide to the likely edits."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from octparity.diagnose.catalogue import words_in
from octparity.diagnose.suspect import Statement
from octparity.source import syntax
from octparity.source.lexer import string_value
from octparity.source.mfile import read_mfile
from octparity.values.names import folded

_MOST_STATEMENTS = 5_000  # of one file: a longer one is data


@dataclass(frozen=True)
class Wording:
    """`words` are the names, operators and strings, folded. `numbers` have their Python text.

    `settings` are the numbers that follow a name, as in `odeset("RelTol", 1e-10)`. `texts` are
    the strings and the names of fields, as written.
    """

    words: frozenset[str] = frozenset()
    numbers: dict[float, str] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    texts: frozenset[str] = frozenset()
    statements: Sequence[syntax.Statement] = ()


def wording_of_files(files: Iterable[Path]) -> Wording:
    """The wording of whole .m files."""
    readable = (path for path in files if path.suffix == ".m" and path.is_file())
    return _wording(
        statement
        for path in readable
        for statement in read_mfile(path).statements[:_MOST_STATEMENTS]
    )


def wording_at(statement: Statement | None) -> Wording:
    """The wording of one statement of the original."""
    if not (statement and statement.file.is_file()):
        return Wording()
    return _wording(read_mfile(statement.file).statements_at(statement.line))


def _wording(source: Iterable[syntax.Statement]) -> Wording:
    statements = list(source)
    words: set[str] = set()
    texts: set[str] = set()
    numbers, settings = {}, {}
    for statement in statements:
        words.update(map(folded, words_in(statement.tokens)))
        texts.update(string_value(token) for token in statement.tokens if token.kind == "string")
        texts.update(token.text for token in statement.tokens if token.kind == "field")
        for number in statement.numbers:
            if isinstance(number.value, int | float):
                is_python = re.fullmatch(r"(0|[1-9]\d*)?(\.\d*)?([eE][-+]?\d+)?", number.text)
                numbers[float(number.value)] = number.text if is_python else repr(number.value)
        for name, _, value in zip(*(statement.tokens[at:] for at in range(3)), strict=False):
            if name.kind in ("string", "field") and value.kind == "number":
                settings[folded(name.text.strip("'\""))] = value.text
    return Wording(frozenset(words), numbers, settings, frozenset(texts), statements)
