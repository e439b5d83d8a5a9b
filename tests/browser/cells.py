"""Drives cells as a student would."""

import re
import time

from playwright.sync_api import expect

FINISHED = re.compile("^(done|error)$")


def button(cell, name):
    return cell.get_by_role("button", name=name, exact=True)


def output(cell):
    return cell.locator("[data-output]")


def write(cell, code):
    """Replace a cell's code, in CodeMirror."""
    cell.get_by_role("textbox").first.focus()
    cell.locator(".cm-content").fill(code)


def code_of(cell):
    return cell.evaluate("cell => cell.code")


def run(cell, code=None, state="done"):
    if code is not None:
        write(cell, code)
    button(cell, "Run").click()
    expect(cell).to_have_attribute("data-state", FINISHED)
    assert cell.get_attribute("data-state") == state, output(cell).inner_text()
    return output(cell)


def shown(cell):
    """A cell's output as text, with each figure's description."""
    images = output(cell).locator("img").evaluate_all("images => images.map(image => image.alt)")
    return " ".join(output(cell).text_content().split()), images


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)
