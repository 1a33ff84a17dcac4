"""The entries of traps.toml."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Literal

# The names by which the spellings refer to modules.
MODULES = {
    "np": "numpy",
    **{name: name for name in ("datetime", "math", "re", "statistics")},
    **{
        name: f"scipy.{name}"
        for name in ("fft", "integrate", "interpolate", "linalg", "ndimage", "signal", "stats")
    },
    "wavfile": "scipy.io.wavfile",
}

# Octave's words for what Python calls otherwise.
_OCTAVE_WORDS = {
    "T": "' .' transpose",
    "conj": "' ctranspose",
    "vdot": "' dot",
    "trunc": "fix",
    "int": "fix",
    "rint": "round",
    "fmod": "rem",
    "square": "^ .^ sumsq",
    "radians": "deg2rad 180 sind cosd tand",
    "deg2rad": "180 sind cosd tand",
    "degrees": "rad2deg 180 asind acosd atand atan2d",
    "rad2deg": "180 asind acosd atand atan2d",
    "flip": "fliplr flipud",
    "convolve": "conv",
    "convolve2d": "conv2",
    "correlate": "xcorr",
    "correlate2d": "filter2 xcorr2",
    "lfilter": "filter",
    "tile": "repmat",
    "repeat": "repelem",
    "hann": "hanning",
    "hanning": "hann",
    "eigh": "eig",
    **{f"{side}imum": side for side in ("min", "max")},
    **{f"{prefix}{side}": side for prefix in ("arg", "f", "nan") for side in ("min", "max")},
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan")},
}

Need = Literal["", "matrix", "nan", "negative", "integers", "complex"]


@dataclass(frozen=True)
class Trap:
    """A call in Octave, the Python that looks like its port, and the Python that is.

    A spelling is an expression, or statements that assign the outputs which Octave's call names.
    """

    section: str
    octave: str
    wrong: str
    right: str
    holds_for: str
    example: str  # an input on which the wrong spelling differs
    why: str
    rules: Mapping[str, str] = field(default_factory=dict)  # by output: the option that it needs
    package: str = ""
    original: str = ""  # the study's .m file that holds `octave`, where that is no plain call
    needs: Need = ""  # in the inputs, or else the two spellings agree
    called: Sequence[str] | None = None  # the words that show the trap in an original's source
    # What a fix looks for in a port, and puts in its place: `wrong` and `right`, if not given.
    respell: Sequence[Sequence[str]] | None = None

    @property
    def function(self) -> str:
        """The name of Octave's function."""
        names: list[str] = re.findall(r"(\w+)\(", self.octave)
        return names[0]

    @property
    def words(self) -> Sequence[str]:
        """The words of which one must be in an original that has the trap."""
        return [self.function] if self.called is None else self.called

    @property
    def reason(self) -> str:
        """The trap in brief, for a place that shows the right spelling."""
        return f"A known trap of {self.octave}. {self.why}".replace("`", "")


@cache
def all_traps() -> tuple[Trap, ...]:
    """The traps, in the order of the page."""
    sections = tomllib.loads(files(__package__).joinpath("traps.toml").read_text("utf-8"))
    return tuple(Trap(name, **entry) for name, entries in sections.items() for entry in entries)


def octave_words(name: str) -> list[str]:
    """What an original would have in its source where its port rightly has this name."""
    return _OCTAVE_WORDS.get(name, "").split()
