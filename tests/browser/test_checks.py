"""Quick checks and drills, on the manual's own examples."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.cells import button
from tests.tools.axe import violations
from tests.tools.sites import ROOT

BEFORE = """```check choice id=q
question: Which?
options:
  - right: Alpha
    why: Because a.
  - wrong: Beta
    why: Because b.
```"""
EDITED = BEFORE.replace("Alpha", "Gamma")


@pytest.fixture(scope="module")
def site(publish):
    manual = {
        f"{name}.md": (ROOT / f"docs/manual/{name}.md").read_text() for name in ("checks", "drills")
    }
    return publish(manual | {"before.md": BEFORE, "edited.md": EDITED})


def visit(page, url):
    page.goto(url)
    page.wait_for_function("!document.querySelector('.wc-check:not(:defined)')")
    return page


def submit(check, name="Check"):
    button(check, name).click()
    return check.get_by_role("status").inner_text()


def stored(page, key):
    return page.evaluate(
        "end => JSON.parse(Object.entries(localStorage).find(([key]) => key.endsWith(end))[1])", key
    )


def test_a_confident_miss_is_explained_recorded_once_and_restored(page, site):
    check = visit(page, site.url + "checks/").locator("#why-scale")
    assert "Choose an option" in submit(check)
    check.get_by_label("cannot mix").check()
    check.get_by_label("Sure", exact=True).check()
    assert "first in your review" in submit(check)
    expect(check.locator(".wc-why")).to_have_text([re.compile("arithmetic works")])
    button(check, "Try again").click()
    check.get_by_label("Income would").check()
    assert submit(check).startswith("Right.")
    [answer] = stored(page, " why-scale.answers")["answers"]
    assert (answer["correct"], answer["sure"]) == (False, True)
    visit(page, site.url + "checks/")
    expect(check.locator(".wc-why")).to_have_count(3)
    button(check, "Start again").click()
    expect(check.locator(":checked")).to_have_count(0)
    assert stored(page, " why-scale")["done"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_type_by_touch_on_a_phone(new_context, site, scheme):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "color_scheme": scheme}
    page = visit(new_context(**phone).new_page(), site.url + "checks/")
    check = page.locator("#classification")
    check.get_by_label("genre").tap()
    assert "One right option is not ticked" in submit(check)
    assert "Will this visitor enrol?" in submit(check, "Show the answer")

    check = page.locator("#posterior")
    for typed, words in [
        ("lots", "Type a number"),
        ("24%", "That is the score"),
        ("85.7", "% sign"),
        ("6/7", "Right."),
    ]:
        check.get_by_role("textbox").fill(typed)
        assert words in submit(check)

    check = page.locator("#bayes-words")
    check.get_by_label("Blank 1").fill(" Prior  Probability ")
    check.get_by_label("Blank 2").fill("100%")
    assert "Right." in submit(check)
    check = page.locator("#small-k")
    for menu in check.get_by_role("combobox").all():
        menu.select_option("small")
    assert "1 of 2 is right" in submit(check)

    check = page.locator("#rates")
    for item, rate in [
        ("who enrolled", "Sensitivity"),
        ("we flagged", "Precision"),
        ("not enrol", "Specificity"),
    ]:
        check.locator("fieldset", has_text=item).get_by_label(rate).tap()
    assert "Right." in submit(check)

    check = page.locator("#guess")
    check.get_by_label("About 50%").tap()
    assert "Counting people" in submit(check, "Answer")

    check = page.locator("#why-validate")
    check.get_by_role("textbox").fill("<img src=x> is short")
    assert "4 of 10 words" in submit(check, "Compare")
    assert "nearest neighbour?" in submit(check, "Hint")
    check.get_by_role("textbox").fill("word " * 10)
    assert "looks perfect" in submit(check, "Compare")

    for box in page.locator("#before-reporting").get_by_role("checkbox").all():
        box.tap()
    assert stored(page, " before-reporting")["done"]
    assert violations(page, "quick-check") == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_steps_move_by_keyboard_after_instant_navigation(page, site):
    visit(page, site.url + "before/").evaluate("window.isSameDocument = true")
    page.locator(".md-nav--primary").get_by_role("link", name="Quick checks").last.click()
    check = page.locator("#knn-steps[data-result]")
    for step in ["Count", "Keep", "Measure", "Scale"]:
        check.get_by_role("button", name=f"Move up: {step}").focus()
        for _ in range(3):
            page.keyboard.press("Enter")
        expect(check.get_by_role("status")).to_contain_text("now 1 of 4")
    button(check, "Check").press("Enter")
    expect(check).to_have_attribute("data-result", "right")
    expect(button(check, "Start again")).to_be_focused()
    assert page.evaluate("window.isSameDocument")


@pytest.mark.parametrize(("chosen", "kept"), [("Beta", 1), ("Alpha", 0)])
def test_an_edited_question_keeps_only_what_still_fits(new_context, site, chosen, kept):
    page = new_context(service_workers="block").new_page()
    check = visit(page, site.url + "before/").locator("#q")
    check.get_by_label(chosen).check()
    submit(check)
    edited = page.request.get(site.url + "edited/").text()
    republished = edited.replace('data-url="edited/"', 'data-url="before/"')
    page.route(
        "**/before/", lambda route: route.fulfill(content_type="text/html", body=republished)
    )
    visit(page, site.url + "before/")
    expect(check.get_by_role("status")).to_contain_text(
        re.compile(f"has changed.*answered: {chosen}")
    )
    expect(check.locator(".wc-option:has(:checked)")).to_have_text(["Beta"] * kept)


def test_another_tab_sees_the_answer(page, site):
    other = visit(page.context.new_page(), site.url + "before/")
    visit(page, site.url + "before/").get_by_label("Beta").check()
    expect(other.get_by_label("Beta")).to_be_checked()


def test_an_exam_question_starts_blank_and_waits_to_be_marked(page, site):
    html = page.request.get(site.url + "before/").text()
    element = re.search("<quick-check.*</quick-check>", html, re.DOTALL)[0]
    element = element.replace('id="q"', 'id="exam" data-mode="exam" data-page="far/"', 1)
    visit(page, site.url + "before/").locator("#q").evaluate(
        "(q, html) => q.outerHTML = html", element
    )
    check = page.locator("#exam")
    check.get_by_label("Beta").check()
    expect(check.get_by_role("button")).to_have_count(0)
    assert check.evaluate("check => check.mark()") is False
    expect(check.get_by_role("status")).to_contain_text("Alpha")
    assert len(stored(page, "far/ q.answers")["answers"]) == 1


def test_without_javascript_the_answer_folds_out_and_search_has_none(new_context, site):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(site.url + "before/")
    expect(page.get_by_text("Because a.")).to_be_hidden()
    page.locator("#q summary").click()
    expect(page.get_by_text("Because a.")).to_be_visible()
    index = page.request.get(site.url + "search/search_index.json").text()
    assert "Quick checks" in index
    assert "Because a." not in index


def test_a_drill_fades_names_the_slip_and_is_restored(page, site):
    drill = visit(page, site.url + "drills/").locator("#rates")
    boxes, tables = drill.get_by_role("textbox"), set()

    def counts():
        numbers = tuple(drill.locator("td [data-slot]").all_inner_texts())
        tables.add(numbers)
        return map(int, numbers)

    counts()
    expect(boxes).to_have_count(0)
    button(drill, "Now try one").click()
    expect(boxes).to_have_count(2)
    tn, fn, fp, tp = counts()
    for box in boxes.all():
        box.fill(f"{tp / (tp + fp):.3f}")
    assert "That is precision" in submit(drill)
    assert violations(page, "hand-drill") == []
    visit(page, site.url + "drills/")
    expect(drill.locator(".wc-why")).to_contain_text("That is precision")
    boxes.first.fill(f"{tp}/{tp + fn}")
    boxes.first.press("Enter")
    button(drill, "Now do one on your own").click()
    tn, fn, fp, tp = counts()
    rates = [(tp + tn) / (tp + fp + fn + tn), tn / (tn + fp), tp / (tp + fn), tp / (tp + fp)]
    for box, rate in zip(boxes.all(), rates, strict=True):
        box.fill(f"{rate:.1%}")
    assert "Right." in submit(drill)
    assert stored(page, " rates")["done"]
    assert len(tables) == 3


@pytest.mark.parametrize(
    ("name", "slip", "words"),
    [
        (
            "posterior",
            lambda n: (
                n["free"] * n["link"] / (n["free"] * n["link"] + n["other_free"] * n["other_link"])
            ),
            "prior is missing",
        ),
        ("smoothing", lambda n: (n["stayed_north"] + 1) / (n["stayed"] + 1), "grown by only 1"),
        ("distance", lambda n: n["second_income"] - n["first_income"], "unscaled"),
    ],
)
def test_a_drill_recognises_its_usual_slip(page, site, name, slip, words):
    drill = visit(page, site.url + "drills/").locator(f"#{name}")
    drill.get_by_label("On your own").check()
    slots = drill.locator(".wc-check-question [data-slot]").all()
    numbers = {s.get_attribute("data-slot"): float(s.inner_text().replace(",", "")) for s in slots}
    for box in drill.get_by_role("textbox").all():
        box.fill("777")
    box.fill(f"{slip(numbers):.3f}")
    assert words in submit(drill)
