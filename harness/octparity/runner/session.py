"""The worker's side of a run: it loads the suites, and carries out each order."""

import math
import platform
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from octparity import __version__
from octparity.errors import SetupError
from octparity.files import shown
from octparity.original.choose import original_for
from octparity.original.location import location_of
from octparity.original.protocol import Ending
from octparity.port.calling import Ports
from octparity.port.guard import Guard, Lost, why_it_failed
from octparity.results import CaseResult, PairSummary
from octparity.runner import messages
from octparity.runner.batches import Checked, Runner, Work
from octparity.runner.cases import Cases
from octparity.runner.messages import Judged, PairInfo, PairKey, Selection, Source
from octparity.runner.options import Options
from octparity.runner.search import Search
from octparity.runner.selecting import is_selected, may_select_a_call
from octparity.runner.typed import typed_pair
from octparity.suite.cases import CallsIn, Case, Grid, is_strategy
from octparity.suite.imports import activate
from octparity.suite.loading import Suite, load_suite
from octparity.suite.pair import Pair

if TYPE_CHECKING:  # a replay does without it
    from octparity.original.octave.link import Link


class Session:
    """`scratch` outlives the session, and `link` is an Octave that was started early."""

    def __init__(
        self,
        options: Options,
        scratch: Path,
        guard: Guard | None = None,
        link: "Link | None" = None,
    ) -> None:
        self.options = options
        self.original = original_for(options, scratch, link)
        self.ports = Ports(guard or Guard(), scratch, is_worker=guard is not None)
        self.ports.is_debugging = options.in_process or options.pdb
        self.cases = Cases(options, self.original, self.ports)
        self.runner = Runner(options, self.original, self.ports, self.cases.kept)
        self._suites: dict[Source, Suite] = {}

    def serve(self, order: messages.Order) -> Iterator[object]:
        """The replies to an order."""
        match order:
            case messages.ListPairs(source):
                suite = self.suite(source)
                yield [_info(source, suite, place) for place in range(len(suite.pairs))]
            case messages.ListCases(keys):
                pairs = list(map(self._pair, keys))
                self.cases.drivers.expect(pairs)
                yield [self._ids(pair) for pair in pairs]
            case messages.Check(selections):
                yield from self._check(selections)
            case messages.Finish(whole):
                yield self._finish(whole)
            case messages.CallReport():
                yield self._report(order)
            case messages.Perform(function):
                yield function(self)

    def close(self) -> None:
        self.original.close()
        self.ports.console.close()

    def suite(self, source: Source) -> Suite:
        """Loaded once, with its pairs prepared."""
        if source not in self._suites:
            name = shown(source) if isinstance(source, Path) else "the port"
            try:
                suite = self.ports.guard.run(f"loading {name}", math.inf, _read, source)
            except Lost as lost:
                said = f"\n{lost.loss.printed}" if lost.loss.printed else ""
                raise SetupError(f"{name} could not be loaded: {lost}{said}") from None
            self._suites[source] = replace(suite, pairs=list(map(self.prepared, suite.pairs)))
        return self._suites[source]

    def _pair(self, key: PairKey) -> Pair:
        return self.suite(key.source).pairs[key.place]

    def prepared(self, pair: Pair) -> Pair:
        """A pair as this run sees it: with `--set` applied, and its original found."""
        cases = pair.cases
        if self.options.settings and isinstance(cases, Grid):
            cases = cases.overridden(self.options.settings)
        pair = pair.replace(cases=cases)
        pair.set_scope(location_of(pair).output_names)
        return pair

    def _ids(self, pair: Pair) -> list[str]:
        if is_strategy(pair.cases):
            return ["search"]
        return [case.id for case in self.cases.of(pair, keep=True)]

    def _check(self, selections: Sequence[Selection]) -> Iterator[Judged]:
        chosen = [
            (place, selection, pair)
            for place, selection in enumerate(selections)
            if self._may_be_selected(pair := self._pair(selection.pair))
            and not (selection.done and is_strategy(pair.cases))  # a search has one result
        ]
        self.cases.drivers.expect(pair for *_, pair in chosen)
        works = (Work(pair, self._selected(pair, one), place) for place, one, pair in chosen)
        for checked in check_pairs(works, self.runner):
            notices, self.cases.drivers.notices = self.cases.drivers.notices, []
            versions = self.original.versions() | _own_versions()
            yield Judged(
                checked.work.place, checked.results, checked.idle_rules, checked.coverage,
                versions, notices,
            )  # fmt: skip
        for selection in selections:
            if self._pair(selection.pair).home.is_from_test:
                del self._suites[selection.pair.source]  # it holds a test's arguments

    def _may_be_selected(self, pair: Pair) -> bool:
        if isinstance(pair.cases, CallsIn):
            return may_select_a_call(self.options.select, pair.name)
        return not is_strategy(pair.cases) or is_selected(self.options.select, pair.name, "search")

    def _selected(self, pair: Pair, selection: Selection) -> Iterator[Case | CaseResult]:
        """A generator, so that no pair's cases are made before their turn."""
        if is_strategy(pair.cases):
            yield from self.cases.of(pair, keep=self.options.explain)
        elif selection.ids is not None:
            yield from map(self.cases.finder(pair), selection.ids[selection.done :])
        else:
            cases = self.cases.of(pair, keep=self.options.explain)
            if text := self.options.select:
                cases = (case for case in cases if _is_wanted(text, pair, case))
            yield from islice(cases, selection.done, None)

    def _finish(self, whole: Sequence[PairKey]) -> list[str]:
        suites = {one.path: one.pairs for one in self._suites.values() if one.path}
        ids = {} if self.options.settings else self.cases.ids
        return self.original.finish(Ending(ids, list(map(self._pair, whole)), suites))

    def _report(self, order: messages.CallReport) -> str:
        """Call a suite's `report(results, out)`."""
        if not (report := self.suite(order.suite).report):
            return ""
        activate(order.suite)
        try:
            step = f"reporting {order.suite}"
            said = self.ports.guard.run(step, math.inf, report, order.results, order.out)
        except (Exception, SystemExit) as error:
            why = why_it_failed(error)
            raise SetupError(f"the report of {shown(order.suite)} failed. {why}") from None
        return str(said or "")


def check_pairs(works: Iterable[Work], runner: Runner) -> Iterator[Checked]:
    """Run pairs of every kind, in order."""
    for is_search, group in groupby(works, lambda work: is_strategy(work.pair.cases)):
        if is_search:
            yield from (Search(work, runner).run() for work in group)
        else:
            yield from runner.check(group)


def _read(source: Source) -> Suite:
    if isinstance(source, Path):
        return load_suite(source)
    if isinstance(source, messages.Typed):
        return Suite(None, [typed_pair(source)], None)
    from octparity.runner.process.shipping import unpack

    return Suite(None, unpack(source), None)


def _is_wanted(text: str, pair: Pair, case: Case | CaseResult) -> bool:
    """A pair whose cases could not be made might have had the one that was asked for."""
    is_error = isinstance(case, CaseResult) and case.status == "error"
    names_another = "[" in text and not pair.name.endswith(text.partition("[")[0])
    return is_selected(text, pair.name, case.id) or (is_error and not names_another)


def _info(source: Source, suite: Suite, place: int) -> PairInfo:
    pair = suite.pairs[place]
    if isinstance(source, messages.Shipped):
        source = replace(source, contents=None)  # the caller has it
    location = location_of(pair)
    original = shown(location.entry.path) if location.entry else location.name
    port = [getattr(pair.port, name, "") or "" for name in ("__module__", "__qualname__")]
    names = list(location.output_names)
    summary = PairSummary(pair.suite_name, pair.name, original, names, ":".join(port))
    axes = list(pair.cases.axes) if isinstance(pair.cases, Grid) else []
    has_drivers, key = isinstance(pair.cases, CallsIn), PairKey(source, place)
    return PairInfo(
        key, summary, pair.home.line, pair.known_throughout, axes, has_drivers, bool(suite.report)
    )


@cache
def _own_versions() -> dict[str, str]:
    blas = np.show_config("dicts").get("Build Dependencies", {}).get("blas", {})
    return {
        "python": platform.python_version(),
        "numpy": np.__version__,
        "numpy_blas": f"{blas.get('name', 'unknown')} {blas.get('version', '')}".strip(),
        "octparity": __version__,
    }
