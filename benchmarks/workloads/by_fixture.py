from collections.abc import Callable
from typing import Any

import pytest
import work


@pytest.mark.parametrize("args", list(work.cases()))
def test_case(parity: Callable[..., None], args: tuple[Any, ...]) -> None:
    parity(f"{work.NAME}.m", work.port, *args)
