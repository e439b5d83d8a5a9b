"""Turns a value into HTML, much as Jupyter would."""

import sys
from contextlib import nullcontext
from html import escape
from typing import Any

from whichclass_kernel.outputs import MOST_CHARACTERS, notice_html

WHOLE_FRAME_ROWS = 30
SHORTENED_FRAME_ROWS = 10
MOST_COLUMNS = 30
MOST_CELL_CHARACTERS = 200
MOST_HTML_CHARACTERS = 1_000_000


def to_html(value: Any) -> str:
    # Looked up, not imported: a library that is not loaded cannot have made this value.
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(value, pandas.DataFrame):
        return _frame_html(value, pandas)
    rich = getattr(type(value), "_repr_html_", None)
    if rich and isinstance(html := rich(value), str) and len(html) <= MOST_HTML_CHARACTERS:
        return _scrolling(html)
    text = to_text(value)
    cut = notice_html(f"Output cut off after {MOST_CHARACTERS:,} characters.")
    shown = f'<pre class="wc-text" tabindex="0">{escape(text[:MOST_CHARACTERS])}</pre>'
    return shown + cut * (len(text) > MOST_CHARACTERS)


def to_text(value: object) -> str:
    """`repr`, with NumPy's numbers shown as 0.85 rather than np.float64(0.85)."""
    numpy = sys.modules.get("numpy")
    with numpy.printoptions(legacy="1.25") if numpy else nullcontext():
        return repr(value)


def _scrolling(html: str) -> str:
    return f'<div class="wc-rich" tabindex="0">{html}</div>'


def _frame_html(frame: Any, pandas: Any) -> str:
    rows, columns = frame.shape
    shown_rows = rows if rows <= WHOLE_FRAME_ROWS else SHORTENED_FRAME_ROWS
    with pandas.option_context(
        *("display.max_rows", WHOLE_FRAME_ROWS, "display.min_rows", SHORTENED_FRAME_ROWS),
        *("display.max_columns", MOST_COLUMNS, "display.max_colwidth", MOST_CELL_CHARACTERS),
        *("display.show_dimensions", False, "display.notebook_repr_html", True),
    ):
        html = frame._repr_html_()
    table = html[html.index("<table") : html.rindex("</table>")] + "</table>"
    cuts = [
        f"{shown} of {count:,} {unit}"
        for shown, count, unit in [(shown_rows, rows, "rows"), (MOST_COLUMNS, columns, "columns")]
        if shown < count
    ]
    return _scrolling(table) + (notice_html(f"Showing {' and '.join(cuts)}.") if cuts else "")
