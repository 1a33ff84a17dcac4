"""Gathering the cases that fail for one reason, so that a report tells it once.

Two cases go together only if nothing that was found out about them differs, apart from the
numbers that come with their inputs. When in doubt they stay apart.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from octparity.results import CaseResult
from octparity.values.observation import Problem

_NUMBER = re.compile(r"(?<![\w.])[-+]?\d[\d,.x]*(?:e[-+]?\d+)?")
_INDEX = re.compile(r"\([\d,]+\)$|(?<=[({])[\d,]+(?=[)}])")
_SOURCE_LINE = re.compile(r"[^\s/\\]{1,100}\.(?:m|py):\d+")
_CHANGE = re.compile(r"(?:^[-+](?![-+]{2} ).*\n?)+", re.MULTILINE)
_QUOTED = re.compile(r"(?<!\w)'[^'\n]*'")
_QUOTE_CODE = ("AttributeError", "ImportError", "ModuleNotFoundError", "NameError", "TypeError")
_SLIGHT = 1e-6  # a relative difference below this is a loss of precision, and not a slip
# In these hints the number is the cause, unless it takes so many values that it follows the input.
_NAME_A_CONSTANT = ("scale", "offset")
_MOST_CONSTANTS = 3


@dataclass(frozen=True)
class Cause:
    """Bad cases that fail alike. The last `undiagnosed` came too late to be given hints."""

    cases: Sequence[CaseResult]
    undiagnosed: int = 0

    @cached_property
    def example(self) -> CaseResult:
        """The case about which most is known."""
        return max(self.cases, key=_how_much_is_known)

    @cached_property
    def pairs(self) -> list[tuple[str, str]]:
        """The suite and the name of each pair that has one of the cases."""
        return list(dict.fromkeys(map(_pair, self.cases)))


def causes_of(cases: Iterable[CaseResult]) -> list[Cause]:
    """One for each way in which the bad cases fail, in the order in which they first do."""
    bad = [case for case in cases if case.is_bad]
    alike: defaultdict[Hashable, list[CaseResult]] = defaultdict(list)
    for case in bad:
        alike[symptom(case)].append(case)
    # A fix makes every case of its pair pass. If it is one change, they have one cause.
    fixes = {
        _pair(case): found.fix
        for case in bad
        if (found := case.explanation) and len(_CHANGE.findall(found.fix)) == 1
    }
    merged: defaultdict[Hashable, list[Cause]] = defaultdict(list)
    for group in alike.values():
        for cause in _told_apart(group):
            example = cause.example
            is_mended = example.status == "fail" and len(cause.pairs) == 1
            fix = fixes.get(_pair(example)) if is_mended else None
            merged[fix or len(merged)].append(cause)
    order = {id(case): place for place, case in enumerate(bad)}
    causes = [
        Cause(sorted((case for one in some for case in one.cases), key=lambda c: order[id(c)]))
        if len(some) > 1
        else some[0]
        for some in merged.values()
    ]
    return sorted(causes, key=lambda cause: order[id(cause.cases[0])])


def first_causes(causes: Sequence[Cause], most: int) -> tuple[list[Cause], list[Cause]]:
    """Those to show in full, shared out so that one pair cannot hide the others, and the rest."""
    seen: Counter[tuple[str, str]] = Counter()
    ranks = []
    for cause in causes:
        seen[cause.pairs[0]] += 1
        ranks.append(seen[cause.pairs[0]])
    ranked = sorted(range(len(causes)), key=lambda at: (ranks[at], -len(causes[at].cases)))
    return [causes[at] for at in sorted(ranked[:most])], [causes[at] for at in ranked[most:]]


def symptom(case: CaseResult) -> Hashable:
    """What went wrong in a case and where, without the numbers that vary with its input."""
    ours, theirs = case.original_error, case.port_error
    if ours or theirs:
        is_shared = all(map(_may_be_shared, filter(None, (ours, theirs))))
        return is_shared or _pair(case), case.message, _problem(ours), _problem(theirs)
    if not case.differences:
        return _pair(case), case.status, _without_numbers(case.message)
    places = frozenset(
        (_without_indices(one.path), "" if one.samples else _without_numbers(one.problem))
        for one in case.differences
    )
    first = case.differences[0]
    ruling = "" if first.problem in case.message else _without_numbers(case.message)
    return _pair(case), case.status, places, ruling, _size(case) if first.samples else ""


def lines_named_in(note: str) -> list[str]:
    """Each `file:line`. A note that has one tells of a cause, and others of circumstances."""
    return _SOURCE_LINE.findall(note)


def _told_apart(group: list[CaseResult]) -> Iterator[Cause]:
    """Split cases that have one symptom by their hints, and by the lines that were blamed."""
    late = [case for case in group if case.status == "fail" and not case.arguments]
    diagnosed = [case for case in group if case.status != "fail" or case.arguments]
    constants = {_constants(case) for case in diagnosed}
    blamed = {line for case in diagnosed if (line := _blamed(case))}
    parts: defaultdict[Hashable, list[CaseResult]] = defaultdict(list)
    for case in diagnosed:
        key = (
            frozenset(hint.kind for hint in case.hints),
            frozenset(line for note in case.notes for line in lines_named_in(note)),
            _constants(case) if len(constants) <= _MOST_CONSTANTS else None,
            _blamed(case) if len(blamed) > 1 else None,
        )
        parts[key].append(case)
    if len(parts) == 1:
        yield Cause([*diagnosed, *late], len(late))
        return
    yield from map(Cause, parts.values())
    if late:
        yield Cause(late, len(late) if parts else 0)


def _pair(case: CaseResult) -> tuple[str, str]:
    return case.suite, case.pair


def _may_be_shared(problem: Problem) -> bool:
    """Whether the same problem in another pair has the same cause."""
    return bool(problem.file) or problem.kind == "not-recorded"


def _problem(problem: Problem | None) -> Hashable:
    if problem is None:
        return None
    text = _without_numbers(problem.message) if problem.kind == "raised" else problem.message
    if problem.kind == "raised" and problem.file and problem.identifier not in _QUOTE_CODE:
        text = _QUOTED.sub("''", text)  # one line refuses each of many inputs by name
    elif problem.kind == "not-recorded":
        text = re.sub(r"[\w-]+\.jsonl", "", text)  # each pair of a suite has a file of its own
    return problem.kind, problem.identifier, problem.file, problem.line, text


def _size(case: CaseResult) -> str:
    if case.max_abs == float("inf"):
        return "not finite"
    return "slight" if (case.max_rel or 0) < _SLIGHT else "gross"


def _constants(case: CaseResult) -> tuple[str, ...]:
    return tuple(hint.message for hint in case.hints if hint.kind in _NAME_A_CONSTANT)


def _blamed(case: CaseResult) -> tuple[str, int] | None:
    place = case.explanation.port if case.explanation else None
    return (place.file, place.line) if place else None


def _has_fix(case: CaseResult) -> bool:
    return bool(case.explanation and case.explanation.fix)


def _how_much_is_known(case: CaseResult) -> tuple[bool, ...]:
    if not (case.explanation or case.picture):
        return ()
    return _has_fix(case), bool(_blamed(case)), bool(case.explanation), bool(case.picture)


@lru_cache(maxsize=4096)
def _without_numbers(text: str) -> str:
    return _NUMBER.sub("#", text)


@lru_cache(maxsize=4096)
def _without_indices(path: str) -> str:
    return _INDEX.sub("", path)
