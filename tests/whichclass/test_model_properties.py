from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import whichclass as wc
from tests.whichclass.reference import assert_close
from tests.whichclass.test_knn import forced_search, plain_vote
from whichclass import kd_tree, neighbours, scan
from whichclass.model import clone

pytestmark = pytest.mark.filterwarnings("ignore:Column")
quick = settings(derandomize=True, deadline=None, max_examples=80)
models = st.sampled_from(
    [
        wc.KNN(k=1),
        wc.KNN(k=4),
        wc.KNN(k=3, weights="distance", metric="manhattan"),
        wc.NaiveBayes(),
        wc.NaiveBayes(density="kernel"),
        wc.NaiveBayes(categorical=["a"], m=3),
    ]
).map(clone)


@st.composite
def problems(draw):
    """Small tables on a coarse grid, so that ties, duplicates and constant columns are common."""
    n_rows, top = draw(st.integers(4, 25)), draw(st.sampled_from([1, 3, 20]))

    def column(size, top=top):
        return np.array(draw(st.lists(st.integers(0, top), min_size=size, max_size=size)))

    y = np.r_[0, 1, column(n_rows - 2, 2)]
    return {c: column(n_rows) for c in "abc"}, y, {c: column(5) for c in "abc"}


def assert_same(first, second, new, other_new=None):
    other_new = new if other_new is None else other_new
    assert_close(first.predict_proba(new), second.predict_proba(other_new), 1e-7)
    assert first.predict(new).tolist() == second.predict(other_new).tolist()


@quick
@given(models, problems())
def test_probabilities_sum_to_one_and_the_prediction_has_the_largest(model, problem):
    X, y, new = problem
    shares = model.fit(X, y).predict_proba(new)
    assert shares.min() >= 0
    assert_close(shares.sum(axis=1), np.ones(5))
    assert_close(
        shares[range(5), np.searchsorted(model.classes_, model.predict(new))], shares.max(1)
    )


@quick
@given(models, problems(), st.data())
def test_the_order_of_rows_and_named_columns_changes_nothing(model, problem, data):
    X, y, new = problem
    rows, names = data.draw(st.permutations(range(len(y)))), data.draw(st.permutations("abc"))
    shuffled = clone(model).fit({name: X[name][rows] for name in names}, y[rows])
    assert_same(model.fit(X, y), shuffled, new)


@quick
@given(models, problems())
def test_renaming_classes_changes_nothing_but_a_complete_tie(model, problem):
    X, y, new = problem
    names = np.array(["z", "y", "x"])
    renamed = clone(model).fit(X, names[y])
    shares = model.fit(X, y).predict_proba(new)
    assert_close(renamed.predict_proba(new)[:, ::-1], shares)
    for row, (before, name) in enumerate(
        zip(model.predict(new), renamed.predict(new), strict=True)
    ):
        after = names.tolist().index(name)
        assert_close(shares[row, before], shares[row, after])
        assert model.class_counts_[before] == model.class_counts_[after]


@quick
@given(models, problems(), st.sampled_from([1e-150, 0.1, -2.54, 1e150]), st.integers(-1000, 1000))
def test_a_columns_units_change_nothing(model, problem, unit, offset):
    X, y, new = problem
    converted, converted_new = ({**t, "b": (t["b"] + offset) * unit} for t in (X, new))
    assert_same(model.fit(X, y), clone(model).fit(converted, y), new, converted_new)


@quick
@given(
    seed=st.integers(0, 10**6),
    size=st.tuples(st.integers(2, 300), st.integers(1, 6)),
    top=st.sampled_from([2, 5, 1000]),
    k=st.integers(1, 40),
    metric=st.sampled_from(["euclidean", "manhattan"]),
    use_tree=st.booleans(),
    cells=st.sampled_from([64, 2**16]),
)
def test_the_fast_search_equals_the_plain_one(seed, size, top, k, metric, use_tree, cells):
    rng, k = np.random.default_rng(seed), min(k, size[0])
    X, new = rng.integers(0, top, size) / 10, rng.integers(-1, top + 1, (30, size[1])) / 10
    y = rng.integers(0, 3, len(X))
    X[0], X[1], y[:2] = 0, 0.1, [0, 1]
    with (
        mock.patch.multiple(
            neighbours, _tree_if_quicker=forced_search(use_tree), _PAIRS_IN_A_BATCH=cells
        ),
        mock.patch.object(kd_tree, "_CELLS", cells),
        mock.patch.object(scan, "_CELLS", cells),
    ):
        got = wc.KNN(k, metric=metric).fit(X, y).predict_proba(new)
    assert_close(got, plain_vote(X, y, new, k, metric))
