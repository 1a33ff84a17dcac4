import numpy as np
import pytest

from octparity.values.source_text import as_source


@pytest.mark.parametrize(
    ("value", "source"),
    [
        (np.True_, "np.bool_(True)"),
        (np.empty((0, 2), bool), "np.empty((0, 2), dtype=np.bool_)"),
        (np.empty(0, "U3"), "np.empty((0,), dtype=str)"),
        (np.float32([np.nan]), "np.array([np.nan], dtype=np.float32)"),
    ],
)
def test_source_that_every_numpy_can_run(value, source):
    assert as_source(value) == source
