"""Turn an array, a dict, a data frame or a single record into named columns."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from whichclass.column import Array, Column, listing, read_column


class Columns:
    """A checked table: at least one column, at least one row, equal lengths, no infinities.

    Attributes:
        names: The headings. A table without any gets `x0`, `x1` and so on.
        named: Whether the headings came with the data.
    """

    def __init__(self, columns: list[Column], named: bool) -> None:
        self.columns, self.named = columns, named
        self.names = [column.name for column in columns]

    def __iter__(self) -> Iterator[Column]:
        return iter(self.columns)

    @property
    def n_rows(self) -> int:
        """How many rows there are."""
        return len(self.columns[0])

    def take(self, rows: Array | slice) -> Columns:
        """The chosen rows."""
        return Columns([column.take(rows) for column in self], self.named)


def read_columns(X: Any) -> Columns:
    """Read a training table. A flat list is one feature.

    Examples:
        >>> table = read_columns({"Age": [20, 30], "Sex": ["F", "M"]})
        >>> table.names, table.n_rows
        (['Age', 'Sex'], 2)
    """
    if isinstance(X, Columns):
        return X
    names, raw = _separate(X, flat_is_record=False)
    return _read(names or [f"x{index}" for index in range(len(raw))], raw, named=bool(names))


def match_columns(X: Any, names: Sequence[str], named: bool) -> Columns:
    """Read new rows, or one record, in the order of the training columns `names`.

    Columns are matched by name when both tables have names, and further columns are ignored.
    Otherwise they are matched by position.

    Examples:
        >>> record = match_columns({"Sex": "F", "Id": 7, "Age": 41}, ["Age", "Sex"], named=True)
        >>> [column.value(0) for column in record]
        [41, 'F']
    """
    if isinstance(X, Columns):
        return X
    if _is_series(X):
        labels = [str(label) for label in X.index[: len(names) + 1000]]
        has_headings = len(names) > 1 and len(X) > 0 and isinstance(X.index[0], str)
        if has_headings or (named and set(names) <= set(labels)):
            X = dict(X.items())
    given, raw = _separate(X, flat_is_record=len(names) > 1)
    numbered = [str(at) for at in range(len(raw))]
    wanted = names if named else numbered
    if hasattr(X, "columns") and len(raw) == len(names) and {*given, *wanted} <= {*numbered}:
        # A data frame's headings 0, 1, 2 ... are names too, once it has been rearranged.
        raw = [raw[(given or numbered).index(name)] for name in wanted]
    elif named and given:
        if missing := [name for name in names if name not in given]:
            unexpected = [name for name in given if name not in names]
            raise ValueError(
                f"These columns are not the ones the model learned from. Missing: "
                f"{listing(missing, 20)}. Unexpected: {listing(unexpected, 20) or 'none'}. "
                "Use the same names as in fit(), capital letters included."
            )
        by_name = dict(zip(given, raw, strict=True))
        raw = [by_name[name] for name in names]
    elif raw and len(raw) != len(names):
        raise ValueError(
            f"The model learned from {len(names)} column(s) ({listing(names)}), but each new row "
            f"has {len(raw)} value(s). Give one value for each column, in that order."
        )
    return _read(list(names), raw, named)


def take_rows(data: Any, rows: Array) -> Any:
    """The chosen rows of a data frame, dict of columns, array or list, in the same form."""
    if hasattr(data, "iloc") or isinstance(data, Columns):
        return data.take(rows)
    if isinstance(data, Mapping):
        return {name: take_rows(column, rows) for name, column in data.items()}
    return [data[row] for row in rows.tolist()] if isinstance(data, Sequence) else data[rows]


def count_rows(data: Any) -> int:
    """How many rows a data frame, dict of columns, array or list has."""
    if isinstance(data, Columns):
        return data.n_rows
    if isinstance(data, Mapping):
        return _common_length(*_separate(data, flat_is_record=False))
    if is_single_value(data):
        raise ValueError(f"Expected a table with one row for each case, but got {data!r:.60}.")
    return data.shape[0] if hasattr(data, "shape") else len(data)


def check_same_rows(parts: Mapping[str, Any]) -> None:
    """Refuse pandas columns whose row labels show that they cannot be paired by position."""
    indexes = [(name, index) for name, part in parts.items() for index in _row_labels(part)[:1]]
    for (first, one), (second, other) in pairwise(indexes):
        if len(one) != len(other) or one.equals(other):
            continue
        if one.isin(other).all() and other.isin(one).all():
            raise ValueError(
                f"{first} and {second} have the same index in a different order, so it is "
                "unclear which rows belong together. Call .sort_index() on both to pair them by "
                "index, or .to_numpy() on a column to pair it by position."
            )
        # 0, 1, 2 ... is what pandas gives to any new column, so it says nothing about the rows.
        renumbered = any(np.array_equal(index, np.arange(len(index))) for index in (one, other))
        if one.dtype == other.dtype and not renumbered:
            raise ValueError(
                f"{first} and {second} are about different rows: their indexes differ. Check that "
                "both are training rows, or both validation rows. To pair a column by position "
                "anyway, call .to_numpy() on it."
            )


def _row_labels(data: Any) -> list[Any]:
    columns = data.values() if isinstance(data, Mapping) else [data]
    return [column.index for column in columns if hasattr(column, "iloc")]


def _separate(X: Any, flat_is_record: bool) -> tuple[list[str], list[Any]]:
    """The headings (none for a plain array) and the columns, still unread."""
    if X is None:
        raise ValueError("X is None. Give a data frame, a dict of columns or a list of rows.")
    if isinstance(X, Mapping):
        check_same_rows({f"Column {name!r}": column for name, column in X.items()})
        return _headings(X), [[v] if is_single_value(v) else v for v in X.values()]
    if hasattr(X, "columns"):
        names = _headings(X.columns)
        raw = [X[name] for name in X.columns]
        return ([] if list(X.columns) == list(range(len(raw))) else names), raw
    if _is_series(X) and not flat_is_record:
        return ([X.name] if isinstance(X.name, str) else []), [X]
    if hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix. For word counts use MultinomialNB().")
    if isinstance(X, np.ndarray) and X.dtype.names:
        return list(X.dtype.names), [np.atleast_1d(X[name]) for name in X.dtype.names]
    if isinstance(X, list | tuple) and X and all(isinstance(row, Mapping) for row in X):
        keys = dict.fromkeys(key for row in X for key in row)
        return _headings(keys), [[row.get(key) for row in X] for key in keys]

    # dtype=object stops NumPy from turning the numbers in [41, "F"] into text.
    array = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    if array.ndim > 2:
        raise ValueError(f"X has {array.ndim} dimensions. A table has two: rows and columns.")
    if array.ndim < 2:
        array = array.reshape(-1)
        if array.size and not is_single_value(array[0]):
            raise ValueError("The rows of X differ in length. Write None for a missing value.")
        array = array[None, :] if flat_is_record else array[:, None]
    if array.dtype.kind == "U" and array.shape[1] > 1:
        _refuse_numbers_as_text(array[:200])
    return [], list((np.asarray(array) if isinstance(array, np.matrix) else array).T)


def _refuse_numbers_as_text(rows: Array) -> None:
    for at, column in enumerate(rows.T):
        texts = set(column.tolist()) - {"nan"}
        if len(texts) > 10 and all(text.lstrip("-").replace(".", "").isdigit() for text in texts):
            raise ValueError(
                f"Column {at} of X holds numbers as text ({listing(column, 3)}), as happens when "
                "np.array() is given numbers and words together. Use a data frame, a dict of "
                "columns, or np.array(rows, dtype=object)."
            )


def _read(names: list[str], raw: list[Any], named: bool) -> Columns:
    if not raw or _common_length(names, raw) == 0:
        raise ValueError("X is empty. Give at least one row and one column; check any filter.")
    for name, values in zip(names, raw, strict=True):
        if getattr(values, "ndim", 1) != 1 or isinstance(values, Mapping | set):
            raise ValueError(f"Column {name!r} must be a flat list, with one value for each row.")
    return Columns([read_column(*pair) for pair in zip(names, raw, strict=True)], named)


def _common_length(names: list[str], raw: list[Any]) -> int:
    lengths = [len(column) for column in raw]
    if len(set(lengths)) > 1:
        sizes = ", ".join(f"{name!r} has {size}" for name, size in zip(names, lengths, strict=True))
        raise ValueError(f"Every column needs the same number of rows, but {sizes}.")
    return lengths[0] if lengths else 0


def _headings(labels: Any) -> list[str]:
    names = [str(label) for label in labels]
    if len(set(names)) < len(names):
        repeated = sorted({name for name in names if names.count(name) > 1})
        raise ValueError(f"More than one column is called {listing(repeated)}. Rename or drop one.")
    return names


def _is_series(X: Any) -> bool:
    return hasattr(X, "iloc") and X.ndim == 1


def is_single_value(value: Any) -> bool:
    """Whether this is one number or piece of text, not a collection of them."""
    if isinstance(value, str | bytes) or not hasattr(value, "__len__"):
        return True
    return getattr(value, "ndim", 1) == 0
