"""Find the table in a grid: its column names, and its rows without titles, totals or notes."""

import re
from collections import Counter

import numpy as np

from whichclass.column import Array
from whichclass.reading.grid import Grid
from whichclass.reading.messages import TableError, quote, spell
from whichclass.reading.numbers import is_number, possible_numbers
from whichclass.reading.options import Options

MARGIN = 30  # how many rows at the top or the bottom may be something other than the table
SAMPLE = 100
TOTAL = re.compile(r"(grand |sub-?)?totals?( \w+)?:?|(sum|summe|gesamt|average|mean):?", re.I)
NOTE = re.compile(r"(sources?|notes?)\b ?[: ]|[*#†©] ?\w+ |```", re.I)
DATE_START = re.compile(r"\d+[-/.]\d+[-/.]\d")


def find_table(grid: Grid, options: Options) -> tuple[list[str], Grid]:
    """Return the column names, and the grid of the rows below them."""
    if options.skip_rows or options.last_row:
        wanted = grid.rows <= (options.last_row or grid.rows[-1])
        grid = grid.take(wanted & ~np.isin(grid.rows, options.skip_rows))
        if not len(grid.rows):
            raise TableError("last_row and skip_rows leave no rows to read.")
    if options.header_row == 0:
        header, body = np.zeros_like(grid.codes[0]), grid
        width = None if grid.widths is None else grid.widths[0]
    else:
        top = _header_place(grid, options)
        header, body = grid.codes[top], grid.take(slice(top + 1, None))
        width = None if grid.widths is None else grid.widths[top]
        body = _without_repeats(body, header, options)
    if not len(body.rows):
        raise TableError("The file has a row of column names, but no rows of data below it.")
    if options.last_row is None:
        body = _without_footer(body, options)
    if width is not None:
        _check_widths(body, header, int(width))

    used = (header != 0) | body.codes.any(axis=0)
    if not used.all():
        body.codes, body.columns = body.codes[:, used], body.columns[used]
    if len(body.columns) == 1 and (empty := body.rows[-1] - body.rows[0] + 1 - len(body.rows)):
        options.notices.append(f"Left out {empty:,} empty or skipped row(s) in the only column.")
    return _names(grid.texts[header[used]].tolist(), body.columns, options), body


def _header_place(grid: Grid, options: Options) -> int:
    if options.header_row is not None:
        if options.header_row not in grid.rows:
            raise TableError(f"Row {options.header_row} is empty, so it holds no column names.")
        return int(np.searchsorted(grid.rows, options.header_row))

    top = 0
    counts = np.count_nonzero(grid.codes[:SAMPLE], axis=1)
    for row in range(1, min(MARGIN, len(counts) - 1)):
        widest_above = counts[:row].max()
        after_gap = grid.rows[row] > grid.rows[row - 1] + 1
        wider = 3 * widest_above <= 2 * counts[row]
        if (
            (wider and _could_be_names(grid, row))
            or (widest_above == 1 and counts[row] > 2)
            or (
                (counts[row] > widest_above or (after_gap and widest_above <= min(2, counts[row])))
                and _could_be_names(grid, row)
                and _heads_numbers(grid, row)
                and not _heads_numbers(grid, top, stop=row)
            )
        ):
            top = row
        if counts[top] >= np.median(counts[top:]) and _heads_numbers(grid, top, stop=top + 4):
            break
    _check_not_data(grid, top)
    if top:
        options.notices.append(
            f"Took the column names from row {grid.rows[top]}, and left out the text above it "
            f"({quote(grid.filled(0)[0])}). If that is wrong, name the row with header_row=."
        )
    return top


def _is_value(text: str) -> bool:
    return is_number(text) or bool(DATE_START.match(text))


def _recurs(grid: Grid, row: int) -> Array:
    """For each filled cell of a row, whether its text comes again further down its column."""
    cells = grid.codes[row]
    below = grid.codes[row + 1 : row + SAMPLE]
    return (below[(below != cells).any(axis=1)] == cells).any(axis=0)[cells != 0]


def _could_be_names(grid: Grid, row: int) -> bool:
    return not any(map(_is_value, grid.filled(row))) and not _recurs(grid, row).any()


def _holds_numbers(grid: Grid, codes: Array) -> bool:
    texts = grid.texts[codes[codes != 0]]
    return 2 * sum(map(_is_value, texts)) > len(texts)


def _heads_numbers(grid: Grid, row: int, stop: int | None = None) -> bool:
    """Whether the row has a word above a column of numbers: the surest sign of a header."""
    below = grid.codes[row + 1 : stop or row + 10]
    return len(below) > (stop is not None) and any(
        text and not _is_value(text) and _holds_numbers(grid, below[:, column])
        for column, text in enumerate(grid.texts[grid.codes[row]])
    )


def _check_not_data(grid: Grid, top: int) -> None:
    cells = grid.filled(top)
    values = [text for text in cells if _is_value(text)]
    years = all(re.fullmatch(r"(19|20)\d\d", text) for text in values)
    if (not years and not _heads_numbers(grid, top)) or (
        len(cells) > 1 and _recurs(grid, top).all()
    ):
        row = int(grid.rows[top])
        raise TableError(
            f"Row {row} looks like data ({quote(', '.join(cells))}), not like column names. "
            "Add a row of names above it, or choose:",
            {
                "The file has no column names": {"header_row": 0},
                "These are the names": {"header_row": row},
            },
        )


def _without_repeats(body: Grid, header: Array, options: Options) -> Grid:
    """Files joined end to end repeat their column names."""
    repeats = (body.codes == header).all(axis=1)
    if len(header) == 1 or not repeats.any():
        return body
    options.notices.append(
        f"Left out {repeats.sum():,} row(s) that repeat the column names, starting with row "
        f"{body.rows[repeats][0]:,}."
    )
    return body.take(~repeats)


def _without_footer(body: Grid, options: Options) -> Grid:
    size = end = len(body.rows)
    # Go up through the rows that could be totals or notes, then down to the first that is one.
    start = size
    while start > max(1, size - MARGIN) and _could_be_footer(body, start - 1):
        start -= 1
    for row in reversed(range(start, size)):
        if _is_footer(body, row, start) and (end == row + 1 or _only_text(body, row + 1, end)):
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


def _only_text(body: Grid, start: int, stop: int) -> bool:
    """Whether these rows are single lines of text, such as a note that runs on."""
    rows = map(body.filled, range(start, stop))
    return len(body.columns) > 1 and all(len(row) == 1 and not _is_value(row[0]) for row in rows)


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
    apart = body.rows[row] - body.rows[row - 1] > max(1, (body.rows[-1] - body.rows[0]) / row - 1)
    among_numbers = _holds_numbers(body, above[:SAMPLE])
    if rest:
        return apart or among_numbers or any(_adds_up(body, row, start))
    alone = body.widths is not None and body.widths[row] == 1
    sentence = " " in label and (among_numbers or (alone and label.count(" ") > 1))
    return bool(apart or sentence or NOTE.match(label))


def _adds_up(body: Grid, row: int, stop: int) -> list[bool]:
    """For each number in a row, whether it is the sum of its column down to row `stop`."""
    found = []
    for column, code in enumerate(body.codes[row]):
        if is_number(body.texts[code]):
            codes, counts = np.unique(body.codes[:stop, column], return_counts=True)
            readings = possible_numbers(body.texts[np.append(codes, code)])
            found.append(
                any(
                    np.isclose(np.nansum(numbers[:-1] * counts), numbers[-1], rtol=1e-3)
                    and numbers[-1] not in numbers[:-1]
                    for numbers in readings
                )
            )
    return found


def _check_widths(body: Grid, header: Array, width: int) -> None:
    """A row with a cell too many or too few has values under the wrong names."""
    assert body.widths is not None
    named = int(body.columns[header != 0].max()) if header.any() else width
    uneven = (body.widths < named) | body.codes[:, body.columns > width].any(axis=1)
    if uneven.any():
        row = int(uneven.argmax())
        cells = int(body.widths[row])
        cause = (
            f"A value that contains {body.separator!r} must be inside double quotes."
            if cells > width
            else f"An empty cell still needs its {body.separator!r}."
        )
        others = f" {uneven.sum():,} rows are uneven in all." if uneven.sum() > 1 else ""
        raise TableError(
            f"Row {body.rows[row]:,} (starting {quote(body.filled(row)[0])}) has {cells} "
            f"cell{'s' * (cells > 1)}, but the table has {named} column{'s' * (named > 1)}. "
            f"{cause}{others}",
            {"Leave it out": {"skip_rows": body.rows[uneven].tolist()}}
            if uneven.sum() <= 10
            else None,
        )


def _names(texts: list[str], columns: Array, options: Options) -> list[str]:
    names = [" ".join(text.split()) for text in texts]
    for name, times in Counter(filter(None, names)).items():
        if times > 1:
            first, second = columns[np.array(names, object) == name][:2]
            raise TableError(
                f"Columns {first} and {second} are both called {quote(name)}. Each column needs "
                "its own name: rename the duplicate in the file."
            )
    for place, name in enumerate(names):
        if not name:
            name = f"Column{columns[place]}"
            while name in names:
                name += "_"
            names[place] = name
            if options.header_row != 0:
                options.notices.append(f"Column {columns[place]} has no name: called it {name!r}.")
    return names
