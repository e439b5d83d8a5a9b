"""Downloaded notebooks, the wheel that they install, and notebooks as pages."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.cells import write
from tests.tools import axe
from tests.tools.notebooks import download, run_all, text_of
from tests.tools.sites import ROOT
from whichclass_site.notebooks.wheel import WHEEL, student_wheel

DOCS = ROOT / "docs"
LABS = [file for file in DOCS.glob("*/*.md") if "\nwarm: true\n" in file.read_text()]
NOTEBOOKS = sorted(DOCS.glob("notebooks/*.ipynb"))
SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
LESSON = r"""---
warm: true
---

# Hours & <more>

The [[target]] is {{ hours }}, at \$5 or \$6. See [home](index.md), `[[kept]](index.md)` and $x_1$.

!!! tip "Take care"
    Of [[features|inputs]].

??? note page-only "About the tabs"
    Choose one.

=== "First"

    ```python run id=hours
    hours = 3
    ```

=== "Second"

    Hidden words.

    ```python run id=other namespace=other
    hours = 7
    ```

```python run id=typo error
print(huors)
```

```exercise id=double
prompt: Double `hours`.
setup: |
  hours = 100
  hours
starter: twice = hours * ...
solution: twice = hours * 2
probes:
  - twice
```

```check written id=why
question: Why?
model: The model answer.
```

```python run id=last
print("hours:", hours)
```
"""


def url_of(file):
    return f"{file.relative_to(DOCS).with_suffix('').as_posix()}/"


@pytest.fixture(scope="module")
def site(publish):
    return publish({"lab.md": LESSON})


@pytest.fixture
def lab(page, site):
    page.add_init_script(SAVE_DATA)
    page.goto(site.url + "lab/")
    return page


def test_an_untouched_lesson_is_plain_markdown_that_runs_to_the_end(lab, site, tmp_path):
    notebook = download(lab)
    prose = text_of(notebook, "markdown")
    assert "The target is 3, at <span>\\$</span>5" in prose
    assert f"[home]({site.url}), `[[kept]](index.md)` and $x_1$" in prose
    assert "> **Take care**\n> \n> Of inputs." in prose
    assert len(re.findall("^# ", prose, re.MULTILINE)) == 1
    for left_out in ["Choose one", "Hidden words", "model answer", "hours * 2", "hours = 7"]:
        assert left_out not in prose + text_of(notebook, "code")
    printed = run_all(notebook, tmp_path)
    assert "Stopped at line 3. NameError" in printed
    assert "Is there still a ... to fill in?" in printed
    assert printed.endswith("hours: 3\n")


def test_the_students_work_is_in_the_download(lab, tmp_path):
    write(lab.locator("#hours"), "hours = 4")
    write(lab.locator("#double"), "print('twice:', hours * 2)")
    lab.locator("#why textarea").fill("Because <b>more</b> is *better*.")
    lab.get_by_text("Second", exact=True).click()
    write(lab.locator("#other"), "print('apart')")
    lab.reload()
    notebook = download(lab)
    assert r"Because \<b\>more\</b\> is \*better\*." in text_of(notebook, "markdown")
    assert run_all(notebook, tmp_path).endswith("twice: 200\nhours: 4\napart\n")


def test_a_failed_download_says_so(new_context, site):
    page = new_context(service_workers="block").new_page()
    page.add_init_script(SAVE_DATA)
    page.route("**/*notebook-*.json", lambda route: route.abort())
    page.goto(site.url + "lab/")
    page.get_by_role("button", name="Download notebook").click()
    expect(page.get_by_text("That did not download")).to_be_visible()


@pytest.mark.parametrize("url", sorted(map(url_of, LABS + NOTEBOOKS)))
def test_every_download_runs_on_cpython(page, course, url, tmp_path):
    page.add_init_script(SAVE_DATA)
    page.goto(course.url + url)
    ids = "py-cell:not([data-namespace]), py-exercise"
    expect(page.locator(ids).locator(".wc-toolbar:empty")).to_have_count(0)
    on_page = page.locator(ids).evaluate_all("cells => cells.map(cell => cell.code)")
    notebook = download(page)
    assert [code for code in on_page if code not in text_of(notebook, "code")] == []
    prose = re.sub(r"(?s)(`+).+?\1", "", text_of(notebook, "markdown"))
    own_syntax = r"\{\{ |\[\[|%SITE%|\]\((?!http|#)|\{ \.|^ *(?:===|!!!|\?\?\?|@\w|</?div)"
    assert not re.findall(f".*(?:{own_syntax}).*", prose, re.MULTILINE)
    assert "NameError" not in run_all(notebook, tmp_path)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_notebook_pages_survive_instant_navigation_and_pass_axe(new_context, course, scheme, width):
    page = new_context(color_scheme=scheme, viewport={"width": width, "height": 900}).new_page()
    page.goto(course.url, wait_until="networkidle")
    page.evaluate("window.stayed = true")
    for url in map(url_of, NOTEBOOKS):
        page.locator(f".md-nav--primary a[href$='/{url}']").first.evaluate("link => link.click()")
        page.wait_for_selector(f"#wc-page[data-url='{url}']", state="attached")
        expect(page.locator(".wc-notebook-cell [data-output]").first).to_be_visible()
        assert page.locator("h1").inner_text().strip("¶\n ") in download(page).cells[0].source
        assert not axe.violations(page)
        assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
    assert page.evaluate("window.stayed")


@pytest.mark.slow
def test_the_notebooks_own_line_installs_the_served_wheel_and_its_updates(lab, site, tmp_path):
    notebook = download(lab)
    [line] = re.findall(r"%pip .*", notebook.cells[1].source)
    assert f"whichclass[labs] @ {site.url}{WHEEL}" in line
    python = tmp_path / "venv/bin/python"
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    options = {"cwd": tmp_path, "env": clean | {"PIP_NO_CACHE_DIR": "1"}, "text": True}

    def ipython(code):
        command = [python, "-m", "IPython", f"--ipython-dir={tmp_path}", "-c", code]
        return subprocess.check_output(command, **options)

    subprocess.check_call([sys.executable, "-m", "venv", tmp_path / "venv"])
    subprocess.check_call([python, "-m", "pip", "install", "--quiet", "ipython"], **options)
    use = """
import whichclass as wc
wc.write_table(wc.load("gym"), "gym.xlsx")
wc.write_table(wc.read_table("gym.xlsx"), "gym.csv")
gym = wc.read_table("gym.csv")
wc.roc(gym["Enroll"], gym["Hours"]).plot()
print(gym.shape)"""
    assert "(1000, 5)" in ipython(notebook.cells[1].source + use)

    (tmp_path / "data").mkdir()
    (tmp_path / "data/plants.csv").write_text("Height\n12\n15\n")
    (tmp_path / "data/datasets.toml").touch()
    (site.root / WHEEL).write_bytes(student_wheel(tmp_path).read_bytes())
    assert "(2, 1)" in ipython(f"{line}\nimport whichclass as wc\nprint(wc.load('plants').shape)")
