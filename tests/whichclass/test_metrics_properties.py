"""The fast metrics against their slow definitions, and what must not change a regression."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import whichclass as wc
from tests.whichclass.reference import assert_close

pytestmark = pytest.mark.filterwarnings("ignore:The scores are all", "ignore:The AUC is")
quick = settings(derandomize=True, deadline=None, max_examples=60)

score = st.sampled_from([0, 0.2, 0.5, np.nextafter(0.5, 1), 1]) | st.floats(-1e6, 1e6)


@st.composite
def scored_rows(draw):
    actual = draw(st.permutations([0, 1, *draw(st.lists(st.integers(0, 1), max_size=30))]))
    scores = draw(st.lists(score, min_size=len(actual), max_size=len(actual)))
    return np.array(actual), np.array(scores, dtype=float)


@quick
@given(scored_rows())
def test_auc_is_the_share_of_pairs_won(rows):
    actual, scores = rows
    wins = (np.sign(scores[actual == 1][:, None] - scores[actual == 0]) + 1) / 2
    result = wc.roc(actual, scores)
    assert_close(result.auc, wins.mean())
    assert_close(wc.roc(actual, scores, positive=0).auc, 1 - wins.mean())
    if min(wins.shape) > 1:
        delong = sum(np.var(m, ddof=1) / len(m) for m in (wins.mean(axis=0), wins.mean(axis=1)))
        assert_close(result.auc_variance, delong)


@quick
@given(scored_rows())
def test_each_roc_point_is_the_confusion_matrix_at_its_cutoff(rows):
    result = wc.roc(*rows)
    for cutoff, *point in zip(result.cutoffs, result.sensitivity, result.specificity, strict=True):
        matrix = wc.confusion(*rows, cutoff=cutoff)
        assert_close([matrix.sensitivity, matrix.specificity], point)


@quick
@given(scored_rows(), st.integers(1, 12))
def test_gains_keep_every_row_split_no_tie_and_ignore_row_order(rows, groups):
    actual, scores = rows
    result = wc.gains(actual, scores, groups=groups)
    assert (result.counts.sum(), result.captured[-1]) == (len(actual), 1)
    assert len(result.counts) <= groups
    assert (result.min_score[:-1] > result.max_score[1:]).all()
    assert repr(wc.gains(actual[::-1], scores[::-1], groups=groups)) == repr(result)


@quick
@given(scored_rows(), st.integers(0, 9), st.integers(1, 9))
def test_no_cutoff_is_cheaper_than_the_best(rows, cost_fp, cost_fn):
    actual, scores = rows

    def cost(cutoff):
        return np.where(scores > cutoff, cost_fp * (1 - actual), cost_fn * actual).sum()

    best = wc.best_cutoff(actual, scores, cost_fp=cost_fp, cost_fn=cost_fn)
    assert best.cost == cost(best.cutoff) == min(map(cost, [-np.inf, *scores]))
    assert cost(float(best.written())) == best.cost


@quick
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=30))
def test_renaming_classes_only_reorders_the_confusion_matrix(pairs):
    actual, predicted = np.array([(label, label) for label in range(4)] + pairs).T
    names = np.array(["d", "c", "b", "a"])
    plain, renamed = wc.confusion(actual, predicted), wc.confusion(names[actual], names[predicted])
    assert renamed.table[::-1, ::-1].tolist() == plain.table.tolist()
    assert plain.accuracy == np.mean(actual == predicted)
    assert_close([renamed.kappa, renamed.mcnemar_p_value], [plain.kappa, plain.mcnemar_p_value])


@quick
@given(
    st.sampled_from([wc.LinearRegression, wc.LogisticRegression]),
    st.integers(0, 1000),
    st.integers(-30, 30),
    st.floats(-1e5, 1e5),
)
def test_units_and_row_order_change_no_regression(kind, seed, power, shift):
    rng = np.random.default_rng(seed)
    X = {"u": rng.normal(size=120), "v": rng.normal(size=120), "z": rng.choice(["a", "b"], 120)}
    y = (X["u"] + rng.logistic(size=120) > 0).astype(int)
    converted = X | {"u": (X["u"] + shift) * 10.0**power}
    order = rng.permutation(120)
    plain = kind().fit(X, y)
    other = kind().fit({name: column[order] for name, column in converted.items()}, y[order])
    assert_close(other.summary().p_value[1:], plain.summary().p_value[1:], 1e-7)
    assert_close(other.coef_ * [10.0**power, 1, 1], plain.coef_, 1e-7)
    assert_close(other.predict(converted), plain.predict(X), 1e-7)
