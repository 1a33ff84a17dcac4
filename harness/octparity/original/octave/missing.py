"""The channel that refuses an answer given after a function or an option could not be found.

Such an answer comes from a fallback that the original may never take where it really runs.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from octparity.original.protocol import Request
from octparity.source.guards import raises_itself
from octparity.source.mfile import read_mfile
from octparity.values.model import Array, as_text
from octparity.values.observation import Channels, Problem

ANY = "*"  # in may_lack

# Octave gives no identifier to an option that it lacks. These are its words for a form of call.
_NOT_TAKEN = re.compile(
    r"Invalid call to |called with too many|not (?:yet )?(?:implemented|supported|available)|"
    r"(?i:unsupported|(?:unrecognized|unknown|invalid|valid) (?:\w+ )?"
    r"(?:option|parameter|property|method|argument|flag))|"
    r"\b(?:DIM|MODE|METHOD|SHAPE|OPT|TYPE)(?: argument)? must be|invalid value for [A-Z]|"
    r"wrong type argument '(?:sq_)?string'|conversion from string|validatestring: "
)
# These may as well be about the data, unless the call has an option in quotes.
_MAY_BE_NOT_TAKEN = re.compile(
    r"^\w+: (?:(?![AX] must)[A-Z]+(?: and [A-Z]+)?|type for \w+|dimensions) must be"
)
_NAMED = re.compile(r"(?:Invalid call to )?([\w.]+|@<anonymous>)(?:: |\.?\s|$)")


def settings(request: Request, scratch: Path) -> Mapping[str, Any]:
    """Which of the errors that the original catches are worth reporting."""
    return {"option_error": f"{_NOT_TAKEN.pattern}|{_MAY_BE_NOT_TAKEN.pattern}"}


def read(found: Array, request: Request) -> Channels | Problem:
    """A problem for the first missing function or option that the pair does not declare."""
    allowed = {part for name in request.pair.may_lack for part in (name, *name.split("."))}
    for name, file, line, error in (one.flat for one in found.flat):
        name, file, error = as_text(name), as_text(file), as_text(error)
        line = max(int(line.item()), 0)
        if name:
            fault = "" if _is_variable(name, Path(file), line) else _fault(name, error)
        elif name := _refuser(error, Path(file), line):
            said = error.partition("\n")[0].partition("  Correct usage")[0].rstrip(".")
            fault = f"Octave's {name} does not take these arguments ({said})"
        else:
            continue
        if fault and allowed.isdisjoint((name, ANY)):
            message = (
                f"{fault}, and the original caught that error, so it may have taken a path that "
                "it never takes where that function works. If that fallback is what you want to "
                f'check, declare it with may_lack=["{name}"]'
            )
            return Problem("broken", message, "Octave:undefined-function", file, line)
    return {}


def _fault(name: str, error: str) -> str:
    if error.startswith(("parse error", "syntax error")):
        return f"Octave cannot parse {name}.m"
    if "was unavailable" in error:
        return f"this build of Octave cannot run '{name}'"
    return f"'{name}' undefined"


def _refuser(error: str, file: Path, line: int) -> str:
    """The function of Octave's that would not take a call on this line, or "" if it was none."""
    if not file.is_file() or raises_itself(source := read_mfile(file), line):
        return ""
    named = match[1] if (match := _NAMED.match(error)) else ""
    if named == "@<anonymous>" or any(one.name == named for one in source.functions):
        return ""
    statements = source.statements_at(line)
    calls = [call for call in source.call_sites if call.statement in statements]
    with_text = [
        call.token.text
        for call in calls
        if any(item[0].kind == "string" for item in call.arguments)
    ]
    if not _NOT_TAKEN.search(error):
        return named if named in with_text else ""
    called = [call.token.text for call in calls]
    return named if named in called else next(iter([*with_text, *called]), named)


def _is_variable(name: str, file: Path, line: int) -> bool:
    """Old code tries a variable to see whether it is set, as in `try, n; catch, n = 1; end`."""
    if not file.is_file():
        return False
    source = read_mfile(file)
    if any("evalin" in statement.used for statement in source.statements_at(line)):
        return True
    function = source.function_at(line)
    if function and (not source.is_script or function.line <= line <= function.last_line):
        return name in function.variables
    return any(name in statement.assigned for statement in source.top_level)
