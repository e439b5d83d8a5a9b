import math

import numpy as np
import pandas as pd
import pytest

import whichclass as wc
from tests.whichclass.reference import assert_close, cases, load

pytestmark = pytest.mark.filterwarnings("error")


def noisy(n=200, seed=0):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {"Age": rng.normal(40, 10, n), "Income": rng.normal(6e4, 2e4, n)}
        | {"Zone": rng.choice(["a", "b", "c"], n)}
    )
    signal = (X["Age"] - 40) / 10 + (X["Zone"] == "b") + rng.logistic(size=n)
    return X, signal.to_numpy(), (signal > 0).to_numpy().astype(int)


@pytest.fixture(params=[wc.LinearRegression, wc.LogisticRegression])
def model(request):
    return request.param()


def output(model, X):
    return model.probability(X) if hasattr(model, "probability") else model.predict(X)


@pytest.mark.parametrize("case", cases("lm"), ids=lambda case: case["formula"])
def test_linear_agrees_with_r(case):
    model = wc.LinearRegression().fit(np.array(case["x"])[:, 1:], case["y"])
    summary = model.summary()
    assert_close([model.intercept_, *model.coef_], case["coef"])
    assert_close(summary.std_error, case["se"])
    assert_close(summary.statistic, case["statistic"])
    np.testing.assert_allclose(summary.p_value, case["p"], rtol=1e-9)
    assert_close(
        [summary.r2, summary.adjusted_r2, summary.sigma, summary.f, summary.df_residual],
        [case[key] for key in ("r2", "adj_r2", "sigma", "f", "df_residual")],
    )


def test_linear_encodes_categories_as_r_does():
    table, case = pd.DataFrame(load("lm")["table"]), cases("lm")[-1]
    X = table[["price", "pages", "society"]].assign(price=np.log(table["price"]))
    model = wc.LinearRegression().fit(X, np.log(table["subs"]))
    assert model.terms_ == ["price", "pages", "society: yes"]
    assert_close(model.summary().coef, case["coef"])
    assert_close(model.score(X, np.log(table["subs"])), case["r2"])
    assert "society: no" in repr(model.summary())


def test_journal_elasticity():
    table = pd.DataFrame(load("lm")["table"])
    price = np.log(table["price"] / table["citations"])
    assert round(wc.LinearRegression().fit(price, np.log(table["subs"])).coef_[0], 3) == -0.533


@pytest.mark.parametrize("case", cases("glm"), ids=["diabetes", "poverty"])
def test_logistic_agrees_with_r(case):
    inputs = case["inputs"]
    model = wc.LogisticRegression().fit(inputs["train_x"], inputs["train_y"])
    summary = model.summary()
    assert [term.replace(": ", "") for term in model.terms_] == case["terms"][1:]
    assert_close([model.intercept_, *model.coef_], case["coef"], 1e-6)
    for ours, theirs in [("std_error", "se"), ("statistic", "statistic"), ("p_value", "p")]:
        assert_close(getattr(summary, ours), case[theirs], 1e-6)
    for name in ("deviance", "null_deviance", "aic", "df_residual"):
        assert_close(getattr(summary, name), case[name], 1e-6)
    assert_close(model.predict_proba(inputs["test_x"])[:, 1], case["prob"], 1e-6)
    assert not model.separated_


def test_naming_the_other_class_flips_the_coefficients_and_no_prediction():
    X, _, y = noisy()
    labels = np.where(y, "Enroll", "No")
    default = wc.LogisticRegression().fit(X, labels)
    named = wc.LogisticRegression(positive="Enroll").fit(X, labels)
    assert_close(named.coef_, -default.coef_)
    assert_close(named.predict_proba(X), default.predict_proba(X))
    assert "for class No" in repr(default.summary())
    assert "for class Enroll" in repr(named.summary())


def test_an_odds_ratio_per_dollar_does_not_print_as_one():
    X, _, y = noisy()
    income = wc.LogisticRegression().fit(X, y).summary().tables()[0].rows[2]
    assert income[0] == "Income"
    assert float(income[1]) != 1


@pytest.mark.parametrize(
    ("X", "y", "culprit"),
    [
        ({"x": [1, 2, 3, 4]}, [0, 0, 1, 1], "from 'x'"),
        ({"x": [1, 2, 2, 3]}, [0, 0, 1, 1], "from 'x'"),
        ({"u": [1, 2, 3, 4, 2, 3], "z": list("aaaabb")}, [0, 1, 1, 0, 1, 1], "from 'z'"),
        ({"u": [0, 2, -1, 1, 3, 0], "v": [0, -3, 1.5, 1, -1, 2]}, [0, 0, 0, 1, 1, 1], "'u', 'v'"),
    ],
)
def test_separation_is_named(X, y, culprit):
    with pytest.warns(UserWarning, match=f"Separation.*{culprit}"):
        model = wc.LogisticRegression().fit(X, y)
    assert model.separated_
    assert math.isnan(model.summary().p_value[-1])
    assert "Separation" in repr(model.summary())
    assert np.isfinite(model.predict_proba(X)).all()


def test_one_pure_category_leaves_the_other_estimates_standing():
    X, _, y = noisy()
    X.loc[np.flatnonzero(y)[:3], "Zone"] = "rare"
    with pytest.warns(UserWarning, match="Separation.*'Zone'"):
        summary = wc.LogisticRegression().fit(X, y).summary()
    common = (X["Zone"] != "rare").to_numpy()
    without = wc.LogisticRegression().fit(X[common], y[common]).summary()
    assert_close(summary.p_value[:-1], without.p_value, 1e-6)


def test_a_far_outlier_is_not_separation():
    model = wc.LogisticRegression().fit([1, 2, 3, 4, 5, 6, 1e7], [0, 1, 0, 1, 0, 1, 1])
    without = wc.LogisticRegression().fit([1, 2, 3, 4, 5, 6], [0, 1, 0, 1, 0, 1])
    assert_close(model.coef_, without.coef_, 1e-6)


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        (lambda X: 12 * X["Age"] + 3, "Collinearity: 'Extra' can be worked out from 'Age'\\."),
        (lambda X: X["Age"] + X["Income"] / 1e3, "from 'Age', 'Income'"),
        (lambda X: 0.1, "same in every row: 'Extra'"),
    ],
)
def test_a_redundant_column_is_named_and_changes_nothing(model, extra, message):
    X, _, y = noisy()
    expected, errors = output(model.fit(X, y), X), model.summary().std_error
    wider = X.assign(Extra=extra)
    with pytest.warns(UserWarning, match=message):
        model.fit(wider, y)
    assert_close(output(model, wider), expected)
    assert_close(model.summary().std_error, [*errors, np.nan])
    assert "Left out" in repr(model.summary())


def test_powers_of_a_year_stay_accurate():
    year = np.arange(1990.0, 2021)
    y = 5 + 0.5 * (year - 2000) ** 2
    model = wc.LinearRegression().fit({"year": year, "square": year**2}, y)
    assert_close(model.coef_, [-2000, 0.5])


def test_an_unseen_category_gets_the_average_effect():
    model = wc.LinearRegression().fit({"Zone": list("aabbbb")}, [1, 1, 4, 4, 4, 4])
    with pytest.warns(UserWarning, match="'Zone' has 'c'"):
        assert_close(model.predict({"Zone": ["c", "a"]}), [3, 1])


def test_one_record_and_reordered_columns(model):
    X, _, y = noisy()
    expected = output(model.fit(X, y), X)
    assert_close(output(model, X[["Zone", "Income", "Age"]]), expected)
    assert_close(output(model, X.iloc[5].to_dict()), expected[5:6])


def test_a_line_through_two_points_has_no_standard_errors():
    summary = wc.LinearRegression().fit([0, 1], [1, 3]).summary()
    assert_close([*summary.coef, summary.r2], [1, 2, 1])
    assert np.isnan(summary.p_value).all()
    assert "undefined" in repr(summary)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ({"Age": [1, None, 3, 4] * 3}, "'Age' is missing in rows 1, 5, 9"),
        ({"Zone": ["a", None, "b", "b"] * 3}, "'Zone' is missing"),
        ({"Age": [1, math.inf, 3, 4] * 3}, "'Age' is infinite"),
        ({"Name": list("abcdefghijkl")}, "'Name' has 12 categories"),
        (np.eye(12, 20), "21 coefficients from 12 row"),
        ({"Age": [1, 2]}, "2 row"),
    ],
)
def test_bad_tables_are_refused(model, X, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, [0, 1, 1] * 4)
    for use in (model.summary, lambda: model.predict(X), lambda: model.coef_):
        with pytest.raises(ValueError, match="fit"):
            use()


def test_the_wrong_kind_of_target_points_to_another_model():
    with pytest.raises(ValueError, match=r"two classes.*KNN"):
        wc.LogisticRegression().fit([1, 2, 3], ["a", "b", "c"])
    with pytest.raises(ValueError, match="LogisticRegression"):
        wc.LinearRegression().fit([1, 2, 3], ["a", "b", "a"])


def test_both_match_scikit_learn_inside_its_tools():
    from sklearn import linear_model
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    X, amount, y = noisy()
    for ours, theirs, target, scoring in [
        (wc.LinearRegression(), linear_model.LinearRegression(), amount, None),
        (wc.LogisticRegression(), linear_model.LogisticRegression(C=1e12, tol=1e-9), y, "roc_auc"),
    ]:
        got, expected = (
            cross_val_score(
                make_pipeline(StandardScaler(), model),
                X[["Age", "Income"]],
                target,
                scoring=scoring,
            )
            for model in (ours, theirs)
        )
        assert_close(got, expected, 1e-6)


def test_both_work_in_cross_validate():
    X, amount, y = noisy()
    folds = np.arange(len(y)) % 4
    for model, target, metric in [
        (wc.LinearRegression(), amount, "rmse"),
        (wc.LogisticRegression(), y, "auc"),
    ]:
        result = wc.cross_validate(model, X, target, folds=folds, metric=metric)
        model.fit(X[folds != 0], target[folds != 0])
        assert_close(result.out_of_fold[folds == 0], output(model, X[folds == 0]))
