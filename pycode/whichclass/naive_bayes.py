"""Naive Bayes on a table: the prior times one likelihood for each feature.

    product(class) = P(class) × P(feature 1 | class) × P(feature 2 | class) × ...
    P(class | record) = product(class) / the sum of every class's product

Each P(feature | class) comes from `likelihoods.py`, and `bayes.py` does the division.
"""

from __future__ import annotations

from typing import Any, Self

import numpy as np

from whichclass.bayes import BayesClassifier, log
from whichclass.column import Array, listing
from whichclass.columns import Columns
from whichclass.explanations import BayesExplanation
from whichclass.likelihoods import Counted, Density, Likelihood
from whichclass.model import check_choice, check_number
from whichclass.report import Tables


class NaiveBayes(BayesClassifier):
    """Classify by Bayes' rule, treating the features as independent within each class.

    Text, categorical and True/False columns are counted, and numbers get a density, so a table
    needs no encoding. A missing value is skipped. So is a category that the training rows never
    had, with a warning.

    Args:
        smoothing: Added to every count. With 0, a true zero stays zero.
        density: `"normal"` for a bell curve in each class, or `"kernel"` to follow the data.
        categorical: Names (or positions) of columns of numbers that are really categories.
        priors: A probability for each class, as a dict or in the order of `classes_`. By default,
            the classes' shares of the training rows.
        m: Use the m-estimate, (count + m × p) / (rows + m), in place of `smoothing`.
        p: The m-estimate's guess at each likelihood. By default, 1 / the number of levels.
        bandwidth_factor: Multiplies a kernel's bandwidth, like R's `adjust`. Larger is smoother.

    Attributes:
        likelihoods_ (dict[str, Likelihood]): What was learned about each feature. Call one with
            some values to get their likelihoods in each class.

    Examples:
        >>> people = {
        ...     "Education": ["College"] * 3 + ["High School"] * 3,
        ...     "Marital": ["Married", "Married", "Single", "Single", "Single", "Married"],
        ... }
        >>> model = NaiveBayes().fit(people, [0, 0, 0, 1, 1, 1])
        >>> model.explain({"Education": "High School", "Marital": "Single"})
        Prior × likelihoods, for each class
                                                   0                    1
        Prior                            3/6 = 0.500          3/6 = 0.500
        Education = High School  (0+1)/(3+2) = 0.200  (3+1)/(3+2) = 0.800
        Marital = Single         (1+1)/(3+2) = 0.400  (2+1)/(3+2) = 0.600
        Product                               0.0400                0.240
        Posterior                              14.3%                85.7%
        Prediction: 1.
    """

    def __init__(
        self,
        smoothing: float = 1,
        density: str = "normal",
        categorical: Any = None,
        priors: Any = None,
        m: float | None = None,
        p: float | None = None,
        bandwidth_factor: float = 1,
    ) -> None:
        self.smoothing, self.density, self.categorical = smoothing, density, categorical
        self.priors, self.m, self.p, self.bandwidth_factor = priors, m, p, bandwidth_factor

    def fit(self, X: Any, y: Any) -> Self:
        """Count the categories and fit the curves, class by class."""
        table, classes, codes = self._read_labelled(X, y)
        self._check_settings()
        declared = self._declared_categories(table.names)
        members = [np.flatnonzero(codes == at) for at in range(len(classes))]
        factor = self.bandwidth_factor if self.density == "kernel" else None
        likelihoods: dict[str, Likelihood] = {
            column.name: Counted(column, classes, codes, self.smoothing, self.m, self.p)
            if column.levels is not None or column.name in declared
            else Density(column, classes, members, factor)
            for column in table
        }
        self._learn_priors(classes, codes)
        self.likelihoods_ = likelihoods
        return self

    def _log_products(self, rows: Columns) -> Array:
        """Prior × likelihood × likelihood × ..., by adding logs so that nothing shrinks to 0."""
        log_prior = log(self.priors_)[:, None]
        log_likelihood = np.zeros((len(self.classes_), rows.n_rows))
        for feature in rows:
            log_likelihood += self.likelihoods_[feature.name].log_likelihood(feature)
        return log_prior + log_likelihood

    def summary(self) -> Tables:
        """The priors and every feature's table: all that the model has learned."""
        return Tables(self._prior_table(), *(each.table() for each in self.likelihoods_.values()))

    def explain(self, record: Any) -> BayesExplanation:
        """Show a record's prior, each likelihood with its counts, the product and the posterior."""
        table = self._read_record(record)
        likelihoods, working, notes = {}, [], []
        for column in table:
            feature, value = self.likelihoods_[column.name], column.value(0)
            if cells := feature.working(column):
                likelihoods[column.name] = np.exp(feature.log_likelihood(column)[:, 0])
                shown = f"{value:.7g}" if isinstance(value, float) else value
                working.append([f"{column.name} = {shown}", *cells])
            elif value is None:
                notes.append(f"{column.name} is missing, so it is skipped.")
            else:
                notes.append(f"{column.name} is skipped: training says nothing about {value!r}.")
        return self._explanation(table, likelihoods, working, notes)

    def _never_seen(self, rows: Columns, row: int) -> list[str]:
        return [
            f"{column.name} = {column.value(row)!r}"
            for column in rows
            if self.likelihoods_[column.name].log_likelihood(column)[:, row].min() == -np.inf
        ]

    def _declared_categories(self, names: list[str]) -> set[str]:
        given = [] if self.categorical is None else self.categorical
        given = [given] if isinstance(given, str | int) else list(given)
        if len(given) == len(names) and all(isinstance(item, bool | np.bool_) for item in given):
            return {name for name, chosen in zip(names, given, strict=True) if chosen}
        by_key = {str(at): name for at, name in enumerate(names)} | {name: name for name in names}
        if unknown := [item for item in given if str(item) not in by_key]:
            raise ValueError(
                f"categorical lists {listing(unknown)}, but the columns are {listing(names, 20)}."
            )
        return {by_key[str(item)] for item in given}

    def _check_settings(self) -> None:
        check_number("smoothing", self.smoothing, least=0)
        check_choice("density", self.density, ["normal", "kernel"])
        check_number("bandwidth_factor", self.bandwidth_factor, least=1e-6)
        if self.m is not None:
            check_number("m", self.m, least=0)
        if self.p is not None:
            check_number("p", self.p, least=0)
            if self.m is None or not 0 < self.p <= 1:
                raise ValueError("p is a probability above 0, and needs m: as in m=2, p=0.5.")
