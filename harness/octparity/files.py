"""Writing files so that a reader sees the old content or the new, never a part."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from octparity.errors import SetupError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` once it is whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SetupError(
            f"cannot write {path}: {error.strerror}. Any earlier version is intact. "
            "Free some space or choose another place, then run again."
        ) from None


def write_file(path: Path, content: str | bytes) -> None:
    """Write text (as UTF-8) or bytes atomically, making the folder if needed."""
    with replacing(path) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)


def shown(path: Path | str) -> str:
    """A path as a person would type it from the current folder."""
    return _shown_from(os.getcwd(), path)  # noqa: PTH109 - a string is quicker


@lru_cache(maxsize=256)
def _shown_from(folder: str, given: Path | str) -> str:
    path = Path(given)
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()
