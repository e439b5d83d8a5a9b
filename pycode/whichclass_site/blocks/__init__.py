"""The blocks that an author can write, by the word that opens them."""

from whichclass_site.authoring.page import BlockType
from whichclass_site.blocks.checks import CHECK
from whichclass_site.blocks.figure import FIGURE

BLOCK_TYPES: dict[str, BlockType] = {
    "check": CHECK,
    "figure": FIGURE,
}
