"""Checks answered by arranging: matching and ordering. Neither needs dragging."""

from html import escape
from string import ascii_uppercase

from whichclass_site.blocks.checks.question import (
    Draft,
    Question,
    bullets,
    distinct,
    name_of,
    plain,
)

LONGEST_ON_A_BUTTON = 24  # characters; longer matches are listed once and chosen by letter


def match(draft: Draft) -> Question:
    inline = draft.page.inline
    entries = draft.fields["pairs"].entries(2)
    pairs = [entry.mapping("item", "match", optional=["why"]) for entry in entries]
    items = distinct([pair["item"] for pair in pairs])
    matches = [pair["match"].text for pair in pairs]
    extra = draft.fields["extra"].entries() if "extra" in draft.fields else []
    choices = draft.shuffled(dict.fromkeys([*matches, *(entry.text for entry in extra)]))
    if not 2 <= len(choices) <= len(ascii_uppercase):
        raise draft.block.error("a match needs from 2 to 26 different things to choose from")
    if len(set(matches)) < len(matches):  # sorting into groups, which authors list group by group
        shown = draft.shuffled(items)
    else:
        shown = items
        if choices[: len(matches)] == matches:
            choices.append(choices.pop(0))

    labels = {text: f"<span data-label>{inline(text)}</span>" for text in choices}
    legend = ""
    if any(len(plain(label)) > LONGEST_ON_A_BUTTON for label in labels.values()):
        legend = f'<div class="wc-check-legend">{bullets(map(inline, choices), "ol")}</div>'
        labels = {
            text: f'{letter}<span class="wc-visually-hidden"> {label}</span>'
            for letter, (text, label) in zip(ascii_uppercase, labels.items(), strict=False)
        }

    def row(item: str) -> str:
        buttons = "".join(
            f'<label class="wc-chip"><input type="radio" name="{name_of(item)}" '
            f'value="{name_of(text)}">{label}</label>'
            for text, label in labels.items()
        )
        return (
            f'<div class="wc-pair" data-part="{name_of(item)}"><fieldset>'
            f'<legend>{inline(item)}</legend><div class="wc-chips">{buttons}</div></fieldset></div>'
        )

    answers = dict(zip(items, matches, strict=True))
    return Question(
        legend + "".join(map(row, shown)),
        "Choose a letter for each." if legend else "Choose one for each.",
        key={name_of(item): name_of(text) for item, text in answers.items()},
        answer=bullets(f"{inline(item)} → {inline(answers[item])}" for item in shown),
        reasons=[
            draft.reason(name_of(pair["item"].text), pair["why"], inline(pair["item"].text))
            for pair in pairs
            if "why" in pair
        ],
    )


def order(draft: Draft) -> Question:
    steps = distinct(draft.fields["steps"].entries(2))
    shown = draft.shuffled(steps)
    if shown == steps:
        shown.append(shown.pop(0))

    def row(step: str) -> str:
        label = draft.page.inline(step)
        buttons = "".join(
            f'<button type="button" class="wc-button wc-needs-js" data-move="{way}" '
            f'aria-label="Move {way}: {escape(plain(label))}"></button>'
            for way in ("up", "down")
        )
        return f'<li data-part="{name_of(step)}"><span data-label>{label}</span>{buttons}</li>'

    return Question(
        f'<ol class="wc-steps">{"".join(map(row, shown))}</ol>',
        "Put these in order, first at the top.",
        key=[name_of(step) for step in steps],
        answer=bullets(map(draft.page.inline, steps), "ol"),
    )
