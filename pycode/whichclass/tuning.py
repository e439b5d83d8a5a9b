"""Tuning: cross-validate each candidate setting on the same folds, and keep the best."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice, product
from typing import TYPE_CHECKING, Any

import numpy as np

from whichclass.column import Array
from whichclass.columns import is_single_value
from whichclass.folds import LOWER_IS_BETTER, Folds
from whichclass.knn import KNN
from whichclass.model import clone
from whichclass.report import Report, Table
from whichclass.validation import heading, spread

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_CANDIDATES = 10_000
_MOST_SHOWN = 40
_MOST_VOTES = 2_000_000  # held in memory at once: ks × held-out rows × classes


def tune(
    model: Any,
    X: Any,
    y: Any,
    folds: Any = 10,
    metric: str = "accuracy",
    seed: int | None = 1,
    positive: Any = None,
    grid: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Tuning:
    """Try every combination of settings by cross-validation, and refit the best on all of `X`.

    Of equal scores, the largest k wins, being the smoothest; otherwise the first listed. All the
    values of k share one search for neighbours in each fold.

    Args:
        model: Any model, including a scikit-learn model or pipeline. It is left as it is.
        X: The features of the training rows.
        y: Their classes.
        folds: How many folds, or a fold for each row.
        metric: How to score a fold, as in `cross_validate`.
        seed: The same seed gives the same folds on every computer.
        positive: The class you are looking for. It is 1 or True unless you name another.
        grid: Settings as a dict, for a name that `tune` uses itself, such as kNN's `metric`.
        **settings: The values to try, such as `k=range(1, 11)`.

    Examples:
        >>> ages, enrolled = [20, 25, 38, 40, 55, 60], [0, 0, 0, 1, 1, 1]
        >>> search = tune(KNN(), ages, enrolled, k=[1, 3], folds=[1, 2, 3, 1, 2, 3])
        >>> search.scores.round(2).tolist(), search.best_params
        ([0.67, 0.67], {'k': 3})
    """
    plan = Folds(model, X, y, folds, metric, seed, positive)
    candidates = _combinations({**settings, **(grid or {})})
    models = [clone(model).set_params(**candidate) for candidate in candidates]
    for candidate in models:
        plan.check_k(candidate)

    per_fold = np.empty((len(models), len(plan.sizes)))
    for group in _sharing_a_search(models, plan):
        for fold, (fitted, held_out, new_rows) in enumerate(plan.rounds(models[group[0]])):
            answers = (
                fitted.predict_each_k(new_rows, [models[at].k for at in group])
                if len(group) > 1
                else [plan.answers(fitted, new_rows)]
            )
            per_fold[group, fold] = [plan.score(fitted, held_out, *each) for each in answers]

    scores = plan.average(per_fold)
    merit = -scores if plan.metric in LOWER_IS_BETTER else scores
    equal = np.flatnonzero(np.isclose(merit, np.nanmax(merit), rtol=1e-12, atol=0))
    best = max(equal.tolist(), key=lambda at: _k_of(candidates[at]))
    models[best].fit(X, y)
    return Tuning(plan, candidates, per_fold, scores, best, models[best])


class Tuning(Report):
    """The cross-validated score of every candidate, and the winner.

    Attributes:
        candidates: The settings that were tried, each as a dict.
        scores: Each candidate's mean score.
        per_fold: The scores behind those means, shape (candidates, folds).
        ranking: The candidates' positions, from the best to the worst.
        best_params: The winning settings.
        best_score: Their mean score. It was picked for being high, so report a validation score.
        best_model: A model with those settings, fitted on all the rows given to `tune`.
        metric: The metric's name.
        fold: Each row's fold, from 0.
    """

    def __init__(
        self,
        plan: Folds,
        candidates: list[dict[str, Any]],
        per_fold: Array,
        scores: Array,
        best: int,
        best_model: Any,
    ) -> None:
        self.metric, self.fold = plan.metric, plan.fold
        self.candidates, self.per_fold, self.scores = candidates, per_fold, scores
        self.best_params, self.best_score = candidates[best], float(scores[best])
        self.best_model = best_model
        shortfall = abs(scores - self.best_score)
        shortfall[best] = -1
        self.ranking = shortfall.argsort(kind="stable")

    def tables(self) -> list[Table]:
        """Each candidate's mean and its spread over the folds."""
        shown = np.sort(self.ranking[:_MOST_SHOWN])
        rows = [
            [
                *map(str, self.candidates[at].values()),
                self.scores[at],
                spread(self.per_fold[at]),
                "best" if at == self.ranking[0] else None,
            ]
            for at in shown
        ]
        notes = [f"Best: {describe(self.best_params)}."]
        if np.isclose(self.scores, self.best_score, rtol=1e-12, atol=0).sum() > 1:
            winner = "the largest k" if _k_of(self.best_params) else "the first"
            notes.append(f"Of equal scores, {winner} wins.")
        if len(shown) < len(self.scores):
            notes.append(f"The best {len(shown)} of {len(self.scores):,} candidates are shown.")
        title = f"Tuning by {self.per_fold.shape[1]:,}-fold cross-validation"
        headings = [*self.best_params, heading(self.metric), "Standard deviation", ""]
        return [Table(title, headings, rows, notes)]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the mean score of each candidate, and mark the best."""
        from whichclass import plot

        return plot.tuning_curve(self, ax)


def describe(settings: Mapping[str, Any]) -> str:
    """Settings as a label, such as `k = 7, weights = uniform`."""
    return ", ".join(f"{name} = {value}" for name, value in settings.items())


def _combinations(settings: dict[str, Any]) -> list[dict[str, Any]]:
    options = {}
    for name, values in settings.items():
        single = isinstance(values, Mapping) or (
            is_single_value(values) and not hasattr(values, "__next__")
        )
        listed = [values] if single else islice(values, _MOST_CANDIDATES + 1)
        options[name] = [v.item() if isinstance(v, np.generic) else v for v in listed]
    if not options or not all(options.values()):
        raise ValueError("Say which values to try, as in tune(model, X, y, k=range(1, 11)).")
    combinations = list(islice(product(*options.values()), _MOST_CANDIDATES + 1))
    if len(combinations) > _MOST_CANDIDATES:
        raise ValueError(f"That is more than {_MOST_CANDIDATES:,} candidates. Try fewer values.")
    return [dict(zip(options, values, strict=True)) for values in combinations]


def _sharing_a_search(models: list[Any], plan: Folds) -> list[list[int]]:
    """Group the candidates: kNN models that differ only in k go together."""
    groups: dict[object, list[int]] = {}
    for at, model in enumerate(models):
        key = repr({**model.get_params(), "k": 0}) if type(model) is KNN else at
        groups.setdefault(key, []).append(at)
    votes_per_k = int(plan.sizes.max()) * (1 if plan.classes is None else len(plan.classes))
    size = max(1, _MOST_VOTES // votes_per_k)
    return [group[at : at + size] for group in groups.values() for at in range(0, len(group), size)]


def _k_of(settings: dict[str, Any]) -> float:
    """The candidate's k, also under a pipeline's or scikit-learn's name for it, or else 0."""
    ks = (v for name, v in settings.items() if name.split("__")[-1] in ("k", "n_neighbors"))
    return next(ks, 0)
