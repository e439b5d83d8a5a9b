"""Flip-card decks, and the recap: a deck whose answers also read as a list."""

import re
from dataclasses import dataclass
from html import escape
from textwrap import dedent

from whichclass_site import glossary
from whichclass_site.authoring.page import Item, Page, Result, plain_text
from whichclass_site.authoring.source import ID, Block
from whichclass_site.authoring.terms import link_html
from whichclass_site.cache import digest

# A line that starts at the margin, and the indented lines below it.
ENTRY = re.compile(r"^(?P<head>.*\S.*)(?P<answer>(?:\n(?:[ \t].*)?$)*)", re.MULTILINE)
SHAPE = "Write 'an-id: A question?' with the answer indented below it, or 'terms: one, two'."


@dataclass(frozen=True)
class Point:
    """One of the author's own cards."""

    id: str
    question: str  # HTML
    answer: str  # HTML


def render_deck(block: Block, page: Page, results: list[Result]) -> str:
    return _deck(_read(block, page), page)


def render_recap(block: Block, page: Page, results: list[Result]) -> str:
    entries = _read(block, page)
    points = "".join(f"<li>{e.answer}</li>" for e in entries if isinstance(e, Point))
    terms = ", ".join(link_html(e, page) for e in entries if isinstance(e, glossary.Term))
    count = f"{len(entries)} cards" if len(entries) > 1 else "a card"
    return (
        '<div class="wc-card wc-recap">'
        + (f"<ul>{points}</ul>" if points else "")
        + (f'<p><span class="wc-eyebrow">Key terms</span> {terms}</p>' if terms else "")
        + f'<details class="wc-recap-cards"><summary>Test yourself with {count}</summary>'
        + f"{_deck(entries, page)}</details></div>"
    )


def term_card(term: glossary.Term, home: str = glossary.URL) -> Item:
    """A term's card is saved under the glossary, so it is the same card in every lesson."""
    answer = f'<p>{term.means}</p><p class="wc-example">{term.example}</p>'
    return _card(home, term.id, escape(term.name), answer, "Term")


def _card(home: str, name: str, question: str, answer: str, label: str) -> Item:
    card_id = f"card.{name}"  # no block's id has a dot
    version = digest(plain_text(question), plain_text(answer))
    html = (
        f'<flip-card class="wc-card" data-page="{escape(home)}" data-id="{card_id}" '
        f'data-version="{version}" data-search-exclude>'
        f'<div class="wc-face wc-front"><span class="wc-eyebrow">{label}</span>'
        f"<p>{question}</p></div>"
        f'<div class="wc-face wc-back"><p class="wc-asked">{question}</p>'
        f'<div class="wc-answer">{answer}</div></div>'
        '<div class="wc-card-actions wc-needs-js">'
        '<button type="button" class="wc-button" data-flip>Show answer</button>'
        '<button type="button" class="wc-button" data-knew="no" hidden>Not yet</button>'
        '<button type="button" class="wc-button" data-knew="yes" hidden>I knew it</button>'
        '<span class="wc-card-note"></span></div>'
        '<span class="wc-visually-hidden" role="status"></span></flip-card>'
    )
    return Item("card", card_id, version, plain_text(question), html)


def _deck(entries: list[Point | glossary.Term], page: Page) -> str:
    cards = []
    for entry in entries:
        if isinstance(entry, Point):
            card = _card(page.url, entry.id, entry.question, entry.answer, "Question")
            page.items.append(card)
        else:
            card = term_card(entry, page.url if page.is_manual else glossary.URL)
            page.terms.add(entry.id)
        cards.append(card.html)
    return f'<div class="wc-deck">{"".join(cards)}</div>'


def _read(block: Block, page: Page) -> list[Point | glossary.Term]:
    block.allow()
    entries: list[Point | glossary.Term] = []
    taken = {item.id for item in page.items}
    for match in ENTRY.finditer(block.body):
        line = block.body.count("\n", 0, match.start()) + 1
        name, _, question = (part.strip() for part in match["head"].partition(":"))
        answer = dedent(match["answer"]).strip()
        if not ID.fullmatch(name) or not (question or name == "terms"):
            raise block.error(f"cannot read this card. {SHAPE}", line)
        if name == "terms":
            for spelling in filter(str.strip, re.split(r"[,\n]", f"{question}\n{answer}")):
                try:
                    term = page.course.glossary.find(spelling.strip(" []"))
                except LookupError as error:
                    raise block.error(str(error), line) from None
                if term in entries:
                    raise block.error(f"the term '{term.name}' is in this deck twice", line)
                entries.append(term)
        elif not answer:
            raise block.error(f"the card '{name}' has no answer. {SHAPE}", line)
        elif f"card.{name}" in taken:
            raise block.error(f"another card on this page has the id '{name}'", line)
        else:
            taken.add(f"card.{name}")
            entries.append(Point(name, page.inline(question), page.markdown(answer)))
    if not entries:
        raise block.error(f"this block has no cards. {SHAPE}")
    return entries
