"""Give each column its type: numbers, dates, codes or words."""

import re
from typing import Any

import numpy as np
import pandas as pd

from whichclass.column import Array, listing
from whichclass.reading.categories import as_written, categorical, read_words
from whichclass.reading.cells import Ambiguous, Cells
from whichclass.reading.dates import LAST_SHORT_YEAR, Dates, match_date
from whichclass.reading.grid import CODE, NUMBER, TEXT, Grid
from whichclass.reading.messages import TableError
from whichclass.reading.numbers import Numbers, is_number
from whichclass.reading.options import Options

# Missing among numbers and dates. Among words, NA may be North America.
NOT_AVAILABLE = {"NA", "N/A", "n/a", "N/a", "na", "NaN", "nan", "NAN", "<NA>", "NaT"}
OTHER_BLANKS = {"NULL", "null", "Null", "n.a.", "N.A.", "?", "."}
SPREADSHEET_ERRORS = {
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"),
}
WORD_START = r"(?:^|(?<=[a-z])(?=[A-Z])|[\W_])"
POSTAL_NAME = re.compile(WORD_START + r"(?i:zip5?|(zip|post|postal).?code|plz)$")
DATE_NAME = re.compile(WORD_START + r"(?i:date|dob|born|joined)(?![a-z])")
# Digits that are a label: a leading zero, a dialling code, or more than a number can hold.
CODE_SHAPE = re.compile(r"0\d+|\+\d{10,}|\d{16,}")
FEW_STRAYS = 3
SAMPLE = 200


def convert(names: list[str], body: Grid, options: Options) -> pd.DataFrame:
    """Turn the rows of a grid into a data frame."""
    if unknown := [name for name in options.text if name not in names]:
        raise TableError(f"text= names {listing(unknown)}, but the columns are {listing(names)}.")
    converter = Converter(body, options)
    columns, waiting = dict.fromkeys(names), []
    for place, name in enumerate(names):
        cells = converter.without_blanks(Cells(name, body, place))
        try:
            columns[name] = converter.read(cells)
        except Ambiguous:
            waiting.append(cells)
    converter.seen_whole_file = True
    for cells in waiting:
        try:
            columns[cells.name] = converter.read(cells)
        except Ambiguous as error:
            raise TableError(error.message, error.fixes) from None
    return pd.DataFrame(columns, copy=False)


class Converter:
    """Reads the columns of one file, and remembers the decimal marks and date orders they show."""

    def __init__(self, body: Grid, options: Options) -> None:
        self.options, self.separator = options, body.separator
        self.decimal_marks: set[str] = set()
        self.day_orders: set[bool] = set()
        self.seen_whole_file = False

    def without_blanks(self, cells: Cells) -> Cells:
        """Mark what is missing in a column of any type."""
        errors = set() if cells.name in self.options.text else SPREADSHEET_ERRORS
        flagged = cells.among({"", *self.options.missing, *errors})
        if flagged.any():
            self._tell_missing(cells, cells.among(errors - set(self.options.missing)))
        return cells.without(flagged)

    def read(self, cells: Cells) -> Any:
        """Convert one column."""
        if not len(cells.texts):
            return np.full(len(cells.codes), np.nan)
        if cells.name in self.options.text:
            return as_written(cells)
        present = cells.without(cells.among(NOT_AVAILABLE | OTHER_BLANKS))
        column = self._values(present) if _may_hold_values(present) else None
        if column is None:
            return read_words(cells, self.options.notices)
        if present is not cells:
            self._tell_missing(cells, cells.among(OTHER_BLANKS))
        return column

    def _values(self, cells: Cells) -> Any:
        """The column as codes, numbers or dates, or `None` if it is words after all."""
        numbers = Numbers(cells.texts)
        if _mostly(cells, numbers.point | numbers.comma) or CODE in cells.kinds:
            if self._are_labels(cells, numbers):
                return categorical(cells, cells.texts)
            return self._numbers(cells, numbers)
        if _mostly(cells, numbers.each([bool(match_date(shape)) for shape in numbers.shapes])):
            return self._dates(cells, Dates(cells, numbers.places, numbers.shapes))
        return None

    def _are_labels(self, cells: Cells, numbers: Numbers) -> bool:
        if CODE in cells.kinds or POSTAL_NAME.search(cells.name):
            return True
        coded = numbers.each([bool(CODE_SHAPE.fullmatch(shape)) for shape in numbers.shapes])
        if coded.any() and len(set(map(len, numbers.shapes))) > 1:
            self._tell(
                cells,
                f"read as labels, not numbers, to keep every digit of {cells.example(coded)}.",
            )
        return bool(coded.any())

    def _numbers(self, cells: Cells, numbers: Numbers) -> Any:
        if self._is_mixed(cells, ~(numbers.point | numbers.comma), "numbers"):
            return None
        mark = self.options.decimal or numbers.decimal_mark(cells)
        if mark:
            self.decimal_marks.add(mark)
        elif self.seen_whole_file and len(self.decimal_marks) == 1:
            (mark,) = self.decimal_marks
        elif not (self.seen_whole_file and self.separator == ","):
            numbers.check_mark_is_needless(cells)
        values = numbers.read(mark or ".")
        stored = cells.kinds == NUMBER
        if mark == "," and stored.any():
            values[stored] = cells.texts[stored].astype(float)
        if self._is_mixed(cells, np.isnan(values), "numbers"):
            return None
        numbers.check_units(cells, values)

        if self.separator is None and TEXT in cells.kinds:
            example = cells.example(cells.kinds == TEXT)
            self._tell(cells, f"read numbers stored as text, such as {example}, as numbers.", True)
        elif mark == self.separator == "," and not self.options.decimal:
            example = cells.example(numbers.each(["," in shape for shape in numbers.shapes]))
            self._tell(cells, f"took the comma as a decimal mark, as in {example}.", True)
        if DATE_NAME.search(cells.name) and values.min() > 10_000 and values.max() < 80_000:
            day = np.datetime64("1899-12-30") + int(values[0])
            self._tell(
                cells,
                f"kept as numbers. If {cells.texts[0]} stands for {day}, format the column as "
                "dates in your spreadsheet and save it again.",
            )
        whole = (values == values.round()).all() and abs(values).max() < 2**53
        if whole and cells.codes.min() >= 0:
            return values.astype(np.int64)[cells.codes]
        return cells.spread(values, np.nan)

    def _dates(self, cells: Cells, dates: Dates) -> Any:
        day_first = self.options.day_first
        if day_first is None:
            day_first = dates.day_first()
        if day_first is not None:
            self.day_orders.add(day_first)
        elif self.seen_whole_file and len(self.day_orders) == 1:
            (day_first,) = self.day_orders
        else:
            dates.check_order_is_needless()
        values = dates.read(bool(day_first))
        if not _mostly(cells, ~np.isnat(values)) or self._is_mixed(
            cells, np.isnat(values), "dates"
        ):
            return None
        if dates.short_years.any():
            self._tell(
                cells,
                f"read two-digit years, as in {cells.example(dates.short_years)}, as "
                f"{1901 + LAST_SHORT_YEAR} to {2000 + LAST_SHORT_YEAR}.",
            )
        return cells.spread(values, np.datetime64("NaT"))

    def _is_mixed(self, cells: Cells, strays: Array, kind: str) -> bool:
        """Stop at a few strays among numbers or dates. With many, the column is text."""
        if not strays.any():
            return False
        counts = cells.counts()
        rows = int(counts[strays].sum())
        if strays.sum() > FEW_STRAYS and rows > counts.sum() / 20:
            self._tell(cells, f"read as text, as it mixes {kind} with {cells.example(strays)}.")
            return True
        fixes = cells.keep_as_text()
        if strays.sum() <= 10:
            fixes = {"Count it as missing": {"missing": cells.texts[strays].tolist()}} | fixes
        if rows == 1:
            fixes["Leave out the row"] = {"skip_rows": [cells.first_row(strays)]}
        others = f" and other text in {rows - 1:,} more row(s)" if rows > 1 else ""
        raise TableError(
            f"Column {cells.name!r} holds {kind}, but has {cells.example(strays)}{others}. "
            "Correct the file, or choose:",
            fixes,
        )

    def _tell_missing(self, cells: Cells, flagged: Array) -> None:
        if flagged.any():
            rows = cells.counts()[flagged].sum()
            others = f", and {rows - 1:,} more like it," if rows > 1 else ""
            self._tell(cells, f"counted {cells.example(flagged)}{others} as missing.")

    def _tell(self, cells: Cells, message: str, offer_text: bool = False) -> None:
        offer = f" To keep it as text, add text={[cells.name]!r}." if offer_text else ""
        self.options.notices.append(f"Column {cells.name!r}: {message}{offer}")


def _mostly(cells: Cells, flagged: Array) -> bool:
    counts = cells.counts()
    return bool(2 * counts[flagged].sum() >= counts.sum())


def _may_hold_values(cells: Cells) -> bool:
    """A quick look at some rows, which spares a column of names the closer study."""
    codes = cells.codes[cells.codes >= 0]
    sample, counts = np.unique(codes[:: len(codes) // SAMPLE + 1], return_counts=True)
    found = [is_number(text) or bool(match_date(text)) for text in cells.texts[sample]]
    return CODE in cells.kinds or (any(found) and bool(10 * counts[found].sum() >= counts.sum()))
