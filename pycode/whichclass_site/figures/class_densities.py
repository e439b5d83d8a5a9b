"""Normal and kernel curves of three measurements, for adults with and without diabetes."""

from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd

import whichclass as wc
from whichclass.likelihoods import Density
from whichclass_site.figures import Figure


class Measurement(NamedTuple):
    name: str
    label: str
    low: float
    high: float
    step: float
    start: float
    # A whole number of the survey's own steps, so that no bar gets an extra recorded value.
    bar_width: float
    recorded_to: float


MEASUREMENTS = [
    Measurement("HbA1c", "HbA1c, a blood sugar test (%)", 4, 10, 0.05, 6.8, 0.2, 0.1),
    Measurement("Age", "Age (80 stands for 80 and over)", 10, 100, 1, 65, 4, 1),
    Measurement("BMI", "Body mass index", 15, 55, 0.5, 35, 2, 0.1),
]


def _short(values: Any) -> Any:
    """Six significant digits: more than is shown, and a third of the download."""
    return np.char.mod("%.6g", values).astype(float)


def _curves(adults: pd.DataFrame, about: Measurement) -> dict[str, Any]:
    def fit(density: str) -> Density:
        model = wc.NaiveBayes(density=density).fit(adults[[about.name]], adults["Diabetes"])
        return cast(Density, model.likelihoods_[about.name])

    normal, kernel = fit("normal"), fit("kernel")
    grid = np.arange(about.low, about.high + about.step / 2, about.step).round(2)
    first_edge = about.low // about.bar_width * about.bar_width - about.recorded_to / 2
    edges = np.arange(first_edge, about.high + about.bar_width, about.bar_width)
    everyone = adults[about.name]
    by_class = [values.dropna() for _, values in adults.groupby("Diabetes")[about.name]]
    bars = [np.histogram(values, edges)[0] / len(values) / about.bar_width for values in by_class]
    return {
        "name": about.name,
        "label": about.label,
        "step": about.step,
        "start": about.start,
        "observed": np.clip([np.nanmin(everyone), np.nanmax(everyone)], about.low, about.high),
        "grid": grid,
        "normal": _short(normal(grid).T),
        "kernel": _short(kernel(grid).T),
        "edges": _short(edges),
        "bars": _short(bars),
        "mean": normal.mean,
        "sd": normal.sd,
        "bandwidth": kernel.bandwidth,
    }


def build() -> Figure:
    adults = wc.load("diabetes")
    prior = round(adults["Diabetes"].mean(), 2)
    return Figure(
        title="One curve for each class",
        caption=(
            "For a number, the likelihood is the height of each class's curve. Where the curves "
            "cross, the measurement favours neither class, and the probability is just the prior: "
            f"{prior:.0%} of these {len(adults):,} adults have diabetes. "
            "Data: NHANES 2017-2018."
        ),
        things_to_try=[
            "Drag the point to where the curves cross, then change the prior. Do the curves move?",
            "Choose Age, then switch to kernel curves. What did the normal curves miss?",
        ],
        data={"features": [_curves(adults, about) for about in MEASUREMENTS], "prior": prior},
        wide_height=494,
        narrow_height=901,
    )
