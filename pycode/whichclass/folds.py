"""The rounds of a cross-validation: which rows train, which are held out, and how they score."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from whichclass.column import Array, listing
from whichclass.columns import check_same_rows, count_rows, read_columns, take_rows
from whichclass.confusion_matrix import Confusion
from whichclass.knn import KNN, check_k
from whichclass.linear import r_squared
from whichclass.model import Model, class_index, clone
from whichclass.naive_rule import NaiveRule
from whichclass.scores import Ranking, Scored
from whichclass.split import assign_folds
from whichclass.target import check_pairing, read_classes, read_target, warn

_ABOUT_ONE_CLASS = ["auc", "sensitivity", "recall", "specificity", "precision", "f1"]
_FOR_CLASSES = ["accuracy", "kappa", "balanced_accuracy", *_ABOUT_ONE_CLASS]
_FOR_QUANTITIES = ["rmse", "mae", "r2"]
_OTHER_NAMES = {"roc": "auc", "roc_auc": "auc"}  # caret's and scikit-learn's
LOWER_IS_BETTER = ["rmse", "mae"]


class Folds:
    """The data, read once, with a fold for each row and a way to score a fold."""

    def __init__(
        self, model: Any, X: Any, y: Any, folds: Any, metric: str, seed: int | None, positive: Any
    ) -> None:
        model = clone(model)
        n_rows = count_rows(X)
        target = read_target(y, n_rows)
        check_same_rows({"folds": folds, "X": X, "y": y})
        self._X = X
        if isinstance(model, Model) and not (isinstance(model, NaiveRule) or hasattr(X, "toarray")):
            self._X = read_columns(X)
            check_pairing(X, y, self._X, target)
        elif hasattr(X, "columns") and target.name in X.columns:
            check_pairing(X, y, read_columns(X), target)

        regression = not hasattr(model, "predict_proba") and not _says_classifier(model)
        self.metric = _read_metric(metric, _FOR_QUANTITIES if regression else _FOR_CLASSES)
        if regression:
            self.classes = None
            self._y = self._actual = target.numbers("A regression needs numbers as its target.")
        else:
            self.classes, self._actual = read_classes(target, n_rows)
            self._y = self.classes[self._actual]
            self._place = {label: at for at, label in enumerate(self.classes.tolist())}
            if positive is not None or self.metric in _ABOUT_ONE_CLASS:
                self._positive = class_index(self.classes, positive, "positive")
        self.positive = positive
        groups = np.zeros(n_rows, dtype=np.intp) if regression else self._actual
        self.fold = assign_folds(folds, groups, seed)
        self.sizes = np.bincount(self.fold)
        self._check_classes()

    def check_k(self, model: Any) -> None:
        """Refuse, before any work, a k that some training fold is too small for."""
        if isinstance(model, KNN):
            check_k(model.k, len(self.fold) - int(self.sizes.max()), "the smallest training fold")

    def rounds(self, model: Any) -> Iterator[tuple[Any, Array, Any]]:
        """For each fold: a copy of `model` fitted without it, its row numbers, and its rows."""
        for fold in range(len(self.sizes)):
            train, held_out = np.flatnonzero(self.fold != fold), np.flatnonzero(self.fold == fold)
            fitted = clone(model)
            fitted.fit(take_rows(self._X, train), self._y[train])
            yield fitted, held_out, take_rows(self._X, held_out)

    def answers(self, fitted: Any, X: Any) -> tuple[Array, Array | None]:
        """A fitted model's predictions and, if it has them, its probabilities."""
        if isinstance(fitted, KNN):
            return fitted.predict_each_k(X, [fitted.k])[0]
        has_probabilities = hasattr(fitted, "predict_proba")
        return fitted.predict(X), fitted.predict_proba(X) if has_probabilities else None

    def widen(self, fitted: Any, probabilities: Array) -> Array:
        """Give probability 0 to any class that a training fold happened to lack."""
        if probabilities.shape[1] == len(self._place):
            return probabilities
        wide = np.zeros((len(probabilities), len(self._place)))
        wide[:, [self._place[label] for label in fitted.classes_.tolist()]] = probabilities
        return wide

    def score(
        self, fitted: Any, rows: Array, predicted: Array, probabilities: Array | None
    ) -> float:
        """The metric on one fold, or NaN where it is undefined."""
        actual = self._actual[rows]
        if self.classes is None:
            return _score_quantity(self.metric, actual, predicted)
        if self.metric == "accuracy":
            return int(np.count_nonzero(predicted == self._y[rows])) / len(rows)
        if self.metric == "auc":
            if probabilities is None:
                raise ValueError('metric="auc" needs a model that has predict_proba.')
            scores = self.widen(fitted, probabilities)[:, self._positive]
            return Ranking(Scored(actual == self._positive, scores)).auc()
        size = len(self.classes)
        cells = np.searchsorted(self.classes, predicted) * size + actual
        table = np.bincount(cells, minlength=size * size).reshape(size, size)
        positive = self._positive if self.metric in _ABOUT_ONE_CLASS else None
        result = Confusion(table, list(range(size)), positive)
        if self.metric == "balanced_accuracy":
            return float(np.nanmean(result.sensitivity))
        if self.metric == "f1" and result.true_positives == 0 < result.false_negatives:
            return 0.0  # leaving out a fold that found nobody would flatter the mean
        return float(getattr(result, self.metric))

    def average(self, scores: Array) -> Array:
        """The mean over folds (the last axis), leaving out folds where the metric is undefined."""
        defined = ~np.isnan(scores)
        if not defined.any():
            raise ValueError(
                f"{self.metric} is undefined in every fold: there is nothing to divide by. "
                "Use fewer folds or another metric."
            )
        if not defined.all():
            warn(f"{self.metric} is undefined in some folds, which are left out of the mean.")
        with np.errstate(invalid="ignore"):
            return np.nansum(scores, axis=-1) / defined.sum(axis=-1)

    def _check_classes(self) -> None:
        if self.classes is None:
            return
        size = len(self.classes)
        held_out = np.bincount(self.fold * size + self._actual, minlength=len(self.sizes) * size)
        held_out = held_out.reshape(-1, size)
        trained_on = held_out < held_out.sum(axis=0)
        if trained_on.sum(axis=1).min() < 2:
            raise ValueError(
                f"All the rows of class {listing(self.classes[~trained_on.all(axis=0)])} are in "
                "one fold, so that round would learn from one class only. Each class needs rows "
                "in at least two folds."
            )
        if self.metric == "auc":
            positives = held_out[:, self._positive]
            if not ((positives > 0) & (positives < self.sizes)).all():
                rarer = min(positives.sum(), len(self.fold) - positives.sum())
                raise ValueError(
                    f"AUC needs positives and negatives in every fold, and the rarer kind has "
                    f"{rarer} row(s). Give folds a count of at most {rarer}."
                )


def _says_classifier(model: Any) -> bool:
    tags = getattr(model, "__sklearn_tags__", None)
    return not isinstance(model, Model) and bool(tags and tags().estimator_type == "classifier")


def _read_metric(metric: Any, choices: list[str]) -> str:
    name = metric.lower() if isinstance(metric, str) else ""
    name = _OTHER_NAMES.get(name, name)
    if name not in choices:
        about_distance = "manhattan" in str(metric) or "euclidean" in str(metric)
        hint = ' To tune the distance, use grid={"metric": ["euclidean", "manhattan"]}.'
        raise ValueError(
            f"metric says how to score each fold. For this model use one of "
            f"{listing(choices, 20)}, not {metric!r}.{hint * about_distance}"
        )
    return name


def _score_quantity(metric: str, actual: Array, predicted: Array) -> float:
    errors = actual - predicted
    if metric == "mae":
        return float(abs(errors).mean())
    if metric == "rmse":
        return float(np.sqrt((errors**2).mean()))
    return r_squared(actual, predicted)
