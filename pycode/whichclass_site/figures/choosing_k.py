"""Decision regions and error rates, from k = 1 to nearly every visitor."""

import numpy as np
from contourpy import contour_generator
from matplotlib.path import Path
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

import whichclass as wc
from whichclass_site.figures import Figure
from whichclass_site.figures._gym import MANY, visitors

KS = [1, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150]
DOMAINS = [(0, 10), (20_000, 112_000)]
CELLS = 250  # predictions along each axis
GRID_SIZE = 1000  # the regions' outlines are in whole numbers up to this


def outline(enrols: NDArray[np.float64]) -> str:
    """SVG path data around the cells that hold 1."""
    # Averaging each 2 × 2 block rounds off the grid's corners. The border of zeros closes every
    # outline, just outside the plot.
    blocks = sliding_window_view(np.pad(enrols, 3, mode="edge"), (2, 2)).mean(axis=(2, 3))
    rings = []
    for ring in contour_generator(z=np.pad(blocks, 1)).lines(0.49):
        path = Path((np.asarray(ring) - 3.5) * GRID_SIZE / (CELLS - 1))
        path.should_simplify, path.simplify_threshold = True, 1.5
        corners = np.asarray(path.cleaned(simplify=True).vertices)[:-1].round().astype(int)
        (x, y), steps = corners[0], np.diff(corners, axis=0).ravel()
        rings.append(f"M{x} {y}l{' '.join(map(str, steps))}z")
    return "".join(rings)


def build() -> Figure:
    X, y, data = visitors(MANY)
    hours, income = np.meshgrid(*(np.linspace(*domain, CELLS) for domain in DOMAINS))
    maps = wc.KNN().fit(X, y).predict_each_k({"Hours": hours.ravel(), "Income": income.ravel()}, KS)
    search = wc.tune(wc.KNN(), X, y, k=KS, folds=10, seed=1)
    candidates = [
        {
            "k": k,
            "training": 1 - wc.KNN(k=k).fit(X, y).score(X, y),
            "validation": 1 - accuracy,
            "region": outline(predicted.reshape(CELLS, CELLS).astype(float)),
        }
        for k, accuracy, (predicted, _) in zip(KS, search.scores, maps, strict=True)
    ]
    best = KS.index(search.best_params["k"])
    at = [f"{tried['validation']:.1%} at k&nbsp;=&nbsp;{tried['k']}" for tried in candidates]
    return Figure(
        title="From chasing noise to missing the pattern",
        caption="The background colour is the prediction for a newcomer at that spot. A small k "
        f"fits these {len(y)} simulated visitors closely, but does worse on visitors it has not "
        f"seen. Cross-validated error falls from {at[0]} to {at[best]}, then climbs to {at[-1]}.",
        things_to_try=[
            "Raise k and watch the islands sink. Where is the cross-validated error lowest?",
            "Slide k all the way up. Why does one colour take the whole map?",
        ],
        data=data
        | {"domains": DOMAINS, "gridSize": GRID_SIZE, "candidates": candidates, "best": best},
        wide_height=478,
        narrow_height=756,
    )
