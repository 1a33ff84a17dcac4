"""Comparing what the two sides plotted.

Each side gives a list of figures. A figure has `axes`, and perhaps a `title`. Each axes has its
`row`, `projection`, labels, scales, directions, `legend` and `series`, each of which is one of:

| `kind`          | and                                                                     |
|-----------------|-------------------------------------------------------------------------|
| `line`, `stems` | `x`, `y`, `marker`, `line`, `steps`; polar points as they lie on the page |
| `bars`          | `x`, the lengths `y`, `base`, `orientation`, and `slot` of `slots` in a group |
| `image`         | `values`, and the centres `x` and `y` of its first and last column and row |

A scatter plot is a `line`, with `sizes` and `shades` where those vary from point to point.

Where the two libraries say the same thing in different ways, the port's is put in Octave's.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from octparity.compare.rules import Scope
from octparity.compare.structure import Comparison
from octparity.compare.tex import read_the_same
from octparity.compare.verdict import Verdict
from octparity.values.model import Array, object_array

View = dict[str, Any]

# What a recording of version 1 does not say about a series is taken to be as usual.
_USUAL = {"orientation": "vertical", "steps": "none"}


def compare_figures(
    comparison: Comparison, ours: Array | None, theirs: list[View], scope: Scope, verdict: Verdict
) -> None:
    """`scope` is that of "figures"."""
    drawn = [figure for figure in (() if ours is None else ours.flat) if figure["axes"].size]
    if drawn or theirs:
        figures = object_array(drawn, (1, len(drawn)))
        theirs = _each(_figure, figures, theirs)
        comparison.add(figures, theirs, (None, "figures", "figures"), scope, verdict)


def _each(translate: Callable[[Any, Any], Any], ours: Array, theirs: Sequence[Any]) -> list[Any]:
    return [*map(translate, ours.flat, theirs), *theirs[ours.size :]]


def _figure(ours: View, theirs: View) -> View:
    figure: View = {"axes": _each(_axes, ours["axes"], theirs["axes"])}
    if "title" in ours or theirs["title"]:
        figure["title"] = _label(ours.get("title"), theirs["title"])
    return figure


def _axes(ours: View, theirs: View) -> View:
    axes = {name: value for name, value in theirs.items() if name in ours}
    for name in ("title", "xlabel", "ylabel"):
        axes[name] = _label(ours[name], theirs[name])
    axes["legend"] = _each(_label, ours["legend"], theirs["legend"])
    series = _grouped(list(ours["series"].flat), theirs["series"])
    axes["series"] = _each(_series, ours["series"], series)
    if len(series) == ours["series"].size == 1:
        axes["series"] = [_counted_from_one(ours["series"].flat[0], axes["series"][0])]
    return axes


def _series(ours: Any, theirs: View) -> View:
    if not isinstance(ours, dict):
        return theirs
    if ours["kind"] != theirs["kind"]:
        return ours | {"kind": theirs["kind"]}  # which is all that is worth saying
    series = {
        name: value for name, value in theirs.items() if name in ours or _shows(name, value, ours)
    }
    if (ours.get("marker"), theirs.get("marker")) == ("pentagram", "*"):
        series["marker"] = "pentagram"  # Matplotlib's star has five points
    if ours["kind"] == "stems":
        series["line"] = ours["line"]  # Matplotlib keeps dashes, and not their name
    for side, axis in (("x", 1), ("y", 0)) if ours["kind"] == "image" and "x" in ours else ():
        if np.diff(ours[side]).item() * np.diff(series[side]).item() < 0:
            series |= {side: series[side][::-1], "values": np.flip(series["values"], axis)}
    return series


def _shows(name: str, value: Any, ours: View) -> bool:
    """Whether something that only the port's series has makes it look different."""
    if name in ("sizes", "shades"):
        is_version1 = "steps" not in ours
        return not is_version1 and np.unique(value).size > 1
    return name in _USUAL and value != _USUAL[name]


def _counted_from_one(ours: Any, image: View) -> View:
    """A lone image's pixels count from 1 in Octave and from 0 in Matplotlib, unless placed."""
    if not (image["kind"] == "image" and "x" in image and isinstance(ours, dict)):
        return image
    if ours["kind"] != "image":
        return image
    ends = np.array([[1, image["values"].shape[1]], [1, image["values"].shape[0]]])
    is_default = np.array_equal(np.vstack([ours["x"], ours["y"]]), ends)
    if is_default and np.array_equal([image["x"], image["y"]], ends - 1):
        return image | {"x": ends[0].astype(float), "y": ends[1].astype(float)}
    return image


def _grouped(ours: list[Any], theirs: list[View]) -> list[View]:
    """Octave sets a group's bars side by side about one `x`. A port moves each series itself."""
    series = list(theirs)
    for start, first in enumerate(ours):
        if not (isinstance(first, dict) and first.get("slot") == 1 and first["slots"] > 1):
            continue
        group = theirs[start : start + (count := int(first["slots"].item()))]
        sizes = {one["x"].size if one["kind"] == "bars" else 0 for one in group}
        if len(group) < count or sizes != {first["x"].size}:
            continue
        places = np.array([one["x"] for one in group])
        middles, span = places.mean(axis=0), np.ptp(places, axis=0).max()
        middles[np.abs(middles) <= 8 * np.spacing(span)] = 0
        if span < np.abs(np.diff(middles)).min(initial=np.inf):
            for at, one in enumerate(group):
                slot = 1 + int((places < one["x"]).all(axis=1).sum())
                series[start + at] = one | {"x": middles, "slot": slot, "slots": count}
    return series


def _label(ours: Any, theirs: str) -> Any:
    """The original's own text if the port's reads the same."""
    return ours if isinstance(ours, str) and read_the_same(ours, theirs) else theirs
