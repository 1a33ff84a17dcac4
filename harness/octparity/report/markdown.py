"""A run's summary in Markdown, as a GitHub job shows it."""

import re
from collections.abc import Iterator

from octparity.report import tables
from octparity.report.terminal import remarks
from octparity.report.wording import case_name, failure_text, printable, verdict_line
from octparity.results import Results

_FAILURES_IN_FULL = 20
_MOST_ROWS = 200  # GitHub shows no summary above 1 MiB


def markdown_summary(results: Results) -> str:
    return "\n".join(_lines(results)) + "\n"


def _lines(results: Results) -> Iterator[str]:
    groups = tables.by_pair(results)
    yield f"## octparity {escaped(verdict_line(results))}"
    shown = tables.first_failures(groups, _FAILURES_IN_FULL)
    for case in shown:
        text = failure_text(case)
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
        yield from ("", f"### {case.status}: {escaped(case_name(case))}", "", fence, text, fence)
    if hidden := sum(case.is_bad for case in results.cases) - len(shown):
        yield from ("", f"{hidden:,} more are in results.json.")
    for table in (tables.pairs_table(groups), tables.coverage_table(results)):
        if table:
            yield from (
                "",
                _row(table[0]),
                "|---" * len(table[0]) + "|",
                *map(_row, table[1:_MOST_ROWS]),
            )
    yield ""
    yield from (f"- {escaped(remark)}" for remark in remarks(results))


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(map(escaped, cells))} |"


def escaped(text: str) -> str:
    """Text that Markdown shows as it is, in a heading or a table cell."""
    text = printable(text).replace("\n", " ").replace("&", "&amp;")
    return re.sub(r"[\\`*_\[\]|~$#@]", r"\\\g<0>", text).replace("<", "&lt;").replace(">", "&gt;")
