"""The gym lab's kNN scores on its validation rows, for choosing a cutoff."""

from typing import Any

import numpy as np

import whichclass as wc
from whichclass_site.figures import Figure

FEATURES = ["Age", "Income", "Hours"]


def score_groups(actual: Any, scores: Any) -> list[dict[str, Any]]:
    """Each distinct score, from the lowest, with how many positives and negatives have it."""
    return [
        {
            "score": score,
            "positives": np.sum(actual[scores == score] == 1),
            "negatives": np.sum(actual[scores == score] == 0),
        }
        for score in np.unique(scores)
    ]


def build() -> Figure:
    train, valid = wc.split(wc.load("gym"), stratify="Enroll", train_size=0.6, seed=1)
    search = wc.tune(wc.KNN(), train[FEATURES], train["Enroll"], k=range(1, 11), folds=10)
    actual = valid["Enroll"].to_numpy()
    scores = search.best_model.predict_proba(valid[FEATURES])[:, 1]
    roc = wc.roc(actual, scores)
    return Figure(
        title="One cutoff, five views",
        caption=(
            f"kNN scores for {len(valid)} simulated gym visitors kept back for validation. A lower "
            "cutoff finds more of those who enrol and raises more false alarms. It moves you along "
            "the ROC and gains curves without changing them, and costs decide where to stop. (In a "
            "real project, choose the cutoff on training rows and only report it on these.)"
        ),
        things_to_try=[
            "Drag the cutoff to where mistakes cost least. Swap the two costs, and find it again.",
            "Drag it to 1. How accurate is flagging nobody, and what happens to precision?",
        ],
        data={
            "k": search.best_params["k"],
            "groups": score_groups(actual, scores),
            "roc": np.column_stack([1 - roc.specificity, roc.sensitivity]),
            "gains": np.column_stack(wc.gains(actual, scores).curve),
        },
        wide_height=600,
        narrow_height=1101,
    )
