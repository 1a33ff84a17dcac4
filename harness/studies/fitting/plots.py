"""The diagnostic plots, as files."""

from pathlib import Path

import matplotlib.pyplot as plt

from common.pictures import draw_without_display, take_picture
from fitting.design import Design
from octparity import write_file
from python_impl import plot_diagnostics, plot_residuals


def save_plots(design: Design, folder: Path) -> list[Path]:
    draw_without_display()
    plots = {folder / "residuals.png": plot_residuals, folder / "diagnostics.png": plot_diagnostics}
    # The search for the legend's best place is slow among many points.
    legend = "best" if len(design.y) < 10_000 else "lower right"
    # Agg overflows on a line through very many points unless it is drawn in pieces.
    with plt.rc_context({"agg.path.chunksize": 1000, "legend.loc": legend}):
        for path, plot in plots.items():
            plot(design.X, design.y)
            write_file(path, take_picture())
    return list(plots)
