"""Every problem that a student can be given, against the library and against its own working."""

import math
import re
from itertools import islice

import pytest

import whichclass as wc
from whichclass_site.blocks.drills import DRILLS, PROBLEMS


def problems(name):
    return list(islice(DRILLS[name].problems(name), PROBLEMS))


def ticks(count, rows):
    return ["yes"] * round(count) + ["no"] * (rows - round(count))


def test_posteriors_agree_with_naive_bayes():
    for problem in problems("posterior"):
        given = problem.given
        table = {
            name: ticks(given[name] * 10, 10) + ticks(given[f"other_{name}"] * 10, 10)
            for name in ("free", "link")
        }
        for prior, expected in [
            (given["prior"], problem.answers["posterior"]),
            (0.5, problem.slips["posterior"]["no prior"]),
        ]:
            model = wc.NaiveBayes(smoothing=0, priors={0: 1 - prior, 1: prior})
            model.fit(table, [1] * 10 + [0] * 10)
            assert model.predict_proba({"free": ["yes"], "link": ["yes"]})[0, 1] == pytest.approx(
                expected
            )


def test_smoothing_agrees_with_naive_bayes():
    for problem in problems("smoothing"):
        given, regions, classes = problem.given, [], []
        for name in ("left", "stayed"):
            elsewhere = given[name] - given[f"{name}_north"]
            regions += ["North"] * given[f"{name}_north"]
            regions += [
                f"r{(len(classes) + row) % (given['levels'] - 1)}" for row in range(elsewhere)
            ]
            classes += [name] * given[name]
        assert len(set(regions)) == given["levels"]
        model = wc.NaiveBayes(priors={"left": 0.5, "stayed": 0.5}).fit({"region": regions}, classes)
        left, stayed = problem.answers["left_p"], problem.answers["stayed_p"]
        assert model.predict_proba({"region": ["North"]})[0, 0] == pytest.approx(
            left / (left + stayed)
        )


def test_distances_agree_with_knn():
    for problem in problems("distance"):
        given = problem.given
        # The first visitor, with one row a standard deviation to each side, gives that deviation.
        table = {
            name: [given[f"first_{name}"] + side * given[f"{name}_sd"] for side in (-1, 0, 1)]
            for name in ("age", "income")
        }
        model = wc.KNN(k=3).fit(table, [0, 1, 0])
        found = model.explain({name: given[f"second_{name}"] for name in table})
        assert pytest.approx(problem.answers["distance"]) in list(found.distances)


def test_rates_agree_with_the_confusion_matrix():
    for problem in problems("rates"):
        cells = {"tp": (1, 1), "fp": (0, 1), "fn": (1, 0), "tn": (0, 0)}
        rows = [row for name, row in cells.items() for _ in range(problem.given[name])]
        matrix = wc.confusion(*map(list, zip(*rows, strict=True)))
        assert problem.answers == pytest.approx(
            {name: getattr(matrix, name) for name in problem.answers}
        )
        assert problem.slips["sensitivity"]["precision for sensitivity"] == matrix.precision
        shown = re.findall(r"\| (\d+)", DRILLS["rates"].story.format(**problem.given))
        assert list(map(int, shown)) == [count for row in matrix.table for count in row]


@pytest.mark.parametrize("name", DRILLS)
def test_the_working_shown_gives_the_answer_shown(name):
    for problem in problems(name):
        shown = {key: round(value, 3) for key, value in (problem.given | problem.answers).items()}
        for step in DRILLS[name].steps:
            python = step.working.format(**shown).translate(str.maketrans("×÷−√", "*/-r"))
            assert eval(python, {"r": math.sqrt}) == pytest.approx(problem.answers[step.name])
