"""Checks answered by ticking: single and multiple choice, polls and checklists."""

from whichclass_site.blocks.checks.question import Draft, Question, bullets, distinct, name_of


def choice(draft: Draft) -> Question:
    question = _graded(draft, "radio")
    if len(question.key) > 1:
        raise draft.block.error("a choice has one right option. For more, use `check multiple`.")
    return question


def multiple(draft: Draft) -> Question:
    question = _graded(draft, "checkbox")
    question.instruction = "Tick all that apply."
    return question


def poll(draft: Draft) -> Question:
    labels, reasons = [], []
    for entry in draft.fields["options"].entries(2):
        option = entry.mapping("option", optional=["why"]) if isinstance(entry.value, dict) else {}
        labels.append(label := option.get("option", entry))
        if "why" in option:
            heading = draft.page.inline(label.text)
            reasons.append(draft.reason(name_of(label.text), option["why"], heading))
    inputs = _boxes(draft, distinct(labels), "radio")
    return Question(inputs, "This one is not marked.", reasons=reasons)


def checklist(draft: Draft) -> Question:
    return Question(_boxes(draft, distinct(draft.fields["items"].entries()), "checkbox"))


def _graded(draft: Draft, input_type: str) -> Question:
    labels, right, reasons = [], [], {}
    for entry in draft.fields["options"].entries(2):
        option = entry.mapping("why", optional=["right", "wrong"])
        if len(option) != 2:
            raise entry.error("an option has either 'right:' or 'wrong:', and then 'why:'")
        labels.append(label := option.get("right") or option["wrong"])
        heading = draft.page.inline(label.text)
        reasons[label.text] = draft.reason(name_of(label.text), option["why"], heading)
        if "right" in option:
            right.append(label.text)
    if not right:
        raise draft.block.error("no option is right. Start one with '- right:'.")
    shown = draft.shuffled(distinct(labels))
    return Question(
        _boxes(draft, shown, input_type),
        key=sorted(map(name_of, right)),
        answer=bullets(draft.page.inline(text) for text in right),
        reasons=[reasons[text] for text in shown],
    )


def _boxes(draft: Draft, labels: list[str], input_type: str) -> str:
    return "".join(
        f'<div class="wc-option" data-part="{name_of(label)}"><label>'
        f'<input type="{input_type}" name="option" value="{name_of(label)}">'
        f"<span data-label>{draft.page.inline(label)}</span></label></div>"
        for label in labels
    )
