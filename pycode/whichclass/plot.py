"""The charts behind each result's `.plot()`. Importing this file imports matplotlib."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

try:
    from matplotlib.collections import PolyCollection
    from matplotlib.colors import to_rgb
except ModuleNotFoundError as error:
    error.add_note('Charts need matplotlib: pip install "whichclass[labs]"')
    raise

from whichclass.canvas import (
    ACCENT,
    NEUTRAL,
    ORANGE,
    STROKES,
    chart,
    make_room,
    model_line,
    name_ticks,
    percent_ticks,
    reference_line,
    unit_square,
)
from whichclass.folds import LOWER_IS_BETTER
from whichclass.tuning import describe
from whichclass.validation import heading

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import NDArray

    from whichclass.calibration_table import Calibration
    from whichclass.confusion_matrix import Confusion
    from whichclass.cutoff import BestCutoff
    from whichclass.gains_table import Gains
    from whichclass.roc_curve import Roc
    from whichclass.tuning import Tuning

MOST_LABELLED = 12  # beyond this many bars or classes, numbers on the chart would collide
OUTCOMES = [["true negatives", "false negatives"], ["false positives", "true positives"]]


def confusion_matrix(result: Confusion, ax: Axes | None) -> Axes:
    """Shade right answers violet and mistakes orange, darker where there are more."""
    table, size = result.table, len(result.classes)
    title = f"Confusion matrix: {result.accuracy:.1%} right"
    with chart(ax, title, "Actual class", "Predicted class") as ax:
        hue = np.where(np.eye(size, dtype=bool)[..., None], to_rgb(ACCENT), to_rgb(ORANGE))
        strength = np.where(table > 0, 0.12, 0.03) + 0.38 * table / table.max()
        colours = (1 - strength[..., None] * (1 - hue)).reshape(-1, 3)
        corners = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
        cells = [corners + np.array([column, row]) for row, column in np.ndindex(size, size)]
        gap = 2 if size <= MOST_LABELLED else 0
        ax.add_collection(PolyCollection(cells, facecolors=colours, edgecolors="white", lw=gap))
        ax.grid(False)
        ax.set(xlim=(-0.5, size - 0.5), ylim=(size - 0.5, -0.5))
        if size <= MOST_LABELLED:
            is_positive = [label == result.positive for label in result.classes]
            for (row, column), count in np.ndenumerate(table):
                text = f"{count:,}"
                if size == 2:
                    text += "\n" + OUTCOMES[is_positive[row]][is_positive[column]]
                ax.text(column, row, text, ha="center", va="center", size=13 if size < 6 else 9)
            names = [str(label) for label in result.classes]
            name_ticks(ax, "x", names, longest=max(36 // size, 4))
            name_ticks(ax, "y", names, longest=14)
        ax.spines[:].set_visible(False)
        ax.tick_params(length=0)
    return ax


def roc_curve(result: Roc, ax: Axes | None, label: str) -> Axes:
    """Sensitivity against the false alarm rate."""
    with chart(ax, "ROC curve", "False alarm rate (1 − specificity)", "Sensitivity") as ax:
        reference_line(ax, [0, 1], [0, 1], "Guessing (AUC 0.5)")
        model_line(
            ax, 1 - result.specificity, result.sensitivity, f"{label} (AUC {result.auc:.3f})"
        )
        unit_square(ax)
        ax.legend(loc="lower right" if result.auc >= 0.5 else "upper left")
    return ax


def gains_curve(result: Gains, ax: Axes | None, label: str) -> Axes:
    """The share of positives captured against the share of rows taken."""
    with chart(ax, "Cumulative gains", "Rows, highest scores first", "Positives captured") as ax:
        prevalence = result.positives.sum() / result.counts.sum()
        reference_line(ax, [0, prevalence, 1], [0, 1, 1], "Perfect", dashes=":")
        reference_line(ax, [0, 1], [0, 1], "At random")
        model_line(ax, *result.curve, label)
        unit_square(ax)
        ax.legend(loc="lower right")
    return ax


def lift_bars(result: Gains, ax: Axes | None) -> Axes:
    """One bar per group, as wide as the group."""
    widths = np.diff(result.depth, prepend=0)
    deciles = len(widths) == 10 and np.ptp(widths) < 0.05
    title = "Decile lift" if deciles else "Lift by score group"
    with chart(ax, title, "Rows, highest scores first", "Lift (times the average rate)") as ax:
        middles = result.depth - widths / 2
        if len(widths) <= 50:
            ax.bar(middles, result.lift, widths, color=ACCENT, edgecolor="white")
        else:
            ax.stairs(result.lift, np.append(0, result.depth), fill=True, color=ACCENT)
        ax.axhline(1, color=NEUTRAL, linestyle="--", linewidth=1.2, label="Average (1)")
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
        top = max(result.lift.max(), 1)
        for middle, width, lift in zip(middles, widths, result.lift, strict=True):
            if width > 1 / (MOST_LABELLED + 3):
                height = lift + 0.02 * top
                ax.text(middle, height, f"{lift:.1f}", ha="center", va="bottom", bbox=backing)
        ax.set(xlim=(0, 1), ylim=(0, 1.15 * top))
        percent_ticks(ax.xaxis)
        ax.grid(False, axis="x")
        ax.legend(loc="upper right" if result.lift[0] >= result.lift[-1] else "upper left")
    return ax


def cost_curve(result: BestCutoff, scores: NDArray[Any], ax: Axes | None) -> Axes:
    """Total cost, which steps each time the cutoff passes a score."""
    with chart(ax, "Cost of mistakes at each cutoff", "Cutoff", "Total cost") as ax:
        steps = np.concatenate([result.cutoffs[:1], np.repeat(scores, 2), result.cutoffs[-1:]])
        model_line(ax, steps, np.repeat(result.costs, 2), "_cost")
        _mark_best(ax, result.cutoff, result.cost, f"Cheapest: {result.written()}")
        ax.set_ylim(0, 1.2 * result.costs.max())
        ax.legend(loc="upper center")
        if result.costs.max() >= 1000:
            ax.yaxis.set_major_formatter("{x:,.0f}")
            make_room(ax)
    return ax


def _mark_best(ax: Axes, x: Any, y: float, label: str) -> None:
    ax.plot(x, y, "D", color=ORANGE, mec="white", markersize=10, label=label, clip_on=False)


def calibration_curve(result: Calibration, ax: Axes | None, label: str) -> Axes:
    """The observed share of positives against the predicted probability."""
    with chart(ax, "Calibration", "Predicted probability", "Observed share positive") as ax:
        reference_line(ax, [0, 1], [0, 1], "Perfectly calibrated")
        model_line(ax, result.predicted, result.observed, label, marker="o", clip_on=False)
        unit_square(ax)
        ax.legend(loc="best")
    return ax


def residuals(fitted: NDArray[Any], misses: NDArray[Any], ax: Axes | None) -> Axes:
    """Residuals against fitted values."""
    with chart(ax, "Residual plot", "Fitted value", "Residual (actual − fitted)") as ax:
        ax.axhline(0, color=NEUTRAL, linestyle="--", linewidth=1.2)
        # Dots that would land on the same pixel are drawn once.
        x, y = (np.round(300 * (v - v.min()) / (np.ptp(v) or 1)) for v in (fitted, misses))
        shown = np.unique(x * 301 + y, return_index=True)[1]
        size = 5 if len(shown) < 2000 else 2.5
        ax.plot(fitted[shown], misses[shown], "o", color=ACCENT, alpha=0.55, ms=size, mew=0)
        ax.locator_params(nbins=5)
        for axis, values in (ax.xaxis, fitted), (ax.yaxis, misses):
            if np.ptp(values) > 1000:
                axis.set_major_formatter("{x:,.0f}")
        if not 0.1 < np.abs(misses).max() < 300:
            make_room(ax)
    return ax


def tuning_curve(result: Tuning, ax: Axes | None) -> Axes:
    """The mean score along a numeric setting, with a line for each mix of the other settings."""
    candidates, measure = result.candidates, heading(result.metric)
    numeric = [
        name
        for name in result.best_params
        if all(type(c[name]) in (int, float) for c in candidates)
    ]
    along = max(numeric, key=lambda name: len({c[name] for c in candidates}), default="")
    lines: dict[str, list[int]] = {}
    for at, candidate in enumerate(candidates):
        others = {name: value for name, value in candidate.items() if name != along}
        lines.setdefault(describe(others), []).append(at)
    if len(lines) > len(STROKES) or len(lines) == len(candidates):
        return _tuning_dots(result, measure, ax)

    x = np.array([candidate[along] for candidate in candidates])
    xlabel = "k (number of neighbours)" if along == "k" else along
    with chart(ax, f"Choosing {along} by cross-validation", xlabel, measure) as ax:
        for label, members in lines.items():
            order = sorted(members, key=x.__getitem__)
            marker = "o" if len(order) <= 30 else ""
            name = label if len(lines) > 1 else "_scores"
            model_line(ax, x[order], result.scores[order], name, marker=marker, markersize=5)
        best = result.best_params[along]
        _mark_best(ax, best, result.best_score, "_best")
        # Values such as 0.01, 0.1, 1, 10 would otherwise pile up at the left.
        if x.min() > 0 and x.max() > 8 * np.median(x):
            ax.set_xscale("log")
            ax.xaxis.set_major_formatter("{x:g}")
            ax.minorticks_off()
        else:
            ax.locator_params(axis="x", integer=x.dtype.kind == "i")
        ax.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
        _label_best(ax, result, best, f"Best: {along} = {best:g}", len(lines))
        if not 0.02 < np.nanmax(result.scores) - np.nanmin(result.scores) < 1:
            make_room(ax)
    return ax


def _label_best(ax: Axes, result: Tuning, x: float, text: str, n_lines: int) -> None:
    """No curve passes the best score, so its label goes beyond it, and any key on the far side."""
    up = result.metric not in LOWER_IS_BETTER
    low, high = np.nanmin(result.scores), np.nanmax(result.scores)
    label_room, key_room = 0.17, 0.06 + (0.1 * n_lines if n_lines > 1 else 0)
    height = (high - low or 0.01) / (1 - label_room - key_room)
    below, above = (key_room, label_room) if up else (label_room, key_room)
    ax.set_ylim(low - below * height, high + above * height)
    left, at, right = ax.xaxis.get_transform().transform(np.insert(ax.get_xlim(), 1, x))
    place = (at - left) / (right - left)
    ax.annotate(
        text,
        (x, result.best_score),
        xytext=(0, 9 if up else -9),
        textcoords="offset points",
        ha="left" if place < 0.2 else "right" if place > 0.8 else "center",
        va="bottom" if up else "top",
    )
    if n_lines > 1:
        ax.legend(loc="lower center" if up else "upper center")


def _tuning_dots(result: Tuning, measure: str, ax: Axes | None) -> Axes:
    """Settings with no order: one row each, the best at the top."""
    shown, total = result.ranking[:MOST_LABELLED], len(result.ranking)
    title = "Cross-validation" if len(shown) == total else f"Best {len(shown)} of {total:,}"
    with chart(ax, title, measure, ", ".join(result.best_params)) as ax:
        ax.plot(result.scores[shown], range(len(shown)), "o", color=ACCENT)
        _mark_best(ax, result.best_score, 0, "_best")
        name_ticks(ax, "y", [", ".join(map(str, result.candidates[at].values())) for at in shown])
        ax.set_ylim(len(shown) - 0.5, -0.4 - len(shown) / 8)
        ax.locator_params(axis="x", nbins=4)
        ax.margins(x=0.1)
        ax.annotate("Best", (result.best_score, 0), (0, 9), textcoords="offset points", ha="center")
    return ax
