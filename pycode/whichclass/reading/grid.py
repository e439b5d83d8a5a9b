"""A file's cells, before anything is known about names or types."""

import unicodedata
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from whichclass.column import Array
from whichclass.reading.messages import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, TableError, check_limit

# What a workbook knows about a cell. In a text file every cell is TEXT.
TEXT, NUMBER, CODE = range(3)


@dataclass
class Grid:
    """Rows and columns of cells. Each distinct text is held, and later converted, only once.

    Attributes:
        codes: For each row and column, a place in `texts`. An empty cell is 0.
        texts: The distinct texts, trimmed. The first is "".
        kinds: TEXT, NUMBER or CODE for each text.
        rows: Each row's number in the file, from 1.
        columns: Each column's number in the file, from 1.
        widths: How many cells each row of a text file has. `None` for a sheet.
        separator: What separates the cells of a text file. `None` for a sheet.
    """

    codes: Array
    texts: Array
    kinds: Array
    rows: Array
    columns: Array
    widths: Array | None = None
    separator: str | None = None

    def take(self, chosen: Array | slice) -> Self:
        """Keep only some rows."""
        widths = None if self.widths is None else self.widths[chosen]
        return replace(self, codes=self.codes[chosen], rows=self.rows[chosen], widths=widths)

    def filled(self, row: int) -> list[str]:
        """The texts in one row, without its empty cells."""
        return [text for text in self.texts[self.codes[row]] if text]


def make_grid(texts: list[str], kinds: Array, codes: Array, rows: Array, columns: Array) -> Grid:
    """Lay out cells, each given as a place in `texts`, a row and a column.

    Rows and columns that hold nothing are left out.
    """
    tidy = np.array([text.strip() if text.isascii() else _tidy(text) for text in texts], object)
    filled = tidy.astype(bool)[codes]
    if not filled.any():
        raise TableError("The file is empty: it has no column names and no rows.")
    row_numbers, rows = _close_up(rows[filled], MAX_ROWS, "rows")
    column_numbers, columns = _close_up(columns[filled], MAX_COLUMNS, "columns")
    check_limit(len(row_numbers) * len(column_numbers), MAX_CELLS, "cells")
    table = np.zeros((len(row_numbers), len(column_numbers)), np.int32, order="F")
    table[rows, columns] = codes[filled]
    return Grid(table, tidy, kinds, row_numbers, column_numbers)


def _close_up(numbers: Array, limit: int, unit: str) -> tuple[Array, Array]:
    """The row or column numbers in use, and each cell's place among them."""
    check_limit(int(numbers.max()), limit, unit)
    used = np.zeros(numbers.max() + 1, bool)
    used[numbers] = True
    return np.flatnonzero(used), (np.cumsum(used, dtype=np.int32) - 1)[numbers]


def _tidy(text: str) -> str:
    """Make texts that look the same be the same: joined accents, plain spaces, no hidden marks."""
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\u202f", " ")
    return text.replace("\u200b", "").replace("\ufeff", "").strip()
