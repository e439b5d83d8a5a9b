"""Scores beside the actual classes: the checks and the ranking that the score metrics share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from whichclass.column import listing, name_rows
from whichclass.labels import as_vector, check_paired, encode, positive_class
from whichclass.target import warn


def refuse_scores_as_actual(classes: NDArray[Any]) -> None:
    """Catch the two arguments of a metric given in the wrong order."""
    if classes.dtype.kind == "f" and len(classes) > 2 and (classes != np.round(classes)).any():
        raise ValueError(
            f"actual holds numbers such as {listing(classes, 3)}, which look like scores or "
            "amounts, not classes. Give the true classes first and the model's output second."
        )


def _positive_column(scores: Any, classes: list[Any], positive: Any) -> Any:
    """From a whole `predict_proba` table, take the column of the positive class."""
    shape = getattr(scores, "shape", None) or np.shape(scores)
    if len(shape) != 2 or shape[1] < 2:
        return scores
    headings = list(getattr(scores, "columns", []))
    unnamed = headings in ([], list(range(shape[1])))
    if positive in headings and (not unnamed or set(classes) <= set(headings)):
        return scores.iloc[:, headings.index(positive)]
    if unnamed and shape[1] == len(classes):
        table = np.asarray(scores)
        if table.dtype.kind in "fiu" and np.allclose(table.sum(axis=1), 1, atol=1e-3):
            return table[:, classes.index(positive)]  # a model's columns are in sorted order
    raise ValueError(
        f"scores has {shape[1]} columns, and it is unclear which belongs to class {positive!r}. "
        "Pass that one column, for example model.predict_proba(X)[:, 1]."
    )


def _as_numbers(scores: Any) -> NDArray[Any]:
    values = as_vector(scores, "scores")
    if values.dtype.kind == "O" and not any(isinstance(value, str) for value in values):
        values = np.array([v if hasattr(v, "__float__") else np.nan for v in values], dtype=float)
    if values.dtype.kind not in "fiub":
        raise ValueError(
            f"scores must be numbers, but it holds {listing(values, 3)}. predict gives labels; "
            "for scores use model.predict_proba(X)[:, 1]."
        )
    if not np.isfinite(values).all():
        raise ValueError(
            f"scores is missing (NaN) or infinite in {name_rows(~np.isfinite(values))}. "
            "Drop those rows from both actual and scores."
        )
    return values if values.dtype.kind == "f" else values.astype(float)


class Scored:
    """Checked rows, each with a score and the knowledge of whether it is really positive.

    With more than two classes, every class but the positive one counts as negative.
    """

    def __init__(self, actual: Any, scores: Any, positive: Any = None) -> None:
        classes, codes = encode(actual, "actual")
        refuse_scores_as_actual(classes)
        self.classes: list[Any] = classes.tolist()
        self.positive = positive_class(self.classes, positive)
        self.scores = _as_numbers(_positive_column(scores, self.classes, self.positive))
        check_paired(actual, scores, ("actual", "scores"))
        at = self.classes.index(self.positive) if self.positive in self.classes else -1
        self.is_positive: NDArray[np.bool_] = codes == at

    def need_both_classes(self) -> None:
        """Refuse rows that are all of one class."""
        if len(self.classes) < 2:
            raise ValueError(
                f"actual holds only one class, {self.classes[0]!r}, so there is nothing to tell "
                "apart. Use rows of both classes: wc.split(..., stratify=...) keeps both."
            )


class Ranking:
    """The rows from the highest score to the lowest, with tied rows taken together.

    Attributes:
        scores: The distinct scores, highest first.
        rows: Starts at 0, then how many rows have each score or a higher one.
        hits: How many of those rows are positive.
        false_alarms: How many of them are negative.

    >>> ranking = Ranking(Scored([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.1]))
    >>> ranking.scores.tolist(), ranking.rows.tolist(), ranking.hits.tolist()
    ([0.9, 0.6, 0.1], [0, 1, 3, 4], [0, 1, 2, 2])
    """

    def __init__(self, scored: Scored) -> None:
        scored.need_both_classes()
        self.positive = scored.positive
        # Sorting each class and merging the two runs is much quicker than one full argsort.
        negatives = np.sort(scored.scores.compress(~scored.is_positive))
        runs = np.concatenate([negatives, np.sort(scored.scores.compress(scored.is_positive))])
        order = runs.argsort(kind="stable")[::-1]
        falling = runs[order]
        edges = np.flatnonzero(np.concatenate([[True], falling[1:] != falling[:-1], [True]]))
        self.scores = falling[edges[:-1]]
        # 64 bits on purpose: products of these counts overflow the browser's 32-bit default.
        self.rows = edges.astype(np.int64, copy=False)
        self.hits = np.cumsum(np.append(False, order >= len(negatives)), dtype=np.int64)[edges]
        self.false_alarms = self.rows - self.hits

    def auc(self) -> float:
        """The share of positive-negative pairs in which the positive wins. Ties count a half."""
        tied_negatives = np.diff(self.false_alarms)
        twice_wins = tied_negatives @ self.hits[1:] + tied_negatives @ self.hits[:-1]
        return int(twice_wins) / (2 * int(self.hits[-1]) * int(self.false_alarms[-1]))

    def cutoffs(self) -> NDArray[np.float64]:
        """For each entry of `rows`, a cutoff that exactly those rows score above."""
        higher, lower = self.scores[:-1], self.scores[1:]
        halfway = lower / 2 + higher / 2
        halfway = np.where(halfway < higher, halfway, lower)  # no number fits between the two
        top, bottom = float(self.scores[0]), float(self.scores[-1])
        nobody = 1.0 if bottom >= 0 and top <= 1 else top
        everybody = 0.0 if 0 < bottom <= 1 else bottom - 0.01 * max(1, abs(bottom))
        return np.concatenate([[nobody], halfway, [everybody]], dtype=np.float64)


def rank(actual: Any, scores: Any, positive: Any) -> Ranking:
    """Rank the rows for a metric, with a warning if the scores are only labels."""
    scored = Scored(actual, scores, positive)
    ranking = Ranking(scored)
    if len(ranking.scores) == 2 and set(ranking.scores.tolist()) <= {0, 1, *scored.classes}:
        warn(
            f"The scores are all {ranking.scores[1]:g} or {ranking.scores[0]:g}, so they look like "
            "predicted labels. Labels cannot rank rows, which makes a model look worse than it is. "
            "Use model.predict_proba(X)[:, 1], not model.predict(X). (With k=1, kNN has no finer "
            "scores to give.)"
        )
    return ranking


def check_count(name: str, value: Any) -> int:
    """Check a number of groups or bins."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not 0 < value <= 10**6:
        raise ValueError(f"{name} must be a whole number from 1 to 1,000,000, not {value!r}.")
    return int(value)
