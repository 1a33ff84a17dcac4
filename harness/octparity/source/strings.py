"""Where MATLAB's strings and Octave's characters agree, and where they do not.

MATLAB reads "text" as one string, and Octave as a row of characters.
"""

import re
from collections.abc import Iterator

from octparity.source.declarations import Declaration
from octparity.source.edits import Edit
from octparity.source.lexer import Token, closing, text_at
from octparity.source.mfile import MFile
from octparity.source.syntax import Function, Statement, dotted_name

# These answer alike for a string and for its characters.
_TAKE_EITHER = frozenset(
    "strcmp strcmpi strncmp strncmpi contains startsWith endsWith matches strlength char "
    "str2double str2func feval fprintf error warning assert disp isfile isfolder isfield exist "
    "fopen load save mkdir fileread title xlabel ylabel zlabel sgtitle".split()
)
_KEEP_THE_CLASS = frozenset({"lower", "upper", "strtrim"})
_SIDES_OF_A_COMPARISON = frozenset({"if", "elseif", "while", "&&", "||", "&", "|", "=", ",", ""})
_OPERATORS = frozenset("+ - * / .* ./ == ~= != < > <= >= +=".split())
# MATLAB leaves a backslash in the text, and these then read it as Octave did.
_READ_ESCAPES = frozenset(
    "sprintf fprintf printf error warning assert MException regexp regexpi regexprep strsplit "
    "strjoin sscanf fscanf textscan".split()
)
_COUNTING = frozenset({"numel", "length", "size", "isempty", "ischar", "isstring", "class"})


def edits_for_string(function: Function, declared: Declaration) -> list[Edit] | None:
    """The edits with which characters can stand for a `string` argument, or None if they cannot."""
    holder = declared.name.partition(".")[0]
    edits: list[Edit] = []
    nested = (one.function for one in function.block.statements if one.kind == "function")
    statements = [*function.statements, *(each for one in nested if one for each in one.statements)]
    for statement in statements:
        tokens = statement.tokens
        for at in statement.reads if statement is not declared.statement else ():
            name, after = dotted_name(tokens, at)
            if name not in (holder, declared.name):
                continue
            if comparison := _comparison(tokens, at, after):
                edits += comparison
            elif not _takes_either(statement, at, after):
                return None
    return None if holder in function.outputs else edits


def _comparison(tokens: list[Token], at: int, after: int) -> list[Edit]:
    """`name == "text"` as a call of `strcmp`."""
    sign = text_at(tokens, after)
    if sign not in ("==", "~=") or after + 1 == len(tokens) or tokens[after + 1].kind != "string":
        return []
    sides = {text_at(tokens, at - 1), text_at(tokens, after + 2)} - {"(", ")"}
    if not sides <= _SIDES_OF_A_COMPARISON:
        return []
    start, end = tokens[at].start, tokens[after + 1].end
    return [
        Edit(start, start, "strcmp(" if sign == "==" else "~strcmp("),
        Edit(tokens[after].start, tokens[after].end, ","),
        Edit(end, end, ")"),
    ]


def _takes_either(statement: Statement, at: int, after: int) -> bool:
    tokens = statement.tokens
    if statement.kind == "switch" and (at, after) == (1, len(tokens)):
        return True
    if text_at(tokens, at - 1) not in ("(", ",") or text_at(tokens, after) not in (")", ","):
        return False
    bracket = _bracket_around(tokens, at)
    if bracket is None or tokens[bracket].text != "(":
        return False
    callee = text_at(tokens, bracket - 1)
    end = closing(tokens, bracket) + 1
    if callee == "switch":
        return end == len(tokens)
    if callee in _KEEP_THE_CLASS:
        return _takes_either(statement, bracket - 1, end)
    # A field's name, or a value for a format that is not itself the string.
    return callee in _TAKE_EITHER or callee == "." or (callee == "sprintf" and at > bracket + 1)


def _bracket_around(tokens: list[Token], at: int) -> int | None:
    earlier = range(at - 1, -1, -1)
    return next((index for index in earlier if tokens[index].depth < tokens[at].depth), None)


def read_differently(source: MFile) -> Iterator[tuple[Statement, str]]:
    """The statements in which double-quoted text means something else in MATLAB, and how."""
    holders: set[tuple[Function | None, str]] = set()  # variables that were given such text
    for statement in source.statements:
        tokens = statement.tokens
        reads = set(statement.reads) if holders else set()
        brackets: list[int] = []
        for at, token in enumerate(tokens):
            del brackets[token.depth :]
            is_text = token.kind == "string" and token.text[0] == '"'
            is_held = at in reads and (statement.function, token.text) in holders
            if token.kind == "open":
                brackets.append(at)
            elif (is_text or is_held) and (how := _difference(tokens, at, brackets)):
                yield statement, how
                break
        if statement.kind == "assignment" and len(statement.assigned) == 1:
            holder = (statement.function, statement.assigned[0])
            holders.discard(holder)
            if len(tokens) == 3 and tokens[2].text[0] == '"':
                holders.add(holder)


def _difference(tokens: list[Token], at: int, brackets: list[int]) -> str:
    before, after = text_at(tokens, at - 1), text_at(tokens, at + 1)
    bracket = tokens[brackets[-1]].text if brackets else ""
    callee = text_at(tokens, brackets[-1] - 1) if bracket == "(" else ""
    if {before, after} & _OPERATORS:
        return "comparison" if {before, after} & {"==", "~=", "!="} else "arithmetic"
    if bracket == "[":
        return "concatenation"
    if callee in _COUNTING or (after == "(" and tokens[at].kind == "name"):
        return "counting"
    escapes = set(re.findall(r"\\(.)", tokens[at].text))
    is_read_alike = callee in _READ_ESCAPES and escapes <= set("ntr")
    return "backslash" if escapes and not is_read_alike else ""
