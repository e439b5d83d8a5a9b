import json
import re
from base64 import b64decode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.site.practice import render
from tests.tools.figures import typescript
from whichclass_site.authoring.fields import read_fields
from whichclass_site.authoring.source import Block
from whichclass_site.errors import AuthoringError

seeded = settings(derandomize=True, deadline=None, max_examples=150)
TWO = "options:\n  - right: A\n    why: a\n  - wrong: B\n    why: b"


def check(kind, body):
    return render(f"```check {kind} id=q\n{body}\n```")[0]


def key_of(html):
    return json.loads(b64decode(re.search(r'data-key="(.*?)"', html)[1]))


def labels(html):
    return re.findall(r"<span data-label>(.*?)</span>", html)


def choice(options, right):
    rows = [f"  - {'right' if text == right else 'wrong'}: {text}\n    why: w" for text in options]
    return check("choice", "\n".join(["question: Q", "options:", *rows]))


@pytest.fixture(scope="module")
def numbers():
    with typescript("../widgets/checks/numbers.ts") as call:
        yield call


@seeded
@given(st.text(st.sampled_from("ab Y0.5:#`*[]{}$\\&!%@,-'\"?"), min_size=1).map(str.strip))
def test_unquoted_prose_stays_as_typed(tail):
    for text in (f"x{tail}", f"`{tail}", f"[{tail}", f"*{tail}"):
        block = Block("check", {}, f"question: {text}\nsteps:\n  - {text}", "page.md", 1)
        fields = read_fields(block, [], []).mapping("question", "steps")
        assert fields["question"].text == fields["steps"].entries()[0].text == text


def test_yaml_habits_work_too():
    body = "question: |\n  a\n\n  b\nhint: 'it''s: so'\nexplain: one\n  two: 2\nextra: [Yes, 0.50]"
    fields = read_fields(Block("check", {}, body, "page.md", 1), [], ["extra"]).value
    assert [fields[key].text for key in ("question", "hint", "explain")] == [
        "a\n\nb",
        "it's: so",
        "one\ntwo: 2",
    ]
    assert [entry.text for entry in fields["extra"].entries()] == ["Yes", "0.50"]


@pytest.mark.parametrize(
    ("kind", "body", "line", "problem"),
    [
        ("choice", f"question: Q\n{TWO.replace('right', 'wrong')}", 1, "no option is right"),
        ("choice", f"question: Q\n{TWO.replace('wrong', 'right')}", 1, "check multiple"),
        ("choice", f"question: Q\n{TWO.replace('B', 'A')}", 6, "listed twice"),
        ("choice", f"question: Q\n{TWO}\n  - wrong: C", 8, "'why:' is missing"),
        ("choice", f"question: Q\nhnit: H\n{TWO}", 3, "Did you mean 'hint'"),
        ("choice", f"question: Q\nquestion: R\n{TWO}", 3, "given twice"),
        ("choice", "question: Q\noptions:\n  - right: A\n   why: a", 5, "single quotes"),
        ("choice", "question: Q\noptions:\n  - right: A\n      why: a", 5, "out of line"),
        ("choice", f'question: "$\\frac12$"\n{TWO}', 2, "backslash"),
        ("choise", "question: Q", 1, "Did you mean 'choice'"),
        ("", "question: Q", 1, "name one type"),
        ("choice shuffle=no", "question: Q", 1, "unknown option"),
        ("number", "", 1, "'question:' is missing"),
        ("number", "question: Q\nanswer: half", 3, "not a number"),
        ("number", "question: Q\nanswer: 0,857", 3, "not a number"),
        ("number", "question: Q\nanswer: 85%\ntolerance: 1", 4, "both with %"),
        ("number", "question: Q\nanswer: 1/2\nmistakes:\n  - wrong: 50%\n    why: w", 5, "right"),
        ("blanks", 'text: Only `df[["Age"]]`', 2, "no blank"),
        ("blanks", "text: $a + [[b]]$", 2, "inside a formula"),
        ("order", "question: Q\nsteps:\n  - One", 4, "at least 2"),
        ("written", "question: Q\nmodel: M\nmin-words: few", 4, "whole number"),
    ],
)
def test_an_authoring_mistake_names_its_line(kind, body, line, problem):
    with pytest.raises(AuthoringError, match=f"^page.md:{line}: .*{problem}"):
        check(kind, body)


def test_options_give_nothing_away_and_reordering_changes_nothing():
    options = ["Yes", "No", "0.50", "1e3"]
    pages = [choice(options, right) for right in options]
    assert sorted(labels(pages[0])) == sorted(options)
    assert len({re.search("<form.*</form>", html, re.DOTALL)[0] for html in pages}) == 1
    assert (
        choice(options[::-1], "Yes").partition("<details")[0] == pages[0].partition("<details")[0]
    )


@pytest.mark.parametrize("steps", [["a", "b"], ["b", "a"]])
def test_steps_and_matches_never_start_solved(steps):
    assert labels(check("order", f"question: Q\nsteps: [{', '.join(steps)}]")) == steps[::-1]
    pairs = "".join(f"\n  - item: of {step}\n    match: {step}" for step in steps)
    assert labels(check("match", f"question: Q\npairs:{pairs}"))[:2] == steps[::-1]


def test_an_answer_can_come_from_the_build():
    key = key_of(check("number", "question: Q\nanswer: {{ 6 / 7:.1% }}"))
    assert (key["value"], key["tolerance"]) == pytest.approx((0.857, 0.0005))


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (
            "0.857",
            [".857", "85.7%", "6/7", "0,857", " 85,7 % ", "0.86", "6 in 7"],
            ["0.9", "0.85", "85.7"],
        ),
        ("85.7%", ["85.7", "0.857", "86%"], ["0.857%", "8.57"]),
        ("0.3", ["3/10", "0.30", "30%"], ["0.34", "-0.3"]),
        ("35,000", ["35000", "$35,000", "35 000", "35.000,00", "3.5e4"], ["35", "35001"]),
        ("5e-7", ["0.0000005", "5 x 10^-7"], ["0", "5e-6"]),
        ("-0.533", ["−0.533", "-.53"], ["0.533", "", "-", "1/0", "1/2/3", "0.5 33"]),
    ],
)
def test_numbers_are_read_as_people_type_them(numbers, answer, right, wrong):
    key = key_of(check("number", f"question: Q\nanswer: {answer}"))
    assert [t for t in right + wrong if numbers("hits", numbers("readNumber", t), key)] == right


@seeded
@given(st.floats(-1e7, 1e7))
def test_every_spelling_of_a_number_reads_as_that_number(numbers, value):
    english = f"{value:,.4f}"
    for typed in (english, english.translate(str.maketrans(",.", ".,")), f"{value:.2%}"):
        values = [reading["value"] for reading in numbers("readNumber", typed)]
        assert values == pytest.approx([value] * max(1, len(values)), abs=1e-4)
