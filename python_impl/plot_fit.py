from pathlib import Path

from .linreg import linreg
from .plotdata import plotdata
from .read_points import read_points


def plot_fit(file: str | Path, m: int, with_grid: bool) -> None:
    """Draw the line fitted to the first m rows of a file, and the points, in a new figure."""
    import matplotlib.pyplot as plt

    x, y = read_points(file, m)
    theta = linreg(file, m)
    plt.figure()
    plt.plot(x, theta[0] + theta[1] * x, "b-", linewidth=0.5)
    plotdata(x, y)
    plt.xlabel("X")
    plt.ylabel("Y")
    plt.legend(["Fitted line", "Data"], loc="upper left")
    plt.title(f"Linear regression, m = {m}")
    if with_grid:
        plt.grid(True)
