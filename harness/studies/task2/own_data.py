"""A person's own file, written out again in the one form that both sides read alike."""

import atexit
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from common.table_file import TableFile
from common.table_values import shown
from octparity import SetupError


@cache
def as_plain_rows(path: Path) -> Path:
    """A temporary file of the same name with the first two columns, x and y, to the last bit."""
    table = TableFile(path.expanduser())
    names = table.names[:2]
    if len(names) < 2:
        raise SetupError(
            f"{path} has one column of data, and a line needs x and y. "
            "Separate them with tabs, spaces, commas or semicolons"
        )
    points = table.read(names)
    for name in names:
        column = points[name]
        if column.dtype != float:
            line = column.first_valid_index()
            raise SetupError(
                f"{table.place(line)}: {shown(column[line])} in column {name!r} is text. Put x and "
                "y in the first two columns, or choose columns by name with nox -s fit"
            )
    for row, place in np.argwhere(~np.isfinite(points.to_numpy()))[:1]:
        state = "missing" if np.isnan(points.iat[row, place]) else "infinite"
        raise SetupError(
            f"{table.place(points.index[row])}: the value in column {names[place]!r} is {state}. "
            "Give a number, or start the line with # to leave it out"
        )
    if len(table.names) > 2:
        print(f"{path.name}: x is {names[0]!r} and y is {names[1]!r}", file=sys.stderr)

    folder = tempfile.mkdtemp(prefix="own-data-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    plain = Path(folder, path.name)
    x, y = (points[name].tolist() for name in names)
    with plain.open("w", encoding="ascii", newline="\n") as file:
        file.writelines(f"{a!r}\t{b!r}\n" for a, b in zip(x, y, strict=True))
    return plain
