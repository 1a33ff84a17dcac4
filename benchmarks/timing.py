"""Timing whole processes, and their memory."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

REPEATS = 3

Action = Callable[[], object]


class Further(NamedTuple):
    few: Action
    many: Action
    more: int  # cases


@dataclass
class Place:
    """A folder in which to run Python, and the environment for it."""

    folder: Path
    environment: dict[str, str] = field(default_factory=dict)
    status: int = 0  # with which its commands must end

    def start(self, arguments: str, **variables: object) -> "subprocess.Popen[str]":
        return subprocess.Popen(
            [sys.executable, *arguments.split()],
            cwd=self.folder,
            env=os.environ
            | self.environment
            | {name: str(value) for name, value in variables.items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def output(self, arguments: str, **variables: object) -> str:
        return _finish(self.start(arguments, **variables), self.status)

    def seconds(self, arguments: str, repeats: int = REPEATS, **variables: object) -> float:
        return fastest(self.command(arguments, **variables), repeats)

    def command(self, arguments: str, **variables: object) -> Action:
        return partial(self.output, arguments, **variables)

    def further(self, arguments: str, count: int, after: int = 10, **variables: object) -> Further:
        """Runs of `after` cases, and of `count` more."""
        few, many = (
            self.command(arguments.format(count=n), COUNT=n, **variables)
            for n in (after, after + count)
        )
        return Further(few, many, count)

    def peak_bytes(self, arguments: str, **variables: object) -> int:
        """The largest total resident memory of the process and all that it starts."""
        process, peak = self.start(arguments, **variables), 0
        root = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [root, *root.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.002)
        _finish(process, self.status)
        return peak


def _finish(process: "subprocess.Popen[str]", status: int) -> str:
    printed = process.communicate()[0]
    if process.returncode != status:
        raise SystemExit(f"{process.args!r} failed, so it cannot be timed:\n{printed[-3000:]}")
    return printed


def fastest(action: Action, repeats: int = REPEATS) -> float:
    return fastest_of_each([action], repeats)[0]


def fastest_of_each(actions: Sequence[Action], repeats: int = 5) -> list[float]:
    """They take turns, so that a spell in which the machine is slow falls on all alike."""
    rounds = [list(map(_seconds, actions)) for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def each_further(*works: Further, repeats: int = 5) -> list[float]:
    """The microseconds that one more case of each work costs: start-up is taken away."""
    times = fastest_of_each([run for work in works for run in (work.few, work.many)], repeats)
    return [
        1e6 * (many - few) / work.more
        for work, few, many in zip(works, times[::2], times[1::2], strict=True)
    ]


def _seconds(action: Action) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started
