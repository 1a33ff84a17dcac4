"""Choosing who answers for the original in a run."""

from pathlib import Path
from typing import TYPE_CHECKING

from octparity.original.protocol import Original
from octparity.original.recording.replay import Replay
from octparity.runner.options import Options

if TYPE_CHECKING:  # a replay does without it
    from octparity.original.octave.link import Link


def original_for(options: Options, scratch: Path, link: "Link | None") -> Original:
    """`scratch` outlives the worker, and `link` is an Octave that was started early."""
    asked, usual = ((one.seed, one.examples) for one in (options, Options()))
    search = None if asked == usual else asked
    if options.mode == "replay":
        return Replay(search)
    from octparity.original.recording.movement import MovementCheck

    live = MovementCheck(_program(options, scratch, link))
    if options.mode != "record":
        return live
    from octparity.original.recording.recorder import Recorder

    return Recorder(live, scratch, search)


def _program(options: Options, scratch: Path, link: "Link | None") -> Original:
    if not options.uses_matlab:
        from octparity.original.octave.live import Live

        return Live(options, scratch, link)
    from octparity.original.matlab.live import Matlab

    return Matlab(options, scratch)
