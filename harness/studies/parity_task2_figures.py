"""Task 2's nine figures: both sides draw them, and what they drew is compared."""

import hashlib
import io
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

from common.pictures import draw_without_display, take_picture, write_committed_picture
from common.places import OCTAVE, REPORTS, ROOT
from octparity import Grid, Pair, Results, write_file
from python_impl.plot_fit import plot_fit
from python_impl.plotdata import plotdata
from task2.inputs import FILES, ROWS, STAND_IN, data_file, row_count


def figure_case(file: Path | str, m: int) -> tuple[Path, int, bool]:
    # The report has a grid on the third file's plots only.
    return data_file(file), row_count(m), file == FILES[2]


points = Pair(
    OCTAVE / "plotdata.m", plotdata, [(np.arange(4.0), np.array([1, 3.5, 5, 7.5]))], figures=True
)
figures = Pair(OCTAVE / "plot_fit.m", plot_fit, Grid(figure_case, file=FILES, m=ROWS), figures=True)


def report(results: Results, out: Path) -> str:
    if results.selective or not results.passed:
        return ""
    draw_without_display()
    width, height = 512, 384
    overview = Image.new("RGB", (width * len(ROWS), height * len(FILES)))
    for row, file in enumerate(FILES):
        for column, m in enumerate(ROWS):
            plot_fit(*figure_case(file, m))
            plt.suptitle(file.name, fontweight="bold")
            picture = take_picture(dpi=160)
            write_file(out / "figures" / f"{file.stem}-m{m}.png", picture)
            small = Image.open(io.BytesIO(picture)).resize(
                (width, height), Image.Resampling.LANCZOS
            )
            overview.paste(small, (column * width, row * height))
    if STAND_IN not in FILES:
        sources = [
            *FILES,
            *(ROOT / "python_impl" / name for name in ("plot_fit.py", "plotdata.py")),
        ]
        digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
        write_committed_picture(
            REPORTS / "task2.png", overview, f"Task 2's nine fits, from {digest}"
        )
    return f"The nine plots: {out / 'figures'}"
