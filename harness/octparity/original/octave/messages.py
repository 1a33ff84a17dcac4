"""What the link and the host say to each other, and how it travels. Light to import."""

import pickle
from dataclasses import dataclass
from typing import IO

from octparity.values.observation import Problem

# Octave prints this before each case and after the last, so the log shows where it has got to.
MARK = "\x1e\x1foctparity\x1f\n"
HALF_MARK = MARK[:5]  # see octparity_sprint.m


@dataclass(frozen=True, slots=True)
class Order:
    """Run the `count` cases in the file `request<id>`, as the file `job<job>` describes."""

    id: int
    job: int
    count: int
    timeout: float
    gives_up: bool = False  # after a case that ends Octave, report the rest as lost with it
    keeps_output: bool = False  # report all that each case wrote to standard output

    @property
    def file_name(self) -> str:
        return f"request{self.id}"


@dataclass(frozen=True, slots=True)
class Cancel:
    """Start no more of an order's cases."""

    order: int


@dataclass(frozen=True, slots=True)
class Reply:
    """The next `count` cases of an order ran. Texts are by a case's place among these."""

    order: int
    count: int
    file: str
    seconds: float
    printed: dict[int, str]  # excerpts of both streams
    output: dict[int, str]


@dataclass(frozen=True, slots=True)
class Lost:
    """The next `count` cases of an order have no answer, since Octave ended or was stopped."""

    order: int
    count: int
    problem: Problem
    printed: str


@dataclass(frozen=True, slots=True)
class Started:
    """A session is ready."""

    version: str
    blas: str


@dataclass(frozen=True, slots=True)
class Fatal:
    """The host can do no more."""

    reason: str


@dataclass(frozen=True, slots=True)
class Stop:
    """End the sessions and clean up."""


Report = Reply | Lost | Started | Fatal
Message = Order | Cancel | Stop | Report


def send(stream: IO[bytes], message: Message) -> None:
    """Write one message."""
    stream.write(pickle.dumps(message))
    stream.flush()


def receive(stream: IO[bytes]) -> Message:
    """Wait for one message. The end of the stream is a Stop."""
    try:
        message: Message = pickle.load(stream)
    except (EOFError, pickle.UnpicklingError):
        return Stop()
    return message
