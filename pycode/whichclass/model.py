"""What every model shares, including the habits that let it work inside scikit-learn."""

from __future__ import annotations

import copy
import inspect
import math
from collections.abc import Sequence
from numbers import Real
from typing import Any, Self, TypeVar

import numpy as np

from whichclass.column import Array, Column, listing
from whichclass.columns import Columns, check_same_rows, count_rows, match_columns, read_columns
from whichclass.labels import classes_of, respelled
from whichclass.target import check_pairing, read_classes, read_target, warn

AnyModel = TypeVar("AnyModel")


class NotFittedError(ValueError, AttributeError):
    """A model was used before `fit`."""


class Model:
    """Settings go to `__init__` and are stored untouched. What `fit` learns ends in `_`."""

    _kind: str | None = None  # what scikit-learn calls this kind of model

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name."""
        code = getattr(type(self).__init__, "__code__", None)
        names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount] if code else ()
        return {name: getattr(self, name) for name in names}

    def set_params(self, **params: Any) -> Self:
        """Change settings. The model must then be fitted again."""
        known = self.get_params()
        if unknown := [name for name in params if name not in known]:
            raise ValueError(
                f"{type(self).__name__} has no setting {listing(unknown)}. "
                f"Its settings are: {listing(known) or 'none'}."
            )
        if params:
            self._forget()
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        declared = inspect.signature(type(self)).parameters
        changed = [
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if repr(value) != repr(declared[name].default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __getattr__(self, name: str) -> Any:
        if _is_learned(name):
            self._check_fitted()
        raise AttributeError(
            f"{type(self).__name__} has no attribute {name!r}.", name=name, obj=self
        )

    def __sklearn_is_fitted__(self) -> bool:
        return any(_is_learned(name) for name in vars(self))

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # only scikit-learn calls this

        return utils.Tags(
            estimator_type=self._kind,
            target_tags=utils.TargetTags(required=self._kind is not None),
            classifier_tags=utils.ClassifierTags() if self._kind == "classifier" else None,
            regressor_tags=utils.RegressorTags() if self._kind == "regressor" else None,
        )

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(
                f"This {type(self).__name__} has not learned anything yet. Call .fit(X, y) first."
            )

    def _forget(self) -> None:
        for name in [name for name in vars(self) if _is_learned(name)]:
            delattr(self, name)

    def _read_training(self, X: Any, y: Any) -> tuple[Columns, Column]:
        """Start a fit: forget the last one, and check the features and the target."""
        self._forget()
        table = read_columns(X)
        target = read_target(y, table.n_rows)
        check_pairing(X, y, table, target)
        self._names, self._named = table.names, table.named
        return table, target

    def _read_answers(self, X: Any, y: Any, n_rows: int) -> Column:
        """The right answers for the rows of `X`."""
        check_same_rows({"X": X, "y": y})
        return read_target(y, n_rows)

    def _read_new(self, X: Any) -> Columns:
        """New rows or one record, in the order of the training columns."""
        self._check_fitted()
        return match_columns(X, self._names, self._named)

    def _read_record(self, record: Any) -> Any:
        table = self._read_new(record)
        if count_rows(table) != 1:
            raise ValueError(
                f"explain() takes one record, but got {count_rows(table):,} rows. "
                "Pick one, as in X.iloc[0]."
            )
        return table

    @property
    def feature_names_in_(self) -> Array:
        """The columns the model learned from."""
        self._check_fitted()
        return np.array(self._names, dtype=object)

    @property
    def n_features_in_(self) -> int:
        """How many columns the model learned from."""
        return len(self.feature_names_in_)


class Classifier(Model):
    """A model that predicts a class.

    Attributes:
        classes_: The classes, sorted: the order of the columns of `predict_proba`.
        class_counts_: The number of training rows in each class.
    """

    _kind = "classifier"
    classes_: Array
    class_counts_: Array

    def predict_proba(self, X: Any) -> Array:
        """The probability of each class, shape (rows, classes)."""
        raise NotImplementedError

    def predict(self, X: Any) -> Array:
        """The most probable class of each row. A tie goes to the commoner class, then the first."""
        return self.classes_[self._most_probable(self.predict_proba(X))]

    def probability(self, X: Any, of: Any = None) -> Array:
        """The probability of one class for each row: the scores for a cutoff, `roc` or `gains`.

        Args:
            X: New rows, or one record.
            of: The class. It may be left out when the classes are 0 and 1, or False and True.
        """
        return self.predict_proba(X)[:, class_index(self.classes_, of, "of")]

    def score(self, X: Any, y: Any) -> float:
        """Accuracy: the share of rows predicted correctly."""
        predicted = self.predict(X)
        actual, codes = classes_of(self._read_answers(X, y, len(predicted)), "y")
        known = self.classes_.tolist()
        if unknown := [label for label in actual.tolist() if label not in known]:
            both = f"The model predicts {listing(known)}, but y holds {listing(actual)}."
            if isinstance(unknown[0], str) != isinstance(known[0], str):
                raise ValueError(f"{both} One is text and the other is not: use the same labels.")
            if respelled(known, unknown) or len(actual) == len(known) == 2:
                raise ValueError(f"{both} Use the same labels as in fit().")
            warn(f"{both} Rows of a class that it never saw count as mistakes.")
        return float(np.mean(actual[codes] == predicted))

    def _learn_classes(self, classes: Array, codes: Array) -> None:
        """Call this last in `fit`, so that a fit that fails leaves the model unfitted."""
        self.classes_, self.class_counts_ = classes, np.bincount(codes)

    def _read_labelled(self, X: Any, y: Any) -> tuple[Columns, Array, Array]:
        """Start a fit. Returns the features, the classes and each row's place among them."""
        table, target = self._read_training(X, y)
        return table, *read_classes(target, table.n_rows)

    def _most_probable(self, probabilities: Array) -> Array:
        best = probabilities.max(axis=1, keepdims=True)
        return self._commonest(probabilities >= best * (1 - 1e-12))

    def _commonest(self, tied: Array) -> Array:
        """Of each row's tied classes, the one with most training rows, then the first."""
        return (tied * self.class_counts_).argmax(axis=1)


def clone(model: AnyModel) -> AnyModel:
    """An unfitted model with the same settings. scikit-learn's models and pipelines work too."""
    if isinstance(model, type):
        raise TypeError(f"Make the model first, with brackets: {model.__name__}().")
    if isinstance(model, Model):
        return type(model)(**copy.deepcopy(model.get_params()))
    if hasattr(model, "__sklearn_clone__"):
        return model.__sklearn_clone__()
    if not hasattr(model, "fit"):
        raise TypeError(f"The first argument must be a model such as KNN(), not {model!r:.40}.")
    return copy.deepcopy(model)


def class_index(classes: Array, label: Any, argument: str) -> int:
    """Where `label` stands among the classes. Only 1 or True may go unnamed."""
    names = classes.tolist()
    if label is None and names == [0, 1]:
        return 1
    if label is None:
        raise ValueError(
            f"Say which class you mean, as in {argument}={names[-1]!r}. "
            f"The classes are {listing(names)}."
        )
    if label not in names:
        raise ValueError(f"{argument}={label!r} is not one of the classes: {listing(names)}.")
    return names.index(label)


def shares(amounts: Array) -> Array:
    """Scale each row to add up to 1.

    A share that misses a round figure only through rounding is put back on it, because
    0.5000000000000001 would pass a cutoff of 0.5.

    Examples:
        >>> shares(np.array([[0.1 + 0.2, 0.3]])).tolist()
        [[0.5, 0.5]]
    """
    raw = amounts / amounts.sum(axis=1, keepdims=True)
    rounded = raw.round(4)
    np.copyto(raw, rounded, where=np.square(raw - rounded) < 1e-26 * rounded * (1 - rounded))
    return raw


def check_choice(name: str, value: Any, choices: Sequence[Any]) -> None:
    """Refuse a setting that is not one of `choices`."""
    if np.ndim(value) or value not in choices:
        raise ValueError(f"{name} must be one of {listing(choices, 20)}, not {value!r}.")


def check_number(name: str, value: Any, least: float, whole: bool = False) -> None:
    """Refuse a setting that is not a finite number of at least `least`."""
    number = float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    if not least <= number < math.inf or (whole and number % 1):
        kind = "whole number" if whole else "number"
        raise ValueError(f"{name} must be a {kind}, {least:g} or more, not {value!r}.")


def _is_learned(name: str) -> bool:
    return name.endswith("_") and not name.startswith("_")
