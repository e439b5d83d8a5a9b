"""A lesson as the cells of a notebook that runs from top to bottom."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from textwrap import indent

from whichclass_site.authoring.fields import read_fields
from whichclass_site.authoring.page import Page
from whichclass_site.authoring.source import Block, Text
from whichclass_site.blocks import cards, checks, figure
from whichclass_site.blocks.exercise import Exercise
from whichclass_site.notebooks.cells import Cell, markdown, without_title
from whichclass_site.notebooks.prose import SITE, plain_markdown

Part = Text | Block
BOX = re.compile(r' *(?P<mark>===|!!!|\?\?\?)[+!]* +(?P<classes>[\w -]*)(?:"(?P<title>.*)")? *')
ABOUT = (
    "What follows is [the course's page]({url}), with your edits. Its buttons, tabs, hints and "
    "marking work only there."
)
ABOUT_ASIDE = (
    "Exercises start with `%%aside`, which the next cell defines. Such a cell leaves the "
    "notebook's variables as they were, and an error in it does not stop Run All."
)
# Colab and VS Code ignore the tag "raises-exception", and no tag keeps variables apart.
ASIDE = '''\
import ast
import traceback

from IPython.core.magic import register_cell_magic


@register_cell_magic
def aside(line, code):
    """Run a cell with variables of its own, and print any error."""
    own = dict(globals())
    try:
        steps = ast.parse("\\n" + code, "this cell")
        shows_value = steps.body and isinstance(steps.body[-1], ast.Expr)
        last = steps.body.pop() if shows_value else None
        exec(compile(steps, "this cell", "exec"), own)
        if last:
            return eval(compile(ast.Expression(last.value), "this cell", "eval"), own)
    except Exception as error:
        calls = traceback.extract_tb(error.__traceback__)
        lines = [f" at line {call.lineno}" for call in calls if call.filename == "this cell"]
        print(f"Stopped{''.join(lines[-1:])}. {type(error).__name__}: {error}")
        if "..." in code:
            print("Is there still a ... to fill in?")'''


def lesson_cells(page: Page) -> list[Cell]:
    cells = list(_joined(_cells(page.parts, page)))
    opening = [markdown(ABOUT.format(url=SITE + page.url))]
    if any("above" in cell for cell in cells):
        opening += [markdown(ABOUT_ASIDE), Cell(kind="code", source=ASIDE)]
    return [*opening, *map(without_title, cells[:1]), *cells[1:], *_other_namespaces(page)]


def _cells(parts: list[Part], page: Page) -> Iterator[Cell]:
    """Admonitions become quotations, and a set of tabs becomes its first tab."""
    lines: list[str] = []
    position, after_tab = 0, False
    while position < len(parts):
        part = parts[position]
        position += 1
        box = BOX.fullmatch(part.body) if isinstance(part, Text) else None
        if isinstance(part, Text) and not box:
            lines.append(part.body)
            after_tab = False
            continue
        yield from _prose("\n".join(lines), page)
        lines = []
        if isinstance(part, Block):
            yield from BLOCKS[part.kind](part, page) if part.kind in BLOCKS else []
        elif box:
            inside = list(_indented(parts[position:], _margin(part) + 4))
            position += len(inside)
            if box["mark"] == "===":
                yield from [] if after_tab else _cells(inside, page)
            elif "page-only" not in box["classes"].split():
                yield from _admonition(box, list(_cells(inside, page)))
        after_tab = bool(box and box["mark"] == "===")
    yield from _prose("\n".join(lines), page)


def _margin(part: Part) -> int:
    return len(part.indent) if isinstance(part, Block) else len(part.body) - len(part.body.lstrip())


def _indented(parts: list[Part], margin: int) -> Iterator[Part]:
    """The first parts, for as long as they are indented this far, moved back to the left."""
    for part in parts:
        if _margin(part) < margin and (isinstance(part, Block) or part.body.strip()):
            return
        if isinstance(part, Block):
            yield replace(part, indent=part.indent[margin:])
        else:
            yield replace(part, body="\n".join(row[margin:] for row in part.body.split("\n")))


def _prose(text: str, page: Page) -> list[Cell]:
    plain = plain_markdown(text, page).strip("\n")
    return [markdown(plain)] if plain.strip() else []


def _joined(cells: Iterator[Cell]) -> Iterator[Cell]:
    """Neighbouring prose as one cell for each heading, so that Jupyter can fold the sections."""
    for is_prose, run in groupby(cells, lambda cell: "id" not in cell):
        if is_prose:
            text = "\n\n".join(cell["source"] for cell in run)
            yield from map(markdown, re.split(r"\n\n+(?=##+ )", text))
        else:
            yield from run


def _quoted(text: str) -> str:
    return indent(text, "> ", lambda line: True)


def _admonition(box: re.Match[str], cells: list[Cell]) -> list[Cell]:
    title = box["title"] or box["classes"].partition(" ")[0].capitalize()
    if any("id" in cell for cell in cells):
        return [markdown(f"**{title}**"), *cells]
    body = "\n\n".join(cell["source"] for cell in cells)
    if box["mark"] == "???":  # it may be folded because it holds an answer
        return [markdown(f"<details><summary>{title}</summary>\n\n{body}\n\n</details>")]
    return [markdown(_quoted(f"**{title}**\n\n{body}"))]


def _code(block: Block) -> Cell:
    cell = Cell(kind="code", source=block.body.strip("\n"), id=block.id)
    if "error" in block.options:
        cell["above"] = "%%aside\n# Meant to fail\n"
    return cell


def _other_namespaces(page: Page) -> Iterator[Cell]:
    """These reuse the page's names, so they come last."""
    blocks = [block for block in page.blocks if block.kind == "run"]
    for name in dict.fromkeys(b.options["namespace"] for b in blocks if "namespace" in b.options):
        heading = f"## The {name} cells\n\nThese stand apart on the page. You edited some of them."
        yield {**markdown(heading), "group": name}
        for block in blocks:
            if block.options.get("namespace") == name:
                yield {**_code(block), "group": name}


def _exercise(block: Block, page: Page) -> list[Cell]:
    exercise = Exercise.read(block)
    title = ": ".join(filter(None, ["Exercise", exercise.text("title")]))
    link = f"[Hints and marking](#{block.id}) are on the page."
    setup = _showing_last_value(exercise.text("setup"))
    above = "%%aside\n" + (f"# Set-up\n{setup}\n\n" if setup else "") + "# Your code\n"
    return [
        *_prose(f"**{title}**\n\n{exercise.text('prompt')}\n\n{link}", page),
        Cell(kind="code", source=exercise.text("starter"), id=block.id, above=above),
    ]


def _showing_last_value(code: str) -> str:
    """A set-up may end with a look at the data, which mid-cell needs asking for."""
    for last in ast.parse(code).body[-1:]:
        text = ast.get_source_segment(code, last) or ""
        if isinstance(last, ast.Expr) and code.endswith(text) and not text.startswith("print("):
            return f"{code.removesuffix(text)}display({text})"
    return code


def _check(block: Block, page: Page) -> list[Cell]:
    name = block.type_among(checks.TYPES, "type of check", "id", "keep-order")
    fields = read_fields(block, checks.ENTRY_KEYS, checks.LISTS).value
    question = fields["question"].text if isinstance(fields, dict) and "question" in fields else ""
    text = f"**[{checks.TYPES[name].title}](#{block.id})**\n\n{question}".rstrip()
    cell = markdown(_quoted(plain_markdown(text, page)))
    return [{**cell, "id": block.id} if name == "written" else cell]


def _figure(block: Block, page: Page) -> list[Cell]:
    title = figure.figure_of(block, page).title
    return [markdown(f"> **Interactive figure:** [{title}]({SITE}{page.url})")]


def _recap(block: Block, page: Page) -> list[Cell]:
    entries = cards.ENTRY.finditer(block.body)
    points = [entry["answer"] for entry in entries if not entry["head"].startswith("terms:")]
    return _prose("\n".join(f"- {' '.join(point.split())}" for point in points), page)


# Any other block is left out.
BLOCKS: dict[str, Callable[[Block, Page], list[Cell]]] = {
    "run": lambda block, page: [] if "namespace" in block.options else [_code(block)],
    "exercise": _exercise,
    "check": _check,
    "drill": lambda block, page: _prose(f"> **[Practise by hand](#{block.id})**", page),
    "figure": _figure,
    "recap": _recap,
}
