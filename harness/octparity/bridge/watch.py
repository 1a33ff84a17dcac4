"""Asking Octave to watch files run: the Python end of octparity_watch.m."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from octparity.bridge.link import M_FOLDER
from octparity.suite.mfile import MFile
from octparity.suite.original import call_name

_CALLABLE = re.compile(r"(@\w+/)?[\w.]+", re.ASCII)


def every_line(file: MFile) -> Iterable[int]:
    """Each line with code, and the one after, where a function with no `end` finishes."""
    has_code = [False, *(bool(line.strip()) for line in file.code), False]
    return [line for line in range(1, len(has_code)) if has_code[line] or has_code[line - 1]]


def breakpoint_name(file: MFile, line: int) -> str:
    """How dbstop names the function that holds a line."""
    folder = file.path.parent.name
    name = f"{folder}/{file.path.stem}" if folder.startswith("@") else call_name(file.path)
    function = file.function_at(line)
    if file.is_script or not function or function is file.functions[0]:
        return name
    return f"{name}>{function.name}"


def watchable(files: Iterable[MFile]) -> list[MFile]:
    """Those whose names are safe to write into Octave code, as any callable name is."""
    return [file for file in files if _CALLABLE.fullmatch(breakpoint_name(file, 1))]


def watch(
    observer: str,
    files: Sequence[MFile],
    lines: Callable[[MFile], Iterable[int]],
    **settings: Any,
) -> dict[str, Any]:
    """A job's watch. `observer` is an octparity_observe_*.m, which reads `settings`."""
    is_private = [file.path.parent.name == "private" for file in files]
    homes = [file.path.parents[private] for file, private in zip(files, is_private, strict=True)]
    chosen = [list(lines(file)) for file in files]
    # dbstop moves on to the next line that runs, so a later order overrides an earlier one.
    orders = [
        [
            f'dbstop("in", "{breakpoint_name(file, line)}", "at", "{line}", "if", '
            f"\"octparity_watch('at', {index}, {line})\")"
            for line in chosen[index - 1]
        ]
        for index, file in enumerate(files, 1)
    ]
    return settings | {
        "observer": f"octparity_observe_{observer}",
        "orders": orders,
        "lines": [np.array(numbers, float) for numbers in chosen],
        "is_private": np.array(is_private, bool),
        "homes": np.array([homes.index(home) for home in homes], float),
        "shims": str(M_FOLDER / "watching"),
    }
