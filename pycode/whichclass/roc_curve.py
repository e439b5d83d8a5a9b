"""The ROC curve, the area under it (AUC), and how sure we can be of that area."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from whichclass.distributions import NORMAL_95
from whichclass.report import Report, Table, percent
from whichclass.scores import Ranking, rank
from whichclass.target import warn

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def roc(actual: Any, scores: Any, positive: Any = None) -> "Roc":
    """Judge how well the scores rank positives above negatives, over every cutoff.

    A higher score always means "more likely positive", so a backwards model gets an AUC below 0.5.

    Args:
        actual: The true class of each row.
        scores: Each row's score for the positive class, or the whole of `predict_proba`.
        positive: The class you are looking for. It is 1 or True unless you name another.

    Examples:
        Of the four pairs of a positive and a negative, the positive wins three.

        >>> roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.8]).auc
        0.75
    """
    result = Roc(rank(actual, scores, positive))
    # A useless model dips below 0.5 by luck, so only a clear case interrupts.
    if result.auc < 0.5 and not result.auc_interval[1] >= 0.5:
        warn(result._backwards_hint())
    return result


class Roc(Report):
    """An ROC curve. Its points run from flagging everybody to flagging nobody.

    Attributes:
        auc: The chance that a positive outscores a negative, with ties counting a half.
        positive: The class that counts as positive.
    """

    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self._positives, self._negatives = int(ranking.hits[-1]), int(ranking.false_alarms[-1])
        self.positive = ranking.positive
        self.auc = ranking.auc()

    @property
    def sensitivity(self) -> NDArray[np.float64]:
        """At each point, the share of positives flagged."""
        return self._ranking.hits[::-1] / self._positives

    @property
    def specificity(self) -> NDArray[np.float64]:
        """At each point, the share of negatives left alone."""
        return 1 - self._ranking.false_alarms[::-1] / self._negatives

    @property
    def cutoffs(self) -> NDArray[np.float64]:
        """A cutoff that gives each point."""
        return self._ranking.cutoffs()[::-1]

    @property
    def auc_variance(self) -> float:
        """DeLong's estimate of the variance of the AUC. It needs two rows of each class."""
        if min(self._positives, self._negatives) < 2:
            return math.nan
        found, spared = self.sensitivity, self.specificity
        # The AUC is the mean share of negatives that a positive beats, and also the mean share
        # of positives that beat a negative. The spread of each share adds to its variance.
        beats = (spared[1:] + spared[:-1]) / 2
        beaten_by = (found[1:] + found[:-1]) / 2
        among_positives = -np.diff(found) @ (beats - self.auc) ** 2
        among_negatives = np.diff(spared) @ (beaten_by - self.auc) ** 2
        return float(
            among_positives / (self._positives - 1) + among_negatives / (self._negatives - 1)
        )

    @property
    def auc_interval(self) -> tuple[float, float]:
        """DeLong's 95% confidence interval for the AUC, kept between 0 and 1."""
        margin = NORMAL_95 * math.sqrt(self.auc_variance)
        low, high = np.clip([self.auc - margin, self.auc + margin], 0, 1).tolist()
        return low, high

    def _backwards_hint(self) -> str:
        return (
            "The AUC is below 0.5, so the scores rank backwards. Check the positive class: "
            f"higher scores should mean {self.positive!r}."
        )

    def tables(self) -> list[Table]:
        low, high = self.auc_interval
        interval = "undefined" if math.isnan(low) else f"{low:.3f} to {high:.3f}"
        rows: list[list[object]] = [
            ["AUC", f"{self.auc:.3f}"],
            ["95% interval", interval],
            [f"Positive rows ({self.positive})", self._positives],
            ["Negative rows", self._negatives],
        ]
        notes = [
            f"Pick one positive and one negative at random: the positive scores higher "
            f"{percent(self.auc)} of the time. Guessing gives an AUC of 0.5, and perfect is 1."
        ]
        if math.isnan(low):
            notes.append("The interval needs at least two rows of each class.")
        if self.auc < 0.5:
            notes.append(self._backwards_hint())
        return [Table("Area under the ROC curve", ["Statistic", "Value"], rows, notes)]

    def plot(self, ax: "Axes | None" = None, label: str = "Model") -> "Axes":
        """Draw the curve. To compare models, pass the same `ax` with a `label` for each."""
        from whichclass import plot

        return plot.roc_curve(self, ax, label)
