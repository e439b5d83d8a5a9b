"""The interactive figures' words and data.

Each module has `build() -> Figure`. Code that figures share goes in a module named `_like_this`.
"""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Figure:
    """`caption` and `things_to_try` are Markdown. `data` goes to the figure's script as JSON."""

    title: str
    caption: str  # states the point, for a reader who cannot run the figure
    things_to_try: list[str]
    data: dict[str, Any]  # may hold NumPy arrays and numbers
    wide_height: int  # pixels kept free for the figure, so that nothing moves when it starts
    narrow_height: int
    # Other ways to open, chosen by `opening=NAME`: each has its own words, and changes to `data`.
    openings: dict[str, dict[str, Any]] = field(default_factory=dict)
