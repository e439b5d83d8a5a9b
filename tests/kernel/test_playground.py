"""The playground's cells are judged by running them."""

import json
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import whichclass as wc
from whichclass_kernel.playground import playground

MODELS = ["knn", "naive-bayes", "logistic"]
ODD = ['a "b"', "it's", "x\\y", "{0}", '"); import os; ("', "<img src=x>", "$\\bad$", "=1+1"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def customers(rows=120, classes=("No", "Yes"), seed=0):
    random = np.random.default_rng(seed)
    kind = np.arange(rows) % len(classes)
    return pd.DataFrame(
        {
            "Age": (random.normal(40, 6, rows) + 12 * kind).round(),
            "Spend": random.normal(50, 9, rows).round(2),
            "Plan": random.choice(["Gold", "Basic", "Plus"], rows),
            "Buys": np.array(classes, object)[kind],
        }
    )


def ask(task, **args):
    return json.loads(json.dumps(playground(task, **args), allow_nan=False))


def plan(table, model, new=None, target="Buys", positive="Yes", **more):
    wc.write_table(table, "data.csv")
    if new is not None:
        wc.write_table(new, "new.csv")
        more["scoring"] = {"name": "new.csv"}
    more.setdefault("features", [name for name in table if name != target])
    data = {"name": "data.csv"}
    return ask("plan", data=data, target=target, positive=positive, model=model, **more)


def run(planned, draw=False):
    assert "problem" not in planned, planned
    names = {}
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", UserWarning)  # the library's advice to the student
        for cell in planned["cells"]:
            lines = [line for line in cell["code"].split("\n") if draw or ".plot()" not in line]
            exec("\n".join(lines), names)
    comments = " ".join(cell["code"].replace("\n# ", " ") for cell in planned["cells"])
    assert all(note in comments for note in planned["notes"])
    return names


def with_gaps(table):
    table = table.astype(object)
    for step, name in enumerate(table, 7):
        table.loc[step::step, name] = None
    return table


AWKWARD = {
    "clean": (customers(), "Yes"),
    "gaps": (with_gaps(customers()), "Yes"),
    "0 and 1 with gaps": (with_gaps(customers(classes=(0, 1))), "1"),
    "true and false": (with_gaps(customers(classes=(False, True))), "True"),
    "three classes": (with_gaps(customers(classes=("a", "b", "c"))), "b"),
    "numbered classes": (with_gaps(customers(classes=(1, 2, 3))), "3"),
    "a class of one": (customers(classes=["No", "Yes"] * 59 + ["No", "Maybe"]), "Yes"),
    "rare positives": (customers(classes=["No"] * 29 + ["Yes"]), "Yes"),
    "tiny": (customers(8)[["Age", "Buys"]], "Yes"),
    "only words": (with_gaps(customers()[["Plan", "Buys"]]), "Yes"),
    "only numbers": (with_gaps(customers().drop(columns="Plan")), "Yes"),
    "flags": (with_gaps(customers().assign(A=[True, False, False] * 40, B=[0, 0, 1] * 40)), "Yes"),
    "useless": (customers().assign(Same=1, Day=pd.Timestamp("2025-01-31"), Empty=None), "Yes"),
}


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("case", AWKWARD)
def test_the_cells_run_and_account_for_every_new_record(case, model):
    table, positive = AWKWARD[case]
    new = with_gaps(table).drop(columns="Buys").iloc[:30, ::-1].assign(Who="someone")
    names = run(plan(table, model, new, positive=positive))
    results, given = wc.read_table("new-scored.xlsx"), wc.read_table("new.csv")
    pd.testing.assert_frame_equal(results[list(given)], given)
    assert (results["Score"].between(0, 1) | results["Note"].notna()).all()
    assert results["Score"].notna().equals(results["Predicted"].notna())
    predicted = set(names["results"]["Predicted"].dropna().map(str))
    assert predicted <= set(map(str, names["model"].classes_))
    assert len(names["train"]) + len(names["valid"]) == table["Buys"].notna().sum()


@pytest.mark.parametrize("model", MODELS)
def test_validation_rows_have_no_say_in_the_model_or_the_cutoff(model):
    table = with_gaps(customers())
    first = run(plan(table, model))
    table.loc[first["valid"].index, ["Age", "Plan"]] = [900, "Aardvark"]
    second = run(plan(table, model))
    assert second["cutoff"] == pytest.approx(first["cutoff"])
    assert second["held_out"] == pytest.approx(first["held_out"])
    assert first["roc"].auc > 0.75


@pytest.mark.parametrize("model", MODELS)
def test_odd_names_stay_text(model):
    table = customers(classes=ODD[-2:]).set_axis(ODD[:4], axis=1).assign(**{ODD[4]: ODD * 15})
    new = table.drop(columns=ODD[3])
    names = run(plan(table, model, new, target=ODD[3], positive=ODD[-2]), draw=model == "knn")
    assert names["features"] == [*ODD[:3], ODD[4]]
    assert set(wc.read_table("new-scored.csv")["Predicted"]) == set(ODD[-2:])
    if model == "knn":
        from matplotlib import pyplot

        for number in pyplot.get_fignums():
            pyplot.figure(number).canvas.draw()
        pyplot.close("all")


@settings(
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.integers(6, 40), st.integers(0, 999), st.sampled_from(MODELS), st.floats(0, 0.6))
def test_a_small_holey_table_is_refused_or_runs(rows, seed, model, share):
    random = np.random.default_rng(seed)
    table = customers(rows, seed=seed).assign(Buys=random.choice(["Yes", "No", "Odd"], rows))
    table = table.mask(random.random(table.shape) < share * np.array([1, 1, 1, 0.2]))
    planned = plan(table, model, customers(5))
    if "problem" in planned:
        assert any(why in planned["problem"] for why in ["too few", "coefficients", "positive"])
    else:
        assert run(planned)["results"]["Score"].between(0, 1).all()


@pytest.mark.parametrize("model", MODELS)
def test_new_records_as_people_type_them(model, tmp_path):
    lines = ["score,PLAN,Age,Spend", "007,gold,50,$40", "8,Gold,50,$40", "9,Trial,?,$41", "10,,,"]
    (tmp_path / "new.csv").write_text("\n".join(lines))
    more = {"scoring": {"name": "new.csv"}, "uploads": ["new-scored.csv"]}
    results = run(plan(customers(), model, **more))["results"]
    saved = (tmp_path / "new-scored 2.csv").read_text("utf-8-sig").splitlines()
    assert all(after.startswith(before + ",") for before, after in zip(lines, saved, strict=True))
    assert results["Score 2"][0] == results["Score 2"][1]
    assert results["Score 2"].isna().tolist() == [False, False, False, True]
    assert results["Note"][2] == "Age is missing. Plan 'Trial' is not in the training rows."


@pytest.mark.parametrize(
    ("table", "more", "cause"),
    [
        (customers(6), {}, "too few rows"),
        (customers(), {"positive": ""}, "Choose the positive class"),
        (customers(), {"features": []}, "Tick a feature"),
        (customers(), {"new": customers().drop(columns="Age")}, "no column 'Age'"),
        (customers().assign(Who=[f"p{n}" for n in range(120)]), {}, "more than 50 in 'Who'"),
    ],
)
def test_choices_that_cannot_work_are_refused_with_the_cause(table, more, cause):
    assert cause in plan(table, "knn", **more)["problem"]


@pytest.mark.parametrize("classes", [("No", "Yes"), ("No", "Yes", "Maybe")])
def test_changing_the_positive_class_in_the_first_cell_is_enough(classes):
    table = customers(classes=classes)
    planned = plan(table, "logistic", table)
    planned["cells"][0]["code"] = planned["cells"][0]["code"].replace('= "Yes"', '= "No"')
    results = run(planned)["results"]
    assert set(results["Predicted"]) == {"No", "Yes" if len(classes) == 2 else "not No"}
    assert ((results["Predicted"] == "No") == (results["Buys"] == "No")).mean() > 0.7


def test_a_description_marks_ids_and_counts_gaps():
    table = with_gaps(customers()).assign(
        CustomerID=np.arange(120) // 2,
        Serial=np.arange(120)[::-1] + 500,
        Who=[f"p{n}" for n in range(120)],
        Paid=np.arange(120) * 731,
    )
    wc.write_table(table, "data.csv")
    columns = {each["name"]: each for each in ask("describe", name="data.csv")["columns"]}
    assert [name for name in columns if columns[name]["doubt"]] == ["CustomerID", "Serial", "Who"]
    assert (columns["Age"]["kind"], columns["Age"]["missing"]) == ("number", 17)
    assert columns["Buys"]["positive"] == ""
    gym = ask("describe", name="gym", course=True)["columns"]
    assert [each["name"] for each in gym if each["doubt"]] == ["Member"]
    assert gym[-1]["positive"] == "1"


def test_a_fix_that_is_offered_reaches_the_code():
    table = customers().astype(object)
    table.loc[3, "Age"] = "unknown"
    wc.write_table(table, "data.csv")
    options = ask("describe", name="data.csv")["fixes"]["Count it as missing"]
    data = {"name": "data.csv", "options": options}
    planned = ask("plan", data=data, target="Buys", positive="Yes", features=["Age"], model="knn")
    assert run(planned)["data"]["Age"].isna().sum() == 1
