"""Values written as Python source, to paste into a suite."""

import math
from keyword import iskeyword
from pathlib import PurePath
from typing import Any

import numpy as np

from octparity.errors import text_of
from octparity.values.model import Array, Expression, Handle, Int64, Map, Named, OneBased, is_sparse

_MOST_ELEMENTS = 200
_SPECIAL = {"nan": "np.nan", "inf": "np.inf", "-inf": "-np.inf"}


def safe_repr(value: Any, most: int) -> str:
    """At most so many characters of `repr(value)`, for any value at all."""
    try:
        if isinstance(value, int) and value.bit_length() > 3 * most:
            digits = math.floor(math.log10(abs(value))) + 1
            return f"<{'negative ' * (value < 0)}integer of about {digits:,} digits>"
        text = repr(value[:most] if type(value) in (str, bytes, list, tuple) else value)
    except (Exception, SystemExit):
        return f"<{type(value).__name__} that cannot be shown>"
    return text if len(text) <= most else text[: most - 3] + "..."


def error_text(error: BaseException) -> str:
    """An exception's class, and the start of its message."""
    return f"{type(error).__name__}: {text_of(error)[:500]}"


def as_source(value: Any) -> str:
    """Exact source for a small value; a description in angle brackets for a large one."""
    try:
        return _source(value)
    except Exception:  # such as a list that holds itself
        return safe_repr(value, 500)


def _source(value: Any) -> str:
    if isinstance(value, np.ma.MaskedArray):
        return f"np.ma.array({_array(value.data)}, mask={_array(np.ma.getmaskarray(value))})"
    if isinstance(value, np.ndarray):
        return _array(value)
    if isinstance(value, np.generic) and not isinstance(value, float | str):
        return f"{_class_source(value.dtype)}({_source(value.item())})"
    if isinstance(value, float):
        text = repr(float(value))
        return _SPECIAL.get(text, text)
    if isinstance(value, complex):
        return f"complex({_source(value.real)}, {_source(value.imag)})"
    if type(value) in (list, tuple, dict, str) and len(value) > _MOST_ELEMENTS:
        return f"<{type(value).__name__} of length {len(value)}>"
    if type(value) is list:
        return f"[{', '.join(map(_source, value))}]"
    if type(value) is tuple:
        return f"({', '.join(map(_source, value))}{',' if len(value) == 1 else ''})"
    if type(value) is dict:
        return f"{{{', '.join(f'{key!r}: {_source(item)}' for key, item in value.items())}}}"
    if isinstance(value, Handle):
        return f"Handle({value.source!r}, {getattr(value.function, '__name__', '...')})"
    if isinstance(value, Expression):
        return f"Expression({value.source!r}, {_source(value.value)})"
    if isinstance(value, OneBased):
        return f"OneBased({_source(value.value)}, {value.columns})"
    if isinstance(value, Int64):
        return f"Int64({_source(value.value)})"
    if isinstance(value, Map):
        return f"Map({_source(value.items)})"
    if isinstance(value, Named):
        if all(name.isidentifier() and not iskeyword(name) for name in value.items):
            pairs = (f"{name}={_source(item)}" for name, item in value.items.items())
            return f"Named({', '.join(pairs)})"
        return f"Named(**{_source(value.items)})"
    if isinstance(value, PurePath):
        return f"Path({str(value)!r})"
    if is_sparse(value):
        return f"<sparse {value.dtype} of shape {value.shape}>"
    return safe_repr(value, 500)


def _array(array: Array) -> str:
    if array.size > _MOST_ELEMENTS:
        return f"<{array.dtype} array of shape {array.shape}>"
    implied = array.dtype in (float, complex, bool, np.int64) or array.dtype.kind == "U"
    name = _class_source(array.dtype)
    if array.size == 0:
        return f"np.empty({array.shape}{'' if array.dtype == float else f', dtype={name}'})"
    return f"np.array({_source(array.tolist())}{'' if implied else f', dtype={name}'})"


def _class_source(dtype: np.dtype[Any]) -> str:
    """NumPy 1 has no `np.bool`, and no NumPy has `np.str32`."""
    return {"O": "object", "b": "np.bool_", "U": "str"}.get(dtype.kind, f"np.{dtype.name}")
