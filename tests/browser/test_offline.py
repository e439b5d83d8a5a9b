import re
import shutil
import subprocess
import sys
import urllib.request

import pytest
from playwright.sync_api import expect

from tests.browser.cells import code_of, output, run, wait_until, write
from tests.tools.pages_server import Handler, free_port
from tests.tools.sites import build, make_project, published

CHECK = """
```check choice id=sum
question: What is 1 + 1?
options:
  - right: Two
    why: It is.
  - wrong: Three
    why: It is not.
```
"""
PAGES = {
    "first.md": "# First edition\n\n```python run id=one\n1 + 1\n```\n\n[Onwards](second.md)",
    "second.md": "# Second\n\n```python run id=two\n2 + 2\n```\n" + CHECK,
    "offline.md": "# Offline\n\n@offline",
}


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path, PAGES)


@pytest.fixture
def site(project):
    with published(project, project / "site") as server:
        yield server


def go_offline(page, monkeypatch):
    """The server hangs up on everything, and the browser's ordinary cache is emptied."""
    monkeypatch.setattr(Handler, "do_GET", lambda self: setattr(self, "close_connection", True))
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def kept(page):
    return page.evaluate(
        """async () => (await Promise.all((await caches.keys()).map(async (name) =>
            (await (await caches.open(name)).keys()).map((request) => request.url)))).flat()"""
    )


def test_a_visited_page_and_its_python_work_offline(page, site, monkeypatch):
    page.goto(site.url + "first/")
    run(page.locator("#one"), "3 + 3")
    used = {path for path, _ in site.sent if "service-worker" not in path and "logo" not in path}
    wait_until(lambda: all(any(url.endswith(path) for url in kept(page)) for path in used))
    go_offline(page, monkeypatch)
    page.reload()
    expect(run(page.locator("#one"))).to_have_text("6")
    page.goto(site.url + "second/")
    expect(page.get_by_role("heading")).to_have_text("You are offline")


def test_the_download_works_offline_and_survives_a_republish(page, site, project, monkeypatch):
    page.goto(site.url + "offline/")
    expect(page.get_by_text(re.compile(r"\d MB to download"))).to_be_visible()
    page.get_by_role("button", name="Download for offline").click()
    expect(page.get_by_text("ready to use offline")).to_be_visible(timeout=180_000)
    page.goto(site.url + "first/")
    write(page.locator("#one"), "'my edit'")

    # The second build changes a lesson, adds one, and changes the scripts.
    (project / "overrides").unlink()
    shutil.copytree(project.joinpath("data").resolve().parent / "overrides", project / "overrides")
    with (project / "overrides/web/main.ts").open("a") as script:
        script.write('document.documentElement.dataset.edition = "2";')
    (project / "docs/first.md").write_text(PAGES["first.md"].replace("First edition", "Revised"))
    (project / "docs/third.md").write_text("# Added later")
    old_script = page.locator("script[type=module]").get_attribute("src").rpartition("/")[2]
    build(project, project / "site", site.url)
    site.sent.clear()

    page.get_by_role("link", name="Onwards").click()  # the open tab must drop its old scripts
    expect(page.locator("html")).to_have_attribute("data-edition", "2")
    page.goto(site.url + "first/")
    expect(page.locator("h1")).to_contain_text("Revised")
    expect(run(page.locator("#one"))).to_have_text("'my edit'")
    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update())")
    wait_until(lambda: not any(url.endswith(old_script) for url in kept(page)))
    assert not [path for path, _ in site.sent if path.endswith(".zst")]

    go_offline(page, monkeypatch)
    page.goto(site.url + "third/")
    expect(page.locator("h1")).to_contain_text("Added later")
    page.goto(site.url + "first/")
    expect(page.locator("h1")).to_contain_text("Revised")
    assert code_of(page.locator("#one[data-stale]")) == "'my edit'"
    page.goto(site.url + "second/")
    run(page.locator("#two"), "import numpy.fft, graphlib\nnumpy.fft.fft([1, 1]).real.tolist()")
    expect(output(page.locator("#two"))).to_have_text("[2.0, 0.0]")
    page.get_by_label("Two", exact=True).check()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("It is.", exact=True).first).to_be_visible()


def test_mkdocs_serve_shows_an_edit_and_installs_no_service_worker(page, project):
    address = f"127.0.0.1:{free_port()}"

    def is_serving(text):
        try:
            return text in urllib.request.urlopen(f"http://{address}/first/").read().decode()
        except OSError:
            return False

    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "--dev-addr", address]
    with subprocess.Popen(command, cwd=project) as server:
        try:
            wait_until(lambda: is_serving("First edition"))
            page.goto(f"http://{address}/first/")
            expect(run(page.locator("#one"), "3 + 3")).to_have_text("6")
            (project / "docs/first.md").write_text("# Revised")
            expect(page.locator("h1")).to_contain_text("Revised")
            assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        finally:
            server.terminate()
