"""KNN against the linear fit, on test data."""

import numpy as np
from numpy.typing import ArrayLike

from python_impl._as_vector import as_vector
from python_impl._check_data import check_data
from python_impl._common import Result
from python_impl._first_smallest import first_smallest
from python_impl.knn_regression import knn_regression
from python_impl.predict_intervals import predict_intervals


def knn_comparison(
    X: ArrayLike, y: ArrayLike, X_test: ArrayLike, y_test: ArrayLike, ks: ArrayLike
) -> Result:
    """The mean squared error on test data of KNN, for each k in ks, and of the linear fit.

    The linear fit has an intercept. Fields: ks, knn_mse, linear_mse and best_k.
    """
    X, y = check_data(X, y)
    X_test, y_test = check_data(X_test, y_test)
    ks = as_vector(ks, "ks")
    knn_mse = np.array([np.mean((y_test - knn_regression(X, y, X_test, k)) ** 2) for k in ks])
    line_fit = predict_intervals(np.insert(X, 0, 1, axis=1), y, np.insert(X_test, 0, 1, axis=1))
    return {
        "ks": ks,
        "knn_mse": knn_mse,
        "linear_mse": np.mean((y_test - line_fit["predictions"]) ** 2),
        "best_k": ks[first_smallest(knn_mse)],
    }
