"""The Pairs that hold each language to a number of correct digits."""

from collections.abc import Callable
from typing import Any

from common.method_pair import method_pair
from nist.data import Problem, read_problem
from octparity import Case, Pair

ERROR = "worst relative error"


def nist_pair(
    method: Callable[..., Any],
    name: str,
    digits: float | None = None,
    *,
    arguments: Callable[[Problem], tuple[Any, ...]] = lambda problem: (problem.X, problem.y),
    raises: str | bool = False,
    **options: Any,
) -> Pair:
    """One set through one method. The run fails if either side has fewer than `digits` right."""
    problem = read_problem(name)
    # A bound on the error, since a reference= forgives a small coefficient beside a large one.
    at_most = {ERROR: 10.0**-digits} if digits else None

    def quantities(result: Any) -> dict[str, float]:
        assert problem
        coefficients = result["coefficients"] if isinstance(result, dict) else result
        return {ERROR: problem.worst_error(coefficients)}

    if problem:
        case = Case(*arguments(problem), id=name, at_most=at_most, raises=raises)
    else:
        case = Case(id=name, skip=f"{name}.dat could not be had")
    label = f"{method.__name__} on {name}"
    return method_pair(method, [case], name=label, quantities=quantities, **options)
