"""Time per frame while each figure is dragged, slid or clicked in Chromium.

Run `python -m tests.benchmarks.figures`. A frame's time is the CPU time of the page's main thread
(events, script, style, layout and paint) from one real mouse event to the end of the next frame.
"""

import math
import statistics
import tempfile
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.tools import chromium
from tests.tools.figures import A_PAGE_EACH, FigureOnPage
from tests.tools.sites import make_project, published
from whichclass_site.blocks.figure import figure_names

BUDGET_MS = 16
MOVES = 60
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def sweep(figure, target, across):
    """Hold `target` down, and yield after each move to and fro over `across`."""
    mouse = figure.page.mouse
    x, y = figure.centre(target)
    box = across.bounding_box()
    mouse.move(x, y)
    mouse.down()
    for move in range(MOVES):
        mouse.move(box["x"] + box["width"] * (0.55 + 0.4 * math.sin(move / 3)), y)
        yield
    mouse.up()


def clicks(figure, targets):
    for x, y in islice(cycle([figure.centre(target) for target in targets.all()]), MOVES):
        figure.page.mouse.click(x, y)
        yield


def gestures(figure):
    points = figure.stage.locator(".wc-handle")
    sliders = figure.stage.locator("input[type=range]")
    if points.count():
        yield "drag", sweep(figure, points.first, points.first.locator(".."))
    if sliders.count():
        yield "slide", sweep(figure, sliders.first, sliders.first)
    if not points.count() and not sliders.count():
        yield "click", clicks(figure, figure.stage.locator("button, input[type=radio]"))


def frame_times(figure, session, gesture):
    """Milliseconds for each move that changed the figure."""

    def busy():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(one["value"] for one in metrics if one["name"] == "TaskDuration")

    times, shown, start = [], figure.stage.inner_html(), busy()
    for _ in gesture:
        figure.page.evaluate(NEXT_FRAME)
        spent = busy() - start
        before, shown = shown, figure.stage.inner_html()
        if shown != before:
            times.append(spent)
        start = busy()
    return times


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        project = make_project(Path(folder), A_PAGE_EACH)
        page = chromium.launch(playwright).new_page(viewport={"width": 1280, "height": 1100})
        with published(project, project / "site") as site:
            print(
                f"{'Figure':22}{'Gesture':9}Frames  Median ms  95th percentile  of {BUDGET_MS} ms"
            )
            for name in figure_names():
                figure = FigureOnPage(page, f"{site.url}{name}/", name)
                session = page.context.new_cdp_session(page)
                session.send("Performance.enable", {"timeDomain": "threadTicks"})
                for kind, gesture in gestures(figure):
                    times = frame_times(figure, session, gesture)
                    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
                    print(
                        f"{name:22}{kind:9}{len(times):6}{statistics.median(times):11.1f}"
                        f"{slow:17.1f}{slow / BUDGET_MS:10.0%}"
                    )


if __name__ == "__main__":
    main()
