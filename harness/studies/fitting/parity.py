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
    (case,) = results.cases
    for one in case.differences:
        yield f"{one.path}: {one.problem}"
        yield from (f"  {at}: Octave {a}, Python {b}" for at, _, a, b in one.samples[:3])
    yield from (f"hint ({hint.kind}): {hint.message}" for hint in case.hints)
    for side, problem in (("Octave", case.original_error), ("Python", case.port_error)):
        if problem:
            yield f"{side}: {problem.message}"
    if results.passed:
        yield "PASSED: Octave and Python agree on every statistic, fitted value and residual"
    else:
        yield f"FAILED: Octave does not confirm this table. {case.message}"
