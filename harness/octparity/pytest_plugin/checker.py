"""One pytest process's run. Tests are reported one by one, and their cases run in batches."""

import itertools
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from octparity.compare.rules import unused_text
from octparity.errors import SetupError
from octparity.pytest_plugin.flags import for_pytest
from octparity.pytest_plugin.items import CaseItem
from octparity.report.wording import case_name, failure_text
from octparity.results import CaseResult
from octparity.runner.messages import PairInfo, Selection
from octparity.runner.options import Options
from octparity.runner.run import Run
from octparity.runner.tally import Tally

_WINDOW_SECONDS = 0.25


class PytestChecker:
    def __init__(self, config: pytest.Config, options: Options) -> None:
        self.failures: list[str] = []
        self._config = config
        self._options = options
        self._is_worker = hasattr(config, "workerinput")
        self._places: dict[pytest.Item, int] = {}
        self._coming: Iterator[tuple[CaseItem, CaseResult]] = iter(())
        self._expected: set[CaseItem] = set()
        self._ready: dict[CaseItem, CaseResult] = {}
        self._window, self._window_started = 0, 0.0

    @cached_property
    def _run(self) -> Run:
        return Run(self._options)

    @property
    def tally(self) -> Tally:
        return self._run.tally

    def pairs(self, suite: Path) -> list[PairInfo]:
        return self._run.pairs(suite)

    def case_ids(self, pairs: Sequence[PairInfo]) -> list[list[str]]:
        ids = self._run.case_ids(pairs) if pairs else []
        for pair, own in zip(pairs, ids, strict=True):
            self.tally.expect(pair, len(own))
        return ids

    def check(self, item: CaseItem) -> None:
        try:
            result = self._result_of(item)
        except SetupError as error:
            self._expected.clear()
            raise pytest.fail.Exception(for_pytest(error), pytrace=False) from None
        self.tally.add(item.pair.key, [result])
        if result.is_bad:
            self.tally.failed_tests[item.nodeid] = result
            pytest.fail(failure_text(result), pytrace=False)
        self._conclude(result)

    def _result_of(self, item: CaseItem) -> CaseResult:
        if item not in self._ready and item not in self._expected:
            self._start_window(item)
        while item not in self._ready:
            done, result = next(self._coming)
            self._ready[done] = result
            self._expected.remove(done)
        if not self._expected:
            self._catch_up()
        return self._ready.pop(item)

    def _catch_up(self) -> None:
        """Let the worker finish its order, so that it can take another."""
        self._ready.update(self._coming)
        self._expected.clear()

    def _start_window(self, first: CaseItem) -> None:
        """Ask for the cases that come next among the selected tests."""
        self._catch_up()
        items = first.session.items
        self._places = self._places or {item: place for place, item in enumerate(items)}
        size = len(items)
        if self._options.in_process:
            size = 1  # so that a debugger stops in the test that it belongs to
        elif self._is_worker:
            # A worker is not told which tests it will get. They come in runs, so it takes as
            # many as it can afford to waste.
            seconds = max(time.monotonic() - self._window_started, 1e-3)
            size = max(1, min(int(self._window * _WINDOW_SECONDS / seconds), 8 * self._window))
        start = self._places[first]
        # Only up to the next test of another kind, which may change files or state.
        window = list(_leading_cases(items[start : start + size]))
        self._coming, self._expected = self._results(window), set(window)
        self._window, self._window_started = len(window), time.monotonic()

    def _results(self, window: list[CaseItem]) -> Iterator[tuple[CaseItem, CaseResult]]:
        selections = [
            Selection(key, [item.case_id or "" for item in group])
            for key, group in itertools.groupby(window, lambda item: item.pair.key)
        ]
        results = (result for _, some in self._run.check(selections) for result in some.results)
        yield from zip(window, results, strict=True)

    def fixture_for(self, test: pytest.Item) -> Callable[..., None]:
        from octparity.runner.process.shipping import pack
        from octparity.suite.cases import Case
        from octparity.suite.pair import Pair

        calls = itertools.count(1)
        function, _, parameters = test.nodeid.partition("::")[2].partition("[")

        def parity(original: Any, port: Any, *args: Any, **options: Any) -> None:
            __tracebackhide__ = True
            of_case = {name: options.pop(name) for name in _OF_A_CASE if name in options}
            try:
                case = Case(*args, id=f"{parameters[:-1]}#{next(calls)}", **of_case)
                pair = Pair(original, port, [case], **options)
                home = replace(pair.home, suite=test.path, folder=test.path.parent)
                pair = pair.replace(
                    name=f"{function}-{pair.name}", home=replace(home, is_from_test=True)
                )
                self._catch_up()
                result, idle_rules = self._run.check_one(
                    pack([pair], in_process=self._options.in_process)
                )
            except SetupError as error:
                raise pytest.fail.Exception(for_pytest(error), pytrace=False) from None
            if result.is_bad:
                self.tally.failed_tests[test.nodeid] = result
                raise AssertionError(failure_text(result))
            if idle_rules:
                pytest.fail(unused_text(idle_rules), pytrace=False)
            self._conclude(result)

        return parity

    def _conclude(self, result: CaseResult) -> None:
        """End a test whose case is not bad."""
        if result.moved:
            self.tally.notices.append(f"{case_name(result)}: {result.moved}")
        if result.status == "known":
            pytest.xfail(result.known)
        left_out = result.message if result.status == "skip" else result.not_compared
        if left_out and self._options.strict:
            pytest.fail(f"a strict run allows nothing to be skipped: {left_out}", pytrace=False)
        if result.status == "skip":
            pytest.skip(result.message)
        if left_out:
            notice = f"{case_name(result)}: {left_out}: published value not compared"
            self.tally.notices.append(notice)

    def finish(self) -> None:
        """Save the recordings, and end the worker."""
        try:
            if self._options.mode == "record":
                self._catch_up()
            if not self._expected:
                with self._lock():
                    self._run.finish()
        except SetupError as error:
            self.failures.append(for_pytest(error))
        finally:
            self.close()

    def _lock(self) -> AbstractContextManager[object]:
        if not (self._is_worker and self._options.mode == "record"):
            return nullcontext()
        from filelock import FileLock

        # Each xdist worker's temporary folder is inside the session's.
        return FileLock(Path(self._config.option.basetemp).parent / "octparity.lock")

    def close(self) -> None:
        if "_run" in vars(self):
            self._run.close()


_OF_A_CASE = ("raises", "then", "known")


def _leading_cases(items: list[pytest.Item]) -> Iterator[CaseItem]:
    for item in items:
        if not isinstance(item, CaseItem):
            return
        yield item
