"""The one place where a run starts and ends, for the command line, the library and pytest."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from octparity.errors import SetupError
from octparity.files import shown
from octparity.report.files import clear_reports, prepare_reports, write_reports
from octparity.results import CaseResult, Results
from octparity.runner import messages
from octparity.runner.messages import Judged, PairInfo, PairKey, Selection, Source
from octparity.runner.options import Options
from octparity.runner.process.supervisor import WorkerDied, worker_for
from octparity.runner.tally import Tally


class Run:
    """Making one removes an earlier run's reports, so that none can be taken for this run's."""

    def __init__(self, options: Options) -> None:
        clear_reports(options)
        self.options = options
        self.tally = Tally()
        self.is_complete = False
        self._worker = worker_for(options)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def dismiss(self) -> None:
        """Nothing more will be checked."""
        self._worker.dismiss()

    def close(self) -> None:
        self._worker.close()

    def check_all(
        self,
        sources: Sequence[Source],
        progress: Callable[[list[CaseResult]], None] | None = None,
    ) -> None:
        """Check all that the options select, save the recordings, and call the report hooks."""
        pairs = [pair for source in sources for pair in self._pairs_or_error(source)]
        _refuse_unknown_settings(self.options, pairs)
        for pair in pairs:
            self.tally.expect(pair, None if self.options.is_selective else 0)
        for key, judged in self.check([Selection(pair.key) for pair in pairs]):
            self.tally.add(key, judged.results)
            if progress:
                progress(judged.results)
        self.finish()
        for suite in dict.fromkeys(pair.key.source for pair in pairs if pair.has_report):
            if isinstance(suite, Path) and self.options.out:
                self._call_report(suite, self.options.out)
        self.is_complete = True

    def _pairs_or_error(self, source: Source) -> list[PairInfo]:
        if not (pairs := self.pairs(source)) and isinstance(source, Path):
            raise SetupError(f"{shown(source)} has no Pair. Assign one to a module-level name")
        return pairs

    def pairs(self, source: Source) -> list[PairInfo]:
        pairs: list[PairInfo] = self._reply(messages.ListPairs(source))
        return [replace(pair, key=replace(pair.key, source=source)) for pair in pairs]

    def case_ids(self, pairs: Sequence[PairInfo]) -> list[list[str]]:
        ids: list[list[str]] = self._reply(messages.ListCases([pair.key for pair in pairs]))
        return ids

    def perform(self, function: Callable[..., object]) -> Any:
        """`function(session)`, called where the user's code may be imported."""
        return self._reply(messages.Perform(function))

    def check_one(self, source: Source) -> tuple[CaseResult, frozenset[str] | None]:
        """The result of a pair that has one case, and the rules that matched nothing in it."""
        key = PairKey(source, 0)
        replies = [judged for _, judged in self.check([Selection(key)])]
        results = [result for judged in replies for result in judged.results]
        self.tally.add(key, results)
        return next((one for one in results if one.is_bad), results[-1]), replies[0].idle_rules

    def check(self, selections: Sequence[Selection]) -> Iterator[tuple[PairKey, Judged]]:
        """Results in order. After a worker's death, a new one carries on from the last."""
        while selections:
            done: Counter[int] = Counter()
            try:
                for judged in self._worker.send(messages.Check(selections)):
                    assert isinstance(judged, Judged)
                    key = selections[judged.place].pair
                    done[judged.place] += len(judged.results)
                    self.tally.note(key, judged)
                    yield key, judged
                return
            except WorkerDied:
                last = max(done, default=0)
                current = replace(selections[last], done=selections[last].done + done[last])
                selections = [current, *selections[last + 1 :]]

    def finish(self) -> None:
        """Save the recordings."""
        self.tally.notices += self._reply(messages.Finish(self.tally.whole_pairs()))

    def _call_report(self, suite: Path, out: Path) -> None:
        results = self.tally.results(self.options, complete=True)
        own = [case for case in results.cases if case.suite == shown(suite)]
        if said := self._reply(messages.CallReport(suite, replace(results, cases=own), out)):
            self.tally.notices.append(said)

    def _reply(self, order: messages.Order) -> Any:
        while True:
            try:
                (reply,) = self._worker.send(order)
            except WorkerDied:
                continue  # the next worker knows which step was lost, and says so
            return reply

    def results(self) -> Results:
        """What there is so far."""
        return self.tally.results(self.options, complete=self.is_complete)


def run_to_the_end(
    options: Options,
    find_sources: Callable[[], Sequence[Source]],
    progress: Callable[[list[CaseResult]], None] | None = None,
    amend: Callable[[Run, Results], Results] | None = None,
) -> tuple[Results, BaseException | None]:
    """A whole run with its reports, and what cut it short. One that cannot start raises."""
    stopped: BaseException | None = None
    with Run(options) as run:
        prepare_reports(options)  # while the worker starts
        try:
            run.check_all(find_sources(), progress)
        except (KeyboardInterrupt, SetupError) as error:
            if not run.tally.cases:
                raise
            stopped = error
        results = amend(run, run.results()) if amend and not stopped else run.results()
        run.dismiss()
        try:
            write_reports(results, options)
        except SetupError as error:
            stopped, results = stopped or error, replace(results, complete=False)
    return results, stopped


def _refuse_unknown_settings(options: Options, pairs: list[PairInfo]) -> None:
    known = {name for pair in pairs for name in pair.parameters}
    if unknown := sorted(options.settings.keys() - known):
        choices = f"Choose from: {', '.join(sorted(known))}" if known else "Declare it in a Grid"
        raise SetupError(f"no pair has a parameter named {unknown[0]!r}. {choices}")
