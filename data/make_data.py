"""Write Task 2's data files from their formulas. Run it with: python data/make_data.py"""

import math
import random
from collections.abc import Callable
from pathlib import Path


def table(excess: Callable[[int], float], decimals: int) -> bytes:
    """y = 2x + 1 + excess(x), for x from 1 to 200."""
    rows = (f"{x:.{decimals}f}\t{2 * x + 1 + excess(x):.{decimals}f}\n" for x in range(1, 201))
    return "".join(rows).encode()


def data_files() -> dict[str, bytes]:
    noise = random.Random(0)
    return {
        "data1.txt": table(lambda x: 0.1 * math.sqrt(x), 1),
        "data2.txt": table(lambda x: 0.1 * math.sqrt(x), 4),
        # The same law as the course's data3.txt, whose own noise cannot be made again.
        "data3-stand-in.txt": table(lambda _: 0.01 * noise.random(), 4),
    }


if __name__ == "__main__":
    for name, content in data_files().items():
        Path(__file__).with_name(name).write_bytes(content)
