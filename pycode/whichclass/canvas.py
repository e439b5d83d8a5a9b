"""What every chart shares: the course style, its colours, and a few strokes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

BLUE, ORANGE, GREEN, PINK, OLIVE = "#2f7fd1", "#dd6b10", "#17966f", "#b8579b", "#8a7a1e"
ACCENT, NEUTRAL = "#5b4bd6", "#7a8190"
# Each model on a chart differs in its dashes as well as its colour.
STROKES = [(ACCENT, "-"), (ORANGE, "--"), (GREEN, "-."), (PINK, ":"), (OLIVE, "-"), (BLUE, "--")]
MOST_POINTS = 1000


@cache
def _style() -> Any:
    path = Path(__file__).with_name("course.mplstyle")
    return mpl.rc_params_from_file(path, use_default_template=False)


@contextmanager
def chart(ax: Axes | None, title: str, xlabel: str, ylabel: str) -> Iterator[Axes]:
    """Draw in the course style, on `ax` or a new figure, and leave the user's settings alone."""
    if ax is None:
        # Made outside rc_context, which would undo a notebook's set-up of its first figure.
        figure = pyplot.figure(figsize=_style()["figure.figsize"], facecolor="white")
        margins = ("left", "right", "bottom", "top")
        figure.subplots_adjust(**{side: _style()[f"figure.subplot.{side}"] for side in margins})
    elif not isinstance(ax, Axes):
        raise TypeError(f"ax must be a matplotlib Axes, or be left out, but it is {ax!r}.")
    # Names come from the user's data, where "$5 to $10" is not a formula.
    with mpl.rc_context({**_style(), "text.parse_math": False}):
        if ax is None:
            ax = figure.add_subplot()
            # Ticks are made when the figure is shown, by which time the style is gone.
            ax.tick_params(
                labelsize=_style()["xtick.labelsize"],
                labelcolor=_style()["xtick.labelcolor"],
                color=_style()["xtick.color"],
                grid_color=_style()["grid.color"],
            )
        ax.set(title=title, xlabel=xlabel, ylabel=ylabel)
        yield ax


def thin(x: NDArray[Any], y: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Keep enough of a long curve that the eye sees no change: points evenly spread along it."""
    if len(x) <= MOST_POINTS:
        return x, y
    steps = np.abs(np.diff(x)) / (np.ptp(x) or 1) + np.abs(np.diff(y)) / (np.ptp(y) or 1)
    travelled = np.cumsum(steps)
    after = np.searchsorted(travelled, np.linspace(0, travelled[-1], MOST_POINTS // 2))
    keep = np.unique(np.concatenate([after, after + 1, [len(x) - 1]]))
    return x[keep], y[keep]


def model_line(ax: Axes, x: NDArray[Any], y: NDArray[Any], label: str, **options: Any) -> None:
    """Draw one model's curve, in a stroke that no other model on these axes has."""
    drawn = sum(line.get_gid() == "model" for line in ax.lines)
    colour, dashes = STROKES[drawn % len(STROKES)]
    ax.plot(*thin(x, y), color=colour, linestyle=dashes, label=label, gid="model", **options)


def reference_line(ax: Axes, x: Any, y: Any, label: str, dashes: str = "--") -> None:
    """Draw a grey line to compare against, unless these axes already have it."""
    if all(line.get_label() != label for line in ax.lines):
        ax.plot(x, y, color=NEUTRAL, linestyle=dashes, linewidth=1.2, label=label, zorder=1.8)


def percent_ticks(axis: Any) -> None:
    """Mark a 0 to 1 axis in percentages."""
    axis.set_ticks(np.linspace(0, 1, 6))
    axis.set_major_formatter("{x:.0%}")


def unit_square(ax: Axes) -> None:
    """Run both axes from 0% to 100%."""
    ax.set(xlim=(-0.015, 1.015), ylim=(-0.02, 1.03))
    percent_ticks(ax.xaxis)
    percent_ticks(ax.yaxis)


def name_ticks(ax: Axes, side: str, names: list[str], longest: int = 24) -> None:
    """Put names at 0, 1, 2 ... along the "x" or "y" side, and make room for them."""
    short = [name if len(name) <= longest else name[: longest - 1] + "…" for name in names]
    axis = ax.xaxis if side == "x" else ax.yaxis
    axis.set_ticks(range(len(names)), short, parse_math=False)
    make_room(ax)


def make_room(ax: Axes) -> None:
    """Fit the margins around wide tick labels. It doubles the drawing time, so few charts ask."""
    figure = ax.figure
    if isinstance(figure, Figure) and len(figure.axes) == 1 and not figure.get_layout_engine():
        figure.set_layout_engine("tight", pad=0.6)
