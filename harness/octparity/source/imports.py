"""MATLAB's `import`, which Octave lacks, as the full names that it stands for."""

from collections.abc import Iterator
from pathlib import Path

from octparity.source.edits import Edit
from octparity.source.mfile import MFile
from octparity.source.syntax import Statement

FRAMEWORK = "matlab.unittest."


def _imports(source: MFile) -> list[Statement]:
    return [
        statement
        for statement in source.statements
        if statement.kind == "command" and statement.tokens[0].text == "import"
    ]


def _imported(source: MFile, statement: Statement) -> dict[str, str] | None:
    """The full name of each short name in an `import`, or None if a package is not found."""
    members = [_members(source, word.text) for word in statement.tokens[1:]]
    if None in members:
        return None
    return {name.rpartition(".")[2]: name for some in members for name in some or ()}


def _members(source: MFile, word: str) -> list[str] | None:
    if not word.endswith(".*"):
        return [word]
    if word.startswith(FRAMEWORK):
        return []
    inside = Path(*(f"+{part}" for part in word.split(".")[:-1]))
    folders = (parent / inside for parent in source.path.absolute().parents)
    folder = next(filter(Path.is_dir, folders), None)
    if not folder:
        return None
    entries = (one for one in folder.iterdir() if one.suffix == ".m" or one.name[0] in "@+")
    return [word[:-1] + entry.stem.lstrip("@+") for entry in entries]


def full_names(source: MFile) -> dict[str, str]:
    """The full name of each short name that the file imports."""
    found = (_imported(source, statement) or {} for statement in _imports(source))
    return {short: full for names in found for short, full in names.items()}


def import_edits(source: MFile) -> Iterator[Edit]:
    """Remove each `import` that can be followed, and spell out the names that it gave."""
    for statement in _imports(source):
        if (names := _imported(source, statement)) is None:
            continue
        yield Edit(statement.tokens[0].start, statement.tokens[-1].end, "")
        for call in source.call_sites:
            full = names.get(call.token.text)
            if full and not full.startswith(FRAMEWORK) and _is_in_scope(call.statement, statement):
                yield Edit(call.token.start, call.token.end, full)


def _is_in_scope(user: Statement, importer: Statement) -> bool:
    function = user.function
    while function and function is not importer.function and function.parent:
        function = function.parent
    return function is importer.function
