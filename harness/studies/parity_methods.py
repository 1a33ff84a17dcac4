"""Every regression method and plot, and what both sides refuse, on data that we generate."""

import numpy as np

import python_impl as port
from common.method_pair import method_pair
from methods.curves import CURVES
from methods.samples import (
    COLLINEAR,
    CONSTANT,
    DEPENDENT,
    EVERY,
    KNN_PROBLEMS,
    LONG,
    NOISY,
    PERFECT,
    PLAIN,
    SPOILT,
    TIED,
    VARYING,
    WIDE,
    each,
    noise,
)
from octparity import Case, Rule

P, X, x, y = PLAIN.predictors, PLAIN.design, PLAIN.x, PLAIN.y
INDICES = Rule(one_based=True)

# Least squares

least_squares = method_pair(
    port.least_squares,
    each(EVERY | {"long": LONG}, lambda s: (s.design, s.y))
    | {
        "no intercept, 90%": (P, y, 0.9),
        "intercept alone": (np.ones(60), y),
        "a full set of dummies": (TIED.x[:, None] == np.arange(1, 5), TIED.y),
        "extreme units": (x * 1e100, y * 1e-50),
        "dependent": Case(DEPENDENT.design, DEPENDENT.y, raises="X is rank deficient"),
        "wide": Case(WIDE.design, WIDE.y, raises="needs at least 11 and has 6"),
        "NaN": Case(X, np.append(y[1:], np.nan), raises="y contains NaN or Inf"),
        "text": Case("TV", y, raises="X must be a vector or matrix of real numbers"),
        "complex": Case(x * 1j, y, raises="real numbers"),
        "empty": Case(np.empty(0), y, raises="X is empty"),
        "two responses": Case(X, P, raises="y must be a vector"),
        "uneven": Case(X, y[:3], raises="X has 60 rows but y has 3 values"),
        "level in percent": Case(X, y, 95, raises="level must be one number from 0.001"),
    },
)
multiple = method_pair(port.multiple_regression, each(EVERY, lambda s: (s.predictors, s.y)))
simple = method_pair(
    port.simple_regression,
    each(EVERY, lambda s: (s.x, s.y))
    | {"constant x": Case(np.ones(60), y, raises="x is constant")},
)
polynomial = method_pair(
    port.polynomial_fit,
    {
        "cubic": (x, y, 3),
        "far from zero": (100 + x, y, 4),
        "no intercept": (x, y, 2, False),
        "degree 0": (x, y, 0),
        "degree 1.5": Case(x, y, 1.5, raises="degree must be a whole number"),
        "overflow": Case(x * 1e200, y, 2, raises="the highest power of x"),
    },
)
prediction = method_pair(
    port.predict_intervals,
    each(EVERY, lambda s: (s.design, s.y, s.design[:3]))
    | {
        "one point, 99%": (X, y, X[0], 0.99),
        "other columns": Case(X, y, P, raises="X_new must have the 5 columns"),
    },
)
correlation = method_pair(
    port.correlation_matrix, each(EVERY, lambda s: (np.column_stack([s.predictors, s.y]),))
)
dummies = method_pair(
    port.dummy_code,
    {
        "text": (["West", "East", "South", "East"],),
        "baseline": (["West", "East", " Süd", "East"], "West"),
        "numbers": (TIED.x, 3),
        "one level": Case(["East", "East"], raises="only one level"),
        "unknown baseline": Case(["East", "West"], "east", raises="not among the labels"),
    },
)
interactions = method_pair(
    port.interaction_terms,
    {
        "vectors": (x, y),
        "matrices": (P, P[:, :2]),
        "uneven": Case(x, y[:3], raises="A has 60 rows but B has 3"),
    },
)

# Diagnostics

influence = method_pair(
    port.influence_measures,
    each(EVERY | {"spoilt": SPOILT}, lambda s: (s.design, s.y))
    | {"leverage 1": (np.column_stack([X, np.arange(60) == 7]), y)},
)
inflation = method_pair(
    port.variance_inflation,
    each(NOISY, lambda s: (s.predictors,)) | {"ones": Case(X, raises="a predictor is constant")},
)
autocorrelation = method_pair(
    port.error_autocorrelation,
    {
        "independent": (noise(15, 80),),
        "random walk": (noise(15, 80).cumsum(), 5),
        "zeros": (np.zeros(9), 2),
        "too many lags": Case(x, 60, raises="lags must be one number from 1 to 59"),
    },
)
plots = [
    method_pair(plot, each(samples, lambda s: (s.design, s.y)), figures=True)
    for plot, samples in (
        (port.plot_residuals, {"plain": PLAIN}),
        (port.plot_diagnostics, {"spoilt": SPOILT, "perfect": PERFECT}),
    )
]

# The alternatives

weighted = method_pair(
    port.weighted_least_squares,
    each(EVERY, lambda s: (s.design, s.y, np.exp(noise(16, len(s.y)))))
    | {"negative weights": Case(X, y, x, raises="one positive number for each row")},
)
refit = method_pair(
    port.refit_without_outliers,
    each(VARYING | {"spoilt": SPOILT}, lambda s: (s.design, s.y)) | {"strict": (X, y, 1.5, 1.5)},
    rules={f"out1.{field}": INDICES for field in ("outliers", "high_leverage", "kept")},
)
_penalised = each(EVERY | {"wide": WIDE}, lambda s: (s.predictors, s.y, 3)) | {
    "no penalty": (COLLINEAR.predictors, COLLINEAR.y, 0),
    "huge penalty": (P, y, 1e9),
    "negative penalty": Case(P, y, -1, raises="penalty must be one number from 0"),
}
ridge = method_pair(port.ridge_regression, _penalised)
lasso = method_pair(
    port.lasso_regression, _penalised | {"one step": Case(P, y, 0.1, 1, raises="did not converge")}
)
absolute = method_pair(
    port.least_absolute_deviations,
    each(EVERY | {"spoilt": SPOILT}, lambda s: (s.design, s.y))
    | {"median": (np.ones(60), y), "one step": Case(X, y, 1, raises="did not converge")},
)
box_cox = method_pair(
    port.box_cox_fit,
    {
        "squares": (P, (y - 20) ** 2),
        "tied": (TIED.predictors, TIED.y),
        "given 0": (P, y, 0),
        "given 0.5": (P, y, 0.5),
        "beyond 5": Case(P, (y - 20) ** (1 / 20), raises="outside -5 to 5"),
        "constant": Case(CONSTANT.predictors, CONSTANT.y, raises="y is constant"),
    },
)
logarithm = method_pair(
    port.log_fit,
    each(NOISY, lambda s: (s.predictors, s.y))
    | {"negative": Case(P, -y, raises="y must be positive")},
)
nonlinear = method_pair(port.nonlinear_least_squares, CURVES)

_subsets = (
    each(VARYING, lambda s: (s.predictors, s.y))
    | {criterion: (P, y, criterion) for criterion in ("aic", "cp", "adjusted_r_squared")}
    | {
        "constant": Case(CONSTANT.predictors, CONSTANT.y, raises="y is constant"),
        "dependent": Case(DEPENDENT.predictors, DEPENDENT.y, raises="rank deficient"),
        "unknown criterion": Case(P, y, "BIC", raises="criterion must be bic, aic"),
    }
)
_too_many = {"21 predictors": Case(noise(17, 60, 21), y, raises="too many subsets")}
selections = [
    method_pair(method, cases, rules={"out1.selected": INDICES})
    for method, cases in (
        (port.forward_selection, _subsets),
        (port.backward_selection, _subsets),
        (port.best_subset_selection, _subsets | _too_many),
    )
]

knn = method_pair(
    port.knn_regression,
    each(NOISY, lambda s: (s.predictors, s.y, s.predictors[:4], 3))
    | {"k beyond the rows": Case(P, y, P, 61, raises="k must be one number from 1 to 60")},
)
knn_errors = method_pair(port.knn_comparison, KNN_PROBLEMS)
knn_plot = method_pair(port.plot_knn_comparison, {"curved": KNN_PROBLEMS["curved"]}, figures=True)
