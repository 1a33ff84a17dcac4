"""Names shared by every method."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Result = dict[str, Any]

EPS = 2.0**-52

# Rows handled at a time in doubled precision: few enough for the temporaries to stay in cache.
BLOCK = 8192
