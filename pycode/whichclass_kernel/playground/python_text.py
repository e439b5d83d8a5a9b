"""Writing Python. A student's names and values enter it only through `literal` and `comment`."""

import textwrap
from typing import Any

WIDTH = 76  # what a cell shows without wrapping on a laptop


def literal(value: Any) -> str:
    """`repr`, with the double quotes that the lessons use."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, str) and '"' not in value and "'" not in value:
        return f'"{repr(value)[1:-1]}"'
    return repr(value)


def assign_list(name: str, values: list[str]) -> str:
    """An assignment on one line, or on as few as fit."""
    if len(whole := f"{name} = {literal(values)}") <= WIDTH:
        return whole
    lines = ["   "]
    for item in (f" {literal(value)}," for value in values):
        if len(lines[-1] + item) > WIDTH and lines[-1].strip():
            lines.append("   ")
        lines[-1] += item
    return "\n".join([f"{name} = [", *lines, "]"])


def comment(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.fill(printable, WIDTH, initial_indent="# ", subsequent_indent="# ")
