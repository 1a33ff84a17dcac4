"""The state of a whole port, from `Results.originals`, as every report lays it out."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from octparity.report.tables import Table
from octparity.report.wording import counted, listed

Row = Mapping[str, Any]

STATES = ("failing", "known", "blocked", "unchecked", "unported", "passing")
_NEXT_LISTED = 10


def state_of(row: Row) -> str:
    """One that fails only by declared differences is counted apart."""
    return "known" if row["known"] else str(row["state"])


def in_order(rows: Sequence[Row]) -> list[Row]:
    """What needs attention first, and the unported in the order in which to port them."""
    return sorted(rows, key=lambda row: (STATES.index(state_of(row)), row["next"] or math.inf))


def table(rows: Sequence[Row], most: int | None = None) -> Table:
    """A heading, and then a row for each original."""
    heading = ["original", "state", "cases passed", "lines run", "remark"]
    shown = [cells(row) for row in in_order(rows)[:most]]
    if hidden := len(rows) - len(shown):
        shown.append([f"... and {hidden:,} more", "", "", "", ""])
    return [heading, *shown]


def cells(row: Row) -> list[str]:
    """One original's row of the table."""
    counts = row["cases"]
    total = sum(counts.values()) - counts.get("skip", 0)
    passed = f"{counts.get('pass', 0):,} of {total:,}" if total else "-"
    is_measured = row["ran"] is not None and row["statements"]
    covered = f"{100 * row['ran'] // row['statements']}%" if is_measured else "-"
    remark = row["reason"].partition("\n")[0]
    if not remark and _is_script_without_port(row):
        remark = "a script"
    if callees := row["because"]:
        remark = f"fails because {listed(callees)} {'does' if len(callees) == 1 else 'do'}"
    return [row["name"], state_of(row), passed, covered, remark]


def _is_script_without_port(row: Row) -> bool:
    return (row["state"], row["kind"]) == ("unported", "script")


def totals(rows: Sequence[Row]) -> Iterator[str]:
    """The count in each state, the coverage of the whole folder, and what to port next."""
    counts = Counter(map(state_of, rows))
    words = {"known": "known to differ"}
    others = [f"{counts[one]:,} {words.get(one, one)}" for one in STATES[:-1] if counts[one]]
    yield ", ".join([f"{counts['passing']:,} of {counted(len(rows), 'original')} passing", *others])
    if scripts := sum(map(_is_script_without_port, rows)):
        yield f"The unported include {counted(scripts, 'script')}, which may need no port."
    statements = sum(row["statements"] for row in rows)
    if statements and any(row["ran"] is not None for row in rows):
        ran = sum(row["ran"] or 0 for row in rows)
        percent = 1000 * ran // statements / 10
        yield f"The cases ran {ran:,} of the folder's {counted(statements, 'line')} ({percent:g}%)."
    if waiting := sorted((row["next"], row["name"]) for row in rows if row["next"]):
        names = listed([name for _, name in waiting], most=_NEXT_LISTED)
        yield f"Port next, callees first: {names}"
