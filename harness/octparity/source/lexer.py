"""Cutting Octave or MATLAB text into tokens, one statement at a time.

What a quote or a space means depends on the statement that it is in, so the parser asks for each
statement in turn and says whether command syntax is possible there.
"""

import re
from typing import Literal, NamedTuple

TokenKind = Literal[
    "name",
    "field",  # a name after a dot
    "keyword",
    "number",
    "data",  # a long run of numbers in a matrix, kept as one token
    "string",
    "word",  # an argument in command syntax
    "operator",
    "open",
    "close",
]


class Token(NamedTuple):
    """`depth` counts the brackets around the token; a bracket is not inside itself."""

    kind: TokenKind
    text: str
    start: int
    line: int
    depth: int
    after_space: bool

    @property
    def end(self) -> int:
        """The offset of the first character after the token."""
        return self.start + len(self.text)


CLOSERS = frozenset(
    "end endif endfor endparfor endwhile endswitch endfunction end_try_catch end_unwind_protect "
    "endclassdef endproperties endmethods endevents endenumeration endarguments endspmd".split()
)
# The next statement may follow these with nothing between.
_ALONE = CLOSERS | set(
    "else otherwise try do unwind_protect unwind_protect_cleanup break continue return".split()
)
# These end where their expression does, as in `if (x) y = 1; end`.
_HEADS = frozenset("if elseif while switch case for parfor until function spmd".split())
KEYWORDS = _ALONE | _HEADS | {"catch", "classdef", "global", "persistent"}
_CONSTANTS = frozenset("e pi I i J j Inf inf NaN nan".split())

_TOKEN = re.compile(
    r"""[ \t\f\v]*+(?:
      (?P<name>[A-Za-z_]\w*)
    | (?P<number>0[xX][\da-fA-F_]+(?:[su]\d+)?|0[bB][01_]+(?:[su]\d+)?
        |(?:\d[\d_]*(?:\.(?![*/\\^']|\.\.)[\d_]*)?|\.\d[\d_]*)(?:[eEdD][-+]?\d+)?[ijIJ]?)
    | (?P<open>[(\[{]) | (?P<close>[)\]}])
    | (?P<newline>\n) | (?P<comment>[%\#][^\n]*)
    | (?P<continuation>\.\.\.[^\n]*\n?)
    | (?P<quote>['"])
    | (?P<operator>\.'|\+\+|--|&&|\|\||(?:\.?(?:\*\*|[*/\\^])|[-+|&<>=~!])=?|.)
    | (?P<finish>\Z))""",
    re.X | re.A,
)
_SINGLE_QUOTED = re.compile(r"'(?:[^'\n]++|'')*+'?")
_DOUBLE_QUOTED = re.compile(r'"(?:[^"\\\n]++|\\.|"")*+"', re.S)
_WITHOUT_ESCAPES = re.compile(r'"(?:[^"\n]++|"")*+"?')  # MATLAB's "C:\data\"
_BLOCK_MARK = re.compile(r"^[ \t]*[%#]([{}])[ \t]*$", re.M)
_COMMAND = re.compile(
    r"[ \t]++(?!\.\.\.|=(?!=)|[(\[{,;%#\n]|\Z|[-+*/\\^<>=~!&|.:]++(?:[ \t\n]|\Z)|[-+*/^|&]=)"
)
_GAP = re.compile(r"(?:[ \t]++|\.\.\.[^\n]*\n?)*+")
_WORD_PART = re.compile(r"""'[^'\n]*'|"[^"\n]*"|\.\.\.|[^\n]""")
_CAUGHT = re.compile(r"[ \t]+[A-Za-z_]\w*[ \t]*(?:[,;%#\n]|\Z)", re.A)
_NUMBERS = re.compile(r"(?:[-+\d.,;eE \t\n]++|NaN|Inf)*+", re.A)
_ROW = (
    r"(?:;[ \t]*+\n\s*+%s(?:\.\w++|[({][\d,: ]*+[)}])*+ *= *"
    r"(?:\[[-+\d.,;eE \t]*+\]|[-+\d.eE]++)(?=;))++"
)
_LONG = 2000  # characters of a matrix, after which its numbers are data
_DATA_FILE = 2**20  # characters of a file, in which those of every matrix are


class Lexer:
    """A position in a text whose lines end in LF."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.comments: list[tuple[int, int]] = []
        self.variables: set[str] = set()  # `x -1` is no command if x is one
        self._at = 0
        self._line = 1
        self._no_data_before = 0

    def statement(self, commands: bool) -> tuple[list[Token], str, int]:
        """The next statement's tokens, what ends it, and the offset after its `;` or `,`.

        What ends it is `;`, `,`, a newline, or nothing if the next statement follows directly.
        There are no tokens only at the end of the text.
        """
        text = self.text
        tokens: list[Token] = []
        brackets: list[tuple[Token, bool]] = []  # and whether it holds the inputs after an `@`
        after_value = continued = False
        head = ""
        while True:
            match = _TOKEN.match(text, self._at)
            assert match and match.lastgroup
            group = match.lastgroup
            start, self._at = match.span(group)
            piece = match[group]
            spaced = continued or start > match.start()
            depth = len(brackets)
            in_matrix = bool(depth) and brackets[-1][0].text != "("
            kind: TokenKind = "operator"
            is_value = True

            if group == "name":
                kind = "name"
                if tokens and tokens[-1].text == "." and not (spaced and in_matrix):
                    kind = "field"
                elif piece in KEYWORDS:
                    is_method = head == "function" and piece == "end" and not after_value
                    kind = "name" if is_method else "keyword"
                    is_value = bool(depth) or is_method
            elif group == "operator":
                if piece in ",;" and not depth:
                    if tokens:
                        if len(text) >= _DATA_FILE and tokens[0].text in self.variables:
                            tokens += self._more_rows(tokens[0].text, start)
                        return tokens, piece, self._at
                    continue
                if piece == "=" and after_value and tokens[0].kind == "name":
                    self.variables.add(tokens[0].text)
                is_value = piece == ".'" or (after_value and piece in ("++", "--") and not spaced)
            elif group == "open":
                kind, is_value = "open", False
            elif group == "close":
                kind = "close"
                is_value = not (brackets and brackets.pop()[1])
                depth = len(brackets)
            elif group == "number":
                kind = "number"
                if in_matrix and (data := self._data(start, brackets[-1][0].start)):
                    kind, piece = "data", data
            elif group == "quote":
                if piece == '"' or not after_value or (spaced and in_matrix):
                    kind, piece = "string", self._string(start)
            elif group == "newline":
                self._line += 1
                # Octave finds the condition of an `elseif` on a later line too.
                if not depth and tokens and (len(tokens) > 1 or head != "elseif"):
                    return tokens, "\n", tokens[-1].end
                if in_matrix:
                    tokens.append(Token("operator", "\n", start, self._line - 1, depth, False))
                    after_value = False
                continued = bool(depth)
                continue
            elif group == "comment":
                self._comment(start, match.start())
                continue
            elif group == "continuation":
                self.comments.append((start + 3, self._at - piece.endswith("\n")))
                self._line += 1
                continued = True
                continue
            else:
                return tokens, "\n", tokens[-1].end if tokens else start

            if tokens and not depth and kind != "close":
                starts_value = kind in ("name", "number", "string") or piece in ("[", "@", "~", "!")
                if kind == "keyword" or (head in _HEADS and after_value and starts_value):
                    self._at = start
                    return tokens, "", tokens[-1].end
                if head in _ALONE:
                    self._at = start
                    return tokens, "", tokens[-1].end
            token = Token(kind, piece, start, self._line, depth, spaced)
            if kind == "open":
                brackets.append((token, bool(tokens) and tokens[-1].text == "@"))
            elif kind in ("data", "string"):
                self._at = token.end
                self._line += piece.count("\n")
            tokens.append(token)
            after_value, continued = is_value, False
            if len(tokens) == 1:
                if kind == "keyword":
                    is_bare_catch = piece == "catch" and not _CAUGHT.match(text, self._at)
                    head = "try" if is_bare_catch else piece
                elif kind == "name" and commands and self._is_command(piece):
                    tokens += self._words()

    def _is_command(self, name: str) -> bool:
        if name in self.variables or name in _CONSTANTS:
            return False
        return bool(_COMMAND.match(self.text, self._at))

    def _words(self) -> list[Token]:
        words: list[Token] = []
        while True:
            gap = _GAP.match(self.text, self._at)
            assert gap
            self._line += gap[0].count("\n")
            start = self._at = gap.end()
            depth = 0
            while part := _WORD_PART.match(self.text, self._at):
                if part[0] in ("...", ";", "%") or (part[0] in (" ", "\t", ",") and depth <= 0):
                    break
                if part[0] == "#" and self._at == start:
                    break
                depth += (part[0] in ("(", "[", "{")) - (part[0] in (")", "]", "}"))
                self._at = part.end()
            if self._at == start:
                return words
            words.append(Token("word", self.text[start : self._at], start, self._line, 0, True))

    def _string(self, start: int) -> str:
        if self.text[start] == "'":
            match = _SINGLE_QUOTED.match(self.text, start)
        else:
            match = _DOUBLE_QUOTED.match(self.text, start)
            match = match or _WITHOUT_ESCAPES.match(self.text, start)
        assert match
        return match[0]

    def _comment(self, start: int, space_start: int) -> None:
        if space_start and self.text[space_start - 1] != "\n":
            self.comments.append((start, self._at))
            return
        mark = _BLOCK_MARK.match(self.text, space_start)
        if mark and mark[1] == "{":
            depth, self._at = 0, len(self.text)
            for mark in _BLOCK_MARK.finditer(self.text, space_start):
                depth += 1 if mark[1] == "{" else -1
                if not depth:
                    self._at = mark.end()
                    break
        self.comments.append((start, self._at))
        # A line that is all comment does not end a continued statement.
        self._at = min(self._at + 1, len(self.text))
        self._line += self.text.count("\n", start, self._at)

    def _more_rows(self, name: str, start: int) -> list[Token]:
        """Following lines such as `x(7, :) = [1 2];` in a file of data, as part of this one."""
        rows = re.compile(_ROW % name).match(self.text, start)
        if not rows:
            return []
        token = Token("data", rows[0], start, self._line, 0, False)
        self._line += rows[0].count("\n")
        self._at = token.end + 1
        return [token]

    def _data(self, start: int, matrix_start: int) -> str:
        """The run of numbers from `start`, if the matrix is long enough to be data."""
        if start < self._no_data_before:
            return ""
        match = _NUMBERS.match(self.text, start)
        assert match
        self._no_data_before = match.end()
        if match.end() - matrix_start < _LONG and len(self.text) < _DATA_FILE:
            return ""
        # Stop after a whole number, and before anything that a `...` makes a comment.
        rows, newline, last = match[0].rpartition("\n")
        last = last.partition("...")[0]
        whole = last[: max(map(last.rfind, " \t,;")) + 1]
        return (rows + newline + whole).rstrip(" \t\n,;.+-")


def string_value(token: Token) -> str:
    """The text between a string's quotes, with doubled quotes made single. Escapes are kept."""
    quote = token.text[0]
    if quote not in "'\"":
        return token.text
    return token.text[1:].removesuffix(quote).replace(quote * 2, quote)


def text_at(tokens: list[Token], index: int) -> str:
    """The text of a token, or nothing beyond either end."""
    return tokens[index].text if 0 <= index < len(tokens) else ""


def assigning(tokens: list[Token]) -> int | None:
    """The index of the first `=` outside all brackets."""
    return next((at for at, one in enumerate(tokens) if one.text == "=" and not one.depth), None)


def closing(tokens: list[Token], index: int) -> int:
    """The index of the bracket that closes the one at `index`, or the last index if none does."""
    depth = tokens[index].depth
    later = range(index + 1, len(tokens))
    return next((at for at in later if tokens[at].depth <= depth), len(tokens) - 1)


def opening(tokens: list[Token], index: int) -> int:
    """The index of the bracket that the one at `index` closes."""
    depth = tokens[index].depth
    return next((at for at in range(index - 1, -1, -1) if tokens[at].depth <= depth), 0)


def items(tokens: list[Token], index: int) -> list[list[Token]]:
    """What stands between the commas of the bracket at `index`."""
    found: list[list[Token]] = [[]]
    for token in tokens[index + 1 : closing(tokens, index)]:
        if token.text == "," and token.depth == tokens[index].depth + 1:
            found.append([])
        else:
            found[-1].append(token)
    return [item for item in found if item]


def joined(tokens: list[Token]) -> str:
    """Tokens as one line of code that means the same, with no comments or continuations."""
    pieces: list[str] = []
    for token in tokens:
        if token.text == "\n":
            if pieces and pieces[-1][-1] not in ";[{":
                pieces.append(";")
        elif token.kind == "data":
            rows = re.sub(r"\.\.\..*\n", " ", token.text)
            pieces.append(" " * token.after_space + re.sub(r";?[ \t]*\n\s*", "; ", rows))
        else:
            text = token.text.replace("\\\n", "")
            pieces.append(f" {text}" if token.after_space and pieces else text)
    return "".join(pieces)
