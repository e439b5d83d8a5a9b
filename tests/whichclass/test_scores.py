"""ROC, gains, the best cutoff and calibration."""

import math

import numpy as np
import pandas as pd
import pytest

import whichclass as wc
from tests.whichclass.reference import assert_close, cases

expected_warnings = pytest.mark.filterwarnings("ignore:The scores are all", "ignore:The AUC is")
every_metric = pytest.mark.parametrize("metric", [wc.roc, wc.gains, wc.best_cutoff, wc.calibration])

ACTUAL, SCORES = [0, 0, 1, 0, 1, 1], [0.1, 0.3, 0.3, 0.6, 0.7, 0.9]


@expected_warnings
@pytest.mark.parametrize("case", cases("roc"), ids=lambda case: case["name"])
def test_roc_agrees_with_proc(case):
    result = wc.roc(case["actual"], case["score"])
    assert_close([result.auc, result.auc_variance], [case["auc"], case["delong_variance"]])
    assert_close(result.auc_interval, case["ci95"])
    assert_close(result.sensitivity, case["sensitivity"])
    assert_close(result.specificity, case["specificity"])


@expected_warnings
@pytest.mark.parametrize("case", cases("gains"), ids=lambda case: case["name"])
def test_gains_agree_with_r(case):
    for table in case["tables"]:
        result = wc.gains(case["actual"], case["score"], groups=table["groups"])
        assert result.counts.tolist() == table["obs"]
        assert_close(result.rate, table["mean.resp"])
        assert_close(result.captured, table["cume.pct.of.total"])
        for end in ("mean", "min", "max"):
            assert_close(getattr(result, f"{end}_score"), table[f"{end}.prediction"])
        rounded = {"depth": result.depth, "lift": result.lift, "cume.lift": result.cumulative_lift}
        for name, values in rounded.items():
            assert np.abs(100 * values - table[name]).max() <= 0.5 + 1e-9


def test_a_backwards_model_is_not_flipped():
    with pytest.warns(UserWarning, match="Check the positive class"):
        result = wc.roc([0, 0, 1, 1], [0.9, 0.8, 0.2, 0.1])
    assert result.auc == 0
    assert "Check the positive class" in result._repr_html_()


def test_one_positive_has_an_auc_but_no_interval():
    result = wc.roc([0, 0, 1], [0.1, 0.2, 0.9])
    assert result.auc == 1
    assert "two rows of each class" in repr(result)


def test_equal_scores_are_chance():
    assert wc.roc(ACTUAL, [0.5] * 6).auc == 0.5
    assert wc.gains(ACTUAL, [0.5] * 6).captured_at(0.2) == pytest.approx(0.2)


@pytest.mark.parametrize("metric", [wc.roc, wc.gains, wc.best_cutoff])
def test_labels_given_as_scores_get_a_warning(metric):
    with pytest.warns(UserWarning, match="predicted labels.*predict_proba") as caught:
        metric(ACTUAL, [0, 0, 0, 1, 1, 1])
    assert caught[0].filename == __file__


def test_captured_at_shares_a_tie_in_proportion():
    result = wc.gains([1, 1, 0, 0, 0, 1, 0, 0, 0, 0], [0.9] + [0.6] * 4 + [0.2] * 5)
    assert result.counts.tolist() == [1, 4, 5]
    assert_close([result.captured_at(share) for share in (0, 0.2, 1)], [0, 1.25 / 3, 1])
    assert "same score stay together" in repr(result)
    with pytest.raises(ValueError, match=r"use 0\.2"):
        result.captured_at(20)


def test_a_dear_miss_lowers_the_cutoff():
    cheap = wc.best_cutoff(ACTUAL, SCORES, cost_fp=1, cost_fn=1)
    dear = wc.best_cutoff(ACTUAL, SCORES, cost_fp=1, cost_fn=5)
    assert_close([cheap.cutoff, cheap.cost, dear.cutoff, dear.cost], [0.65, 1, 0.2, 2])
    assert dear.cost_at(0.5) == 6
    assert wc.confusion(ACTUAL, SCORES, cutoff=dear).false_positives == 2
    assert f"{dear:.2f}" == "0.20"


def test_the_best_cutoff_can_flag_everybody_or_nobody():
    assert wc.best_cutoff([1, 0, 1], [0, 0.4, 0.8], cost_fn=9).cutoff < 0
    assert wc.best_cutoff([1, 0, 0], [0, 0.4, 0.8], cost_fp=9).cutoff == 1


def test_calibration_puts_an_edge_in_the_lower_bin_and_drops_empty_bins():
    result = wc.calibration([0, 0, 1, 1, 1], [0, 3 / 5, 3 / 5, 0.61, 1])
    assert result.counts.tolist() == [1, 2, 1, 1]
    assert_close(result.upper, [0.1, 0.6, 0.7, 1])
    assert_close(result.observed, [0, 0.5, 1, 1])
    assert_close(result.brier, (0.36 + 0.16 + 0.39**2) / 5)


@every_metric
@pytest.mark.filterwarnings("error")
def test_every_natural_call_gives_the_same_result(metric):
    expected = repr(metric(ACTUAL, SCORES))
    shuffled = [4, 2, 5, 0, 1, 3]
    table = np.column_stack([1 - np.array(SCORES), SCORES])
    for actual, scores in [
        (pd.Series(ACTUAL, index=shuffled), np.array(SCORES)),
        (pd.Series(ACTUAL, index=shuffled), pd.Series(SCORES, index=shuffled, dtype="Float64")),
        (pd.Categorical(ACTUAL), np.array(SCORES, dtype=object)),
        (ACTUAL, table),
        (ACTUAL, table.tolist()),
        (ACTUAL, pd.DataFrame(table)),
        (ACTUAL, table[:, 1:]),
    ]:
        assert repr(metric(actual, scores, positive=1)) == expected


@every_metric
@pytest.mark.parametrize(
    ("actual", "scores", "message"),
    [
        ([0, 1], [0.2, math.nan], "NaN.* row 1"),
        ([0, 1], [0.2, None], "missing"),
        ([0, 1], pd.Series([0.2, None], dtype="Float64"), "missing"),
        ([0, 1], [0.2, math.inf], "infinite"),
        ([0, 1], ["No", "Yes"], "predict_proba"),
        ([0, 1], np.ones((2, 3)), "3 columns"),
        ([0, 1], [0.2], "2 rows but scores has 1"),
        ([1, 1], [0.2, 0.4], "only one class"),
        ([0, 0], [0.2, 0.4], "only one class"),
        (["No", "Yes"], [0.2, 0.4], "positive='Yes'"),
        (SCORES, ACTUAL, "true classes first"),
        ([], [], "empty"),
    ],
)
def test_bad_input_is_named(metric, actual, scores, message):
    with pytest.raises(ValueError, match=message):
        metric(actual, scores)


@pytest.mark.parametrize(
    ("metric", "options"),
    [
        (wc.gains, {"groups": 0}),
        (wc.gains, {"groups": 2.5}),
        (wc.calibration, {"bins": "ten"}),
        (wc.calibration, {"bins": 10**9}),
        (wc.best_cutoff, {"cost_fn": -1}),
        (wc.best_cutoff, {"cost_fp": math.nan}),
        (wc.best_cutoff, {"cost_fp": 0, "cost_fn": 0}),
    ],
)
def test_bad_settings_are_named(metric, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        metric(ACTUAL, SCORES, **options)


def test_calibration_needs_probabilities():
    with pytest.raises(ValueError, match="from 0 to 1"):
        wc.calibration([0, 1], [20, 80])


def test_a_column_name_is_not_a_column():
    with pytest.raises(TypeError, match="Pass the column itself"):
        wc.roc("Enroll", SCORES)


@pytest.mark.filterwarnings("error")
def test_tuning_by_auc_may_try_one_neighbour_without_a_warning():
    search = wc.tune(wc.KNN(), SCORES * 4, ACTUAL * 4, k=[1, 3], folds=2, metric="auc")
    assert (search.scores > 0.5).all()
