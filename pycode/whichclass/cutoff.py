"""Choosing the cutoff at which mistakes cost least."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from whichclass.report import Report, Table
from whichclass.scores import Ranking, rank

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def best_cutoff(
    actual: Any, scores: Any, positive: Any = None, cost_fp: float = 1, cost_fn: float = 1
) -> "BestCutoff":
    """Try every cutoff, and keep the one whose mistakes cost least in total.

    Choose it on out-of-fold training scores, and only then report it on the validation rows.
    The cutoff lies halfway between two scores. Of equally cheap cutoffs, the highest wins.

    Args:
        actual: The true class of each row.
        scores: Each row's score for the positive class, or the whole of `predict_proba`.
        positive: The class you are looking for. It is 1 or True unless you name another.
        cost_fp: The cost of one false positive (a false alarm).
        cost_fn: The cost of one false negative (a miss).

    Examples:
        >>> best = best_cutoff([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8], cost_fp=1, cost_fn=5)
        >>> best.cutoff, best.cost
        (0.2, 1.0)
    """
    for name, cost in (("cost_fp", cost_fp), ("cost_fn", cost_fn)):
        if not isinstance(cost, int | float | np.number) or not 0 <= cost < math.inf:
            raise ValueError(f"{name} must be a finite number, 0 or more, not {cost!r}.")
    if cost_fp == cost_fn == 0:
        raise ValueError("cost_fp and cost_fn are both 0, so every cutoff is free. Raise one.")
    return BestCutoff(rank(actual, scores, positive), float(cost_fp), float(cost_fn))


def _amount(cost: float) -> str:
    return f"{cost:,.0f}" if cost == round(cost) else f"{cost:,.2f}" if cost >= 1 else f"{cost:.3g}"


class BestCutoff(Report):
    """The cheapest cutoff. Pass it, or its `cutoff`, to `confusion`.

    Attributes:
        cutoff: Flag a row when its score is above this.
        cost: The total cost of the mistakes at that cutoff.
        false_positives: The false alarms at that cutoff.
        false_negatives: The misses at that cutoff.
        cutoffs: Every cutoff tried, from the highest down.
        costs: The total cost at each.
    """

    def __init__(self, ranking: Ranking, cost_fp: float, cost_fn: float) -> None:
        self._ranking = ranking
        self.positive, self.cost_fp, self.cost_fn = ranking.positive, cost_fp, cost_fn
        misses = ranking.hits[-1] - ranking.hits
        self.cutoffs = ranking.cutoffs()
        self.costs = cost_fp * ranking.false_alarms + cost_fn * misses
        best = int(np.argmax(self.costs <= self.costs.min() * (1 + 1e-12)))
        self.cutoff, self.cost = float(self.cutoffs[best]), float(self.costs[best])
        self.false_positives = int(ranking.false_alarms[best])
        self.false_negatives = int(misses[best])

    def __float__(self) -> float:
        return self.cutoff

    def cost_at(self, cutoff: float) -> float:
        """The total cost on the same rows at another cutoff."""
        return float(self.costs[np.count_nonzero(self._ranking.scores > float(cutoff))])

    def __format__(self, spec: str) -> str:
        return format(self.cutoff, spec) if spec else str(self)

    def written(self) -> str:
        """The cutoff in as few digits (three or more) as still flag the same rows."""
        scores = self._ranking.scores
        drafts = (f"{self.cutoff:.{digits}g}" for digits in range(3, 18))
        return next(d for d in drafts if ((scores > float(d)) == (scores > self.cutoff)).all())

    def tables(self) -> list[Table]:
        alarms, misses = self.false_positives, self.false_negatives
        rows: list[list[object]] = [
            ["False alarms", alarms, _amount(self.cost_fp), _amount(alarms * self.cost_fp)],
            ["Misses", misses, _amount(self.cost_fn), _amount(misses * self.cost_fn)],
            ["Total", alarms + misses, None, _amount(self.cost)],
        ]
        others = (
            f"Flagging nobody would cost {_amount(self.costs[0])}, and flagging everybody "
            f"{_amount(self.costs[-1])}."
        )
        if self._ranking.scores[-1] >= 0 and self._ranking.scores[0] <= 1:
            others = f"A cutoff of 0.5 would cost {_amount(self.cost_at(0.5))}. {others}"
        notes = [f"Predict {self.positive} when the score is above {self.written()}.", others]
        columns = ["Mistake", "Rows", "Each", "Cost"]
        return [Table(f"Best cutoff: {self.written()}", columns, rows, notes)]

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the total cost at every cutoff, with the cheapest marked."""
        from whichclass import plot

        return plot.cost_curve(self, self._ranking.scores, ax)
