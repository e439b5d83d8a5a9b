"""Results that print as labelled tables: aligned text in a terminal, HTML in a page."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

TEXT_WIDTH = 72


def number(value: float) -> str:
    """Write a number for reading: three decimals, or three digits if it is small.

    >>> [number(x) for x in (1200, 0.5, 0.003091, 2.5e-7, 35000.25, float("nan"))]
    ['1,200', '0.500', '0.00309', '2.5e-07', '35,000.2', 'undefined']
    """
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    size = abs(value)
    if math.isnan(value):
        return "undefined"
    if size == 0:
        return "0.000"
    if size < 1e-4 or size >= 1e9:
        return f"{value:.3g}"
    if size < 0.1:
        return f"{value:#.3g}"
    return f"{value:,.1f}" if size >= 1000 else f"{value:.3f}"


def percent(share: float) -> str:
    """Write a share as a percentage, never rounding it to "none" or "all".

    >>> percent(6 / 7), percent(0.99999), percent(1)
    ('85.7%', '>99.9%', '100.0%')
    """
    if math.isnan(share):
        return "undefined"
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def p_value(p: float) -> str:
    """Write a p-value as reports do.

    >>> p_value(0.0421), p_value(3e-12)
    ('0.042', '<0.001')
    """
    if math.isnan(p):
        return "undefined"
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def _cell(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float | np.integer | np.floating):
        return "" if value is None else str(value)
    return number(int(value) if isinstance(value, int | np.integer) else float(value))


def _is_figure(cell: str) -> bool:
    return cell in ("", "undefined") or cell.lstrip("<>+-−(")[:1].isdigit()


class Table:
    """A titled table whose first column names the rows.

    Numbers are written by `number`, `None` is left blank, and text is kept as it is.

    >>> Table("Votes", ["Class", "Votes", "Share"], [["No", 1, 0.25], ["Yes", 3, 0.75]])
    Votes
    Class  Votes  Share
    No         1  0.250
    Yes        3  0.750
    """

    def __init__(
        self,
        title: str,
        columns: Iterable[object],
        rows: Iterable[Iterable[object]],
        notes: Iterable[str] = (),
    ) -> None:
        self.title = title
        self.columns = [str(name) for name in columns]
        self.rows = [[_cell(value) for value in row] for row in rows]
        self.notes = list(notes)

    def _figure_columns(self) -> list[bool]:
        return [
            at > 0 and all(_is_figure(row[at]) for row in self.rows)
            for at in range(len(self.columns))
        ]

    def __repr__(self) -> str:
        from textwrap import fill

        grid = [self.columns, *self.rows]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        figures = self._figure_columns()
        lines = [
            "  ".join(
                cell.rjust(width) if figure else cell.ljust(width)
                for cell, width, figure in zip(row, widths, figures, strict=True)
            ).rstrip()
            for row in grid
        ]
        return "\n".join([self.title, *lines, *(fill(note, TEXT_WIDTH) for note in self.notes)])

    def _repr_html_(self) -> str:
        from html import escape

        styles = [' class="wc-number"' if figure else "" for figure in self._figure_columns()]
        head = "".join(
            f'<th scope="col"{style}>{escape(name)}</th>' if name else "<td></td>"
            for name, style in zip(self.columns, styles, strict=True)
        )
        body = "".join(
            f'<tr><th scope="row">{escape(row[0])}</th>'
            + "".join(f"<td{styles[at]}>{escape(row[at])}</td>" for at in range(1, len(row)))
            + "</tr>"
            for row in self.rows
        )
        body = body.replace(")/(", ")<wbr>/(")  # on a phone, a long fraction takes two lines
        notes = "".join(f'<p class="wc-note">{escape(note)}</p>' for note in self.notes)
        return (
            f'<table class="wc-table"><caption>{escape(self.title)}</caption>'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{notes}"
        )


class Report:
    """A result that shows itself as the tables that its `tables` method returns."""

    def tables(self) -> Sequence[Table]:
        """The tables of the printout, most important first."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.tables()))

    def _repr_html_(self) -> str:
        return "".join(table._repr_html_() for table in self.tables())


class Tables(Report):
    """A report made of tables that are already filled in."""

    def __init__(self, *tables: Table) -> None:
        self._tables = tables

    def tables(self) -> Sequence[Table]:
        return self._tables
