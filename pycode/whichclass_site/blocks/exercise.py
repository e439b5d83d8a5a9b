"""```exercise id=name: code for the student to finish, graded by its results."""

import ast
import json
import math
from dataclasses import dataclass
from html import escape
from typing import Any

from whichclass_site.authoring.fields import Field, read_fields
from whichclass_site.authoring.page import BlockType, Item, Job, Page, Result
from whichclass_site.authoring.source import Block
from whichclass_site.authoring.values import fields_in
from whichclass_site.blocks.checks.question import plain
from whichclass_site.blocks.code import code_html, listing_html, output_html
from whichclass_site.cache import digest


@dataclass
class Exercise:
    fields: dict[str, Field]

    @classmethod
    def read(cls, block: Block) -> "Exercise":
        block.allow("id")
        body = read_fields(block, ["code", "replace", "with", "why"], lists=[])
        optional = ["title", "setup", "variants", "tolerance", "hints", "mistakes", "explain"]
        return cls(body.mapping("prompt", "starter", "solution", "probes", optional=optional))

    def text(self, name: str) -> str:
        return self.fields[name].text if name in self.fields else ""

    def entries(self, name: str) -> list[Field]:
        return self.fields[name].entries() if name in self.fields else []

    def mistakes(self) -> list[tuple[str, str]]:
        """Each one's code and message."""
        found = []
        for entry in self.entries("mistakes"):
            mistake = entry.mapping("why", optional=["code", "replace", "with"])
            if mistake.keys() == {"code", "why"}:
                code = _code(mistake["code"])
            elif mistake.keys() == {"replace", "with", "why"}:
                solution, old = _code(self.fields["solution"]), _code(mistake["replace"])
                if (count := solution.count(old)) != 1:
                    raise entry.error(f"'{old}' must be in the solution once, not {count} times")
                code = solution.replace(old, mistake["with"].text if mistake["with"].value else "")
            else:
                raise entry.error("a mistake has either 'code:', or 'replace:' and 'with:'")
            found.append((code, mistake["why"].text))
        return found

    def tolerance(self) -> float | None:
        if "tolerance" not in self.fields:
            return None
        try:
            tolerance = float(self.text("tolerance"))
        except ValueError:
            tolerance = math.nan
        if not 0 < tolerance < math.inf:
            raise self.fields["tolerance"].error("a tolerance is a number above 0, such as 0.001")
        return tolerance

    def for_grader(self) -> dict[str, Any]:
        return {
            "setup": _code(self.fields["setup"]) if "setup" in self.fields else "",
            "variants": [_code(variant) for variant in self.entries("variants")],
            "probes": [_probe(probe) for probe in self.entries("probes")],
            "tolerance": self.tolerance(),
            "starter": _code(self.fields["starter"]),
            "solution": _code(self.fields["solution"]),
            "mistakes": [code for code, _ in self.mistakes()],
        }


def _code(field: Field) -> str:
    if any(fields_in(field.text, 0)):
        raise field.error("{{ values }} work in an exercise's prose, but not in its code")
    return field.text


def _probe(field: Field) -> str:
    try:
        ast.parse(_code(field), mode="eval")
    except SyntaxError as error:
        raise field.error(f"a probe is one Python expression ({error.msg})") from None
    return field.text


def _jobs(block: Block) -> list[Job]:
    args = Exercise.read(block).for_grader()
    return [
        Job(method="set_up", args={"code": args["setup"]}),
        Job(method="make_key", args=args),
    ]


def _render(block: Block, page: Page, results: list[Result]) -> str:
    exercise = Exercise.read(block)
    set_up, made = results
    if fault := set_up["value"].get("fault") or made["value"].get("fault"):
        field = exercise.fields[fault["part"]]
        field = field.entries()[fault["index"]] if isinstance(field.value, list) else field
        raise block.error(fault["problem"], field.line + max(fault["line"] - 1, 0))

    # New hints or messages are no reason to tell a student that the exercise has changed.
    version = digest(json.dumps(exercise.for_grader() | {"mistakes": []}))
    prompt, title = page.markdown(exercise.text("prompt")), page.inline(exercise.text("title"))
    page.items.append(Item("exercise", block.id, version, plain(title or prompt), graded=True))
    data = {
        "id": block.id,
        "version": version,
        "state": "idle",
        "packs": " ".join(set_up["packs"] + made["packs"]),
        "key": page.course.publish("exercise.json", made["value"]["key"].encode()),
    }
    attributes = " ".join(f'data-{name}="{escape(value)}"' for name, value in data.items())
    number = sum(item.kind == "exercise" for item in page.items)

    given = ""
    if setup := exercise.text("setup"):
        output = output_html(set_up, page) if set_up["outputs"] else ""
        given = (
            '<p class="wc-exercise-label">Set-up <span>runs first, every time</span></p>'
            f'<div class="wc-setup">{listing_html(setup)}{output}</div>'
        )
    return (
        f'<py-exercise id="{block.id}" class="wc-card wc-cell wc-exercise" {attributes} '
        f'data-search-exclude><div class="wc-exercise-prompt">'
        f'<p class="wc-eyebrow">Exercise{f": {title}" if title else ""}</p>{prompt}</div>'
        f'{given}<p class="wc-exercise-label">Your code</p>'
        f"{code_html(exercise.text('starter'), f'Exercise {number}')}{output_html(None, page)}"
        f"{_help(exercise, page)}</py-exercise>"
    )


def _help(exercise: Exercise, page: Page) -> str:
    """Hints and the solution fold out, so they need no JavaScript."""
    hints = exercise.entries("hints")
    folds = [
        f"<details data-hint><summary>Hint{f' {number} of {len(hints)}' * (len(hints) > 1)}"
        f"</summary><div>{page.markdown(hint.text)}</div></details>"
        for number, hint in enumerate(hints, 1)
    ]
    messages = [f"<div data-mistake>{page.markdown(why)}</div>" for _, why in exercise.mistakes()]
    return (
        '<div class="wc-exercise-help"><div class="wc-check-status" role="status"></div>'
        f"{''.join(folds)}<details data-solution><summary>Show the solution</summary>"
        f"<div>{listing_html(exercise.text('solution'))}"
        f"<div data-explain>{page.markdown(exercise.text('explain'))}</div></div></details>"
        f"<div hidden>{''.join(messages)}</div></div>"
    )


EXERCISE = BlockType(_render, _jobs)
