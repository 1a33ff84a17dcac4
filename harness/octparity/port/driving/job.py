"""What a driver's process is told. capture.py writes it."""

from dataclasses import dataclass
from pathlib import Path

JOB, LOG, PULSE = "job", "log", "pulse"  # files in the folder that the process is given


@dataclass(frozen=True)
class Target:
    """Where a port is defined. `name` is dotted for a static or class method."""

    module: str
    file: str
    name: str


@dataclass(frozen=True)
class Job:
    """A driver to run, and the ports to watch. `path` is for `sys.path`."""

    driver: Path
    holds_tests: bool
    targets: list[Target]
    path: list[str]
    seed: int
