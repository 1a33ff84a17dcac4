"""The type of the data that the studies fit."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
