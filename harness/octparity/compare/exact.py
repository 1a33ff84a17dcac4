"""Comparing text and times, and describing two values that are not alike at all."""

import os
from typing import Any

import numpy as np

from octparity.compare import kinds
from octparity.compare.rules import Scope
from octparity.compare.verdict import Difference, DifferenceKind, Evidence, Path, Verdict, spell
from octparity.values.model import Array, Chars


def differ(
    kind: DifferenceKind,
    problem: str,
    expected: Any,
    actual: Any,
    path: Path,
    scope: Scope,
    verdict: Verdict,
) -> None:
    """Add a difference that describes each side's whole value."""
    sides = kinds.describe_original(expected), kinds.describe_port(actual)
    verdict.add(Difference(kind, *spell(path), problem, *sides), Evidence(expected, actual, scope))


def compare_chars(expected: Any, actual: Any, path: Path, scope: Scope, verdict: Verdict) -> None:
    """Text among the outputs must be the same to the letter."""
    verdict.compared += 1
    if type(actual) is str and expected == actual:
        return None
    place = expected, actual, path, scope, verdict
    ours, theirs = kinds.as_rows(expected) or [""], kinds.as_rows(actual)
    if theirs is None:
        return differ("structure", "the kinds differ", *place)
    theirs = theirs or [""]
    if isinstance(expected, Chars) and expected.codes.ndim > 2 and not isinstance(actual, Chars):
        return differ("shape", "the shapes differ", *place)
    if scope.rule.any_order:
        ours, theirs = sorted(ours), sorted(theirs)
    if len(ours) != len(theirs):
        return differ("shape", "the numbers of rows differ", *place)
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


def compare_times(expected: Array, actual: Any, path: Path, scope: Scope, verdict: Verdict) -> None:
    """MATLAB keeps a time as a double of milliseconds, which is good to about a microsecond."""
    place = expected, actual, path, scope, verdict
    if (theirs := kinds.as_times(actual, expected.dtype.kind)) is None:
        return differ("structure", "the kinds differ", *place)
    if not kinds.shapes_match(expected.shape, theirs.shape):
        return differ("shape", "the shapes differ", *place)
    verdict.compared += 1
    ours, theirs = expected.astype(theirs.dtype).ravel("F"), theirs.ravel("F")
    seconds = np.abs((ours - theirs) / np.timedelta64(1, "s"))
    agree = (seconds <= 1e-6 + (scope.own.atol or 0)) | (np.isnat(ours) & np.isnat(theirs))
    if not agree.all():
        at = int(agree.argmin())
        problem = f"{(~agree).sum():,} of {agree.size:,} times differ, from number {at + 1} on"
        difference = Difference("values", *spell(path), problem, str(ours[at]), str(theirs[at]))
        verdict.add(difference, Evidence(expected, actual, scope))
    return None
