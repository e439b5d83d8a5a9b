"""```check TYPE id=name: a question that needs no Python."""

import json
import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass

from whichclass_site.authoring.fields import read_fields
from whichclass_site.authoring.page import BlockType, Item, Page, Result
from whichclass_site.authoring.source import Block
from whichclass_site.blocks.checks import arranged, options, typed
from whichclass_site.blocks.checks.question import Draft, Question, plain
from whichclass_site.cache import digest


@dataclass(frozen=True)
class CheckType:
    build: Callable[[Draft], Question]
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    title: str = "Quick check"
    submit: str = "Check"


TYPES = {
    "choice": CheckType(options.choice, ("question", "options")),
    "multiple": CheckType(options.multiple, ("question", "options")),
    "number": CheckType(typed.number, ("question", "answer"), ("tolerance", "unit", "mistakes")),
    "blanks": CheckType(typed.blanks, ("text",), ("question", "extra")),
    "match": CheckType(arranged.match, ("question", "pairs"), ("extra",)),
    "order": CheckType(arranged.order, ("question", "steps")),
    "poll": CheckType(options.poll, ("question", "options"), (), "What do you think?", "Answer"),
    "written": CheckType(
        typed.written, ("question", "model"), ("min-words",), "In your own words", "Compare"
    ),
    "checklist": CheckType(options.checklist, ("question", "items"), (), "Checklist", ""),
}
ENTRY_KEYS = ["right", "wrong", "why", "option", "item", "match"]
LISTS = ["options", "steps", "items", "extra"]
CONFIDENCE = (
    '<span class="wc-chips wc-check-sure" role="radiogroup" aria-label="How sure are you?">'
    '<span aria-hidden="true">I am</span>'
    '<label class="wc-chip"><input type="radio" name="sure" value="yes">Sure</label>'
    '<label class="wc-chip"><input type="radio" name="sure" value="no">Unsure</label></span>'
)


def render(block: Block, page: Page, results: list[Result]) -> str:
    name = block.type_among(TYPES, "type of check", "id", "keep-order")
    kind = TYPES[name]
    fields = read_fields(block, ENTRY_KEYS, LISTS).mapping(
        *kind.required, optional=[*kind.optional, "title", "hint", "explain"]
    )
    question = kind.build(Draft(block, page, fields))
    prompt, hint, explain = (
        page.markdown(fields[key].text) if key in fields else ""
        for key in ("question", "hint", "explain")
    )
    graded = question.key is not None
    # The same lines in another order are the same question, unless the order is the answer.
    key = json.dumps(question.key, sort_keys=True)
    version = digest(key, *sorted(row.strip(" -") for row in block.body.split("\n") if row.strip()))
    label = f"question-{digest(page.url, block.id)[:8]}"
    title = page.inline(fields["title"].text) if "title" in fields else kind.title
    html = (
        f'<quick-check id="{block.id}" class="wc-card wc-check" data-id="{block.id}" '
        f'data-version="{version}" data-type="{name}" '
        f'data-key="{b64encode(key.encode()).decode()}" data-search-exclude>'
        f'<form method="dialog" novalidate><p class="wc-eyebrow">{title}</p>'
        f'<div class="wc-check-question" id="{label}">{prompt}'
        f'<p class="wc-check-note">{question.instruction}</p></div>'
        f'<div class="wc-check-inputs" role="group" aria-labelledby="{label}">'
        f"{question.inputs}</div>"
        f"{_actions(kind.submit, graded, bool(hint))}"
        f'<div class="wc-check-status" role="status"></div></form>'
        f"{_answer_sheet(question, hint, explain)}</quick-check>"
    )
    summary = plain(prompt or page.markdown(typed.BLANK.sub(_hide_blank, fields["text"].text)))
    page.items.append(Item("check", block.id, version, summary, html if graded else "", graded))
    return html


def _hide_blank(found: re.Match[str]) -> str:
    return "…" if found["answers"] else found[0]


def action_button(action: str, text: str, shown: bool = False) -> str:
    hidden = "" if shown else " hidden"
    return f'<button type="button" class="wc-button" data-action="{action}"{hidden}>{text}</button>'


def _actions(submit: str, graded: bool, has_hint: bool) -> str:
    controls = [
        CONFIDENCE if graded else "",
        f'<button class="wc-button wc-primary" data-action="check">{submit}</button>'
        * bool(submit),
        action_button("again", "Try again") * graded,
        action_button("afresh", "Start again" if graded else "Change my answer") * bool(submit),
        action_button("hint", "Hint", shown=True) * has_hint,
        action_button("reveal", "Show the answer") * graded,
    ]
    return f'<div class="wc-check-actions wc-needs-js">{"".join(controls)}</div>' * any(controls)


def _answer_sheet(question: Question, hint: str, explain: str) -> str:
    """Without JavaScript the reader opens these. With it, feedback is copied from them."""
    parts = [
        f"<div data-answer>{question.answer}</div>" * bool(question.answer),
        f"<div data-explain>{explain}</div>" * bool(explain),
        *question.reasons,
    ]
    sheets = {"Hint": f"<div data-hint>{hint}</div>" * bool(hint), "Answer": "".join(parts)}
    return "".join(
        f'<details class="wc-no-js"><summary>{summary}</summary>{body}</details>'
        for summary, body in sheets.items()
        if body
    )


CHECK = BlockType(render)
