import base64
import io
import re

import pytest
from markdown import Markdown
from PIL import Image

from tests.site.practice import render
from tests.tools.sites import build, make_project
from whichclass_site.authoring.extension import LessonExtension
from whichclass_site.authoring.page import Page
from whichclass_site.blocks.code import output_html
from whichclass_site.course import Course
from whichclass_site.errors import AuthoringError


def cell(code, options="id=a"):
    return f"```python run {options}\n{code}\n```\n"


def test_a_cell_holds_its_code_and_output_as_text():
    html, page = render(cell("print('<b>')\n1 + 1"))
    assert "&lt;b&gt;\n</pre>" in html and ">2</pre>" in html
    assert "<b>" not in html
    assert [item.id for item in page.items] == ["a"]


def test_values_are_filled_in_prose_but_not_in_code():
    source = "Half is {{ x / 2:.1f }}, not `{{ x }}`.\n\n" + cell("x = 3\n'{{ x }}'")
    html, _ = render(source + "\n```python facts\ny = x + 1\n```\n\nThen {{ y }}.")
    assert "Half is 1.5, not <code>{{ x }}</code>" in html and "Then 4." in html
    assert "y = x" not in html


def test_a_figure_becomes_a_smaller_file_with_the_same_pixels(root):
    picture, png = Image.radial_gradient("L").convert("RGB"), io.BytesIO()
    picture.save(png, "png", compress_level=3)
    image = f'<img src="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}">'
    page = Page(Course(root))
    html = output_html({"outputs": [{"kind": "html", "content": image}]}, page)
    [(url, content)] = page.course.generated.items()
    assert url in html and len(content) < png.tell() / 2
    assert Image.open(io.BytesIO(content)).tobytes() == picture.tobytes()


def test_input_answers_and_a_cell_that_is_meant_to_fail():
    html, _ = render(cell("input() + input()", 'id=a input="x y|z"') + cell("1 / 0", "id=b error"))
    assert "x yz" in html and "ZeroDivisionError" in html


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\n" + cell("1", ""), "page.md:2: this block needs an id"),
        (cell("1") + cell("2"), "page.md:4: id 'a' is already used on line 1"),
        (cell("1", "id=a eror"), "page.md:1: unknown option 'eror'. Did you mean 'error'?"),
        ("```python rnu id=a\n1\n```", "page.md:1: unknown block 'rnu'. Did you mean 'run'?"),
        ("text\n\n```chekc id=a\n```", "page.md:3: unknown block 'chekc'"),
        ("```python run id=a\n1", "page.md:1: this ``` is never closed"),
    ],
)
def test_an_authoring_mistake_names_its_line(source, message):
    with pytest.raises(AuthoringError, match=re.escape(message)):
        render(source)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (cell("1", "id=a error"), "page.md:1: this cell is marked to fail, but ran"),
        ("One\n\n{{ nothing }}", "page.md:3: {{ nothing }}: NameError"),
        ("One\n\n$\\frac{1$", "page.md:3: KaTeX parse error"),
        ("```python facts\nx = 1\n```\n" + cell("x"), "page.md:5: NameError"),
    ],
)
def test_a_failure_in_pyodide_or_katex_names_its_line(root, source, message):
    markdown = Markdown(
        extensions=["pymdownx.arithmatex", LessonExtension(Page(Course(root)))],
        extension_configs={"pymdownx.arithmatex": {"generic": True}},
    )
    with pytest.raises(AuthoringError, match=re.escape(message)):
        markdown.convert(source)


def test_a_failing_cell_stops_the_build_with_its_file_and_line(tmp_path):
    lesson = "---\ndescription: x\n---\n\n# Title\n\n" + cell("1\n1 / 0")
    done = build(make_project(tmp_path, {"bad.md": lesson}), tmp_path / "site", check=False)
    assert done.returncode != 0
    assert "docs/bad.md:9: ZeroDivisionError" in done.stdout + done.stderr
    assert "Traceback" not in done.stderr
