"""Find the table in a grid: its column names, and its rows without titles, totals or notes."""

import re
from collections import Counter

import numpy as np

from whichclass.column import Array
from whichclass.reading.footer import holds_values, is_value, without_footer
from whichclass.reading.grid import Grid
from whichclass.reading.messages import TableError, quote
from whichclass.reading.options import Options

TITLE_ROWS = 30
SAMPLE = 100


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
        body = without_footer(body, options)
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
            raise TableError(f"header_row is {options.header_row}, but that row is empty.")
        return int(np.searchsorted(grid.rows, options.header_row))

    top = _below_comments(grid)
    counts = np.count_nonzero(grid.codes[:SAMPLE], axis=1)
    for row in range(top + 1, min(TITLE_ROWS, len(counts) - 1)):
        if _starts_table(grid, counts, row, top):
            top = row
        if counts[top] >= np.median(counts[top:]) and _heads_numbers(grid, top, stop=top + 4):
            break
    _check_not_data(grid, top)
    if top:
        options.notices.append(
            f"Took the column names from row {grid.rows[top]}, and left out {top} row(s) above "
            f"it, starting {quote(grid.filled(0)[0])}. To choose another row, add header_row=."
        )
    return top


def _below_comments(grid: Grid) -> int:
    """The header below any opening `# comment` lines. A name may start so too: `# of visits`."""
    rows = range(min(SAMPLE, len(grid.rows)))
    row = next((row for row in rows if not grid.filled(row)[0].startswith("# ")), 0)
    return row if row and _could_be_names(grid, row) and _heads_numbers(grid, row) else 0


def _starts_table(grid: Grid, counts: Array, row: int, top: int) -> bool:
    """Whether a row is a likelier header than `top`, given each row's count of filled cells."""
    here, above = counts[row], counts[:row].max()
    if above == 1 and here > 2:
        return True
    overlong = grid.widths is not None and grid.widths[row] > grid.widths[row + 1 :][:SAMPLE].max()
    after_gap = grid.rows[row] > grid.rows[row - 1] + 1
    stands_out = here > above or (after_gap and above <= min(2, here))
    if not stands_out or (overlong and above > 1) or not _could_be_names(grid, row):
        return False
    return bool(here >= 2 * above) or (
        _heads_numbers(grid, row) and (here > above or not _heads_numbers(grid, top, stop=row))
    )


def _recurs(grid: Grid, row: int) -> Array:
    """For each filled cell of a row, whether its text comes again further down its column."""
    cells = grid.codes[row]
    below = grid.codes[row + 1 : row + SAMPLE]
    return (below[(below != cells).any(axis=1)] == cells).any(axis=0)[cells != 0]


def _could_be_names(grid: Grid, row: int) -> bool:
    return not any(map(is_value, grid.filled(row))) and not _recurs(grid, row).any()


def _heads_numbers(grid: Grid, row: int, stop: int | None = None) -> bool:
    """Whether the row has a word above a column of numbers: the surest sign of a header."""
    below = grid.codes[row + 1 : stop or row + 10]
    return len(below) > (stop is not None) and any(
        text and not is_value(text) and holds_values(grid, below[:, column])
        for column, text in enumerate(grid.texts[grid.codes[row]])
    )


def _check_not_data(grid: Grid, top: int) -> None:
    cells = grid.filled(top)
    values = [text for text in cells if is_value(text)]
    years = all(re.fullmatch(r"(19|20)\d\d", text) for text in values)
    recurs = _recurs(grid, top)
    like_values = values and (recurs.any() or not years) and not _heads_numbers(grid, top)
    if like_values or (len(cells) > 1 and recurs.all()):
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
        if (body.widths == width + 1).all():
            cause = f"If each row starts with its label, as R saves them, name that column. {cause}"
        others = f" {uneven.sum():,} rows are uneven in all." if uneven.sum() > 1 else ""
        raise TableError(
            f"Row {body.rows[row]:,} (starting {quote(body.filled(row)[0])}) has {cells} "
            f"cell{'s' * (cells > 1)}, but the table has {named} column{'s' * (named > 1)}. "
            f"{cause}{others}",
            {"Leave it out": {"skip_rows": body.rows[uneven].tolist()}}
            if uneven.sum() <= min(10, len(uneven) / 2)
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
