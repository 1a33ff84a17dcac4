from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import octparity
from common.committed import is_whole
from common.places import REPORTS, ROOT
from nist.data import NAMES, read_problem
from nist.pairs import nist_pair
from nist.peers import PEERS
from nist.report import digits, nist_report
from python_impl import least_squares


@pytest.fixture(scope="module")
def problems(needs_data):
    needs_data(*(f"nist/{name}.dat" for name in NAMES))
    return {name: read_problem(name) for name in NAMES}


@pytest.fixture(scope="module")
def results(problems):
    return octparity.run(ROOT / "harness" / "studies" / "parity_nist.py")


def test_both_languages_reach_the_digits(results):
    assert is_whole(results)
    required = {f"least_squares on {name}": 13 for name in NAMES}
    required |= {"least_squares on Filip": 7.5, "polynomial_fit on Filip": 12}
    errors = {case.pair: case.quantities for case in results.cases}
    for pair, wanted in required.items():
        (error,) = errors[pair]
        assert max(error.octave, error.python) <= 10.0**-wanted
        assert error.at_most == 10.0**-wanted


def test_our_rows_of_the_committed_report_are_current(results):
    def without_others(report):
        others = tuple(f"| {label} " for label in (*PEERS, "`normal_equation`"))
        return [line for line in report.splitlines() if not line.startswith(others)]

    committed = (REPORTS / "nist.md").read_text("utf-8")
    assert without_others(nist_report(results)) == without_others(committed)


def test_missed_digits_fail_even_where_the_sides_agree(problems):
    def lstsq_alone(X, y):
        return least_squares(X, y) | {"coefficients": np.linalg.lstsq(X, y)[0]}

    one_side = replace(nist_pair(least_squares, "Longley", 13), port=lstsq_alone, rtol=1e-3)
    cases = octparity.run(nist_pair(least_squares, "Filip", 12), one_side).cases
    assert [case.status for case in cases] == ["fail", "fail"]
    assert all("worst relative error" in case.message for case in cases)


def test_filips_digits_are_those_of_the_exact_solution_for_its_rounded_powers(problems):
    filip = problems["Filip"]
    data = np.vectorize(Fraction)(np.column_stack([filip.X, filip.y]))
    system = data[:, :-1].T @ data
    for pivot, row in enumerate(system):
        unit = row / row[pivot]
        system -= np.outer(system[:, pivot], unit)
        system[pivot] = unit
    exact = system[:, -1].astype(float)
    assert digits(filip.worst_error(exact), 0.5) == "7.5"
    np.testing.assert_allclose(least_squares(filip.X, filip.y)["coefficients"], exact, rtol=1e-14)


@pytest.mark.parametrize(
    ("error", "step", "shown"), [(0, 0.5, "15"), (2e-8, 0.5, "7.5"), (2e-8, 1, "7"), (40, 1, "0")]
)
def test_digits_round_down(error, step, shown):
    assert digits(error, step) == shown


def test_offline_all_is_skipped_and_that_is_no_pass(offline):
    done, results = offline("nist")
    assert done.returncode == 2
    assert results.counts == {"skip": 23}
