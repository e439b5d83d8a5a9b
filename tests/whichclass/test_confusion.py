import math

import numpy as np
import pandas as pd
import pytest

import whichclass as wc
from tests.whichclass.reference import assert_close, cases

pytestmark = pytest.mark.filterwarnings("error")

CARET_NAMES = {
    "Sensitivity": "sensitivity",
    "Specificity": "specificity",
    "Pos Pred Value": "precision",
    "Neg Pred Value": "negative_predictive_value",
    "Precision": "precision",
    "Recall": "recall",
    "F1": "f1",
    "Prevalence": "prevalence",
    "Detection Rate": "detection_rate",
    "Detection Prevalence": "detection_prevalence",
    "Balanced Accuracy": "balanced_accuracy",
}


@pytest.mark.parametrize("case", cases("confusion"), ids=lambda case: case["name"])
def test_agrees_with_caret(case):
    result = wc.confusion(case["actual"], case["predicted"], positive=case["positive"])
    assert (result.classes, result.table.tolist()) == (case["classes"], case["table"])
    overall = {
        "Accuracy": result.accuracy,
        "Kappa": result.kappa,
        "AccuracyLower": result.accuracy_interval[0],
        "AccuracyUpper": result.accuracy_interval[1],
        "AccuracyNull": result.naive_accuracy,
        "AccuracyPValue": result.accuracy_p_value,
        "McnemarPValue": result.mcnemar_p_value,
    }
    for name, expected in case["overall"].items():
        assert_close(overall[name], expected)
    for name, expected in case["by_class"].items():
        assert_close(getattr(result, CARET_NAMES[name]), expected)
    assert "Kappa" in repr(result.details())
    assert "nan" not in repr(result.details())
    if "cutoff" in case:
        direct = wc.confusion(case["actual"], case["score"], positive="1", cutoff=case["cutoff"])
        assert direct.table.tolist() == case["table"]


def test_the_printout_names_the_positive_class_and_both_axes():
    result = wc.confusion([1, 1, 1, 0], [1, 0, 0, 0])
    assert (result.sensitivity, result.specificity) == (1 / 3, 1)
    for shown in (repr(result), result._repr_html_()):
        for words in ("Positive class: 1", "Actual 0", "Predicted 1", "1 of 3 positives found"):
            assert words in shown
    assert "Kappa" not in repr(result)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_score_equal_to_the_cutoff_is_negative(dtype):
    result = wc.confusion([1, 1, 0], np.array([0.4, 0.6, 0.4], dtype), cutoff=0.4)
    assert result.table.tolist() == [[1, 1], [0, 1]]


def test_the_positive_class_may_sort_first():
    actual, table = ["Enroll", "Enroll", "No"], np.array([[0.9, 0.1], [0.2, 0.8], [0.3, 0.7]])
    labelled = wc.confusion(actual, ["Enroll", "No", "No"], positive="Enroll")
    for scores in (table[:, 0], table, pd.DataFrame(table[:, ::-1], columns=["No", "Enroll"])):
        result = wc.confusion(actual, scores, cutoff=0.5, positive="Enroll")
        assert result.table.tolist() == labelled.table.tolist() == [[1, 0], [1, 1]]
        assert result.sensitivity == 0.5


def test_one_of_three_classes_against_the_rest():
    assert wc.confusion(list("aabc"), list("abbc"), positive="b").precision == 0.5
    result = wc.confusion(list("aabc"), [0.1, 0.7, 0.9, 0], cutoff=0.5, positive="b")
    assert (result.classes, result.precision) == (["not b", "b"], 0.5)


@pytest.mark.parametrize(
    ("actual", "predicted", "positive", "undefined", "reason"),
    [
        ([0, 1, 1], [0, 0, 0], None, "precision", "nobody was flagged"),
        ([0, 0], [0, 0], None, "sensitivity", "no row is really positive"),
        ([0, 0], [1, 1], None, "sensitivity", "no row is really positive"),
        ([1, 1], [1, 1], None, "specificity", "no row is really negative"),
        ([True], [True], None, "specificity", "no row is really negative"),
        (["No"], ["No"], "Yes", "sensitivity", "no row is really positive"),
        (["Yes"], ["Yes"], "Yes", "specificity", "no row is really negative"),
    ],
)
def test_a_full_table_and_a_reason_when_a_class_is_absent(
    actual, predicted, positive, undefined, reason
):
    scores = [float(label in (1, "Yes")) for label in predicted]
    for result in (
        wc.confusion(actual, predicted, positive),
        wc.confusion(actual, scores, positive, cutoff=0.5),
    ):
        assert result.table.shape == (2, 2)
        assert math.isnan(getattr(result, undefined))
        assert f"undefined  {reason}" in repr(result.details())


@pytest.mark.parametrize(
    "kind",
    [
        tuple,
        np.array,
        lambda v: np.array(v, dtype=bool),
        lambda v: np.array(v, dtype=float),
        lambda v: np.array(v, dtype=object),
        lambda v: np.array(v, dtype=np.uint8)[:, None],
        lambda v: pd.Series(v, index=[3, 0, 2, 1]),
        lambda v: pd.Series(v, dtype="Int64"),
        lambda v: pd.Series(v, dtype="boolean"),
        lambda v: pd.Categorical(v, categories=[1, 0, 7]),
        lambda v: pd.DataFrame({"y": v}),
    ],
)
def test_any_container_gives_the_same_table(kind):
    actual, predicted = [1, 1, 1, 0], [1, 0, 0, 0]
    for pair in (kind(actual), predicted), (actual, kind(predicted)):
        for positive in (None, 1, True):
            result = wc.confusion(*pair, positive=positive)
            assert result.table.tolist() == [[1, 2], [0, 1]]
            assert result.sensitivity == 1 / 3


@pytest.mark.parametrize("dtype", ["str", "string", "category", object])
def test_text_series(dtype):
    actual = pd.Series(["Yes", "Yes", "No"], dtype=dtype)
    assert wc.confusion(actual, np.array(["Yes", "No", "No"]), "Yes").sensitivity == 0.5
    with pytest.raises(ValueError, match="missing in row 0"):
        wc.confusion(actual.shift(), actual, "Yes")


@pytest.mark.parametrize(
    ("actual", "predicted", "options", "message"),
    [
        ([1, 0], ["1", "0"], {}, "actual has 0, 1 but predicted has '0', '1'"),
        (["Yes", "No"], [True, False], {"positive": "Yes"}, "do not match.*cutoff"),
        (["Yes", "No"], ["yes", "No"], {"positive": "Yes"}, "do not match"),
        (["Yes", "No"], ["Y", "N"], {"positive": "Yes"}, "do not match"),
        ([1, 2], [True, False], {"positive": 2}, "do not match"),
        ([1, 2], [0, 1], {"positive": 2}, "do not match"),
        ([1, 0], [0.8, 0.0], {}, "looks like scores.*cutoff=0.5"),
        ([1, 0, 1], [80, 20, 65], {}, "looks like scores"),
        ([1, 0], np.eye(2), {}, "cutoff=0.5"),
        ([0.2, 0.9, 0.4], [0, 1, 0], {}, "true classes first"),
        (["Yes", "No"], ["Yes", "No"], {}, "positive='Yes'"),
        ([1, 2], [1, 2], {}, "Name it"),
        (["1", "0"], ["1", "0"], {"positive": 1}, "not one of the classes"),
        ([1, "0"], [1, 0], {}, "mixes text and numbers"),
        (["a", math.nan], ["a", "a"], {}, "actual is missing"),
        ([1, 0], [1, math.nan], {}, "predicted is missing"),
        ([1, 0], [1], {}, "2 rows but predicted has 1"),
        ([], [], {}, "empty"),
        (range(500), range(500), {}, "at most 200"),
        ([1, 0], [0.8, 0.1], {"cutoff": "0.5"}, "one number"),
        ([1, 0], [0.8, 0.1], {"cutoff": math.nan}, "one number"),
        (pd.Series([1, 0]), pd.Series([1, 0])[::-1], {}, "different order"),
    ],
)
def test_bad_input_is_named(actual, predicted, options, message):
    with pytest.raises(ValueError, match=message):
        wc.confusion(actual, predicted, **options)


def test_a_class_that_is_only_predicted_is_counted_with_a_warning():
    with pytest.warns(UserWarning, match="predicted has 'c'"):
        assert wc.confusion(list("aab"), list("acb")).table.shape == (3, 3)


def test_large_counts_do_not_overflow():
    actual = np.repeat([0, 0, 1, 1], [80_000, 20_000, 20_000, 80_000])
    predicted = np.repeat([0, 1, 0, 1], [80_000, 20_000, 20_000, 80_000])
    result = wc.confusion(actual, predicted)
    assert_close([result.kappa, result.mcnemar_p_value], [0.6, 1])
    assert_close(result.accuracy_interval, [0.79825, 0.80175], 1e-5)
    assert wc.roc(actual, predicted / 2).auc == 0.8


def test_a_cutoff_written_as_a_percentage_gets_a_hint():
    with pytest.warns(UserWarning, match=r"write cutoff=0\.5"):
        wc.confusion([1, 0], [0.8, 0.1], cutoff=50)
