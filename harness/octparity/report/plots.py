"""A Picture's numbers as the coordinates and images that the page draws."""

import base64
import colorsys
import io
from collections.abc import Callable, Sequence
from itertools import groupby

from octparity.results import PLOT_LEVELS, Plot

Colour = tuple[int, ...]
_NOT_FINITE = (200, 200, 200)


def heat(level: float) -> Colour:
    """A colour for log10 of the tolerance used: blue within it, and orange to dark red beyond."""
    if level <= 0:
        return _from_hsl(210, 60, 95 - 4 * (level + 6))
    return _from_hsl(max(32 - 3 * level, 0), 85, 60 - 1.7 * level)


def shade(level: float) -> Colour:
    """A colour for a value, from dark blue at the lowest to yellow at the highest."""
    part = level / PLOT_LEVELS
    return _NOT_FINITE if level < 0 else _from_hsl(255 - 200 * part, 65, 22 + 42 * part)


def signed_shade(level: float) -> Colour:
    """A colour for a difference: blue below zero, white at it and red above."""
    part = 2 * level / PLOT_LEVELS - 1
    hue = 5 if part > 0 else 212
    return _NOT_FINITE if level < 0 else _from_hsl(hue, 70, 100 - 60 * abs(part))


def css(colour: Colour) -> str:
    """As a style sheet writes it."""
    return "#" + bytes(colour).hex()


def _from_hsl(hue: float, saturation: float, lightness: float) -> Colour:
    parts = colorsys.hls_to_rgb(hue / 360, lightness / 100, saturation / 100)
    return tuple(round(255 * part) for part in parts)


def image(rows: Sequence[Sequence[float]], colour_of: Callable[[float], Colour]) -> str:
    """The address of a PNG with one pixel for each number, which is far smaller than shapes."""
    from PIL import Image

    colours = {level: bytes(colour_of(level)) for level in set().union(*rows)}
    pixels = b"".join(colours[level] for row in rows for level in row)
    png = io.BytesIO()
    Image.frombytes("RGB", (len(rows[0]), len(rows)), pixels).save(png, "png")
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()


def line(plot: Plot) -> str:
    """An SVG path through a vector's levels, with a gap at each one that is not finite."""
    points = [(at + 0.5, PLOT_LEVELS - row[0]) for at, row in enumerate(plot["levels"])]
    runs = groupby(points, lambda point: point[1] <= PLOT_LEVELS)
    return "".join(
        "M" + " ".join(f"{x:g},{y}" for x, y in run) + "h0" for is_finite, run in runs if is_finite
    )


def dots(plot: Plot) -> str:
    """An SVG path that marks each of a vector's finite levels."""
    levels = enumerate(row[0] for row in plot["levels"])
    return "".join(f"M{at + 0.5:g},{PLOT_LEVELS - level}h0" for at, level in levels if level >= 0)
