"""Every cell and every exercise solution of the course, run in the browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.cells import FINISHED, button, output, shown
from tests.tools.sites import ROOT

DOCS = ROOT / "docs"
PAGES = sorted(
    f"{file.relative_to(DOCS).with_suffix('').as_posix()}/".removesuffix("index/")
    for file in DOCS.rglob("*.md")
    if re.search(r"```(python run|exercise)", file.read_text())
)
# A click through the DOM also reaches the cells in tabs that are not showing.
PRESS_RUN = "cell => cell.querySelector('.wc-run').click()"


@pytest.fixture(scope="module")
def tab(browser, course):
    """One tab for all pages, so that Python starts once, as it does for a student."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(course.url, wait_until="networkidle")
        yield page


@pytest.mark.parametrize("url", PAGES)
def test_cells_give_what_the_page_showed_and_solutions_pass(tab, url):
    if tab.locator("#wc-page").get_attribute("data-url") != url:
        link = f".md-nav--primary a[href$='/course/{url}']"
        tab.locator(link).first.evaluate("link => link.click()")
    tab.wait_for_selector(f"#wc-page[data-url='{url}']", state="attached")
    expect(tab.locator("py-cell .wc-toolbar:empty, py-exercise .wc-toolbar:empty")).to_have_count(0)

    cells = tab.locator("py-cell").all()
    built = [shown(cell) for cell in cells]
    # Last cell first, so that each has to find the cells that it needs.
    for cell in reversed(cells):
        if cell.get_attribute("data-state") == "idle":
            if "input(" in cell.evaluate("cell => cell.code"):
                answer_prompts(cell)
            else:
                cell.evaluate(PRESS_RUN)
        expect(cell).to_have_attribute("data-state", FINISHED, timeout=180_000)
    for cell, before in zip(cells, built, strict=True):
        meant_to_fail = cell.get_attribute("data-must-fail") is not None
        assert shown(cell) == before, cell.get_attribute("id")
        assert cell.get_attribute("data-state") == ("error" if meant_to_fail else "done")

    for exercise in tab.locator("py-exercise").all():
        solution = exercise.locator("[data-solution] pre").first.text_content()
        exercise.get_by_role("textbox").fill(solution)
        button(exercise, "Check").click()
        expect(exercise).to_contain_text("passes every check", timeout=120_000)


def answer_prompts(cell):
    """Type the answers that the build's output shows."""
    built = output(cell).text_content()
    cell.evaluate(PRESS_RUN)
    while not FINISHED.match(cell.get_attribute("data-state")):
        if (label := cell.locator(".wc-ask label")).count():
            answer = built.partition(label.text_content())[2].partition("\n")[0]
            label.locator("input").fill(answer)
            label.locator("input").press("Enter")
