"""What every type of quick check is made from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from whichclass_site.authoring.fields import Field
from whichclass_site.authoring.page import Page, plain_text
from whichclass_site.authoring.source import Block
from whichclass_site.cache import digest


@dataclass
class Question:
    """The parts that differ between types. All but `key` are HTML."""

    inputs: str
    instruction: str = ""
    key: Any = None  # what the browser marks against; None when there is no right answer
    answer: str = ""
    reasons: list[str] = field(default_factory=list)


@dataclass
class Draft:
    """A check as its author wrote it."""

    block: Block
    page: Page
    fields: dict[str, Field]

    def shuffled(self, texts: Iterable[str]) -> list[str]:
        """An order that is the same in every build and owes nothing to the author's."""
        if "keep-order" in self.block.options:
            return list(texts)
        return sorted(texts, key=lambda text: digest(self.block.id, text))

    def reason(self, name: str, why: Field, heading: str = "") -> str:
        """An explanation, which the browser finds by `name` when it is called for."""
        return (
            f'<div data-why="{name}"><p class="wc-check-about">{heading}</p>'
            f"<div>{self.page.markdown(why.text)}</div></div>"
        )


def name_of(text: str) -> str:
    """Answers are saved under their text, so moving or editing an option cannot misplace them."""
    return digest(" ".join(text.split()))[:8]


def distinct(fields: list[Field]) -> list[str]:
    seen = set()
    for entry in fields:
        if name_of(entry.text) in seen:
            raise entry.error(f"'{entry.text}' is listed twice")
        seen.add(name_of(entry.text))
    return [entry.text for entry in fields]


def plain(markup: str) -> str:
    """On one line, and without the marks around formulas."""
    return " ".join(re.sub(r"\\[()\[\]]", "", plain_text(markup)).split())


def bullets(entries: Iterable[str], tag: str = "ul") -> str:
    return f"<{tag}>{''.join(f'<li>{entry}</li>' for entry in entries)}</{tag}>"
