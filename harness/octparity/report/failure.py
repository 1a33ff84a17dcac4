"""What there is to tell about a bad case, in the order in which a person needs it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from octparity.compare.verdict import Difference
from octparity.diagnose.causes import lines_named_in
from octparity.files import shown
from octparity.report.excerpts import printed_lines, shortened
from octparity.results import CaseResult, Place
from octparity.values.observation import Problem

_OUTPUT = re.compile(r"out([1-9]\d*)(?!\w)")
_ABOUT_A_CLASS = re.compile(r"(\S+) is \w+ in the original and \w+ in the port")
_OCTAVES_APPEAL = re.compile(r"Please read \S+ to learn how you can\s+contribute missing \w+\.")
_LISTED = 5
_LONGEST_MESSAGE = 1500
_LONGEST_CASE = 300
_LARGEST_SOURCE = 2**22


@dataclass(frozen=True)
class Mismatch:
    """One difference. A table starts with its heading; other rows start with a label."""

    title: str
    rows: Sequence[Sequence[str]]
    is_table: bool


@dataclass(frozen=True)
class Failure:
    """The parts of a failure's entry. The text and the page lay them out in this order."""

    causes: list[str]
    sources: list[tuple[str, Place]]  # each under "original", "port" or "suspect"
    passes: list[str]
    fix: str
    mismatches: list[Mismatch]
    notes: list[str]
    arguments: str
    printed: list[tuple[str, list[str]]]

    @property
    def headline(self) -> str:
        """The cause, or where none is known, what differs."""
        return self.causes[0] if self.causes else self.mismatches[0].title


def failure_of(case: CaseResult) -> Failure:
    """Nothing in it is escaped yet."""
    explanation = case.explanation
    arguments = case.arguments
    if len(arguments) > (_LONGEST_CASE if case.id == "search" else _LONGEST_CASE // 3):
        arguments = shortened(arguments, _LONGEST_CASE)
    if arguments != case.arguments:
        arguments += "  (whole in results.json)"
    sides = ("original", case.original_printed), ("port", case.port_printed)
    return Failure(
        [shortened(cause, _LONGEST_MESSAGE) for cause in _causes(case)],
        list(_sources(case)),
        explanation.passes if explanation else [],
        explanation.fix if explanation else "",
        [_mismatch(one, case.output_names) for one in case.differences[:_LISTED]],
        [shortened(note, _LONGEST_MESSAGE) for note in _notes(case)],
        arguments,
        [(side, lines) for side, text in sides if text and (lines := printed_lines(text))],
    )


def named(path: str, output_names: Sequence[str]) -> str:
    """`out2.gain` as the original would write it: `result.gain`."""
    if (match := _OUTPUT.match(path)) and int(match[1]) <= len(output_names):
        return output_names[int(match[1]) - 1] + path[match.end() :]
    return path


def both_names(path: str, output_names: Sequence[str]) -> str:
    """`out2 (snr_db)`, since a rule may use either."""
    own = named(path, output_names)
    return path if own == path else f"{path} ({own})"


def source_lines(file: str) -> Sequence[str]:
    """A source file as it is now, or nothing if it cannot be read."""
    try:
        status = Path(file).stat()
        if status.st_size > _LARGEST_SOURCE or not Path(file).is_file():
            return ()
        return _read_lines(Path(file).absolute(), status.st_mtime_ns, status.st_size)
    except (OSError, ValueError):
        return ()


@lru_cache(maxsize=16)
def _read_lines(path: Path, *_stamp: int) -> list[str]:
    return path.read_text("utf-8-sig", errors="replace").split("\n")


def _problems(case: CaseResult) -> list[tuple[str, Problem]]:
    sides = ("original", case.original_error), ("port", case.port_error)
    return [(side, problem) for side, problem in sides if problem]


def _causes(case: CaseResult) -> Iterator[str]:
    problems = _problems(case)
    if len(problems) == 1 and not case.message.startswith("the case expects"):
        ((_, problem),) = problems
        is_told = problem.message and problem.message in case.message
        yield case.message if is_told else f"{case.message}: {_said(problem)}"
    elif not (case.differences and case.differences[0].problem in case.message):
        yield case.message
        yield from (f"the {side}: {_said(problem)}" for side, problem in problems)
    explanation = case.explanation
    at_the_line = explanation.hints if explanation else []
    kinds = {hint.kind for hint in at_the_line}
    for hint in (*at_the_line, *(hint for hint in case.hints if hint.kind not in kinds)):
        yield f"hint ({hint.kind}): {hint.message}"
    yield from (f"note: {note}" for note in case.notes if lines_named_in(note))
    if explanation and explanation.message:
        yield explanation.message


def _said(problem: Problem) -> str:
    is_telling = problem.identifier and not problem.identifier.startswith("octparity:")
    message = _OCTAVES_APPEAL.sub("", problem.message).replace("\n\n", "\n").strip()
    return f"{problem.identifier}: {message}" if is_telling else message


def _sources(case: CaseResult) -> Iterator[tuple[str, Place]]:
    explanation = case.explanation
    for side, problem in _problems(case):
        if problem.file and not (explanation and getattr(explanation, side)):
            text = "".join(source_lines(problem.file)[problem.line - 1 : problem.line])
            yield side, Place("", shown(problem.file), problem.line, text.strip(), "")
    if explanation:
        sides = ("original", explanation.original), ("port", explanation.port)
        yield from ((side, place) for side, place in sides if place)
        if not explanation.port:
            yield from (("suspect", place) for place in explanation.suspects[:_LISTED])


def _mismatch(difference: Difference, names: Sequence[str]) -> Mismatch:
    path, python_path = difference.path, difference.python_path
    rows: list[Sequence[str]] = []
    if samples := difference.samples:
        path, python_path = (
            path.removesuffix(samples[0][0]),
            python_path.removesuffix(samples[0][1]),
        )
        rows.append(("in Octave", "in Python", "original", "port"))
        rows += [
            (named(path, names) + at, python_path + index, *rest) for at, index, *rest in samples
        ]
    elif difference.expected or difference.actual:
        where = "" if python_path in ("", "result") else f" ({python_path})"
        rows.append(("original:", shortened(difference.expected, _LONGEST_CASE)))
        rows.append(("port:", shortened(difference.actual, _LONGEST_CASE) + where))
    title = f"{both_names(path, names)}: {difference.problem}" if path else difference.problem
    return Mismatch(title, rows, bool(samples))


def _is_relevant(note: str, case: CaseResult) -> bool:
    """That a value has another class on each side matters only where it differs."""
    about = _ABOUT_A_CLASS.fullmatch(note)
    return not about or any(one.path.startswith(about[1]) for one in case.differences)


def _notes(case: CaseResult) -> Iterator[str]:
    if len(case.differences) > _LISTED:
        yield "... and more differences in results.json"
    if case.tolerance_used and case.tolerance_used > 1:
        used = f"{case.tolerance_used:.3g} times the tolerance"
        if case.tolerance_used == float("inf"):
            used = "where whole numbers, NaN and Inf must match exactly"
        sizes = f"{case.max_abs:.3g} absolute, {case.max_rel:.3g} relative, {case.max_ulp:.3g} ULP"
        yield f"largest difference: {sizes}, {used}"
    for note in dict.fromkeys([*case.notes, case.moved]):
        if note and not (note in case.notes and lines_named_in(note)) and _is_relevant(note, case):
            yield f"note: {note}"
    if case.explanation and case.explanation.gave_up:
        yield f"note: --explain gave up: {case.explanation.gave_up}"
    if case.stand_ins:
        yield f"note: the original ran with stand-ins for MATLAB's {', '.join(case.stand_ins)}"
