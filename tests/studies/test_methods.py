from dataclasses import replace
from pathlib import Path

import numpy as np

import octparity
import parity_methods as suite
import python_impl
from common.places import OCTAVE
from octparity import Pair


def test_offline_every_line_of_every_function_runs(offline):
    done, results = offline("task2", "task2_figures", "methods", options=["--fail-under=100"])
    assert done.returncode == 0, done.text
    assert not results.counts["skip"]
    functions = {path for path in OCTAVE.rglob("*.m") if path.name != "main.m"}
    assert {Path(name).resolve() for name in results.coverage} == functions
    assert all(lines["ran"] and not lines["missed"] for lines in results.coverage.values())


def test_every_exported_method_has_a_pair():
    values = [*vars(suite).values(), *suite.plots, *suite.selections]
    assert {one.name for one in values if isinstance(one, Pair)} == set(python_impl.__all__)


def test_wrong_ports_fail():
    def half_the_penalty(P, y, penalty):
        return python_impl.ridge_regression(P, y, penalty / 2)

    def counts_from_one(*arguments):
        result = python_impl.forward_selection(*arguments)
        return result | {"selected": result["selected"] + 1}

    def fills_in_nan(X, y, *rest):
        return python_impl.least_squares(X, np.nan_to_num(y), *rest)

    def upside_down(X, y):
        python_impl.plot_residuals(X, -y)

    results = octparity.run(
        replace(suite.ridge, port=half_the_penalty),
        replace(suite.selections[0], port=counts_from_one),
        replace(suite.least_squares, port=fills_in_nan),
        replace(suite.plots[0], port=upside_down),
    )
    failed = {(case.pair, case.id): case.message for case in results.cases if case.is_bad}
    assert results.exit_status == 1
    assert "out1.coefficients" in failed["ridge_regression", "plain"]
    assert ("ridge_regression", "no penalty") not in failed
    assert "out1.selected" in failed["forward_selection", "plain"]
    assert "the port gave an answer" in failed["least_squares", "NaN"]
    assert "figures" in failed["plot_residuals", "plain"]
