"""`[[term]]` and `[[term|shown words]]`: a link to the glossary that carries the definition."""

import re
from html import escape
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from whichclass_site import glossary
from whichclass_site.authoring.page import Page, plain_text
from whichclass_site.errors import AuthoringError

if TYPE_CHECKING:
    from whichclass_site.authoring.extension import LessonExtension

# A table would end its cell at the bar, so the bar travels as a private-use character.
BAR = "\ue07c"
BEFORE_BAR = re.compile(r"(\[\[[^\[\]|]+)\|(?=[^\[\]|]+\]\])")
MENTION = rf"\[\[(?P<name>[^\[\]{BAR}]+?)(?:\\?{BAR}(?P<shown>[^\[\]]+))?\]\]"


def link_attributes(term: glossary.Term, page: Page) -> dict[str, str]:
    """The title is the tooltip when JavaScript is off, and a screen reader's description."""
    page.terms.add(term.id)
    return {
        "class": "wc-term",
        "href": f"{page.link(glossary.URL)}#{term.id}",
        "title": plain_text(term.means),
        "data-name": term.name,
        "data-example": plain_text(term.example),
    }


def link_html(term: glossary.Term, page: Page) -> str:
    pairs = (f'{name}="{escape(value)}"' for name, value in link_attributes(term, page).items())
    return f"<a {' '.join(pairs)}>{escape(term.name)}</a>"


def register_terms(md: Markdown, extension: "LessonExtension") -> None:
    md.preprocessors.register(_HideBars(md), "whichclass-term-bars", 24)
    # After code, maths and escapes (190 to 180), and before links (170).
    md.inlinePatterns.register(_Mention(extension), "whichclass-terms", 175)
    # Terms become links only after the site generator has checked the author's own (0).
    md.treeprocessors.register(_Links(md), "whichclass-terms", -10)
    md.postprocessors.register(_RestoreBars(md), "whichclass-term-bars", 2)


class _Links(Treeprocessor):
    def run(self, root: Element) -> None:
        for link in root.iter("term"):
            link.tag = "a"


class _HideBars(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return BEFORE_BAR.sub(rf"\1{BAR}", "\n".join(lines)).split("\n")


class _RestoreBars(Postprocessor):
    def run(self, text: str) -> str:
        return text.replace(BAR, "|")


class _Mention(InlineProcessor):
    def __init__(self, extension: "LessonExtension") -> None:
        super().__init__(MENTION)
        self.extension = extension

    def handleMatch(self, match: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        page = self.extension.page
        try:
            term = page.course.glossary.find(match["name"])
        except LookupError as error:
            line = self.extension.lesson.line_of_term(match["name"])
            raise AuthoringError(page.path, line, str(error)) from None
        link = Element("term", link_attributes(term, page))
        link.text = (match["shown"] or match["name"]).strip()
        return link, match.start(), match.end()
