"""Logistic regression by maximum likelihood, with no penalty."""

from typing import Any, Self

import numpy as np

from whichclass.column import Array, listing
from whichclass.columns import Columns
from whichclass.design import Design
from whichclass.model import Classifier, class_index
from whichclass.summary import LogisticSummary
from whichclass.target import warn

_STRIDE = 13
_BLOCK = 4096


def sigmoid(log_odds: Array) -> Array:
    """Turn log-odds into probabilities: 1 / (1 + exp(-log_odds)), without overflow.

    Examples:
        >>> sigmoid(np.log([1, 3])).tolist()
        [0.5, 0.75]
    """
    return 1 / (1 + np.exp(-np.maximum(log_odds, -700)))


class LogisticRegression(Classifier):
    """Predict one of two classes: the log-odds are an intercept plus a coefficient per feature.

    Text and categorical columns become 0/1 terms, compared with their first level in sorted order.

    Args:
        positive: The class whose odds the coefficients describe. Unless you name it, that is the
            second of `classes_`, such as 1, True or "Yes". Predictions are the same either way.

    Attributes:
        intercept_: The log-odds when every term is 0.
        coef_: One coefficient per term. NaN for a constant or collinear term, which is left out.
        terms_: The name of each of those terms.
        odds_ratios_: What the odds are multiplied by when each term rises by 1.
        separated_: Whether the features split some rows' classes perfectly. If so, `fit` warns,
            and the coefficients involved are arbitrarily large.

    Examples:
        The odds are 1 to 1 without a coupon and 3 to 1 with one.

        >>> model = LogisticRegression().fit({"Coupon": [0, 0, 1, 1, 1, 1]}, [0, 1, 0, 1, 1, 1])
        >>> model.odds_ratios_.round(6).tolist()
        [3.0]
    """

    def __init__(self, positive: Any = None) -> None:
        self.positive = positive

    def fit(self, X: Any, y: Any) -> Self:
        """Find the coefficients under which the training classes are most likely."""
        table, classes, codes = self._read_labelled(X, y)
        if len(classes) > 2:
            raise ValueError(
                f"LogisticRegression tells two classes apart, but y has {len(classes):,} "
                f"({listing(classes)}). KNN() and NaiveBayes() take any number."
            )
        at = 1 if self.positive is None else class_index(classes, self.positive, "positive")
        signs = np.where(codes == at, 1.0, -1.0)
        design = Design()
        weights, covariance, deviance, separated = _climb(design.learn(table), signs)
        coef, errors = design.coefficients(weights, covariance)

        separation = ""
        if separated:
            runaway = design.per_range(errors) > 300  # on the log-odds scale, that is no estimate
            errors[runaway] = np.nan
            involved = [design.sources[term] for term in np.flatnonzero(runaway) if term]
            separation = _explain_separation(table, signs, involved)
            warn(separation)
        self._design, self._weights = design, weights if at else -weights
        self._summary = LogisticSummary(
            design, coef, errors, np.bincount(codes), deviance, classes[at], separation
        )
        self.intercept_, self.coef_, self.terms_ = float(coef[0]), coef[1:], design.terms[1:]
        self.odds_ratios_, self.separated_ = self._summary.odds_ratio[1:], separated
        self._learn_classes(classes, codes)
        return self

    def predict_proba(self, X: Any) -> Array:
        """The probability of each class, shape (rows, 2)."""
        table = self._read_new(X)
        log_odds = self._design.combine(table, self._weights)
        return np.column_stack([sigmoid(-log_odds), sigmoid(log_odds)])

    def summary(self) -> LogisticSummary:
        """The coefficients with their standard errors, p-values and odds ratios."""
        self._check_fitted()
        return self._summary


def _deviance(margins: Array) -> float:
    """Minus twice the log-likelihood. A margin is the log-odds of a row's own class."""
    return 2 * float(np.sum(np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)))


def _climb(basis: Array, signs: Array) -> tuple[Array, Array, float, bool]:
    """Newton's method. Returns the weights, their covariance, the deviance, and if it separated."""
    n_rows, size = basis.shape
    weights = np.zeros(size)
    if n_rows > 400 * size:  # a fit to some of the rows saves most of the steps on all of them
        rough, _, _, separated = _climb(np.asfortranarray(basis[::_STRIDE]), signs[::_STRIDE])
        if not separated and _deviance(signs * (basis @ rough)) < _deviance(np.zeros(1)) * n_rows:
            weights = rough
    margins = signs * (basis @ weights)
    deviance, settled, moving = _deviance(margins), False, False
    for _ in range(200):
        wrong = sigmoid(-margins)  # the probability given to the other class
        curvature = _weighted_products(basis, wrong * (1 - wrong))
        covariance = np.linalg.inv(curvature + 1e-15 * curvature.trace() * np.eye(size))
        if settled:
            break
        slope = basis.T @ (signs * wrong)
        step = covariance @ slope
        settled = slope @ step < 1e-10 + 1e-13 * n_rows
        change = signs * (basis @ step)
        # At a true peak the steps shrink to nothing. Under separation the fit stops improving
        # while the log-odds of some rows keep marching off.
        moving = bool((change > 0.1 + 1e-3 * np.abs(margins)).any())
        while (trial := _deviance(margins + change)) > deviance * (1 + 1e-12):
            step, change = step / 2, change / 2  # it overshot
        weights, margins, deviance = weights + step, margins + change, trial
    return weights, covariance, deviance, moving or bool(margins.min() > 0)


def _weighted_products(basis: Array, weights: Array) -> Array:
    """XᵀWX, added up from blocks of rows that fit in the processor's cache."""
    total, roots = np.zeros((basis.shape[1], basis.shape[1])), np.sqrt(weights)
    for start in range(0, len(basis), _BLOCK):
        block = basis[start : start + _BLOCK].T * roots[start : start + _BLOCK]
        total += block @ block.T
    return total


def _explain_separation(table: Columns, signs: Array, involved: list[str]) -> str:
    alone = []
    for column in table:
        first, second = column.values[signs < 0], column.values[signs > 0]
        if column.levels is not None:
            splits = not np.array_equal(np.unique(first), np.unique(second))
        else:
            splits = first.max() <= second.min() or second.max() <= first.min()
        if splits and column.name in involved:
            alone.append(column.name)
    culprits = listing(alone or dict.fromkeys(involved)) or "the features"
    return (
        f"Separation: for some or all rows, the class can be told perfectly from {culprits}. "
        "No coefficient is then large enough, so those estimates, and probabilities of 0 or 1, "
        "should not be trusted. Check for a column that gives the answer away, merge rare "
        "categories, or get more rows."
    )
