"""wc.load, and the figures that the lessons rely on."""

from fractions import Fraction
from math import prod

import numpy as np
import pandas as pd
import pytest

import whichclass as wc
from whichclass import datasets

# Rows in all, and rows with nothing missing.
SIZES = {
    "gym": (1000, 1000),
    "gym_new": (20, 20),
    "tea": (10, 10),
    "trackers": (15, 15),
    "poverty": (4565, 4565),
    "diabetes": (5098, 4065),
    "votes": (435, 232),
    "spam": (4520, 4520),
    "iris": (150, 150),
    "journals": (180, 180),
    "credit": (4454, 4039),
}
GYM_FEATURES = ["Age", "Income", "Hours"]


def plain(column):
    return [None if pd.isna(value) else value for value in column]


@pytest.mark.parametrize("name", SIZES)
def test_sizes(name):
    table = wc.load(name)
    assert (len(table), len(table.dropna())) == SIZES[name]


@pytest.mark.parametrize("name", datasets.catalogue())
def test_each_file_is_as_declared(name):
    about, table, columns = datasets.catalogue()[name], wc.load(name), wc.load_columns(name)
    assert all(about[key] for key in ("title", "description", "source", "credit", "terms"))
    assert about["kind"] in ("real", "simulated", "constructed")
    assert list(table) == list(columns) == list(about["columns"])
    for column, declared in about["columns"].items():
        assert column.isidentifier()
        assert declared["meaning"]
        assert (table[column].dtype == "category") == (declared["type"] == "category")
        # An undeclared level would be missing on the left only.
        assert plain(table[column]) == plain(columns[column])
        if "levels" in declared:
            assert set(declared["levels"]) == set(table[column].dropna())


def test_declared_types():
    poverty = wc.load("poverty")
    assert poverty["Poverty"].dtype == "int64"
    assert (poverty["Education"].min(), poverty["Education"].max()) == ("Under 9th", "College")
    assert wc.load("tea")["Zip"][0] == wc.load_columns("tea")["Zip"][0] == "88005"


@pytest.mark.parametrize("load", [wc.load, wc.load_columns])
@pytest.mark.parametrize("name", ["Gym", "gym.csv", "../data/gym", None])
def test_an_unknown_name_lists_the_known_ones(load, name):
    with pytest.raises(ValueError, match="gym, gym_new, iris"):
        load(name)


def test_an_author_only_has_to_add_a_file(tmp_path, monkeypatch):
    datasets.catalogue()
    (tmp_path / "shops.csv").write_text("Zip;Sales\n02134;1,5\n")
    monkeypatch.setattr(datasets, "data_folder", lambda: tmp_path)
    assert wc.load("shops").iloc[0].tolist() == ["02134", 1.5]
    assert wc.load_columns("shops")["Sales"].tolist() == [1.5]


def joint(table, target, label, **record):
    rows = table[table[target] == label]
    shares = (Fraction(int((rows[name] == v).sum()), len(rows)) for name, v in record.items())
    return Fraction(len(rows), len(table)) * prod(shares)


def test_tea():
    tea = wc.load("tea")
    assert pd.crosstab(tea["Tea"], tea["Zip"]).to_numpy().tolist() == [[2, 1, 2], [1, 1, 3]]
    scores = [joint(tea, "Tea", label, Zip="88005", Organic="Yes") for label in (1, 0)]
    assert scores == [Fraction("0.24"), Fraction("0.04")]


def test_trackers():
    trackers = wc.load("trackers")

    def scores(*answers):
        record = dict(zip(trackers.columns[:-1], answers, strict=True))
        return [float(joint(trackers, "Model", model, **record)) for model in ("Basic", "Advanced")]

    counts = [pd.crosstab(trackers["Model"], trackers[name]) for name in trackers.columns[:-1]]
    assert np.hstack(counts).tolist() == [
        [2, 1, 3, 3, 1, 2, 5, 1, 4, 2],
        [3, 4, 2, 2, 3, 4, 3, 6, 3, 6],
    ]
    assert np.round(scores("Health", "Moderate", "Moderate", "Yes"), 5).tolist() == [
        0.00309,
        0.01975,
    ]
    assert np.argmax(scores("Both", "Active", "Aggressive", "Yes")) == 1
    assert np.argmax(scores("Appearance", "Sedentary", "Moderate", "Yes")) == 0


def test_poverty_rate():
    assert round(wc.load("poverty")["Poverty"].mean(), 3) == 0.184


def test_journals_elasticity():
    journals = wc.load("journals")
    price = np.log(journals["Price"] / journals["Citations"])
    assert round(np.polyfit(price, np.log(journals["Subscriptions"]), 1)[0], 3) == -0.533


def test_spam_has_no_repeats_and_no_phone_numbers():
    messages = wc.load("spam")["Message"]
    assert messages.str.lower().is_unique
    assert not messages.str.contains(r"\d{7}|\b0\d{3}[ -]\d{3}|@hotmail").any()


def test_gym_teaches_k_and_scaling():
    train, valid = wc.split(wc.load("gym"), stratify="Enroll", train_size=0.6, seed=1)
    X, y = train[GYM_FEATURES], train["Enroll"]
    search = wc.tune(wc.KNN(), X, y, k=range(1, 11), folds=10)
    assert 1 < search.best_params["k"] < 10
    scores = search.best_model.predict_proba(valid[GYM_FEATURES])[:, 1]
    accuracy = np.mean((scores > 0.5) == valid["Enroll"])
    assert 0.8 < accuracy < 0.9
    assert 0.87 < wc.roc(valid["Enroll"], scores).auc < 0.94

    unscaled = wc.KNN(**search.best_params, scale=False).fit(X, y)
    assert unscaled.score(valid[GYM_FEATURES], valid["Enroll"]) < accuracy - 0.1
    one, some, many = wc.tune(wc.KNN(), X, y, k=[1, 9, 301], folds=10).scores
    assert some > max(one, many) + 0.02


def test_the_member_number_flatters_a_model_and_spoils_new_predictions():
    gym, new = wc.load("gym"), wc.load("gym_new")
    features = ["Member", *GYM_FEATURES]
    assert list(new) == features
    assert gym["Member"].is_unique
    leaky = wc.KNN(k=7).fit(gym[features], gym["Enroll"])
    honest = wc.KNN(k=7).fit(gym[GYM_FEATURES], gym["Enroll"])
    assert leaky.score(gym[features], gym["Enroll"]) > 0.93
    assert leaky.predict(new).sum() == 0
    assert 4 <= honest.predict(new[GYM_FEATURES]).sum() <= 12
