"""Task 2's nine fits as a bare oct2py script. Run it from the project's folder."""

import numpy as np
from oct2py import octave

from python_impl.linreg import linreg
from task2.inputs import FILES, ROWS

octave.addpath("octave")
for file in FILES:
    for m in ROWS:
        np.testing.assert_allclose(octave.linreg(str(file), m).ravel(), linreg(file, m))
