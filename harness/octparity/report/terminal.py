"""A run in the terminal."""

import time
from collections.abc import Iterator, Sequence
from typing import TextIO

from octparity.diagnose.causes import causes_of, first_causes
from octparity.report import status, tables
from octparity.report.excerpts import shortened
from octparity.report.wording import (
    aligned,
    cause_line,
    cause_text,
    cause_title,
    counted,
    explain_advice,
    printable,
    verdict_line,
)
from octparity.results import CaseResult, Results

_CAUSES_IN_FULL = 10
_CAUSES_LISTED = 20
_MOST_ROWS = 60
_WIDEST_REMARK = 200


def report_text(results: Results) -> str:
    """A run as the command line prints it."""
    return "\n".join([*report_lines(results), verdict_line(results)])


def report_lines(results: Results) -> Iterator[str]:
    """Everything but the last line. A short summary comes last, where the eye lands."""
    groups = tables.by_pair(results)
    for name, cases in groups.items():
        if table := tables.quantities_table(cases[: _MOST_ROWS + 1]):
            numeric = [at for at, title in enumerate(table[0]) if at > 1 and title]
            yield from ("", printable(name), *_table(table[: _MOST_ROWS + 1], numeric))
            if (total := sum(len(case.quantities) for case in cases)) > _MOST_ROWS:
                yield f"... and {counted(total - _MOST_ROWS, 'more row')} in results.json"
    if table := tables.coverage_table(results):
        yield from ("", *_table(table, [1]))
    yield from _failures(results)
    rows = tables.pair_rows(groups, results)
    if table := tables.pairs_table(rows, _MOST_ROWS):
        yield from ("", *_table(table, range(1, len(table[0]))))
    yield ""
    yield from map(printable, [*tables.folded_pairs(rows), *tables.remarks(results)])
    if advice := explain_advice(results):
        yield advice


def _failures(results: Results) -> Iterator[str]:
    in_full, others = first_causes(causes_of(results.cases), _CAUSES_IN_FULL)
    for cause in in_full:
        yield from ("", f"{cause.example.status.upper()} {printable(cause_title(cause))}")
        yield f"  {cause_text(cause)}"
    if others:
        yield ""
    for cause in others[:_CAUSES_LISTED]:
        yield f"{cause.example.status.upper()} {cause_line(cause)}"
    if hidden := others[_CAUSES_LISTED:]:
        cases = counted(sum(len(cause.cases) for cause in hidden), "case")
        yield f"... and {counted(len(hidden), 'more failure')} ({cases}) in the report."


def status_lines(results: Results) -> list[str]:
    """The state of every original, as `octparity status` prints it."""
    rows = [
        [*row[:-1], shortened(row[-1], _WIDEST_REMARK)] for row in status.table(results.originals)
    ]
    return [*_table(rows, [2, 3]), "", *map(printable, status.totals(results.originals))]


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
        self._bad += sum(case.is_bad for case in cases if case.status != "pass")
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
