"""What the page shows of a table: its first rows, and what each column could be used for."""

import re
from typing import Any

import pandas as pd

from whichclass import TableError
from whichclass_kernel.playground.sources import Source

PREVIEW_ROWS = 5
MOST_CLASSES = 20
MOST_LEVELS = 50
_LONGEST_SHOWN = 40
_WORD = r"(?:^|(?<=[a-z])(?=[A-Z])|[\W_])"
_SURELY_AN_ID = re.compile(rf"{_WORD}(?i:id|uuid|guid)$|^(?i:id)[\W_]")
_PERHAPS_AN_ID = re.compile(rf"{_WORD}(?i:no|nr|num|number|key|code|index|row|ref|name)\.?$|#")


def describe(source: Source) -> dict[str, Any]:
    sheets = source.sheets()
    try:
        table, notices = source.read()
    except TableError as error:
        return {"sheets": sheets, "problem": error.message, "fixes": error.fixes}
    columns = [_describe_column(name, table[name]) for name in table.columns]
    return {"sheets": sheets, "rows": len(table), "notices": notices, "columns": columns}


def plain(value: Any) -> Any:
    """A class or cell as one would type it: 1, not the 1.0 that a gap in its column made it."""
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return int(value) if is_whole else value


def classes_of(column: "pd.Series[Any]") -> dict[Any, int]:
    """The values that occur, in order, with the rows of each."""
    counts = column.value_counts().sort_index()
    pairs = zip(counts.index.tolist(), counts.tolist(), strict=True)
    return {plain(value): rows for value, rows in pairs if rows}


def kind_of(column: "pd.Series[Any]") -> str:
    if column.dtype.kind in "iuf":
        return "number"
    if column.dtype.kind == "M":
        return "date"
    return "category" if column.dtype.name in ("category", "bool") else "text"


def why_unusable(column: "pd.Series[Any]", distinct: int) -> str:
    if distinct < 2:
        return "is the same in every row" if distinct else "is empty"
    return "holds dates, which the models cannot take" if kind_of(column) == "date" else ""


def _describe_column(name: str, column: "pd.Series[Any]") -> dict[str, Any]:
    present = column.dropna()
    distinct = present.nunique()
    unusable = why_unusable(column, distinct)
    classes = classes_of(column) if not unusable and distinct <= MOST_CLASSES else {}
    if distinct > 10 and any(isinstance(label, float) for label in classes):
        classes = {}  # the models refuse such a target, as a quantity
    return {
        "name": name,
        "kind": kind_of(column),
        "missing": len(column) - len(present),
        "first": [_shown(value) for value in column.head(PREVIEW_ROWS).tolist()],
        "classes": [{"label": str(value), "rows": rows} for value, rows in classes.items()],
        # As in the library, only 1 or True is taken to be positive without being named.
        "positive": str(list(classes)[1]) if list(classes) == [0, 1] else "",
        "usable": not unusable,
        "doubt": unusable or _doubt(name, present, distinct),
    }


def _doubt(name: str, present: "pd.Series[Any]", distinct: int) -> str:
    """Why a column starts unticked, if it does."""
    if _is_id(name, present, distinct):
        return "looks like an ID or a name"
    is_wordy = kind_of(present) != "number" and distinct > MOST_LEVELS
    return f"has {distinct:,} different values" if is_wordy else ""


def _is_id(name: str, present: "pd.Series[Any]", distinct: int) -> bool:
    is_number = kind_of(present) == "number"
    if distinct <= 2 or (is_number and (present % 1 != 0).any()):
        return False
    if _SURELY_AN_ID.search(name):
        return True
    if distinct < 0.95 * len(present):
        return False
    if not is_number or _PERHAPS_AN_ID.search(name):
        return True
    low, high = int(present.min()), int(present.max())
    is_long = low >= 10**7 and len(str(low)) == len(str(high))
    # Amounts packed this closely would have repeated: the birthday problem expects ten pairs.
    avoids_repeats = distinct == len(present) and distinct**2 > 20 * (high - low)
    return is_long or avoids_repeats or high - low < distinct


def _shown(value: Any) -> str | None:
    if pd.isna(value):
        return None
    text = f"{value:.10g}" if isinstance(plain(value), float) else str(plain(value))
    text = text.removesuffix(" 00:00:00")
    return text if len(text) <= _LONGEST_SHOWN else text[: _LONGEST_SHOWN - 1] + "…"
