"""What the browser is told about the course's pages, so that it can make sense of saved work."""

import json
import re
from typing import TYPE_CHECKING

from whichclass_site import glossary
from whichclass_site.authoring.maths import typeset
from whichclass_site.authoring.page import Item, Page
from whichclass_site.blocks.cards import term_card
from whichclass_site.errors import AuthoringError

if TYPE_CHECKING:
    from whichclass_site.course import Course

SYMBOLS = {"mid": "|", "times": "×", "cdot": "·", "cap": "∩", "cup": "∪", "le": "≤", "ge": "≥"}  # noqa: RUF001
SYMBOLS |= {"approx": "≈", "sqrt": "√", "left": "", "right": ""}


def publish_catalogue(course: "Course") -> str:
    """Adds three files, so that a page fetches only what it needs. Returns the smallest's address.

    The outline serves the navigation, the items serve the report, and the questions serve review.
    """

    def publish(name: str, value: object) -> str:
        return course.publish(f"{name}.json", json.dumps(value, separators=(",", ":")).encode())

    pages = {url: page for url, page in course.pages.items() if not page.is_manual}
    items = {url: [_describe(item, page) for item in page.items] for url, page in pages.items()}
    asked = [(url, item) for url, page in pages.items() for item in page.items if item.html]
    for card in map(term_card, course.glossary.terms.values()):
        items.setdefault(glossary.URL, []).append(_describe(card, Page(course)))
        asked.append((glossary.URL, card))
    # One call for the whole course, because each call starts Node.
    html = typeset("\0".join(item.html for _, item in asked), "", Page(course)).split("\0")
    questions = {f"{url}#{item.id}": text for (url, item), text in zip(asked, html, strict=False)}
    outline = {
        "pages": [{"url": url, "title": p.title, "tasks": p.tasks} for url, p in pages.items()],
        "items": publish("items", items),
        "questions": publish("questions", questions),
    }
    return publish("outline", outline)


def _describe(item: Item, page: Page) -> dict[str, object]:
    described: dict[str, object] = {
        "kind": item.kind,
        "id": item.id,
        "version": item.version,
        "title": _without_tex(item.title),
        "asked": bool(item.html) and item.kind in ("card", "check"),
    }
    if item.kind == "cell":  # only edits are saved, and the report shows the code that ran
        blocks = (block for block in page.blocks if block.options.get("id") == item.id)
        described["code"] = next((block.body.strip("\n") for block in blocks), "")
    return described


def _without_tex(title: str) -> str:
    r"""A title is plain text, so the commonest formulas are spelled out: `\mid` becomes a bar."""
    title = re.sub(r"\\(?:text|mathrm)\{([^{}]*)\}", r"\1", title)
    title = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1) / (\2)", title)
    return re.sub(r"\\([a-z]+)", lambda command: SYMBOLS.get(command[1], command[1]), title)


def note_moves(course: "Course", page: Page, moved_from: object, source: str) -> None:
    """Reads `moved_from` in a page's front matter: a former address or file, or a list of them."""
    line = source.partition("moved_from")[0].count("\n") + 1
    for given in moved_from if isinstance(moved_from, list) else [moved_from]:
        if not isinstance(given, str) or not re.fullmatch(r"[^\s:#?]+", given):
            problem = "moved_from takes an address from the site's root, such as knn/scaling/"
            raise AuthoringError(page.path, line, problem)
        name = re.sub(r"(^|/)index\.md$|\.md$", "", given).strip("/")
        url = f"{name}/" if name else ""
        if url in course.pages:
            raise AuthoringError(page.path, line, f"moved_from: '{url}' is still a page")
        if course.moves.setdefault(url, page.url) != page.url:
            problem = f"moved_from: '{course.moves[url]}' already claims '{url}'"
            raise AuthoringError(page.path, line, problem)
