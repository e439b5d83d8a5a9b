"""The playground's Naive Bayes workflow on large tables, in Chromium, once Python is up."""

import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import expect, sync_playwright

from tests.browser.cells import button
from tests.tools import chromium
from tests.tools.sites import ROOT, make_project, published

SHAPES = [(1_000, 10), (100_000, 10), (500_000, 24)]
PATIENCE_MS = 600_000


def simulated(rows, features):
    """Half of the features are amounts, and half are categories."""
    random = np.random.default_rng(1)
    target = (random.random(rows) < 0.3).astype(int)
    half = range(features // 2)
    return pd.DataFrame(
        {f"amount{at}": random.normal(50 + 3 * target, 10).round(2) for at in half}
        | {f"group{at}": random.choice(["red", "green", "blue"], rows) for at in half}
        | {"target": target}
    )


def seconds_until(locator, text):
    start = time.perf_counter()
    element = locator.element_handle()
    check = "([element, text]) => element.textContent.includes(text)"
    locator.page.wait_for_function(check, arg=[element, text], timeout=PATIENCE_MS)
    return time.perf_counter() - start


def measure(page, file, rows):
    first_step = page.locator(".wc-form-step").first
    first_step.get_by_label("Choose a file").set_input_files(file)
    preview = seconds_until(first_step, f"{rows:,} rows")
    page.get_by_label("Target").select_option("target")
    write = button(page, "Write and run the code")
    expect(write).to_be_enabled(timeout=PATIENCE_MS)
    write.click()
    return preview, seconds_until(page.locator(".wc-cell-bar"), "Every cell has run")


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        pages = {"playground.md": (ROOT / "docs/playground.md").read_text()}
        project = make_project(Path(scratch), pages)
        with published(project, project / "site") as server, chromium.launch(playwright) as browser:
            page = browser.new_page()
            page.goto(server.url + "playground/")
            for rows, features in SHAPES:
                file = project / f"{rows}.csv"
                simulated(rows, features).to_csv(file, index=False)
                preview, cells = measure(page, file, rows)
                if rows == SHAPES[0][0]:  # this one only starts Python, and then its spare
                    page.wait_for_timeout(15_000)
                    continue
                size = f"{rows:,} x {features}, {file.stat().st_size / 1e6:.0f} MB"
                print(f"{size}: preview {preview:.1f} s, all cells {cells:.1f} s", flush=True)
