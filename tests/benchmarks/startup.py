"""How long a student waits, against stock Pyodide, in Chromium on a 20 Mbit/s, 40 ms link."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.stock import write_stock_site
from tests.browser.cells import button, write
from tests.tools import chromium
from tests.tools.pages_server import serve
from tests.tools.sites import ROOT, build, make_project

LAB, NUMPY_LESSON = "labs/knn/", "knn/one-prediction/"
NEXT_PAGE = "probability/events/"
LINK = {"mbit": 20, "rtt_ms": 40}
RATIOS = [
    ("Empty cache, whole kNN lab; stock pandas and one figure", "lab", "stock figure", 2),
    ("The same; stock doing the lab with scikit-learn", "lab", "stock sklearn", 4),
    ("Empty cache, NumPy-only lesson; stock numpy", "numpy", "stock numpy", 2),
    ("Return visit, lab's first cell; stock pandas, warm", "return", "stock pandas warm", 3),
    ("Return visit, NumPy-only lesson; stock numpy, warm", "numpy return", "stock numpy warm", 3),
    ("Return visit, whole lab; stock figure, warm", "lab return", "stock figure warm", None),
]
LIMITS = [
    ("Run after 15 s reading the lab, ms", "after reading", 300),
    ("Run on the next page, ms", "next page", 150),
    ("Runtime bytes fetched for it", "next page bytes", 0),
    ("Stop, ms", "stop", 200),
    ("Run 3 s after Stop, ms", "after stop", 1000),
    ("Tab memory after the whole lab, with a spare, settled, MB", "memory", 600),
    ("The same, at its highest, MB", "most memory", 600),
    ("Heaviest lesson when only read, kB", "lesson kB", 250),
    ("Largest layout shift of a lesson", "shift", 0.02),
    ("Rebuild after editing prose, s", "rebuild", 3),
]


@contextmanager
def new_browser(playwright):
    """A page in an empty profile, with a cache on disk as a student's browser has."""
    with (
        tempfile.TemporaryDirectory() as profile,
        playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium.find(playwright), args=chromium.QUIET
        ) as context,
    ):
        context.add_init_script(path=Path(__file__).with_name("clock.js"))
        page = context.pages[0]
        page.wait_for_timeout(1000)  # the browser's own start-up
        yield page


def visit(page, url, script):
    page.goto("about:blank")
    page.wait_for_timeout(1500)
    page.goto(url, wait_until="commit")
    return page.evaluate(script)


def tab_megabytes():
    children = psutil.Process().children(recursive=True)
    tabs = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
    return max(tab.memory_full_info().uss for tab in tabs) / 1e6


def measure_stock(playwright, stock, figures):
    for name in ["numpy", "pandas", "figure", "sklearn"]:
        with new_browser(playwright) as page:
            for label in [""] if name == "sklearn" else ["", " warm"]:
                spent = visit(page, f"{stock.url}{name}.html", "until(() => window.finished)")
                figures[f"stock {name}{label}"].append(spent)


def measure_course(playwright, site, figures):
    def note(name, url, which):
        figures[name].append(visit(page, site.url + url, f"runCell({which!r})")["sinceNavigation"])
        page.wait_for_timeout(5000)  # long enough for a spare to load and files to be kept

    with new_browser(playwright) as page:
        note("numpy", NUMPY_LESSON, 0)
        note("numpy return", NUMPY_LESSON, 0)
    with new_browser(playwright) as page:
        note("lab", LAB, "all")
        memory = [page.wait_for_timeout(1000) or tab_megabytes() for _ in range(40)]
        figures["memory"].append(memory[-1])
        figures["most memory"].append(max(memory))
        note("return", LAB, 0)
        note("lab return", LAB, "all")
    with new_browser(playwright) as page:
        page.goto(site.url + LAB)
        page.wait_for_timeout(15_000)
        figures["after reading"].append(page.evaluate("runCell(0)")["sincePress"])

        page.wait_for_timeout(5000)
        site.sent.clear()
        page.locator(f".md-footer a[href$='{NEXT_PAGE}']").click()
        page.wait_for_selector(f"#wc-page[data-url='{NEXT_PAGE}']", state="attached")
        figures["next page"].append(page.evaluate("runCell(0)")["sincePress"])
        figures["next page bytes"].append(sum(n for path, n in site.sent if "/python/" in path))

        cell = page.locator("py-cell").first
        write(cell, "while True: pass")
        button(cell, "Run").click()
        page.wait_for_timeout(500)
        stop = "stop => { const t = performance.now(); stop.click(); return performance.now() - t }"
        figures["stop"].append(button(cell, "Stop").evaluate(stop))
        write(cell, "import pandas as pd\npd.DataFrame({'a': [1]})")
        page.wait_for_timeout(3000)
        figures["after stop"].append(page.evaluate("runCell(0)")["sincePress"])


def measure_reading(playwright, site, figures):
    """Every lesson, each in an empty profile: its first load, and its shifts to the very end."""
    weights, shifts = {}, {}
    browser = chromium.launch(playwright)
    for file in sorted(site.root.glob("*/*/index.html")):
        url, html = f"{file.parent.relative_to(site.root)}/", file.read_text()
        if "<wc-lesson-progress" not in html or " data-warm" in html:
            continue
        with browser.new_context() as context:
            context.add_init_script(path=Path(__file__).with_name("clock.js"))
            page = context.new_page()
            site.sent.clear()
            page.goto(site.url + url, wait_until="networkidle")
            weights[url] = sum(size for _, size in site.sent) / 1000
            for _ in range(page.evaluate("document.body.scrollHeight") // 700):
                page.evaluate("scrollBy(0, 700)")
                page.wait_for_timeout(40)
            shifts[url] = page.evaluate("layoutShift")
    for name, values in [("lesson kB", weights), ("shift", shifts)]:
        worst = sorted(values, key=values.get, reverse=True)
        print(name, *(f"{url} {values[url]:.3g}" for url in worst[:4]), sep=" | ")
        figures[name].append(values[worst[0]])


def measure_rebuild(folder, figures):
    project = make_project(folder, {})
    shutil.copytree(ROOT / "docs", project / "docs", dirs_exist_ok=True)
    (project / "mkdocs.yml").write_text(f"INHERIT: {ROOT / 'mkdocs.yml'}\nwatch: []")
    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=project, stderr=subprocess.PIPE, text=True) as server:
        next(line for line in server.stderr if "Serving on" in line)
        for _ in range(3):
            time.sleep(1)
            with (project / f"docs/{LAB[:-1]}.md").open("a") as lesson:
                lesson.write("\nOne more sentence.\n")
            edited = time.monotonic()
            next(line for line in server.stderr if "Reloading browsers" in line)
            figures["rebuild"].append(time.monotonic() - edited)
        server.terminate()


def report(figures):
    median = {name: statistics.median(values) for name, values in figures.items()}
    for title, ours, theirs, target in RATIOS:
        if ours in median and theirs in median:
            ratio = median[theirs] / median[ours]
            times = f"{median[ours] / 1000:6.2f} s{median[theirs] / 1000:7.2f} s{ratio:6.2f}x"
            verdict = f"  target {target}x{'  MISSED' * (ratio < target)}" if target else ""
            print(f"{title:58}{times}{verdict}")
    for title, name, most in LIMITS:
        if name in median:
            print(
                f"{title:58}{median[name]:8.3g}  at most {most}{'  MISSED' * (median[name] > most)}"
            )


def main(parts=("stock", "course", "reading", "rebuild"), repeats=3):
    figures = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        write_stock_site(folder / "stock", ROOT / "node_modules/pyodide", ROOT / "data/gym.csv")
        with serve(folder) as probe:  # the address must be known before the site is built
            port, url = probe.server_port, probe.url
        build(ROOT, folder / "site", url)
        with (
            serve(folder / "site", port=port, **LINK) as site,
            serve(folder / "stock", **LINK) as stock,
        ):
            for _ in range(repeats):
                if "stock" in parts:
                    measure_stock(playwright, stock, figures)
                if "course" in parts:
                    measure_course(playwright, site, figures)
            if "reading" in parts:
                measure_reading(playwright, site, figures)
        if "rebuild" in parts:
            measure_rebuild(folder / "project", figures)
    report(figures)
