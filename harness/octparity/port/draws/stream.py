"""The original's draws, given out as the port asks for them.

Each kind has its own queue, so a port may gather a loop's draws into one call, or split one up.
"""

import math
import sys
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from types import FrameType
from typing import Any

import numpy as np

from octparity.files import shown
from octparity.port.draws.repeats import Repeats, first_repeat
from octparity.suite.blame import is_ports_file
from octparity.values.model import Array, Shape

Mismatch = dict[str, str]  # the "problem", and what the "original" and the "port" drew


class NotDrawn(Exception):
    """The original drew nothing like this, so the port's own generator has to."""


@dataclass
class _Run:
    """Like draws from one line of the original, of whose numbers some are `used`."""

    kind: str
    place: tuple[str, int]
    bounds: list[int]
    shape: Shape
    values: Array  # flat: draw after draw, each column by column
    used: int = 0

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def span(self) -> int:
        return self.bounds[1] - self.bounds[0] + 1 if self.bounds else 0

    def __str__(self) -> str:
        part = self.used % self.size
        rest = f"the last {self.size - part:,} of " if part else ""
        return f"{rest}{_described(self.kind, self.shape, self.span)}{_where(*self.place)}"


class Stream:
    """One case's draws. `mismatch` is the first that the port asked for in another way."""

    def __init__(self, draws: Iterable[Mapping[str, Any]], port: object) -> None:
        self._is_ports_file = cache(partial(is_ports_file, port=port))  # asked at every draw
        self.mismatch: Mismatch | None = None
        self.is_lost = False
        self._runs = [
            _Run(
                draw["kind"],
                (draw["file"], draw["line"]),
                draw["bounds"],
                _squeezed(draw["shape"]),
                draw["values"].ravel("F"),
            )
            for draw in draws
        ]
        self._queues: defaultdict[str, deque[_Run]] = defaultdict(deque)
        for run in self._runs:
            self._queues[run.kind].append(run)
        self._last_run: _Run | None = None
        self._last_asked = "", ("", 0)
        self._repeats = Repeats()
        self._state: float | None = None

    def begin(self, state: float) -> None:
        """The port is about to draw. `state` is the next number that its own generator has."""
        self._state = state

    def numbers(self, kind: str, shape: Shape, spans: Any = 0) -> Array:
        """Integers count from 0, and `spans` says how many values each may take."""
        count, queue = math.prod(shape), self._queues[kind]
        if not count:
            return np.empty(shape)
        asked = _described(kind, shape, int(np.max(spans)) if kind == "integer" else 0)
        if kind == "integer" and self._has_only_uniforms(kind, asked, "ceil(n * rand)"):
            return np.asarray(np.floor(self.numbers("uniform", shape) * spans))
        if not queue:
            raise self.refusal(asked)
        first = queue[0]
        own = first.shape if first.used % first.size == 0 else ()
        if len(own) == 2 and own[0] != own[1] and _squeezed(shape) == own[1:]:
            _turn_to_rows(first)
        pieces, their_spans = [], []
        while count and queue:
            run = queue[0]
            pieces.append(self._take(run, count))
            their_spans.append(run.span)
            count -= pieces[-1].size
        if count:
            raise self.refusal(asked, f"{first} and no more than {sum(map(len, pieces)):,} in all")
        if kind == "integer":
            each = np.repeat(their_spans, [piece.size for piece in pieces])
            if (_laid_out([each], own, shape) != spans).any():
                raise self.refusal(asked, str(first))
        self._last_asked = asked, self._ports_place()
        return _laid_out(pieces, own, shape)

    def permutation(self, span: int, count: int) -> Array:
        """`count` different integers below `span`. Either side may use only the first few."""
        queue, asked = self._queues["permutation"], _described("permutation", (count,), span)
        if not count:
            return np.empty(0, int)
        if self._has_only_uniforms("permutation", asked, "sort(rand(1, n))"):
            return np.argsort(self.numbers("uniform", (span,)))[:count]
        if not queue or queue[0].span != span or queue[0].size < count < span:
            raise self.refusal(asked, str(queue[0]) if queue else "")
        picks = self._take(queue[0], queue[0].size).astype(int)
        if count > picks.size:
            picks = np.concatenate([picks, np.setdiff1d(np.arange(span), picks)])
        self._last_asked = asked, self._ports_place()
        return picks[:count]

    def refusal(self, asked: str, instead: str = "") -> NotDrawn:
        """Note that the port asked for what the original did not draw, and give nothing more."""
        if not instead and (waiting := self._waiting()):
            instead = str(waiting)
        elif not instead:
            instead = f"nothing more after {self._last_run}" if self._last_run else "nothing"
        self._note("the port draws another kind or amount of random numbers", asked, instead)
        self.is_lost = True
        return NotDrawn()

    def _has_only_uniforms(self, kind: str, asked: str, idiom: str) -> bool:
        """Older code makes its integers and permutations from `rand`, and so can we."""
        if self._queues[kind] or not (uniforms := self._queues["uniform"]):
            return False
        if not self.mismatch:
            problem = (
                f"the port draws another kind of random numbers. If the original makes them as "
                f'{idiom}, declare rules={{"draws": Rule(ignore=True)}} and the port gets those'
            )
            self._note(problem, asked, str(uniforms[0]))
        return True

    def _note(self, problem: str, asked: str, instead: str) -> None:
        if not self.mismatch:
            port = asked + _where(*self._ports_place())
            self.mismatch = {"problem": problem, "original": instead, "port": port}

    def final_mismatch(self) -> Mismatch | None:
        """Once the port is done: how it drew otherwise than the original, if it did."""
        return self.mismatch or self._left_over() or self._missed_repeat()

    def _missed_repeat(self) -> Mismatch | None:
        starts = (run.values[:: run.size] for run in self._runs)
        if self._repeats.has_started_over or (place := first_repeat(starts)) is None:
            return None
        problem = "the original uses a seed again and repeats itself, where the port draws on"
        return {
            "problem": problem,
            "original": str(self._runs[place]),
            "port": "no seed used twice",
        }

    def _left_over(self) -> Mismatch | None:
        if not (waiting := self._waiting()):
            return None
        asked, place = self._last_asked
        port = f"nothing more after {asked}{_where(*place)}"
        if not asked:
            port = "nothing from np.random, a RandomState, a Generator or random"
        problem = "the port draws fewer random numbers"
        return {"problem": problem, "original": str(waiting), "port": port}

    def _ports_place(self) -> tuple[str, int]:
        frame: FrameType | None = sys._getframe()
        while frame and not self._is_ports_file(frame.f_code.co_filename):
            frame = frame.f_back
        return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)

    def _waiting(self) -> _Run | None:
        return next((run for run in self._runs if run.used < run.values.size), None)

    def _take(self, run: _Run, most: int) -> Array:
        piece = run.values[run.used : run.used + most]
        state, self._state = self._state, None
        kind, start = (run.kind, run.span), piece[: run.size]
        if state is not None and self._repeats.is_wrong_repeat(state, kind, start):
            problem = "the port uses a seed again and repeats itself, where the original draws on"
            self._note(problem, _described(run.kind, (most,), run.span), str(run))
        run.used += piece.size
        if run.used == run.values.size:
            self._queues[run.kind].popleft()
        self._last_run = run
        return piece - run.bounds[0] if run.bounds else piece


def _squeezed(shape: Iterable[int]) -> Shape:
    return tuple(length for length in shape if length != 1)


def _turn_to_rows(run: _Run) -> None:
    """The port takes the original's next matrix a row at a time."""
    run.values = run.values.copy()
    block = run.values[run.used : run.used + run.size]
    block[:] = block.reshape(run.shape, order="F").flatten()


def _laid_out(pieces: list[Array], own: Shape, shape: Shape) -> Array:
    """A new array of `shape`, in which each of the original's draws keeps its `own` layout."""
    values, wanted = np.concatenate(pieces), _squeezed(shape)
    if own and wanted[1:] == own:
        values = np.moveaxis(values.reshape((*own, -1), order="F"), -1, 0)
    elif own and wanted[: len(own)] == own:
        values = values.reshape(wanted, order="F")
    return values.reshape(shape).copy()


def _described(kind: str, shape: Shape, span: int) -> str:
    amount = "x".join(map(str, _squeezed(shape))) or "1"
    if kind == "permutation":
        return f"a permutation of {span}" if amount == str(span) else f"{amount} picks from {span}"
    plural = "s" * (amount != "1")
    if kind == "integer":
        return f"{amount} integer{plural} with {span} possible values"
    return f"{amount} {kind} number{plural}"


def _where(file: str, line: int) -> str:
    return f" at {shown(file)}:{line}" if file else ""


@dataclass
class _Current:
    """Stand-ins outlive a case, in whatever holds on to them. Between cases they draw their own."""

    stream: Stream | None = None


CURRENT = _Current()
