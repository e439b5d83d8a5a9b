import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import whichclass as wc
from tests.whichclass.reference import assert_close

X = {"Age": [20, 30, 35, 50, 60, 45], "Hours": [1.5, 2, 6, 4, 7, 3]}
FRAME = pd.DataFrame(X)
Y = [0, 0, 0, 1, 1, 1]
MODELS = [wc.KNN(k=3), wc.NaiveBayes(), wc.MultinomialNB(), wc.NaiveRule()]
every_model = pytest.mark.parametrize("model", MODELS, ids=repr)
named_models = pytest.mark.parametrize("model", MODELS[:3], ids=repr)


@every_model
def test_every_form_of_table_gives_the_same_answer(model):
    expected = model.fit(X, Y).predict_proba(X)
    for table in (
        FRAME,
        FRAME.convert_dtypes(),
        FRAME.astype(object),
        FRAME.astype("float32"),
        FRAME.to_numpy(),
        FRAME.to_numpy(object),
        FRAME.to_numpy().tolist(),
        FRAME.to_dict("records"),
        FRAME.to_records(index=False),
        dict(FRAME.items()),
        pd.DataFrame(FRAME.to_numpy()),
    ):
        assert_close(model.fit(X, Y).predict_proba(table), expected)
        assert_close(model.fit(table, Y).predict_proba(FRAME), expected)


@every_model
def test_every_form_of_record_gives_the_same_answer(model):
    expected = model.fit(FRAME, Y).predict_proba(FRAME)[2:3]
    for record in (
        {"Hours": 6, "Member": "M1", "Age": 35},
        FRAME.iloc[2],
        FRAME.iloc[2][::-1],
        FRAME.iloc[[2]],
        [35, 6],
        (35, 6),
        np.array([35, 6]),
        [[35, 6]],
    ):
        assert_close(model.predict_proba(record), expected)
        assert_close(model.explain(record).probabilities, expected[0])


@every_model
def test_one_feature_may_be_flat(model):
    expected = model.fit(FRAME[["Age"]], Y).predict_proba(FRAME[["Age"]])
    assert_close(model.predict_proba(FRAME.iloc[0]), expected[:1])
    for column in X["Age"], np.array(X["Age"]), FRAME["Age"]:
        assert_close(model.fit(column, Y).predict_proba(column), expected)


@pytest.mark.parametrize("dtype", [object, "str", "string", "category"])
def test_every_form_of_text_column_is_counted(dtype):
    column = pd.Series(["a", None, "a", "b", np.nan, "b"], dtype=dtype, name="Letter")
    model = wc.NaiveBayes().fit(column, Y)
    assert_close(model.probability(["a", pd.NA, "b"]), [0.25, 0.5, 0.75])
    assert model.likelihoods_["Letter"].counts.tolist() == [[2, 0], [0, 2]]


@pytest.mark.parametrize("dtype", [bool, "boolean", object])
def test_booleans_are_counted_by_naive_bayes_and_measured_by_knn(dtype):
    column = pd.Series([False, False, True, True, True, True], dtype=dtype)
    assert_close(wc.NaiveBayes().fit(column, Y).probability([True, 1]), [2 / 3] * 2)
    assert wc.KNN(k=1).fit(column, Y).probability([True, False]).tolist() == [0.75, 0]


def test_a_long_column_with_many_categories_is_counted_exactly():
    towns = [f"town {row // 30:03}" for row in range(9000)]
    counts = wc.NaiveBayes().fit(towns, [0, 0, 1] * 3000).likelihoods_["x0"].counts
    assert counts.tolist() == [[20] * 300, [10] * 300]


def test_a_mixed_list_of_rows_keeps_its_numbers():
    rows = [[age, letter] for age, letter in zip(X["Age"], "aabbba", strict=True)]
    assert_close(wc.NaiveBayes().fit(rows, Y).likelihoods_["x0"].mean, [85 / 3, 155 / 3])


@pytest.mark.parametrize(
    "y",
    [
        np.array(Y, dtype=bool),
        np.array(Y, dtype=float),
        np.array(Y)[:, None],
        pd.Series(Y, dtype="Int64"),
        pd.Categorical(Y, categories=[2, 1, 0]),
        pd.DataFrame({"Enroll": Y}),
    ],
)
def test_every_form_of_target(y):
    model = wc.KNN(k=1).fit(X, y)
    assert model.predict(X).tolist() == model.probability(X).tolist() == Y
    assert model.score(X, y) == 1


def test_the_positive_class_is_never_guessed():
    model = wc.KNN(k=1).fit(X, ["No"] * 3 + ["Yes"] * 3)
    assert model.probability(X, of="Yes").tolist() == Y
    with pytest.raises(ValueError, match="of='Yes'"):
        model.probability(X)
    with pytest.raises(ValueError, match="One is text"):
        model.score(X, Y)


@named_models
def test_other_column_names_are_listed(model):
    with pytest.raises(ValueError, match=r"Missing: 'Age', 'Hours'\. Unexpected: 'age', 'Time'"):
        model.fit(X, Y).predict({"age": 3, "Time": 4})
    with pytest.raises(ValueError, match="has 3 value"):
        model.predict([1, 2, 3])


@named_models
def test_a_target_left_in_x_is_refused(model):
    data = FRAME.assign(Enroll=Y)
    with pytest.raises(ValueError, match="target 'Enroll' is also a column"):
        model.fit(data, data["Enroll"].map({0: "No", 1: "Yes"}))
    with pytest.raises(ValueError, match="target 'Enroll' is also a column"):
        wc.cross_validate(model, data, data["Enroll"], folds=2)


def test_an_unnamed_copy_of_the_target_is_pointed_out():
    with pytest.warns(UserWarning, match="'Copy' equals the target"):
        wc.KNN().fit({"Age": range(30), "Copy": Y * 5}, Y * 5)


@named_models
@pytest.mark.parametrize(
    ("table", "y", "message"),
    [
        ([], [], "empty"),
        ({}, [], "empty"),
        (FRAME.iloc[:0], [], "empty"),
        (None, Y, "None"),
        (X, Y[:5], "6 row.* y has 5"),
        (X, [1] * 6, "only one class"),
        (X, "Enroll", r"data\['Enroll'\]"),
        (X, None, "answer for every row"),
        (X, [0, 1, None, 1, 0, 1], "missing in row 2"),
        (X, [0, 1, "1", 1, 0, 1], "mixes text and numbers"),
        (Y, FRAME, "y has 2 columns"),
        (range(12), np.arange(12) / 7, "quantity"),
        ({"Age": [1, np.inf]}, [0, 1], "'Age' is infinite in row 1"),
        ({"a": [1, 2], "b": [1]}, [0, 1], "same number of rows"),
        ({"a": [[1], [2]]}, [0, 1], "inside a cell"),
        ([[1, 2], [1]], [0, 1], "differ in length"),
        (FRAME[["Age", "Age"]], Y, "More than one column"),
        ({"Day": pd.date_range("2020", periods=6)}, Y, "'Day' holds dates"),
    ],
)
def test_bad_training_data_is_named(model, table, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit(table, y)


@every_model
def test_use_before_fit(model):
    for method in "predict", "predict_proba", "explain", "probability":
        with pytest.raises(ValueError, match=r"Call \.fit"):
            getattr(clone(model), method)(X)


@every_model
def test_works_inside_scikit_learn(model):
    data = wc.load("gym").head(120)
    features, y, fold = data[["Age", "Hours"]], data["Enroll"], np.arange(120) % 3
    assert is_classifier(model)
    assert clone(model).get_params() == model.get_params()
    for ours, theirs in ("accuracy", "accuracy"), ("auc", "roc_auc"), ("f1", "f1"):
        expected = cross_val_score(
            make_pipeline(model), features, y, cv=PredefinedSplit(fold), scoring=theirs
        )
        assert_close(wc.cross_validate(model, features, y, fold, ours).scores, expected)
    copy = pickle.loads(pickle.dumps(model.fit(features, y)))
    assert_close(copy.predict_proba(features), model.predict_proba(features))


def test_grid_search_and_tune_agree_on_a_pipeline():
    data = wc.load("iris")
    features, y, fold = data.iloc[:, :4], data.iloc[:, 4], np.arange(150) % 3
    pipeline = make_pipeline(StandardScaler(), wc.KNN(scale=False))
    theirs = GridSearchCV(pipeline, {"knn__k": [1, 9]}, cv=PredefinedSplit(fold)).fit(features, y)
    ours = wc.tune(pipeline, features, y, knn__k=[1, 9], folds=fold)
    assert_close(ours.scores, theirs.cv_results_["mean_test_score"])
