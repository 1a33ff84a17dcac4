"""A run as one self-contained page, with no scripts. Its size is bounded."""

import heapq
import math
from collections import Counter
from pathlib import Path
from typing import Any

import jinja2

from octparity.report import tables, wording
from octparity.report.terminal import remarks
from octparity.results import Results

_FAILURES_IN_FULL = 100
_FAILURES_LISTED = 1000
_MOST_ROWS = 1000
_CLOSEST = 10
_BANDS = ["identical", "under 0.01%", "0.01% to 0.1%", "0.1% to 1%", "1% to 10%", "10% to 100%"]


def html_page(results: Results) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    groups = tables.by_pair(results)
    bad = [case for case in results.cases if case.is_bad]
    in_full = tables.first_failures(groups, _FAILURES_IN_FULL)
    shown = set(map(id, in_full))
    others = [case for case in bad if id(case) not in shown]
    measured = [
        case for case in results.cases if case.status == "pass" and case.tolerance_used is not None
    ]
    bands = Counter(_band(case.tolerance_used or 0) for case in measured)
    closest = heapq.nlargest(_CLOSEST, measured, key=lambda case: case.tolerance_used or 0)
    return environment.get_template("page.html").render(
        results=results,
        wording=wording,
        share=tables.share,
        heat=_heat,
        remarks=list(remarks(results)),
        failures=in_full,
        others=[["case", "status", "why"]]
        + [
            [wording.case_name(case), case.status, case.message]
            for case in others[:_FAILURES_LISTED]
        ],
        unlisted=max(len(others) - _FAILURES_LISTED, 0),
        pairs=tables.pairs_table(groups)[:_MOST_ROWS],
        quantities={
            name: table
            for name, cases in groups.items()
            if (table := tables.quantities_table(cases[:_MOST_ROWS]))
        },
        coverage=tables.coverage_table(results, _MOST_ROWS),
        bands=[
            (name, bands[at], bands[at] / len(measured))
            for at, name in enumerate(_BANDS)
            if measured
        ],
        closest=[case for case in closest if case.tolerance_used],
    )


def _printable(value: Any) -> Any:
    return wording.printable(value) if type(value) is str else value


def _band(used: float) -> int:
    return 0 if not used else min(max(math.floor(math.log10(used)) + 6, 1), 5)


def _heat(level: float) -> str:
    """A colour for log10 of the tolerance used: blue within it, and orange to dark red beyond."""
    if level <= 0:
        return f"hsl(210 60% {95 - 4 * (level + 6):.0f}%)"
    return f"hsl({max(32 - 3 * level, 0):.0f} 85% {60 - 1.7 * level:.0f}%)"
