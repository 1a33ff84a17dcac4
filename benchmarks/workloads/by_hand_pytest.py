from typing import Any

import pytest
import work
from by_hand import check


@pytest.mark.parametrize("args", list(work.cases()))
def test_case(args: tuple[Any, ...]) -> None:
    check(args)
