"""Turns a lesson's blocks and values into HTML, running its Python on the way."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from whichclass_site.authoring.page import Job, Page
from whichclass_site.authoring.source import Block, Text, scan
from whichclass_site.authoring.values import fields_in, fill
from whichclass_site.blocks import BLOCK_TYPES
from whichclass_site.errors import AuthoringError, JobFailed


class Lesson:
    def __init__(self, text: str, page: Page) -> None:
        self.page = page
        self.parts = list(scan(text, BLOCK_TYPES, page.path, page.first_line))
        page.blocks = [part for part in self.parts if isinstance(part, Block)]
        self._refuse_repeated_ids()
        self.block_jobs = {block.line: BLOCK_TYPES[block.kind].jobs(block) for block in page.blocks}
        self.field_lines = {
            field: line
            for part in filter(_is_prose, self.parts)
            for field, line in fields_in(part.body, part.line + isinstance(part, Block))
        }

    @property
    def jobs(self) -> list[tuple[int, Job]]:
        """Each job with its line. Values come last, so that they see all the page's names."""
        of_blocks = [(line, job) for line, jobs in self.block_jobs.items() for job in jobs]
        return of_blocks + [
            (line, Job(method="format", args={"field": field, "namespace": "page"}))
            for field, line in self.field_lines.items()
        ]

    def render(self, stash: Callable[[str], str]) -> str:
        """The lesson's Markdown, with each block replaced by `stash(its HTML)`."""
        lines, jobs = [line for line, _ in self.jobs], [job for _, job in self.jobs]
        try:
            results = iter(self.page.course.run(jobs) if jobs else [])
        except JobFailed as failure:
            line = lines[failure.index] + failure.line
            raise AuthoringError(self.page.path, line, str(failure)) from None
        of_block = {line: list(islice(results, len(of))) for line, of in self.block_jobs.items()}
        values = {field: next(results)["value"]["text"] for field in self.field_lines}

        rendered = []
        self.page.parts = []
        for part in self.parts:
            if _is_prose(part):
                part = replace(part, body=fill(part.body, values))
            self.page.parts.append(part)
            if isinstance(part, Block):
                html = BLOCK_TYPES[part.kind].render(part, self.page, of_block[part.line])
                rendered.append(f"\n{part.indent}{stash(html)}\n" if html else "")
            else:
                rendered.append(part.body)
        return "\n".join(rendered)

    def line_of_term(self, name: str) -> int:
        """Where `[[name` first stands outside code. Markdown itself keeps no line numbers."""
        words = r"\s+".join(map(re.escape, name.split()))
        code_or_term = re.compile(rf"`[^`\n]+`|(?P<term>\[\[\s*{words}\s*\\?[|\]])")
        text = ""
        for part in filter(_is_prose, self.parts):
            above = part.line + isinstance(part, Block) - self.page.first_line
            text += "\n" * (above - text.count("\n")) + part.body
        start = next((match.start() for match in code_or_term.finditer(text) if match["term"]), 0)
        return self.page.first_line + text.count("\n", 0, start)

    def _refuse_repeated_ids(self) -> None:
        first_use: dict[str, int] = {}
        for block in self.page.blocks:
            if "id" in block.options and first_use.setdefault(block.id, block.line) != block.line:
                raise block.error(f"id '{block.id}' is already used on line {first_use[block.id]}")


def _is_prose(part: Text | Block) -> bool:
    return BLOCK_TYPES[part.kind].is_prose if isinstance(part, Block) else not part.literal
