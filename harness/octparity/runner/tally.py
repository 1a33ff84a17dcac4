"""Gathering a run's results as they come, and deciding what the run as a whole has not met."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from octparity.compare.rules import unused_text
from octparity.results import CaseResult, Lines, Results, merged_coverage, percent_covered
from octparity.runner.messages import Judged, PairInfo, PairKey
from octparity.runner.options import Options


@dataclass
class _OfPair:
    info: PairInfo
    size: int | None = None  # the results that make it whole; None if it may be partly selected
    count: int = 0
    passed: int = 0
    idle_rules: frozenset[str] | None = None

    @property
    def is_whole(self) -> bool:
        return self.size is not None and self.count >= self.size

    def narrow(self, idle_rules: frozenset[str] | None) -> None:
        known = [rules for rules in (self.idle_rules, idle_rules) if rules is not None]
        self.idle_rules = frozenset.intersection(*known) if known else None


@dataclass
class Tally:
    """Plain data, so that those of several pytest-xdist workers can be merged."""

    cases: list[CaseResult] = field(default_factory=list)
    pairs: dict[PairKey, _OfPair] = field(default_factory=dict)
    coverage: list[dict[str, Lines]] = field(default_factory=list)
    versions: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    failed_tests: dict[str, CaseResult] = field(default_factory=dict)  # by pytest's node id

    def expect(self, info: PairInfo, size: int | None) -> None:
        self.pairs[info.key] = _OfPair(info, size)

    def note(self, key: PairKey, judged: Judged) -> None:
        """Take all but the results, which count only once they are added."""
        if key in self.pairs:
            self.pairs[key].narrow(judged.idle_rules)
        if judged.coverage:
            self.coverage.append(dict(judged.coverage))
        self.versions |= judged.versions
        self.notices += judged.notices

    def add(self, key: PairKey, results: list[CaseResult]) -> None:
        self.cases += results
        if pair := self.pairs.get(key):
            pair.count += len(results)
            pair.passed += sum(result.status in ("pass", "skip") for result in results)

    def merge(self, other: "Tally") -> None:
        self.cases += other.cases
        self.coverage += other.coverage
        self.versions |= other.versions
        self.notices += other.notices
        self.failed_tests |= other.failed_tests
        for key, theirs in other.pairs.items():
            if (ours := self.pairs.setdefault(key, theirs)) is not theirs:
                ours.count += theirs.count
                ours.passed += theirs.passed
                ours.narrow(theirs.idle_rules)

    def whole_pairs(self) -> list[PairKey]:
        return [key for key, pair in self.pairs.items() if pair.is_whole]

    def results(self, options: Options, *, complete: bool) -> Results:
        coverage = merged_coverage(self.coverage)
        return Results(
            self.cases,
            options.mode,
            complete,
            options.is_selective,
            self.versions,
            coverage,
            list(dict.fromkeys(self.notices)),
            list(self._unmet(options, coverage)) if complete else [],
            [pair.info.summary for pair in self.pairs.values() if pair.count],
        )

    def _unmet(self, options: Options, coverage: dict[str, Lines]) -> Iterable[str]:
        for pair in self.pairs.values():
            name = pair.info.summary.pair
            if pair.is_whole and pair.idle_rules:
                yield f"{name}: {unused_text(pair.idle_rules)}"
            has_agreed = pair.idle_rules is not None and pair.passed == pair.count
            if pair.is_whole and pair.info.known and has_agreed:
                yield f"{name} now agrees in every case, so remove its known={pair.info.known!r}"
        if options.strict and any(one.status == "skip" or one.not_compared for one in self.cases):
            yield "a strict run allows nothing to be skipped"
        if options.fail_under is not None and percent_covered(coverage) < options.fail_under:
            covered = int(percent_covered(coverage) * 10) / 10
            yield f"coverage is {covered:g}%, under {options.fail_under:g}%"
