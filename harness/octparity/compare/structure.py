"""Walking two results side by side: structure, then shape, then values."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from octparity.compare import kinds
from octparity.compare.exact import compare_chars, compare_times, differ
from octparity.compare.fields import as_table, counterparts, fields_of, has_parts, key_name
from octparity.compare.freedoms import align, match_items
from octparity.compare.leaf import Leaf
from octparity.compare.numbers import AskNudged, measure
from octparity.compare.rules import RENAMED, Scope
from octparity.compare.text import compare_text
from octparity.compare.verdict import Path, Verdict, spell
from octparity.errors import CannotCarry
from octparity.values.model import (
    Array,
    Chars,
    Map,
    Object,
    Opaque,
    StructArray,
    Table,
    dense,
    is_pandas,
    is_sparse,
)
from octparity.values.names import AmbiguousName
from octparity.values.source_text import error_text
from octparity.values.to_python import plain, snapshot

_log = logging.getLogger(__name__)
_SCALARS = (float, np.float64, int, bool, complex)


class Comparison:
    """Compares many results at once: `add` each, then `finish` to settle the numbers.

    `matched` collects the paths of the rules that named something, and the renamed= entries that
    did. `prints_few_digits` says whether the original may, and is asked only when texts differ.
    """

    def __init__(self, prints_few_digits: Callable[[], bool] = lambda: True) -> None:
        self._prints_few_digits = prints_few_digits
        self.matched: set[str] = set()
        self._leaves: list[Leaf] = []

    def finish(self, ask: AskNudged | None = None) -> None:
        """Complete the verdicts. `ask` gets the original's answers to nudged inputs."""
        with np.errstate(all="ignore"):
            measure(self._leaves, ask)
        self._leaves = []

    def add(self, expected: Any, actual: Any, path: Path, scope: Scope, verdict: Verdict) -> None:
        """Compare one of the original's values with the port's."""
        if not scope.is_plain:
            self.matched.update(scope.paths)
            if scope.rule.check and not scope.rule.ignore:
                self._checked_value(expected, actual, path, scope, verdict)
                scope = scope.checked() if scope.looks_inside else scope
            if scope.rule.ignore or scope.rule.check:
                self._match_inside(expected, scope)
                if not (scope.looks_inside and has_parts(expected)):
                    return
        try:
            self._by_kind(expected, actual, path, scope, verdict)
        except AmbiguousName as error:
            differ("unreadable", str(error), expected, actual, path, scope, verdict)
        except (Exception, SystemExit) as error:  # the port's own classes run here
            _log.debug("reading the port's value failed", exc_info=True)
            problem = f"reading the port's value raised {error_text(error)}"
            differ("structure", problem, expected, actual, path, scope, verdict)

    def add_text(
        self, expected: str, actual: str, path: Path, scope: Scope, verdict: Verdict
    ) -> None:
        """Compare what the two sides printed or wrote, by its words and numbers."""
        self.matched.update(scope.paths)
        if scope.rule.ignore:
            return
        if scope.rule.check:
            self.add_checked(expected, actual, path, scope, verdict)
        else:
            may_be_rounded = expected == actual or self._prints_few_digits()
            compare_text(expected, actual, path, scope, verdict, may_be_rounded)

    def add_checked(
        self, expected: Any, actual: Any, path: Path, scope: Scope, verdict: Verdict
    ) -> None:
        """Let the scope's `check` decide, on the two values as they are."""
        verdict.compared += 1
        if problem := _objection(expected, actual, scope):
            differ("values", problem, expected, actual, path, scope, verdict)

    def _checked_value(
        self, expected: Any, actual: Any, path: Path, scope: Scope, verdict: Verdict
    ) -> None:
        verdict.compared += 1
        try:
            # A copy, since the original's answer may yet be recorded.
            everyday = plain(snapshot(expected))
        except CannotCarry as error:
            return differ("unreadable", str(error), expected, actual, path, scope, verdict)
        if problem := _objection(everyday, actual, scope):
            differ("values", problem, expected, actual, path, scope, verdict)
        return None

    def _match_inside(self, expected: Any, scope: Scope) -> None:
        """Note the rules that name parts of a value which is not walked."""
        if self.matched.issuperset(scope.paths_ahead) or not has_parts(expected):
            return
        if (fields := kinds.as_fields(expected)) is None:
            for item in (expected.items if type(expected) is StructArray else expected).flat:
                self._match_inside(item, scope)
            return
        for name, item in fields.items():
            inner = scope.at(key_name(name))
            self.matched.update(inner.paths)
            self._match_inside(item, inner)

    def _by_kind(
        self, expected: Any, actual: Any, path: Path, scope: Scope, verdict: Verdict
    ) -> None:
        place = expected, actual, path, scope, verdict
        kind = type(expected)
        if kind is np.ndarray:
            if expected.dtype.hasobject:
                self._items(expected, "{}", *place)
            elif expected.dtype.kind in "Mm":
                compare_times(*place)
            else:
                self._numbers(*place)
        elif kind is dict:
            self._fields(expected, *place)
        elif kind is str or kind is Chars:
            compare_chars(*place)
        elif kind is StructArray:
            self._items(expected.items, "()", *place)
        elif kind is Map:
            self._fields(expected.items, *place)
        elif kind is Object:
            self._fields(expected.properties, *place)
        elif kind is Table:
            is_indexed = is_pandas(actual, "DataFrame") and actual.index.name in expected.columns
            table = actual.reset_index() if is_indexed else actual
            self._fields(expected.columns, expected, table, path, scope, verdict)
        elif is_sparse(expected):
            self._sparse(*place)
        else:
            what = expected.what if kind is Opaque else "a function handle"
            advice = "Leave it out with Rule(ignore=True), or wrap the original to return data"
            if what == "a function handle":
                advice += ". To check a first output by calling it, give the Case then=[Call(...)]"
            differ("unreadable", f"the original returned {what}. {advice}", *place)

    def _numbers(
        self,
        expected: Array,
        actual: Any,
        path: Path,
        scope: Scope,
        verdict: Verdict,
        source: Any = None,
    ) -> None:
        source = expected if source is None else source
        kind = type(actual)
        if kind is np.ndarray and actual.dtype.kind in "fciub":
            numbers = actual
        elif kind in _SCALARS:
            numbers = np.asarray(actual)
        elif is_sparse(actual):
            return self._sparse(expected, actual, path, scope, verdict)
        elif (numbers := kinds.as_numbers(actual)) is None:
            return differ("structure", "the kinds differ", expected, actual, path, scope, verdict)
        shape, python_shape = expected.shape, numbers.shape
        if shape != python_shape and not kinds.shapes_match(shape, python_shape):
            found = numbers if python_shape else actual
            return differ("shape", "the shapes differ", expected, found, path, scope, verdict)
        verdict.compared += 1
        if expected.dtype != numbers.dtype:
            _note_classes(expected.dtype, numbers.dtype, path, verdict)
        if expected.size:
            if scope.realigns:
                is_table = bool(scope.rule.any_order) and len(python_shape) == 2 and shape[0] == 1
                numbers = align(expected, numbers.reshape(shape, order="F"), scope, is_table)
            flat = expected.ravel("F"), numbers.ravel("F")
            self._leaves.append(Leaf(verdict, path, scope, *flat, shape, python_shape, source))
        return None

    def _sparse(
        self, expected: Any, actual: Any, path: Path, scope: Scope, verdict: Verdict
    ) -> None:
        if is_sparse(expected) != is_sparse(actual):
            verdict.note(f"{spell(path)[0]} is sparse on one side only")
        other = actual if is_sparse(actual) else kinds.as_numbers(actual)
        if other is None:
            return differ("structure", "the kinds differ", expected, actual, path, scope, verdict)
        if not kinds.shapes_match(expected.shape, other.shape):
            return differ("shape", "the shapes differ", expected, other, path, scope, verdict)
        if scope.realigns or not (is_sparse(expected) and is_sparse(other)) or other.ndim != 2:
            return self._numbers(dense(expected), dense(other), path, scope, verdict, expected)
        verdict.compared += 1
        entries = [_entries(side) for side in (expected, other)]
        places = np.union1d(entries[0][0], entries[1][0])
        left, right = (np.zeros(places.size, data.dtype) for _, data in entries)
        for values, (where, data) in zip((left, right), entries, strict=True):
            values[np.searchsorted(places, where)] = data
        if places.size:
            shapes = expected.shape, other.shape
            self._leaves.append(Leaf(verdict, path, scope, left, right, *shapes, expected, places))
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
        if scope.rule.any_order and is_pandas(actual, "DataFrame") and (rows := as_table(fields)):
            return self._items(rows.items, "()", rows, actual, path, scope, verdict)
        theirs = actual if type(actual) is dict else fields_of(actual, type(expected) is Object)
        if theirs is None:
            return differ("structure", "the kinds differ", expected, actual, path, scope, verdict)
        is_map = type(expected) is Map
        if fields.keys() == theirs.keys() and not scope.renamed:
            names = None
        else:
            names = counterparts(expected, fields, actual, theirs, scope)
            self.matched.update(
                RENAMED + name for name, key in scope.renamed.items() if names.get(name) == key
            )
            taken = set(names.values())
            lacking = [name for name in fields if name not in names]
            # An object may keep more than the original shows.
            extra = [] if type(expected) is Object else [key for key in theirs if key not in taken]
            for wording, odd in (("the port lacks", lacking), ("only the port has", extra)):
                if odd := [name for name in odd if not self._is_ignored(name, fields, scope)]:
                    problem = f"{wording} {kinds.brief(odd, 300)[1:].removesuffix(']')}"
                    if lacking and extra and not is_map:
                        problem += ". If it has another name, say so with renamed="
                    differ("structure", problem, expected, actual, path, scope, verdict)
        if not (fields or scope.rule.ignore):
            if type(expected) is Object:
                verdict.note(f"{spell(path)[0]} has no public properties to compare")
            else:
                verdict.compared += 1
        for name, item in fields.items():
            if names is not None and name not in names:
                continue
            key = name if names is None else names[name]
            inner = scope.at(key_name(name))
            if inner.rule.ignore and not inner.looks_inside:
                self.add(item, None, path, inner, verdict)  # the port's property is not even read
            elif type(theirs) is kinds.Attributes:
                self.add(item, theirs[key], (path, f".{name}", f".{key}"), inner, verdict)
            elif is_map or key != name:
                step = f"({name!r})" if is_map else f".{name}"
                self.add(item, theirs[key], (path, step, f"[{key!r}]"), inner, verdict)
            else:
                self.add(item, theirs[key], (path, name), inner, verdict)
        return None

    def _is_ignored(self, name: Any, fields: Mapping[Any, Any], scope: Scope) -> bool:
        """Whether a field that only one side has may be missing from the other."""
        inner = scope.at(key_name(name))
        self.matched.update(inner.paths)
        self._match_inside(fields.get(name), inner)
        return bool(inner.rule.ignore) and not (inner.looks_inside and has_parts(fields.get(name)))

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
            return differ("structure", "the kinds differ", expected, actual, path, scope, verdict)
        if not kinds.shapes_match(items.shape, theirs.shape):
            return differ("shape", "the shapes differ", expected, actual, path, scope, verdict)
        verdict.compared += not (items.size or scope.rule.ignore)
        mine: Any = items.ravel("F")
        others: Any = theirs.ravel("F")
        if scope.rule.any_order:
            scope = scope.for_items()
            others = self._in_order(items, theirs, scope)
        shapes = items.shape, theirs.shape or (1,)
        for place, (item, other) in enumerate(zip(mine, others, strict=True)):
            self.add(item, other, (path, brackets, place, *shapes), scope, verdict)
        return None

    def _in_order(self, items: Array, theirs: Array, scope: Scope) -> Sequence[Any]:
        """The port's items, column by column, each beside its equal. A table's rows stay whole."""
        is_same = partial(_is_same, scope)
        if items.ndim != 2 or theirs.ndim != 2 or items.shape[1] == 1 or not items.size:
            return match_items(list(items.ravel("F")), list(theirs.ravel("F")), is_same)
        rows = match_items(list(items), list(theirs), is_same)
        return [row[column] for column in range(items.shape[1]) for row in rows]


def _objection(expected: Any, actual: Any, scope: Scope) -> str:
    assert scope.rule.check
    try:
        answer = scope.rule.check(expected, actual)
    except (Exception, SystemExit) as error:
        return f"the rule's check raised {error_text(error)}"
    if isinstance(answer, bool | np.bool_) and answer:
        return ""
    return f"the rule's check returned {kinds.brief(answer)}, not True"


def _is_same(scope: Scope, expected: Any, actual: Any) -> bool:
    return not compare(expected, actual, scope).differences


def compare(expected: Any, actual: Any, scope: Scope, path: Path = (None, "", "")) -> Verdict:
    """The verdict on one pair of values."""
    comparison, verdict = Comparison(), Verdict()
    comparison.add(expected, actual, path, scope, verdict)
    comparison.finish()
    return verdict


def _note_classes(expected: Any, actual: Any, path: Path, verdict: Verdict) -> None:
    ours, theirs = kinds.class_name(expected), kinds.class_name(actual)
    if ours != theirs and len(verdict.notes) < 5:
        verdict.note(f"{spell(path)[0]} is {ours} in the original and {actual.name} in the port")


def _entries(matrix: Any) -> tuple[Array, Array]:
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    return entries.col.astype(np.int64) * matrix.shape[0] + entries.row, entries.data
