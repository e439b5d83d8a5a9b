import json
import re
import shutil
import subprocess
import sys

import pytest
from markdown import markdown

from whichclass_site.authoring.extension import LessonExtension
from whichclass_site.authoring.page import Page
from whichclass_site.blocks.figure import figure_names, load_figure
from whichclass_site.course import Course
from whichclass_site.errors import AuthoringError


def render(text, root):
    page = Page(Course(root), "docs/knn/k.md", "knn/k/")
    return markdown(text, extensions=[LessonExtension(page)]), page.course


def test_a_figure_has_its_words_in_the_page_and_its_data_in_a_file(root):
    html, course = render("@figure folds", root)
    assert "<figcaption>Cross-validation deals 200 simulated visitors" in html
    source = re.search(r'data-source="\.\./\.\./(.+?)"', html)[1]
    assert len(json.loads(course.generated[source])["runs"][0]["folds"]) == 10


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("@figure neighbors", "unknown figure 'neighbors'. Did you mean 'neighbours'?"),
        ("@figure", "@figure needs a name. Known: budget-game, "),
        ("@figure name=folds", "unknown figure 'name=folds'"),
        ("@figure folds k=3", "unknown option 'k'"),
        ("@figure folds opening=late", "unknown opening 'late'"),
        ("@figure _gym", "unknown figure '_gym'"),
        ("```figure folds\nA caption\n```", "a figure has no body"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(root, line, problem):
    with pytest.raises(AuthoringError, match=re.escape(f"docs/knn/k.md:3: {problem}")):
        render(f"# Title\n\n{line}", root)


def test_every_figure_has_both_halves_and_is_in_the_manual(root):
    scripts = (root / "overrides/web/figures").glob("*.figure.ts")
    assert sorted(path.name.removesuffix(".figure.ts") for path in scripts) == figure_names()
    manual = (root / "docs/manual/figures.md").read_text()
    assert [name for name in figure_names() if f"`{name}`" not in manual] == []


def test_a_cached_figure_imports_no_slow_library(root):
    load_figure("sigmoid", root)
    code = """import pathlib, sys
from whichclass_site.blocks.figure import load_figure
load_figure("sigmoid", pathlib.Path.cwd())
print(sorted({"matplotlib", "pandas"} & set(sys.modules)))"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True) == "[]\n"


def test_a_changed_data_set_rebuilds_the_figure(root, tmp_path, monkeypatch):
    monkeypatch.setenv("WHICHCLASS_CACHE", str(tmp_path / "cache"))
    shutil.copytree(root / "data", tmp_path / "data")

    def builds_so_far():
        load_figure("neighbours", tmp_path)
        return len(list(tmp_path.glob("cache/figures/*.json")))

    assert [builds_so_far(), builds_so_far()] == [1, 1]
    (tmp_path / "data/gym.csv").write_text("changed")
    assert builds_so_far() == 2
