"""The figures about gym visitors, by mouse and by keyboard, against their own Python."""

import pytest
from playwright.sync_api import expect

from tests.tools.figures import A_PAGE_EACH, FigureOnPage


@pytest.fixture(scope="module")
def site(publish):
    return publish(A_PAGE_EACH)


@pytest.fixture
def open_figure(page, site):
    return lambda name: FigureOnPage(page, f"{site.url}{name}/", name)


def press(target, key, times):
    for _ in range(times):
        target.press(key)


def prediction(figure):
    """The class on show, once it and every number have been checked against the Python."""
    figure.assert_python_agrees()
    shown = figure.stage.locator("[data-prediction]").get_attribute("data-prediction")
    assert f"Prediction: {shown}." in figure.run_python()[0]
    return int(shown)


def test_neighbours_walks_through_five_steps(open_figure):
    figure = open_figure("neighbours")
    height = figure.stage.bounding_box()["height"]
    figure.click("Replay")
    expect(figure.slider("Newcomer")).to_have_count(0)
    for words in ["A newcomer arrives", "√(0.8² + 0.6²)", "Keep the 5 nearest", "will enrol"]:
        figure.page.keyboard.press("Enter")
        expect(figure.stage).to_contain_text(words)
        assert figure.stage.bounding_box()["height"] == height
    expect(figure.sentence).to_contain_text("Of the 5 nearest, 3 enrolled and 2 did not.")


def test_neighbours_by_mouse(open_figure):
    figure = open_figure("neighbours")
    opening = figure.numbers()
    assert prediction(figure) == 1
    figure.drag(figure.slider("Newcomer"), -40, 70)
    assert prediction(figure) == 0
    expect(figure.sentence).to_contain_text("will not enrol")
    figure.choose("Manhattan")
    figure.drag(figure.slider("Neighbours"), 300)
    expect(figure.stage).to_contain_text("The 15 nearest")
    prediction(figure)
    figure.drag(figure.slider("Newcomer"), 600, -250)
    expect(figure.sentence).to_contain_text("10 hours a week, income $120,000")
    figure.click("Start again")
    assert figure.numbers() == opening


def test_neighbours_by_keyboard_with_a_tied_vote(open_figure):
    figure = open_figure("neighbours")
    figure.slider("Neighbours").press("ArrowRight")
    expect(figure.stage).to_contain_text("Tied: the nearer voters win")
    assert prediction(figure) == 1
    figure.page.keyboard.press("Tab")
    figure.page.keyboard.press("ArrowRight")
    expect(figure.stage).to_contain_text("0.1 + 1.2")
    press(figure.slider("Newcomer"), "ArrowRight", 3)
    figure.slider("Newcomer").press("Shift+ArrowDown")
    expect(figure.sentence).to_contain_text("3.6 hours a week, income $70,000")
    prediction(figure)


def test_scaling_changes_the_prediction_and_the_shares(open_figure):
    figure = open_figure("scaling")
    expect(figure.stage).to_contain_text("99.999997%")
    assert prediction(figure) == 1
    figure.drag(figure.slider("Newcomer"), 150)
    expect(figure.slider("Newcomer")).not_to_have_attribute("aria-valuenow", "1.8")
    assert figure.numbers()[-4:] == ["4", "80%", "1", "20%"], "in dollars, hours change nothing"
    figure.click("Start again")
    figure.choose("Thousands")
    prediction(figure)
    figure.page.keyboard.press("ArrowRight")
    assert prediction(figure) == 0
    figure.slider("Newcomer").press("End")
    assert prediction(figure) == 1


def test_scaling_on_top_of_visitor_a_has_undefined_shares(open_figure):
    figure = open_figure("scaling")
    point = figure.slider("Newcomer")
    for key, times in [("Shift+ArrowRight", 3), ("ArrowRight", 4), ("PageUp", 20), ("ArrowUp", 7)]:
        press(point, key, times)
    expect(point).to_have_attribute("aria-valuetext", "5.2 hours a week, income $102,700")
    assert figure.numbers().count("undefined") == 2
    assert "share undefined" in figure.run_python()[0]


def test_choosing_k_links_the_slider_the_map_and_the_curve(open_figure):
    figure = open_figure("choosing-k")
    region = figure.stage.locator(".wc-region.wc-class-1")
    expect(figure.sentence).to_contain_text("k = 1, training error is 0.0%")
    islands = region.get_attribute("d").count("M")
    press(figure.slider("Neighbours"), "ArrowRight", 5)
    expect(figure.stage).to_contain_text("Lowest error")
    assert region.get_attribute("d").count("M") < islands
    figure.assert_python_agrees()
    figure.drag(figure.slider("error curve"), 200)
    expect(figure.slider("Neighbours")).to_have_attribute("aria-valuetext", "150")
    expect(region).to_have_attribute("d", "")
    figure.assert_python_agrees()


def test_folds_builds_up_the_mean(open_figure):
    figure = open_figure("folds")
    figure.assert_python_agrees()
    figure.click("Back")
    expect(figure.sentence).to_contain_text("Round 3 with k = 15: 17 of the 20")
    expect(figure.stage.locator(".wc-miss")).to_have_count(3)
    press(figure.root.get_by_role("button", name="Next"), "Enter", 7)
    expect(figure.stage).to_contain_text("Mean of all 10 rounds")
    figure.choose("k = 1")
    assert len(figure.numbers()) == 11
    figure.assert_python_agrees()


def test_sigmoid_follows_the_coefficients_to_their_limits(open_figure):
    figure = open_figure("sigmoid")
    assert figure.numbers() == ["0.70", "2.01", "0.668"]
    figure.drag(figure.slider("Visitor"), 250)
    expect(figure.sentence).to_contain_text("At 12 hours")
    for key, probability in [("End", "1.000"), ("Home", "0.000")]:
        figure.slider("Intercept").press(key)
        figure.slider("Slope").press(key)
        assert figure.numbers()[-1] == probability
        figure.assert_python_agrees()
    figure.slider("Visitor").press("Home")
    assert figure.numbers()[0] == "−6.00"
