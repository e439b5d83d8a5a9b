"""The live arithmetic and the data of the cutoff desk and the budget game, against whichclass."""

import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import whichclass as wc
from tests.tools.figures import typescript
from tests.tools.sites import ROOT
from whichclass_site.blocks.figure import load_figure
from whichclass_site.figures.cutoff_desk import score_groups

seeded = settings(derandomize=True, deadline=None, max_examples=120)


@pytest.fixture(scope="module")
def desk():
    with typescript("arithmetic/cutoff-desk.ts") as call:
        yield call


@pytest.fixture(scope="module")
def game():
    with typescript("arithmetic/budget-game.ts") as call:
        yield call


@seeded
@given(
    rows=st.lists(st.tuples(st.integers(0, 1), st.integers(0, 10)), max_size=40),
    cutoff=st.integers(0, 10).map(lambda n: n / 10) | st.integers(0, 100).map(lambda n: n / 100),
    costs=st.tuples(st.integers(1, 20), st.integers(1, 20)),
)
@example(rows=[(1, 10)], cutoff=1, costs=(1, 5))
@example(rows=[(1, 0), (0, 0)], cutoff=0, costs=(1, 5))
def test_judging_a_cutoff(desk, rows, cutoff, costs):
    actual, votes = np.array([(0, 3), (1, 3), *rows]).T
    scores = votes / 10
    prices = {"costFp": costs[0], "costFn": costs[1]}
    live = desk("judge", score_groups(actual, scores), cutoff, prices)
    matrix = wc.confusion(actual, scores, cutoff=cutoff)
    assert [[live["tn"], live["fn"]], [live["fp"], live["tp"]]] == matrix.table.tolist()
    for name in ["accuracy", "sensitivity", "specificity", "precision"]:
        expected = getattr(matrix, name)
        assert live[name] == (None if math.isnan(expected) else pytest.approx(expected))
    assert live["flaggedShare"] == pytest.approx(matrix.detection_prevalence)
    assert live["cost"] == wc.best_cutoff(actual, scores, 1, *costs).cost_at(cutoff)


def test_the_cutoff_stays_on_both_curves_and_can_reach_the_lowest_cost(desk):
    data = load_figure("cutoff-desk", ROOT).data
    groups = data["groups"]
    counts = [group[kind] for group in groups for kind in ["negatives", "positives"]]
    actual = np.repeat([0, 1] * len(groups), counts)
    scores = np.repeat([group["score"] for group in groups], 2).repeat(counts)
    for fp, fn in [(1, 20), (5, 10), (20, 1)]:
        prices = {"costFp": fp, "costFn": fn}
        stops = [desk("judge", groups, stop / 100, prices) for stop in range(101)]
        assert min(now["cost"] for now in stops) == wc.best_cutoff(actual, scores, 1, fp, fn).cost
    for now in stops:
        assert pytest.approx([1 - now["specificity"], now["sensitivity"]]) in data["roc"]
        assert pytest.approx([now["flaggedShare"], now["sensitivity"]]) in data["gains"]


@seeded
@given(
    others=st.lists(st.integers(0, 1), min_size=8, max_size=8),
    picks=st.lists(st.integers(0, 9), unique=True, max_size=10),
)
@example(others=[0] * 8, picks=[])
@example(others=[1] * 8, picks=list(range(10)))
def test_marking_the_picks_against_every_possible_lottery(game, others, picks):
    poor = [0, 1, *others]
    live = game("markPicks", poor, picks)
    chosen = np.isin(range(10), picks).astype(int)
    assert live["found"] == wc.confusion(poor, chosen).true_positives
    lottery = wc.gains(poor, np.zeros(10)).captured_at(len(picks) / 10)
    assert live["byChance"] == pytest.approx(lottery * live["inNeed"])
    draws = np.array([sum(draw) for draw in combinations(poor, len(picks))])
    assert live["luck"] == pytest.approx(np.mean(draws >= live["found"]))


def test_the_cards_shown_as_the_models_choice_are_the_ones_it_is_marked_on():
    data = load_figure("budget-game", ROOT).data
    for round_ in data["rounds"]:
        ranked = sorted(round_["applicants"], key=lambda person: -person["score"])
        assert len(ranked) == 40
        assert ranked[7]["score"] > ranked[8]["score"]
        assert round_["reached"][8] == sum(person["poor"] for person in ranked[:8])
