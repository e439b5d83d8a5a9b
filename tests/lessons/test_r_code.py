"""Runs the course's R code, and holds it to whichclass and to what the pages say about R."""

import shutil
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

import whichclass as wc
from tests.tools.rscript import find_or_install
from tests.tools.sites import ROOT
from tests.tools.tabs import GYM_LAB, POVERTY_LAB, REFERENCE, r_blocks, run_cells

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def run_r(tmp_path_factory):
    """Call with a page and R expressions, to get their values after the page's blocks have run."""
    rscript = find_or_install()

    def run(page, **expressions):
        folder = tmp_path_factory.mktemp("r")
        for table in (ROOT / "data").glob("*.csv"):
            shutil.copy(table, folder)
        saves = [
            f"writeLines(sprintf('%.17g', as.numeric({expression})), '{name}.txt')"
            for name, expression in expressions.items()
        ]
        # A warning would puzzle a student, so it counts as an error.
        (folder / "page.R").write_text("\n".join(["options(warn = 2)", *r_blocks(page), *saves]))
        done = subprocess.run([rscript, "page.R"], cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return SimpleNamespace(**{name: np.loadtxt(folder / f"{name}.txt") for name in expressions})

    return run


def split_as_r_did(name, in_train):
    table = wc.load(name)
    chosen = np.isin(np.arange(len(table)) + 1, in_train)
    return table[chosen], table[~chosen]


def test_every_page_with_r_code_is_run_here():
    pages = [path.relative_to(ROOT / "docs").as_posix() for path in (ROOT / "docs").rglob("*.md")]
    assert set(filter(r_blocks, pages)) == {GYM_LAB, POVERTY_LAB, REFERENCE}


def test_the_gym_lab(run_r):
    r = run_r(
        GYM_LAB,
        in_train="in_train",
        k="k",
        fold="factor(held_out$Resample[order(held_out$rowIndex)])",
        held_out="held_out$Yes[order(held_out$rowIndex)]",
        scores="scores",
        cutoff="cutoff",
        accuracy="result$overall['Accuracy']",
        sensitivity="policy$byClass['Sensitivity']",
        lift="gains$lift",
        auc="curve$auc",
        new="new$Score",
    )
    page = run_cells(GYM_LAB)
    train, valid = split_as_r_did("gym", r.in_train)
    X, y, actual = train[page.features], train["Enroll"], valid["Enroll"]
    model = wc.KNN(k=int(r.k)).fit(X, y)
    assert r.scores == approx(model.predict_proba(valid[page.features])[:, 1])
    assert r.new == approx(model.predict_proba(page.new[page.features])[:, 1])
    # Equal only if caret scales inside each fold.
    assert r.held_out == approx(wc.cross_validate(model, X, y, folds=r.fold).out_of_fold)
    assert r.cutoff == approx(wc.best_cutoff(y, r.held_out, cost_fp=20, cost_fn=60).cutoff)
    assert r.sensitivity == approx(wc.confusion(actual, r.scores, cutoff=float(r.cutoff)).recall)
    assert r.lift == approx(wc.gains(actual, r.scores, groups=11).lift)
    assert r.auc == approx(wc.roc(actual, r.scores).auc)

    assert r.auc == approx(page.roc.auc, abs=0.05)
    assert r.accuracy == approx(page.matrix.accuracy, abs=0.06)


def test_the_poverty_lab(run_r):
    r = run_r(
        POVERTY_LAB,
        in_train="in_train",
        scores="scores",
        fewer_scores="fewer_scores",
        new="new_scores",
        sensitivity="judge(0.2)$byClass['Sensitivity']",
        missed="error_rates(scores, valid$Sex)[, 'Missed']",
        cv_auc="model$results$ROC",
        reach="reach",
        auc="curve$auc",
    )
    page = run_cells(POVERTY_LAB)
    train, valid = split_as_r_did("poverty", r.in_train)
    actual = valid["Poverty"]
    model = wc.NaiveBayes().fit(train[page.features], train["Poverty"])
    smaller = wc.NaiveBayes().fit(train[page.fewer], train["Poverty"])
    assert r.scores == approx(model.predict_proba(valid[page.features])[:, 1])
    assert r.fewer_scores == approx(smaller.predict_proba(valid[page.fewer])[:, 1])
    assert r.new == approx([model.predict_proba(each)[0, 1] for each in (page.man, page.woman)])
    assert r.sensitivity == approx(wc.confusion(actual, r.scores, cutoff=0.2).sensitivity)
    assert r.reach == approx(wc.gains(actual, r.scores).captured_at(0.2), abs=0.005)
    assert r.auc == approx(wc.roc(actual, r.scores).auc)

    assert r.cv_auc == approx(page.cv_auc.mean, abs=0.03)
    assert r.reach == approx(page.gains.captured_at(0.2), abs=0.05)
    assert r.missed == approx(list(page.error_rates(page.scores, "Sex")["Missed"]), abs=0.1)


@pytest.fixture(scope="module")
def reference(run_r):
    formula = "train(Poverty ~ Marital, six, method = 'nb', trControl = fit_once, tuneGrid = {})"
    unsmoothed = formula.format("transform(add_one, fL = 0)")
    on_numbers = "train(X, gym$Enroll, 'knn', tuneGrid = data.frame(k = 5), trControl = fit_once)"
    return run_r(
        REFERENCE,
        right="right",
        posterior="posterior",
        formula_table="by_formula$finalModel$tables$MaritalSingle",
        unsmoothed_table=f"{unsmoothed}$finalModel$tables$MaritalSingle",
        default_smoothing="getModelInfo('nb', regex = FALSE)$nb$grid()$fL",
        failed_on_names="grepl('Not all variable names used in object found in newdata', failure)",
        aucs="c(guessed, stated)",
        factor_codes="enrolled",
        is_regression=f"suppressWarnings({on_numbers})$modelType == 'Regression'",
        positive_is_no="confusionMatrix(y, y)$positive == 'No'",
    )


def test_the_same_rows_give_the_same_answers(reference):
    page = run_cells(REFERENCE)
    assert reference.right == page.right
    assert reference.posterior == approx(page.posterior)


def test_the_formula_form_gives_a_factor_a_mean_and_a_standard_deviation(reference):
    assert reference.formula_table == approx([1 / 3, 2 / 3, 3**-0.5, 3**-0.5])


def test_caret_does_not_smooth_by_default_or_with_a_formula(reference):
    assert not reference.default_smoothing.any()
    assert reference.formula_table == approx(reference.unsmoothed_table)


def test_the_formula_form_fails_on_a_level_with_a_space(reference):
    assert reference.failed_on_names


def test_proc_flips_a_backwards_model_unless_given_a_direction(reference):
    assert reference.aucs.tolist() == [1, 0]


def test_a_factor_becomes_ones_and_twos(reference):
    assert reference.factor_codes.tolist() == [1, 2, 2]


def test_caret_guesses_the_task_and_the_positive_class(reference):
    assert reference.is_regression
    assert reference.positive_is_no
