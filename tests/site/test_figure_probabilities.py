"""The live arithmetic of the probability and Naive Bayes figures, against whichclass."""

import warnings

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import whichclass as wc
from tests.tools.figures import typescript
from tests.tools.sites import ROOT
from whichclass_site.blocks.figure import load_figure

seeded = settings(derandomize=True, deadline=None, max_examples=120)


def arithmetic(name):
    @pytest.fixture(scope="module")
    def module():
        with typescript(f"arithmetic/{name}.ts") as call:
            yield call

    return module


table = arithmetic("probability-table")
crowd = arithmetic("thousand-people")
by_hand = arithmetic("naive-bayes-by-hand")
densities = arithmetic("class-densities")

KINDS = [(degree, job) for degree in ["STEM", "other"] for job in ["employed", "not employed"]]
events = st.sampled_from(["STEM", "other", "employed", "not employed"])


@seeded
@given(
    counts=st.lists(st.integers(0, 3) | st.integers(0, 999), min_size=4, max_size=4).filter(any),
    event=events,
    condition=events | st.just("everyone"),
)
@example(counts=[0, 0, 5, 5], event="employed", condition="STEM")
@example(counts=[48, 12, 32, 8], event="employed", condition="STEM")
def test_a_conditional_probability_is_a_precision(table, counts, event, condition):
    happened, known = (
        np.repeat([name in (*kind, "everyone") for kind in KINDS], counts)
        for name in (event, condition)
    )
    matrix = wc.confusion(happened.astype(int), known.astype(int), cutoff=0.5)
    live = table("condition", {"counts": counts, "event": event, "given": condition})
    assert live["marginal"] == pytest.approx(matrix.prevalence)
    assert live["evidence"] == pytest.approx(matrix.detection_prevalence)
    assert live["joint"] == pytest.approx(matrix.detection_rate)
    assert live["conditional"] == (pytest.approx(matrix.precision) if known.any() else None)
    product = matrix.prevalence * matrix.detection_prevalence
    assert live["independent"] == (abs(matrix.detection_rate - product) < 1e-12)


def test_an_empty_table_has_no_probabilities(table):
    live = table("condition", {"counts": [0] * 4, "event": "STEM", "given": "everyone"})
    assert [live[name] for name in ["marginal", "joint", "conditional"]] == [None] * 3


@settings(seeded, max_examples=40)
@given(ill=st.integers(1, 500), sensitivity=st.integers(50, 100), specificity=st.integers(50, 100))
@example(ill=1, sensitivity=50, specificity=100)
@example(ill=500, sensitivity=100, specificity=50)
def test_the_large_crowd_is_exact_and_the_small_one_rounds(crowd, ill, sensitivity, specificity):
    state = {"prevalence": ill, "sensitivity": sensitivity, "specificity": specificity}
    groups = ["truePositives", "falseNegatives", "falsePositives", "trueNegatives"]
    exact, drawn = crowd("screen", state, 100_000), crowd("screen", state, 1000)
    counts = [exact[name] for name in groups]
    matrix = wc.confusion(np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts))
    assert matrix.prevalence == pytest.approx(ill / 1000)
    assert matrix.sensitivity == pytest.approx(sensitivity / 100)
    assert matrix.specificity == pytest.approx(specificity / 100)
    assert exact["posterior"] == pytest.approx(matrix.precision)
    assert sum(drawn[name] for name in groups) == 1000
    assert all(abs(drawn[name] - exact[name] / 100) <= 0.5 for name in groups)


def test_the_rain_example(crowd):
    rain = {"prevalence": 300, "sensitivity": 90, "specificity": 75}
    assert crowd("screen", rain, 1000)["posterior"] == pytest.approx(0.607, abs=5e-4)


people = st.tuples(st.sampled_from(["College", "School"]), st.sampled_from(["Married", "Single"]))
groups = st.lists(people, min_size=1, max_size=6)


@seeded
@given(
    others=groups,
    poor=groups,
    newcomer=people,
    smoothing=st.sampled_from([0, 0, 0.5, 1, 5]),
    copies=st.integers(1, 3),
)
@example([("College", "Single")] * 2, [("School", "Married")], ("School", "Single"), 0, 1)
@example([("College", "Single")], [("College", "Single")], ("School", "Married"), 1, 3)
def test_naive_bayes_by_hand(by_hand, others, poor, newcomer, smoothing, copies):
    def columns(rows):
        education, marital = map(list, zip(*rows, strict=True))
        return {**{f"Education{copy}": education for copy in range(copies)}, "Marital": marital}

    labels = [0] * len(others) + [1] * len(poor)
    with warnings.catch_warnings(action="ignore"):  # unseen values and zeros are among the cases
        model = wc.NaiveBayes(smoothing=smoothing).fit(columns(others + poor), labels)
        expected = model.explain(columns([newcomer]))
    rows = [{"values": v, "label": c} for v, c in zip(others + poor, labels, strict=True)]
    live = by_hand(
        "classify", {"rows": rows, "newcomer": newcomer, "smoothing": smoothing, "copies": copies}
    )
    used = [factor["likelihoods"] for factor in live["factors"] if not factor["skipped"]]
    np.testing.assert_allclose(used, list(expected.likelihoods.values()))
    np.testing.assert_allclose(live["scores"], expected.products)
    np.testing.assert_allclose(live["posteriors"], expected.probabilities)


@pytest.mark.parametrize("density", ["normal", "kernel"])
@pytest.mark.parametrize("prior", [0.01, 0.16, 0.5, 0.99])
def test_class_densities_at_every_position(densities, density, prior):
    adults = wc.load("diabetes")
    for feature in load_figure("class-densities", ROOT).data["features"]:
        name = feature["name"]
        model = wc.NaiveBayes(density=density, priors=[1 - prior, prior])
        model.fit(adults[[name]], adults["Diabetes"])
        heights = np.transpose(feature[density])
        live = [densities("weigh", pair, prior)["posteriors"] for pair in heights]
        np.testing.assert_allclose(live, model.predict_proba({name: feature["grid"]}), atol=1e-5)
