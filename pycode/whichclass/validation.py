"""Cross-validation: score every row with a model that never saw it."""

from __future__ import annotations

from typing import Any

import numpy as np

from whichclass.column import Array
from whichclass.folds import Folds
from whichclass.model import class_index
from whichclass.report import Report, Table

_MOST_FOLDS_SHOWN = 20


def cross_validate(
    model: Any,
    X: Any,
    y: Any,
    folds: Any = 10,
    metric: str = "accuracy",
    seed: int | None = 1,
    positive: Any = None,
) -> CrossValidation:
    """Hold out each fold in turn, fit a fresh copy of the model on the rest, and score the fold.

    Everything the model learns, scaling and vocabulary included, is learned again in each round.

    Args:
        model: Any model, including a scikit-learn model or pipeline. It is left as it is.
        X: The features of the training rows.
        y: Their classes.
        folds: How many folds (each gets its share of every class), or a fold for each row.
        metric: `"accuracy"`, `"auc"`, `"kappa"`, `"sensitivity"`, `"specificity"`, `"precision"`,
            `"f1"` or `"balanced_accuracy"`. For a regression, `"rmse"`, `"mae"` or `"r2"`.
        seed: The same seed gives the same folds on every computer.
        positive: The class you are looking for. It is 1 or True unless you name another.

    Examples:
        >>> from whichclass import KNN
        >>> ages, enrolled = [20, 25, 38, 40, 55, 60], [0, 0, 0, 1, 1, 1]
        >>> result = cross_validate(KNN(k=1), ages, enrolled, folds=[1, 2, 3, 1, 2, 3])
        >>> result.scores.tolist(), result.out_of_fold.tolist()
        ([0.5, 1.0, 0.5], [0.0, 0.0, 1.0, 0.0, 1.0, 1.0])
    """
    plan = Folds(model, X, y, folds, metric, seed, positive)
    plan.check_k(model)
    scores, rows, predicted, probabilities = [], [], [], []
    for fitted, held_out, new_rows in plan.rounds(model):
        labels, shares = plan.answers(fitted, new_rows)
        scores.append(plan.score(fitted, held_out, labels, shares))
        rows.append(held_out)
        predicted.append(labels)
        if shares is not None:
            probabilities.append(plan.widen(fitted, shares))
    original_order = np.concatenate(rows).argsort()
    return CrossValidation(
        plan,
        np.array(scores),
        np.concatenate(predicted)[original_order],
        np.concatenate(probabilities)[original_order] if probabilities else None,
    )


class CrossValidation(Report):
    """How a model did on rows that it had not seen.

    Attributes:
        scores: The metric in each fold.
        mean: Their mean.
        sd: Their standard deviation.
        metric: The metric's name.
        fold: Each row's fold, from 0. Pass it as `folds` to compare models on the same folds.
        predicted: Each row's prediction from the round in which it was held out.
        probabilities: Likewise its probabilities, shape (rows, classes).
        classes: The class of each column of `probabilities`.
    """

    def __init__(
        self, plan: Folds, scores: Array, predicted: Array, probabilities: Array | None
    ) -> None:
        self.scores, self.predicted, self.probabilities = scores, predicted, probabilities
        self.metric, self.fold, self.classes = plan.metric, plan.fold, plan.classes
        self.mean, self.sd = float(plan.average(scores)), spread(scores)
        self._positive = plan.positive

    @property
    def out_of_fold(self) -> Array:
        """Each row's held-out probability of the positive class: honest scores for a cutoff."""
        if self.classes is None or self.probabilities is None:
            return self.predicted
        return self.probabilities[:, class_index(self.classes, self._positive, "positive")]

    def tables(self) -> list[Table]:
        """Each fold's score, and their mean."""
        sizes = np.bincount(self.fold)
        rows: list[list[Any]] = [
            [str(at + 1), sizes[at], score] for at, score in enumerate(self.scores)
        ]
        rows = rows if len(rows) <= _MOST_FOLDS_SHOWN else []
        rows += [["Mean", None, self.mean], ["Standard deviation", None, self.sd]]
        title = f"{len(sizes):,}-fold cross-validation"
        return [Table(title, ["Fold", "Rows held out", heading(self.metric)], rows)]


def spread(scores: Array) -> float:
    """The n-1 standard deviation of the folds' scores that are defined."""
    defined = scores[~np.isnan(scores)]
    return float(defined.std(ddof=1)) if len(defined) > 1 else np.nan


def heading(metric: str) -> str:
    """A metric's name as a table shows it."""
    return metric.upper() if len(metric) <= 4 else metric.replace("_", " ").capitalize()
