"""The numbers behind the gym figures, against whichclass."""

import ast
import re

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from matplotlib.path import Path

import whichclass as wc
from tests.tools.figures import typescript
from whichclass_site.blocks.figure import load_figure

seeded = settings(derandomize=True, deadline=None, max_examples=200)


def module(name):
    @pytest.fixture(scope="module")
    def call():
        with typescript(name) as call:
            yield call

    return call


neighbours = module("arithmetic/neighbours.ts")
python = module("parts/python.ts")

# Tenths on a small grid: ties are everywhere, and most are not exact in floating point.
spot = st.tuples(*[st.integers(0, 5).map(lambda tenths: 3 + tenths / 10)] * 2)


@seeded
@given(
    rows=st.lists(st.tuples(spot, st.integers(0, 1)), min_size=3, max_size=16),
    newcomer=spot | st.tuples(*[st.integers(-(10**4), 10**4)] * 2),
    k=st.integers(1, 16),
    metric=st.sampled_from(["euclidean", "manhattan"]),
    scale=st.booleans(),
)
def test_the_vote_is_the_librarys(neighbours, rows, newcomer, k, metric, scale):
    X, y = map(np.array, zip(*rows, strict=True))
    assume(len(set(y)) == 2 and np.ptp(X, axis=0).all())
    model = wc.KNN(k=min(k, len(y)), metric=metric, scale=scale).fit(X, y)
    expected = model.explain(np.array([newcomer]))
    units = model.sd_ if scale else [1, 1]
    election = neighbours("elect", X, y, newcomer, model.k, metric, units)
    assert {voter["row"] for voter in election["voters"]} == set(expected.neighbours)
    assert [voter["distance"] for voter in election["voters"]] == pytest.approx(expected.distances)
    assert election["votes"] == expected.votes.tolist()
    assert election["winner"] == expected.prediction


@pytest.mark.parametrize(
    ("points", "labels", "winner", "reason"),
    [
        ([[0, 2], [1, 0], [9, 9]], [0, 1, 0], 1, "distance"),
        ([[0, 1], [1, 0], [9, 9]], [0, 1, 1], 1, "class size"),
        ([[0, 1], [1, 0]], [1, 0], 0, "order"),
    ],
)
def test_a_tied_vote_says_what_settled_it(neighbours, points, labels, winner, reason):
    election = neighbours("elect", points, labels, [0, 0], 2)
    assert (election["winner"], election["decidedBy"]) == (winner, reason)
    model = wc.KNN(k=2, scale=False).fit(np.array(points), labels)
    assert model.predict(np.zeros((1, 2))).tolist() == [winner]


def test_shares_of_a_squared_distance(neighbours):
    worked = {"squares": [9, 16], "shares": [0.36, 0.64], "distance": 5}
    assert neighbours("squaredShares", [3, 4]) == worked
    assert neighbours("squaredShares", [0, 0])["shares"] == [None, None]


def test_the_sigmoid_is_the_librarys():
    gym = wc.load("gym")
    with typescript("arithmetic/sigmoid.ts") as call:
        for seed in range(10):
            rows = gym.sample(60, random_state=seed)
            model = wc.LogisticRegression().fit(rows[["Hours"]], rows["Enroll"])
            for hours in [-3000, 0, 4.4, 12, 3000]:
                shown = call("predict", model.intercept_, model.coef_[0], hours)
                expected = model.predict_proba({"Hours": [hours]})[0, 1]
                assert shown["probability"] == pytest.approx(expected)


def test_every_round_and_running_mean_is_the_librarys(root):
    data, names = load_figure("folds", root).data, {}
    exec(data["setup"], names)
    with typescript("arithmetic/folds.ts") as call:
        for run in data["runs"]:
            scores = wc.cross_validate(wc.KNN(k=run["k"]), names["X"], names["y"]).scores
            rounds = call("tally", run["folds"])
            assert [one["accuracy"] for one in rounds] == pytest.approx(scores)
            assert [one["mean"] for one in rounds] == pytest.approx(scores.cumsum() / range(1, 11))


def test_the_map_shows_what_each_k_predicts(root):
    data = load_figure("choosing-k", root).data
    low, high = np.transpose(data["domains"])
    spots = np.random.default_rng(1).random((2000, 2))
    for candidate in data["candidates"]:
        inside = np.zeros(len(spots), bool)
        for ring in candidate["region"].split("z")[:-1]:
            steps = np.array(re.findall(r"-?\d+", ring), int).reshape(-1, 2)
            inside ^= Path(steps.cumsum(axis=0)).contains_points(spots * data["gridSize"])
        model = wc.KNN(k=candidate["k"]).fit(np.array(data["points"]), data["labels"])
        assert (inside == model.predict(low + spots * (high - low))).mean() > 0.985
    assert data["candidates"][-1]["region"] == "", "the figure says that one colour takes over"


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("neighbours", [0, 2], [10, 12]),
        ("scaling", [0, 20_000], [10, 120_000]),
        ("choosing-k", [0, 20_000], [10, 112_000]),
    ],
)
def test_every_visitor_lies_within_the_axes(root, name, low, high):
    points = np.array(load_figure(name, root).data["points"])
    assert ((low <= points) & (points <= high)).all()


def test_numbers_are_written_for_a_reader():
    with typescript("parts/format.ts") as call:
        assert [call("fixed", value) for value in [1234.5, -0.001, -2, None]] == [
            "1,234.50",
            "0.00",
            "−2.00",
            "undefined",
        ]
        assert [call("percent", 6 / 7), call("percent", None)] == ["85.7%", "undefined"]


@seeded
@given(st.lists(st.text() | st.booleans() | st.none() | st.integers(-999, 999)))
def test_whatever_is_typed_stays_a_value_in_python(python, values):
    assert ast.literal_eval(python("literal", values)) == values
