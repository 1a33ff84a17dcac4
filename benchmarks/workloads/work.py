"""The ports and cases that both octparity and the hand-written loops are timed on."""

import os
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

NAME = os.environ.get("WORK", "line_fit")
COUNT = int(os.environ.get("COUNT", "1"))
_POOL = np.random.default_rng(0).normal(size=5000)


def line_fit(x: Any, y: Any) -> Any:
    n = len(x)
    dx = x - x.sum() / n
    slope = (dx @ y) / (dx @ dx)
    return np.array([(y.sum() - slope * x.sum()) / n, slope])


def summarise(options: Any, items: Any) -> Any:
    return {
        "name": options["name"] + "!",
        "total": options["gain"] * items[0].sum(),
        "parts": [items[0] * options["gain"], items[1]],
        "range": {"lo": items[0].min(), "hi": items[0].max()},
    }


def affine(x: Any) -> Any:
    return 2 * x + 1


def slow(x: float) -> float:
    return x + 1_500_000


port: Callable[..., Any] = globals()[NAME]


def cases() -> Iterator[tuple[Any, ...]] | list[tuple[Any, ...]]:
    """COUNT cases with 3 to 50 elements each, or one matrix with COUNT rows and columns."""
    if NAME == "affine":
        return [(np.random.default_rng(0).random((COUNT, COUNT)),)]
    return map(_case, range(COUNT))


def _case(k: int) -> tuple[Any, ...]:
    start, size = k % 4801, 3 + k * 7 % 48
    x, y = _POOL[start : start + size], _POOL[start + 60 : start + 60 + size]
    if NAME == "summarise":
        return {"name": f"run {k}", "gain": 1.5}, [x, "label"]
    return (x, y) if NAME == "line_fit" else (float(k),)
