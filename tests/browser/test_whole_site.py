"""What must hold on every page of the built course."""

import json
import re
from collections import Counter
from html.parser import HTMLParser
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.cells import button, output, run
from tests.tools import axe

SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
# Leaves each widget as a student would: answered (often wrongly), unfolded, turned over or run.
USE_EVERYTHING = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  for (const input of all("quick-check :is([type=radio], [type=checkbox])")) input.click();
  for (const input of all(":is(quick-check, hand-drill) :is([type=text], textarea)")) {
    input.value = "0.5";
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  for (const press of all("quick-check .wc-primary, hand-drill .wc-primary")) press.click();
  for (const fold of all("article details")) fold.open = true;
  all("flip-card button")[0]?.click();
}"""


class Links(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.ids, self.links, self.fetched = Counter(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.ids[given.get("id")] += 1
        if address := given.get("href") or given.get("src"):
            (self.links if tag == "a" else self.fetched).append(address)


def addresses(course):
    pages = sorted(course.root.rglob("index.html"))
    return [file.relative_to(course.root).as_posix().removesuffix("index.html") for file in pages]


def test_every_link_anchor_and_asset_exists_on_this_origin(course):
    files = {course.url + url: f"{url}index.html" for url in addresses(course)}
    files[course.url + "404.html"] = "404.html"
    pages = {url: Links((course.root / file).read_text()) for url, file in files.items()}
    broken = []
    for url, page in pages.items():
        broken += [(url, f"two of #{id}") for id, uses in page.ids.items() if id and uses > 1]
        for link in page.links + page.fetched:
            target, _, anchor = urljoin(url, link).partition("#")
            if not target.startswith(course.url):
                is_sound = link.startswith("data:") or (link in page.links and "://" in link)
            elif target in pages:
                is_sound = not anchor or unquote(anchor) in pages[target].ids
            else:
                is_sound = (course.root / unquote(urlsplit(target).path[8:])).is_file()
            broken += [] if is_sound else [(url, link)]
    assert not broken


def test_the_site_is_under_100_megabytes(course):
    assert sum(file.stat().st_size for file in course.root.rglob("*") if file.is_file()) < 100e6


def test_the_course_is_complete(course):
    lessons = [url for url in addresses(course) if not url.startswith("manual/")]
    html = "".join((course.root / url / "index.html").read_text() for url in lessons)
    assert html.count("<py-exercise ") >= 30
    assert html.count("<quick-check ") >= 100
    assert len(set(re.findall(r'<wc-figure [^>]*?data-name="([^"]+)"', html))) == 11
    prose = re.sub(r"(?s)<(script|pre|code|annotation)\b.*?</\1>|<[^>]*>", "", html)
    assert not re.findall(r".{0,30}(?:\{\{ |\[\[\w|```).{0,30}", prose)


def test_search_finds_a_lesson_and_holds_no_answers(page, course):
    page.goto(course.url)
    page.get_by_role("textbox", name="Search").click()
    page.keyboard.type("smoothing")
    expect(page.locator(".md-search-result a[href*='naive-bayes/smoothing']").first).to_be_visible()
    documents = json.loads((course.root / "search/search_index.json").read_text())["docs"]
    text = " ".join(doc["text"] for doc in documents if not doc["location"].startswith("manual/"))
    assert "Show the solution" not in text and "Show the answer" not in text


def test_python_stays_asleep_on_the_home_page_the_glossary_and_under_save_data(page, course):
    course.sent.clear()
    for url in ["", "glossary/"]:
        page.goto(course.url + url, wait_until="networkidle")
    page.add_init_script(SAVE_DATA)
    page.goto(course.url + "labs/knn/", wait_until="networkidle")
    page.locator(".wc-run").first.hover()
    page.wait_for_timeout(500)
    assert not [path for path, _ in course.sent if path.endswith(".zst")]


def test_an_old_browser_gets_a_message_and_can_read(new_context, course):
    page = new_context().new_page()
    page.add_init_script("delete WebAssembly.Tag")
    page.goto(course.url + "labs/knn/")
    cell = page.locator("py-cell").first
    expect(run(cell, state="error")).to_contain_text("too old")
    button(cell, "Reset").click()
    expect(output(cell)).to_contain_text("Hours")

    page.add_init_script("delete Array.prototype.findLast")
    page.reload()
    expect(page.get_by_text("too old for the course")).to_be_visible()
    expect(output(cell)).to_contain_text("Hours")


def test_no_page_logs_an_error_or_scrolls_sideways_on_a_phone(new_context, course):
    page = new_context(viewport={"width": 360, "height": 740}, service_workers="block").new_page()
    page.add_init_script(SAVE_DATA)
    faults = []
    page.on("console", lambda log: log.type == "error" and faults.append((page.url, log.text)))
    for url in [*addresses(course), "404.html"]:
        page.goto(course.url + url, wait_until="networkidle")
        page.evaluate(USE_EVERYTHING)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((url, "scrolls sideways"))
    assert not faults


@pytest.mark.slow
@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_nothing_on_any_page_once_used(new_context, course, scheme, width):
    options = {"color_scheme": scheme, "reduced_motion": "reduce", "service_workers": "block"}
    page = new_context(viewport={"width": width, "height": 900}, **options).new_page()
    page.add_init_script(SAVE_DATA)
    faults = []
    for url in [*addresses(course), "404.html"]:
        page.goto(course.url + url, wait_until="networkidle")
        page.evaluate(USE_EVERYTHING)
        if url == "labs/knn/":
            run(page.locator("#fit"))
            run(
                page.locator("#fit"),
                "import warnings; warnings.warn('x'); wc.KNN(0).fit()",
                "error",
            )
        page.wait_for_timeout(300)
        faults += [f"{url} {fault[:200]}" for fault in axe.violations(page, "html")]
    assert not faults, "\n".join(faults)
