"""What holds for every figure."""

import gzip

import pytest
from playwright.sync_api import expect

from tests.tools.axe import violations
from tests.tools.figures import A_PAGE_EACH, FigureOnPage
from whichclass_site.blocks.figure import figure_names

every_figure = pytest.mark.parametrize("name", figure_names())
PHONE = {"width": 360, "height": 700}


@pytest.fixture(scope="module")
def site(publish):
    return publish({**A_PAGE_EACH, "index.md": "# Home\n\n[Onwards](sigmoid.md)"})


def open_figure(page, site, name):
    return FigureOnPage(page, f"{site.url}{name}/", name)


@every_figure
def test_a_page_loads_only_its_own_figure_in_under_40_kb(new_context, site, name):
    page = new_context(service_workers="block").new_page()
    loaded = []
    page.on("response", lambda response: loaded.append(response))
    open_figure(page, site, name)
    ours = {one.url.rsplit("/", 1)[1]: one for one in loaded if "/assets/course/" in one.url}
    scripts = {file: one.body() for file, one in ours.items() if file.endswith(".js")}
    assert [file.split(".")[0] for file in scripts if ".figure-" in file] == [name]
    assert sum(len(gzip.compress(script)) for script in scripts.values()) < 40_000


@every_figure
@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_it_fills_its_space_and_is_accessible(new_context, site, name, width, scheme):
    page = new_context(viewport={"width": width, "height": 900}, color_scheme=scheme).new_page()
    figure = open_figure(page, site, name)
    kept, needed = figure.stage.evaluate("""stage => {
        const kept = parseFloat(getComputedStyle(stage).minHeight);
        stage.style.minHeight = 0;
        return [kept, stage.offsetHeight];
    }""")
    # Another machine's fonts may wrap a line differently.
    assert -40 <= needed - kept <= 20, f"set the height in the figure's module to {needed}"
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    expect(figure.sentence).to_contain_text(".")
    assert violations(page, "wc-figure") == []


def test_without_javascript_the_caption_stands_alone(new_context, site):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(f"{site.url}scaling/")
    expect(page.locator("figcaption")).to_contain_text("drown out gaps in hours")
    expect(page.locator("[data-stage]")).to_be_hidden()
    expect(page.get_by_role("button", name="Open in Python")).to_be_hidden()


@pytest.mark.parametrize("lost", ["**/folds-*.json", "**/folds.figure-*.js"])
def test_a_failed_download_says_so(new_context, site, lost):
    page = new_context(service_workers="block").new_page()
    page.route(lost, lambda route: route.abort())
    page.goto(f"{site.url}folds/")
    expect(page.locator("wc-figure").get_by_role("alert")).to_contain_text("could not be loaded")
    expect(page.locator("figcaption")).to_be_visible()


def test_it_starts_after_instant_navigation_and_follows_the_window(page, site):
    page.goto(site.url, wait_until="networkidle")
    page.evaluate("window.stayed = true")
    page.get_by_role("link", name="Onwards").click()
    plot = page.locator("wc-figure .wc-plot > svg").first
    expect(plot).to_have_attribute("width", "376")
    assert page.evaluate("window.stayed")
    page.set_viewport_size(PHONE)
    expect(plot).to_have_attribute("width", "302")


def test_a_finger_drags_the_point_and_elsewhere_scrolls_the_page(new_context, site):
    page = new_context(viewport=PHONE, has_touch=True, is_mobile=True).new_page()
    figure = open_figure(page, site, "neighbours")
    point, plot = figure.slider("Newcomer"), figure.stage.locator(".wc-plot")
    before = figure.numbers()
    figure.swipe(point, -30, -60)
    dragged = figure.numbers()
    assert dragged != before
    assert page.evaluate("scrollY") == 0

    plot.tap(position={"x": 270, "y": 240})
    expect(point).to_have_attribute("aria-valuenow", "9.3")
    tapped = figure.numbers()
    figure.swipe(plot, 0, -150)
    page.wait_for_function("scrollY > 0")
    assert figure.numbers() == tapped


def test_open_in_python_runs_the_current_state_and_keeps_an_edited_cell(page, site):
    figure = open_figure(page, site, "neighbours")
    cells = figure.root.locator("py-cell")
    figure.click("Open in Python")
    expect(cells).to_contain_text("k=5")
    figure.slider("Neighbours").press("ArrowRight")
    figure.click("Open in Python")
    expect(cells).to_contain_text(["k=6"])
    expect(cells).to_have_count(1)

    page.keyboard.press("Enter")
    expect(cells).to_have_attribute("data-state", "done")
    figure.assert_agrees_with(cells.locator("[data-output]").inner_text())

    cells.locator(".wc-code").click()
    cells.locator(".cm-content").press("Control+End")
    page.keyboard.insert_text("  # mine")
    figure.slider("Neighbours").press("ArrowRight")
    figure.click("Open in Python")
    expect(cells).to_have_count(2)
    expect(cells.first).to_contain_text("k=7")
    expect(cells.last.get_by_role("textbox")).to_contain_text("# mine")
