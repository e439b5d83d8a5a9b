"""Slips that would give a plausible wrong number, were they not caught."""

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier

import whichclass as wc
from whichclass.confusion_matrix import Confusion

pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(3)
X = pd.DataFrame({"Age": RNG.normal(40, 9, 60), "Hours": RNG.normal(4, 1, 60)})
Y = (X["Age"] + RNG.normal(0, 5, 60) > 40).astype(int).rename("Enroll")
WORDS = Y.map({0: "No", 1: "Yes"})

PAIRINGS = {
    "fit": lambda X, y: wc.NaiveBayes().fit(X, y),
    "fit on a dict": lambda X, y: wc.KNN().fit(dict(X.items()), y),
    "columns of a dict": lambda X, y: wc.KNN().fit({"a": X["Age"], "b": y + 0.5}, Y.values[:30]),
    "score": lambda X, y: wc.KNN().fit(X, y.values).score(X, y),
    "R²": lambda X, y: wc.LinearRegression().fit(X, y.values).score(X, y),
    "stratify": lambda X, y: wc.split(X, stratify=y),
    "folds": lambda X, y: wc.cross_validate(wc.KNN(), X, np.arange(30) % 3, folds=y),
    "another's model": lambda X, y: wc.cross_validate(KNeighborsClassifier(), X, y),
    "roc": lambda X, y: wc.roc(y, X["Age"]),
}


@pytest.mark.parametrize("name", PAIRINGS)
def test_rows_out_of_step_are_refused_everywhere(name):
    pair, even = PAIRINGS[name], X[::2]
    with pytest.raises(ValueError, match="different order"):
        pair(even, Y[::2].sort_values())
    with pytest.raises(ValueError, match="different rows"):
        pair(even, Y[1::2])
    pair(even, Y[::2].reset_index(drop=True))


def test_numbered_headings_are_matched_by_number():
    frame = pd.DataFrame(X.to_numpy())
    expected = wc.KNN().fit(frame, Y).probability(frame)
    assert np.array_equal(wc.KNN().fit(frame, Y).probability(frame[[1, 0]]), expected)
    assert np.array_equal(wc.KNN().fit(frame[[1, 0]], Y).probability(frame), expected)


def test_numbered_headings_of_probabilities_are_not_classes():
    table = wc.KNN().fit(X, Y + 1).predict_proba(X)
    assert wc.roc(Y + 1, pd.DataFrame(table), 1).auc == wc.roc(Y + 1, table[:, 0], 1).auc > 0.5


def test_labels_written_another_way_do_not_count_as_mistakes():
    for learned, given in (WORDS, WORDS.str.lower()), (Y, Y + 1):
        with pytest.raises(ValueError, match="same labels"):
            wc.KNN().fit(X, learned).score(X, given)
    with pytest.raises(ValueError, match="not one of the classes"):
        wc.confusion(["Yes", "Yes"], [0.9, 0.8], positive="yes", cutoff=0.5)
    with pytest.warns(UserWarning, match="capitals or spaces"):
        wc.KNN().fit(X, ["yes", *WORDS[1:]])


def test_numbers_that_numpy_turned_into_text_are_not_counted_as_categories():
    with pytest.raises(ValueError, match="Column 0 of X holds numbers as text"):
        wc.NaiveBayes().fit(np.array([[age, "F"] for age in X["Age"].round()]), Y)


def test_a_regression_knows_a_code_typed_as_a_number():
    model = wc.LogisticRegression().fit({"Zip": list("111222")}, [1, 1, 0, 0, 0, 1])
    assert model.probability({"Zip": [1, 2]}) == pytest.approx([2 / 3, 1 / 3])


def test_kappa_survives_32_bit_counts():
    table = np.array([[40_000, 10_000], [10_000, 40_000]], dtype=np.int32)
    assert Confusion(table, [0, 1], 1).kappa == pytest.approx(0.6)


def test_ordered_categories_are_shown_in_their_order():
    sizes = pd.Categorical(["Low", "High", "Mid", "Low"], ["Low", "Mid", "Top", "High"], True)
    model = wc.NaiveBayes(smoothing=0).fit({"Size": sizes}, [0, 1, 1, 0])
    assert model.summary().tables()[1].rows == [
        ["Low", "1.000", "0.000"],
        ["Mid", "0.000", "0.500"],
        ["High", "0.000", "0.500"],
    ]


@pytest.mark.parametrize("rare", [0, 8])
def test_a_large_logistic_fit_reaches_the_peak(rare):
    rng = np.random.default_rng(rare)
    features = rng.normal(size=(9000, 3))
    y = rng.random(9000) < 1 / (1 + np.exp(-features @ [1, -2, 0]))
    if rare:  # a term that the first, rough fit never sees
        features[:, 2] = np.isin(np.arange(9000), np.arange(1, rare + 1))
    model = wc.LogisticRegression().fit(features, y)
    assert abs(features.T @ (y - model.probability(features))).max() < 1e-7
