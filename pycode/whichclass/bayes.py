"""Bayes' rule, shared by both kinds of Naive Bayes: prior × likelihoods, scaled to add up to 1."""

from __future__ import annotations

from typing import Any

import numpy as np

from whichclass.column import Array, listing, name_rows
from whichclass.explanations import BayesExplanation
from whichclass.model import Classifier, shares
from whichclass.report import Table, number
from whichclass.target import warn


class BayesClassifier(Classifier):
    """A classifier that multiplies a prior by likelihoods. It adds logs, so nothing underflows.

    Attributes:
        priors_: The prior of each class.
    """

    priors: Any
    priors_: Array

    def predict_proba(self, X: Any) -> Array:
        """The posterior probability of each class, shape (rows, classes)."""
        return self._posterior(self._read_new(X))[1]

    def _log_products(self, rows: Any) -> Array:
        """The log of the prior times each row's likelihoods, shape (classes, rows)."""
        raise NotImplementedError

    def _never_seen(self, rows: Any, row: int) -> list[str]:
        """The values in one row that have likelihood 0 in some class."""
        raise NotImplementedError

    def _posterior(self, rows: Any) -> tuple[Array, Array]:
        """The log products, shape (classes, rows), and the posteriors, shape (rows, classes)."""
        scores = log_products = self._log_products(rows)
        ruled_out = scores.max(axis=0) == -np.inf
        if ruled_out.any():
            values = ", ".join(self._never_seen(rows, int(ruled_out.argmax()))[:10])
            warn(
                f"Every class gets probability 0 in {name_rows(ruled_out)}, because each of these "
                f"never occurred in one of the classes: {values}. The priors are returned "
                "instead. Use smoothing=1, so that one zero cannot erase a class."
            )
            scores = np.where(ruled_out, log(self.priors_)[:, None], scores)
        return log_products, shares(np.exp(scores - scores.max(axis=0)).T)

    def _learn_priors(self, classes: Array, codes: Array) -> None:
        self.priors_ = _read_priors(self.priors, classes.tolist(), np.bincount(codes))
        self._learn_classes(classes, codes)

    def _prior_table(self) -> Table:
        rows = zip(map(str, self.classes_), self.class_counts_, self.priors_, strict=True)
        notes = [] if self.priors is None else ["These priors were given, not counted."]
        return Table("Priors", ["Class", "Rows", "Prior"], rows, notes)

    def _explanation(
        self, record: Any, likelihoods: dict[str, Array], working: list[list[str]], notes: list[str]
    ) -> BayesExplanation:
        log_products, probabilities = self._posterior(record)
        total = self.class_counts_.sum()
        priors = [
            fraction(count, total) if self.priors is None else number(prior)
            for count, prior in zip(self.class_counts_, self.priors_, strict=True)
        ]
        if log_products.max() == -np.inf:
            notes = [*notes, "Every product is 0, so the priors stand in. Use smoothing=1."]
        return BayesExplanation(
            classes=self.classes_,
            priors=self.priors_,
            likelihoods=likelihoods,
            log_products=log_products[:, 0],
            probabilities=probabilities[0],
            winner=int(self._most_probable(probabilities)[0]),
            working=[["Prior", *priors], *working],
            notes=notes,
        )


def log(probabilities: Array) -> Array:
    """The logarithm, where a true zero becomes minus infinity without complaint."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def fraction(count: float, total: float, add_above: float = 0, add_below: float = 0) -> str:
    """Write out a count over a total, with any smoothing.

    Examples:
        >>> fraction(2, 3), fraction(2, 3, 1, 2)
        ('2/3 = 0.667', '(2+1)/(3+2) = 0.600')
    """
    value = number((count + add_above) / (total + add_below))
    if add_below:
        return f"({count:.10g}+{add_above:g})/({total:.10g}+{add_below:.7g}) = {value}"
    return f"{count:.10g}/{total:.10g} = {value}"


def _read_priors(priors: Any, classes: list[Any], counts: Array) -> Array:
    if priors is None:
        return counts / counts.sum()
    example = dict.fromkeys(classes, round(1 / len(classes), 3))
    problem = ValueError(
        f"priors must give each class ({listing(classes)}) a probability, and they must add up "
        f"to 1, as in priors={example}. Got {priors!r}."
    )
    if hasattr(priors, "items"):
        by_class = dict(priors.items())
        if set(by_class) != set(classes):
            raise problem
        priors = [by_class[label] for label in classes]
    try:
        values = np.array(priors, dtype=float)
    except (TypeError, ValueError):
        raise problem from None
    # Thirds typed as 0.333 are close enough.
    if values.shape != counts.shape or not (values.min() >= 0 and abs(values.sum() - 1) < 0.005):
        raise problem
    return values / values.sum()
