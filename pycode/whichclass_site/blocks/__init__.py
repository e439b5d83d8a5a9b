"""The blocks that an author can write, by the word that opens them."""

from whichclass_site.authoring.page import BlockType

BLOCK_TYPES: dict[str, BlockType] = {}
