"""Read a table from a file as people save it.

A file becomes a grid of cell texts (`delimited`, `workbook`), the table is found in the grid
(`layout`), and each column gets its type (`convert`). Those modules need pandas, so they are
imported only when a file is read.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

from whichclass.reading.messages import TableError, TableNotice

if TYPE_CHECKING:
    import pandas as pd

    from whichclass.reading.source import Source

__all__ = ["TableError", "TableNotice", "read_table", "sheet_names"]


def read_table(
    source: Source,
    sheet: str | None = None,
    *,
    header_row: int | None = None,
    last_row: int | None = None,
    skip_rows: Iterable[int] = (),
    text: Iterable[str] = (),
    missing: Iterable[str] = (),
    decimal: str | None = None,
    day_first: bool | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    r"""Read a CSV, TSV or Excel (.xlsx) file into a pandas data frame.

    Most files need no options. When one is needed, the message says which. Rows are numbered as
    a spreadsheet shows them, from 1.

    Args:
        source: The file's name, or an open file.
        sheet: The name of the sheet to read, when a workbook has several.
        header_row: The row that holds the column names, or 0 if there is none.
        last_row: The last row of the table.
        skip_rows: Rows to leave out, such as a row of units.
        text: Columns to keep exactly as they are written.
        missing: Further values that mean "missing", such as `["unknown", "-99"]`.
        decimal: The decimal mark, `"."` or `","`.
        day_first: Whether 03/04/2025 is 3 April (`True`) or 4 March (`False`).
        separator: The character between the columns of a text file.
        encoding: A text file's encoding, if it is not UTF-8, UTF-16 or Windows-1252.

    Raises:
        TableError: The file is not a table, is too large, or can be read in more than one way.

    Warns:
        TableNotice: Something was tidied or left out.

    Examples:
        >>> from io import StringIO
        >>> read_table(StringIO("Zip;Income;Share\n02134;$45,000;12,5%\n88005;$61,200;7%"))
             Zip  Income  Share
        0  02134   45000  0.125
        1  88005   61200  0.070
    """
    from whichclass.reading.convert import convert
    from whichclass.reading.layout import find_table
    from whichclass.reading.options import Options, as_list
    from whichclass.reading.source import read_grid

    options = Options(
        sheet=sheet,
        header_row=header_row,
        last_row=last_row,
        skip_rows=as_list(skip_rows),
        text=[str(name) for name in as_list(text)],
        missing=[str(value) for value in as_list(missing)],
        decimal=decimal,
        day_first=day_first,
        separator=separator,
        encoding=encoding,
    )
    names, body = find_table(read_grid(source, options), options)
    table = convert(names, body, options)
    for notice in options.notices:
        warnings.warn(notice, TableNotice, stacklevel=2)
    return table


def sheet_names(source: Source) -> list[str]:
    """List a workbook's sheets, leaving out hidden and empty ones. A text file has none.

    Args:
        source: The file's name, or an open file.
    """
    from whichclass.reading.source import list_sheets

    return list_sheets(source)
