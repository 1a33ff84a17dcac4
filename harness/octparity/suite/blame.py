"""Finding the user's own line in an exception, so that no traceback need be shown."""

import os
import sys
import traceback
from functools import cache
from pathlib import Path

from octparity.errors import SetupError, text_of
from octparity.files import shown

_LIBRARIES = ("<", str(Path(os.__file__).parent), str(Path(__file__).parent.parent) + os.sep)


def users_error(error: BaseException) -> str:
    """An exception from the user's code as one message, with the place but no traceback."""
    file, line = place_of(error)
    what = (
        str(error) if isinstance(error, SetupError) else f"{type(error).__name__}: {text_of(error)}"
    )
    return f"{shown(file)}:{line}: {what}" if file else what


def place_of(error: BaseException) -> tuple[str, int]:
    """The innermost line of a traceback that is the user's own."""
    if isinstance(error, SyntaxError) and error.filename:
        return error.filename, error.lineno or 0
    places = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return next((place for place in reversed(places) if is_users_file(place[0])), ("", 0))


@cache
def is_users_file(file: str) -> bool:
    """Not Python's, ours, or an installed package's."""
    return not (file.startswith(_LIBRARIES) or _installed_in(file))


def is_ports_file(file: str, port: object) -> bool:
    """The user's own files, and those of the port's package even where it is installed."""
    package = str(getattr(port, "__module__", "")).partition(".")[0]
    return is_users_file(file) or _installed_in(file) == package


@cache
def _installed_in(file: str) -> str:
    """The name of the installed package that holds a file, if one does."""
    path = Path(file)
    for inner in (path, *path.parents):
        if _holds_packages(inner.parent):
            return inner.stem
    return ""


@cache
def _holds_packages(folder: Path) -> bool:
    if folder.name in ("site-packages", "dist-packages"):
        return True
    # As `pip install --target` leaves it.
    return str(folder) in sys.path[1:] and any(folder.glob("numpy-*.dist-info"))
