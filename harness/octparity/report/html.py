"""A run as one self-contained page. Its size is bounded."""

import base64
import hashlib
import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise
from operator import attrgetter
from pathlib import Path
from typing import Any

import jinja2

from octparity.diagnose.causes import Cause, causes_of, first_causes
from octparity.report import plots, status, tables, wording
from octparity.report.failure import Failure, both_names, failure_of, source_lines
from octparity.results import PLOT_LEVELS, CaseResult, Place, Results

_CAUSES_IN_FULL = 100
_MOST_ROWS = 1000
_MOST_ORIGINALS = 5000
_CLOSEST = 10
_CONTEXT = 6  # lines of source on each side of a marked one
_WIDEST_LINE = 300
# Each ends below its share of the tolerance.
_BANDS = {
    "identical": math.ulp(0),
    "under 0.01%": 1e-4,
    "0.01% to 0.1%": 1e-3,
    "0.1% to 1%": 1e-2,
    "1% to 10%": 1e-1,
    "10% to 100%": math.inf,
}
_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Listing:
    """Part of a source file. Each line has its number, its text, and its Place if it is marked."""

    side: str
    file: str
    lines: list[tuple[int, str, Place | None]]


@cache
def template() -> jinja2.Template:
    """Compiling it takes longer than filling it in."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE),
        autoescape=True,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.globals.update(
        wording=wording,
        tables=tables,
        status=status,
        plots=plots,
        failure_of=failure_of,
        listings=_listings,
        both_names=both_names,
        LEVELS=PLOT_LEVELS,
        MOST_ROWS=_MOST_ROWS,
    )
    for part in ("picture.html", "page.css"):
        environment.get_template(part)  # which would otherwise wait for the filling in
    return environment.get_template("page.html")


def html_page(results: Results) -> str:
    """The page, which needs no other file and no network."""
    groups = tables.by_pair(results)
    pairs = tables.pair_rows(groups, results)
    in_full, others = first_causes(causes_of(results.cases), _CAUSES_IN_FULL)
    pair_states = {row.key: row.state for row in pairs}
    script = (_HERE / "filter.js").read_text("utf-8")
    return template().render(
        results=results,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        states=_states(results, pairs),
        originals=status.in_order(results.originals)[:_MOST_ORIGINALS],
        pairs=pairs,
        states_of=lambda cause: " ".join(sorted({pair_states[pair] for pair in cause.pairs})),
        summaries={(one.suite, one.pair): one for one in results.pairs},
        first_cause=_first_cause_of_each_pair([*in_full, *others[:_MOST_ROWS]]),
        causes=in_full,
        others=others,
        quantities=dict(_quantities(groups)),
        coverage=tables.coverage_table(results, _MOST_ROWS),
        **_closeness(results),
    )


def _printable(value: Any) -> Any:
    return wording.printable(value) if type(value) is str else value


def _states(results: Results, pairs: Sequence[tables.PairRow]) -> list[tuple[str, int]]:
    """The filter's choices, each with its count in the table that heads the page."""
    if results.originals:
        counts = Counter(map(status.state_of, results.originals))
        return [(state, counts[state]) for state in status.STATES if counts[state]]
    return list(Counter(row.state for row in pairs).items())


def _first_cause_of_each_pair(causes: Sequence[Cause]) -> dict[tuple[str, str], tuple[int, str]]:
    first: dict[tuple[str, str], tuple[int, str]] = {}
    for number, cause in enumerate(causes, 1):
        for pair in cause.pairs:
            if pair not in first:
                first[pair] = number, failure_of(cause.example).headline
    return first


def _listings(failure: Failure) -> Iterator[Listing]:
    for (side, file), group in groupby(failure.sources, lambda one: (one[0], one[1].file)):
        marked = {place.line: place for _, place in group}
        lines = source_lines(file)
        if all(_is_still_there(place, lines) for place in marked.values()):
            near = {at + step for at in marked for step in range(-_CONTEXT, _CONTEXT + 1)}
            last = len(lines) - (not lines[-1])
            texts = {at: lines[at - 1] for at in sorted(near) if 0 < at <= last}
        else:
            texts = {at: place.source for at, place in marked.items()}
        shown = [(at, text[:_WIDEST_LINE], marked.get(at)) for at, text in texts.items()]
        yield Listing(side, file, shown)


def _is_still_there(place: Place, lines: Sequence[str]) -> bool:
    """A file may have been edited since the run, or the results be from another machine."""
    start = place.source.split()[:1]
    return 0 < place.line <= len(lines) and all(word in lines[place.line - 1] for word in start)


def _quantities(groups: dict[str, list[CaseResult]]) -> Iterator[tuple[str, tables.Table]]:
    room = 5 * _MOST_ROWS
    for name, cases in groups.items():
        if room > 0 and (table := tables.quantities_table(cases[:_MOST_ROWS])[: _MOST_ROWS + 1]):
            room -= len(table)
            yield name, table


def _closeness(results: Results) -> dict[str, Any]:
    used = sorted(tables.tolerances_used(results.cases))
    ends = [bisect_left(used, limit) for limit in _BANDS.values()]
    counts = [end - start for start, end in pairwise([0, *ends])]
    least = min(used[-_CLOSEST:], default=0)
    closest = [
        case
        for case in results.cases
        if case.tolerance_used and case.tolerance_used >= least and case.status == "pass"
    ]
    return {
        "bands": [(name, n, n / len(used)) for name, n in zip(_BANDS, counts, strict=True) if used],
        "closest": sorted(closest, key=attrgetter("tolerance_used"), reverse=True)[:_CLOSEST],
    }
