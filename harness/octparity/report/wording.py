"""The sentences that every report shares: one case's failure, and a run's last line."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from octparity.diagnose.causes import Cause
from octparity.report.excerpts import shortened
from octparity.report.failure import Failure, failure_of
from octparity.results import CaseResult, Results

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LISTED = 5


def printable(text: str) -> str:
    """With control characters spelt out, so that they cannot steer a terminal or break XML."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def counted(count: int, noun: str) -> str:
    """Such as "1 case" or "1,200 cases"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def case_name(case: CaseResult) -> str:
    """As `-k` matches it."""
    return f"{case.pair}[{case.id}]"


def aligned(rows: Sequence[Sequence[str]], right: Iterable[int] = ()) -> list[str]:
    """Rows as lines, in columns. `right` are the columns that hold numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pads = [str.rjust if at in set(right) else str.ljust for at in range(len(widths))]
    return [
        "  ".join(
            pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def listed(names: Sequence[str], total: int | None = None, most: int = _LISTED) -> str:
    """The first few names, and how many more there are."""
    more = (len(names) if total is None else total) - min(len(names), most)
    first = ", ".join(names[:most])
    return f"{first} and {more:,} more" if more > 0 else first


def failure_text(case: CaseResult) -> str:
    """A bad case: its cause, the source lines and the fix, and then the values."""
    first, *rest = "\n".join(_failure_lines(failure_of(case))).split("\n")
    return printable("\n".join([first, *_indented(rest)]))


def _indented(lines: Iterable[str], by: str = "  ") -> Iterator[str]:
    return (textwrap.indent(line, by, lambda _: True) for line in lines)


def _failure_lines(failure: Failure) -> Iterator[str]:
    yield from failure.causes
    rows = []
    for side, place in failure.sources:
        first, *continued = place.source.split("\n")
        rows.append((side, f"{place.file}:{place.line}", first))
        rows += [("", "", line) for line in continued]
        if place.value:
            rows.append(("", "", f"gives {place.value}"))
    yield from _indented(aligned(rows))
    yield from _indented(f"in {one}" for one in failure.passes)
    if failure.fix:
        yield "fix, with which every case passes:"
        yield from _indented(failure.fix.removesuffix("\n").split("\n"))
    for mismatch in failure.mismatches:
        yield mismatch.title
        by = "  " if failure.causes or len(failure.mismatches) > 1 else ""
        yield from _indented(aligned(mismatch.rows, (2, 3) if mismatch.is_table else ()), by)
    yield from failure.notes
    if failure.arguments:
        yield f"case: {failure.arguments}"
    for side, lines in failure.printed:
        yield f"the {side} printed:"
        yield from _indented(lines, "| ")


def cause_title(cause: Cause) -> str:
    """The case that is shown, and how many fail as it does."""
    title = case_name(cause.example)
    if len(cause.cases) > 1:
        pairs = f" of {len(cause.pairs):,} pairs" if len(cause.pairs) > 1 else ""
        title += f" ({len(cause.cases):,} cases{pairs} fail alike)"
    return title


def cause_text(cause: Cause) -> str:
    """The failure of one case, and the names of the others."""
    text, others = failure_text(cause.example), others_text(cause)
    return f"{text}\n  {printable(others)}" if others else text


def others_text(cause: Cause, most: int = _LISTED) -> str:
    """The cases of a cause besides the one that is shown."""
    if len(cause.cases) == 1:
        return ""
    others = (case for case in cause.cases if case is not cause.example)
    if len(cause.pairs) > 1:  # so that every pair is named before a second case of any
        firsts = {(case.suite, case.pair): case for case in reversed(list(others))}
        firsts.pop((cause.example.suite, cause.example.pair), None)
        others = (case for case in reversed(firsts.values()))
    names = [
        case_name(case) if len(cause.pairs) > 1 or not at else f"[{case.id}]"
        for at, case in enumerate(islice(others, most))
    ]
    late = f" (the last {cause.undiagnosed:,} were not diagnosed)" if cause.undiagnosed else ""
    return f"also: {listed(names, len(cause.cases) - 1, most)}{late}"


def cause_line(cause: Cause) -> str:
    """A cause in one line, for those that there is no room to show in full."""
    headline = failure_of(cause.example).headline.partition("\n")[0]
    return printable(f"{cause_title(cause)}: {shortened(headline, 120)}")


def explain_advice(results: Results, prefix: str = "--") -> str:
    """That the flag exists, where it was not given and could help. `prefix` starts each flag."""
    can_help = any(case.status == "fail" and not case.original_error for case in results.cases)
    if not can_help or any(case.explanation for case in results.cases):
        return ""
    advice = f"To find the faulty line and try a fix, run again with {prefix}explain"
    if results.mode == "replay":
        return f"{advice}, in place of {prefix}replay."
    return f"{advice}, on Octave." if "matlab" in results.versions else f"{advice}."


def awaits_cases(case: CaseResult) -> bool:
    """Whether a result only stands for a pair that has no cases yet."""
    return case.status == "skip" and case.id == "cases"


def verdict_line(results: Results) -> str:
    """The last line: the verdict, and a count of all that was and was not compared."""
    counts = results.counts
    waiting = sum(map(awaits_cases, results.cases)) if counts["skip"] else 0
    parts = [f"{counts['pass']:,} passed, {counts['fail']:,} failed"]
    if counts["error"]:
        parts.append(counted(counts["error"], "error"))
    if counts["skip"] > waiting:
        parts.append(f"{counts['skip'] - waiting:,} skipped")
    if counts["known"]:
        parts.append(counted(counts["known"], "known difference"))
    if waiting:
        parts.append(f"{counted(waiting, 'pair')} with no cases yet")
    with_figures = [case for case in results.cases if case.quantities or case.not_compared]
    sentences = [", ".join(parts), *_published(with_figures)]
    if moved := sum(1 for case in results.cases if case.moved):
        sentences.append(f"the original's answer moved in {counted(moved, 'case')}")
    if not results.complete:
        sentences.append("the run did not finish")
    elif counts.keys() <= {"skip"}:
        sentences.append("nothing was compared")
    return printable(
        f"{'PASSED' if results.passed else 'FAILED'}: " + "; ".join(sentences + results.unmet)
    )


def _published(cases: Sequence[CaseResult]) -> Iterator[str]:
    checks = Counter(
        one.published_check for case in cases for one in case.quantities if one.published
    )
    if compared := checks.total() - checks["not compared"]:
        misprints = (
            f" ({counted(checks['misprint'], 'known misprint')})" if checks["misprint"] else ""
        )
        yield f"{checks['match']:,} of {counted(compared, 'published value')} reproduced{misprints}"
    for reason in dict.fromkeys(case.not_compared for case in cases if case.not_compared):
        group = [case for case in cases if case.not_compared == reason]
        values = sum(bool(one.published) for case in group for one in case.quantities)
        left_out = f"{counted(values, 'published value')} not compared"
        yield f"{reason} in {counted(len(group), 'case')}: {left_out}"


def line_ranges(lines: Sequence[int]) -> str:
    """[1, 2, 3, 7] as "1-3, 7"."""
    runs: list[list[int]] = []
    for line in lines:
        if runs and line == runs[-1][-1] + 1:
            runs[-1][1:] = [line]
        else:
            runs.append([line])
    return ", ".join("-".join(map(str, run)) for run in runs)
