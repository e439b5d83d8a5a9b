"""Save a table as CSV or xlsx, in such a way that its text stays text in a spreadsheet."""

from __future__ import annotations

import os
import re
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

# Where a spreadsheet would start a formula in a CSV file: at the start of a cell, or after a
# character at which another country's settings split cells. A plain number is no formula.
_RISKY = r"(?=['\s]*[-=+@])(?![-+]?[\d.]*(?:e[-+]?\d+)?$)"
_INNER = r"(?=['\" ]*(?:[=@]|[-+][^;\n]{0,200}\w[(|]))"
_PLACES = (r"^", _RISKY), (r"(?<=[;\t\n\r])", _INNER)
_GUARD = "|".join(before + after for before, after in _PLACES)
_GUARDED = "|".join(f"{before}'{after}" for before, after in _PLACES)

_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_TEXT, _EXCEL_WHOLE = 1_048_576, 16_384, 32_767, 10**15


def write_table(table: Any, path: str | os.PathLike[str]) -> None:
    """Save a table as a file that a spreadsheet opens.

    Text such as `=1+1` stays text. In a CSV file that takes an apostrophe in front, which
    `read_table` removes again. Row labels are saved only if they are named or are not numbers.

    Args:
        table: A data frame, or a dict of columns.
        path: The file's name, ending in `.xlsx`, `.csv` or `.tsv`. An existing file is replaced.
    """
    import pandas as pd

    if isinstance(table, str | os.PathLike):
        raise TypeError("The table comes first, then the name: wc.write_table(table, 'out.csv').")
    path = Path(path).expanduser()
    kind = path.suffix.lower()
    if kind not in (".xlsx", ".csv", ".tsv"):
        raise ValueError(f"The file's name must end in .xlsx, .csv or .tsv, unlike {path.name!r}.")
    frame = pd.DataFrame(table)
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(allow_duplicates=True)
    names = [
        " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)
        for name in frame.columns
    ]
    # The content is complete before the file is touched, so a failure leaves an old file whole.
    content = _xlsx(frame, names) if kind == ".xlsx" else _csv(frame, names, ",\t"[kind == ".tsv"])
    path.write_bytes(content)


def unguard(text: str) -> str:
    """Remove the apostrophes that `write_table` adds to a CSV file."""
    return re.sub(_GUARDED, "", text)


def _csv(frame: pd.DataFrame, names: list[str], separator: str) -> bytes:
    import pandas as pd

    guard = re.compile(_GUARD)
    columns: dict[int, Any] = {}
    for place, (_, column) in enumerate(frame.items()):
        if column.dtype.kind in "iufbM":
            columns[place] = column.array
        else:
            codes, texts = pd.factorize(column.astype(str).where(column.notna()))
            safe = [guard.sub("'", text) for text in texts.tolist()]
            columns[place] = np.array([*safe, ""], object)[codes]
    header = [guard.sub("'", name) for name in names]
    text = pd.DataFrame(columns).to_csv(
        sep=separator, header=header, index=False, lineterminator="\r\n"
    )
    return text.encode("utf-8-sig")  # the mark tells Excel that this is UTF-8


def _xlsx(frame: pd.DataFrame, names: list[str]) -> bytes:
    from openpyxl import Workbook

    if len(frame) >= _EXCEL_ROWS or len(names) > _EXCEL_COLUMNS:
        raise ValueError("The table is larger than an Excel sheet. Save it as .csv instead.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"
    columns = [
        [_excel_value(value, name) for value in (name, *_values(column))]
        for name, (_, column) in zip(names, frame.items(), strict=True)
    ]
    for row in zip(*columns, strict=True):
        sheet.append([_text_cell(sheet, value) if _is_risky(value) else value for value in row])
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _values(column: pd.Series[Any]) -> list[Any]:
    return np.where(column.notna(), column.astype(object), np.array(None)).tolist()


def _excel_value(value: Any, column: str) -> Any:
    """The value itself if a sheet can hold it exactly, else its text."""
    from datetime import date

    if isinstance(value, np.generic):
        value = value.item()
    if (
        value is None
        or (isinstance(value, int) and abs(value) < _EXCEL_WHOLE)
        or (isinstance(value, float) and abs(value) != float("inf"))
        or (isinstance(value, date) and value.year >= 1900 and not getattr(value, "tzinfo", None))
    ):
        return value
    text = re.sub(r"[\0-\x08\x0b-\x1f\ufffe\uffff]", lambda c: f"_x{ord(c[0]):04X}_", str(value))
    if len(text) > _EXCEL_TEXT:
        raise ValueError(
            f"Column {column[:60]!r} has a text of {len(text):,} characters, and an Excel cell "
            f"holds {_EXCEL_TEXT:,}. Save the table as .csv instead."
        )
    return text


def _is_risky(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(("=", "+", "-", "@", "#"))


def _text_cell(sheet: Any, text: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    cell.quotePrefix = True  # so that it stays text when someone edits the cell
    return cell
