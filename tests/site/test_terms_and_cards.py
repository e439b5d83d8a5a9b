import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown import markdown

from tests.tools.sites import ROOT
from whichclass_site.authoring.extension import LessonExtension
from whichclass_site.authoring.page import Page
from whichclass_site.catalogue import note_moves
from whichclass_site.course import Course
from whichclass_site.errors import AuthoringError
from whichclass_site.glossary import Glossary

COURSE = Course(ROOT)


def render(text, url="knn/why/"):
    page = Page(COURSE, "page.md", url)
    extensions = ["tables", "admonition", "smarty", "pymdownx.superfences", LessonExtension(page)]
    return markdown(text, extensions=extensions), page


def links(text):
    return re.findall(r'href="../../glossary/#([^"]+)"[^>]*>((?s:.*?))</a>', render(text)[0])


@pytest.mark.parametrize(
    ("text", "term", "shown"),
    [
        ("[[Priors]]", "prior", "Priors"),
        ("[[classes]]", "class", "classes"),
        ("[[joint\nprobabilities]]", "joint-probability", "joint\nprobabilities"),
        ("[[kNN]](s)", "k-nearest-neighbours", "kNN"),
        ("[[Bayes’ theorem|the *rule*]]", "bayes-theorem", "the <em>rule</em>"),
        ("| a | b |\n|---|---|\n| [[odds|chances]] | 2 |", "odds", "chances"),
        ("| a | b |\n|---|---|\n| [[odds\\|chances]] | 2 |", "odds", "chances"),
        ("!!! note\n    [[lift]]", "lift", "lift"),
        ("```cards\na: Why?\n  Ask the [[odds|bookmaker]].\n```", "odds", "bookmaker"),
    ],
)
def test_a_term_becomes_a_link(text, term, shown):
    assert links(text) == [(term, shown)]


@pytest.mark.parametrize(
    "text", ["`gym[[a|b]]`", "```\ngym[[a|b]]\n```", "    gym[[a|b]]", r"gym\[\[a|b]]"]
)
def test_code_and_escaped_brackets_are_left_alone(text):
    assert "gym[[a|b]]" in render(text)[0]


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(list(COURSE.glossary.terms.values())), st.sampled_from([str.upper, str.title])
)
def test_every_name_of_a_term_finds_it_in_any_case(term, recase):
    for name in [term.name, *term.also, *term.forms]:
        assert COURSE.glossary.find(recase(name)) is term


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("`[[priar]]`\n\nA [[priar]].", "3: unknown term 'priar'. Did you mean 'prior'?"),
        ("```\n[[priar]]\n```\n\n[[priar|it]]", "5: unknown term 'priar'"),
        ("```cards\na: Why?\n  See [[zzzz]].\n```", "3: unknown term 'zzzz'. Terms are defined"),
        ("```cards\n\nterms: odds, zzzz\n```", "3: unknown term 'zzzz'"),
        ("```cards\nterms: prior, priors\n```", "2: the term 'prior' is in this deck twice"),
        ("```recap\na: Why?\n  So.\nWhat is it?\n  This.\n```", "4: cannot read this card"),
        ("```cards\na: Why?\n```", "2: the card 'a' has no answer"),
        ("```cards\na: Why?\n  So.\n```\n```recap\na: How?\n  So.\n```", "6: another card"),
        ("```cards\n```", "1: this block has no cards"),
    ],
)
def test_a_mistake_names_its_file_and_line(text, message):
    with pytest.raises(AuthoringError, match=re.escape(f"page.md:{message}")):
        render(text)


def test_a_recap_lists_its_answers_and_feeds_the_cards():
    html, page = render("```recap\nb: Why: this?\n  First.\n\n  Second.\nterms: odds\n```")
    assert "<li><p>First.</p>\n<p>Second.</p></li>" in html
    assert re.findall(r'data-page="(.*?)" data-id="(.*?)"', html) == [
        ("knn/why/", "card.b"),
        ("glossary/", "card.odds"),
    ]
    assert [item.title for item in page.items] == ["Why: this?"]


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ("a: {means: x}", "2: the term 'a' needs 'example'"),
        ("a: {means: x, exampel: y}", "2: unknown field 'exampel'"),
        ("a:\n    means: x: y", "3: mapping values are not allowed"),
        ("a: {means: x, example: y}\n  A: {means: x, example: y}", "3: the id 'a' already"),
        ("a: {means: x, example: y}\n  b: {means: x, example: y, also: A}", "3: 'A' already"),
    ],
)
def test_a_mistake_in_the_glossary_names_its_line(terms, message):
    with pytest.raises(AuthoringError, match=re.escape(f"docs/glossary.yml:{message}")):
        Glossary(f"Topic:\n  {terms}")


def test_former_addresses_are_read_in_any_spelling_and_must_be_free():
    course = Course(ROOT)
    page, other = Page(course, "new.md", "new/"), Page(course, "other.md", "other/")
    course.pages = {"new/": page, "other/": other}
    note_moves(course, page, ["/a/", "b", "c/d.md", "e/index.md"], "")
    assert course.moves == dict.fromkeys(["a/", "b/", "c/d/", "e/"], "new/")
    for given_address, problem in [("a", "already claims"), ("new", "still a page"), (7, "takes")]:
        with pytest.raises(AuthoringError, match=f"other.md:2: .*{problem}"):
            note_moves(course, other, given_address, "---\nmoved_from:")
