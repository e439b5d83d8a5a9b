"""The confusion matrix, and the statistics that come from it."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from whichclass.distributions import binomial_at_least, binomial_interval, chi_square_above
from whichclass.report import Report, Table, Tables, p_value, percent
from whichclass.tally import tally_labels, tally_scores

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def confusion(
    actual: Any, predicted: Any, positive: Any = None, *, cutoff: float | None = None
) -> "Confusion":
    """Count how often each class was predicted as each class.

    Args:
        actual: The true class of each row.
        predicted: The predicted class of each row or, with a `cutoff`, its score.
        positive: The class you are looking for. It is 1 or True unless you name another.
            With three or more classes, leave it out to get statistics for each class.
        cutoff: Predict the positive class when the score is above this. A score equal to the
            cutoff is negative.

    Examples:
        >>> result = confusion([1, 1, 1, 0], [0.9, 0.5, 0.2, 0.1], cutoff=0.5)
        >>> result.accuracy, round(result.sensitivity, 3), result.specificity
        (0.5, 0.333, 1.0)
    """
    if cutoff is None:
        return Confusion(*tally_labels(actual, predicted, positive))
    return Confusion(*tally_scores(actual, predicted, positive, cutoff), cutoff=float(cutoff))


def _ratio(top: Any, bottom: Any) -> Any:
    if np.ndim(bottom) == 0:
        return top / bottom if bottom else math.nan
    return np.divide(top, bottom, out=np.full(len(bottom), np.nan), where=bottom != 0)


class Confusion(Report):
    """A confusion matrix. Print it for the main statistics, or call `details()` for them all.

    A ratio with nothing to divide by is NaN, and prints as "undefined". With three or more classes
    and no positive one, the counts and the ratios about a class are arrays, in `classes` order.

    Attributes:
        table: The counts. Rows are predicted and columns are actual, as in R's caret.
        classes: The class of each row and column.
        positive: The class that counts as positive.
        true_positives: Positives that were flagged.
        false_positives: Negatives that were flagged: false alarms.
        false_negatives: Positives that were missed.
        true_negatives: Negatives that were left alone.
        accuracy: The share of all rows predicted correctly.
        naive_accuracy: The accuracy of always predicting the commonest class in `actual`,
            which caret calls the no-information rate.
        sensitivity: The share of positives that were flagged. Also called `recall`.
        specificity: The share of negatives that were left alone.
        precision: The share of flagged rows that are positive.
        negative_predictive_value: The share of rows left alone that are negative.
        f1: The harmonic mean of precision and sensitivity.
        balanced_accuracy: The mean of sensitivity and specificity.
        prevalence: The share of all rows that are positive.
        detection_rate: The share of all rows that are true positives.
        detection_prevalence: The share of all rows that were flagged.
    """

    def __init__(
        self,
        table: NDArray[np.int64],
        classes: list[Any],
        positive: Any,
        cutoff: float | None = None,
    ) -> None:
        table = table.astype(np.int64)  # kappa's products overflow a browser's 32 bits
        self.table, self.classes, self.positive, self.cutoff = table, classes, positive, cutoff
        self._rows = n = int(table.sum())
        self._correct = int(table.trace())
        self.accuracy = self._correct / n
        self.naive_accuracy = int(table.sum(axis=0).max()) / n

        counts: list[Any] = [table.diagonal(), table.sum(axis=1), table.sum(axis=0)]
        if positive is not None:
            counts = [int(per_class[classes.index(positive)]) for per_class in counts]
        hits, flagged, positives = counts
        self.true_positives = hits
        self.false_positives = flagged - hits
        self.false_negatives = positives - hits
        self.true_negatives = n - flagged - positives + hits

        self.sensitivity = self.recall = _ratio(hits, positives)
        self.specificity = _ratio(self.true_negatives, n - positives)
        self.precision = _ratio(hits, flagged)
        self.negative_predictive_value = _ratio(self.true_negatives, n - flagged)
        self.f1 = _ratio(2 * self.precision * self.recall, self.precision + self.recall)
        self.balanced_accuracy = (self.sensitivity + self.specificity) / 2
        self.prevalence = positives / n
        self.detection_rate = hits / n
        self.detection_prevalence = flagged / n

    @property
    def kappa(self) -> float:
        """How far accuracy has come from chance agreement (0) towards perfect (1)."""
        by_chance = int(self.table.sum(axis=0) @ self.table.sum(axis=1))
        return _ratio(self._correct * self._rows - by_chance, self._rows**2 - by_chance)

    @property
    def accuracy_interval(self) -> tuple[float, float]:
        """The exact 95% confidence interval for accuracy."""
        return binomial_interval(self._correct, self._rows)

    @property
    def accuracy_p_value(self) -> float:
        """The one-sided p-value for "accuracy is better than the naive rule's"."""
        return binomial_at_least(self._correct, self._rows, self.naive_accuracy)

    @property
    def mcnemar_p_value(self) -> float:
        """The p-value for "mistakes lean one way": McNemar's test, or Bowker's beyond 2 classes."""
        pairs = np.triu_indices(len(self.classes), 1)
        one_way, other_way = self.table[pairs], self.table.T[pairs]
        if not (one_way + other_way).all():
            return math.nan
        gaps = np.abs(one_way - other_way)
        if len(self.classes) == 2:
            gaps = np.maximum(gaps - 1, 0)  # the continuity correction
        return chi_square_above(float((gaps**2 / (one_way + other_way)).sum()), len(gaps))

    def tables(self) -> list[Table]:
        commonest = self.classes[int(self.table.sum(axis=0).argmax())]
        rows = [
            ["Accuracy", percent(self.accuracy), f"{self._correct:,} of {self._rows:,} rows right"],
            ["Naive rule", percent(self.naive_accuracy), f"accuracy of always saying {commonest}"],
        ]
        if self.positive is None:
            overall = Table("How well it did", ["Statistic", "Value", "Meaning"], rows)
            return [self._matrix(), overall, self._by_class()]

        hits, spared = self.true_positives, self.true_negatives
        ratios = [
            ("Sensitivity", hits, hits + self.false_negatives, "positives found"),
            ("Specificity", spared, spared + self.false_positives, "negatives left alone"),
            ("Precision", hits, hits + self.false_positives, "flagged are positive"),
        ]
        reasons = ["no row is really positive", "no row is really negative", "nobody was flagged"]
        for (name, top, bottom, meaning), reason in zip(ratios, reasons, strict=True):
            said = f"{top:,} of {bottom:,} {meaning}" if bottom else reason
            rows.append([name, percent(_ratio(top, bottom)), said])
        return [self._matrix(), Table("How well it did", ["Statistic", "Value", "Meaning"], rows)]

    def _matrix(self) -> Table:
        notes = [] if self.positive is None else [f"Positive class: {self.positive}."]
        if self.cutoff is not None:
            notes[0] += f" A row is flagged when its score is above {self.cutoff:g}."
        rows = [
            [f"Predicted {label}", *counts]
            for label, counts in zip(self.classes, self.table, strict=True)
        ]
        return Table("Confusion matrix", ["", *(f"Actual {c}" for c in self.classes)], rows, notes)

    def _by_class(self) -> Table:
        ratios = np.array([self.sensitivity, self.specificity, self.precision]).T
        rows = [[str(c), *map(percent, row)] for c, row in zip(self.classes, ratios, strict=True)]
        notes = [
            "Sensitivity: the share of the class that was found. Specificity: the share of other "
            "rows left alone. Precision: how often predicting the class was right."
        ]
        if np.isnan(ratios).any():
            notes.append("Undefined: the class was never predicted, or is in no row or every row.")
        columns = ["Class", "Sensitivity", "Specificity", "Precision"]
        return Table("Each class against the rest", columns, rows, notes)

    def details(self) -> Report:
        """The printout followed by the rest of the statistics that R's caret reports."""
        low, high = map(percent, self.accuracy_interval)
        overall: list[list[object]] = [
            ["Accuracy, low", low, "start of its 95% interval"],
            ["Accuracy, high", high, "end of its 95% interval"],
            ["Accuracy p-value", p_value(self.accuracy_p_value), "small: beats the naive rule"],
            ["Kappa", self.kappa, "0 is chance, 1 is perfect"],
            ["McNemar p-value", p_value(self.mcnemar_p_value), "small: mistakes lean one way"],
        ]
        ratios = [
            (
                "Negative predictive value",
                self.negative_predictive_value,
                "unflagged that are negative",
            ),
            ("F1", self.f1, "blends precision and sensitivity"),
            ("Balanced accuracy", self.balanced_accuracy, "mean of sensitivity and specificity"),
            ("Prevalence", self.prevalence, "rows that are positive"),
            ("Detection rate", self.detection_rate, "rows both positive and flagged"),
            ("Detection prevalence", self.detection_prevalence, "rows that were flagged"),
        ]
        columns, extra = ["Statistic", "Value", "Meaning"], []
        if self.positive is None:
            rows = [[name, *map(percent, values)] for name, values, _ in ratios]
            extra.append(Table("More for each class", ["Statistic", *self.classes], rows))
        else:
            overall += [[name, percent(value), meaning] for name, value, meaning in ratios]
        undefined = any(row[1] == "undefined" for row in overall) or math.isnan(self.kappa)
        notes = ["Undefined: the formula would divide by zero here."] if undefined else []
        return Tables(*self.tables(), Table("More statistics", columns, overall, notes), *extra)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the matrix as shaded cells."""
        from whichclass import plot

        return plot.confusion_matrix(self, ax)
