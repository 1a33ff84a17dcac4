"""The tables that every report shares, as rows of text with a heading row first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from octparity.report.wording import awaits_cases, case_name, counted, line_ranges, listed
from octparity.results import CaseResult, Quantity, Results, percent_covered

Table = list[list[str]]

COUNTED = {
    "pass": "passed",
    "fail": "failed",
    "error": "errors",
    "known": "known",
    "skip": "skipped",
}
PAIR_STATES = ("failing", "error", "known", "no cases yet", "skipped", "passing")
# A pair's state is that of the first of these statuses that any of its cases has.
_STATES = {
    "fail": "failing",
    "error": "error",
    "known": "known",
    "pass": "passing",
    "skip": "skipped",
}
_MOST_REASONS = 10
_MOST_NOTICES = 20


def by_pair(results: Results) -> dict[str, list[CaseResult]]:
    """Under each pair's name, with its suite where two share one."""
    groups: dict[tuple[str, str], list[CaseResult]] = {}
    for key, cases in groupby(results.cases, attrgetter("suite", "pair")):
        groups.setdefault(key, []).extend(cases)
    uses = Counter(name for _, name in groups)
    return {
        name if uses[name] == 1 else f"{suite}::{name}": cases
        for (suite, name), cases in groups.items()
    }


@dataclass(frozen=True)
class PairRow:
    """How one pair came out. `used` is the most of the tolerance that a passing case used."""

    name: str
    key: tuple[str, str]  # its suite, and its name there
    counts: Counter[str]
    used: float | None
    stand_ins: list[str]
    reason: str  # what it declares in vain, or why its first case that is known or skipped is so
    is_unmet: bool

    @property
    def state(self) -> str:
        """One of PAIR_STATES."""
        if self.is_unmet:
            return "failing"
        for status, state in _STATES.items():
            if self.counts[status]:
                return state
        return "no cases yet"

    @property
    def is_clean(self) -> bool:
        """Whether there is nothing to say of it but that it passed."""
        return self.counts.keys() == {"pass"} and not self.is_unmet


def pair_rows(groups: dict[str, list[CaseResult]], results: Results) -> list[PairRow]:
    """The worst first."""
    rows = [
        _pair_row(name, cases, results.unmet_by(cases[0].pair)) for name, cases in groups.items()
    ]
    return sorted(rows, key=lambda row: PAIR_STATES.index(row.state))


def _pair_row(name: str, cases: list[CaseResult], unmet: str) -> PairRow:
    not_passed = [case for case in cases if case.status != "pass"]
    others = [case for case in not_passed if not awaits_cases(case)]
    excused = (case for case in others if not case.is_bad)
    return PairRow(
        name,
        (cases[0].suite, cases[0].pair),
        Counter(case.status for case in others) + Counter({"pass": len(cases) - len(not_passed)}),
        max(tolerances_used(cases), default=None),
        sorted({name for case in cases if case.stand_ins for name in case.stand_ins}),
        unmet or next((case.known or case.message for case in excused), ""),
        bool(unmet),
    )


def tolerances_used(cases: Iterable[CaseResult]) -> list[float]:
    """The share of its tolerance that each passing case used."""
    return [
        case.tolerance_used
        for case in cases
        if case.status == "pass" and case.tolerance_used is not None
    ]


def pairs_table(rows: Sequence[PairRow], most: int) -> Table:
    """The pairs that have cases and did not simply pass. Statuses that none has are left out."""
    rows = [row for row in rows if row.counts and not row.is_clean]
    statuses = statuses_among(rows)
    table = [["pair", *(COUNTED[status] for status in statuses)]]
    table += [[row.name, *(f"{row.counts[one]:,}" for one in statuses)] for row in rows[:most]]
    if rows[most:]:
        table.append([f"... and {counted(len(rows) - most, 'more pair')}", *[""] * len(statuses)])
    return table if rows else []


def statuses_among(rows: Sequence[PairRow]) -> list[str]:
    """Those that need a column."""
    return [one for one in COUNTED if one == "pass" or any(row.counts[one] for row in rows)]


def folded_pairs(rows: Sequence[PairRow]) -> Iterator[str]:
    """A line for the pairs that passed, and one for those that have no cases yet."""
    if clean := [row for row in rows if row.is_clean]:
        cases = counted(sum(row.counts["pass"] for row in clean), "case")
        used = [row.used for row in clean if row.used is not None]
        closest = f", at most {share(max(used))} of the tolerance used" if any(used) else ""
        names = listed([row.name for row in clean])
        yield f"{counted(len(clean), 'pair')} passed ({cases}{closest}): {names}"
    if waiting := [row.name for row in rows if not row.counts]:
        yield f"{counted(len(waiting), 'pair')} with no cases yet: {listed(waiting)}"


def share(used: float) -> str:
    """As a percentage."""
    return "0%" if not used else "<0.01%" if used < 1e-4 else f"{100 * used:.3g}%"


def quantities_table(cases: Sequence[CaseResult]) -> Table:
    """Empty where a pair names no quantities. Columns that are blank throughout are left out."""
    heading = [
        "case",
        "quantity",
        "Octave",
        "Python",
        "difference",
        "published",
        "digits (Octave, Python)",
        "",
    ]
    rows = [
        [case.id, *_quantity(one, case)]
        for case in cases
        if case.status != "skip"
        for one in case.quantities
    ]
    kept = [at for at in range(len(heading)) if any(row[at] for row in rows)]
    return [[row[at] for at in kept] for row in [heading, *rows]] if rows else []


def _quantity(quantity: Quantity, case: CaseResult) -> Iterator[str]:
    yield quantity.name
    yield from (f"{value:.10g}" for value in (quantity.octave, quantity.python))
    yield f"{quantity.difference:.1e}" if quantity.difference else "0"
    yield quantity.published
    digits = quantity.octave_digits, quantity.python_digits
    yield "" if quantity.reference is None else ", ".join(f"{one:4.1f}" for one in digits)
    yield {
        "match": "ok",
        "mismatch": "NOT AS PUBLISHED",
        "misprint": f"misprint for {quantity.corrected}",
        "not compared": f"{case.not_compared}: published value not compared",
    }.get(
        quantity.published_check,
        "" if quantity.at_most is None else f"limit {quantity.at_most:.3g}",
    )


def coverage_table(results: Results, most: int = 60) -> Table:
    """Of too many files, those that ran in part come first: they are where a case is lacking."""
    coverage = results.coverage
    ranked = sorted(
        coverage, key=lambda name: not (coverage[name]["ran"] and coverage[name]["missed"])
    )
    rows = [
        [name, f"{int(percent_covered({name: lines}))}%", line_ranges(lines["missed"])]
        for name in sorted(ranked[:most])
        for lines in [coverage[name]]
    ]
    if len(ranked) > most:
        rows.append([f"... and {len(ranked) - most:,} more files", "", ""])
    total = ["all", f"{int(percent_covered(results.coverage) * 10) / 10:g}%", ""]
    return [["original", "lines run", "missed"], *rows, total] if rows else []


def remarks(results: Results) -> Iterator[str]:
    """What was left out, excused or stood in for, and the run's own notices."""
    others = [case for case in results.cases if case.status != "pass" and not awaits_cases(case)]
    known = Counter(case.known for case in others if case.status == "known")
    skipped = Counter(case.message for case in others if case.status == "skip")
    for wording, reasons in (("known to differ in", known), ("skipped", skipped)):
        for reason, count in reasons.most_common(_MOST_REASONS):
            yield f"{wording} {counted(count, 'case')}: {reason}"
        if len(reasons) > _MOST_REASONS:
            yield f"... and {counted(len(reasons) - _MOST_REASONS, 'more reason')} in results.json"
    yield from stand_ins_remark(results)
    moved = [case for case in results.cases if case.moved]
    yield from (f"{case_name(case)}: {case.moved}" for case in moved[:5])
    yield from notices(results)


def stand_ins_remark(results: Results) -> Iterator[str]:
    """One line, if any case ran with a stand-in."""
    if uses := Counter(name for case in results.cases if case.stand_ins for name in case.stand_ins):
        names = (f"{name} ({counted(count, 'case')})" for name, count in sorted(uses.items()))
        yield f"stand-ins were used for MATLAB's {', '.join(names)}"


def notices(results: Results) -> Iterator[str]:
    """The first few of the run's own."""
    yield from results.notices[:_MOST_NOTICES]
    if more := len(results.notices[_MOST_NOTICES:]):
        yield f"... and {counted(more, 'more notice')} in results.json"
