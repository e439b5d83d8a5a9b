"""Read the cells of an Excel workbook (.xlsx).

openpyxl reads the workbook's structure, strings, formats and dates. The loop over a sheet's cells
is here because it converts each distinct value once, and sees a formula together with its result.
"""

import re
import warnings
from array import array
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from itertools import count
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

import numpy as np
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import ARC_STYLE, ARC_WORKBOOK, SHEET_MAIN_NS

from whichclass.column import listing
from whichclass.reading.grid import CODE, NUMBER, TEXT, Grid, make_grid
from whichclass.reading.messages import (
    MAX_COLUMNS,
    MAX_PACKING_RATIO,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    TableError,
    check_limit,
)
from whichclass.reading.options import Options

ROW, VALUE, FORMULA, STRING, RUN, MERGE = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "v", "f", "t", "r", "mergeCell")
)
CODE_FORMAT = re.compile(r"0{3,}(?:[- ]0+)*")  # such as 00000 for a zip code
LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d+)"')
FAR_VALUE = re.compile(rb'<c r="([A-Z]{3})\d+"[^>/]*><(?:v|is)>')
CHUNK = 2**20
NOTE_ROWS = 20

Stored = tuple[str | None, str | None, str]  # a cell's type, style and value, as the file has them


def filled_sheets(content: bytes) -> list[str]:
    """Name the visible sheets that hold something."""
    with _opened(content) as book:
        return list(book.filled())


def read_sheet(content: bytes, options: Options) -> Grid:
    """Read every cell of the chosen sheet."""
    with _opened(content) as book:
        return book.read(_choose_sheet(book, options), options)


@contextmanager
def _opened(content: bytes) -> Iterator["Book"]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about features that a table does not need
            yield Book(content)
    except (TableError, MemoryError):
        raise
    except Exception as error:  # a damaged file can fail anywhere in zipfile, XML or openpyxl
        raise TableError(
            "This file is damaged, or is not an ordinary Excel workbook. Open it in a spreadsheet "
            "program and save it again as 'Excel Workbook (.xlsx)' or CSV."
        ) from error


def _choose_sheet(book: "Book", options: Options) -> str:
    if options.sheet in book.paths:
        return str(options.sheet)
    for name in book.paths:
        if options.sheet is not None and name.strip().lower() == str(options.sheet).strip().lower():
            return name
    sheets = book.filled()
    fixes = {f"Read {name!r}": {"sheet": name} for name in sheets}
    if options.sheet is not None:
        raise TableError(f"The workbook has no sheet called {options.sheet!r}.", fixes)
    if not sheets:
        raise TableError("The workbook is empty: no sheet has anything in it.")
    tables = [name for name, is_table in sheets.items() if is_table]
    if len(sheets) == 1:
        return next(iter(sheets))
    if len(tables) != 1:
        raise TableError(f"The workbook has {len(sheets)} sheets. Which one do you want?", fixes)
    options.notices.append(
        f"Read the sheet {tables[0]!r}. Left out, as only a few lines in one column: "
        f"{listing(name for name in sheets if name != tables[0])}. Choose another with sheet=."
    )
    return tables[0]


class Book:
    """An open workbook."""

    def __init__(self, content: bytes) -> None:
        with ZipFile(BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            if not any(name.startswith("xl/") for name in archive.namelist()):
                raise TableError(
                    "This file is a zip archive or another kind of document (such as .docx, .ods "
                    "or .numbers), not an Excel workbook. Save the table as .xlsx or CSV."
                )
        check_limit(unpacked, MAX_UNPACKED_BYTES, "bytes once unpacked")
        check_limit(unpacked // len(content), MAX_PACKING_RATIO, "times its size once unpacked")
        self.reader: Any = ExcelReader(BytesIO(content), read_only=True, keep_links=False)
        self.reader.read_manifest()
        self.reader.read_workbook()
        sheets = list(self.reader.parser.find_sheets())
        self.paths: dict[str, str] = {sheet.name: link.target for sheet, link in sheets}
        self.visible = [sheet.name for sheet, _ in sheets if sheet.state == "visible"]

    def filled(self) -> dict[str, bool]:
        """For each visible sheet that holds something, whether that is more than a short note."""
        found: dict[str, bool] = {}
        for name in self.visible:
            rows = (row for row in self._parts(name) if row.tag == ROW)
            widths = filter(None, (sum(len(cell) > 0 for cell in row) for row in rows))
            for above, width in enumerate(widths):
                found[name] = width > 1 or above == NOTE_ROWS
                if found[name]:
                    break
        return found

    def read(self, name: str, options: Options) -> Grid:
        """Read one sheet."""
        self._check_declared_size(name)
        places: dict[Stored, int] = defaultdict(count(1).__next__, {("str", None, ""): 0})
        codes, rows, columns = array("i"), array("i"), array("i")
        column_of = cache(column_index_from_string)
        merged, row = [], 0
        first_formula, any_result = None, False
        for part in self._parts(name):
            if part.tag == MERGE:
                merged.append(part.attrib["ref"])
                continue
            row, column = int(part.get("r", row + 1)), 0
            for cell in part:
                address, kind = cell.get("r"), cell.get("t")
                column = column_of(address.rstrip("0123456789")) if address else column + 1
                value = _inline_text(cell) if kind == "inlineStr" else cell.findtext(VALUE)
                if cell.find(FORMULA) is not None:
                    if value is None or (not value and kind != "str"):
                        raise _uncalculated(name, row, column)
                    first_formula = first_formula or (row, column)
                    any_result = any_result or value != "0"
                if value:
                    codes.append(places[kind, cell.get("s"), value])
                    rows.append(row)
                    columns.append(column)
            if rows:
                check_limit(rows[-1], MAX_ROWS, "rows")
                check_limit(columns[-1], MAX_COLUMNS, "columns")
        if not codes:
            raise TableError(f"The sheet {name!r} is empty.")
        # Some programs store 0 for every formula, and ask Excel to work them out on opening.
        if first_formula and not any_result and self._asks_to_calculate():
            raise _uncalculated(name, *first_formula)

        texts, kinds = zip(*self._shown(list(places)), strict=True)
        grid = make_grid(list(texts), np.array(kinds), *map(np.asarray, (codes, rows, columns)))
        _fill_merged(grid, merged, options)
        return grid

    def _check_declared_size(self, name: str) -> None:
        """Refuse an oversized sheet without parsing it, if it states its size, as most do."""
        with self.reader.archive.open(self.paths[name]) as file:
            xml = file.read(CHUNK)
            if not (corner := LAST_CELL.search(xml)):
                return
            check_limit(int(corner[2]), MAX_ROWS, "rows")
            # Formatting alone can stretch the stated width, so look for a value out there.
            while xml and column_index_from_string(corner[1].decode()) > MAX_COLUMNS:
                farthest = max(FAR_VALUE.findall(xml), default=b"A").decode()
                check_limit(column_index_from_string(farthest), MAX_COLUMNS, "columns")
                xml = file.read(CHUNK)

    def _parts(self, name: str) -> Iterator[Element]:
        """Yield a sheet's rows, then its merged ranges."""
        with self.reader.archive.open(self.paths[name]) as file:
            for _, element in iterparse(file):
                if element.tag == ROW or element.tag == MERGE:
                    yield element
                    element.clear()

    def _asks_to_calculate(self) -> bool:
        return b'fullCalcOnLoad="1"' in self.reader.archive.read(ARC_WORKBOOK)

    def _formats(self) -> list[str]:
        """Each cell style's number format."""
        if ARC_STYLE not in self.reader.valid_files:
            return []
        tree: Any = fromstring(self.reader.archive.read(ARC_STYLE))
        styles: Any = Stylesheet.from_tree(tree)
        known = {**BUILTIN_FORMATS, **styles.custom_formats}
        return [known.get(style.numFmtId, "General") for style in styles.cellXfs.xf]

    def _shown(self, cells: list[Stored]) -> Iterator[tuple[str, int]]:
        """Yield each stored value's text and kind."""
        self.reader.read_strings()
        formats = dict(enumerate(self._formats()))
        dates = {style for style, pattern in formats.items() if is_date_format(pattern)}
        plain = {style: re.sub(r'[\\"]', "", pattern) for style, pattern in formats.items()}
        codes = {style: shape for style, shape in plain.items() if CODE_FORMAT.fullmatch(shape)}
        for kind, style_text, value in cells:
            style = int(style_text or 0)
            if kind == "b":
                yield "TRUE" if value in ("1", "true") else "FALSE", TEXT
            elif kind not in (None, "n"):
                text = self.reader.shared_strings[int(value)] if kind == "s" else value
                yield unescape(text).replace("\r\n", "\n").replace("\0", ""), TEXT
            elif style in dates:
                yield self._date(float(value), formats[style]), TEXT
            elif style in codes and value.isdigit():
                yield _padded(value, codes[style]), CODE
            else:
                yield value if value.isdigit() else repr(float(value)).removesuffix(".0"), NUMBER

    def _date(self, serial: float, pattern: str) -> str:
        try:
            return str(from_excel(serial, self.reader.wb.epoch, is_timedelta_format(pattern)))
        except (OverflowError, ValueError):
            return "#VALUE!"


def _inline_text(cell: Element) -> str:
    runs = [*cell[-1:], *cell.iter(RUN)]
    return "".join([run.findtext(STRING, "") for run in runs])


def _padded(digits: str, pattern: str) -> str:
    """Show a whole number as a format of zeros does: 2134 in 00000 is 02134."""
    if len(digits) > pattern.count("0"):
        return digits
    return pattern.replace("0", "{}").format(*digits.zfill(pattern.count("0")))


def _uncalculated(sheet: str, row: int, column: int) -> TableError:
    return TableError(
        f"Cell {get_column_letter(column)}{row} of the sheet {sheet!r} holds a formula whose "
        "result was never saved. Open the workbook in a spreadsheet program, let it calculate, "
        "and save it."
    )


def _fill_merged(grid: Grid, ranges: list[str], options: Options) -> None:
    """A cell merged down several rows shows its value beside each, but stores it in the first."""
    places = {number: place for place, number in enumerate(grid.columns.tolist())}
    filled = []
    for cells in ranges:
        left, top, right, bottom = (bound or 0 for bound in range_boundaries(cells))
        start, stop = np.searchsorted(grid.rows, [top, bottom + 1])
        if left == right and left in places and stop > start + 1 and grid.rows[start] == top:
            grid.codes[start:stop, places[left]] = grid.codes[start, places[left]]
            filled.append(cells)
    if filled:
        options.notices.append(f"Gave each row the value of its merged cell: {listing(filled, 3)}.")
