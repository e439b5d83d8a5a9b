import numpy as np
import pandas as pd
import pytest

import whichclass as wc
from tests.whichclass.reference import assert_close, load
from whichclass import neighbours

CANCER = load("tune_knn_cancer")
X, Y = pd.DataFrame(CANCER["inputs"]["train_x"]), np.array(CANCER["inputs"]["train_y"])


@pytest.mark.parametrize("case", CANCER["cases"], ids=lambda c: f"{c['metric']} {c['scaling']}")
def test_tuning_agrees_with_caret(case):
    once = case["scaling"] == "once"
    model, features = wc.KNN(scale=not once), (X - X.mean()) / X.std() if once else X
    options = {"k": case["k"], "folds": CANCER["fold"], "positive": "malignant"}
    search = wc.tune(model, features, Y, metric=case["metric"], **options)
    assert_close(search.per_fold, case["per_fold"])
    assert_close(search.scores, case["mean"])
    assert search.best_params == {"k": case["best_k"]}
    assert search.best_model.k == case["best_k"]
    assert search.best_model.class_counts_.sum() == len(Y)
    assert_close(
        wc.cross_validate(
            model.set_params(k=case["k"][0]),
            features,
            Y,
            CANCER["fold"],
            case["metric"],
            positive="malignant",
        ).sd,
        case["sd"][0],
    )
    if case["kappa"]:
        assert_close(wc.tune(model, features, Y, metric="kappa", **options).scores, case["kappa"])


def test_tuning_k_searches_once_per_fold_and_equals_cross_validating_each(monkeypatch):
    searches, nearest = [], neighbours._nearest
    monkeypatch.setattr(neighbours, "_nearest", lambda *a: searches.append(1) or nearest(*a))
    grid = {"metric": ["euclidean", "manhattan"]}
    search = wc.tune(wc.KNN(), X.round(), Y, k=np.arange(1, 7), grid=grid, folds=4)
    assert len(searches) == 2 * 4
    each = [wc.cross_validate(wc.KNN(**c), X.round(), Y, folds=4).mean for c in search.candidates]
    assert_close(search.scores, each)


def test_equal_scores_go_to_the_largest_k_in_any_order():
    ages, y = [*range(10), *range(100, 110)], [0] * 10 + [1] * 10
    search = wc.tune(wc.KNN(), ages, y, k=[3, 5, 1], folds=5)
    assert search.best_params == {"k": 5}
    assert "the largest k wins" in repr(search)


def test_the_chart_has_a_line_for_each_other_setting():
    from matplotlib.figure import Figure

    search = wc.tune(wc.KNN(), X, Y, weights=["uniform", "distance"], k=[1, 3, 5], folds=3)
    lines = search.plot(Figure().add_subplot()).lines
    assert lines[1].get_label() == "weights = distance"
    assert_close(lines[1].get_ydata(), search.scores[3:])


def test_out_of_fold_scores_come_from_the_round_that_held_the_row_out():
    model = wc.KNN()
    result = wc.cross_validate(model, X, Y, folds=5, positive="malignant")
    assert not hasattr(model, "classes_")
    held = result.fold == 2
    expected = model.fit(X[~held], Y[~held]).probability(X[held], of="malignant")
    assert_close(result.out_of_fold[held], expected)
    assert_close(result.scores[2], (result.predicted == Y)[held].mean())
    assert np.ptp(np.bincount(result.fold[Y == "malignant"])) <= 1
    with pytest.raises(ValueError, match="positive='malignant'"):
        _ = wc.cross_validate(model, X, Y).out_of_fold


def test_a_class_missing_from_a_training_fold_gets_probability_zero():
    result = wc.cross_validate(wc.KNN(k=1), [0, 1, 2, 8, 9], list("abbcc"), folds=5)
    assert result.probabilities[0].tolist() == [0, 1, 0]


def test_a_regression_is_scored_by_its_errors():
    x, y = np.arange(6.0), np.array([0, 1, 2, 3, 4, 11.0])
    result = wc.cross_validate(wc.LinearRegression(), x, y, folds=range(6), metric="rmse")
    assert_close([result.scores[-1], result.out_of_fold[-1]], [6, 5])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": range(1, 500)}, "largest k that works is 180"),
        ({"k": range(10**9)}, "more than 10,000 candidates"),
        ({"k": []}, "which values to try"),
        ({"n_neighbors": [1]}, "no setting 'n_neighbors'"),
        ({"k": 1, "folds": 1}, "folds must be a whole number"),
        ({"k": 1, "folds": 201}, "200 or fewer"),
        ({"k": 1, "folds": [0, 1]}, "one fold for each"),
        ({"k": 1, "folds": Y}, "one class only"),
        ({"k": 1, "metric": "auc"}, "positive="),
        ({"k": 1, "metric": "auc", "positive": "benign", "folds": 200}, "in every fold"),
        ({"k": 1, "positive": "Benign"}, "not one of the classes"),
        ({"k": 1, "metric": ["euclidean", "manhattan"]}, "grid="),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        wc.tune(wc.KNN(), X, Y, **options)


def test_split_keeps_every_row_once_and_the_class_shares():
    gym = wc.load("gym")
    train, valid = wc.split(gym, stratify="Enroll")
    assert (len(train), len(valid)) == (600, 400)
    assert abs(train["Enroll"].sum() - 0.6 * gym["Enroll"].sum()) < 1
    pd.testing.assert_frame_equal(pd.concat([train, valid]).sort_index(), gym)
    assert train.equals(wc.split(gym, stratify=gym["Enroll"].map({0: "z", 1: "a"}))[0])
    assert not train.equals(wc.split(gym, stratify="Enroll", seed=2)[0])


def test_a_seed_deals_the_same_rows_on_every_platform():
    assert wc.split(list(range(10)))[1] == [2, 3, 7, 8]
    assert wc.cross_validate(wc.NaiveRule(), range(8), [0, 1] * 4, folds=4).fold.tolist() == [
        2,
        3,
        0,
        2,
        1,
        1,
        3,
        0,
    ]


def test_the_rarest_class_is_always_trained_on():
    for seed in range(10):
        train, _ = wc.split({"y": [0] * 9 + [1]}, stratify="y", train_size=0.2, seed=seed)
        assert 1 in train["y"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stratify": "enroll"}, "columns are: 'Enroll'"),
        ({"stratify": [0, 1]}, "2 value"),
        ({"stratify": 0.6}, "write train_size="),
        ({"train_size": 60}, "0.6 for 60%"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_a_bad_split_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        wc.split({"Enroll": [0, 1, 0, 1]}, **options)
