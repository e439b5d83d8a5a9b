"""Tell the totals and notes at the foot of a table from its records."""

import re

import numpy as np

from whichclass.column import Array
from whichclass.reading.grid import Grid
from whichclass.reading.messages import quote, spell
from whichclass.reading.numbers import is_number, possible_numbers
from whichclass.reading.options import Options

FOOTER_ROWS = 30
TOTAL = re.compile(r"(grand |sub-?)?totals?( \w+)?:?|(sum|summe|gesamt|average|mean):?", re.I)
NOTE = re.compile(r"(sources?|notes?)\b ?[: ]|[*#†©] ?\w+ |```", re.I)
DATE_START = re.compile(r"\d+[-/.]\d+[-/.]\d")


def is_value(text: str) -> bool:
    """Whether a text is a number or a date, and so unlikely to be a name or a note."""
    return is_number(text) or bool(DATE_START.match(text))


def holds_values(grid: Grid, codes: Array) -> bool:
    """Whether most of these cells are numbers or dates."""
    texts = grid.texts[codes[codes != 0]]
    return 2 * sum(map(is_value, texts)) > len(texts)


def without_footer(body: Grid, options: Options) -> Grid:
    """Leave out the totals and notes below the last record, and say so."""
    size = end = len(body.rows)
    start = size
    while start > max(1, size - FOOTER_ROWS) and _could_be_footer(body, start - 1):
        start -= 1
    for row in reversed(range(start, size)):
        if _is_footer(body, row, start) and _runs_on(body, row + 1, end):
            end = row
    if end < size:
        options.notices.append(
            f"Left out a total or note, from row {body.rows[end]:,} "
            f"({quote(', '.join(body.filled(end)))}) to the end. To keep it, add "
            f"{spell({'last_row': int(body.rows[-1])})}."
        )
        body = body.take(slice(end))
    labels = np.flatnonzero(np.bincount(body.codes[:, 0]))
    if len(labels) < 1000 and len(body.columns) > 1:
        totals = [code for code in labels if re.search(r"total:?$", body.texts[code], re.I)]
        if len(found := np.flatnonzero(np.isin(body.codes[:, 0], totals))):
            options.notices.append(
                f"Row {body.rows[found[0]]:,} ({quote(body.filled(found[0])[0])}) may be a total, "
                "but was kept. Rows that are not records can be left out with skip_rows=."
            )
    return body


def _runs_on(body: Grid, start: int, stop: int) -> bool:
    """Whether these rows could continue a footer: further totals, or single lines of text."""
    return all(
        TOTAL.fullmatch(row[0]) or (len(row) == 1 < len(body.columns) and not is_value(row[0]))
        for row in map(body.filled, range(start, stop))
    )


def _could_be_footer(body: Grid, row: int) -> bool:
    label, *rest = body.filled(row)
    if TOTAL.fullmatch(label):
        return all(map(is_number, rest))
    if is_number(label):
        return row == len(body.rows) - 1 and not body.codes[row, 0] and all(map(is_number, rest))
    return not rest and (len(body.columns) > 1 or bool(NOTE.match(label)))


def _is_footer(body: Grid, row: int, start: int) -> bool:
    label, *rest = body.filled(row)
    if is_number(label):
        return row > 3 and all(_adds_up(body, row, row))
    above = body.codes[:start, np.flatnonzero(body.codes[row])[0]]
    if label in body.texts[above[-10_000:]]:
        return False
    # In a double-spaced table, an empty row sets nothing apart.
    apart = body.rows[row] - body.rows[row - 1] > max(1, (body.rows[-1] - body.rows[0]) / row - 1)
    among_numbers = holds_values(body, above[:100])
    if rest:
        return apart or among_numbers or any(_adds_up(body, row, start))
    alone = body.widths is not None and body.widths[row] == 1
    # A record with only its first cell filled looks much like a note, so it takes a second sign.
    words = len(label.split())
    return bool(
        NOTE.match(label)
        or (among_numbers and TOTAL.fullmatch(label))
        or (words > 1 and (apart or among_numbers))
        or (alone and (apart or words > 2))
    )


def _adds_up(body: Grid, row: int, stop: int) -> list[bool]:
    """For each number in a row, whether it sums up its column down to row `stop`."""
    is_mean = body.filled(row)[0].lower().startswith(("average", "mean"))
    found = []
    for column, code in enumerate(body.codes[row]):
        if is_number(body.texts[code]):
            codes, counts = np.unique(body.codes[:stop, column], return_counts=True)
            weights = counts / max(1, counts[codes != 0].sum()) if is_mean else counts
            readings = possible_numbers(body.texts[np.append(codes, code)])
            found.append(
                any(
                    np.isclose(np.nansum(numbers[:-1] * weights), numbers[-1], rtol=1e-3)
                    and numbers[-1] not in numbers[:-1]
                    for numbers in readings
                )
            )
    return found
