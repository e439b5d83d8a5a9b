"""Gains and lift: how many positives you reach by working down from the highest score."""

from typing import TYPE_CHECKING, Any

import numpy as np

from whichclass.report import Report, Table, percent
from whichclass.scores import Ranking, check_count, rank

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def gains(actual: Any, scores: Any, positive: Any = None, groups: int = 10) -> "Gains":
    """Sort the rows by score, cut them into groups, and count the positives in each.

    Rows with the same score always stay together, so there may be fewer groups than you asked
    for, of unequal sizes. That is usual for kNN, which has only k + 1 different scores.

    Args:
        actual: The true class of each row.
        scores: Each row's score for the positive class, or the whole of `predict_proba`.
        positive: The class you are looking for. It is 1 or True unless you name another.
        groups: How many groups to aim for. Ten gives deciles.

    Examples:
        >>> result = gains([1, 1, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.4, 0.3, 0.1], groups=3)
        >>> result.positives.tolist(), result.lift.tolist()
        ([2, 1, 0], [2.0, 1.0, 0.0])
    """
    return Gains(rank(actual, scores, positive), check_count("groups", groups))


class Gains(Report):
    """A gains table. Each array has one value per group, highest scores first.

    Attributes:
        counts: The rows in the group.
        positives: The positives in the group.
        depth: The share of all rows that are in this group or an earlier one.
        captured: The share of all positives that are in this group or an earlier one.
        rate: The share of the group that is positive.
        lift: That rate divided by the rate in all rows.
        cumulative_lift: The lift of this group and the earlier ones together.
        mean_score: The mean score in the group.
        min_score: Its lowest score.
        max_score: Its highest score.
        curve: The whole gains curve, as (depth, captured) at every distinct score.
    """

    def __init__(self, ranking: Ranking, groups: int) -> None:
        rows, hits, scores = ranking.rows, ranking.hits, ranking.scores
        starts = np.arange(len(scores))
        if len(scores) > groups:
            place = rows[:-1] + 1  # tied rows all take the best place among them
            group = np.minimum(np.ceil(place / (rows[-1] / groups)), groups)
            starts = np.flatnonzero(np.diff(group, prepend=0))
        ends = np.append(starts[1:], len(scores))

        self.positive = ranking.positive
        self.curve = (rows / rows[-1], hits / hits[-1])
        self.counts = rows[ends] - rows[starts]
        self.positives = hits[ends] - hits[starts]
        self.depth, self.captured = self.curve[0][ends], self.curve[1][ends]
        self.rate = self.positives / self.counts
        self.lift = self.rate / (hits[-1] / rows[-1])
        self.cumulative_lift = self.captured / self.depth
        self.mean_score = np.add.reduceat(scores * np.diff(rows), starts) / self.counts
        self.min_score, self.max_score = scores[ends - 1], scores[starts]
        self._ties_moved_groups = len(scores) < rows[-1] and (
            len(starts) < groups or np.ptp(self.counts) > 1
        )

    def captured_at(self, share: float) -> float:
        """The share of all positives found in the top `share` of rows.

        If the line falls inside a tie, the tied rows' positives are shared in proportion.

        >>> gains([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1]).captured_at(0.5)
        0.75
        """
        if not isinstance(share, int | float | np.number) or not 0 <= share <= 1:
            raise ValueError(f"share must be from 0 to 1, not {share!r}. For the top 20%, use 0.2.")
        return float(np.interp(share, *self.curve))

    def tables(self) -> list[Table]:
        columns = zip(
            self.depth, self.counts, self.positives, self.lift, self.captured, strict=True
        )
        rows = [
            [percent(depth), count, found, f"{lift:.2f}", percent(captured)]
            for depth, count, found, lift, captured in columns
        ]
        notes = [
            f"Positive class: {self.positive}. Rows, Found and Lift are for that group alone; "
            "a lift of 2 is twice the average rate of positives. Captured is the running share "
            f"of all {self.positives.sum():,} positives."
        ]
        if self._ties_moved_groups:
            notes.append("Rows with the same score stay together, so groups can differ in size.")
        heads = ["Top", "Rows", "Found", "Lift", "Captured"]
        return [Table("Gains, highest scores first", heads, rows, notes)]

    def plot(self, ax: "Axes | None" = None, label: str = "Model") -> "Axes":
        """Draw cumulative gains. To compare models, pass the same `ax` with a `label` for each."""
        from whichclass import plot

        return plot.gains_curve(self, ax, label)

    def plot_lift(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the decile lift chart: one bar per group, as wide as its share of the rows."""
        from whichclass import plot

        return plot.lift_bars(self, ax)
