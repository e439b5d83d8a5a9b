import numpy as np
import pandas as pd
import pytest

import whichclass as wc
from tests.whichclass.reference import assert_close, load
from whichclass import neighbours
from whichclass.kd_tree import KDTree
from whichclass.model import NotFittedError


@pytest.mark.parametrize("name", ["iris", "diabetes", "ties_scaled", "ties_unscaled"])
def test_agrees_with_caret(name):
    file = load(f"knn_{name}")
    data = file["inputs"]
    for case in file["cases"]:
        model = wc.KNN(k=case["k"], scale=file["standardize"])
        model.fit(data["train_x"], data["train_y"])
        assert model.classes_.tolist() == data["classes"]
        sound = np.setdiff1d(range(len(case["prob"])), case["fragile_rows"])
        assert_close(model.predict_proba(data["test_x"])[sound], np.array(case["prob"])[sound])
    if file["standardize"]:
        assert_close(model.mean_, file["center"])
        assert_close(model.sd_, file["scale"])


@pytest.mark.parametrize("name", ["Enroll", "Yes"])
def test_a_tied_vote_goes_to_the_nearer_class_whatever_its_name(name):
    model = wc.KNN(k=2).fit([0, 3], [name, "No"])
    assert model.predict([2]).tolist() == ["No"]
    assert "nearer in total" in repr(model.explain(2))


def test_equally_near_classes_go_to_the_commoner_then_the_first():
    assert wc.KNN(k=2).fit([0, 2, 9], ["a", "b", "b"]).predict([1]).tolist() == ["b"]
    assert wc.KNN(k=2).fit([0, 2], ["b", "a"]).predict([1]).tolist() == ["a"]


@pytest.mark.parametrize("step", [1, -1])
def test_rows_tied_with_the_kth_all_vote(step):
    model = wc.KNN(k=1).fit([0, 2][::step], [0, 1][::step])
    assert model.predict_proba([1]).tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize(("offset", "unit"), [(1e15, 1), (0, 1e-200), (0, 1e200), (0.1, 0.1)])
def test_ties_survive_huge_offsets_and_tiny_units(offset, unit, scale):
    model = wc.KNN(k=1, scale=scale).fit(offset + unit * np.array([0, 2, 7]), [0, 1, 1])
    assert model.predict_proba([offset + unit]).tolist() == [[0.5, 0.5]]


def test_a_new_row_uses_the_training_mean_and_sd():
    assert wc.KNN(k=1).fit({"Age": [20, 30, 50, 60]}, [0, 0, 1, 1]).predict({"Age": 55}) == [1]


@pytest.mark.parametrize("scale", [True, False])
def test_a_constant_column_changes_nothing(scale):
    ages, y = {"Age": [20, 30, 50, 60]}, [0, 1, 0, 1]
    model = wc.KNN(k=3, scale=scale, weights="distance")
    without = model.fit(ages, y).predict_proba({"Age": 33})
    model.fit({**ages, "Fee": [0.1] * 4}, y)
    assert_close(model.predict_proba({"Age": 33, "Fee": 1e6}), without)


def test_when_nothing_varies_every_row_votes():
    assert wc.KNN(k=1).fit([7] * 4, [0, 1, 1, 1]).predict_proba([3]).tolist() == [[0.25, 0.75]]


def test_distance_weights():
    model = wc.KNN(k=2, weights="distance").fit([0, 4, 9], [0, 1, 1])
    assert_close(model.predict_proba([1, 4]), [[0.75, 0.25], [0, 1]])


def test_manhattan_and_euclidean_can_disagree():
    X, y = [[3, 3], [0, 5]], ["diagonal", "straight"]
    assert wc.KNN(1, scale=False).fit(X, y).predict([0, 0]) == ["diagonal"]
    assert wc.KNN(1, scale=False, metric="manhattan").fit(X, y).predict([0, 0]) == ["straight"]


def test_income_swamps_the_distance_between_the_two_visitors():
    visitors = pd.DataFrame({"Age": [25, 30], "Income": [45_000, 80_000], "Hours": [3, 5]})
    apart = wc.KNN(k=2, scale=False).fit(visitors, [0, 1]).explain(visitors.iloc[0]).distances[1]
    assert f"{apart:,.4f}" == "35,000.0004"
    assert f"{35_000**2 / apart**2:.6%}" == "99.999998%"


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("scale", [True, False])
def test_explain_shows_the_numbers_behind_predict_proba(weights, scale):
    data = load("knn_ties_scaled")["inputs"]
    model = wc.KNN(k=4, weights=weights, scale=scale).fit(data["train_x"], data["train_y"])
    new = pd.DataFrame(data["test_x"]).head(25)
    new.iloc[:, 0] = new.iloc[:, 0] + np.arange(25) % 2 * 100
    for row in range(len(new)):
        shown = model.explain(new.iloc[row])
        assert_close(shown.probabilities, model.predict_proba(new)[row])
        assert shown.prediction == model.predict(new)[row]
        votes = np.ones(len(shown.distances))
        if weights == "distance":
            votes = 1 / shown.distances if shown.distances.all() else shown.distances == 0
        assert_close(shown.votes, [votes[shown.labels == label].sum() for label in shown.classes])


def test_explain_prints_the_rows_own_labels_and_escapes_them():
    X = pd.DataFrame({"Age": [20, 30, 50]}, index=["Ann", "<b>", "Cy"])
    shown = wc.KNN(k=1).fit(X, ["No", "Yes", "No"]).explain({"Age": 29})
    assert "<b>" in repr(shown)
    assert "&lt;b&gt;" in shown._repr_html_()


def test_changing_the_training_array_later_changes_nothing():
    X = np.array([[0.0], [10.0]])
    model = wc.KNN(k=1).fit(X, [0, 1])
    X[:] = X[::-1].copy()
    assert model.predict([1]) == [0]


@pytest.mark.parametrize(
    ("model", "X", "message"),
    [
        (wc.KNN(1), {"Age": [1, None, 3]}, r"'Age' has no value in row 1.*dropna"),
        (wc.KNN(1), {"Sex": ["F", "M", "F"]}, r"'Sex' holds text.*get_dummies"),
        (wc.KNN(1), {"Zip": pd.Categorical([1, 2, 3])}, "'Zip' holds categories"),
        (wc.KNN(4), [1, 2, 3], "largest k that works is 3"),
        (wc.KNN(0), [1, 2, 3], "k must be a whole number"),
        (wc.KNN(1.5), [1, 2, 3], "k must be a whole number"),
        (wc.KNN(1, metric="cosine"), [1, 2, 3], "metric must be one of"),
        (wc.KNN(1, scale="no"), [1, 2, 3], "scale must be one of"),
    ],
)
def test_a_refused_fit_says_why_and_leaves_the_model_unfitted(model, X, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, [0, 1, 0])
    with pytest.raises(NotFittedError):
        model.predict(X)


def test_a_yes_no_feature_does_not_defeat_the_tree():
    rng = np.random.default_rng(5)
    points = np.vstack([2.0 * (rng.random(21_000) < 0.5), rng.normal(size=(2, 21_000))])
    shortlists = KDTree(points[:, 1000:], power=2).shortlist(points[:, :1000], k=5)
    assert sum(len(query) for query, _ in shortlists) < 30 * 1000


def forced_search(use_tree):
    return lambda points, queries, k, power: KDTree(points, power) if use_tree else None


def plain_vote(X, y, new, k, metric):
    """kNN straight from its definition."""
    gaps = abs(new[:, None] - X) / X.std(axis=0, ddof=1)
    squared = (gaps**2).sum(axis=2) if metric == "euclidean" else gaps.sum(axis=2) ** 2
    voting = squared <= np.sort(squared)[:, [k - 1]] * (1 + 1e-9)
    return voting @ (y[:, None] == np.unique(y)).astype(float) / voting.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("use_tree", [True, False])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("shape", ["grid", "skewed", "far clusters", "copies"])
def test_both_searches_equal_the_definition(shape, metric, use_tree, monkeypatch):
    monkeypatch.setattr(neighbours, "_tree_if_quicker", forced_search(use_tree))
    rng, size = np.random.default_rng(0), (1300, 3)
    rows = {
        "grid": rng.integers(0, 12, size) / 10,
        "skewed": rng.lognormal(sigma=4, size=size),
        "far clusters": rng.integers(0, 2, size) * 1e9 + rng.integers(0, 9, size),
        "copies": rng.integers(0, 2, size) * 1.0,
    }[shape]
    X, new, y = rows[:1000], rows[1000:], rng.integers(0, 3, 1000)
    new[:20] *= 1e6
    for k in 1, 7, 1000:
        got = wc.KNN(k, metric=metric).fit(X, y).predict_proba(new)
        assert_close(got, plain_vote(X, y, new, k, metric))
