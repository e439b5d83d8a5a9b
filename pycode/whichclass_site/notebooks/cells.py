"""The cells of a download, as overrides/web/notebooks/button.ts reads them."""

import json
import re
from typing import Any, Literal, NotRequired, TypedDict

from whichclass_site.authoring.page import Page


class Cell(TypedDict):
    kind: Literal["markdown", "code"]
    source: str
    id: NotRequired[str]  # the student's saved work replaces this code, or follows this prose
    above: NotRequired[str]  # code that stays above the student's
    group: NotRequired[str]  # left out unless the student has edited a cell of this group
    tags: NotRequired[list[str]]
    attachments: NotRequired[dict[str, Any]]


def markdown(source: str) -> Cell:
    return Cell(kind="markdown", source=source)


def without_title(cell: Cell) -> Cell:
    """A download opens with a title of its own."""
    if cell["kind"] == "markdown":
        return {**cell, "source": re.sub(r"\A\s*# .*\n*", "", cell["source"])}
    return cell


def publish_cells(cells: list[Cell], page: Page) -> str:
    kept = [cell for cell in cells if cell["source"].strip()]
    name = re.sub(r"\W+", "-", page.url, flags=re.ASCII)
    return page.course.publish(f"{name}notebook.json", json.dumps(kept).encode())
