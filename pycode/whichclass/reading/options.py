"""The options of one call to `read_table`, and the notices that it gathers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from whichclass.reading.messages import TableError


@dataclass
class Options:
    """See `read_table` for what each one means."""

    sheet: str | None
    header_row: int | None
    last_row: int | None
    skip_rows: list[int]
    text: list[str]
    missing: list[str]
    decimal: str | None
    day_first: bool | None
    separator: str | None
    encoding: str | None
    notices: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        rows = [self.header_row or 0, self.last_row or 0, *self.skip_rows]
        if not all(hasattr(row, "__index__") and row >= 0 for row in rows):
            raise TableError("header_row, last_row and skip_rows take row numbers, such as 3.")
        if self.decimal not in (None, ".", ","):
            raise TableError(f"decimal must be '.' or ',', not {self.decimal!r}.")
        if self.day_first not in (None, True, False):
            raise TableError(f"day_first must be True or False, not {self.day_first!r}.")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise TableError(r"separator must be one character, such as ';' or '\t' for a tab.")


def as_list(value: Any) -> list[Any]:
    """Let one value stand for a list of one."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
