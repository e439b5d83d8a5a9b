"""The code in a page's whichclass, scikit-learn and R tabs."""

from functools import cache
from textwrap import dedent
from types import SimpleNamespace

from matplotlib import pyplot

from tests.tools.sites import ROOT
from whichclass_site.authoring.source import Block, Text, scan
from whichclass_site.blocks import BLOCK_TYPES

GYM_LAB, POVERTY_LAB = "labs/knn.md", "labs/naive-bayes.md"
REFERENCE = "reference/r-and-sklearn.md"


def _parts(page):
    return scan((ROOT / "docs" / page).read_text(encoding="utf-8"), BLOCK_TYPES, page, 1)


def r_blocks(page):
    fences = [dedent(part.body) for part in _parts(page) if isinstance(part, Text) and part.literal]
    return [fence[len("```r") : -len("```")] for fence in fences if fence.startswith("```r\n")]


@cache
def run_cells(page, namespace=None):
    """The variables that a page's cells leave behind, when run on this computer."""
    pyplot.switch_backend("agg")
    variables = {"__name__": "__main__", "display": print}
    for part in _parts(page):
        is_cell = isinstance(part, Block) and part.kind == "run"
        if is_cell and part.options.get("namespace") == namespace:
            exec(part.body, variables)
    pyplot.close("all")
    return SimpleNamespace(**variables)
