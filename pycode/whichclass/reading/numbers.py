"""Read numbers as people write them: `$45,000`, `1.234,5`, `12%`, `(800)`."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

from whichclass.column import Array
from whichclass.reading.cells import Ambiguous, Cells, shapes_of
from whichclass.reading.grid import NUMBER
from whichclass.reading.messages import TableError

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₦₱฿]|USD|EUR|GBP|CHF|kr\.?|zł)"
_NUMBER = re.compile(
    rf"(?P<before>[-+(]? ?(?P<prefix>{_CURRENCY})? *[-+(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]{0,60}\d)?\.?)(?P<exponent>[eE][-+]?\d{1,3})?"
    rf"(?P<after>\)? ?(?P<suffix>%|{_CURRENCY})?[-)]?)",
    re.ASCII,
)
_ACCOUNTING_ZERO = re.compile(r"([$€£]) *-(?=\0|$)")
_WHOLE = r"\d*|[1-9]\d{0,2}(?:[ ']\d{3})+"
_WITH_POINT = re.compile(rf"(?:{_WHOLE}|[1-9]\d{{0,2}}(?:,\d\d)*(?:,\d{{3}})+)(?:\.\d*)?")
_WITH_COMMA = re.compile(rf"(?:{_WHOLE}|[1-9]\d{{0,2}}(?:\.\d{{3}})+)(?:,\d+)?")


class Spelling(NamedTuple):
    """How a number is written. `point` and `comma` say which decimal marks would make sense."""

    point: bool = False
    comma: bool = False
    negative: bool = False
    unit: str = ""
    digits: slice | None = None  # where the digits are, if anything but a sign surrounds them


def spelling(text: str) -> Spelling:
    """Work out how a text, or its shape, spells a number."""
    match = _NUMBER.fullmatch(text)
    if not match:
        return Spelling()
    signs = "".join(sign for sign in match["before"] + match["after"] if sign in "+-()")
    unit = match["prefix"] or match["suffix"] or ""
    two_units = match["prefix"] and match["suffix"]
    if signs not in ("", "+", "-", "()") or two_units or (unit and match["exponent"]):
        return Spelling()
    point = bool(_WITH_POINT.fullmatch(match["digits"]))
    comma = bool(_WITH_COMMA.fullmatch(match["digits"]))
    if point and match["prefix"] in ("$", "£") and "," in text:
        comma = False  # $45,000 is never forty-five dollars
    digits = slice(match.start("digits"), match.start("after"))
    bare = match["before"] in ("", "+", "-") and not match["after"]
    return Spelling(point, comma, signs in ("-", "()"), unit, None if bare else digits)


def is_number(text: str) -> bool:
    """Whether a text is a number with either decimal mark."""
    found = spelling(_plain(text))
    return found.point or found.comma


def possible_numbers(texts: Array) -> list[Array]:
    """Read texts once with each decimal mark."""
    numbers = Numbers(texts)
    return [numbers.read(mark) for mark in ".,"]


def _plain(text: str) -> str:
    """Replace full-width digits, typographic signs, and the `$ -` that accountants write for 0."""
    if "-" in text:
        text = _ACCOUNTING_ZERO.sub(r"\g<1>0", text)
    if text.isascii():
        return text
    wide = re.sub("[\uff01-\uff5e\u2009]+", lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return wide.replace("−", "-").replace("–", "-").replace("’", "'")


class Numbers:
    """Some texts, and which of them are numbers with a decimal `point` or a decimal `comma`."""

    def __init__(self, texts: Array) -> None:
        joined = "\0".join(texts.tolist())
        plain = _plain(joined)
        self.texts = texts if plain == joined else np.array(plain.split("\0"), object)
        self.places, self.shapes = shapes_of(plain)
        self.spellings = [spelling(shape) for shape in self.shapes]
        self.point = self.each([found.point for found in self.spellings])
        self.comma = self.each([found.comma for found in self.spellings])

    def each(self, flags: list[bool]) -> Array:
        """Turn one flag per shape into one flag per text."""
        return np.array(flags, bool)[self.places]

    def read(self, decimal: str) -> Array:
        """Each text's value with this decimal mark, or NaN."""
        valid = self.point if decimal == "." else self.comma
        values = np.full(len(valid), np.nan)
        if not valid.any():
            return values
        texts = self.texts[valid].tolist()
        if any(found.digits for found in self.spellings):
            spellings = map(self.spellings.__getitem__, self.places[valid].tolist())
            # Moving the decimal mark gives 7% as 0.07 exactly, which dividing by 100 does not.
            texts = [
                "-" * found.negative + text[found.digits] + "e-2" * (found.unit == "%")
                if found.digits
                else text
                for text, found in zip(texts, spellings, strict=True)
            ]
        grouping = " '" + ("," if decimal == "." else ".")
        if set(grouping + ",") & set("".join(self.shapes)):
            texts = "\0".join(texts).translate(str.maketrans(",", ".", grouping)).split("\0")
        values[valid] = np.fromiter(map(float, texts), float, len(texts))
        values[np.isinf(values)] = np.nan
        return values

    def decimal_mark(self, cells: Cells) -> str | None:
        """The decimal mark that the column itself shows, or `None` if both would do."""
        typed = cells.kinds != NUMBER
        only_point, only_comma = typed & self.point & ~self.comma, typed & self.comma & ~self.point
        if only_point.any() and only_comma.any():
            raise TableError(
                f"Column {cells.name!r} writes its numbers in two ways: "
                f"{cells.example(only_point)} and {cells.example(only_comma)}. "
                "Use one decimal mark throughout the file.",
                cells.keep_as_text(),
            )
        return "." if only_point.any() else "," if only_comma.any() else None

    def check_mark_is_needless(self, cells: Cells) -> None:
        """Stop if the choice of decimal mark would change a value."""
        marked = self.each(["." in shape or "," in shape for shape in self.shapes])
        marked &= self.point & (cells.kinds != NUMBER)
        if marked.any():
            point, comma = (self.read(mark)[marked.argmax()] for mark in ".,")
            raise Ambiguous(
                f"Column {cells.name!r} has {cells.example(marked)}, which could mean "
                f"{point:g} or {comma:g}.",
                {f"It is {point:g}": {"decimal": "."}, f"It is {comma:g}": {"decimal": ","}},
            )

    def check_units(self, cells: Cells, values: Array) -> None:
        """Stop at two currencies, or at percentages mixed with plain numbers."""
        units = np.array([found.unit for found in self.spellings], object)[self.places]
        if not units.any():
            return
        counted = ~np.isnan(values) & (values != 0)
        if "%" not in units:
            counted &= units != ""
        other = counted & (units != units[counted.argmax()])
        if other.any():
            raise TableError(
                f"Column {cells.name!r} mixes units: {cells.example(counted)} and "
                f"{cells.example(other)}. Write every value in the same unit.",
                cells.keep_as_text(),
            )
