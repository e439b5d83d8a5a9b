import numpy as np
import pandas as pd
import pytest

import whichclass as wc
from tests.whichclass.reference import assert_close, load
from whichclass.kernel_density import KernelDensity

PEOPLE = {
    "Edu": ["College", "College", "High School", "High School", "College", "High School"],
    "Mar": ["Married", "Married", "Single", "Single", "Single", "Married"],
}
POOR = [0, 0, 1, 1, 0, 1]
NEWCOMER = {"Edu": "High School", "Mar": "Single"}


def fit_reference(data, **settings):
    model = wc.NaiveBayes(categorical=data["categorical"], **settings)
    return model.fit(data["train_x"], data["train_y"])


@pytest.mark.filterwarnings("ignore:.*never had")
@pytest.mark.parametrize(
    "name", ["diabetes", "diabetes_missing", "iris", "poverty", "poverty_sparse", "votes"]
)
def test_agrees_with_e1071(name):
    file = load(f"nb_{name}")
    data = file["inputs"]
    for case in file["cases"]:
        model = fit_reference(data, smoothing=case["laplace"])
        assert model.class_counts_.tolist() == case["class_counts"]
        expected = case.get("prob_no_threshold", case["prob"])
        assert_close(model.predict_proba(data["test_x"]), expected)
        if "prob_no_threshold" not in case:
            assert model.predict(data["test_x"]).tolist() == case["predicted"]
        for feature, table in case["tables"].items():
            learned = model.likelihoods_[feature]
            if "levels" in table:
                assert learned.levels == table["levels"]
                assert_close(learned.probabilities, table["prob"])
            else:
                assert_close([learned.mean, learned.sd], [table["mean"], table["sd"]])


@pytest.mark.parametrize(
    ("name", "share", "within"), [("poverty", 1, 0.005), ("diabetes", 0.95, 0.01)]
)
def test_kernel_agrees_with_klar(name, share, within):
    file = load(f"kernel_nb_{name}")
    for case in file["cases"]:
        settings = {"smoothing": case["laplace"], "bandwidth_factor": case["adjust"]}
        model = fit_reference(file["inputs"], density="kernel", **settings)
        for feature, bandwidth in case["bandwidth"].items():
            assert_close(model.likelihoods_[feature].bandwidth, bandwidth)
        errors = abs(model.predict_proba(file["inputs"]["test_x"]) - case["prob"]).max(axis=1)
        assert (errors <= within).mean() >= share


@pytest.mark.parametrize("metric", ["accuracy", "kappa"])
def test_tuning_the_density_agrees_with_caret(metric):
    file = load("caret_nb_poverty")
    data, case = file["inputs"], file["cases"][0]
    model, X, y = wc.NaiveBayes(smoothing=0), data["train_x"], data["train_y"]
    search = wc.tune(model, X, y, density=["normal", "kernel"], folds=file["fold"], metric=metric)
    assert_close(search.scores[0], case[f"cv_{metric}"][0])

    # R reads its kernel off a grid, which tips one row at almost exactly 0.5 the other way.
    model.set_params(density="kernel")
    scores = wc.cross_validate(model, X, y, folds=file["fold"], positive="1").out_of_fold
    borderline = abs(scores - 0.5).argmin()
    assert abs(scores[borderline] - 0.5) < 0.005
    scores[borderline] = 1 - scores[borderline]
    folds = [np.equal(file["fold"], fold) for fold in range(10)]
    tables = [wc.confusion(np.array(y)[f], scores[f], "1", cutoff=0.5) for f in folds]
    assert_close(np.mean([getattr(table, metric) for table in tables]), case[f"cv_{metric}"][1])
    assert_close(model.fit(X, y).predict_proba(data["test_x"]), case["prob"], 0.005)


@pytest.mark.parametrize("shape", ["normal", "lognormal", "standard_cauchy"])
def test_the_fast_kernel_density_equals_the_plain_sum_even_far_out(shape):
    rng = np.random.default_rng(1)
    values = getattr(rng, shape)(size=600)
    x = np.concatenate([getattr(rng, shape)(size=3000), rng.normal(0, 60, 1000)])
    bells = -0.5 * ((x[:, None] - values) / 0.2) ** 2
    plain = np.logaddexp.reduce(bells, axis=1) - np.log(600 * 0.2 * np.sqrt(2 * np.pi))
    assert_close(KernelDensity(values, 0.2).log_density(x), plain)


def test_the_six_people_with_add_one():
    shown = wc.NaiveBayes().fit(PEOPLE, POOR).explain(NEWCOMER)
    assert_close(shown.priors, [0.5, 0.5])
    assert_close(list(shown.likelihoods.values()), [[0.2, 0.8], [0.4, 0.6]])
    assert_close(shown.products, [0.04, 0.24])
    assert_close(shown.probabilities, [1 / 7, 6 / 7])


def test_without_smoothing_one_zero_erases_a_class():
    shown = wc.NaiveBayes(smoothing=0).fit(PEOPLE, POOR).explain(NEWCOMER)
    assert_close(list(shown.likelihoods.values()), [[0, 1], [1 / 3, 2 / 3]])
    assert shown.probabilities.tolist() == [0, 1]


@pytest.mark.parametrize(("copies", "percent"), [(0, 85.7), (1, 96.0), (2, 99.0)])
def test_counting_education_again_inflates_the_posterior(copies, percent):
    X = {**PEOPLE, **{f"Edu{at}": PEOPLE["Edu"] for at in range(copies)}}
    record = {name: NEWCOMER[name[:3]] for name in X}
    assert round(100 * wc.NaiveBayes().fit(X, POOR).probability(record)[0], 1) == percent


def test_the_tea_advert():
    zips = [88001, 88003, 88005, 88005, 88005, 88001, 88001, 88003, 88005, 88005]
    X = {"Zip": list(map(str, zips)), "Organic": [True] * 4 + [False] * 5 + [True]}
    model = wc.NaiveBayes(smoothing=0).fit(X, [1] * 5 + [0] * 5)
    assert_close(model.explain({"Zip": "88005", "Organic": True}).products, [0.04, 0.24])
    assert_close(model.probability({"Zip": 88005, "Organic": None}), [0.6])


def test_two_parties_and_the_m_estimate():
    yes_counts = [(99, 1), (1, 99), (99, 1), (50, 100)]
    X = np.array([np.r_[np.arange(100) < r, np.arange(100) < d] for r, d in yes_counts]).T
    party, member = ["R"] * 100 + ["D"] * 100, [False, True, False, False]

    def products(bills, **settings):
        model = wc.NaiveBayes(**settings).fit(X[:, :bills], party)
        return model.explain(member[:bills]).products.tolist()

    assert products(3, smoothing=0) == pytest.approx([0.485, 5e-7], rel=1e-3)
    assert products(4, smoothing=0) == pytest.approx([0, 2.5e-7])
    assert products(4, m=2, p=0.5) == pytest.approx([0.00462, 1.9e-6], rel=0.02)
    assert products(4, m=2) == products(4, smoothing=1)


def test_the_fitness_trackers():
    data = wc.load("trackers")
    model = wc.NaiveBayes(smoothing=0).fit(data.iloc[:, :-1], data.iloc[:, -1])
    spelling = {str(value).lower(): value for value in data.to_numpy().ravel()}

    def explain(words):
        return model.explain([spelling[word] for word in words.split()])

    shown = explain("health moderate moderate yes")
    assert shown.products.round(5).tolist() == [0.01975, 0.00309]
    assert round(shown.probabilities[0], 3) == 0.865
    assert explain("both active aggressive yes").prediction == spelling["advanced"]
    assert explain("appearance sedentary moderate yes").prediction == spelling["basic"]


def test_on_poverty_it_ties_the_naive_rule_yet_ranks_well():
    data = wc.load("poverty")
    X, y = data.drop(columns="Poverty"), data["Poverty"]
    result = wc.cross_validate(wc.NaiveBayes(), X, y)
    assert round(wc.cross_validate(wc.NaiveRule(), X, y).mean, 3) == 0.816
    assert result.mean == pytest.approx(0.816, abs=0.01)
    assert (result.out_of_fold > 0.75).mean() < 0.005
    assert wc.roc(y, result.out_of_fold).auc == pytest.approx(0.74, abs=0.015)
    assert wc.gains(y, result.out_of_fold).captured_at(0.2) == pytest.approx(0.41, abs=0.03)


@pytest.mark.parametrize("train_size", [0.6, 0.8])
def test_house_votes_average_about_91_percent_at_either_size(train_size):
    data = wc.load("votes").dropna()
    votes = {name: data[name].to_numpy() for name in data}
    accuracies = []
    for seed in range(200):
        train, valid = wc.split(votes, stratify="Party", train_size=train_size, seed=seed)
        party = train.pop("Party")
        accuracies.append(wc.NaiveBayes().fit(train, party).score(valid, valid["Party"]))
    assert np.mean(accuracies) == pytest.approx(0.91, abs=0.01)


@pytest.mark.parametrize("column", [list("aabb"), pd.Categorical(list("aabb"), list("abc"))])
def test_an_unseen_category_is_skipped_with_a_warning(column):
    model = wc.NaiveBayes().fit({"Letter": column}, [0, 0, 1, 1])
    with pytest.warns(UserWarning, match="'Letter' has 'c'") as caught:
        assert model.predict_proba({"Letter": "c"}).tolist() == [[0.5, 0.5]]
    assert caught[0].filename == __file__
    assert_close(model.predict_proba({"Letter": "a"}), [[0.75, 0.25]])


@pytest.mark.parametrize("density", ["normal", "kernel"])
def test_a_feature_that_never_varies_leaves_the_prior(density):
    with pytest.warns(UserWarning, match="same in every row"):
        model = wc.NaiveBayes(density=density).fit([1, 1, 1, 1], [0, 1, 1, 1])
    assert_close(model.predict_proba([1, 5]), [[0.25, 0.75]] * 2)


@pytest.mark.parametrize("density", ["normal", "kernel"])
@pytest.mark.parametrize("hours", [[1, 1, 2, 3, 4], [1, None, 2, 3, 4], [None, None, 2, 3, 4]])
def test_a_class_without_spread_warns_and_is_the_same_in_any_units(hours, density):
    answers = []
    for unit in 1, 1e-200, 1e200:
        with pytest.warns(UserWarning, match="'Hours'"):
            X = {"Hours": np.array(hours, dtype=float) * unit}
            model = wc.NaiveBayes(density=density).fit(X, [0, 0, 1, 1, 1])
        answers.append(model.predict_proba(np.array([1, 1.2, 3, 1e6]) * unit))
    assert np.isfinite(answers).all()
    assert_close(answers[1:], [answers[0]] * 2)


def test_a_zero_in_every_class_is_never_a_silent_pick():
    model = wc.NaiveBayes(smoothing=0).fit({"A": ["a", "b"], "B": ["c", "d"]}, [0, 1])
    with pytest.warns(UserWarning, match="A = 'a', B = 'd'.*smoothing=1"):
        assert model.predict_proba([["a", "d"], ["a", "c"]]).tolist() == [[0.5, 0.5], [1, 0]]


def test_hundreds_of_features_do_not_underflow():
    X = np.random.default_rng(0).normal(size=(40, 600))
    shown = wc.NaiveBayes().fit(X, [0, 1] * 20).explain(X[0])
    assert shown.products.tolist() == [0, 0]
    assert shown.probabilities[0] > 0.99
    assert "e-3" in repr(shown).split("Product")[1]


@pytest.mark.parametrize("priors", [{1: 0.1, 0: 0.9}, [0.9, 0.1], pd.Series({1: 0.1, 0: 0.9})])
def test_given_priors(priors):
    assert_close(wc.NaiveBayes(priors=priors).fit(PEOPLE, POOR).probability(NEWCOMER), [0.4])


@pytest.mark.parametrize("categorical", ["Zip", ["Zip"], [0], [True]])
def test_numbers_can_be_declared_categories(categorical):
    model = wc.NaiveBayes(categorical=categorical).fit({"Zip": [7, 7, 9, None]}, [0, 0, 1, 1])
    assert_close(model.likelihoods_["Zip"]([7, 9]), [[3 / 4, 1 / 3], [1 / 4, 2 / 3]])


@pytest.mark.parametrize(
    "settings",
    [
        {"smoothing": -1},
        {"density": "gauss"},
        {"categorical": ["Zip"]},
        {"priors": [0.5, 0.6]},
        {"priors": {"0": 0.5, "1": 0.5}},
        {"m": -2},
        {"p": 0.5},
        {"bandwidth_factor": 0},
    ],
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(ValueError, match=f"^{next(iter(settings))} "):
        wc.NaiveBayes(**settings).fit(PEOPLE, POOR)


def test_text_among_numbers_is_pointed_out():
    with pytest.warns(UserWarning, match="'Age' mixes numbers with text.*'n/a'"):
        wc.NaiveBayes().fit({"Age": [20, "n/a", 40, 50]}, [0, 0, 1, 1])


def test_equal_products_never_pass_a_cutoff_of_a_half():
    yes_counts = [(1, 3), (2, 7), (3, 5), (5, 2), (7, 1)]
    X = np.array([np.r_[np.arange(9) < a, np.arange(9) < b] for a, b in yes_counts]).T
    model = wc.NaiveBayes().fit(X, [0] * 9 + [1] * 9)
    assert model.predict_proba([[True] * 5, [False] * 5]).tolist() == [[0.5, 0.5]] * 2


def test_an_id_column_is_pointed_out():
    with pytest.warns(UserWarning, match="'Member'.*ID"):
        wc.NaiveBayes().fit({"Member": [f"M{at}" for at in range(60)]}, [0, 1] * 30)


def test_the_summary_shows_every_table():
    model = wc.NaiveBayes(density="kernel").fit({**PEOPLE, "Age": [30, 50, 20, 24, 40, 28]}, POOR)
    text = repr(model.summary())
    assert all(
        part in text for part in ["Priors", "P(Edu | class)", "0.800", "40.000", "Bandwidth"]
    )
