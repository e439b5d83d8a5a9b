"""The blocks that an author can write, by the word that opens them."""

from whichclass_site.authoring.page import BlockType
from whichclass_site.blocks import cards, credits, glossary, offline, playground, progress
from whichclass_site.blocks.cell import CELL, FACTS
from whichclass_site.blocks.checks import CHECK
from whichclass_site.blocks.drills import DRILL
from whichclass_site.blocks.exercise import EXERCISE
from whichclass_site.blocks.figure import FIGURE

BLOCK_TYPES: dict[str, BlockType] = {
    "cards": BlockType(cards.render_deck),
    "run": CELL,
    "facts": FACTS,
    "check": CHECK,
    "datasets": BlockType(credits.render_datasets),
    "licences": BlockType(credits.render_licences),
    "drill": DRILL,
    "exercise": EXERCISE,
    "figure": FIGURE,
    "glossary": BlockType(glossary.render),
    "recap": BlockType(cards.render_recap),
    "continue": progress.CONTINUE,
    "exam": progress.EXAM,
    "offline": BlockType(offline.render),
    "playground": BlockType(playground.render),
    "progress": progress.PROGRESS,
    "report": progress.REPORT,
    "review": progress.REVIEW,
}
