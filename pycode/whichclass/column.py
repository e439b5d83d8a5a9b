"""One column of a table, held either as numbers or as categories."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from numbers import Number
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_CHUNK = 4096  # cells read at once: few enough to stay in the processor's cache


class Column:
    """A named column.

    Attributes:
        name: The heading.
        values: The numbers (NaN where missing), or each row's place in `levels` (-1 where missing).
        levels: The categories, sorted. `None` for a column of numbers.
        order: The categories from low to high, if the data says that they have an order.
    """

    def __init__(
        self, name: str, values: Array, levels: list[Any] | None = None, order: Sequence[Any] = ()
    ) -> None:
        self.name, self.values, self.levels, self.order = name, values, levels, order

    def __len__(self) -> int:
        return len(self.values)

    def missing(self) -> Array:
        """True for each row that has no value."""
        return np.isnan(self.values) if self.levels is None else self.values < 0

    def take(self, rows: Array | slice) -> Column:
        """The chosen rows. `levels` stays whole, so it may list categories that no longer occur."""
        return Column(self.name, self.values[rows], self.levels, self.order)

    def value(self, row: int) -> Any:
        """What one row holds, or `None`."""
        value = self.values[row]
        if self.levels is None:
            return None if np.isnan(value) else _plain(float(value))
        return None if value < 0 else self.levels[value]

    def categories(self) -> tuple[list[Any], Array]:
        """The levels and each row's place among them. Each distinct number becomes a level."""
        if self.levels is not None:
            return self.levels, self.values
        ordered = np.sort(self.values)
        distinct = np.concatenate([ordered[:1], ordered[1:][ordered[1:] > ordered[:-1]]])
        codes = distinct.searchsorted(self.values)
        codes[self.missing()] = -1
        return [_plain(number) for number in distinct[~np.isnan(distinct)].tolist()], codes

    def places_in(self, known: Sequence[Any]) -> tuple[Array, list[Any]]:
        """Each row's place among the `known` categories (or -1), and the values not among them."""
        levels, codes = self.categories()
        # The zip code 88005 is the category "88005", whichever way it was typed.
        place: dict[Any, int] = {str(level): at for at, level in enumerate(known)}
        place |= {level: at for at, level in enumerate(known)}
        found = [place.get(level, place.get(str(level), -1)) for level in levels]
        places = np.array([*found, -1])[codes]
        unseen = np.unique(codes[(places < 0) & (codes >= 0)]) if -1 in found else ()
        return places, [levels[at] for at in unseen]

    def numbers(self, advice: str) -> Array:
        """The column as numbers, True and False as 1 and 0. `advice` ends the error for text."""
        if self.levels is None:
            return self.values
        if others := [level for level in self.levels if not isinstance(level, bool)]:
            text = [level for level in others if isinstance(level, str)]
            raise ValueError(
                f"Column {self.name!r} holds {'text' if text else 'categories'} "
                f"({listing(text or others, 3)}), not numbers. {advice}"
            )
        return np.array([*self.levels, np.nan], dtype=float)[self.values]


def read_column(name: str, raw: Any) -> Column:
    """Read a list, an array or a pandas column.

    Examples:
        >>> sex = read_column("Sex", ["M", None, "F"])
        >>> sex.levels, sex.values.tolist()
        (['F', 'M'], [1, -1, 0])
    """
    dtype = getattr(raw, "dtype", None)
    kind = getattr(dtype, "kind", "O")
    if type(raw).__name__ == "MaskedArray":
        raw, kind = raw.tolist(), "O"
    if kind in "iuf":
        values = raw if isinstance(dtype, np.dtype) else raw.to_numpy(float, na_value=np.nan)
        return _number_column(name, np.ascontiguousarray(np.asarray(values), dtype=float))
    if kind == "b" and isinstance(dtype, np.dtype):
        return Column(name, np.asarray(raw).astype(np.intp), [False, True])
    if kind in "mMc":
        raise ValueError(
            f"Column {name!r} holds {'complex numbers' if kind == 'c' else 'dates or times'}. "
            "Turn it into a plain number (such as an age in days) or a category, or leave it out."
        )

    distinct, codes = _factorise(name, raw)
    present = [value for value in distinct if not _is_missing(value)]
    declared = getattr(dtype, "name", None) == "category"
    all_numbers = all(isinstance(value, Number) for value in present)
    if all_numbers and not declared and not any(isinstance(value, bool) for value in present):
        lookup = [np.nan if _is_missing(value) else value for value in distinct]
        return _number_column(name, np.array([*lookup, np.nan], dtype=float)[codes])
    try:
        levels = sorted(present)
    except TypeError:  # such as 1, 2 and "3+"
        levels = sorted(present, key=str)
    place = {level: index for index, level in enumerate(levels)}
    places = np.array([place.get(value, -1) for value in distinct] + [-1], dtype=np.intp)
    order = raw.dtype.categories.tolist() if getattr(dtype, "ordered", False) else ()
    return Column(name, places[codes], levels, order)


def listing(items: Iterable[Any], limit: int = 8) -> str:
    """Quote the first few items for a message.

    Examples:
        >>> listing(["a", "b", "c"], limit=2)
        "'a', 'b' and 1 more"
    """
    items = list(items)
    shown = ", ".join(repr(_python(item)) for item in items[:limit])
    return shown if len(items) <= limit else f"{shown} and {len(items) - limit:,} more"


def name_rows(flagged: Array) -> str:
    """Name the rows where `flagged` is true, for a message."""
    rows = np.flatnonzero(flagged).tolist()
    return f"row{'s' * (len(rows) > 1)} {listing(rows, 5)} (counting from 0)"


def _factorise(name: str, raw: Any) -> tuple[list[Any], Array]:
    """The distinct values in any order, and each row's place among them."""
    dtype = getattr(raw, "dtype", None)
    if hasattr(dtype, "categories") or getattr(dtype, "storage", None) == "pyarrow":
        codes, found = getattr(raw, "array", raw).factorize()  # pandas has this nearly ready
        return [_python(value) for value in found.tolist()], codes

    items = np.fromiter(raw, object) if dtype is None else np.asarray(raw, dtype=object)
    place: dict[Any, int] = defaultdict(count().__next__)  # a new value gets the next number
    codes = np.empty(len(items), dtype=np.intp)
    for start in range(0, len(items), _CHUNK):
        chunk = items[start : start + _CHUNK].tolist()
        try:
            numbers = itemgetter(*chunk, None)(place)  # the None makes even one item give a tuple
        except TypeError:
            raise ValueError(
                f"Column {name!r} has a list or a table inside a cell. Each cell must be one value."
            ) from None
        few = len(place) <= 256  # bytes convert fastest
        codes[start : start + _CHUNK] = np.array(bytearray(numbers) if few else numbers)[:-1]
    return [_python(value) for value in place], codes


def _number_column(name: str, values: Array) -> Column:
    infinite = np.isinf(values)
    if infinite.any():
        raise ValueError(
            f"Column {name!r} is infinite in {name_rows(infinite)}. That often comes from "
            "dividing by 0 or taking the log of 0. Correct those values or drop the rows."
        )
    return Column(name, values)


def _is_missing(value: Any) -> bool:
    return value is None or type(value).__name__ == "NAType" or value != value


def _python(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


def _plain(number: float) -> float:
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
