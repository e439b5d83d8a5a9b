"""What `explain` returns: the work behind one prediction, as numbers and as tables."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from whichclass.column import Array, listing
from whichclass.model import shares
from whichclass.report import Report, Table, number, percent

if TYPE_CHECKING:
    from whichclass.knn import KNN

_MOST_NEIGHBOURS_SHOWN = 30


class NeighbourExplanation(Report):
    """The neighbours behind one kNN prediction, nearest first.

    Attributes:
        neighbours: Each voter's position among the training rows.
        values: Their features, shape (voters, features).
        labels: Their classes.
        distances: Their distances from the record.
        classes: The classes, in the order of `votes` and `probabilities`.
        votes: The votes for each class.
        probabilities: Each class's share of the vote: the record's row of `predict_proba`.
        prediction: The winning class.
    """

    def __init__(
        self,
        model: KNN,
        *,
        record: Array,
        neighbours: Array,
        row_names: Array,
        values: Array,
        labels: Array,
        distances: Array,
        votes: Array,
        total_distances: Array,
        winner: int,
    ) -> None:
        self.neighbours, self.values, self.labels = neighbours, values, labels
        self.distances, self.votes, self.classes = distances, votes, model.classes_
        self.probabilities = shares(votes[None])[0]
        self.prediction = self.classes.tolist()[winner]
        self._record, self._row_names, self._totals = record, row_names, total_distances
        self._winner, self._settings = winner, model.get_params()
        self._features, self._ignored = model.feature_names_in_, model.sd_ == 0

    def tables(self) -> list[Table]:
        """The neighbours, then the vote."""
        rows: list[list[Any]] = [["New", *map(_as_given, self._record), None, "?"]]
        for at in range(min(len(self.neighbours), _MOST_NEIGHBOURS_SHOWN)):
            values = map(_as_given, self.values[at])
            rows.append(
                [str(self._row_names[at]), *values, self.distances[at], str(self.labels[at])]
            )
        weighted = self._settings["weights"] == "distance"
        votes = [
            [str(label), count if weighted else round(count), percent(share)]
            for label, count, share in zip(
                self.classes, self.votes, self.probabilities, strict=True
            )
        ]
        title = f"The nearest neighbours (k = {self._settings['k']})"
        return [
            Table(
                title, ["Row", *self._features, "Distance", "Class"], rows, self._distance_notes()
            ),
            Table("The vote", ["Class", "Votes", "Share"], votes, self._vote_notes(weighted)),
        ]

    def _distance_notes(self) -> list[str]:
        units = "in z-scores" if self._settings["scale"] else "in the columns' own units, unscaled"
        notes = [f"{self._settings['metric'].title()} distance, {units}."]
        if self._ignored.any():
            notes.append(f"Left out for not varying: {listing(self._features[self._ignored])}.")
        if len(self.neighbours) > self._settings["k"]:
            notes.append(f"{len(self.neighbours):,} rows vote, as all that tie for last place do.")
        if len(self.neighbours) > _MOST_NEIGHBOURS_SHOWN:
            notes.append(f"Only the nearest {_MOST_NEIGHBOURS_SHOWN} are shown.")
        return notes

    def _vote_notes(self, weighted: bool) -> list[str]:
        notes = []
        if weighted:
            exact = self.distances[0] == 0
            notes.append("Only exact matches vote." if exact else "Each vote is 1 / distance.")
        tied = np.isclose(self.votes, self.votes.max(), rtol=1e-9, atol=0)
        if tied.sum() > 1:
            as_near = np.isclose(self._totals[tied], self._totals[self._winner], rtol=1e-9, atol=0)
            notes.append(
                "The vote is tied, so the class whose voters are nearer in total wins."
                if as_near.sum() == 1
                else "The vote and the distances are tied, so the class with more training rows "
                "wins, or failing that the first in sorted order."
            )
        return [*notes, f"Prediction: {self.prediction}."]


class BayesExplanation(Report):
    """The prior × likelihood table behind one Naive Bayes prediction.

    Attributes:
        classes: The classes, in the order of every array here.
        priors: The prior of each class.
        likelihoods: For each feature or word that was used, its likelihood in each class.
        products: The prior times all the likelihoods.
        probabilities: The products scaled to add up to 1: the record's row of `predict_proba`.
        prediction: The most probable class.
    """

    def __init__(
        self,
        *,
        classes: Array,
        priors: Array,
        likelihoods: dict[str, Array],
        log_products: Array,
        probabilities: Array,
        winner: int,
        working: list[list[str]],
        notes: list[str],
    ) -> None:
        self.classes, self.priors, self.likelihoods = classes, priors, likelihoods
        with np.errstate(over="ignore"):
            self.products = np.exp(log_products)
        self.probabilities, self.prediction = probabilities, classes.tolist()[winner]
        self._log_products, self._working, self._notes = log_products, working, notes

    def tables(self) -> list[Table]:
        """One column for each class, to be multiplied from top to bottom."""
        rows = [
            *self._working,
            ["Product", *map(from_log, self._log_products)],
            ["Posterior", *map(percent, self.probabilities)],
        ]
        notes = [*self._notes, f"Prediction: {self.prediction}."]
        return [Table("Prior × likelihoods, for each class", ["", *self.classes], rows, notes)]


def from_log(log_value: float) -> str:
    """Write a number known by its logarithm, even one too small for a computer to hold.

    Examples:
        >>> from_log(math.log(0.24)), from_log(-1000)
        ('0.240', '5.08e-435')
    """
    if abs(log_value) < 700 or log_value == -math.inf:
        return number(math.exp(log_value))
    exponent, fraction = divmod(log_value / math.log(10), 1)
    return f"{10**fraction:.3g}e{exponent:+.12g}"


def _as_given(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 and value % 1 == 0 else f"{value:,.7g}"
