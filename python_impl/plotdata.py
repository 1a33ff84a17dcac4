from numpy.typing import ArrayLike


def plotdata(x: ArrayLike, y: ArrayLike) -> None:
    """Draw the points as small red crosses, with no line between them."""
    import matplotlib.pyplot as plt

    plt.plot(x, y, "rx", markersize=2)
