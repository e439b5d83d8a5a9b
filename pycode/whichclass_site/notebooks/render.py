"""Has mkdocs-jupyter render a notebook, and keeps its content without Jupyter's frame.

Its plugin would add a second of imports to every build and 600 kB to every notebook, load scripts
from other origins, and miss changes to the library. So its converter is called, on a cache miss.
"""

import logging
import re
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup, Tag
from markdown.extensions.toc import slugify
from mkdocs_jupyter.convert import nb2html

from whichclass_site.errors import BuildError
from whichclass_site.notebooks.execute import execute
from whichclass_site.notebooks.prose import CODE, MATHS

log = logging.getLogger("mkdocs.plugins.whichclass")
logging.getLogger("mkdocs.mkdocs-jupyter").setLevel(logging.WARNING)  # it names a temporary file
FORMULA = re.compile(rf"{CODE}|\\\$|{MATHS}")
STILL_FORMATS = re.compile(r"text/(plain|html|markdown|latex)|image/.*")
FETCHING = "script, style, link, iframe, object, embed, audio, video"


def render(file: Path, wheel: Path) -> dict[str, Any]:
    """The page's parts (a heading, HTML, or code with outputs), and the cells to download."""
    try:
        notebook = nbformat.read(file, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise BuildError(f"this is not a notebook that Jupyter could open: {error}") from None
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type != "raw"]
    download = [
        {
            "kind": cell.cell_type,
            "source": cell.source,
            "tags": cell.metadata.get("tags", []),
            "attachments": cell.get("attachments", {}),
        }
        for cell in notebook.cells
    ]
    log.info(f"Rendering {file.name} with mkdocs-jupyter")
    execute(notebook, file, wheel)
    for cell in notebook.cells:
        _prepare(cell)
    with TemporaryDirectory() as folder:
        nbformat.write(notebook, executed := f"{folder}/executed.ipynb")
        soup = BeautifulSoup(nb2html(executed, no_prompt=True), "html.parser")
    _tidy(soup)
    parts: list[dict[str, Any]] = []
    for cell, shown in zip(notebook.cells, soup.select(".jp-Notebook > .jp-Cell"), strict=True):
        if cell.cell_type == "markdown":
            parts += map(_prose, shown.select(".jp-RenderedMarkdown > *"))
        elif cell.source.strip():
            outputs = [_output(output) for output in shown.select(".jp-OutputArea-output")]
            parts.append({"code": cell.source.strip("\n"), "outputs": outputs})
    return {"parts": parts, "download": download}


def _prepare(cell: Any) -> None:
    """Mark formulas for KaTeX, and let outputs that need a script fall back on their text."""
    if cell.cell_type == "markdown":
        cell.source = FORMULA.sub(_marked, cell.source)
    for formats in (output.get("data", {}) for output in cell.get("outputs", [])):
        for name, content in list(formats.items()):
            if not STILL_FORMATS.fullmatch(name) or re.search("<(script|iframe)", content):
                del formats[name]
        for name in formats.keys() & {"text/latex", "text/markdown"}:
            formats["text/markdown"] = FORMULA.sub(_marked, formats.pop(name))


def _marked(match: re.Match[str]) -> str:
    tex = match["inline"] or match["display"] or match["environment"]
    shape = "span" if match["inline"] else "div"
    return f'<span data-tex="{quote(tex)}" data-shape="{shape}">…</span>' if tex else match[0]


def _tidy(soup: BeautifulSoup) -> None:
    for tag in soup.select(f"{FETCHING}, .anchor-link"):
        tag.extract()
    for tag in soup.select("[style*='url('], [srcset], .mermaid"):  # Material would fetch Mermaid
        tag.attrs = {name: value for name, value in tag.attrs.items() if name in ("src", "alt")}
    for tag in soup.select("img[src]"):
        if urlsplit(address := str(tag["src"])).netloc:
            tag.name, tag.string, tag.attrs = "a", str(tag.get("alt") or address), {"href": address}
            tag.can_be_empty_element = False
    for tag in soup.select("a[href^='#']"):
        tag["href"] = "#" + slugify(unquote(str(tag["href"])), "-")
    for tag in soup.select(".jp-RenderedMarkdown pre:not(:has(code))"):
        code = soup.new_tag("code")
        code.extend(list(tag.contents))
        tag.append(code)
        tag.wrap(soup.new_tag("div", attrs={"class": "highlight"}))
    for tag in soup.select("[data-tex]"):
        tag.name, tex = str(tag["data-shape"]), unquote(str(tag["data-tex"]))
        tag.string = rf"\({tex}\)" if tag.name == "span" else rf"\[{tex}\]"
        tag.attrs = {"class": "arithmatex"}
    for tag in soup.select("p:has(> div)"):
        tag.name = "div"


def _prose(tag: Tag) -> dict[str, Any]:
    if not re.fullmatch("h[1-6]", tag.name):
        return {"html": str(tag)}
    # As Markdown, a heading gets the site's anchor and its place in the table of contents.
    words = [
        f"${text[2:-2]}$"
        if text.parent and text.parent.get("class") == "arithmatex"
        else re.sub(r"[\\`*_{}\[\]#$]", r"\\\g<0>", escape(text, quote=False))
        for text in tag.find_all(string=True)
    ]
    return {"heading": f"{'#' * int(tag.name[1])} {''.join(words)}"}


def _output(tag: Tag) -> dict[str, str]:
    if "jp-RenderedText" in tag.get_attribute_list("class"):
        is_warning = "stderr" in str(tag.get("data-mime-type"))
        return {
            "kind": "stderr" if is_warning else "stdout",
            "content": tag.text.strip("\n") + "\n",
        }
    html = tag.decode_contents().strip()
    if not tag.select_one(".wc-rich, .wc-plot"):
        html = f'<div class="wc-rich" tabindex="0">{html}</div>'
    return {"kind": "html", "content": html}
