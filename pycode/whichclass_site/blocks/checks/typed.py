"""Checks answered by typing: a number, missing words, or a few sentences."""

import math
import re
from fractions import Fraction
from html import escape

from whichclass_site.authoring.fields import Field
from whichclass_site.blocks.checks.question import Draft, Question, bullets, name_of

NUMBER = re.compile(
    r"(?P<digits>-?(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.(?P<decimals>\d+))?(?:e[+-]?\d{1,3})?"
    r"|-?\d+/[1-9]\d*) ?(?P<percent>%)?"
)
# Code matches first, so that df[["Age"]] is not taken for a blank.
BLANK = re.compile(r"(?P<ticks>`+).+?(?P=ticks)|\[\[(?P<answers>.+?)\]\]", re.DOTALL)
AS_TYPED = 'autocomplete="off" autocapitalize="off" spellcheck="false"'


def number(draft: Draft) -> Question:
    fields = draft.fields
    unit = fields["unit"].text if "unit" in fields else ""
    if unit == "%":
        raise fields["unit"].error("put the % in the answer instead, as in 'answer: 85.7%'")
    value, tolerance = _read_number(fields["answer"])
    percent = fields["answer"].text.endswith("%")
    if "tolerance" in fields:
        tolerance, _ = _read_number(fields["tolerance"])
        if tolerance < 0:
            raise fields["tolerance"].error("a tolerance cannot be negative")
        if tolerance and fields["tolerance"].text.endswith("%") != percent:
            raise fields["tolerance"].error(
                "write the answer and its tolerance both with %, or neither"
            )

    slips, reasons = [], []
    for entry in fields["mistakes"].entries() if "mistakes" in fields else []:
        mistake = entry.mapping("wrong", "why")
        wrong, own_tolerance = _read_number(mistake["wrong"])
        if abs(wrong - value) <= tolerance:
            raise entry.error(f"{mistake['wrong'].text} would be marked right")
        name = name_of(mistake["wrong"].text)
        slips.append({"name": name, "value": wrong, "tolerance": own_tolerance})
        reasons.append(draft.reason(name, mistake["why"], f"If you got {mistake['wrong'].text}"))

    unit_html = draft.page.inline(unit)
    return Question(
        '<label class="wc-check-number"><span>Your answer</span>'
        f'<input type="text" data-part="number" size="12" maxlength="40" {AS_TYPED}>'
        f"<span>{unit_html}</span></label>",
        key={
            "value": value,
            "tolerance": tolerance,
            "percent": percent,
            "strict": "tolerance" in fields,
            "unit": unit,
            "slips": slips,
        },
        answer=f"<p>{escape(fields['answer'].text)} {unit_html}</p>",
        reasons=reasons,
    )


def _read_number(field: Field) -> tuple[float, float]:
    """The value, and half a unit in its last decimal place: from the second to about the fourth."""
    found = NUMBER.fullmatch(field.text.replace("−", "-").replace("$", "").lower())
    if not found or not re.match(r"-?\.?\d", found["digits"]):
        raise field.error(f"'{field.text}' is not a number such as 0.857, 85.7%, 6/7 or 35,000")
    scale = 100 if found["percent"] else 1
    value = float(Fraction(found["digits"].replace(",", "")) / scale)
    places = len(found["decimals"] or "") + 2 * (scale == 100)
    three_figures = 2 - math.floor(math.log10(abs(value))) if value else 2
    if re.search("[/e]", found["digits"]) or places > max(4, three_figures):
        places = three_figures
    return value, 0.5 * 10 ** -max(places, 2)


def blanks(draft: Draft) -> Question:
    text = draft.fields["text"]
    answers: list[list[str]] = []

    def take(found: re.Match[str]) -> str:
        if not found["answers"]:
            return found[0]
        answers.append([word.strip() for word in found["answers"].split("|")])
        if not all(answers[-1]):
            raise text.error("a blank has an empty answer")
        return f"\ue000{len(answers) - 1}\ue001"

    template = draft.page.markdown(BLANK.sub(take, text.text))
    if not answers:
        raise text.error("there is no blank. Mark one as [[answer]], outside any `code`.")
    if re.search(r'class="arithmatex">[^<]*\ue000', template):
        raise text.error("a blank cannot stand inside a formula. Close the $ before it.")
    bank = (
        [word.text for word in draft.fields["extra"].entries()] if "extra" in draft.fields else []
    )
    words = sorted({*bank, *(accepted[0] for accepted in answers)}, key=str.casefold)
    # The same answer may fill several blanks, so its name also counts the earlier ones.
    names = [name_of(f"{a[0]} {answers[:i].count(a)}") for i, a in enumerate(answers)]

    def control(found: re.Match[str]) -> str:
        index = int(found[1])
        shared = f'data-part="{names[index]}" aria-label="Blank {index + 1} of {len(answers)}"'
        if bank:
            options = "".join(f"<option>{escape(word)}</option>" for word in ["", *words])
            return f"<select {shared}>{options}</select>"
        size = max(6, *(len(word) + 1 for word in words))
        return f'<input type="text" {shared} size="{size}" maxlength="80" {AS_TYPED}>'

    sentence = re.sub(r"\ue000(\d+)\ue001", control, template)
    listed = f'<p class="wc-check-note wc-on-paper">Choose from: {escape(", ".join(words))}.</p>'
    return Question(
        f'<div class="wc-blanks">{sentence}</div>{listed if bank else ""}',
        "" if "question" in draft.fields else "Fill in the blanks.",
        key=dict(zip(names, answers, strict=True)),
        answer=bullets((escape(accepted[0]) for accepted in answers), "ol"),
    )


def written(draft: Draft) -> Question:
    least = draft.fields.get("min-words")
    if least and not (least.text.isdecimal() and 0 < int(least.text) <= 500):
        raise least.error("'min-words' should be a whole number from 1 to 500")
    words = int(least.text) if least else 12
    return Question(
        f'<textarea aria-label="Your answer" rows="4" maxlength="10000" data-words="{words}">'
        '</textarea><p class="wc-check-note wc-needs-js" data-count>&nbsp;</p>',
        f"Write at least {words} words, then compare them with a model answer.",
        answer=draft.page.markdown(draft.fields["model"].text),
    )
