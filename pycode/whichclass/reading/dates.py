"""Read dates as people write them: `2025-04-03`, `3/4/2025`, `3 Apr 2025 14:30`."""

import re
from typing import Any

import numpy as np
import pandas as pd

from whichclass.column import Array
from whichclass.reading.cells import Ambiguous, Cells
from whichclass.reading.messages import TableError

MONTHS = "january february march april may june july august september october november december"
MONTH_NUMBERS = {
    name[:length]: number
    for number, name in enumerate(MONTHS.split(), 1)
    for length in (3, 4, len(name))
}
LAST_SHORT_YEAR = 49  # 49 is 2049 and 50 is 1950

_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_MONTH = r"(?P<month>(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d(?:\.\d{1,9})?)?) ?(?P<half>[ap]m)?"
    r" ?(?P<zone>Z|[-+]\d\d:?\d\d)?)?"
)
_PATTERNS = [
    re.compile(date + _TIME, re.IGNORECASE | re.ASCII)
    for date in (
        r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        # With dots the day always comes first, and 1.2.10 is a version number.
        rf"(?=\d\d\.\d\d|.*\d{{4}})(?P<day>\d\d?)\.(?P<month>\d\d?)\.{_YEAR}",
        rf"(?P<first>\d\d?)([-/])(?P<second>\d\d?)\2{_YEAR}",
        rf"{_WEEKDAY}{_DAY}[-/ ]?{_MONTH},?[-/ ]?{_YEAR}",
        rf"{_WEEKDAY}{_MONTH}[- ]{_DAY},?[- ]{_YEAR}",
    )
]
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?", re.ASCII)


def date_parts(text: str) -> dict[str, Any] | None:
    """The parts of a text, or of its shape, that is written like a date."""
    for pattern in _PATTERNS:
        if match := pattern.fullmatch(text):
            return match.groupdict()
    return None


class Dates:
    """The texts of a column that are written like dates."""

    def __init__(self, cells: Cells, places: Array, shapes: list[str]) -> None:
        self.cells = cells
        self.iso = np.array([bool(_ISO.fullmatch(shape)) for shape in shapes])[places]
        others = np.flatnonzero(~self.iso).tolist()
        found = {place: date_parts(cells.texts[place]) for place in others}
        self.parts = {place: parts for place, parts in found.items() if parts}

    def _flag(self, places: list[int]) -> Array:
        flags = np.zeros(len(self.iso), bool)
        flags[places] = True
        return flags

    def _pairs(self) -> list[tuple[int, int, int]]:
        """Each date that starts with two small numbers: its place, and the two."""
        return [
            (place, int(parts["first"]), int(parts["second"]))
            for place, parts in self.parts.items()
            if "first" in parts
        ]

    def day_first(self) -> bool | None:
        """Whether the column itself shows that the day comes first, or `None` if it does not."""
        pairs = self._pairs()
        days = [place for place, first, second in pairs if second <= 12 < first <= 31]
        months = [place for place, first, second in pairs if first <= 12 < second <= 31]
        if days and months:
            raise TableError(
                f"Column {self.cells.name!r} writes its dates in two ways: "
                f"{self.cells.example(self._flag(days))} has the day first, and "
                f"{self.cells.example(self._flag(months))} the month. Use one order throughout.",
                self.cells.keep_as_text(),
            )
        return True if days else False if months else None

    def check_order_is_needless(self) -> None:
        """Stop if the order of day and month would change a date."""
        unclear = [place for place, a, b in self._pairs() if a != b and max(a, b) <= 12]
        if unclear:
            raise Ambiguous(
                f"Column {self.cells.name!r} has {self.cells.example(self._flag(unclear))}, and "
                "nothing in the file shows whether the day or the month comes first.",
                {
                    "The day comes first": {"day_first": True},
                    "The month comes first": {"day_first": False},
                },
            )

    def short_years(self) -> Array:
        """Flag the dates whose year has two digits."""
        return self._flag([place for place, parts in self.parts.items() if len(parts["year"]) == 2])

    def read(self, day_first: bool) -> Array:
        """Each text's date, or NaT. Times with a zone are converted to UTC."""
        texts = np.where(self.iso, self.cells.texts, "")
        for place, parts in self.parts.items():
            texts[place] = _iso_text(parts, day_first)
        dates = pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)
        return dates.tz_localize(None).as_unit("us").to_numpy()


def _iso_text(parts: dict[str, Any], day_first: bool) -> str:
    if "first" in parts:
        day, month = (parts["first"], parts["second"])[:: 1 if day_first else -1]
    else:
        day, month = parts["day"], MONTH_NUMBERS.get(parts["month"].lower(), parts["month"])
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year <= LAST_SHORT_YEAR else 1900
    date = f"{year:04}-{month:0>2}-{day:0>2}"
    if not parts["hour"]:
        return date
    hour = int(parts["hour"])
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"].lower() == "pm")
    return f"{date}T{hour:02}{parts['rest']}{(parts['zone'] or '').upper()}"
