"""Split CSV and TSV text into cells."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

import numpy as np

from whichclass.reading.grid import TEXT, Grid, make_grid
from whichclass.reading.messages import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    TableError,
    check_limit,
    quote,
)
from whichclass.reading.numbers import is_number
from whichclass.reading.options import Options
from whichclass.writing import unguard

SEPARATORS = "\t;,|"  # in order of preference: a comma is the likeliest to be part of a value
ONE_COLUMN = "\x1f"  # a separator that no file uses
SAMPLE_LINES = 200
SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n', re.IGNORECASE)


def read_delimited(text: str, options: Options) -> Grid:
    """Read every cell of a text file."""
    start = text[:2000]
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", start)) > max(2, len(start) / 20):
        raise TableError(
            "This file does not hold readable text. Save the table as .xlsx or 'CSV UTF-8'.",
            {"Read it as UTF-16": {"encoding": "utf_16_le"}} if "\0" in start[1:2] else None,
        )
    line_end = "\n" if "\n" in start else "\r"
    check_limit(text.count(line_end), MAX_ROWS, "rows")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.lstrip("\ufeff").replace("\0", "").rstrip("\x1a")
    separator = options.separator
    if declared := SEPARATOR_LINE.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    check_limit(text.count("\n"), MAX_ROWS, "rows")
    lines = text.split("\n")
    separator = separator or _find_separator(lines)
    check_limit(text.count(separator) + len(lines) - 1, MAX_CELLS, "cells")

    places: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    codes: list[int] = []
    row_widths = []
    for cells in _records(lines, separator):
        check_limit(len(cells), MAX_COLUMNS, "columns")
        codes.extend(map(places.__getitem__, cells))
        row_widths.append(len(cells))

    widths = np.array(row_widths, np.int32)
    rows = np.repeat(np.arange(1, len(widths) + 1, dtype=np.int32), widths)
    row_starts = np.repeat(np.cumsum(widths, dtype=np.int32) - widths, widths)
    columns = np.arange(1, len(codes) + 1, dtype=np.int32) - row_starts
    texts = list(places)
    if "'" in text or '="' in text:
        texts = [_unwrapped(cell) if "'" in cell or '="' in cell else cell for cell in texts]
    kinds = np.full(len(texts), TEXT, np.int8)
    grid = make_grid(texts, kinds, np.fromiter(codes, np.int32, len(codes)), rows, columns)
    grid.widths, grid.separator = widths[grid.rows - 1], separator
    return grid


def _unwrapped(cell: str) -> str:
    """Undo the two ways in which exports keep a cell as text in Excel: ="02134" and '=1+1."""
    return cell[2:-1] if re.fullmatch(r'="[^"]*"', cell) else unguard(cell)


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    """Yield each row's cells. A row takes several lines if a quoted cell holds a line break."""
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    for row in count(1):
        first_line = reader.line_num
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            line = lines[first_line]
            if reader.line_num > first_line + 1 or line.count('"') % 2:
                raise TableError(
                    f"Row {row:,} opens a quotation mark that is not closed where its cell ends: "
                    f"{quote(line)}. Close it or remove it."
                ) from None
            yield _split_loosely(line, separator)


def _split_loosely(line: str, separator: str) -> list[str]:
    """Split a line that has something after a closing quote, as in `"Big" Joe` or `"a" , b`."""
    mark = re.escape(separator)
    cells = re.findall(rf' *+"((?:[^"]|"")*+)" *+{mark}|([^{mark}]*+){mark}', line + separator)
    return [quoted.replace('""', '"') or plain for quoted, plain in cells]


def _check_not_spaced(sample: list[str]) -> None:
    """25 450 may be two cells or one number."""
    if len(sample) < 2 or set("".join(sample)) & set(SEPARATORS):
        return
    names, *rows = (line.split() for line in sample)
    if all(len(row) == len(names) > 1 and any(map(is_number, row)) for row in rows):
        raise TableError(
            f"The file has no separator between its columns, unless it is the space in "
            f"{quote(sample[1])}.",
            {
                "Spaces separate the columns": {"separator": " "},
                "There is one column": {"separator": "\t"},
            },
        )


def _find_separator(lines: list[str]) -> str:
    """Choose the separator that cuts the most lines into the same number of cells."""
    sample = [line[:50_000] for line in lines[:SAMPLE_LINES] if line.strip()]
    _check_not_spaced(sample)
    # A lone column of numbers such as 1,5 is saved without quotes.
    with_marks = [line.strip() for line in sample if set(line) & set(SEPARATORS)]
    if sample and sample[0].strip() not in with_marks and all(map(is_number, with_marks)):
        return ONE_COLUMN
    best, most = ONE_COLUMN, 0
    for separator in SEPARATORS:
        widths: list[int] = []
        with suppress(csv.Error):
            widths.extend(map(len, csv.reader(sample, delimiter=separator, skipinitialspace=True)))
        split = [width for width in widths if width > 1]
        if not split:
            continue
        agreeing = Counter(split).most_common(1)[0][1]
        from_first_split = len(widths) - widths.index(split[0])
        # Below a first line of one cell, it takes a steady run of split lines to make a table.
        if agreeing > most and (widths[0] > 1 or agreeing > max(1, from_first_split / 2)):
            best, most = separator, agreeing
    return best
