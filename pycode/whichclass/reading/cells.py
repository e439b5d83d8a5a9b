"""One column of a grid, held as its distinct texts."""

from copy import copy
from typing import Any, Self

import numpy as np
import pandas as pd

from whichclass.column import Array
from whichclass.reading.grid import Grid
from whichclass.reading.messages import TableError, quote

_TO_SHAPE = str.maketrans("012345678\1", "9999999990")  # \1 stands in for a leading zero


class Ambiguous(TableError):
    """A column that reads equally well in two ways. The rest of the file may settle it."""


class Cells:
    """A column's cells.

    Attributes:
        name: The column's name.
        texts: Its distinct texts, in order of first appearance.
        kinds: What a workbook knows about each text.
        codes: Each row's place in `texts`, or -1 where the cell is missing.
        rows: Each row's number in the file.
    """

    def __init__(self, name: str, grid: Grid, column: int) -> None:
        self.codes, places = pd.factorize(grid.codes[:, column])
        self.name, self.rows = name, grid.rows
        self.texts: Array = grid.texts[places]
        self.kinds: Array = grid.kinds[places]

    def without(self, missing: Array) -> Self:
        """A copy in which the flagged texts are missing."""
        if not missing.any():
            return self
        rest = copy(self)
        rest.texts, rest.kinds = self.texts[~missing], self.kinds[~missing]
        rest.codes = self.spread(np.where(missing, -1, np.cumsum(~missing) - 1), -1)
        return rest

    def spread(self, values: Array, missing: Any) -> Array:
        """Turn one value per text into one value per row."""
        return np.append(values, missing)[self.codes]

    def counts(self) -> Array:
        """How many rows hold each text."""
        return np.bincount(self.codes + 1, minlength=len(self.texts) + 1)[1:]

    def among(self, texts: set[str]) -> Array:
        """Flag the texts that are in a set."""
        own = self.texts.tolist()
        if texts.isdisjoint(own):
            return np.zeros(len(own), bool)
        return np.fromiter(map(texts.__contains__, own), bool, len(own))

    def first_row(self, flagged: Array) -> int:
        """The number of the first row that holds a flagged text."""
        return int(self.rows[self.spread(flagged, False).argmax()])

    def example(self, flagged: Array) -> str:
        """Name the first flagged text and its row, for a message."""
        return f"{quote(self.texts[flagged.argmax()])} in row {self.first_row(flagged):,}"

    def keep_as_text(self) -> dict[str, dict[str, Any]]:
        """The fix that suits any column."""
        return {"Keep the column as text": {"text": [self.name]}}


def shapes_of(joined: str) -> tuple[Array, list[str]]:
    """Return each text's place among the distinct shapes, and those shapes.

    The texts come joined by NULs, so that each step is one call for the whole column.
    A shape has 9 for every digit but a leading zero. A column of 100,000 amounts has a handful
    of shapes, so whatever is worked out per shape costs nothing.

    Examples:
        >>> shapes_of(chr(0).join(["$1,200", "$3,450", "0.50"]))[1]
        ['$9,999', '0.99']
    """
    marked = ("\0" + joined).replace("\0" + "0", "\0\1").replace("-0", "-\1")
    places, shapes = pd.factorize(np.array(marked.translate(_TO_SHAPE).split("\0")[1:], object))
    return places, shapes.tolist()
