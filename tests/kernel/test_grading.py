import json
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whichclass_kernel.comparing import difference, snapshot
from whichclass_kernel.grading import make_key
from whichclass_kernel.kernel import Kernel

NAN = float("nan")
SHARES = pd.Series({"a": 0.25, "b": 0.75})
TABLE = pd.DataFrame({"x": [1, 2], "y": ["p", "q"]})
MEAN = "def mean(xs):\n    return sum(xs) / len(xs)\nm = mean(values)"


def grader(solution=MEAN, probes=("m", "mean([2, 8])"), setup="values = [1, 2, 4]", **others):
    settings = {"variants": [], "mistakes": [], "tolerance": None} | others
    key = make_key("", solution, probes=list(probes), setup=setup, **settings)["key"]
    kernel = Kernel(lambda kind, content: None)
    return lambda code: kernel.attempt(code, setup, "exercise", key)["verdict"]


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (0.1 + 0.2, 0.3),
        (np.float32(0.1), 0.1),
        (np.array(2), 2),
        (np.True_, 1),
        (np.str_("a"), "a"),
        ([NAN, 1], pd.Series([pd.NA, 1], dtype="Int64")),
        ((1, 2), np.array([1.0, 2.0])),
        (pd.Categorical(["a"]), ["a"]),
        ({"b": 0.75, "a": 0.25}, SHARES),
        (SHARES.reset_index(drop=True), SHARES),
        (TABLE[["y", "x"]], TABLE),
        ({2, 1}, {1.0, 2.0}),
    ],
)
def test_results_that_mean_the_same_agree(got, expected):
    assert difference(snapshot(got), snapshot(expected), None) is None


@pytest.mark.parametrize(
    ("got", "expected", "words"),
    [
        (0.857, 6 / 7, "rounded"),
        (25, 0.25, "percentage"),
        (NAN, 1, "NaN"),
        (1, NAN, "not the expected"),
        (1, float("inf"), "not the expected"),
        (0, 2.5e-7, "not the expected"),
        ("0.5", 0.5, "is text, but should be one number"),
        ("yes", "Yes", "capitals"),
        (SHARES.mean, 0.5, "put brackets"),
        ([1], 1, "a list of 1 value, but should be one number"),
        (np.ones((2, 1)), np.ones(2), "position 0 is an array of 1 value"),
        ([3, 2, 1], [1, 2, 3], "different order"),
        ([0, 1, 1], [1, 0, 1], "position 0 is 0, but should be 1"),
        (SHARES[::-1], SHARES, "different order"),
        (SHARES.set_axis(["b", "a"]), SHARES, "different order"),
        (TABLE[["x"]], TABLE, "no column 'y'"),
        (TABLE[["x"]], TABLE["x"], "a data frame of 2 rows and 1 column, but should be a Series"),
        (TABLE.assign(x=[1, 5]), TABLE, "column 'x' at position 1 is 5"),
        (range(10**12), [1], "very large"),
    ],
)
def test_a_difference_is_put_in_plain_words(got, expected, words):
    assert words in difference(snapshot(got), snapshot(expected), None)


@settings(derandomize=True, deadline=None)
@given(
    st.recursive(
        st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
        max_leaves=6,
    )
)
def test_a_result_survives_the_trip_from_the_build(value):
    carried = json.loads(json.dumps(snapshot(value)))
    assert difference(snapshot(value), carried, None) is None
    assert difference(snapshot([value, 0]), snapshot([value, 1]), None)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (MEAN.replace("sum(xs) / len(xs)", "..."), "Line 2 still has `...`"),
        (MEAN.replace("sum(xs)", "..."), "Line 2 still has `...`"),
        (MEAN.replace("return ", ""), "no `return`"),
        (MEAN.replace("m =", "M ="), "You have `M`"),
        ("m = 7 / 3", "looks for `mean`"),
        (MEAN.replace("len(xs)", "3"), "`mean([2, 8])` is not the expected"),
        (MEAN.replace("len(xs)", "(xs[2] - 1)"), "Working out `mean([2, 8])` ended in an error"),
        ("m = (", "Your code ended in an error"),
        ("raise SystemExit", "looks for `m`"),
    ],
)
def test_a_wrong_answer_is_explained(code, words):
    assert words in grader()(code)["message"]


def test_any_code_with_the_right_results_passes():
    assert grader()("from statistics import mean\nm = mean(values)") == {"passed": True}
    rounded = MEAN.replace("mean(values)", "2.33")
    assert grader(tolerance=0.01)(rounded)["passed"]
    assert not grader(tolerance=0.001)(rounded)["passed"]


def test_a_typed_in_answer_fails_on_other_data():
    verdict = grader(probes=["m"], variants=["values = [5, 7]"])("m = 7 / 3")
    assert (verdict["variant"], verdict["expected"]) == ("values = [5, 7]", "6")
    assert "typed-in" in verdict["message"]


def test_mistakes_are_known_by_their_results_or_their_error():
    grade = grader(mistakes=[MEAN.replace(" / len(xs)", ""), MEAN.replace("len(xs)", "xs.size")])
    assert grade("mean = sum\nm = 7")["mistake"] == 0
    assert grade("values.size")["mistake"] == 1
    assert "mistake" not in grade("values.length")


def test_code_cannot_change_what_is_expected_or_leave_names_behind():
    grade = grader(probes=["m"])
    assert not grade("values[:] = [0]\nm = 0")["passed"]
    assert grade(MEAN)["passed"]
    assert not grade("m = mean(values)")["passed"]


def test_random_numbers_are_seeded_and_then_put_back():
    code = "m = np.random.rand() + random.random()"
    grade = grader(code, ["m"], "import random, numpy as np")
    before = random.getstate(), np.random.get_state()[1].tolist()
    assert not grade(f"np.random.seed(5)\n{code}")["passed"]
    assert grade(code)["passed"]
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
