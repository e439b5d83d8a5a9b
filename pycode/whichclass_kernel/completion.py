"""Suggests names, attributes and column names from the objects that exist now."""

import builtins
import re
from typing import Any

PATH = r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*"
COLUMN = re.compile(rf"""(?<![\w.])({PATH})\[\[?(?:["'][^"']*["'],\s*)*["']([^"']*)$""")
ATTRIBUTE = re.compile(rf"(?<![\w.])({PATH})\.(\w*)$")
NAME = re.compile(r"(?<![\w.])(\w*)$")
MOST_OPTIONS = 1_000


def complete(before_cursor: str, names: dict[str, Any]) -> dict[str, Any]:
    """The options, and how many characters of the chosen one are already typed."""
    typed, options = "", []
    try:
        # Only dotted names are evaluated, so completing never calls a student's function.
        if match := COLUMN.search(before_cursor):
            typed, options = match[2], list(eval(match[1], names).keys())
        elif match := ATTRIBUTE.search(before_cursor):
            typed, options = match[2], dir(eval(match[1], names))
        elif match := NAME.search(before_cursor):
            typed, options = match[1], list(dict.fromkeys([*names, *dir(builtins)]))
    except Exception:
        pass  # half-typed code often names nothing yet
    public = [name for name in options if isinstance(name, str) and not name.startswith("_")]
    return {"typed": len(typed), "options": public[:MOST_OPTIONS]}
