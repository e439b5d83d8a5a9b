"""Counting predicted against actual classes, and catching labels that cannot be compared."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whichclass.column import listing
from whichclass.labels import check_paired, encode, positive_class, respelled
from whichclass.scores import Scored, refuse_scores_as_actual
from whichclass.target import warn

MOST_CLASSES = 200
USE_A_CUTOFF = (
    "To turn scores into classes, give a cutoff: wc.confusion(actual, scores, cutoff=0.5)."
)

Tally = tuple[NDArray[np.int64], list[Any], Any]  # the counts, the classes, the positive class


def _count(predicted: NDArray[Any], actual: NDArray[Any], shape: tuple[int, int]) -> NDArray[Any]:
    """How many rows have each pair of codes."""
    cells = predicted.astype(np.intp)
    cells *= shape[1]
    cells += actual
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def _two_classes(seen: list[Any], positive: Any) -> list[Any]:
    """The positive class and its opposite, even if one of them never turns up."""
    others = [label for label in seen if label != positive]
    if len(others) == 1:
        return sorted([others[0], positive])
    if not others and positive in (0, 1):
        return sorted([type(positive)(not positive), positive])
    return [f"not {positive}", positive]


def tally_scores(actual: Any, scores: Any, positive: Any, cutoff: Any) -> Tally:
    """Count the rows, calling one positive when its score is above the cutoff."""
    if not hasattr(cutoff, "__float__") or np.ndim(cutoff) or math.isnan(cutoff):
        raise ValueError(f"cutoff must be one number, such as 0.5, not {cutoff!r}.")
    scored = Scored(actual, scores, positive)
    if 2 <= float(cutoff) <= 100 and scored.scores.min() >= 0 and scored.scores.max() <= 1:
        warn(
            f"cutoff={float(cutoff):g} is above every score, as they run from 0 to 1. "
            f"For {float(cutoff):g}%, write cutoff={float(cutoff) / 100:g}."
        )
    classes = _two_classes(scored.classes, scored.positive)
    table = _count(scored.scores > float(cutoff), scored.is_positive, (2, 2))
    return (table if classes[1] == scored.positive else table[::-1, ::-1]), classes, scored.positive


def tally_labels(actual: Any, predicted: Any, positive: Any) -> Tally:
    """Count each pair of a predicted and an actual label."""
    if len(getattr(predicted, "shape", ())) == 2 and predicted.shape[1] > 1:
        raise ValueError(f"predicted has several columns, like a table of scores. {USE_A_CUTOFF}")
    actual_classes, actual_codes = encode(actual, "actual")
    predicted_classes, predicted_codes = encode(predicted, "predicted")
    check_paired(actual, predicted, ("actual", "predicted"))
    refuse_scores_as_actual(actual_classes)
    real, guessed = actual_classes.tolist(), predicted_classes.tolist()
    _check_comparable(real, guessed)

    classes = sorted({*real, *guessed})
    if len(classes) > MOST_CLASSES:
        raise ValueError(
            f"There are {len(classes):,} different labels, and a confusion matrix takes at most "
            f"{MOST_CLASSES}. Check that these are classes, not amounts or IDs."
        )
    if len(classes) <= 2 or positive is not None:
        positive = positive_class(classes, positive)
    if len(classes) == 1:
        classes = _two_classes(classes, positive)
    table = np.zeros((len(classes), len(classes)), dtype=np.int64)
    rows, columns = (np.array([classes.index(c) for c in seen]) for seen in (guessed, real))
    table[rows[:, None], columns] = _count(predicted_codes, actual_codes, (len(guessed), len(real)))
    return table, classes, positive


def _check_comparable(real: list[Any], guessed: list[Any]) -> None:
    known = set(real)
    strangers = [label for label in guessed if label not in known]
    if not strangers:
        return
    both = f"actual has {listing(real)} but predicted has {listing(guessed)}"
    is_number = isinstance(strangers[0], int | float)
    if is_number and (any(label % 1 for label in strangers) or len(strangers) > len(real) == 2):
        raise ValueError(f"predicted looks like scores, not classes: {both}. {USE_A_CUTOFF}")
    if isinstance(real[0], str) != isinstance(guessed[0], str):
        raise ValueError(
            f"The labels do not match: {both}. One is text and the other is numbers, and '1' is "
            f"not the same as 1. Write both the same way. {USE_A_CUTOFF if is_number else ''}"
        )
    if len(real) + len(strangers) == 2 and not respelled(real, strangers):
        return  # every row is of one class, and the model says the other
    # 0 and 1 against 1 and 2, say: the result of scores > cutoff, not a third class.
    flags = set(guessed) <= {0, 1} and len(real) == 2
    if len(strangers) == len(guessed) or flags or respelled(real, strangers):
        raise ValueError(f"The labels do not match: {both}. Write both the same way.")
    warn(
        f"predicted has {listing(strangers)}, which actual ({listing(real)}) never has. "
        "Check that both use the same labels."
    )
