"""On its own split, each scikit-learn tab gives what whichclass gives on those rows."""

import numpy as np
from pytest import approx

import whichclass as wc
from tests.tools.tabs import GYM_LAB, POVERTY_LAB, REFERENCE, run_cells


def fold_of_each_row(tab, y):
    fold = np.empty(len(y), dtype=int)
    for number, (_, held_out) in enumerate(tab.folds.split(y, y)):
        fold[held_out] = number
    return fold


def test_the_gym_lab_scales_inside_folds_and_chooses_the_same_cutoff():
    tab = run_cells(GYM_LAB, "sklearn")
    X, y, actual = tab.train[tab.features], tab.train["Enroll"], tab.valid["Enroll"]
    fold = fold_of_each_row(tab, y)
    odd_ks = wc.tune(wc.KNN(), X, y, k=range(1, 11, 2), folds=fold)  # these have no tied votes
    assert tab.search.cv_results_["mean_test_score"][::2] == approx(odd_ks.scores)

    model = wc.KNN(k=tab.k).fit(X, y)
    held_out = wc.cross_validate(model, X, y, folds=fold).out_of_fold
    assert tab.cutoff == approx(wc.best_cutoff(y, held_out, cost_fp=20, cost_fn=60).cutoff)
    assert tab.scores == approx(model.predict_proba(tab.valid[tab.features])[:, 1])
    gains = wc.gains(actual, tab.scores, groups=11)
    assert list(tab.gains["lift"]) == approx(gains.lift)
    assert list(tab.gains["captured"]) == approx(gains.captured)
    assert tab.roc.roc_auc == approx(run_cells(GYM_LAB).roc.auc, abs=0.05)


def test_the_poverty_lab_joins_categories_and_age_into_the_same_model():
    tab = run_cells(POVERTY_LAB, "sklearn")
    for scores, columns in [(tab.scores, tab.features), (tab.fewer_scores, tab.fewer)]:
        model = wc.NaiveBayes().fit(tab.X[columns], tab.y)
        # scikit-learn's variance divides by n, not n - 1.
        assert scores == approx(model.predict_proba(tab.valid[columns])[:, 1], abs=0.001)
    gains = wc.gains(tab.valid["Poverty"], tab.scores)
    assert tab.reach == approx(gains.captured_at(0.2), abs=0.005)
    assert tab.auc == approx(run_cells(POVERTY_LAB).roc.auc, abs=0.05)


def test_the_reference_page_gets_the_same_answers():
    ours, theirs = run_cells(REFERENCE), run_cells(REFERENCE, "sklearn")
    assert theirs.right == ours.right
    assert [theirs.posterior, ours.posterior] == approx([6 / 7, 6 / 7])
