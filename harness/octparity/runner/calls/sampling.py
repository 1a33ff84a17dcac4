"""Dropping repeated calls, and keeping a varied sample of the rest."""

import io
import math
import pickle
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from hashlib import blake2b
from itertools import count, islice
from typing import Any

import numpy as np

from octparity.suite.cases import Case
from octparity.values.model import Named

_SHORT_TEXT = 20
_SMALL = 2**12  # elements


def without_repeats(cases: Iterable[Case]) -> list[Case]:
    """The first of each set of calls that have the same arguments."""
    different: dict[bytes, Case] = {}
    for case in cases:
        different.setdefault(_digest(case), case)
    return list(different.values())


def _digest(case: Case) -> bytes:
    args = case.args if case.octave_args is None else case.octave_args
    given = [*case.port_call[0], *case.port_call[1].values()] if case.port_call else ()
    forms = sorted(type(value).__name__ for value in given)
    folder = str(case.folder) if any(isinstance(value, str) for value in args) else ""
    file = io.BytesIO()
    pickler = pickle.Pickler(file, 5)
    pickler.fast = True  # or equal values would differ by which of them are the same object
    values = list(map(_quick_to_pickle, args))
    pickler.dump((values, forms, folder, case.globals, case.files, case.skip))
    return blake2b(file.getbuffer(), digest_size=16).digest()


def _quick_to_pickle(value: Any) -> Any:
    if type(value) is np.ndarray and value.dtype == float and value.size < _SMALL:
        return np.ndarray.__name__, value.shape, value.tobytes()
    return value


def varied_sample(cases: Sequence[Case], most: int) -> list[Case]:
    """At most so many, in order. Each kind of call gets an equal share, spread over its calls."""
    if len(cases) <= most:
        return list(cases)
    for detail in (2, 1, 0):  # so much that there is room for every kind
        kinds: defaultdict[Hashable, list[int]] = defaultdict(list)
        for place, case in enumerate(cases):
            kinds[_kind(case.args, detail), case.raises].append(place)
        if len(kinds) <= most:
            break
    groups = _spread(list(kinds.values()), most)
    turns = (at for turn in count() for at, group in enumerate(groups) if turn < len(group))
    shares = np.bincount(list(islice(turns, min(most, sum(map(len, groups))))))
    chosen = (_spread(group, share) for group, share in zip(groups, shares, strict=True))
    return [cases[place] for place in sorted(place for some in chosen for place in some)]


def _spread(items: list[Any], most: int) -> list[Any]:
    """Evenly spaced, from the first to the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items)))
    return [items[round(place)] for place in places]


def _kind(value: Any, detail: int) -> Hashable:
    """What code tends to branch on: type, shape, sign, size and special values."""
    if isinstance(value, bool | str):
        return value if isinstance(value, bool) or (detail and len(value) < _SHORT_TEXT) else str
    if isinstance(value, int | float):
        return _number_kind(value, detail)
    if isinstance(value, Named | dict):
        items = value.items if isinstance(value, Named) else value
        return tuple(items), _kind(tuple(items.values()), detail)
    if isinstance(value, tuple):
        return tuple(_kind(item, detail) for item in value)
    if isinstance(value, list):
        return _size_kind(len(value), detail), frozenset(_kind(item, 0) for item in value)
    if not isinstance(value, np.ndarray | np.generic):
        return type(value).__name__
    form = value.dtype, tuple(_size_kind(size, detail) for size in value.shape)
    if not value.size or value.dtype.kind not in "fiu":
        return form
    return form, _number_kind(float(value.min()), 0), _number_kind(float(value.max()), detail)


def _size_kind(size: int, detail: int) -> int:
    return size.bit_length() if detail == 2 else min(size, 2)


def _number_kind(number: float, detail: int) -> Hashable:
    if not number or number != number or abs(number) == math.inf:
        return repr(float(number))
    scale = math.floor(math.log10(abs(number))) // (1 if detail == 2 else 4) if detail else 0
    return number > 0, scale, detail == 2 and number == int(number)
