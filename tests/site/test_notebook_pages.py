"""A notebook that an instructor drops in, and the wheel that the site serves."""

import json
import re
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.tools.sites import build, make_project
from whichclass_site.notebooks.pages import list_in_nav
from whichclass_site.notebooks.wheel import student_wheel

PROSE = r"""# My `own_notes`

It costs \$5 or \$6, and {{ this }} [[stays]]. So $a_1 < b_1$, but `$c$`. Go [home](../index.md).
- A list with no gap above

## The $k$ rule

$$\frac{1}{2}$$

![A photo](https://elsewhere.invalid/photo.png)
<script src="https://elsewhere.invalid/a.js"></script>

```mermaid
graph LR; A-->B
```
"""
CODE = """import sys, uuid
import matplotlib.pyplot as plt
from IPython.display import HTML, Math

print(sys.executable, open("beside.txt").read(), uuid.uuid4())
open("made.txt", "w").close()
display(HTML('<script src="https://elsewhere.invalid/b.js"></script>'), Math("x < 2"))
plt.plot([1, 2])
plt.title("Rising");"""


def notebook(*cells):
    kernel = {"name": "not-installed", "display_name": "Mine", "language": "python"}
    return nbformat.writes(new_notebook(cells=list(cells), metadata={"kernelspec": kernel}))


def test_a_dropped_in_notebook_becomes_a_page_and_prose_edits_do_not_run_it(tmp_path, monkeypatch):
    kernel = tmp_path / "jupyter/kernels/python3"
    kernel.mkdir(parents=True)
    (kernel / "kernel.json").write_text(json.dumps({"argv": ["false"], "display_name": "Broken"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))

    def built(prose):
        cells = [new_markdown_cell(prose), new_code_cell(CODE), new_code_cell("")]
        files = {"notebooks/mine.ipynb": notebook(*cells), "notebooks/beside.txt": "was read"}
        build(make_project(tmp_path, files), tmp_path / "site")
        html = (tmp_path / "site/notebooks/mine/index.html").read_text()
        return BeautifulSoup(html, "html.parser").article

    page = built(PROSE)
    assert page.h1.text.startswith("My own_notes")
    assert "It costs $5 or $6, and {{ this }} [[stays]]." in page.text
    formulas = [formula.text for formula in page.select(".katex annotation")]
    assert formulas == ["a_1 < b_1", "k", r"\frac{1}{2}", r"\displaystyle x < 2"]
    assert page.find("a", string="home")["href"] == "../../"
    assert page.find("a", string="A photo") and page.find("li")
    assert not page.select("[src*=elsewhere], .mermaid, style")
    assert page.select_one("img.wc-plot")["alt"] == "Chart. Rising."
    assert "was read" in page.select_one(".wc-stdout").text
    assert not (tmp_path / "docs/notebooks/made.txt").exists()

    again = built(f"{PROSE}\nMore words.")
    assert "More words." in again.text
    assert again.select_one(".wc-stdout").text == page.select_one(".wc-stdout").text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (notebook(new_markdown_cell("# A"), new_code_cell("1 / 0")), "cell 2: .*ZeroDivisionError"),
        (notebook(new_markdown_cell("[A](gone.md)")), "the link to 'gone.md' leads to no file"),
        ("Not JSON", "this is not a notebook"),
    ],
    ids=["error", "link", "damaged"],
)
def test_a_fault_fails_the_build_and_names_the_notebook(tmp_path, content, message):
    project = make_project(tmp_path, {"notebooks/bad.ipynb": content})
    done = build(project, tmp_path / "site", check=False)
    assert done.returncode != 0
    assert re.search(f"docs/notebooks/bad.ipynb: {message}", done.stdout + done.stderr, re.DOTALL)


def test_an_unlisted_notebook_follows_the_listed_ones():
    nav = ["index.md", {"Reference": [{"Named": "b.ipynb"}, "data.md"]}]
    list_in_nav(nav, ["a.ipynb", "b.ipynb"])
    assert nav == ["index.md", {"Reference": [{"Named": "b.ipynb"}, "a.ipynb", "data.md"]}]


def test_the_wheel_is_reproducible_and_holds_only_the_library_and_data(root, tmp_path, monkeypatch):
    wheel = student_wheel(root)
    monkeypatch.setenv("WHICHCLASS_CACHE", str(tmp_path))
    assert student_wheel(root) != wheel
    assert student_wheel(root).read_bytes() == wheel.read_bytes()
    names = [name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name]
    assert {name.partition("/")[0] for name in names} == {"whichclass"}
    assert "whichclass/data/gym.csv" in names and "whichclass/data/prepare.py" not in names
