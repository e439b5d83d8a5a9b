"""The notebooks in docs/notebooks/ as pages of the site."""

import json
import re
from functools import partial
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from whichclass_site.authoring.maths import typeset
from whichclass_site.authoring.page import Page, Result
from whichclass_site.blocks.code import listing_html, output_html
from whichclass_site.cache import cached, digest
from whichclass_site.errors import BuildError
from whichclass_site.notebooks.cells import Cell, publish_cells, without_title
from whichclass_site.notebooks.execute import surroundings
from whichclass_site.notebooks.prose import address_of, with_absolute_links

NOTEBOOK = re.compile(r"notebooks/.*\.ipynb")
ADDRESS = re.compile(r'(<(?:a|img)\b[^>]*? (?:href|src)=")([^"#][^"]*)')
BETWEEN = "<!--part-->"


def notebook_markdown(file: Path, page: Page) -> str:
    """The page's headings, with stand-ins for the rest, which must not be read as a lesson."""
    rendered = _rendered(file, page)
    cells: list[Cell] = rendered["download"]
    for cell in cells:
        if cell["kind"] == "markdown":
            cell["source"] = with_absolute_links(cell["source"], page)
    page.notebook = publish_cells([*map(without_title, cells[:1]), *cells[1:]], page)
    parts = rendered["parts"]
    html = BETWEEN.join(_html(part, page) for part in parts)
    html = typeset(html, file.read_text(encoding="utf-8"), page)
    return "\n\n".join(
        part.get("heading") or page.later(partial(str, content))
        for part, content in zip(parts, html.split(BETWEEN), strict=False)
    )


def _rendered(file: Path, page: Page) -> Any:
    def make(path: Path) -> None:
        from whichclass_site.notebooks.render import render  # Jupyter is slow to import

        path.write_text(json.dumps(render(file, wheel)))

    wheel = page.course.student_wheel
    name = f"notebooks/{digest(file.read_bytes(), surroundings(file, wheel))}.json"
    try:
        return json.loads(cached(name, make).read_text())
    except BuildError as error:
        raise BuildError(f"{page.path}: {error}") from None


def _html(part: dict[str, Any], page: Page) -> str:
    if "code" not in part:
        return ADDRESS.sub(lambda link: link[1] + _link(link[2], page), part.get("html", ""))
    result = Result(value=None, outputs=part["outputs"], packs=[])
    return (
        '<div class="wc-card wc-cell wc-notebook-cell" data-search-exclude>'
        f"{listing_html(part['code'])}{output_html(result, page) if part['outputs'] else ''}</div>"
    )


def _link(target: str, page: Page) -> str:
    if any(urlsplit(target)[:2]):
        return target
    if (address := address_of(unescape(target), page)) is None:
        raise BuildError(
            f"{page.path}: the link to '{target}' leads to no file. Give the file's path from "
            "the notebook's folder, such as ../labs/knn.md"
        )
    url, mark, anchor = address.partition("#")
    return escape(page.link(url) + mark + anchor)


def list_in_nav(nav: list[Any], notebooks: list[str]) -> None:
    """Put the notebooks that the navigation leaves out after the last one that it has."""
    listed = [(group, at, path) for group, at, path in _entries(nav) if path in notebooks]
    group, position, _ = listed[-1] if listed else (nav, len(nav), "")
    paths = {path for *_, path in listed}
    group[position + 1 : position + 1] = [path for path in notebooks if path not in paths]


def _entries(group: list[Any]) -> list[tuple[list[Any], int, str]]:
    found: list[tuple[list[Any], int, str]] = []
    for position, entry in enumerate(group):
        target = next(iter(entry.values())) if isinstance(entry, dict) else entry
        found += _entries(target) if isinstance(target, list) else [(group, position, target)]
    return found
