"""Comparing the files that the two sides wrote."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Literal

import numpy as np

from octparity.compare.kinds import describe_original
from octparity.compare.rules import Scope, file_steps
from octparity.compare.structure import Comparison
from octparity.compare.verdict import Difference, Evidence, Path, Verdict, spell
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
        file = _File(name, (None, f"files({name!r})", f"files[{name!r}]"), inner, verdict)
        if name in expected and name in actual:
            file.compare(comparison, expected[name], actual[name])
        else:
            problem = "the port did not write it" if name in expected else "only the port wrote it"
            file.differ("structure", problem, expected.get(name), actual.get(name))


class _File:
    def __init__(self, name: str, path: Path, scope: Scope, verdict: Verdict) -> None:
        self._name, self._path, self._scope, self._verdict = name, path, scope, verdict

    def compare(self, comparison: Comparison, ours: bytes, theirs: bytes) -> None:
        place = self._path, self._scope, self._verdict
        suffix = PurePosixPath(self._name).suffix.lower()
        if suffix == ".mat" and (_is_binary(ours) or ours.startswith(b"# Created by Octave")):
            self._variables(comparison, ours, theirs)
        elif self._scope.rule.check:
            comparison.add_checked(ours, theirs, *place)
        elif suffix in _PICTURES:
            self._verdict.compared += 1
            self._verdict.note(f"{self._name} is a picture, so only its presence was checked")
            if ours and not theirs:
                self.differ("values", "the port's picture is empty", ours, theirs)
        elif ours == theirs:
            self._verdict.compared += 1
        elif suffix in _BINARY or _is_binary(ours) or _is_binary(theirs):
            self._bytes(ours, theirs)
        else:
            self._verdict.compared += 1
            texts = (side.decode(errors="surrogateescape") for side in (ours, theirs))
            comparison.add_text(next(texts), next(texts), *place)

    def _variables(self, comparison: Comparison, ours: bytes, theirs: bytes) -> None:
        from octparity.values.matfile import parse_mat

        sides = []
        for side, content in (("original", ours), ("port", theirs)):
            try:
                sides.append(parse_mat(content))
            except CannotCarry as error:
                problem = f"the {side}'s file cannot be read: {error}"
                return self.differ("values" if sides else "unreadable", problem, ours, theirs)
        return comparison.add(sides[0], sides[1], self._path, self._scope, self._verdict)

    def _bytes(self, ours: bytes, theirs: bytes) -> None:
        shared = min(len(ours), len(theirs))
        unequal = np.frombuffer(ours, np.uint8, shared) != np.frombuffer(theirs, np.uint8, shared)
        at = int(unequal.argmax()) if unequal.any() else shared
        self.differ("values", f"the files differ from byte {at + 1:,} on", ours, theirs)

    def differ(
        self,
        kind: Literal["structure", "values", "unreadable"],
        problem: str,
        ours: bytes | None,
        theirs: bytes | None,
    ) -> None:
        sides = ["no file" if side is None else describe_original(side) for side in (ours, theirs)]
        difference = Difference(kind, *spell(self._path), problem, sides[0], sides[1])
        self._verdict.add(difference, Evidence(ours, theirs, self._scope))


def _is_binary(content: bytes) -> bool:
    return bool(_CONTROL.search(content))
