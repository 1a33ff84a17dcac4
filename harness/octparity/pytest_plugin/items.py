"""A suite file and its cases as pytest nodes."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import pytest

from octparity.errors import SetupError
from octparity.pytest_plugin.flags import for_pytest
from octparity.report.wording import printable
from octparity.runner.messages import PairInfo

_MAY_NAME_A_CALL = re.compile(r"(?:^|[\s(\[])(?:call|all|ll|l)?\d+\]?(?:$|[\s)])", re.IGNORECASE)


class Checker(Protocol):
    def pairs(self, suite: Path) -> list[PairInfo]: ...

    def case_ids(self, pairs: Sequence[PairInfo]) -> list[list[str]]: ...

    def check(self, item: "CaseItem") -> None: ...


class SuiteFile(pytest.File):
    def __init__(self, *, checker: Checker, **options: Any) -> None:
        super().__init__(**options)
        self.checker = checker

    def collect(self) -> list["CaseItem"]:
        try:
            pairs = self.checker.pairs(self.path.resolve())
            waits = _drivers_can_wait(self.config)
            now = [pair for pair in pairs if not (waits and pair.has_drivers)]
            ids = dict(zip((pair.key for pair in now), self.checker.case_ids(now), strict=True))
        except SetupError as error:
            raise self.CollectError(for_pytest(error)) from None
        return [self.item(pair, id) for pair in pairs for id in ids.get(pair.key, [None])]

    def item(self, pair: PairInfo, id: str | None) -> "CaseItem":
        name = printable(f"{pair.summary.pair}[{'call' if id is None else id}]")
        name = name.replace("\n", "\\n").replace("::", ":")
        # Spelt out, or pytest 9.2 does not recognise it in its list of last failures.
        nodeid = f"{self.nodeid}::{name}"
        return CaseItem.from_parent(self, name=name, nodeid=nodeid, pair=pair, id=id)


class CaseItem(pytest.Item):
    """Without a `case_id`, it stands for the calls of drivers that have not been run yet."""

    parent: SuiteFile

    def __init__(self, *, pair: PairInfo, id: str | None, **options: Any) -> None:
        super().__init__(**options)
        self.pair = pair
        self.case_id = id

    def runtest(self) -> None:
        self.parent.checker.check(self)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, pytest.fail.Exception):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.pair.line - 1, self.name


def _drivers_can_wait(config: pytest.Config) -> bool:
    """Whether `-k` chooses among pairs alone, so that only the chosen ones' drivers need run."""
    keyword, option = config.option.keyword, config.option
    names_ids = any("::" in argument for argument in config.args) or option.deselect
    by_history = any(getattr(option, name, False) for name in ("lf", "failedfirst", "stepwise"))
    return bool(keyword) and not (_MAY_NAME_A_CALL.search(keyword) or names_ids or by_history)


def with_calls(items: list[pytest.Item], checker: Checker) -> list[pytest.Item]:
    """The selected items, each one that stands for a driver's calls replaced by those."""
    waiting: list[CaseItem] = [
        item for item in items if isinstance(item, CaseItem) and item.case_id is None
    ]
    try:
        found = checker.case_ids([item.pair for item in waiting])
    except SetupError as error:
        raise pytest.UsageError(for_pytest(error)) from None
    calls: dict[pytest.Item, list[CaseItem]] = {
        stand_in: [stand_in.parent.item(stand_in.pair, id) for id in ids]
        for stand_in, ids in zip(waiting, found, strict=True)
    }
    return [one for item in items for one in calls.get(item, [item])]
