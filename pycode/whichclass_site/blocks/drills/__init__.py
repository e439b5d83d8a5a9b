"""`@drill posterior id=name`: a hand calculation that fades from worked to half-filled to blank."""

import json
import re
from functools import cache
from html import escape
from itertools import islice

from whichclass_site.authoring.page import BlockType, Item, Page, Result
from whichclass_site.authoring.source import Block
from whichclass_site.blocks.checks import CONFIDENCE, action_button
from whichclass_site.blocks.drills.bayes import POSTERIOR, SMOOTHING
from whichclass_site.blocks.drills.distance import DISTANCE
from whichclass_site.blocks.drills.model import TOLERANCE, Problem, Step
from whichclass_site.blocks.drills.rates import RATES
from whichclass_site.cache import digest

DRILLS = {"posterior": POSTERIOR, "smoothing": SMOOTHING, "distance": DISTANCE, "rates": RATES}
PROBLEMS = 60
LEVELS = ["Worked", "Half-filled", "On your own"]


def _shown(problem: Problem) -> dict[str, str]:
    numbers = problem.given | problem.answers
    return {name: f"{value:,.3f}".rstrip("0").rstrip(".") for name, value in numbers.items()}


@cache
def _bank(name: str) -> tuple[dict[str, str], str]:
    """The first problem's numbers, and all the problems as rows under one set of headings."""
    drill = DRILLS[name]
    problems = list(islice(drill.problems(name), PROBLEMS))
    first = problems[0]
    bank = {
        "tolerance": TOLERANCE,
        "slots": list(_shown(first)),
        "advice": [
            [drill.advice[slip] for slip in first.slips.get(step.name, {})] for step in drill.steps
        ],
        "problems": [
            {
                "shown": list(_shown(problem).values()),
                "values": [
                    [
                        round(value, 5)
                        for value in (problem.answers[name], *problem.slips.get(name, {}).values())
                    ]
                    for name in (step.name for step in drill.steps)
                ],
            }
            for problem in problems
        ],
    }
    return _shown(first), json.dumps(bank, separators=(",", ":"))


def render(block: Block, page: Page, results: list[Result]) -> str:
    name = block.type_among(DRILLS, "drill", "id")
    drill, (numbers, bank) = DRILLS[name], _bank(name)

    def filled(template: str) -> str:
        return re.sub(
            r"\{(\w+)\}",
            lambda slot: f'<span data-slot="{slot[1]}">{numbers[slot[1]]}</span>',
            template,
        )

    def row(step: Step) -> str:
        return (
            f'<li><span class="wc-drill-step"><b>{step.label}</b><small>{step.how}</small></span>'
            f'<span class="wc-drill-working">{filled(f"{step.working} = <b>{{{step.name}}}</b>")}'
            f'</span><input type="text" aria-label="{step.label}" data-part="{step.name}" size="8" '
            'maxlength="40" autocomplete="off" spellcheck="false" hidden></li>'
        )

    levels = "".join(
        f'<label class="wc-chip"><input type="radio" name="level" value="{level}"'
        f"{' checked' * (level == 0)}>{label}</label>"
        for level, label in enumerate(LEVELS)
    )
    version = digest(name, bank)
    page.items.append(Item("drill", block.id, version, drill.title, graded=True))
    return (
        f'<hand-drill id="{block.id}" class="wc-card wc-check wc-drill" data-id="{block.id}" '
        f'data-version="{version}" data-bank="{escape(bank)}" data-level="0" data-search-exclude>'
        f'<form method="dialog" novalidate><p class="wc-eyebrow">By hand: {drill.title}</p>'
        f'<div class="wc-chips wc-needs-js" role="radiogroup" aria-label="How much help">{levels}'
        f'</div><div class="wc-check-question" tabindex="-1">{filled(page.markdown(drill.story))}'
        f'</div><ol class="wc-drill-steps">{"".join(map(row, drill.steps))}</ol>'
        '<p class="wc-check-note">Give three decimals, or a fraction.</p>'
        f'<div class="wc-check-actions wc-needs-js">{CONFIDENCE}'
        '<button class="wc-button wc-primary" data-action="check" hidden>Check</button>'
        '<button type="button" class="wc-button wc-primary" data-action="next">Now try one</button>'
        f"{action_button('reveal', 'Show the working')}"
        f"{action_button('fresh', 'New numbers', True)}"
        '</div><div class="wc-check-status" role="status"></div></form></hand-drill>'
    )


DRILL = BlockType(render)
