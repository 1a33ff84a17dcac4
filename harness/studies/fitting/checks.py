"""What stops a fit, said in terms of the user's own lines and columns."""

import numpy as np

from common.table_file import TableFile
from fitting.design import Design
from octparity import SetupError


def check_design(design: Design, table: TableFile) -> None:
    for name, values in zip([design.response, *design.terms], [design.y, *design.X.T], strict=True):
        for row in np.flatnonzero(~np.isfinite(values))[:1]:
            raise SetupError(
                f"{table.place(design.lines[row])}: {name} is infinite. Correct the value or the "
                "formula, or write NA to leave the row out"
            )
    rows, coefficients = design.X.shape
    if rows <= coefficients:
        dropped = sum(map(len, design.dropped.values()))
        after = f" after {dropped:,} were dropped for missing or undefined values" * bool(dropped)
        raise SetupError(
            f"too few rows: this fit needs at least {coefficients + 1} and has {rows}{after}. "
            "Add rows or drop terms"
        )
    if (design.y == design.y[0]).all():
        raise SetupError(
            f"the response, {design.response}, is {design.y[0]:g} in every row, so there is "
            "nothing to explain. Check that it is the right column"
        )


def dependence(design: Design) -> str:
    """For a rank deficient design: the first term that adds nothing, and what it repeats."""
    largest = np.abs(design.X).max(axis=0)
    if not largest.all():
        return f"{design.terms[largest.argmin()]} is 0 in every row. Drop its term"
    scaled = design.X / largest
    R = np.asarray(np.linalg.qr(scaled / np.linalg.norm(scaled, axis=0), mode="r"))
    # Each entry of the diagonal is what a column adds to those before it.
    added = np.abs(np.diag(R))
    last = int(np.argmax(added <= max(added.min(), 1e-12)))
    weights = np.abs(np.linalg.solve(R[:last, :last], R[:last, last]))
    others = [design.terms[place] for place in np.flatnonzero(weights > 1e-6 * weights.max())]
    return (
        f"{design.terms[last]} is a combination of {', '.join(others)}, or nearly so. "
        "Drop a term, or use center(x) before taking powers"
    )
