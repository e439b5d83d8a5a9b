"""What a block can see of the page that it is on."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import unescape
from typing import TYPE_CHECKING, Any, TypedDict

from markdown import Markdown

from whichclass_site.authoring.source import Block, Text

if TYPE_CHECKING:
    from whichclass_site.course import Course


class Job(TypedDict):
    """A request to the kernel, which the build runs in Pyodide."""

    method: str
    args: dict[str, Any]


class Result(TypedDict):
    value: Any
    outputs: list[dict[str, Any]]
    packs: list[str]  # the runtime files first needed by this job, to fetch ahead in the browser


def plain_text(markup: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", markup))


@dataclass(frozen=True)
class Item:
    """A block that saves work, as the progress and review pages know it."""

    kind: str  # "cell", "exercise", "check", "drill" or "card"
    id: str
    version: str  # the block's data-version
    title: str  # plain text: the question, or what the code is for
    html: str = ""  # the whole element, if the review page can ask it again
    graded: bool = False  # whether it has a right answer


@dataclass
class Page:
    course: "Course"
    path: str = "page.md"  # as error messages show it
    url: str = ""  # from the site's root, such as "labs/knn/"
    first_line: int = 1  # of the Markdown, below any front matter
    blocks: list[Block] = field(default_factory=list)
    parts: list[Text | Block] = field(default_factory=list)  # the source, with values filled in
    items: list[Item] = field(default_factory=list)
    terms: set[str] = field(default_factory=set)  # ids of the glossary terms that it uses
    renderer: Markdown = field(default_factory=Markdown)
    # Known once every page is rendered:
    title: str = ""
    section: str = ""  # of the navigation
    notebook: str = ""  # the address of the cells that "Download notebook" saves
    _later: list[Callable[[], str]] = field(default_factory=list)

    @property
    def is_manual(self) -> bool:
        """The manual's live examples are not course work."""
        return self.url.startswith("manual/")

    @property
    def is_lesson(self) -> bool:
        """Whether a student can do work here that the progress page lists."""
        has_work = any(item.kind != "card" for item in self.items)
        return has_work and not self.is_manual and self.url not in ("", "playground/")

    @property
    def tasks(self) -> list[str]:
        """The ids of what must be finished for the page to count as done."""
        needed = [item.id for item in self.items if item.kind not in ("card", "cell")]
        return needed if self.is_lesson else []

    def later(self, render: Callable[[], str]) -> str:
        """A stand-in for HTML that depends on other pages. `finish` replaces it."""
        self._later.append(render)
        return f"<!--later {len(self._later) - 1}-->"

    def finish(self, content: str) -> str:
        return re.sub(r"<!--later (\d+)-->", lambda match: self._later[int(match[1])](), content)

    def markdown(self, text: str) -> str:
        """Render Markdown that stands inside a block."""
        return self.renderer.reset().convert(text)

    def inline(self, text: str) -> str:
        """Like `markdown`, without the paragraph around a single line."""
        html = self.markdown(text)
        one_paragraph = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
        return html[3:-4] if one_paragraph else html

    def link(self, url: str) -> str:
        """Turn an address from the site's root into one from this page."""
        relative = posixpath.relpath(f"/{url}", posixpath.dirname(f"/{self.url}"))
        return f"{relative}/" if url.endswith("/") or not url else relative


@dataclass(frozen=True)
class BlockType:
    """`render` gets one result for each of `jobs`, and returns HTML."""

    render: Callable[[Block, Page, list[Result]], str]
    jobs: Callable[[Block], list[Job]] = lambda block: []
    is_prose: bool = True  # whether {{ values }} in its body are filled in
