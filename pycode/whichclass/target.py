"""Read the target `y`, and catch the usual ways of pairing it wrongly with `X`."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from whichclass.column import Array, Column, listing, name_rows, read_column
from whichclass.columns import Columns, check_same_rows, read_columns
from whichclass.labels import classes_of, plainly

# With fewer rows, a feature can equal the target by chance.
_ROWS_TO_SUSPECT_A_COPY = 30


def warn(message: str) -> None:
    """Issue a warning that points at the caller's own line, however deep in the library we are."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("whichclass."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, UserWarning, stacklevel=level)


def read_target(y: Any, n_rows: int) -> Column:
    """Read `y` as one complete column of `n_rows` values."""
    if isinstance(y, Column):
        return y
    if isinstance(y, str) or not hasattr(y, "__len__"):
        example = y if isinstance(y, str) else "Enroll"
        raise ValueError(f"y must hold the answer for every row, as in data[{example!r}].")
    if len(y) == 0:
        raise ValueError("y is empty. Give the answer for every row; check any filter.")
    flat = getattr(y, "ndim", 0) == 1 or not (
        isinstance(y, Mapping) or hasattr(y, "ndim") or isinstance(next(iter(y)), list | tuple)
    )
    if flat:
        name = getattr(y, "name", None)
        target = read_column(name if isinstance(name, str) else "y", y)
    else:
        target, *others = read_columns(y)
        if others:
            raise ValueError(
                f"y has {len(others) + 1} columns, but the target is one column. "
                "The order is fit(X, y): features first."
            )
    if len(target) != n_rows:
        raise ValueError(
            f"X has {n_rows:,} row(s) but y has {len(target):,}. Take both from the same table."
        )
    if target.missing().any():
        raise ValueError(
            f"The target is missing in {name_rows(target.missing())}. "
            "Drop those rows first, for example with data.dropna(subset=[...])."
        )
    return target


def read_classes(y: Any, n_rows: int) -> tuple[Array, Array]:
    """The sorted classes, and each row's place among them.

    Examples:
        >>> classes, codes = read_classes(["Yes", "No", "Yes"], 3)
        >>> classes.tolist(), codes.tolist()
        (['No', 'Yes'], [1, 0, 1])
    """
    target = read_target(y, n_rows)
    classes, codes = classes_of(target, "y")
    levels = classes.tolist()
    if len(levels) < 2:
        raise ValueError(
            f"y has only one class ({listing(levels)}), and a classifier needs examples of at "
            "least two. Check any filter, or split with stratify=."
        )
    if target.levels is None and len(levels) > 10 and any(level % 1 for level in levels):
        raise ValueError(
            f"y looks like a quantity ({listing(levels, 3)}), not classes. "
            "Use LinearRegression(), or cut it into groups first."
        )
    if classes.dtype == object and len(set(map(plainly, levels))) < len(levels):
        warn(
            f"Some classes of y differ only in capitals or spaces: {listing(levels)}. "
            "If they mean the same, write them the same way."
        )
    return classes, codes


def check_pairing(X: Any, y: Any, table: Columns, target: Column) -> None:
    """Refuse rows out of step, or a target left among the features. Warn of a copy of it."""
    if isinstance(X, Columns):
        return
    check_same_rows({"X": X, "y": y})
    for column in table if table.named and len(table.names) > 1 else ():
        if column.name == target.name != "y" and _same_groups(column, target):
            raise ValueError(
                f"The target {column.name!r} is also a column of X, so the model would be given "
                f"the answer. Leave it out: X = data.drop(columns={column.name!r})."
            )
        if len(column) >= _ROWS_TO_SUSPECT_A_COPY and _same_values(column, target):
            warn(
                f"Column {column.name!r} equals the target in every row, so the model is given "
                "the answer. Leave it out of X."
            )


def _same_values(first: Column, second: Column) -> bool:
    return first.levels == second.levels and np.array_equal(first.values, second.values)


def _same_groups(first: Column, second: Column) -> bool:
    """Whether one column merely relabels the other, as Yes/No does 1/0."""
    left, right = first.values.tolist(), second.values.tolist()
    return len(set(zip(left, right, strict=True))) == len(set(left)) == len(set(right))
