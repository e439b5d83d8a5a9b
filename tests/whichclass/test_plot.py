import io

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import pyplot

import whichclass as wc
from whichclass.canvas import MOST_POINTS, thin

mpl.use("agg")
pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(0)
SCORES = RNG.random(5000)
ACTUAL = (RNG.random(5000) < SCORES).astype(int)
PRICES = ["$5_to_$10", "over $10", "$^$"]


def tuned(**settings):
    return wc.tune(wc.KNN(), SCORES[:200], ACTUAL[:200], folds=3, **settings)


CHARTS = {
    "confusion": lambda: wc.confusion(ACTUAL, SCORES, cutoff=0.5).plot,
    "dollar labels": lambda: wc.confusion(PRICES, PRICES).plot,
    "roc": lambda: wc.roc(ACTUAL, SCORES).plot,
    "gains": lambda: wc.gains(ACTUAL, SCORES).plot,
    "lift": lambda: wc.gains(ACTUAL, SCORES).plot_lift,
    "cost": lambda: wc.best_cutoff(ACTUAL, SCORES, cost_fn=5000).plot,
    "calibration": lambda: wc.calibration(ACTUAL, SCORES).plot,
    "residuals": lambda: wc.LinearRegression().fit(SCORES, ACTUAL * 1e5).plot,
    "tuning k": lambda: tuned(k=range(1, 11)).plot,
    "tuning two settings": lambda: tuned(k=[1, 3, 90], weights=["uniform", "distance"]).plot,
    "tuning a word": lambda: tuned(weights=["uniform", "distance"]).plot,
}


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_is_labelled_fits_its_figure_and_changes_no_setting(name):
    before = dict(mpl.rcParams)
    ax = CHARTS[name]()()
    assert dict(mpl.rcParams) == before
    assert ax.get_title() and ax.get_xlabel() and ax.get_ylabel()
    ax.figure.savefig(io.BytesIO(), format="raw")
    drawn, page = ax.get_tightbbox(), ax.figure.bbox.padded(1)
    assert page.contains(*drawn.min) and page.contains(*drawn.max)
    assert ax.get_yticklabels()[-1].get_fontsize() == 11


def test_two_models_share_axes_and_one_reference_line():
    ax = pyplot.subplots()[1]
    assert wc.roc(ACTUAL, SCORES).plot(ax, label="Fine") is ax
    wc.roc(ACTUAL, SCORES.round(1)).plot(ax, label="Coarse")
    legend = [text.get_text().split()[0] for text in ax.get_legend().get_texts()]
    assert legend == ["Guessing", "Fine", "Coarse"]
    assert len({line.get_color() for line in ax.lines}) == 3
    assert len(pyplot.get_fignums()) == 1


def test_lift_bars_are_as_wide_as_their_groups():
    result = wc.gains([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.5])
    bars = [(bar.get_width(), bar.get_height()) for bar in result.plot_lift().patches]
    assert np.allclose(bars, [(0.25, 2), (0.75, 2 / 3)])


def test_thinning_keeps_the_ends_and_the_shape():
    x, y = wc.gains(ACTUAL, SCORES).curve
    few_x, few_y = thin(x, y)
    assert len(few_x) <= MOST_POINTS + 1
    assert (few_x[0], few_x[-1]) == (0, 1)
    assert np.abs(np.interp(x, few_x, few_y) - y).max() < 0.002


def test_the_tuning_chart_shows_the_scores_in_order_and_marks_the_best():
    search = tuned(k=[9, 1, 5])
    curve, best = search.plot().lines
    assert curve.get_xdata().tolist() == [1, 5, 9]
    assert curve.get_ydata().tolist() == search.scores[[1, 2, 0]].tolist()
    assert best.get_xydata().tolist() == [[search.best_params["k"], search.best_score]]


@pytest.mark.parametrize("name", ["tuning k", "tuning two settings"])
def test_nothing_covers_the_tuning_curves(name):
    ax = CHARTS[name]()()
    ax.figure.savefig(io.BytesIO(), format="raw")
    (label,) = ax.texts
    assert label.get_text().startswith("Best: k = ")
    for artist in filter(None, [label, ax.get_legend()]):
        box = artist.get_window_extent()
        for line in ax.lines:
            assert (
                not line.get_transform()
                .transform_path(line.get_path())
                .intersects_bbox(box, filled=False)
            )
