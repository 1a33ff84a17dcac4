"""The same fit in Octave, and whether the two agree."""

from collections.abc import Iterator

import octparity
from common.method_pair import method_pair
from fitting.design import Design
from fitting.rules import fit_rules
from octparity import Results
from python_impl import least_squares


def compare(design: Design, octave: str | None) -> Results:
    rows, columns = design.X.shape
    pair = method_pair(
        least_squares,
        {"your data": (design.X, design.y)},
        rules=fit_rules(design),
        timeout=60 + rows * columns**2 / 1e6,
    )
    return octparity.run(pair, octave=octave)


def verdict(results: Results) -> Iterator[str]:
    """What differs, if anything does, and then the last line."""
    if results.passed:
        yield "PASSED: Octave and Python agree on every statistic, fitted value and residual"
    else:
        yield from octparity.report_text(results).splitlines()[:-1]
        yield f"FAILED: Octave does not confirm this table. {results.cases[0].message}"
