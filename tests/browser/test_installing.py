"""A maintainer's routes, outside the checkout: install, copy, add to, and publish the course."""

import os
import re
import subprocess
import sys
import textwrap
import time
import urllib.request

import pytest
from playwright.sync_api import expect

from tests.browser.cells import run
from tests.tools.pages_server import free_port, serve
from tests.tools.programs import program
from tests.tools.sites import ROOT
from whichclass_site.template import copy_project

pytestmark = pytest.mark.slow
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
AUTHOR = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]


def call(*command, cwd=None, **variables):
    done = subprocess.run(command, cwd=cwd, env=CLEAN | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def commit_all(folder):
    call("git", "init", "-q", cwd=folder)
    call("git", "add", "-A", cwd=folder)
    call("git", *AUTHOR, "commit", "-qm", "The course", cwd=folder)


def installed_files(environment):
    [package] = environment.glob("lib/*/site-packages")
    files = (file for file in package.glob("whichclass*/**/*") if file.is_file())
    return {file: file.stat().st_mtime_ns for file in files}


def serves_a_lab(command, cwd):
    port = free_port()
    options = {"cwd": cwd, "env": CLEAN, "start_new_session": True}
    with subprocess.Popen([command, "serve", "--port", str(port)], **options) as server:
        try:
            while server.poll() is None:
                try:
                    return (
                        b"<py-cell"
                        in urllib.request.urlopen(f"http://127.0.0.1:{port}/labs/knn/").read()
                    )
                except OSError:
                    time.sleep(1)
        finally:
            os.killpg(server.pid, 15)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_a_clean_install_fits_models_and_gives_the_whole_course(route, tmp_path):
    copy_project(tmp_path / "source")
    commit_all(tmp_path / "source")
    call(sys.executable, "-m", "venv", tmp_path / "env")
    pip, python, command = (tmp_path / "env/bin" / name for name in ["pip", "python", "whichclass"])
    address = f"git+file://localhost{tmp_path / 'source'}"
    if route == "wheel":
        call(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, tmp_path / "source")
        address = next(tmp_path.glob("*.whl")).as_uri()

    call(pip, "install", f"whichclass @ {address}")
    assert sorted(re.findall(r"(?m)^\w+", call(pip, "freeze"))) == ["numpy", "whichclass"]
    fit = "import whichclass as wc; print(wc.KNN(1).fit([[1], [5]], ['a', 'b']).predict([[4]]))"
    assert call(python, "-c", fit) == "['b']\n"
    refused = subprocess.run([command, "build"], cwd=tmp_path, env=CLEAN, capture_output=True)
    assert b'needs the "site" extra' in refused.stderr

    call(pip, "install", f"whichclass[site] @ {address}")
    assert call(python, "-c", "import whichclass as wc; print(len(wc.load('gym')))") == "1000\n"
    before = installed_files(tmp_path / "env")
    call(command, "build", cwd=tmp_path)
    assert "<py-cell" in (tmp_path / "site/labs/naive-bayes/index.html").read_text()
    assert serves_a_lab(command, tmp_path)
    call(command, "new", "mine", cwd=tmp_path)
    commit_all(tmp_path / "mine")
    trees = [call("git", "ls-tree", "-r", "HEAD", cwd=tmp_path / to) for to in ["source", "mine"]]
    assert trees[0] == trees[1]
    assert installed_files(tmp_path / "env") == before


def test_the_manuals_lesson_can_be_added_and_published_with_gh_deploy(page, tmp_path):
    project, remote, pages = tmp_path / "course", tmp_path / "remote.git", tmp_path / "pages"
    copy_project(project)
    manual = (project / "docs/manual/authoring.md").read_text()
    for path, fence in [("data/plants.csv", "```"), ("docs/plants.md", "````")]:
        body = re.search(rf"(?s)    {fence}\w+\n(.*?)\n    {fence}\n", manual)[1]
        (project / path).write_text(textwrap.dedent(body) + "\n")
    settings = project / "mkdocs.yml"
    settings.write_text(settings.read_text().replace("nav:\n", "nav:\n  - plants.md\n"))
    commit_all(project)
    call("git", "init", "-q", "--bare", remote)
    call("git", "remote", "add", "origin", remote, cwd=project)

    with serve(pages, prefix="/my-course/") as server:
        identity = {
            f"GIT_{who}_{what}": "test"
            for who in ["AUTHOR", "COMMITTER"]
            for what in ["NAME", "EMAIL"]
        }
        variables = {"SITE_URL": server.url, "PYTHONPATH": str(project / "pycode"), **identity}
        call(sys.executable, "-m", "mkdocs", "gh-deploy", cwd=project, **variables)
        call("git", "clone", "-q", "--branch", "gh-pages", remote, pages)

        page.goto(server.url + "plants/")
        expect(page.get_by_text("Of these 4 plants")).to_be_visible()
        expect(run(page.locator("#load"))).to_contain_text("Leaves")
        page.goto(server.url + "labs/knn/")
        page.get_by_role("button", name="Run all").click()
        last = page.locator("py-cell:not([data-namespace])").last
        expect(last).to_have_attribute("data-state", "done")


def test_the_workflow_passes_actionlint():
    assert call(program("actionlint", "actionlint"), ROOT / ".github/workflows/pages.yml") == ""


def test_a_wheel_compiled_by_pyodide_build_is_imported_in_a_cell(page, publish, tmp_path):
    call(program("python3.14", "python=3.14"), "-m", "venv", tmp_path / "env")
    pip = tmp_path / "env/bin/pip"
    call(pip, "install", f"{ROOT}[wheels]")
    platform = ["--only-binary=:all:", "--platform", "pyemscripten_2026_0_wasm32"]
    call(pip, "download", "--no-deps", "--dest", tmp_path, *platform, "contourpy")
    call(tmp_path / "env/bin/pyodide", "py-compile", *tmp_path.glob("*.whl"), cwd=tmp_path)
    [wheel] = tmp_path.glob("*.whl")

    lesson = {"a.md": "```python run id=a\n1\n```"}
    site = publish(lesson, f"plugins: [{{whichclass: {{wheels: [{wheel}]}}}}]")
    page.goto(site.url + "a/")
    code = "import contourpy as c\nlines = c.contour_generator(z=[[0, 1]] * 2).lines(0.5)\n"
    code += "c.__file__[-4:], len(lines)"
    expect(run(page.locator("#a"), code)).to_have_text("('.pyc', 1)")
