"""What is done, retry and undo, and storage that is shared, full or blocked."""

import pytest
from playwright.sync_api import expect

from tests.browser.cells import code_of, run, write
from tests.browser.saved_work import (
    PAGES,
    answer,
    check,
    export,
    follow,
    import_file,
    press,
    stored,
    visit,
    work_file,
)
from tests.tools.axe import violations
from tests.tools.sites import build, make_project, published

BLOCK = """for (const name of ['localStorage', 'sessionStorage'])
  Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError') } })"""
FILL = """() => {
  for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem('other ' + n++, 'x'.repeat(size)) } catch { size >>= 1 }
  }
}"""


def mark(page, title):
    return page.locator("a.md-nav__link", has_text=title).locator(".wc-standing")


def test_a_reader_with_no_work_downloads_no_catalogue(page, small_course):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    visit(page, small_course, "a/one/").wait_for_load_state("networkidle")
    assert not [url for url in asked if "/outline-" in url or "/navigation-" in url]
    answer(page.locator("#x"))
    expect(mark(page, "First lesson")).to_have_attribute("aria-label", "1 of 2 done")
    assert not [url for url in asked if "/items-" in url or "/questions-" in url]


def test_marks_progress_and_the_home_page_follow_the_work(page, small_course):
    onward = visit(page, small_course, "").locator("wc-continue a")
    expect(onward).to_have_text("Start the course")
    below = page.get_by_text("Below the link").bounding_box()
    follow(page, "First lesson")
    answer(page.locator("#x"))
    follow(page, "Home")
    expect(page.locator("wc-continue")).to_have_text("ContinueFirst lesson")
    assert page.get_by_text("Below the link").bounding_box() == below
    onward.click()
    answer(page.locator("#y"))
    expect(mark(page, "First lesson")).to_have_attribute("aria-label", "done")
    expect(page.locator("wc-lesson-progress")).to_contain_text("2 of 2 done")
    follow(page, "Home")
    expect(onward).to_have_attribute("href", small_course.url + "a/two/")
    follow(page, "Progress")
    expect(page.locator("#wc-total")).to_have_text("1 of 2 lessons done")


def test_the_list_of_changes_takes_no_room_while_it_is_empty(page, small_course):
    changes = visit(page, small_course, "progress/").get_by_label("Changes that you can undo")
    assert changes.evaluate("list => list.offsetHeight") == 0


def test_the_manual_is_not_course_work(page, small_course):
    answer(visit(page, small_course, "manual/demo/").locator("#x"), "Bad")
    press(page, "Show answer")
    expect(page.locator("wc-lesson-progress")).to_have_count(0)
    expect(visit(page, small_course, "review/").locator("wc-review")).to_contain_text("Nothing to")
    press(visit(page, small_course, "progress/"), "Export my work")
    expect(page.locator(".wc-message")).to_contain_text("nothing to export")


def test_a_lesson_can_be_retried_and_the_retry_undone(page, small_course):
    cell = visit(page, small_course, "a/one/").locator("#sum")
    answer(page.locator("#x"))
    write(cell, "mine = 1")
    before = stored(page)
    press(page, "Start this page afresh")
    expect(page.locator("#x :checked")).to_have_count(0)
    assert code_of(cell) == "print(2 + 3)"
    press(page, "Undo")
    expect(page.locator("#x")).to_have_attribute("data-result", "right")
    assert (code_of(cell), stored(page)) == ("mine = 1", before)


def test_a_reset_is_undone_after_a_reload_and_later_work_is_not_lost(page, small_course):
    write(visit(page, small_course, "a/one/").locator("#sum"), "earlier")
    press(visit(page, small_course, "progress/"), "Reset everything")
    write(visit(page, small_course, "a/one/").locator("#sum"), "later")
    press(visit(page, small_course, "progress/"), "Undo: Reset everything")
    assert [item["code"] for item in export(page)["items"]] == ["earlier"]
    press(page, "Undo: Went back over newer work")
    assert [item["code"] for item in export(page)["items"]] == ["later"]

    press(page, "Retry First lesson")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Delete: Cleared “First lesson”")
    assert stored(page) == {}


def test_two_tabs_keep_and_show_each_other_s_work(page, small_course):
    other = visit(page.context.new_page(), small_course, "a/one/")
    visit(page, small_course, "a/one/")
    answer(page.locator("#x"))
    answer(other.locator("#y"))
    for tab in (page, other):
        expect(tab.locator("quick-check[data-result=right]")).to_have_count(2)
    press(visit(other, small_course, "progress/"), "Retry First lesson")
    expect(page.locator("quick-check[data-result=right]")).to_have_count(0)


def test_courses_on_one_origin_do_not_mix_even_when_nested(page, tmp_path):
    # The outer course's a/two/ and the inner one's two/ would share a key made by joining paths.
    outer = make_project(tmp_path / "outer", {k: v for k, v in PAGES.items() if k != "a/one.md"})
    shared = {name: PAGES[name] for name in ("progress.md", "report.md")}
    inner = make_project(tmp_path / "inner", {"two.md": f"# Inner\n\n{check('x')}", **shared})
    with published(outer, tmp_path / "site") as site:
        answer(visit(page, site, "a/two/").locator("#x"))
        build(inner, tmp_path / "site/a", site.url + "a/")
        expect(visit(page, site, "a/two/").locator("h1")).to_contain_text("Inner")
        expect(page.locator("#x :checked")).to_have_count(0)
        answer(page.locator("#x"), "Bad")
        assert {item["page"] for item in export(visit(page, site, "progress/"))["items"]} == {
            "a/two/"
        }
        press(page, "Reset everything")
        assert {item["page"] for item in export(visit(page, site, "a/progress/"))["items"]} == {
            "two/"
        }


def test_work_follows_a_moved_page_and_outlives_a_removed_block(page, tmp_path):
    shared = {name: PAGES[name] for name in ("progress.md", "report.md")}
    project = make_project(tmp_path, {"old.md": f"# Old\n\n{check('x')}\n{check('y')}", **shared})
    with published(project, tmp_path / "site") as site:
        answer(visit(page, site, "old/").locator("#x"))
        answer(page.locator("#y"), "Bad")
        file = export(visit(page, site, "progress/"))
        (project / "docs/old.md").unlink()
        moved = f"---\nmoved_from: old/\n---\n# New\n\n{check('z')}\n{check('x')}"
        (project / "docs/new.md").write_text(moved)
        build(project, tmp_path / "site", site.url)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")

        expect(visit(page, site, "new/").locator("#x")).to_have_attribute("data-result", "right")
        removed = visit(page, site, "report/").locator(".wc-entry", has_text="No longer on this")
        expect(removed).to_contain_text("Bad")
        press(visit(page, site, "progress/"), "Reset everything")
        import_file(page, file)
        assert {(i["page"], i["id"]) for i in export(page)["items"]} >= {
            ("new/", "x"),
            ("new/", "y"),
        }


@pytest.mark.parametrize("storage", ["full", "blocked"])
def test_without_storage_the_site_works_says_so_and_exports(page, small_course, storage):
    if storage == "blocked":
        page.add_init_script(BLOCK)
    visit(page, small_course, "a/one/")
    if storage == "full":
        page.evaluate(FILL)
    answer(page.locator("#x"))
    expect(page.locator("#wc-unsaved")).to_contain_text("cannot save your work")
    assert violations(page, "#wc-unsaved") == []
    follow(page, "Progress")
    expect(page.locator("[data-page='a/one/']")).to_contain_text("1 of 2 done")
    assert "Good" in [item.get("answer") for item in export(page, "Export now")["items"]]
    follow(page, "First lesson")
    expect(page.locator("#x")).to_have_attribute("data-result", "right")


def test_work_held_in_memory_is_saved_once_there_is_room(page, small_course):
    visit(page, small_course, "a/one/").evaluate(FILL)
    answer(page.locator("#x"))
    expect(page.locator("#wc-unsaved")).to_be_visible()
    page.evaluate("localStorage.removeItem('other 0')")
    answer(page.locator("#y"))
    expect(page.locator("#wc-unsaved")).to_have_count(0)
    expect(visit(page, small_course, "progress/").locator("#wc-total")).to_contain_text("1 of 2")


def test_an_import_that_does_not_fit_changes_nothing(page, small_course):
    write(visit(page, small_course, "a/one/").locator("#sum"), "mine")
    before = stored(visit(page, small_course, "progress/"))
    file = work_file({"code": "new", "savedAt": 4e12}, {"id": "big", "code": "x" * 6_000_000})
    file["items"].insert(0, file["items"][0] | {"id": "small"})
    assert "too full" in import_file(page, file)
    assert stored(page) == before


def test_the_report_shows_answers_code_and_results_and_prints_without_controls(page, small_course):
    answer(visit(page, small_course, "a/two/").locator("#x"))
    answer(visit(page, small_course, "a/one/").locator("#x"), "Bad")
    run(page.locator("#sum"))
    visit(page, small_course, "report/").get_by_label("Your name").fill("Sam")
    page.get_by_label("Include").select_option(label="First lesson")
    page.emulate_media(media="print")
    text = page.locator("article").inner_text()
    for words in ["self-reported", "Sam", "Bad", "Not attempted", "print(2 + 3)\nResult\n5"]:
        assert words in text
    assert "Second lesson" not in text and "Print or save" not in text


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_the_pages_are_accessible_once_used(new_context, small_course, scheme, width):
    size = {"width": width, "height": 800}
    page = new_context(color_scheme=scheme, viewport=size, reduced_motion="reduce").new_page()
    answer(visit(page, small_course, "a/one/").locator("#x"), "Bad", "Sure")
    press(page.locator("flip-card").first, "Show answer")
    page.locator(".wc-term").first.focus()
    assert violations(page) == []
    for url, buttons in {
        "glossary/": [],
        "report/": [],
        "review/": ["Start review", "Start the exam", "Hand in", "Hand in"],
        "progress/": ["Retry First lesson"],
    }.items():
        visit(page, small_course, url).wait_for_load_state("networkidle")
        for name in buttons:
            press(page, name)
        assert violations(page) == [], url
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), url
