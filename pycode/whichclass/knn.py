"""k-nearest neighbours: find the most similar training rows and let them vote.

    distance = √(gap₁² + gap₂² + ...), with each gap measured in standard deviations
    P(class) = that class's votes among the k nearest rows / all their votes

`KNN.explain` finds one record's neighbours the plain way: measure, sort, take k. For many records
at once, `neighbours.py` finds the same ones faster.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Self

import numpy as np

from whichclass.column import Array, name_rows
from whichclass.columns import Columns
from whichclass.explanations import NeighbourExplanation
from whichclass.model import Classifier, check_choice, check_number, shares
from whichclass.neighbours import TIE, Voters
from whichclass.scaling import mean_and_sd, power_of_two

_NEEDS_NUMBERS = (
    "kNN measures distances, so it needs numbers. Leave the column out, turn it into 0/1 "
    "columns with pd.get_dummies(), or use NaiveBayes(), which takes categories as they are."
)
_TOO_FAR = 1e30  # in standard deviations: well short of where squares overflow


def distance(first: Iterable[Array], second: Iterable[Array], units: Array, metric: str) -> Array:
    """The distances between two sets of points, each given one feature at a time.

    Subtracting before dividing keeps equal gaps equal, however large the values are.

    Examples:
        >>> origin, corner, units = np.zeros((2, 1)), np.array([[3.0], [4.0]]), np.ones(2)
        >>> [distance(origin, corner, units, metric) for metric in ("euclidean", "manhattan")]
        [array([5.]), array([7.])]
    """
    gaps = ((one - other) / unit for one, other, unit in zip(first, second, units, strict=True))
    if metric == "euclidean":
        return np.sqrt(sum(gap * gap for gap in gaps))
    return np.asarray(sum(abs(gap) for gap in gaps))


def vote_weight(apart: Array, nearest_apart: Array, weights: str) -> Array | float:
    """One vote each, or 1 / distance. In that case an exact match leaves nothing for the rest."""
    if weights == "uniform":
        return 1.0
    exact = apart == 0
    return np.where(nearest_apart == 0, exact, 1 / np.where(exact, 1, apart))


class KNN(Classifier):
    """Classify a row by the vote of its k nearest training rows.

    Every row tied with the k-th nearest votes too, so the order of the rows never matters. A tied
    vote goes to the class whose voters are nearer in total, then to the commoner class, then to
    the first in sorted order. A column that does not vary in the training rows is ignored.

    Args:
        k: How many neighbours vote.
        scale: Whether to measure in z-scores, using the training rows' mean and standard deviation.
        weights: `"uniform"` for one vote each, or `"distance"` for 1 / distance. With
            `"distance"`, exact matches share the whole vote.
        metric: `"euclidean"` (straight line) or `"manhattan"` (the gaps added up).

    Attributes:
        mean_ (Array): The mean of each training column.
        sd_ (Array): The n-1 standard deviation of each training column.

    Examples:
        >>> model = KNN(k=3).fit({"Age": [20, 30, 50, 60]}, ["No", "No", "Yes", "Yes"])
        >>> model.predict({"Age": 55}).tolist()
        ['Yes']
        >>> model.predict_proba({"Age": 55}).round(2).tolist()
        [[0.33, 0.67]]
    """

    def __init__(
        self, k: int = 5, scale: bool = True, weights: str = "uniform", metric: str = "euclidean"
    ) -> None:
        self.k, self.scale, self.weights, self.metric = k, scale, weights, metric

    def fit(self, X: Any, y: Any) -> Self:
        """Remember the training rows, and the mean and standard deviation of each column."""
        table, classes, codes = self._read_labelled(X, y)
        self._check_settings(table.n_rows)
        self._rows, self._codes = _numbers(table), codes
        self._row_names = X.index if hasattr(X, "iloc") else range(table.n_rows)
        self.mean_, self.sd_ = np.array([mean_and_sd(column) for column in self._rows]).T
        self._varies = self.sd_ > 0
        if not self._varies.any():  # every row is then equally near, and they all vote
            self._varies[0] = True

        # Without scaling every column shares one unit, chosen so that squares stay in range.
        self._shared_unit = 1.0 if self.scale else power_of_two(self.sd_.max())
        units = self.sd_ if self.scale else np.full_like(self.sd_, self._shared_unit)
        self._units = np.where(self.sd_ > 0, units, np.inf)[self._varies]

        self._voters = Voters(self._rows[self._varies], codes, self._units)
        self._learn_classes(classes, codes)
        return self

    def predict_proba(self, X: Any) -> Array:
        """Each class's share of the vote, shape (rows, classes)."""
        votes, _ = self._vote(self._read_new(X), [self.k])
        return shares(votes[0])

    def predict(self, X: Any) -> Array:
        """The class that wins each row's vote."""
        votes, total_distance = self._vote(self._read_new(X), [self.k])
        return self.classes_[self._winner(votes[0], total_distance[0])]

    def predict_each_k(self, X: Any, ks: Sequence[int]) -> list[tuple[Array, Array]]:
        """What `predict` and `predict_proba` would give for each k in `ks`, from one search."""
        return [
            (self.classes_[self._winner(votes, total_distance)], shares(votes))
            for votes, total_distance in zip(*self._vote(self._read_new(X), ks), strict=True)
        ]

    def explain(self, record: Any) -> NeighbourExplanation:
        """Show one record's neighbours, their distances and the vote."""
        table = self._read_record(record)
        ((votes,),), ((total_distance,),) = self._vote(table, [self.k])
        values = _numbers(table)
        apart = distance(values[self._varies], self._rows[self._varies], self._units, self.metric)
        nearest_first = apart.argsort(kind="stable")
        kth_distance = apart[nearest_first[int(self.k) - 1]]
        voters = nearest_first[apart[nearest_first] <= kth_distance * TIE]
        if self.weights == "distance" and apart.all():
            votes = votes / self._shared_unit
        return NeighbourExplanation(
            self,
            record=values[:, 0],
            neighbours=voters,
            row_names=np.asarray(self._row_names)[voters],
            values=self._rows[:, voters].T,
            labels=self.classes_[self._codes[voters]],
            distances=apart[voters] * self._shared_unit,
            votes=votes,
            total_distances=total_distance * self._shared_unit,
            winner=int(self._winner(votes[None], total_distance[None])[0]),
        )

    def _vote(self, table: Columns, ks: Sequence[int]) -> tuple[Array, Array]:
        """Each class's votes and its voters' total distance, both shaped (ks, rows, classes)."""
        for k in ks:
            check_k(k, len(self._codes))
        return self._voters.count(
            self._queries(table),
            ks,
            power=2 if self.metric == "euclidean" else 1,
            distance=partial(distance, units=self._units, metric=self.metric),
            weight=partial(vote_weight, weights=self.weights),
        )

    def _winner(self, votes: Array, total_distance: Array) -> Array:
        """Most votes; then nearest in total; then the commoner class."""
        leading = votes * TIE >= votes.max(axis=1, keepdims=True)
        total_distance = np.where(leading, total_distance, np.inf)
        return self._commonest(total_distance <= total_distance.min(axis=1, keepdims=True) * TIE)

    def _queries(self, table: Columns) -> Array:
        queries = _numbers(table)[self._varies]
        far = abs(queries - self.mean_[self._varies, None]) / _TOO_FAR > self._units[:, None]
        if far.any():
            name = self.feature_names_in_[self._varies][far.any(axis=1)][0]
            raise ValueError(
                f"Column {name!r} is too far from the training values to measure a distance, in "
                f"{name_rows(far.any(axis=0))}. Check the value and its units."
            )
        return queries

    def _check_settings(self, n_rows: int) -> None:
        check_k(self.k, n_rows)
        check_choice("scale", self.scale, [True, False])
        check_choice("weights", self.weights, ["uniform", "distance"])
        check_choice("metric", self.metric, ["euclidean", "manhattan"])


def check_k(k: int, n_rows: int, where: str = "the training data") -> None:
    """Refuse a k that is not a whole number between 1 and the number of training rows."""
    check_number("k", k, least=1, whole=True)
    if k > n_rows:
        raise ValueError(
            f"k={k} asks for more neighbours than there are rows in {where}. "
            f"The largest k that works is {n_rows}."
        )


def _numbers(table: Columns) -> Array:
    """The table as numbers, shape (features, rows)."""
    numbers = np.array([column.numbers(_NEEDS_NUMBERS) for column in table])
    missing = np.isnan(numbers)
    if missing.any():
        places = "; ".join(
            f"column {name!r} has no value in {name_rows(gaps)}"
            for name, gaps in zip(table.names, missing, strict=True)
            if gaps.any()
        )
        raise ValueError(
            f"kNN cannot measure a distance with a missing value: {places}. Drop those rows with "
            ".dropna(), fill them with .fillna(), or use NaiveBayes(), which skips missing values."
        )
    return numbers
