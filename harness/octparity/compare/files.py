"""Comparing the files that the two sides wrote."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

import numpy as np

from octparity.compare.kinds import describe_original
from octparity.compare.rules import Scope, file_steps
from octparity.compare.structure import Comparison
from octparity.compare.verdict import Difference, DifferenceKind, Evidence, Path, Verdict, spell
from octparity.errors import CannotCarry

# No two programs draw the same pixels, so these only have to be there.
_PICTURES = {".bmp", ".emf", ".eps", ".fig", ".gif", ".jpeg", ".jpg", ".ofig", ".pdf", ".png"}
_PICTURES |= {".ps", ".svg", ".tif", ".tiff", ".webp"}
_BINARY = {".bin", ".raw"}  # a few bytes can look like text by chance
_CONTROL = re.compile(rb"[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")


def compare_files(
    comparison: Comparison,
    expected: Mapping[str, bytes],
    actual: Mapping[str, bytes],
    scope: Scope,
    verdict: Verdict,
) -> None:
    """Compare two sets of files, keyed by relative names with `/`. `scope` is that of "files"."""
    if expected or actual:
        comparison.matched.update(scope.paths)
    for name in sorted(expected.keys() | actual.keys()):
        inner = scope
        for step in file_steps(name):
            inner = inner.at(step)
            comparison.matched.update(inner.paths)
        if inner.rule.ignore and not inner.looks_inside:
            continue
        path = None, f"files({name!r})", f"files[{name!r}]"
        place = expected.get(name), actual.get(name), path, inner, verdict
        if name in expected and name in actual:
            _compare_file(comparison, name, expected[name], actual[name], path, inner, verdict)
        else:
            problem = "the port did not write it" if name in expected else "only the port wrote it"
            _differ("structure", problem, *place)


def _compare_file(
    comparison: Comparison,
    name: str,
    ours: bytes,
    theirs: bytes,
    path: Path,
    scope: Scope,
    verdict: Verdict,
) -> None:
    place, suffix = (ours, theirs, path, scope, verdict), PurePosixPath(name).suffix.lower()
    if suffix == ".mat" and (_CONTROL.search(ours) or ours.startswith(b"# Created by Octave")):
        return _compare_variables(comparison, *place)
    if scope.rule.check:
        return comparison.add_checked(*place)
    verdict.compared += 1
    if suffix in _PICTURES:
        verdict.note(f"{name} is a picture, so only its presence was checked")
        if ours and not theirs:
            _differ("values", "the port's picture is empty", *place)
    elif ours == theirs:
        pass
    elif suffix in _BINARY or _CONTROL.search(ours) or _CONTROL.search(theirs):
        problem = f"the files differ from byte {_bytes_in_common(ours, theirs) + 1:,} on"
        _differ("values", problem, *place)
    else:
        left, right = (side.decode(errors="surrogateescape") for side in (ours, theirs))
        comparison.add_text(left, right, path, scope, verdict)
    return None


def _compare_variables(
    comparison: Comparison, ours: bytes, theirs: bytes, path: Path, scope: Scope, verdict: Verdict
) -> None:
    from octparity.values.matfile import parse_mat

    sides = []
    for side, content in (("original", ours), ("port", theirs)):
        try:
            sides.append(parse_mat(content))
        except CannotCarry as error:
            kind: DifferenceKind = "values" if sides else "unreadable"
            problem = f"the {side}'s file cannot be read: {error}"
            return _differ(kind, problem, ours, theirs, path, scope, verdict)
    return comparison.add(sides[0], sides[1], path, scope, verdict)


def _bytes_in_common(ours: bytes, theirs: bytes) -> int:
    shared = min(len(ours), len(theirs))
    unequal = np.frombuffer(ours, np.uint8, shared) != np.frombuffer(theirs, np.uint8, shared)
    return int(unequal.argmax()) if unequal.any() else shared


def _differ(
    kind: DifferenceKind,
    problem: str,
    ours: bytes | None,
    theirs: bytes | None,
    path: Path,
    scope: Scope,
    verdict: Verdict,
) -> None:
    left, right = ("no file" if one is None else describe_original(one) for one in (ours, theirs))
    verdict.add(Difference(kind, *spell(path), problem, left, right), Evidence(ours, theirs, scope))
