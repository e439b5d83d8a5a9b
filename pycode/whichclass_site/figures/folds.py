"""Ten-fold cross-validation, with each visitor's result in the round that holds them out."""

from typing import Any

import whichclass as wc
from whichclass_site.figures import Figure
from whichclass_site.figures._gym import MANY, visitors

KS = [1, 15, 100]
FOLDS = 10


def _run(k: int, X: Any, y: Any) -> dict[str, Any]:
    result = wc.cross_validate(wc.KNN(k=k), X, y, folds=FOLDS, seed=1)
    folds: list[list[dict[str, Any]]] = [[] for _ in range(FOLDS)]
    for fold, label, predicted in zip(result.fold, y, result.predicted, strict=True):
        folds[fold].append({"label": label, "right": label == predicted})
    return {"k": k, "folds": folds}


def build() -> Figure:
    X, y, _ = visitors(MANY)
    return Figure(
        title="Every visitor is held out once",
        caption=f"Cross-validation deals {len(y)} simulated visitors into {FOLDS} folds. Each "
        "round holds one fold out, learns from the rest and scores the predictions for that fold. "
        "A single round can be lucky or unlucky. The mean of all the rounds is much steadier.",
        things_to_try=[
            "Step on to round 10. How far apart are the best round and the worst?",
            "Compare k = 1 with k = 15. Could a single round have picked the wrong one?",
        ],
        data={"setup": MANY, "runs": [_run(k, X, y) for k in KS]},
        wide_height=471,
        narrow_height=856,
    )
