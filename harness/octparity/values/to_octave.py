"""Python values as Octave will hold them: the rules for arguments."""

import dataclasses
import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from octparity.errors import CannotCarry
from octparity.limits import MAX_DEPTH, MAX_ELEMENTS
from octparity.values.model import (
    CLASS_OF,
    Array,
    Chars,
    Expression,
    Handle,
    Int64,
    Map,
    Named,
    Object,
    OneBased,
    StructArray,
    Table,
    from_one,
    is_pandas,
    is_sparse,
    object_array,
    octave_shape,
    struct_value,
    text_value,
)
from octparity.values.source_text import safe_repr

EXPRESSION = "octparity_expression"
NUMBER = (int, float, complex, np.number, np.bool_, Fraction)
_AS_THEY_ARE = frozenset(CLASS_OF) - {np.dtype("int64")}
_INEXACT = (
    "a double cannot hold {0} exactly. Pass octparity.Int64({0}) for a true int64, "
    "or a float if rounding is fine"
)


def record_fields(value: Any) -> dict[Any, Any] | None:
    """The fields of anything that stands for a struct, or None."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if is_pandas(value, "DataFrame") and value.columns.is_unique:
        return dict(value.items())
    if isinstance(value, np.void) and value.dtype.names:
        return {name: value[name] for name in value.dtype.names}
    return None


class Converter:
    """Converts values, and notes their total size and the text in them."""

    def __init__(self, *, columns: bool = False) -> None:
        self.vector_shape: tuple[int, ...] = (-1, 1) if columns else (1, -1)
        self.nbytes = 0
        self.texts: list[str] = []

    def arguments(self, args: Iterable[Any]) -> list[Any]:
        """A call's arguments, with a last `Named` spread into name-value pairs."""
        converted: list[Any] = []
        has_named = False
        try:
            for arg in args:
                if has_named:
                    raise CannotCarry("Named(...) must be the last argument")
                if type(arg) is np.ndarray:
                    converted.append(self._array(arg, 0))
                elif has_named := type(arg) is Named:
                    for name, value in arg.items.items():
                        converted.append(self._text(name))
                        converted.append(self._argument(value))
                else:
                    converted.append(self._argument(arg))
        except CannotCarry as error:
            raise error.inside(f"arg{len(converted) + 1}") from None
        return converted

    def _argument(self, value: Any) -> Any:
        return self._expression(value) if type(value) is Expression else self.convert(value)

    def _expression(self, expression: Expression) -> dict[str, str]:
        """octparity_run_cases.m knows this struct, and evaluates it just before the call."""
        self.texts.append(f"@() {expression.source}")
        return {EXPRESSION: expression.source}

    def convert(self, value: Any, depth: int = 0) -> Any:
        """One value, `depth` levels inside an argument. Raises CannotCarry."""
        kind = type(value)
        if kind is np.ndarray:
            return self._array(value, depth)
        if kind is float or kind is bool or kind is complex:
            return np.array(value, ndmin=2)
        if isinstance(value, str):
            return self._text(value)
        if isinstance(value, int):
            return self._integer(int(value))
        if depth >= MAX_DEPTH:
            raise CannotCarry(f"it is nested more than {MAX_DEPTH} deep. Flatten it")
        if kind is dict:
            return self._struct(value, depth)
        if kind is list or kind is tuple:
            return self._cell(value, (1, len(value)) if value else (0, 0), depth)
        return self._other(value, depth)

    def _integer(self, value: int) -> Array:
        if value.bit_length() > 1023 or int(float(value)) != value:
            raise CannotCarry(_INEXACT.format(safe_repr(value, 60)))
        return np.array(float(value), ndmin=2)

    def _int64_array(self, values: Array) -> Array:
        doubles = values.astype(float)
        for large in values[np.abs(doubles) >= 2**53].tolist():
            self._integer(large)
        return doubles

    def _other(self, value: Any, depth: int) -> Any:
        if isinstance(value, Handle):
            self.texts.append(value.source)
            return value
        if isinstance(value, Int64):
            return self._shaped(true_int64(value))
        if isinstance(value, OneBased):
            try:
                return self.convert(from_one(np.asarray(value.value), value.columns), depth)
            except (IndexError, TypeError):
                raise CannotCarry("OneBased takes numbers, and columns that they have") from None
        if isinstance(value, Expression):
            raise CannotCarry("an Expression must be a whole argument, not a part of one")
        if isinstance(value, Named):
            raise CannotCarry("Named(...) must be the last argument, not a part of one")
        if isinstance(value, Chars):
            return value
        if isinstance(value, Map):
            return self._map(value, depth)
        if isinstance(value, StructArray):
            return StructArray(value.fields, self._array(value.items, depth - 1))
        if isinstance(value, os.PathLike):
            return self._text(os.path.abspath(value))  # noqa: PTH100 - any path-like object
        if is_sparse(value):
            return self._sparse(value)
        if is_pandas(value, "DataFrame") and value.columns.is_unique:
            table = {name: column.to_numpy()[:, None] for name, column in value.items()}
            return self._struct(table, depth)
        if (fields := record_fields(value)) is not None:
            return self._struct(fields, depth)
        if isinstance(value, list | tuple):
            return self.convert(list(value), depth)
        if isinstance(value, bytes):
            return text_value(np.frombuffer(value, np.uint8).reshape(1 if value else 0, len(value)))
        if isinstance(value, np.ma.MaskedArray):
            raise CannotCarry("Octave has no masked arrays. Pass .filled(np.nan)")
        if isinstance(value, np.ndarray | np.generic | range | float) or any(
            is_pandas(value, name) for name in ("Series", "Index")
        ):
            return self._array(np.asarray(value), depth)
        if value is None:
            raise CannotCarry("Octave has no None. Pass np.empty((0, 0)) for [], or np.nan")
        if callable(value):
            raise CannotCarry(
                'Octave cannot call Python. Pass octparity.Handle("@(x) ...", function)'
            )
        raise CannotCarry(
            f"Octave has no counterpart of {type(value).__name__}. "
            "Pass numbers, arrays, text, lists or dicts"
        )

    def _text(self, value: str) -> str | Chars:
        self.texts.append(value)
        self.nbytes += len(value)
        if value.isascii():
            return str.__str__(value)
        try:
            return text_value(np.frombuffer(value.encode(errors="surrogateescape"), np.uint8)[None])
        except UnicodeEncodeError:
            raise CannotCarry("the text has a lone surrogate, which UTF-8 cannot hold") from None

    def _shaped(self, array: Array) -> Array:
        self.nbytes += array.nbytes
        if array.ndim == 2:
            return array
        if array.ndim == 1:
            return array.reshape(self.vector_shape)
        return array.reshape(octave_shape(array.shape))

    def _array(self, array: Array, depth: int) -> Any:
        if array.size > MAX_ELEMENTS:
            raise CannotCarry(
                f"it has {array.size:,} elements and the limit is {MAX_ELEMENTS:,}. "
                "Check it in parts"
            )
        dtype = array.dtype
        if dtype in _AS_THEY_ARE:
            return self._shaped(array)
        if not dtype.isnative:
            return self._array(array.astype(dtype.newbyteorder("=")), depth)
        if dtype == np.int64:
            return self._shaped(self._int64_array(array))
        if dtype.kind == "O":
            shaped = self._shaped(array)
            return self._cell(shaped.ravel(order="F"), shaped.shape, depth)
        if dtype.names:
            items = self._array(object_array(array.ravel(order="F"), array.shape), depth)
            return struct_value(dtype.names, items.ravel(order="F").tolist(), items.shape)
        if dtype.kind in "UT" and array.ndim <= 1:
            return self._char_matrix(np.atleast_1d(array).tolist())
        raise CannotCarry(
            f"Octave has no class for a {array.ndim}-D array of {dtype}. Convert it with .astype()"
        )

    def _char_matrix(self, lines: list[str]) -> str | Chars:
        self.texts += lines
        rows = [line.encode(errors="surrogateescape") for line in lines]
        if len({len(row) for row in rows}) > 1:
            raise CannotCarry(
                "the rows of a char matrix need the same length in bytes. "
                "Pad them, or pass a list for a cell of strings"
            )
        codes = np.frombuffer(b"".join(rows), np.uint8)
        return text_value(codes.reshape(len(rows), len(rows[0]) if rows else 0))

    def _cell(self, items: Iterable[Any], shape: tuple[int, ...], depth: int) -> Array:
        converted: list[Any] = []
        try:
            for item in items:
                converted.append(self.convert(item, depth + 1))
        except CannotCarry as error:
            raise error.inside(f"{{{len(converted) + 1}}}") from None
        self.nbytes += 100 * len(converted)
        return object_array(converted, shape)

    def _struct(self, fields: dict[Any, Any], depth: int) -> dict[str, Any]:
        converted = {}
        for name, item in fields.items():
            if not isinstance(name, str):
                raise CannotCarry(
                    f"a struct's field names are text, not {name!r}. "
                    "Pass octparity.Map({...}) for a containers.Map"
                )
            try:
                converted[name] = self.convert(item, depth + 1)
            except CannotCarry as error:
                raise error.inside(f".{name}") from None
        self.nbytes += 100 * len(converted)
        return converted

    def _map(self, value: Map, depth: int) -> Map:
        texts = sum(isinstance(key, str) for key in value.items)
        key_type = value.key_type or ("char" if texts == len(value.items) else "double")
        converted = {}
        for key, item in value.items.items():
            try:
                if not isinstance(key, str if key_type == "char" else int | float | np.number):
                    raise CannotCarry("a Map's keys are all text or all numbers")
                if key_type == "double" and isinstance(key, int):
                    self._integer(key)
                converted[key] = self.convert(item, depth + 1)
            except CannotCarry as error:
                raise error.inside(f"({key!r})") from None
        return Map(converted, key_type, value.value_type)

    def _sparse(self, value: Any) -> Any:
        from scipy import sparse

        shaped = value.reshape(self.vector_shape) if value.ndim == 1 else value
        if shaped.ndim != 2:
            raise CannotCarry("Octave's sparse matrices have two dimensions")
        matrix = sparse.csc_array(shaped, copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        if matrix.dtype == np.int64:
            matrix.data = self._int64_array(matrix.data).astype(float)
        if matrix.dtype.name not in ("float64", "complex128", "bool"):
            raise CannotCarry(
                f"Octave's sparse matrices are double or logical, not {matrix.dtype}. "
                "Convert it with .astype(float)"
            )
        self.nbytes += 3 * matrix.data.nbytes
        return matrix


class ExpectedValues(Converter):
    """Converts a Python value that takes the original's place in a comparison.

    Integers stay integers, and a 1-D array stays free to match a row or a column.
    """

    def __init__(self) -> None:
        super().__init__()
        self.vector_shape = (-1,)

    def convert(self, value: Any, depth: int = 0) -> Any:
        """Lists of numbers become arrays, and what only a .mat file holds stays as it is."""
        if isinstance(value, Fraction):
            return np.array(float(value), ndmin=2)
        is_times = isinstance(value, np.ndarray) and value.dtype.kind in "Mm"
        if is_times or isinstance(value, Object | Table):
            return value
        if type(value) in (list, tuple) and (numbers := number_array(value)) is not None:
            return super().convert(numbers, depth)
        return super().convert(value, depth)

    def _integer(self, value: int) -> Array:
        exact = np.array(value, ndmin=2)
        return super()._integer(value) if exact.dtype == object else exact

    def _int64_array(self, values: Array) -> Array:
        return values


def true_int64(wrapped: Int64) -> Array:
    """The array that an `Int64` stands for."""
    values = np.asarray(wrapped.value)
    if values.size and not np.can_cast(values.dtype, np.int64):
        raise CannotCarry("Int64 takes whole numbers from -2**63 to 2**63 - 1")
    return values.astype(np.int64)


def number_array(items: Any) -> Array | None:
    """Nested lists of numbers as an array, or None. No integer is rounded on the way."""
    try:
        if not _is_open(items, 0):
            return None
        objects = np.array(items, dtype=object)
    except ValueError:
        return None
    flat = objects.ravel().tolist()
    if not all(isinstance(item, NUMBER) for item in flat):
        return None
    flat = [float(item) if isinstance(item, Fraction) else item for item in flat]
    array = np.array(flat).reshape(objects.shape)
    rounded = array.dtype.kind not in "iub" and any(
        isinstance(item, int | np.integer) and abs(int(item)) > 2**53 for item in flat
    )
    return objects if rounded else array


def _is_open(items: Any, depth: int) -> bool:
    """Whether NumPy can flatten lists faithfully: they have no mask, and do not hold themselves."""
    if isinstance(items, np.ma.MaskedArray):
        return not np.ma.is_masked(items)
    if not isinstance(items, list | tuple):
        return True
    return depth < MAX_DEPTH and all(
        type(item) is float or _is_open(item, depth + 1) for item in items
    )
