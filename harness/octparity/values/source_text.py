"""Values written as Python source, to paste into a suite."""

from pathlib import PurePath
from typing import Any

import numpy as np

from octparity.values.model import Array, Expression, Handle, Int64, Map, OneBased, is_sparse

_MOST_ELEMENTS = 200
_SPECIAL = {"nan": "np.nan", "inf": "np.inf", "-inf": "-np.inf"}


def as_source(value: Any) -> str:
    """Exact source for a small value; a description in angle brackets for a large one."""
    if isinstance(value, np.ndarray):
        return _array(value)
    if isinstance(value, np.generic) and not isinstance(value, float | str):
        return f"np.{value.dtype.name}({as_source(value.item())})"
    if isinstance(value, float):
        text = repr(float(value))
        return _SPECIAL.get(text, text)
    if isinstance(value, complex):
        return f"complex({as_source(value.real)}, {as_source(value.imag)})"
    if type(value) in (list, tuple, dict, str) and len(value) > _MOST_ELEMENTS:
        return f"<{type(value).__name__} of length {len(value)}>"
    if type(value) is list:
        return f"[{', '.join(map(as_source, value))}]"
    if type(value) is tuple:
        return f"({', '.join(map(as_source, value))}{',' if len(value) == 1 else ''})"
    if type(value) is dict:
        return f"{{{', '.join(f'{key!r}: {as_source(item)}' for key, item in value.items())}}}"
    if isinstance(value, Handle):
        return f"Handle({value.source!r}, {getattr(value.function, '__name__', '...')})"
    if isinstance(value, Expression):
        return f"Expression({value.source!r}, {as_source(value.value)})"
    if isinstance(value, OneBased):
        return f"OneBased({as_source(value.value)}, {value.columns})"
    if isinstance(value, Int64):
        return f"Int64({as_source(value.value)})"
    if isinstance(value, Map):
        return f"Map({as_source(value.items)})"
    if isinstance(value, PurePath):
        return f"Path({str(value)!r})"
    if is_sparse(value):
        return f"<sparse {value.dtype} of shape {value.shape}>"
    return repr(value)[:500]


def _array(array: Array) -> str:
    if array.size > _MOST_ELEMENTS:
        return f"<{array.dtype} array of shape {array.shape}>"
    implied = array.dtype in (float, complex, bool, np.int64) or array.dtype.kind == "U"
    name = "object" if array.dtype == object else f"np.{array.dtype.name}"
    if array.size == 0:
        return f"np.empty({array.shape}{'' if array.dtype == float else f', dtype={name}'})"
    return f"np.array({as_source(array.tolist())}{'' if implied else f', dtype={name}'})"
