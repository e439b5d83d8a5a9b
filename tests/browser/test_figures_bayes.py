"""The probability and Naive Bayes figures, by pointer and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.tools.figures import FigureOnPage

NAMES = ["probability-table", "thousand-people", "naive-bayes-by-hand", "class-densities"]
OPENINGS = ["unsmoothed", "counted-twice"]


@pytest.fixture(scope="module")
def site(publish):
    lines = {name: name for name in NAMES}
    lines |= {name: f"naive-bayes-by-hand opening={name}" for name in OPENINGS}
    return publish({f"{path}.md": f"# Figure\n\n@figure {line}" for path, line in lines.items()})


@pytest.fixture
def show(site, page):
    return lambda name, path=None: FigureOnPage(page, f"{site.url}{path or name}/", name)


def option(figure, group, name):
    return figure.root.get_by_role("radiogroup", name=group).get_by_label(name, exact=True)


def count(figure, name):
    return figure.root.get_by_role("spinbutton", name=name, exact=True)


def test_turning_a_condition_round_by_pointer(show):
    figure = show("probability-table")
    assert figure.numbers() == ["0.560", "0.590", "0.949"]
    figure.assert_python_agrees()
    option(figure, "The chance of", "STEM").click()
    option(figure, "Given", "Employed").click()
    assert figure.numbers() == ["0.560", "0.800", "0.700"]
    figure.assert_python_agrees()
    figure.page.emulate_media(reduced_motion="reduce")
    option(figure, "Given", "Nothing").click()
    assert figure.numbers() == ["0.590"]
    figure.assert_python_agrees()
    option(figure, "Given", "Employed").click()
    # What is left fills the second picture, in the proportions 56 to 24.
    picture = figure.stage.locator(".wc-areas").last
    whole, part = picture.bounding_box(), picture.locator(".wc-wanted").bounding_box()
    share = part["width"] * part["height"] / (whole["width"] * whole["height"])
    assert share == pytest.approx(0.7, abs=0.01)


def test_typing_an_independent_table(show):
    figure = show("probability-table")
    option(figure, "Given", "STEM").press("ArrowRight")
    for typed in ["48", "12", "32", "8"]:
        figure.page.keyboard.press("Tab")
        figure.page.keyboard.type(typed)
    assert figure.numbers() == ["0.320", "0.400", "0.800"]
    expect(figure.sentence).to_contain_text("the two events are independent")
    figure.assert_python_agrees()


def test_a_condition_that_leaves_nobody_is_undefined(show):
    figure = show("probability-table")
    count(figure, "STEM, employed").fill("0")
    count(figure, "STEM, not employed").fill("0")
    assert figure.numbers()[-1] == "undefined"
    assert "undefined" in figure.run_python()[0]
    count(figure, "Other, employed").fill("0")
    count(figure, "Other, not employed").fill("0")
    assert figure.numbers() == ["undefined"] * 3
    assert "NaN" not in figure.stage.inner_html()
    assert "nan" not in figure.run_python()[0]


@pytest.mark.parametrize("typed", ["", "-4", "2.5", "1000"])
def test_a_bad_count_is_not_used(show, typed):
    figure = show("probability-table")
    entry = count(figure, "STEM, employed")
    entry.fill(typed)
    assert figure.numbers()[-1] == "0.949"
    entry.blur()
    expect(entry).to_have_value("56")


def people_drawn(figure, result):
    paths = figure.stage.locator(f".wc-crowd.wc-tested-{result} > svg path").all()
    return [path.get_attribute("d").count("M") for path in paths]


def test_the_crowd_owns_up_to_its_rounding(show):
    figure = show("thousand-people")
    assert figure.numbers() == ["100", "95", "99,900", "4,995", "1.87%"]
    assert people_drawn(figure, "positive") == [50, 1]
    assert people_drawn(figure, "negative") == [949, 0]
    expect(figure.stage).to_contain_text("0.95 ill and 49.95 well")
    expect(figure.stage).to_contain_text("1 of 51, or 1.96%")
    figure.assert_python_agrees()


def test_changing_the_test_by_pointer_and_keyboard(show):
    figure = show("thousand-people")
    figure.drag(figure.slider("Prevalence"), 300)
    assert figure.numbers()[-1] == "95.00%"
    expect(figure.stage).to_contain_text("nobody has to be rounded")
    figure.slider("Sensitivity").press("ArrowLeft")
    figure.assert_python_agrees()
    figure.slider("Specificity").press("End")
    assert people_drawn(figure, "positive") == [0, 470]
    expect(figure.sentence).to_contain_text("probability 100.00%")
    figure.assert_python_agrees()


@pytest.mark.parametrize(
    ("path", "posterior"), [(None, "85.7%"), ("unsmoothed", "100.0%"), ("counted-twice", "96.0%")]
)
def test_each_opening_of_the_six_people(show, path, posterior):
    figure = show("naive-bayes-by-hand", path)
    assert figure.numbers()[-1] == posterior
    figure.assert_python_agrees()


def test_editing_the_people_by_pointer(show):
    figure = show("naive-bayes-by-hand")
    figure.choose("Three times")
    assert figure.numbers()[-1] == "99.0%"
    figure.click("Add a row")
    figure.click("Person 1, Poverty: Not poor")
    figure.click("Newcomer, Marital: Single")
    figure.click("Remove person 5")
    figure.assert_python_agrees()
    people = figure.run_python()[1]["people"]
    assert people["Poverty"].tolist() == [1, 0, 0, 1, 1, 0]
    figure.click("Start again")
    assert figure.numbers()[-1] == "85.7%"


@pytest.mark.filterwarnings("ignore:Every class gets probability 0")
def test_erasing_both_classes_by_keyboard(show):
    figure = show("naive-bayes-by-hand")
    figure.slider("Smoothing").press("Home")
    expect(figure.sentence).to_contain_text("One zero has erased")
    figure.root.get_by_role("button", name="Remove person 6").press("Enter")
    expect(figure.root.get_by_role("button", name="Remove person 5")).to_be_focused()
    figure.page.keyboard.press("Enter")
    figure.page.keyboard.press("Enter")  # the last poor person stays
    figure.root.get_by_role("button", name="Newcomer, Marital").press("Space")
    assert figure.numbers()[-4:] == ["0", "0", "75.0%", "25.0%"]
    expect(figure.sentence).to_contain_text("the priors stand in")
    figure.assert_python_agrees()


def test_dragging_a_measurement_across_the_curves(show):
    figure = show("class-densities")
    figure.assert_python_agrees()
    figure.drag(figure.slider("Measurement"), 400)
    expect(figure.slider("Measurement")).to_have_attribute("aria-valuenow", "10")
    assert figure.numbers()[-1] == "100.0%"
    figure.assert_python_agrees()
    curve, shapes = figure.stage.locator(".wc-class-1 > .wc-curve"), set()
    for name in ["HbA1c", "Age", "Kernel"]:
        figure.choose(name)
        shapes.add(curve.get_attribute("d"))
    assert len(shapes) == 3
    figure.drag(figure.slider("Measurement"), -60)
    figure.assert_python_agrees()


def test_the_prior_leaves_the_densities_alone_by_keyboard(show):
    figure = show("class-densities")
    figure.slider("Measurement").press("ArrowLeft")
    expect(figure.sentence).to_contain_text("At HbA1c 6.7")
    before = figure.numbers()
    figure.slider("Prior").press("End")
    after = figure.numbers()
    assert (after[:2], after[2:4]) == (["0.01", "0.99"], before[2:4])
    assert after[-1] != before[-1]
    figure.assert_python_agrees()
