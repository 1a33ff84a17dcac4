"""A run's summary in Markdown, as a GitHub job shows it."""

import re
from collections.abc import Iterator

from octparity.diagnose.causes import causes_of, first_causes
from octparity.report import status, tables
from octparity.report.excerpts import shortened
from octparity.report.wording import (
    cause_line,
    cause_text,
    cause_title,
    counted,
    explain_advice,
    printable,
    verdict_line,
)
from octparity.results import Results

# GitHub shows no summary above 1 MiB.
_CAUSES_IN_FULL = 20
_CAUSES_LISTED = 100
_MOST_ROWS = 200
_MOST_ORIGINALS = 1000
_WIDEST = 300

# A summary runs from its heading to this line, which Markdown does not show.
_END = "[//]: # (end of octparity's summary)"
_HEADING = r"## octparity (?:PASSED|FAILED|status|UNFINISHED): "
SUMMARY = re.compile(
    rf"^{_HEADING}.*\n?(?:(?:(?!{_HEADING}).*\n)*?{re.escape(_END)}\r?$\n?)?".encode(), re.MULTILINE
)
UNFINISHED = f"## octparity UNFINISHED: the last run has not reached its end\n\n{_END}\n"


def markdown_summary(results: Results) -> str:
    """From a heading with the verdict to an unseen mark, so that a later run can replace it."""
    body = "\n".join(_lines(results))
    # A user's text may quote a summary, and must not start or end this one.
    body = re.sub(f"\n(?={_HEADING}|{re.escape(_END)})", "\n ", body)
    return f"{body}\n\n{_END}\n"


def _lines(results: Results) -> Iterator[str]:
    if results.originals:
        headline, *totals = status.totals(results.originals)
        yield from (f"## octparity status: {escaped(headline)}", "")
        yield from (f"- {escaped(line)}" for line in totals)
        yield from _table(status.table(results.originals, _MOST_ORIGINALS))
        if not results.cases:
            return
        yield from ("", f"### The cases {escaped(verdict_line(results))}")
    else:
        yield f"## octparity {escaped(verdict_line(results))}"
    rows = tables.pair_rows(tables.by_pair(results), results)
    yield from _table(tables.pairs_table(rows, _MOST_ROWS))
    notes = [*tables.folded_pairs(rows), *tables.remarks(results), explain_advice(results)]
    yield from ("", *(f"- {escaped(note)}" for note in notes if note))
    yield from _failures(results)
    yield from _table(tables.coverage_table(results))


def _failures(results: Results) -> Iterator[str]:
    in_full, others = first_causes(causes_of(results.cases), _CAUSES_IN_FULL)
    for cause in in_full:
        text = cause_text(cause)
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
        title = f"### {cause.example.status}: {escaped(cause_title(cause))}"
        yield from ("", title, "", fence, text, fence)
    if others:
        yield from ("", f"### {counted(len(others), 'more failure')}", "")
        yield from (f"- {escaped(cause_line(cause))}" for cause in others[:_CAUSES_LISTED])
    if hidden := others[_CAUSES_LISTED:]:
        yield f"- and {len(hidden):,} more in results.json"


def _table(rows: tables.Table) -> Iterator[str]:
    if rows:
        yield from ("", _row(rows[0]), "|---" * len(rows[0]) + "|", *map(_row, rows[1:]))


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(escaped(shortened(cell, _WIDEST)) for cell in cells)} |"


def escaped(text: str) -> str:
    """Text that Markdown shows as it is, in a heading or a table cell."""
    text = printable(text).replace("\n", " ").replace("&", "&amp;")
    return re.sub(r"[\\`*_\[\]|~$#@]", r"\\\g<0>", text).replace("<", "&lt;").replace(">", "&gt;")
