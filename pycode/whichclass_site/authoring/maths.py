"""Typesets a page's formulas with KaTeX, so that readers load no script for them."""

import html
import json
import re

from whichclass_site.authoring.page import Page
from whichclass_site.cache import cached, digest, digest_files
from whichclass_site.errors import AuthoringError
from whichclass_site.web import run_node

FORMULA = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)


def typeset(page_html: str, source: str, page: Page) -> str:
    formulas = [(html.unescape(tex), tag == "div") for tag, tex in FORMULA.findall(page_html)]
    if not formulas:
        return page_html
    script = page.course.bundle.tools / "maths.mjs"
    file = cached(
        f"maths/{digest(json.dumps(formulas), digest_files([script]))}.json",
        lambda out: out.write_text(json.dumps(run_node(script, formulas))),
    )
    results = json.loads(file.read_text())
    for (tex, _), result in zip(formulas, results, strict=True):
        if "error" in result:
            above = source.partition(tex.strip().split("\n")[0])[0]
            raise AuthoringError(page.path, page.first_line + above.count("\n"), result["error"])
    typeset_html = (result["html"] for result in results)

    def replace(match: re.Match[str]) -> str:
        # A wide formula scrolls, and what scrolls must be reachable by keyboard.
        focus = ' tabindex="0"' if match[1] == "div" else ""
        return f'<{match[1]} class="wc-maths"{focus}>{next(typeset_html)}</{match[1]}>'

    return FORMULA.sub(replace, page_html)
