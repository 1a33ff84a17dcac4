"""The ways in which Octave's side observes a call, other than by its outputs.

A channel NAME is a folder m/NAME with octparity_NAME.m in it, and a module NAME.py beside this one.
The folder is always on Octave's path, so it can hold shims. Octave calls

- `octparity_NAME('start', settings)` before each run of cases, and `('stop')` before another job;
- `octparity_NAME('case', k)` before the request's case k, if `settings.each_case` is true;
- `value = octparity_NAME('collect')` after a case in which a shim called `octparity_touch('NAME')`.

So a case that does not touch a channel pays nothing for it.
"""

import importlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from octparity.original.octave.link import M_FOLDER
from octparity.original.protocol import Request
from octparity.values.observation import Channels, Problem


class Channel(Protocol):
    """A channel's module. It may also have `folders(request)`, for further folders of shims."""

    def settings(self, request: Request, scratch: Path) -> Mapping[str, Any]:
        """What its .m function is told. Equal settings are not sent again."""

    def read(self, value: Any, request: Request) -> Channels | Problem:
        """What a case's collected value adds to its observation, or why it has none."""


@cache
def channels() -> dict[str, Channel]:
    """Every channel, by name."""
    names = [folder.name for folder in sorted(M_FOLDER.iterdir())]
    return {
        name: importlib.import_module(f"{__package__}.{name}")
        for name in names
        if (M_FOLDER / name / f"octparity_{name}.m").is_file()
    }


def shim_folders(request: Request) -> list[Path]:
    """The folders that the channels want on the path for this request."""
    askers = (getattr(channel, "folders", None) for channel in channels().values())
    return [folder for ask in askers if ask for folder in ask(request)]
