"""Exercises in real Pyodide."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.cells import FINISHED, button, code_of, run, write
from tests.tools.axe import violations
from tests.tools.sites import ROOT

TOTAL = """```exercise id=total
prompt: Add them up.
setup: values = [1, 2, 4]
starter: total = ...
solution: total = sum(values)
probes:
  - total
variants:
  - values = [5, 7]
hints:
  - First nudge.
  - Second nudge.
mistakes:
  - code: total = values.sum()
    why: A list has no such method.
```"""


@pytest.fixture(scope="module")
def site(publish):
    manual = (
        (ROOT / "docs/manual/exercises.md")
        .read_text()
        .replace("checks.md#writing-the-body", "index.md")
    )
    return publish({"total.md": TOTAL, "manual.md": manual})


@pytest.fixture
def page(new_context):
    """A service worker would answer the requests that these tests intercept."""
    return new_context(service_workers="block").new_page()


def check(exercise, code):
    write(exercise, code)
    button(exercise, "Check").click()
    expect(exercise).to_have_attribute("data-state", FINISHED)
    return exercise.locator(".wc-check-status").inner_text()


def test_from_the_starter_to_a_pass(page, site):
    page.goto(site.url + "total/")
    exercise = page.locator("#total")
    assert "still has ..." in check(exercise, "total = ...")
    expect(run(exercise, "print(values)")).to_have_text("[1, 2, 4]")
    assert "no such method" in check(exercise, "total = values.sum()")
    assert "values = [5, 7]" in check(exercise, "total = 7")
    assert "<img src=x>" in check(exercise, "total = '<img src=x>'")
    assert violations(page, "py-exercise") == []

    expect(exercise.get_by_text("Hint 2")).to_be_hidden()
    exercise.get_by_text("Hint 1").click()
    expect(exercise.get_by_text("Second nudge")).to_be_hidden()
    exercise.get_by_text("Hint 2").click()
    expect(exercise.get_by_text("Second nudge")).to_be_visible()

    write(exercise, "while True: pass")
    button(exercise, "Check").click()
    expect(exercise).to_have_attribute("data-state", "running")
    button(exercise, "Stop").click()
    assert "Right." in check(exercise, "total = sum(sorted(values))")
    page.reload()
    expect(exercise).to_contain_text("passes every check")
    assert code_of(exercise) == "total = sum(sorted(values))"

    def republish(route):
        route.fulfill(
            content_type="text/html",
            body=re.sub(r'data-version="\w+"', 'data-version="new"', route.fetch().text()),
        )

    page.route("**/total/", republish)
    page.reload()
    button(exercise, "Keep mine").click()
    page.reload()
    expect(button(exercise, "Check")).to_be_visible()
    expect(exercise).not_to_have_attribute("data-solved", "")


def test_a_key_that_fails_to_download_can_be_retried(page, site):
    page.route("**/exercise-*.json", lambda route: route.abort())
    page.goto(site.url + "manual/")
    exercise = page.locator("#z-scores")
    check(exercise, "z = [(h - hours.mean()) / hours.std() for h in hours]")
    page.unroute("**/exercise-*.json")
    button(exercise, "Retry").click()
    expect(exercise).to_contain_text("passes every check")


def test_hints_and_solutions_stay_out_of_search(page, site):
    index = page.request.get(site.url + "search/search_index.json").text()
    assert "Code exercises" in index
    assert not re.search(r"nudge|sum\(values|no such method", index)
