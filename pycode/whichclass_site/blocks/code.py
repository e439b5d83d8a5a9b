"""The parts that cells and exercises share: highlighted code, a toolbar and output."""

import base64
import io
import re
from functools import lru_cache
from html import escape
from itertools import groupby

from PIL import Image
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from whichclass_site.authoring.page import Page, Result
from whichclass_site.cache import cached, digest

EMBEDDED_PNG = re.compile(r'src="data:image/png;base64,([^"]+)"')


def code_html(code: str, label: str = "Python code") -> str:
    """Code that the browser turns into an editor, and the place for its buttons."""
    return f'{listing_html(code, label)}<div class="wc-toolbar wc-needs-js"></div>'


@lru_cache(maxsize=2000)
def listing_html(code: str, label: str = "") -> str:
    coloured = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)).removesuffix("\n")
    plain_names = re.sub(r'<span class="[npow]">([^<]*)</span>', r"\1", coloured)
    lines = "\n".join(f'<span class="wc-line">{line}</span>' for line in plain_names.split("\n"))
    return f'<div class="wc-code highlight" data-label="{escape(label)}"><pre>{lines}</pre></div>'


def output_html(result: Result | None, page: Page) -> str:
    """What the build's run showed. Figures become files, which load only when scrolled to."""

    def as_file(match: re.Match[str]) -> str:
        url = page.course.publish("plot.webp", _as_webp(base64.b64decode(match[1])))
        return f'loading="lazy" src="{page.link(url)}"'

    parts = []
    for kind, group in groupby(result["outputs"] if result else [], key=lambda part: part["kind"]):
        content = "".join(part["content"] for part in group)
        if kind == "html":
            parts.append(EMBEDDED_PNG.sub(as_file, content))
        else:
            # HTML drops a newline that directly follows <pre>.
            parts.append(f'<pre class="wc-text wc-{kind}" tabindex="0">\n{escape(content)}</pre>')
    return f"<div data-output>{''.join(parts)}</div>"


def _as_webp(png: bytes) -> bytes:
    """The same picture, losslessly, in about a third of the bytes."""
    return cached(
        f"plots/{digest(png)}.webp",
        lambda path: Image.open(io.BytesIO(png)).save(path, "webp", lossless=True),
    ).read_bytes()
