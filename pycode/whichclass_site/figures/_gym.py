"""The gym visitors that several figures draw."""

from typing import Any

SETUP = """import whichclass as wc

visitors = wc.load("gym"){rows}
X = visitors[["Hours", "Income"]]
y = visitors["Enroll"]"""

FEW = SETUP.format(rows="[420:450]")  # thirty who do not hide one another on a plot
MANY = SETUP.format(rows='.query("Hours <= 10 and Income <= 110_000")[:200]')  # no outliers


def visitors(setup: str) -> tuple[Any, Any, dict[str, Any]]:
    """Run `setup`, and return its `X`, its `y` and the figure's data.

    "Open in Python" starts with the same code, so it cannot load anything but what is drawn.
    """
    names: dict[str, Any] = {}
    exec(setup, names)
    X, y = names["X"], names["y"]
    return X, y, {"setup": setup, "points": X.to_numpy(), "labels": y.to_numpy()}
