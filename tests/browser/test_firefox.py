"""Both labs in an ordinary Firefox, driven over WebDriver BiDi."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.cells import shown

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def firefox(playwright):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "Install Firefox (on Debian: apt-get install firefox-esr)."
    with playwright.firefox.launch(channel="moz-firefox", executable_path=path) as browser:
        yield browser.new_page()


@pytest.mark.parametrize("lab", ["labs/knn/", "labs/naive-bayes/"])
def test_a_lab_gives_what_the_page_showed(firefox, course, lab):
    firefox.goto(course.url + lab)
    cells = firefox.locator("py-cell:not([data-namespace])").all()
    before = [shown(cell) for cell in cells]
    firefox.get_by_role("button", name="Run all").click()
    expect(cells[-1]).to_have_attribute("data-state", "done", timeout=240_000)
    assert [shown(cell) for cell in cells] == before


def test_typing_and_input(firefox, course):
    firefox.goto(course.url + "manual/cells/")
    cell = firefox.locator("py-cell").first
    cell.get_by_role("textbox").click()
    expect(cell.locator(".cm-content")).to_be_focused()
    firefox.keyboard.press("Control+a")
    firefox.keyboard.type("import graphlib; input('Name? ')")
    firefox.keyboard.press("Shift+Enter")
    can_pause = firefox.evaluate("'Suspending' in WebAssembly")
    message = "Name?" if can_pause else "cannot wait for an answer in this browser"
    expect(cell.locator("[data-output]")).to_contain_text(message, timeout=120_000)
