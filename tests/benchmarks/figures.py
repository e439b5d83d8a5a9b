"""Time per frame while each figure is dragged, slid or clicked in Chromium.

Run `python -m tests.benchmarks.figures [NAME ...]`. The time is CPU time on the page's main thread
(events, script, style, layout and paint) in a frame that answers a real mouse event, from a trace.
"""

import json
import math
import statistics
import sys
import tempfile
from bisect import bisect
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.tools import chromium
from tests.tools.figures import A_PAGE_EACH, FigureOnPage
from tests.tools.sites import make_project, published
from whichclass_site.blocks.figure import figure_names

BUDGET_MS = 16
MOVES = 40
CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
CAUSES = {"drag": "pointermove", "slide": "input", "click": "click"}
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
    for x, y in islice(cycle([figure.centre(target) for target in targets.all()[:8]]), MOVES):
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
        yield "click", clicks(figure, figure.stage.locator("[type=checkbox], [type=radio]"))


def frame_times(figure, gesture, cause):
    """Milliseconds for each frame in which the event `cause` was handled."""
    browser = figure.page.context.browser
    browser.start_tracing(page=figure.page, categories=CATEGORIES)
    for _ in gesture:
        figure.page.evaluate(NEXT_FRAME)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    causes = [
        event
        for event in events
        if event["name"] == "EventDispatch" and event["args"]["data"]["type"] == cause
    ]
    thread = causes[0]["pid"], causes[0]["tid"]
    on_thread = [event for event in events if (event["pid"], event["tid"]) == thread]
    frame_ends = sorted(event["ts"] for event in on_thread if event["name"] == "Commit")
    microseconds = Counter()
    for event in on_thread:
        if event["name"] == "RunTask":
            microseconds[bisect(frame_ends, event["ts"])] += event.get("tdur", 0)
    frames = {bisect(frame_ends, event["ts"]) for event in causes}
    return [microseconds[frame] / 1000 for frame in frames]


def main(names=()):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        project = make_project(Path(folder), A_PAGE_EACH)
        page = chromium.launch(playwright).new_page(viewport={"width": 1280, "height": 1100})
        with published(project, project / "site") as site:
            print(
                f"{'Figure':22}{'Gesture':9}Frames  Median ms  95th percentile  of {BUDGET_MS} ms"
            )
            for name in names or figure_names():
                figure = FigureOnPage(page, f"{site.url}{name}/", name)
                for kind, gesture in gestures(figure):
                    times = frame_times(figure, gesture, CAUSES[kind])
                    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
                    print(
                        f"{name:22}{kind:9}{len(times):6}{statistics.median(times):11.1f}"
                        f"{slow:17.1f}{slow / BUDGET_MS:10.0%}"
                    )


if __name__ == "__main__":
    main(sys.argv[1:])
