"""The cutoff desk and the budget game, by pointer, finger and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.tools.figures import FigureOnPage


@pytest.fixture(scope="module")
def site(publish):
    names = ["cutoff-desk", "budget-game"]
    return publish({f"{name}.md": f"# Figure\n\n@figure {name}" for name in names})


@pytest.fixture
def desk(site, page):
    return FigureOnPage(page, f"{site.url}cutoff-desk/", "cutoff-desk")


@pytest.fixture
def game(site, page):
    return FigureOnPage(page, f"{site.url}budget-game/", "budget-game")


@pytest.fixture
def phone(new_context):
    return new_context(viewport={"width": 360, "height": 640}, has_touch=True).new_page()


def dots(desk):
    return [dot.bounding_box()["x"] for dot in desk.stage.locator(".wc-here").all()]


def test_dragging_the_cutoff_moves_every_view(desk):
    desk.assert_python_agrees()
    numbers, (roc, gains, cost) = desk.numbers(), dots(desk)
    desk.drag(desk.slider("Cutoff"), -90)
    assert all(new != old for new, old in zip(desk.numbers()[:9], numbers, strict=False))
    assert dots(desk)[0] > roc and dots(desk)[1] > gains and dots(desk)[2] < cost
    desk.assert_python_agrees()


def test_flagging_nobody_by_keyboard(desk):
    desk.slider("Cutoff").press("End")
    assert desk.numbers()[:8] == ["250", "150", "0", "0", "62.5%", "0.0%", "100.0%", "undefined"]
    expect(desk.sentence).to_contain_text("precision undefined")
    desk.slider("A miss").press("End")
    assert desk.numbers()[8] == "$3,000"
    assert "NaN" not in desk.stage.inner_html()
    desk.assert_python_agrees()
    desk.slider("Cutoff").press("Home")
    desk.assert_python_agrees()


def test_every_cutoff_that_ties_for_cheapest_is_marked(desk):
    marked = desk.stage.locator("path.wc-cheapest")
    width = marked.evaluate("path => path.getBBox().width")
    for _ in range(5):  # at $5 and $15, one vote and two cost the same
        desk.slider("A miss").press("ArrowRight")
    expect(desk.stage).to_contain_text("48 × $15")
    assert marked.evaluate("path => path.getBBox().width") == pytest.approx(2 * width, abs=1)


def test_a_finger_drags_the_cutoff(site, phone):
    desk = FigureOnPage(phone, f"{site.url}cutoff-desk/", "cutoff-desk")
    desk.swipe(desk.slider("Cutoff"), 60)
    assert float(desk.slider("Cutoff").get_attribute("aria-valuenow")) > 0.7
    desk.assert_python_agrees()


def test_the_budget_cannot_be_overspent(game):
    boxes = game.stage.get_by_role("checkbox")
    expect(boxes).to_have_count(40)
    expect(game.stage).not_to_contain_text("Poor", ignore_case=False)
    for index in range(9):
        boxes.nth(index).click()
    expect(game.stage.get_by_role("checkbox", checked=True)).to_have_count(8)
    expect(game.sentence).to_contain_text("Take one back")
    boxes.nth(0).click()
    boxes.nth(39).click()
    game.click("Reveal")
    game.assert_python_agrees()
    variables = game.run_python()[1]
    assert variables["picks"] == [1, 2, 3, 4, 5, 6, 7, 39]
    found = variables["poor"].iloc[variables["picks"]].sum()
    expect(game.stage.locator(".wc-picked.wc-in-need")).to_have_count(int(found))
    expect(game.sentence).to_contain_text(f"You reached {found} of")


def test_playing_every_round_by_keyboard(game):
    keyboard, total, seen = game.page.keyboard, 0, set()
    game.stage.get_by_role("checkbox").last.press("Space")
    keyboard.press("Tab")
    for played in range(1, 6):
        keyboard.press("Enter")  # draws lots for what is left
        keyboard.press("Enter")  # reveals
        output, variables = game.run_python()
        found = variables["poor"].iloc[variables["picks"]].sum()
        total += found
        seen |= set(variables["applicants"].index)
        assert len(set(variables["picks"])) == 8
        assert game.numbers()[1] == str(found)
        assert f"The model reaches: {game.numbers()[2]}\n" in output
        expect(game.stage).to_contain_text(f"After {played} of 5 rounds: you {total},")
        keyboard.press("Enter")
    assert len(seen) == 200
    expect(game.sentence).to_contain_text("Round 1. 0 of 8")


def test_on_a_phone_the_budget_stays_in_sight_and_the_result_comes_into_it(site, phone):
    game = FigureOnPage(phone, f"{site.url}budget-game/", "budget-game")
    game.stage.get_by_role("checkbox").nth(14).tap()
    expect(game.stage.get_by_text("1 of 8 grants given")).to_be_in_viewport()
    game.stage.get_by_role("checkbox").last.tap()
    game.click("Draw the rest")
    game.click("Reveal")
    expect(game.stage.get_by_role("img", name="reached")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
