"""Print the Task 2 table. Run it with: python -m python_impl.main"""

import os
from pathlib import Path

from .linreg import linreg


def main() -> None:
    root = Path(__file__).resolve().parents[1]

    reference_data = Path(os.environ.get("REFERENCE_DATA") or root / ".reference-data")
    third = reference_data / "task2" / "data3.txt"
    if not third.is_file():
        third = root / "data" / "data3-stand-in.txt"
    files = [root / "data" / "data1.txt", root / "data" / "data2.txt", third]

    print(f"{'file':18} {'m':>4} {'slope':>10} {'intercept':>10}")
    for file in files:
        for m in (50, 100, 200):
            theta = linreg(file, m)
            print(f"{file.name:18} {m:4d} {theta[1]:10.6f} {theta[0]:10.6f}")


if __name__ == "__main__":
    main()
