"""The loop that people write. With --own-loop, it prints Octave's own time for each case."""

import sys
from typing import Any

import numpy as np
import work
from oct2py import octave


def assert_close(expected: Any, actual: Any) -> None:
    if isinstance(actual, dict):
        for name in actual:
            assert_close(expected[name], actual[name])
    elif isinstance(actual, list):
        for pair in zip(expected.ravel(), actual, strict=True):
            assert_close(*pair)
    elif isinstance(actual, str):
        assert expected == actual
    else:
        np.testing.assert_allclose(np.squeeze(expected), actual)


def check(args: tuple[Any, ...]) -> None:
    assert_close(octave.feval(work.NAME, *args), work.port(*args))


if __name__ == "__main__":
    if "--own-loop" in sys.argv:
        print(octave.feval("own_loop", work.NAME, tuple(work.cases())))
    else:
        for case in work.cases():
            check(case)
