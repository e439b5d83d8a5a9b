"""Read dates as people write them: `2025-04-03`, `3/4/2025`, `3 Apr 2025 14:30`."""

import re

import numpy as np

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
_MONTH = r"(?P<name>(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:\.(?P<part>\d{1,6})\d*)?)?"
    r" ?(?P<half>[ap]m)? ?(?:Z|UTC|(?P<sign>[-+])(?P<zone_hour>\d\d):?(?P<zone_minute>\d\d))?)?"
)
_PATTERNS = [
    re.compile(date + _TIME, re.IGNORECASE | re.ASCII)
    for date in (
        r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        # With dots the day always comes first, and 1.2.10 is a version number.
        rf"(?=\d\d\.\d\d|.*\d{{4}})(?P<day>\d\d?)\.(?P<month>\d\d?)\.{_YEAR}",
        rf"(?P<left>\d\d?)([-/])(?P<right>\d\d?)\2{_YEAR}",
        rf"{_WEEKDAY}{_DAY}[-/ ]?{_MONTH},?[-/ ]?{_YEAR}",
        rf"{_WEEKDAY}{_MONTH}[- ]{_DAY},?[- ]{_YEAR}",
    )
]
_FIELDS = [
    "year",
    "month",
    "day",
    "left",
    "right",
    "hour",
    "minute",
    "second",
    "part",
    "zone_hour",
    "zone_minute",
]


def match_date(text: str) -> re.Match[str] | None:
    """Match a text, or its shape, that is written like a date."""
    return next(filter(None, (pattern.fullmatch(text) for pattern in _PATTERNS)), None)


class Dates:
    """The parts of a column's dates, as one array of numbers per part.

    `left` and `right` are the 3 and the 4 of 3/4/2025, before it is known which is the day.
    """

    def __init__(self, cells: Cells, places: Array, shapes: list[str]) -> None:
        self.cells = cells
        self.parts = {name: np.zeros(len(places), np.int64) for name in _FIELDS}
        self.short_years = np.zeros(len(places), bool)
        groups = np.split(np.argsort(places), np.cumsum(np.bincount(places))[:-1])
        for shape, group in zip(shapes, groups, strict=True):
            if match := match_date(shape):
                self._read_parts(match, group)

    def _read_parts(self, match: re.Match[str], group: Array) -> None:
        """Texts of one shape have each part at the same position."""
        parts, found = self.parts, match.groupdict()
        characters = self.cells.texts[group].astype(str).view(np.uint32).reshape(len(group), -1)
        for name in filter(found.get, _FIELDS):
            # The last four bits of a digit's code are its value.
            digits = characters[:, match.start(name) : match.end(name)] & 15
            parts[name][group] = digits @ 10 ** np.arange(digits.shape[1])[::-1]
        if found.get("name"):
            parts["month"][group] = MONTH_NUMBERS.get(found["name"].lower(), 0)
        if len(found["year"]) == 2:
            self.short_years[group] = True
            parts["year"][group] += np.where(parts["year"][group] <= LAST_SHORT_YEAR, 2000, 1900)
        if found["half"]:
            parts["hour"][group] = parts["hour"][group] % 12 + 12 * (found["half"][0] in "pP")
        if found["part"]:
            parts["part"][group] *= 10 ** (6 - len(found["part"]))
        if found["sign"] == "-":
            parts["zone_hour"][group] *= -1
            parts["zone_minute"][group] *= -1

    def day_first(self) -> bool | None:
        """Whether the column itself shows that the day comes first, or `None` if it does not."""
        left, right = self.parts["left"], self.parts["right"]
        days = (right <= 12) & (left > 12) & (left <= 31)
        months = (left <= 12) & (right > 12) & (right <= 31)
        if days.any() and months.any():
            raise TableError(
                f"Column {self.cells.name!r} writes its dates in two ways: "
                f"{self.cells.example(days)} has the day first, and "
                f"{self.cells.example(months)} the month. Use one order throughout.",
                self.cells.keep_as_text(),
            )
        return True if days.any() else False if months.any() else None

    def check_order_is_needless(self) -> None:
        """Stop if the order of day and month would change a date."""
        left, right = self.parts["left"], self.parts["right"]
        unclear = (left != right) & (left <= 12) & (right <= 12)
        if unclear.any():
            raise Ambiguous(
                f"Column {self.cells.name!r} has {self.cells.example(unclear)}, and "
                "nothing in the file shows whether the day or the month comes first.",
                {
                    "The day comes first": {"day_first": True},
                    "The month comes first": {"day_first": False},
                },
            )

    def read(self, day_first: bool) -> Array:
        """Each text's date, or NaT. Times with a zone are converted to UTC."""
        parts = self.parts
        day = parts["day"] + parts["left" if day_first else "right"]
        month = parts["month"] + parts["right" if day_first else "left"]
        months = ((parts["year"] - 1970) * 12 + month - 1).astype("datetime64[M]")
        days = months.astype("datetime64[D]") + (day - 1)
        real = (parts["year"] > 0) & (month >= 1) & (month <= 12)
        real &= days.astype("datetime64[M]") == months  # 30 February runs into March
        real &= (parts["hour"] < 24) & (parts["minute"] < 60) & (parts["second"] < 60)
        minutes = (parts["hour"] - parts["zone_hour"]) * 60 + parts["minute"] - parts["zone_minute"]
        time = (minutes * 60 + parts["second"]) * 10**6 + parts["part"]
        return np.where(real, days.astype("datetime64[us]") + time, np.datetime64("NaT"))
