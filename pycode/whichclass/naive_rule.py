"""The baseline that every classifier must beat."""

from __future__ import annotations

from typing import Any, Self

import numpy as np

from whichclass.bayes import BayesClassifier
from whichclass.column import Array
from whichclass.columns import count_columns, count_rows, is_single_value
from whichclass.explanations import BayesExplanation
from whichclass.target import read_classes


class NaiveRule(BayesClassifier):
    """Ignore the features and always predict the commonest class.

    Its probabilities are the classes' shares of the training rows: a prior with no evidence.

    Examples:
        >>> rule = NaiveRule().fit({"Age": [20, 30, 50, 60]}, ["No", "No", "No", "Yes"])
        >>> rule.predict({"Age": 60}).tolist(), rule.predict_proba({"Age": 60}).tolist()
        (['No'], [[0.75, 0.25]])
    """

    priors = None

    def fit(self, X: Any, y: Any) -> Self:
        """Count the classes."""
        self._forget()
        self._learn_priors(*read_classes(y, count_rows(X)))
        self._is_table = not _is_flat(X) and count_columns(X) > 1
        return self

    def predict_proba(self, X: Any) -> Array:
        """The classes' shares of the training rows, repeated for each row."""
        return np.tile(self.priors_, (self._read_new(X), 1))

    def explain(self, record: Any) -> BayesExplanation:
        """Show the priors, which are all that the rule uses."""
        return self._explanation(1, {}, [], ["The naive rule ignores every feature."])

    def _read_new(self, X: Any) -> Any:
        """Only the number of rows matters, so any kind of X will do, even messages."""
        self._check_fitted()
        n_rows = 1 if is_single_value(X) or (self._is_table and _is_flat(X)) else count_rows(X)
        if n_rows == 0:
            raise ValueError("X is empty. Give at least one row; check any filter.")
        return n_rows

    def _log_likelihood(self, rows: int) -> Array:
        return np.zeros((len(self.classes_), rows))


def _is_flat(X: Any) -> bool:
    """Whether X is a plain run of values: one column in `fit`, or one record of a table."""
    if hasattr(X, "shape"):
        return len(X.shape) == 1
    return isinstance(X, list | tuple) and len(X) > 0 and is_single_value(X[0])
