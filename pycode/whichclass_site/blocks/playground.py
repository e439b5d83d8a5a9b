"""`@playground`: the student's own files, the choice of a model, and their cells."""

import json
from html import escape

from whichclass.datasets import catalogue
from whichclass.reading.messages import MAX_BYTES
from whichclass_site.authoring.page import Page, Result
from whichclass_site.authoring.source import Block


def render(block: Block, page: Page, results: list[Result]) -> str:
    block.allow()
    names = sorted(file.stem for file in (page.course.root / "data").glob("*.csv"))
    titles = {name: _title(name) for name in names}
    return (
        '<div class="wc-playground wc-needs-js" data-search-exclude>'
        f'<wc-playground data-sets="{escape(json.dumps(titles))}" data-most-bytes="{MAX_BYTES}">'
        "</wc-playground></div>"
        '<p class="wc-no-js">The playground needs JavaScript.</p>'
    )


def _title(name: str) -> str:
    about = catalogue().get(name)
    if not about:
        return name
    return about["title"] + ("" if about["kind"] == "real" else f" ({about['kind']})")
