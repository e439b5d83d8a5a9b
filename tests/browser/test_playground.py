"""From a student's own file to a downloaded result, in real Pyodide."""

import io

import pandas as pd
import pytest
from playwright.sync_api import expect

import whichclass as wc
from tests.browser.cells import button, code_of, output, run, write
from tests.tools import notebooks
from tests.tools.axe import violations
from tests.tools.sites import ROOT

LAB = """---
warm: true
---
# Lab

```python run id=save
print("the author's", file=open("answers.txt", "w"), flush=True)
open("unasked.txt", "w").close()
```
"""
ODD = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def site(publish):
    return publish({"playground.md": (ROOT / "docs/playground.md").read_text(), "lab.md": LAB})


@pytest.fixture
def playground(page, site):
    page.goto(site.url + "playground/")
    return page


def homework():
    gym = wc.load("gym").head(200).assign(**{ODD: ["Day", "Night"] * 100}).astype(object)
    gym.loc[3, "Age"], gym.loc[5, "Hours"], gym.loc[6, ODD] = "unknown", None, "DAY"
    new = wc.load("gym_new").assign(**{ODD: ["day", "Dawn"] * 10, "Memo": "+1+1"})
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        gym.to_excel(book, sheet_name="Data", index=False)
        new.iloc[:, ::-1].to_excel(book, sheet_name="Score", index=False)
    return file.getvalue()


def step(page, number):
    return page.locator(".wc-form-step").nth(number - 1)


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    step(page, 1).get_by_label("Choose a file").set_input_files(file)


def build(page):
    button(page, "Write and run the code").click()
    expect(page.locator(".wc-cell-bar .wc-status")).to_have_text("Every cell has run")


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path()


def add_cell(page, code):
    button(page, "Add a cell").click()
    cell = page.locator("py-cell").last
    write(cell, code)
    return cell


def codes(page, count):
    expect(page.locator("py-cell")).to_have_count(count)
    return [code_of(cell) for cell in page.locator("py-cell").all()]


def test_from_a_workbook_to_scored_records(playground, tmp_path):
    page = playground
    assert not violations(page)
    upload(page, "homework.xlsx", homework())
    button(page, "Read 'Data'").click()
    button(page, "Count it as missing").click()
    expect(step(page, 1)).to_contain_text("200 rows and 6 columns")
    expect(step(page, 1).locator(".wc-notes")).to_contain_text("'DAY'")
    expect(page.get_by_role("columnheader", name="Hours")).to_contain_text("number 1 missing")
    page.get_by_label("Target").select_option("Enroll")
    expect(page.get_by_role("checkbox", name="Member")).not_to_be_checked()
    expect(page.get_by_role("checkbox", name=ODD)).to_be_checked()
    page.get_by_role("radio", name="k-nearest").check()
    button(page, "Score the sheet “Score”").click()
    expect(step(page, 4)).to_contain_text("median")
    build(page)
    expect(page.locator("py-cell img.wc-plot")).to_have_count(2)
    expect(page.locator("wc-playground img:not(.wc-plot)")).to_have_count(0)
    assert not violations(page)
    page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
    page.wait_for_timeout(500)  # colours fade
    assert not violations(page)

    before = codes(page, 11)
    page.reload()
    assert codes(page, 11) == before
    scored = pd.read_excel(downloaded(page, "Download homework-scored.xlsx"))
    given = pd.read_excel(io.BytesIO(homework()), "Score")
    pd.testing.assert_frame_equal(scored[list(given)], given)
    assert scored["Score"].between(0, 1).all()
    assert set(scored["Predicted"]) == {0, 1}
    assert scored["Note"].notna().tolist() == [False, True] * 10

    notebook = notebooks.download(page)
    assert [cell.source for cell in notebook.cells if cell.cell_type == "code"][1:] == before
    (tmp_path / "homework.xlsx").write_bytes(homework())
    notebooks.run_all(notebook, tmp_path)
    pd.testing.assert_frame_equal(pd.read_excel(tmp_path / "homework-scored.xlsx"), scored)

    edited = page.locator("py-cell").nth(1)
    write(edited, before[1].replace("seed=1", "seed=2"))
    page.get_by_role("radio", name="Naive Bayes").check()
    build(page)
    assert "NaiveBayes" in codes(page, 11)[3]
    page.reload()
    button(page, "Undo").click()
    assert "seed=2" in codes(page, 11)[1]


def test_files_outlast_stop_and_reach_lessons_but_a_rehearsal_leaves_none(playground, site):
    page = playground
    assert page.evaluate("indexedDB.databases()") == []
    cell = add_cell(page, 'with open("answers.txt", "w") as f: f.write("mine")\nwhile True: pass')
    button(cell, "Run").click()
    assert downloaded(page, "Download answers.txt").read_text() == "mine"
    button(page, "Stop all").click()
    expect(run(cell, 'open("answers.txt").read()')).to_have_text("'mine'")

    page.add_init_script("""
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message) {
          window.rehearsed ||= /rehearsal/.test(message.job?.args.namespace);
          post.call(this, message);
        }""")
    page.goto(site.url + "lab/")
    page.wait_for_function("window.rehearsed")
    cell = page.locator("py-cell")
    run(cell, 'import os\nos.listdir(), open("answers.txt").read()')
    expect(output(cell)).to_have_text("(['answers.txt'], 'mine')")
    run(cell, 'os.rename("answers.txt", "final.txt")')
    assert downloaded(page, "Download final.txt").read_text() == "mine"

    page.locator(".md-nav--primary").get_by_role("link", name="Playground").click()
    expect(page.locator(".wc-file-list strong")).to_have_text(["final.txt"])
    button(page, "Remove final.txt").click()
    expect(page.locator(".wc-file-list")).to_have_count(0)
    button(page, "Undo removing final.txt").click()
    assert downloaded(page, "Download the file final.txt").read_text() == "mine"


def test_uploads_are_refused_renamed_or_pasted(playground, tmp_path):
    page = playground
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(150_000_000)
    step(page, 1).get_by_label("Choose a file").set_input_files(tmp_path / "huge.csv")
    expect(step(page, 1)).to_contain_text("it is 150 MB, and the limit is 100 MB")
    dragged = page.evaluate_handle("new DataTransfer()")
    dragged.evaluate("data => data.items.add(new File(['%PDF-1.4'], 'a.csv'))")
    page.locator(".wc-drop").dispatch_event("drop", {"dataTransfer": dragged})
    expect(step(page, 1)).to_contain_text("This file is a PDF")
    upload(page, "a.csv", b"x,y\n1,a\n2,b\n")
    expect(step(page, 1)).to_contain_text("this one is called a (2).csv")
    expect(step(page, 1)).to_contain_text("2 rows and 2 columns")
    button(step(page, 1), "Paste cells").click()
    page.get_by_label("Copy the cells").fill("Age\tBuys\n30\tYes\n40\tNo\n50\tNo")
    button(page, "Use these cells").click()
    page.get_by_label("Target").select_option("Age")
    expect(step(page, 4)).to_contain_text("Choose the positive class")
    expect(page.locator(".wc-file-list strong")).to_have_text(["a (2).csv", "a.csv", "pasted.tsv"])


def test_reading_a_long_table_shows_progress_and_can_be_stopped(playground):
    page = playground
    page.get_by_label("Table to learn from").select_option("course:iris")
    expect(step(page, 1)).to_contain_text("150 rows")
    upload(page, "long.csv", b"x,y\n" + b"".join(b"%d.5,a\n" % n for n in range(500_000)))
    expect(step(page, 1).get_by_role("progressbar")).to_be_visible()
    button(step(page, 1), "Stop").click()
    button(page, "Try again").click()
    expect(step(page, 1)).to_contain_text("500,000 rows")


def test_a_file_that_cannot_be_stored_still_works_and_says_so(page, site):
    page.add_init_script("""IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError") }""")
    page.goto(site.url + "playground/")
    upload(page, "a.csv", b"x,y\n1,a\n2,b\n")
    expect(step(page, 1)).to_contain_text("storage is full or blocked")
    expect(step(page, 1)).to_contain_text("2 rows and 2 columns")


def test_two_tabs_add_move_and_delete_cells(playground):
    page, other = playground, playground.context.new_page()
    other.goto(page.url)
    add_cell(page, "a = 1")
    codes(other, 1)
    add_cell(other, "b = 2")
    other.close()
    expect(page.locator("py-cell").last).to_contain_text("b = 2")
    button(page, "Move cell 2 up").click()
    expect(button(page, "Move cell 1 up")).to_be_focused()
    assert codes(page, 2) == ["b = 2", "a = 1"]
    button(page, "Delete cell 1").click()
    assert codes(page, 1) == ["a = 1"]
    button(page, "Undo").click()
    page.reload()
    assert codes(page, 2) == ["b = 2", "a = 1"]
