"""What can be read from a .m file without running it. This is a scan, not a parser."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

WORD = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_BLOCK_COMMENT = re.compile(r"^[ \t]*[%#]\{[ \t]*$.*?^[ \t]*[%#]\}[ \t]*$", re.M | re.S)
# A quote straight after a value is a transpose.
STRING = re.compile(r"""(?<![\w)\]}.'"])'(?:[^'\n]|'')*'|"(?:[^"\\\n]|\\.|"")*\"""")
_STRING_OR_COMMENT = re.compile(rf"({STRING.pattern})|(\.\.\.).*|[%#].*")
_PROSE = re.compile(r"[A-Za-z] +[A-Za-z]")
_FOLDERS = re.compile(r"^[^()]*[/\\](?=[^()]*$)")
_SIGNATURE = re.compile(
    r"^[ \t]*function\b\s*(?:(?P<outputs>\[[^\]]*\]|\w+)[\s.]*=[\s.]*)?"
    r"(?P<name>[\w.]+)[ \t]*(?:\((?P<inputs>[^)]*)\))?",
    re.M,
)


@dataclass(frozen=True)
class Function:
    name: str
    line: int
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]


@dataclass(frozen=True)
class MFile:
    path: Path
    digest: str
    lines: tuple[str, ...]
    code: tuple[str, ...]  # the lines without their comments
    words: frozenset[str]  # in its code, and in those strings that may name a function
    strings: frozenset[str]
    functions: tuple[Function, ...]
    is_script: bool

    def function_at(self, line: int) -> Function | None:
        return next((one for one in reversed(self.functions) if one.line <= line), None)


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
    status = path.stat()
    return _scan(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4096)
def _scan(path: Path, _mtime: int, _size: int) -> MFile:
    content = path.read_bytes()
    text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", "replace"))
    code = _BLOCK_COMMENT.sub(lambda block: "\n" * block[0].count("\n"), text)
    strings = {match[1][1:-1] for match in _STRING_OR_COMMENT.finditer(code) if match[1]}
    code = _STRING_OR_COMMENT.sub(lambda match: match[1] or match[2] or "", code)
    functions = tuple(
        Function(
            match["name"],
            code.count("\n", 0, match.start()) + 1,
            tuple(_first_word(part) for part in (match["inputs"] or "").split(",") if part.strip()),
            tuple(WORD.findall(match["outputs"] or "")),
        )
        for match in _SIGNATURE.finditer(code)
    )
    return MFile(
        path,
        content_digest(content),
        tuple(text.split("\n")),
        tuple(code.split("\n")),
        frozenset(WORD.findall(STRING.sub(" ", code))) | names_in(strings),
        frozenset(strings),
        functions,
        is_script=not re.match(r"\s*(function|classdef)\b", code),
    )


def _first_word(parameter: str) -> str:
    word = WORD.search(parameter)
    return word[0] if word else "~"
