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
