"""A cell (`python run id=…`), and code that only the build runs (`python facts`)."""

from html import escape

from whichclass_site.authoring.page import BlockType, Item, Job, Page, Result
from whichclass_site.authoring.source import Block
from whichclass_site.blocks.code import code_html, output_html
from whichclass_site.cache import digest


def _jobs(block: Block) -> list[Job]:
    block.allow("id", "alt", "error", "input", "namespace")
    options = block.options
    args = {
        "code": block.body,
        "namespace": options.get("namespace", "page"),
        "alt": options.get("alt", ""),
        "answers": options["input"].split("|") if "input" in options else [],
        "must_fail": "error" in options,
    }
    return [Job(method="run", args=args)]


def _render(block: Block, page: Page, results: list[Result]) -> str:
    code, version = block.body.strip("\n"), digest(block.body)
    page.items.append(Item("cell", block.id, version, block.id.replace("-", " ").capitalize()))
    data = {
        "id": block.id,
        "version": version,
        "state": "idle",
        "packs": " ".join(results[0]["packs"]),
        **{name: block.options[name] for name in ("namespace", "alt") if name in block.options},
        **({"must-fail": ""} if "error" in block.options else {}),
    }
    attributes = " ".join(f'data-{name}="{escape(value)}"' for name, value in data.items())
    number = sum(item.kind == "cell" for item in page.items)
    return (
        f'<py-cell id="{block.id}" class="wc-card wc-cell" {attributes} data-search-exclude>'
        f"{code_html(code, f'Python cell {number}')}{output_html(results[0], page)}</py-cell>"
    )


def _facts_jobs(block: Block) -> list[Job]:
    block.allow()
    return [Job(method="facts", args={"code": block.body, "namespace": "page", "answers": []})]


CELL = BlockType(_render, _jobs, is_prose=False)
FACTS = BlockType(lambda block, page, results: "", _facts_jobs, is_prose=False)
