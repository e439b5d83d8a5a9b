"""The MkDocs plugin: the only module that knows about MkDocs."""

import os
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.structure.toc import TableOfContents
from mkdocs.utils.meta import get_data

from whichclass_site.authoring.extension import LessonExtension
from whichclass_site.authoring.lesson import Lesson
from whichclass_site.authoring.page import Page, plain_text
from whichclass_site.cache import digest
from whichclass_site.catalogue import note_moves, publish_catalogue
from whichclass_site.course import ASSETS, RUNTIME, Course
from whichclass_site.errors import BuildError
from whichclass_site.notebooks.cells import publish_cells
from whichclass_site.notebooks.export import lesson_cells
from whichclass_site.notebooks.pages import NOTEBOOK, list_in_nav, notebook_markdown
from whichclass_site.offline import write_service_worker


class CourseConfig(base.Config):  # type: ignore[no-untyped-call]
    wheels = config_options.ListOfItems(config_options.Type(str), default=[])


class NotebookFile(File):
    def is_documentation_page(self) -> bool:
        return True


class Rendered(NamedTuple):
    source: str
    page: Page
    html: str
    title: str | None
    toc: TableOfContents
    anchors: set[str] | None


class CoursePlugin(BasePlugin[CourseConfig]):  # type: ignore[no-untyped-call]
    is_preview = False

    def __init__(self) -> None:
        # Under `mkdocs serve` this object outlives a build, so unchanged pages are not redone.
        self.rendered: dict[str, Rendered] = {}
        self.rendered_with = ""
        self.generated: dict[str, bytes] = {}

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.is_preview = command == "serve"

    # Late, so that mkdocstrings has copied the extensions and docstrings are not read as lessons.
    @event_priority(-50)
    def on_config(self, config: MkDocsConfig) -> None:
        self.course = Course(Path(config.config_file_path).parent, self.config.wheels)
        self.extension = LessonExtension(Page(self.course))
        extensions: list[Any] = [*config.markdown_extensions, self.extension]
        config["markdown_extensions"] = extensions

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        entries = self.course.bundle.entries
        config.extra["assets"] = {name: f"{ASSETS}/{file}" for name, file in entries.items()}
        config.extra["assets"]["runtime"] = f"{RUNTIME}/{self.course.runtime.manifest.name}"
        config.extra["code"] = digest(*config.extra["assets"].values())
        config.extra["interpreter"] = f"{RUNTIME}/{self.course.runtime.interpreter.name}"
        config.extra["preloads"] = self.course.bundle.preloads
        config.extra["offline"] = not self.is_preview
        for table in sorted((self.course.root / "data").glob("*.csv")):
            files.append(File.generated(config, f"data/{table.name}", abs_src_path=str(table)))
        _adopt_notebooks(files, config)
        docs = Path(config.docs_dir).name
        self.course.addresses = {f"{docs}/{f.src_uri}": f.url.removeprefix("./") for f in files}
        self._drop_outdated_pages(config)
        lessons = []
        patterns = os.environ.get("WHICHCLASS_ONLY", "*").split(",")
        for file in files.documentation_pages():
            url = file.url.removeprefix("./")
            page = self.course.pages[url] = Page(self.course, f"{docs}/{file.src_uri}", url)
            if not any(fnmatch(file.src_uri, pattern) for pattern in patterns):
                file.content_string = "Left out of this preview by `WHICHCLASS_ONLY`."
            elif isinstance(file, NotebookFile):
                file.content_string = notebook_markdown(Path(config.docs_dir, file.src_uri), page)
            source = file.content_string
            if (kept := self.rendered.pop(url, None)) and kept.source == source:
                self.rendered[url] = kept
                self.course.pages[url], kept.page.course = kept.page, self.course
                continue
            markdown, _ = get_data(source)
            page.first_line = source.count("\n") - markdown.count("\n") + 1
            lessons.append(Lesson(markdown.expandtabs(4), page))
        self.course.run_ahead(lessons)

    def _drop_outdated_pages(self, config: MkDocsConfig) -> None:
        """A page depends on its own source, and on these."""
        course = self.course
        settings = Path(config.config_file_path).read_bytes()
        shared = digest(
            config.extra["code"], settings, repr([course.addresses, course.glossary.terms])
        )
        if shared != self.rendered_with:
            self.rendered, self.generated, self.rendered_with = {}, {}, shared
        course.generated = self.generated

    def on_page_markdown(
        self, markdown: str, /, *, page: MkDocsPage, config: MkDocsConfig, files: Files
    ) -> str:
        self.extension.page = self.course.pages.get(page.url) or Page(self.course, url=page.url)
        page.meta["has_cells"] = any(
            block.kind == "run" and "namespace" not in block.options
            for block in self.extension.page.blocks
        )
        if page.url not in self.rendered:
            return markdown
        self.extension.page = Page(self.course)
        return ""

    @event_priority(100)  # first, so that other plugins see the whole page
    def on_page_content(
        self, html: str, /, *, page: MkDocsPage, config: MkDocsConfig, files: Files
    ) -> str:
        source, anchors = page.file.content_string, page.present_anchor_ids
        now = Rendered(source, self.extension.page, html, page.title, page.toc, anchors)
        kept = self.rendered.setdefault(page.url, now)
        page.title, page.toc, page.present_anchor_ids = kept.title, kept.toc, kept.anchors
        return kept.html

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.nav = nav

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """Every page is rendered by now, and none is written."""
        others = [file.page for file in files.documentation_pages() if file.page]
        pages = self.course.pages
        rendered = {p.url: p for p in [*self.nav.pages, *others] if p.url in pages}
        self.course.pages = {url: pages[url] for url in rendered}
        for url, source in rendered.items():
            pages[url].title = plain_text(str(source.title))
            pages[url].section = next((str(s.title) for s in reversed([*source.ancestors])), "")
        for url, source in rendered.items():
            source.content = pages[url].finish(source.content or "")
            source.meta.update(is_lesson=pages[url].is_lesson, tasks=pages[url].tasks)
            if source.meta.get("warm") and pages[url].is_lesson:
                pages[url].notebook = publish_cells(lesson_cells(pages[url]), pages[url])
            source.meta["notebook"] = pages[url].notebook
            if moved_from := source.meta.get("moved_from"):
                note_moves(self.course, pages[url], moved_from, source.file.content_string)
        config.extra["moves"] = self.course.moves
        config.extra["assets"]["outline"] = publish_catalogue(self.course)

    @event_priority(-100)  # last, so that the service worker lists other plugins' files too
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.course.write_assets(Path(config.site_dir))
        if not self.is_preview:
            write_service_worker(Path(config.site_dir), self.course.bundle.service_worker)

    def on_build_error(self, *, error: Exception) -> None:
        if isinstance(error, BuildError):
            raise Abort(str(error))


def _adopt_notebooks(files: Files, config: MkDocsConfig) -> None:
    published = (file for file in files if file.inclusion != InclusionLevel.EXCLUDED)
    found = [file for file in published if NOTEBOOK.fullmatch(file.src_uri)]
    for file in found:
        files.remove(file)
        places = file.src_uri, file.src_dir, file.dest_dir, file.use_directory_urls
        files.append(NotebookFile(*places, inclusion=file.inclusion))
    if config.nav:
        list_in_nav(config.nav, [file.src_uri for file in found])
