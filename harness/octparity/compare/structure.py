"""Walking two results side by side: structure, then shape, then values."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from octparity.compare import kinds
from octparity.compare.freedoms import align, match_items
from octparity.compare.numbers import Leaf, measure
from octparity.compare.rules import Scope
from octparity.compare.verdict import Difference, Evidence, Path, Verdict, spell
from octparity.errors import CannotCarry
from octparity.values.model import (
    Array,
    Chars,
    Map,
    Opaque,
    StructArray,
    dense,
    is_pandas,
    is_sparse,
)
from octparity.values.to_python import plain

_SCALARS = (float, np.float64, int, bool, complex)


class Comparison:
    """Compares many results at once: `add` each, then `finish` to settle the numbers."""

    def __init__(self) -> None:
        self._leaves: list[Leaf] = []

    def finish(self) -> None:
        measure(self._leaves)
        self._leaves = []

    def add(self, expected: Any, actual: Any, path: Path, scope: Scope, verdict: Verdict) -> None:
        """Compare one of the original's values with the port's."""
        rule = scope.rule
        if rule.ignore:
            return
        place = expected, actual, path, scope, verdict
        kind = type(expected)
        if rule.check:
            _users_check(*place)
        elif kind is np.ndarray:
            if expected.dtype.hasobject:
                self._items(expected, "{}", *place)
            else:
                self._numbers(*place)
        elif kind is dict:
            self._fields(expected, *place)
        elif kind is str or kind is Chars:
            _text(*place)
        elif kind is StructArray:
            self._items(expected.items, "()", *place)
        elif kind is Map:
            self._fields(expected.items, *place)
        elif is_sparse(expected):
            self._sparse(*place)
        else:
            what = expected.what if kind is Opaque else "a function handle"
            advice = "Leave it out with Rule(ignore=True), or wrap the original to return data"
            _differ("unreadable", f"the original returned {what}. {advice}", *place)

    def _numbers(
        self, expected: Array, actual: Any, path: Path, scope: Scope, verdict: Verdict
    ) -> None:
        kind = type(actual)
        if kind is np.ndarray and actual.dtype.kind in "fciub":
            numbers = actual
        elif kind in _SCALARS:
            numbers = np.asarray(actual)
        elif is_sparse(actual):
            return self._sparse(expected, actual, path, scope, verdict)
        elif (numbers := kinds.as_numbers(actual)) is None:
            return _differ("structure", "the kinds differ", expected, actual, path, scope, verdict)
        shape, python_shape = expected.shape, numbers.shape
        if shape != python_shape and not kinds.shapes_match(shape, python_shape):
            found = numbers if python_shape else actual
            return _differ("shape", "the shapes differ", expected, found, path, scope, verdict)
        verdict.compared += 1
        if expected.dtype != numbers.dtype:
            _note_classes(expected.dtype, numbers.dtype, path, verdict)
        if expected.size:
            rule = scope.rule
            if rule.one_based or rule.up_to_sign or rule.any_order:
                numbers = align(expected, numbers.reshape(shape, order="F"), scope)
            flat = expected.ravel("F"), numbers.ravel("F")
            self._leaves.append(Leaf(verdict, path, scope, *flat, shape, python_shape))
        return None

    def _sparse(
        self, expected: Any, actual: Any, path: Path, scope: Scope, verdict: Verdict
    ) -> None:
        rule = scope.rule
        if is_sparse(expected) != is_sparse(actual):
            verdict.note(f"{spell(path)[0]} is sparse on one side only")
        other = actual if is_sparse(actual) else kinds.as_numbers(actual)
        if other is None:
            return _differ("structure", "the kinds differ", expected, actual, path, scope, verdict)
        if not kinds.shapes_match(expected.shape, other.shape):
            return _differ("shape", "the shapes differ", expected, other, path, scope, verdict)
        has_freedom = rule.one_based or rule.up_to_sign or rule.any_order
        if has_freedom or not (is_sparse(expected) and is_sparse(other)) or other.ndim != 2:
            return self._numbers(dense(expected), dense(other), path, scope, verdict)
        verdict.compared += 1
        entries = [_entries(side) for side in (expected, other)]
        places = np.union1d(entries[0][0], entries[1][0])
        left, right = (np.zeros(places.size, data.dtype) for _, data in entries)
        for values, (where, data) in zip((left, right), entries, strict=True):
            values[np.searchsorted(places, where)] = data
        if places.size:
            shapes = expected.shape, other.shape
            self._leaves.append(Leaf(verdict, path, scope, left, right, *shapes, places))
        return None

    def _fields(
        self,
        fields: Mapping[Any, Any],
        expected: Any,
        actual: Any,
        path: Path,
        scope: Scope,
        verdict: Verdict,
    ) -> None:
        theirs = actual if type(actual) is dict else kinds.as_fields(actual)
        if theirs is None and isinstance(actual, list | tuple) and len(actual) == 1:
            theirs = kinds.as_fields(actual[0])  # a struct array of one is a struct
        if theirs is None:
            return _differ("structure", "the kinds differ", expected, actual, path, scope, verdict)
        if fields.keys() != theirs.keys():
            for wording, names in (
                ("the port lacks", [name for name in fields if name not in theirs]),
                ("only the port has", [name for name in theirs if name not in fields]),
            ):
                if names := [name for name in names if not scope.at(str(name)).rule.ignore]:
                    problem = f"{wording} {kinds.brief(names, 300)[1:].removesuffix(']')}"
                    _differ("structure", problem, expected, actual, path, scope, verdict)
        verdict.compared += not fields
        is_map = fields is not expected
        for name, item in fields.items():
            if name in theirs:
                step = (path, f"({name!r})", f"[{name!r}]") if is_map else (path, name)
                self.add(item, theirs[name], step, scope.at(str(name)), verdict)
        return None

    def _items(
        self,
        items: Array,
        brackets: str,
        expected: Any,
        actual: Any,
        path: Path,
        scope: Scope,
        verdict: Verdict,
    ) -> None:
        is_records = brackets == "()" and is_pandas(actual, "DataFrame")
        theirs = kinds.as_items(actual.to_dict("records") if is_records else actual, items.shape)
        if theirs is None:
            return _differ("structure", "the kinds differ", expected, actual, path, scope, verdict)
        if not kinds.shapes_match(items.shape, theirs.shape):
            return _differ("shape", "the shapes differ", expected, actual, path, scope, verdict)
        verdict.compared += not items.size
        mine: Any = items.ravel("F")
        others: Any = theirs.ravel("F")
        if scope.rule.any_order:
            scope = scope.for_items()
            others = match_items(
                mine, others, lambda *pair: not compare(pair[0], pair[1], scope).differences
            )
        shapes = items.shape, theirs.shape or (1,)
        for place, (item, other) in enumerate(zip(mine, others, strict=True)):
            self.add(item, other, (path, brackets, place, *shapes), scope, verdict)
        return None


def compare(expected: Any, actual: Any, scope: Scope, path: Path = (None, "", "")) -> Verdict:
    """The verdict on one pair of values."""
    comparison, verdict = Comparison(), Verdict()
    comparison.add(expected, actual, path, scope, verdict)
    comparison.finish()
    return verdict


def _differ(
    kind: Any, problem: str, expected: Any, actual: Any, path: Path, scope: Scope, verdict: Verdict
) -> None:
    sides = kinds.describe_original(expected), kinds.describe_port(actual)
    verdict.add(Difference(kind, *spell(path), problem, *sides), Evidence(expected, actual, scope))


def _note_classes(expected: Any, actual: Any, path: Path, verdict: Verdict) -> None:
    ours, theirs = kinds.class_name(expected), kinds.class_name(actual)
    if ours != theirs and len(verdict.notes) < 5:
        verdict.note(f"{spell(path)[0]} is {ours} in the original and {actual.name} in the port")


def _entries(matrix: Any) -> tuple[Array, Array]:
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    return entries.col.astype(np.int64) * matrix.shape[0] + entries.row, entries.data


def _text(expected: Any, actual: Any, path: Path, scope: Scope, verdict: Verdict) -> None:
    verdict.compared += 1
    if type(actual) is str and expected == actual:
        return None
    place = expected, actual, path, scope, verdict
    ours, theirs = kinds.as_rows(expected) or [""], kinds.as_rows(actual)
    if theirs is None:
        return _differ("structure", "the kinds differ", *place)
    theirs = theirs or [""]
    if isinstance(expected, Chars) and expected.codes.ndim > 2 and not isinstance(actual, Chars):
        return _differ("shape", "the shapes differ", *place)
    if scope.rule.any_order:
        ours, theirs = sorted(ours), sorted(theirs)
    if len(ours) != len(theirs):
        return _differ("shape", "the numbers of rows differ", *place)
    for row, (left, right) in enumerate(zip(ours, theirs, strict=True), 1):
        if left != right:
            at = len(os.path.commonprefix([left, right]))  # noqa: RUF071 - text, not paths
            where = f"character {at + 1}" + (f" of row {row}" if len(ours) > 1 else "")
            start = max(at - 40, 0)
            was, got = (
                ("..." if start else "") + kinds.brief(text[start:]) for text in (left, right)
            )
            difference = Difference(
                "values", *spell(path), f"the text differs at {where}", was, got
            )
            return verdict.add(difference, Evidence(expected, actual, scope))
    return None


def _users_check(expected: Any, actual: Any, path: Path, scope: Scope, verdict: Verdict) -> None:
    assert scope.rule.check
    verdict.compared += 1
    try:
        answer = scope.rule.check(plain(expected), actual)
    except CannotCarry as error:
        kind, problem = "unreadable", str(error)
    except (Exception, SystemExit) as error:
        kind, problem = "values", f"the rule's check raised {type(error).__name__}: {error}"
    else:
        if isinstance(answer, bool | np.bool) and answer:
            return
        kind, problem = "values", f"the rule's check returned {kinds.brief(answer)}, not True"
    _differ(kind, problem, expected, actual, path, scope, verdict)
