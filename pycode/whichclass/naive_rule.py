"""The baseline that every classifier must beat."""

from __future__ import annotations

from typing import Any, Self

import numpy as np

from whichclass.bayes import BayesClassifier
from whichclass.column import Array
from whichclass.columns import count_rows, read_columns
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
        if not hasattr(X, "toarray"):  # word counts are never spread out into a table
            X = read_columns(X)
            self._names, self._named = X.names, X.named
        self._learn_priors(*read_classes(y, count_rows(X)))
        return self

    def explain(self, record: Any) -> BayesExplanation:
        """Show the priors, which are all that the rule uses."""
        notes = ["The naive rule ignores every feature."]
        return self._explanation(self._read_record(record), {}, [], notes)

    def _read_new(self, X: Any) -> Any:
        self._check_fitted()
        return X if hasattr(X, "toarray") else super()._read_new(X)

    def _log_products(self, rows: Any) -> Array:
        return np.tile(np.log(self.priors_)[:, None], count_rows(rows))
