from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import saved_work
from tests.tools import chromium
from tests.tools.sites import ROOT, make_project, published

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    return chromium.launch(playwright)


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """The real course, served under a sub-path: open `course.url + "labs/knn/"`."""
    with published(ROOT, tmp_path_factory.mktemp("course")) as server:
        yield server


@pytest.fixture(scope="session")
def publish(tmp_path_factory):
    """Call with {path: Markdown} to build and serve a small site of the test's own."""
    with ExitStack() as servers:

        def publish(pages, settings="", **link):
            project = make_project(tmp_path_factory.mktemp("project"), pages, settings)
            return servers.enter_context(published(project, project / "site", **link))

        yield publish


@pytest.fixture(scope="session")
def small_course(publish):
    """Two lessons, with the glossary, review, progress and report pages."""
    return publish(saved_work.PAGES)


@pytest.fixture
def new_context(browser):
    """Makes browser profiles. An uncaught error or a request to another host fails the test."""
    faults = []

    def note_outside(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(f"outside request: {request.url}")

    with ExitStack() as contexts:

        def new_context(**options):
            context = contexts.enter_context(browser.new_context(**options))
            context.set_default_timeout(60_000)
            context.on("weberror", lambda event: faults.append(event.error.stack))
            context.on("request", note_outside)
            return context

        yield new_context
    assert not faults


@pytest.fixture
def page(new_context):
    return new_context(viewport={"width": 1280, "height": 900}).new_page()
