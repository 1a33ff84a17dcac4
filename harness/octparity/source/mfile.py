"""What can be read from a .m file without running it."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from octparity.errors import SetupError
from octparity.source.lexer import Token, string_value
from octparity.source.parser import Parsed, class_of, parse
from octparity.source.syntax import (
    LOOPS,
    Block,
    Call,
    Class,
    Function,
    Statement,
    calls_among,
    first_lines,
    readable,
)

__all__ = ["STRING", "WORD", "Function", "MFile", "content_digest", "names_in", "read_mfile"]

WORD = re.compile(r"[A-Za-z_]\w*", re.ASCII)
# A quote straight after a value is a transpose.
STRING = re.compile(r"""(?<![\w)\]}.'"])'(?:[^'\n]|'')*'|"(?:[^"\\\n]|\\.|"")*\"""")
_TAKES_A_PATH = frozenset({"cd", "chdir", "run", "source", "addpath", "load"})
_PROSE = re.compile(r"\w +\w")
_FOLDERS = re.compile(r"^[^()]*[/\\](?=[^()]*$)")
_TEST_LINE = re.compile(r"^[%#]!([A-Za-z]*)(.*)", re.M)


@dataclass(frozen=True)
class OctaveTest:
    """A `%!` block. `kind` is its first word: "test", "assert", "error", "shared" and so on."""

    kind: str
    line: int
    code: str  # all that follows that word, without the `%!` of each line


class MFile:
    """Each part is worked out when first asked for: a file of data may be tens of megabytes.

    `content` stands for the file's bytes, for code that is not on disk.
    """

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        self.path = path
        try:
            self.content = path.read_bytes() if content is None else content
        except OSError as error:
            raise SetupError(f"cannot read {path}: {error.strerror}") from None

    @cached_property
    def digest(self) -> str:
        """A digest of its content, whatever its line ends."""
        return content_digest(self.content)

    @cached_property
    def text(self) -> str:
        """What offsets count in. Lines end in LF, and bytes that are not UTF-8 are escaped."""
        text = self.content.decode("utf-8-sig", "surrogateescape")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def lines(self) -> list[str]:
        """Its lines, fit to be shown."""
        return readable(self.text).split("\n")

    @cached_property
    def parsed(self) -> Parsed:
        """All that the parser found."""
        return parse(self.text)

    @property
    def statements(self) -> list[Statement]:
        """Every statement, in the order of the text."""
        return self.parsed.statements

    @property
    def functions(self) -> list[Function]:
        """Every function and method, in the order of the text."""
        return self.parsed.functions

    @cached_property
    def loops(self) -> list[Block]:
        """Every loop, outer ones first."""
        return [block for block in self.parsed.blocks if block.kind in LOOPS]

    @cached_property
    def classdef(self) -> Class | None:
        """The class that it defines, if any."""
        return class_of(self.parsed)

    @property
    def is_script(self) -> bool:
        """Whether it starts with anything but a function or a class."""
        return not self.statements or self.statements[0].kind not in ("function", "classdef")

    @cached_property
    def top_level(self) -> list[Statement]:
        """The statements outside every function."""
        return [statement for statement in self.statements if not statement.function]

    @cached_property
    def call_sites(self) -> list[Call]:
        """Every use of a name that is neither a variable nor a function of this file."""
        assigned = frozenset[str]().union(*(statement.assigned for statement in self.top_level))
        found = list(calls_among(self.top_level, assigned))
        for function in self.functions:
            found += calls_among(function.statements, function.variables)
        own = {function.name for function in self.functions}
        outside = (call for call in found if call.token.text not in own)
        return sorted(outside, key=lambda call: call.token.start)

    @cached_property
    def calls(self) -> dict[str, int]:
        """The names in `call_sites`, each with the first line that calls it."""
        return first_lines(iter(self.call_sites))

    @cached_property
    def test_blocks(self) -> list[OctaveTest]:
        """Its `%!test` blocks and their kin."""
        blocks: list[tuple[str, int, list[str]]] = []
        line, at = 1, 0
        for match in _TEST_LINE.finditer(self.text):
            line, at = line + self.text.count("\n", at, match.start()), match.start()
            if match[1] or match[2][:1].strip():
                blocks.append((match[1] or "comment", line, [match[2]]))
            elif blocks:
                blocks[-1][2].append(match[2])
        return [OctaveTest(kind, line, readable("\n".join(code))) for kind, line, code in blocks]

    @cached_property
    def strings(self) -> frozenset[str]:
        """The text of its string literals, and of quoted words in command syntax."""
        quoted = (token for token in self._tokens("string", "word") if token.text[0] in "'\"")
        return frozenset(readable(string_value(token)) for token in quoted)

    @cached_property
    def words(self) -> frozenset[str]:
        """The words in its code, and in those strings that may name a function."""
        names = {token.text for token in self._tokens("name", "field", "keyword")}
        in_commands = WORD.findall(" ".join(token.text for token in self._tokens("word")))
        return names_in(self.strings).union(names, in_commands)

    @cached_property
    def commands(self) -> frozenset[str]:
        """The paths in commands such as `load table.mat`."""
        return frozenset(
            readable(string_value(word))
            for statement in self.statements
            if statement.kind == "command" and statement.tokens[0].text in _TAKES_A_PATH
            for word in statement.tokens[1:]
            if not word.text.startswith("-")
        )

    def _tokens(self, *kinds: str) -> Iterable[Token]:
        return (token for one in self.statements for token in one.tokens if token.kind in kinds)

    def function_at(self, line: int) -> Function | None:
        """The innermost function that holds a line, or else the last that starts before it."""
        before = [function for function in reversed(self.functions) if function.line <= line]
        holding = (function for function in before if line <= function.last_line)
        return next(holding, before[0] if before and not self.is_script else None)

    def statements_at(self, line: int) -> list[Statement]:
        """The statements that lie, wholly or in part, on a line."""
        first = bisect_left(self.statements, line, key=lambda one: one.last_line)
        after = bisect_right(self.statements, line, key=lambda one: one.line)
        return self.statements[first:after]


def content_digest(content: bytes) -> str:
    """A digest that is the same for a text file with LF or CRLF line ends."""
    return hashlib.sha256(
        content if b"\0" in content else content.replace(b"\r\n", b"\n")
    ).hexdigest()


def names_in(texts: Iterable[str]) -> frozenset[str]:
    """The functions that texts could call, as a name, a formula or a file. Prose calls none."""
    code = (text for text in set(texts) if text.startswith("@") or not _PROSE.search(text))
    return frozenset(WORD.findall(" ".join(_FOLDERS.sub("", text) for text in code)))


def read_mfile(path: Path) -> MFile:
    """The file at a path. It is read again only after it changes."""
    status = path.stat()
    return _read(path, status.st_mtime_ns, status.st_size)


def read_mfiles(paths: Iterable[Path]) -> list[MFile]:
    """The .m files among some function files, in order."""
    return [read_mfile(path) for path in sorted(paths) if path.suffix == ".m"]


@lru_cache(maxsize=4096)
def _read(path: Path, _mtime: int, _size: int) -> MFile:
    return MFile(path)
