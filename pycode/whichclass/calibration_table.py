"""Calibration: when the model says 70%, does it happen 70% of the time?"""

from typing import TYPE_CHECKING, Any

import numpy as np

from whichclass.report import Report, Table, percent
from whichclass.scores import Scored, check_count

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def calibration(actual: Any, scores: Any, positive: Any = None, bins: int = 10) -> "Calibration":
    """Put rows with similar probabilities together, and see how many really are positive.

    Args:
        actual: The true class of each row.
        scores: Each row's probability of the positive class, or the whole of `predict_proba`.
        positive: The class you are looking for. It is 1 or True unless you name another.
        bins: How many equal slices to cut 0 to 1 into. A score on an edge goes in the lower one.

    Examples:
        >>> result = calibration([0, 0, 1, 0], [0.25, 0.25, 0.75, 0.75], bins=2)
        >>> result.predicted.tolist(), result.observed.tolist()
        ([0.25, 0.75], [0.0, 0.5])
    """
    scored = Scored(actual, scores, positive)
    scored.need_both_classes()
    lowest, highest = scored.scores.min(), scored.scores.max()
    if lowest < -1e-9 or highest > 1 + 1e-9:
        raise ValueError(
            f"Calibration needs probabilities from 0 to 1, but the scores run from {lowest:g} to "
            f"{highest:g}. Use model.predict_proba(X)[:, 1]."
        )
    return Calibration(scored, check_count("bins", bins))


class Calibration(Report):
    """A calibration table. Each array has one value per bin that has rows, lowest scores first.

    Attributes:
        lower: Where the bin starts.
        upper: Where it ends.
        counts: The rows in it.
        predicted: Their mean score.
        observed: The share of them that are positive.
        brier: The mean squared gap between score and outcome (0 or 1). Lower is better.
    """

    def __init__(self, scored: Scored, bins: int) -> None:
        edges = np.arange(bins + 1) / bins
        bin_of = np.searchsorted(edges[1:-1].astype(scored.scores.dtype), scored.scores)
        counts = np.bincount(bin_of)
        used = np.flatnonzero(counts)
        self.positive = scored.positive
        self.lower, self.upper, self.counts = edges[used], edges[used + 1], counts[used]
        self.predicted = np.bincount(bin_of, scored.scores)[used] / self.counts
        self.observed = np.bincount(bin_of, scored.is_positive)[used] / self.counts
        self.brier = float(np.mean((scored.scores - scored.is_positive) ** 2, dtype=float))

    def tables(self) -> list[Table]:
        bins = zip(self.lower, self.upper, self.counts, self.predicted, self.observed, strict=True)
        rows = [
            [f"{lower:.3g}–{upper:.3g}", count, percent(predicted), percent(observed)]
            for lower, upper, count, predicted, observed in bins
        ]
        notes = [
            f"Positive class: {self.positive}. If the probabilities can be trusted, Predicted and "
            "Observed are close. Bins with few rows wobble by chance.",
            f"Brier score (the mean squared error; lower is better): {self.brier:.3f}.",
        ]
        return [Table("Calibration", ["Score", "Rows", "Predicted", "Observed"], rows, notes)]

    def plot(self, ax: "Axes | None" = None, label: str = "Model") -> "Axes":
        """Draw observed against predicted. To compare models, pass the same `ax` and a `label`."""
        from whichclass import plot

        return plot.calibration_curve(self, ax, label)
