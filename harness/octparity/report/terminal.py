"""A run in the terminal."""

import time
from collections.abc import Iterator, Sequence
from typing import TextIO

from octparity.report import tables
from octparity.report.wording import (
    aligned,
    case_name,
    counted,
    failure_text,
    printable,
    verdict_line,
)
from octparity.results import CaseResult, Results

_FAILURES_IN_FULL = 10
_MOST_ROWS = 60


def report_text(results: Results) -> str:
    """A run as the command line prints it."""
    return "\n".join([*report_lines(results), verdict_line(results)])


def report_lines(results: Results) -> Iterator[str]:
    """Everything but the last line. Failures come last, where the eye lands."""
    groups = tables.by_pair(results)
    for name, cases in groups.items():
        if table := tables.quantities_table(cases):
            numeric = [at for at, title in enumerate(table[0]) if at > 1 and title]
            yield from ("", printable(name), *_table(table[: _MOST_ROWS + 1], numeric))
            if len(table) > _MOST_ROWS + 1:
                yield f"... and {counted(len(table) - _MOST_ROWS - 1, 'more row')} in results.json"
    if groups:
        yield from ("", *_table(tables.pairs_table(groups), range(1, 6)))
    if table := tables.coverage_table(results):
        yield from ("", *_table(table, [1]))
    shown = tables.first_failures(groups, _FAILURES_IN_FULL)
    for case in shown:
        yield from ("", f"{case.status.upper()} {printable(case_name(case))}: {failure_text(case)}")
    if hidden := sum(case.is_bad for case in results.cases) - len(shown):
        yield from ("", f"... and {hidden:,} more in the report.")
    yield ""
    yield from map(printable, remarks(results))
    if any(case.status == "fail" and case.differences for case in shown) and not any(
        case.explanation for case in shown
    ):
        yield "To see the first variable that differs, run again with --explain."


def remarks(results: Results) -> Iterator[str]:
    for reason, count in tables.skip_reasons(results).most_common(10):
        yield f"skipped {counted(count, 'case')}: {reason}"
    moved = [case for case in results.cases if case.moved]
    yield from (f"{case_name(case)}: {case.moved}" for case in moved[:5])
    yield from results.notices


def _table(rows: tables.Table, right: Sequence[int]) -> list[str]:
    return aligned([[printable(cell).replace("\n", " ") for cell in row] for row in rows], right)


class Progress:
    """A count on a long run: one line that rewrites itself, or a line now and then in a log."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._is_terminal = stream.isatty()
        self._started = time.monotonic()
        self._due = self._started + (1 if self._is_terminal else 5)
        self._done = self._bad = self._width = 0

    def __call__(self, cases: list[CaseResult]) -> None:
        self._done += len(cases)
        self._bad += sum(case.is_bad for case in cases)
        if not cases or (now := time.monotonic()) < self._due:
            return
        counts = f"{counted(self._done, 'case')}, {self._bad:,} bad"
        line = printable(f"{now - self._started:.0f} s: {counts}, now at {cases[-1].pair}")[:79]
        self._stream.write(f"\r{line:{self._width}}" if self._is_terminal else line + "\n")
        self._stream.flush()
        self._width = len(line)
        self._due = now + (0.2 if self._is_terminal else 10)

    def clear(self) -> None:
        if self._is_terminal and self._width:
            self._stream.write(f"\r{'':{self._width}}\r")
