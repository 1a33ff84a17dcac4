import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def read_points(file: str | Path, m: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Read x and y from the first two columns of a file's first m rows."""
    if not Path(file).is_file():
        raise ValueError(f"there is no file {file}")
    # Octave's dlmread takes whatever it cannot read for zero, so each line is checked first.
    text = Path(file).read_bytes().decode("ascii", "replace")
    lines = re.split(r"\r?\n", text)
    used = [place for place, line in enumerate(lines, 1) if line]
    separator = r"[ \t]+"
    if "," in text:
        separator = " *, *"
    number = r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?"
    row = re.compile(f" *{number}({separator}{number})+ *")
    bad = [place for place in used if not row.fullmatch(lines[place - 1])]
    if bad:
        raise ValueError(
            f"line {bad[0]} of {file} is not a plain row of numbers, and dlmread would misread "
            "it or turn it into zeros. Remove any header, and use decimal points"
        )
    if not (m % 1 == 0 and 2 <= m <= len(used)):
        raise ValueError(
            f"m must be a whole number from 2 to the {len(used)} rows of the file, not {m:g}"
        )
    data = np.loadtxt(lines, delimiter="," if "," in text else None, usecols=(0, 1))
    x = data[: int(m), 0]
    y = data[: int(m), 1]
    return x, y
