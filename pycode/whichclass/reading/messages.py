"""What `read_table` says when it stops or takes a liberty, and the sizes at which it stops."""

from typing import Any

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 400_000_000
MAX_PACKING_RATIO = 200
MAX_ROWS = 1_048_576  # as many as an Excel sheet holds
MAX_COLUMNS = 5_000
MAX_CELLS = 30_000_000


class TableNotice(UserWarning):
    """Tells you what `read_table` tidied or left out, such as a title above the column names."""


class TableError(ValueError):
    """A file that cannot be read, or that could be read in more than one way.

    Attributes:
        message: What is wrong, without the advice that the printed error adds from `fixes`.
        fixes: The ways to settle the matter. Each is a short label and the options to add to the
            call; an option that is a list extends any list already given.
    """

    def __init__(self, message: str, fixes: dict[str, dict[str, Any]] | None = None) -> None:
        self.message, self.fixes = message, fixes or {}
        advice = [f"{label}: add {spell(options)}" for label, options in self.fixes.items()]
        super().__init__("\n- ".join([message, *advice]))


def spell(options: dict[str, Any]) -> str:
    """Write options as they would be typed in a call."""
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def quote(text: str) -> str:
    """Quote a cell for a message, cut short if it is long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def check_limit(size: int, limit: int, unit: str) -> None:
    """Refuse a file that has more than `limit` of something."""
    if size > limit:
        raise TableError(
            f"The file is too large: the limit is {limit:,} {unit}. "
            "Save a copy with fewer rows or columns, and read that."
        )
