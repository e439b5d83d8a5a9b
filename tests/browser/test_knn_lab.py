from playwright.sync_api import expect
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import whichclass as wc
from tests.browser.cells import code_of, run, shown


def test_the_lab_gives_what_the_page_showed_and_another_k_gives_another_answer(page, course):
    page.goto(course.url + "labs/knn/")
    cells = page.locator("py-cell:not([data-namespace])").all()
    before = [shown(cell) for cell in cells]
    page.get_by_role("button", name="Run all").click()
    expect(cells[-1]).to_have_attribute("data-state", "done")
    assert [cell.get_attribute("data-state") for cell in cells] == ["done"] * len(cells)
    assert [shown(cell) for cell in cells] == before
    assert page.locator("py-cell img[src^='data:']").count() >= 3

    fit = page.locator("#fit")
    matrix = page.locator("py-cell:not([data-namespace])", has_text="Confusion matrix").first
    earlier = shown(matrix)
    run(fit, code_of(fit).replace('search.best_params["k"]', "1"))
    result = run(matrix)

    features = ["Age", "Income", "Hours"]
    train, valid = wc.split(wc.load("gym"), stratify="Enroll", train_size=0.6, seed=1)
    peer = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
    right = peer.fit(train[features], train["Enroll"]).predict(valid[features]) == valid["Enroll"]
    expect(result).to_contain_text(f"{right.sum()} of {len(valid)} rows right")
    assert shown(matrix) != earlier


def test_the_lab_can_be_finished_by_keyboard_alone(page, course):
    """Tab reaches every cell, exercise and check in turn, and never gets stuck."""
    page.goto(course.url + "labs/knn/", wait_until="networkidle")
    widgets = "py-cell:not([data-namespace]), py-exercise, quick-check"
    waiting = set(page.locator(widgets).evaluate_all("all => all.map((each) => each.dataset.id)"))
    focus = f"""() => {{
        const focused = document.activeElement, widget = focused.closest({widgets!r});
        return [widget?.localName, widget?.dataset.id, !!focused.closest(".wc-code")];
    }}"""
    for _ in range(800):
        page.keyboard.press("Tab")
        tag, name, is_in_editor = page.evaluate(focus)
        widget = page.locator(f"{tag}[data-id='{name}']")
        if name not in waiting or (tag != "quick-check" and not is_in_editor):
            continue
        if tag == "py-cell":
            page.keyboard.press("Shift+Enter")
            expect(widget).to_have_attribute("data-state", "done")
        elif tag == "py-exercise":
            page.keyboard.press("Control+A")
            page.keyboard.insert_text(widget.locator("[data-solution] pre").text_content())
            for key in ["Escape", "Tab", "Tab", "Enter"]:  # past Run, to Check
                page.keyboard.press(key)
            expect(widget).to_contain_text("passes every check")
        waiting.remove(name)
        if not waiting:
            break
    assert not waiting
