"""`@glossary`: every term, with a filter and links to the lessons that use it."""

from html import escape

from whichclass_site.authoring.page import Page, Result
from whichclass_site.authoring.source import Block
from whichclass_site.glossary import Term


def render(block: Block, page: Page, results: list[Result]) -> str:
    block.allow()
    return page.later(lambda: _glossary(page))


def _glossary(page: Page) -> str:
    terms = page.course.glossary.terms.values()
    topics = dict.fromkeys(term.topic for term in terms)
    options = "".join(f"<option>{escape(topic)}</option>" for topic in topics)
    entries = "".join(_entry(term, page) for term in sorted(terms, key=lambda t: t.name.casefold()))
    return (
        '<wc-glossary><search class="wc-fields wc-needs-js" data-search-exclude>'
        '<label>Find a term <input type="search" autocomplete="off"></label>'
        f'<label>Topic <select><option value="">All topics</option>{options}</select></label>'
        f'<p role="status">{len(terms)} terms</p></search>{entries}</wc-glossary>'
    )


def _entry(term: Term, page: Page) -> str:
    lessons = ", ".join(
        f'<a href="{page.link(lesson.url)}">{escape(lesson.title)}</a>'
        for lesson in page.course.pages.values()
        if term.id in lesson.terms and not lesson.is_manual and lesson is not page
    )
    names = "|".join([term.name, *term.also, *term.forms])
    also = escape(", ".join(term.also))
    return (
        f'<section data-topic="{escape(term.topic)}" data-names="{escape(names)}">'
        f'<h2 id="{term.id}">{escape(term.name)}</h2>'
        + (f'<p class="wc-also">Also called: {also}</p>' if also else "")
        + f'<p>{term.means}</p><p class="wc-example">{term.example}</p>'
        + (f"<footer data-search-exclude>Used in: {lessons}</footer>" if lessons else "")
        + "</section>"
    )
