"""Linear regression by least squares."""

import math
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from whichclass.column import Array, Column
from whichclass.design import Design
from whichclass.model import Model
from whichclass.summary import LinearSummary

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class LinearRegression(Model):
    """Predict a quantity as an intercept plus a coefficient times each feature.

    Text and categorical columns become 0/1 terms, compared with their first level in sorted order.

    Attributes:
        intercept_: The prediction when every term is 0.
        coef_: One coefficient per term. NaN for a constant or collinear term, which is left out.
        terms_: The name of each of those terms.
        fitted_: The prediction for each training row.
        residuals_: Each training row's actual value minus its prediction.

    Examples:
        >>> model = LinearRegression().fit({"Hours": [1, 2, 3]}, [3, 5, 7])
        >>> round(model.intercept_, 6), model.coef_.round(6).tolist()
        (1.0, [2.0])
    """

    _kind = "regressor"

    def fit(self, X: Any, y: Any) -> Self:
        """Find the coefficients that make the sum of squared residuals smallest."""
        table, target = self._read_training(X, y)
        actual = _quantities(target)
        design = Design()
        basis = design.learn(table)
        inverse = np.linalg.inv(basis.T @ basis)
        mean = actual.mean()
        weights = inverse @ (basis.T @ (actual - mean))
        weights[0] += mean / basis[0, 0]  # the first column is constant
        fitted = basis @ weights
        residuals = actual - fitted
        df = len(actual) - len(weights)
        sigma = math.sqrt(residuals @ residuals / df) if df else math.nan
        coef, errors = design.coefficients(weights, inverse)

        self._design, self._weights = design, weights
        self._summary = LinearSummary(design, coef, sigma * errors, actual, sigma)
        self.intercept_, self.coef_, self.terms_ = float(coef[0]), coef[1:], design.terms[1:]
        self.fitted_, self.residuals_ = fitted, residuals
        return self

    def predict(self, X: Any) -> Array:
        """The predicted quantity for each row."""
        table = self._read_new(X)
        return self._design.combine(table, self._weights)

    def score(self, X: Any, y: Any) -> float:
        """R² on these rows: 1 is perfect, and 0 is no better than their mean."""
        predicted = self.predict(X)
        return r_squared(_quantities(self._read_answers(X, y, len(predicted))), predicted)

    def summary(self) -> LinearSummary:
        """The coefficients with their standard errors and p-values, and R²."""
        self._check_fitted()
        return self._summary

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw residuals against fitted values. A bend or a funnel means a poor model."""
        from whichclass import plot

        return plot.residuals(self.fitted_, self.residuals_, ax)


def r_squared(actual: Array, predicted: Array) -> float:
    """The share of the variation in `actual` that is explained. NaN if there is none to explain."""
    unexplained = np.mean((actual - predicted) ** 2)
    return float(1 - unexplained / actual.var()) if np.ptp(actual) else math.nan


def _quantities(target: Column) -> Array:
    return target.numbers("To predict a class, use LogisticRegression(), KNN() or NaiveBayes().")
