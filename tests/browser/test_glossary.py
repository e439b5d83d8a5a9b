"""Tooltips and the glossary page."""

from playwright.sync_api import expect

from tests.browser.saved_work import follow, visit


def test_a_tooltip_opens_by_hover_and_by_keyboard_after_instant_navigation(page, small_course):
    follow(visit(page, small_course, "a/two/"), "First lesson")
    term, tip = page.locator(".wc-term").first, page.get_by_role("tooltip")
    term.hover()
    expect(tip).to_contain_text("before you look")
    tip.hover()
    page.wait_for_timeout(300)
    expect(tip).to_be_visible()
    page.mouse.move(0, 0)
    expect(tip).to_have_count(0)
    term.focus()
    assert term.get_attribute("aria-describedby") == tip.get_attribute("id")
    page.keyboard.press("Escape")
    expect(tip).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator("h2#prior")).to_be_in_viewport()


def test_a_tap_shows_a_tooltip_that_fits_a_phone(new_context, small_course):
    phone = {"viewport": {"width": 360, "height": 480}, "has_touch": True, "is_mobile": True}
    page = visit(new_context(**phone).new_page(), small_course, "a/one/")
    page.wait_for_load_state("networkidle")
    tip = page.get_by_role("tooltip")
    for term in page.locator(".wc-term").all():
        term.tap()
        expect(tip).to_be_in_viewport(ratio=1)
        assert page.url.endswith("a/one/")
        page.touchscreen.tap(3, 100)
        expect(tip).to_have_count(0)
    page.locator(".wc-term").first.tap()
    page.wait_for_timeout(500)  # Material loses the anchor of a link followed just after a scroll
    tip.get_by_role("link").tap()
    expect(page.locator("h2#prior")).to_be_in_viewport()


def test_the_filter_finds_terms_by_name_other_name_meaning_and_topic(page, small_course):
    box = visit(page, small_course, "glossary/").get_by_label("Find a term")
    shown = page.locator("wc-glossary section:visible h2")
    for typed, names in {
        "RECALL": ["sensitivity"],
        "z scores": ["z-score"],
        "bayes theorem": ["Bayes' theorem"],
        "imaginary": ["m-estimate"],
        "zzz": [],
    }.items():
        box.fill(typed)
        expect(shown).to_have_text(names)
    expect(page.locator("wc-glossary")).to_contain_text("No term matches")
    box.fill("list")
    page.get_by_label("Topic").select_option("Python")
    expect(shown).to_have_text(["list"])


def test_a_term_links_to_the_lessons_that_use_it(page, small_course):
    visit(page, small_course, "glossary/")
    expect(page.locator("section:has(#prior) a")).to_have_text(["First lesson", "Second lesson"])
    expect(page.locator("section:has(#odds) a")).to_have_text(["Second lesson"])


def test_search_holds_terms_but_no_card_and_the_source_is_not_published(page, small_course):
    index = page.request.get(small_course.url + "search/search_index.json").json()["docs"]
    text = {entry["location"]: entry["text"] for entry in index}
    assert "true positive rate" in text["glossary/#sensitivity"]
    assert "It is two" not in str(text) and "First lesson" not in text["glossary/#prior"]
    assert page.request.get(small_course.url + "glossary.yml").status == 404
