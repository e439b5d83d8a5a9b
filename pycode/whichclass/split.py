"""Deal rows at random into a training and a validation set, or into folds."""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from whichclass.column import Array, listing, read_column
from whichclass.columns import check_same_rows, count_rows, is_single_value, take_rows
from whichclass.model import check_number
from whichclass.target import read_target

_MOST_GROUPS = 20  # a column of numbers with more distinct values is a quantity


def split(
    data: Any, stratify: Any = None, train_size: float = 0.6, seed: int | None = 1
) -> tuple[Any, Any]:
    """Split a table into training rows and validation rows. Both keep their original order.

    Args:
        data: A data frame, a dict of columns, an array or a list.
        stratify: The name of a column (or the column itself) whose classes should have the same
            shares in both parts. A quantity is first cut into five groups.
        train_size: The share of rows for training.
        seed: The same seed gives the same split on every computer. `None` gives a new one.

    Examples:
        >>> train, valid = split({"Enroll": [0] * 10 + [1] * 5}, stratify="Enroll")
        >>> train["Enroll"], valid["Enroll"]
        ([0, 0, 0, 0, 0, 0, 1, 1, 1], [0, 0, 0, 0, 1, 1])
    """
    n_rows = count_rows(data)
    if not isinstance(train_size, Real) or not 0 < float(train_size) < 1:
        raise ValueError(
            f"train_size is a share between 0 and 1, such as 0.6 for 60%, not {train_size!r}."
        )
    if n_rows < 2:
        raise ValueError(f"The data has {n_rows} row(s), too few to split. Check any filter.")
    n_train = min(max(int(n_rows * train_size + 0.5), 1), n_rows - 1)
    groups = _groups(data, stratify, n_rows)
    order = _shuffle_within(groups, seed)

    # Walking down that order, take a row whenever the running quota reaches a new whole number.
    quota = (np.arange(n_rows + 1, dtype=np.int64) * n_train + n_rows // 2) // n_rows
    in_train = np.empty(n_rows, dtype=bool)
    in_train[order] = np.diff(quota) > 0

    # A model cannot learn a class that it never sees, so even the rarest gets one training row.
    _, starts = np.unique(groups[order], return_index=True)
    first = order[starts]
    in_train[first[np.bincount(groups, in_train)[groups[first]] == 0]] = True
    if in_train.all():
        raise ValueError("Every row is a class of its own. Stratify by the target, not by an ID.")
    return take_rows(data, np.flatnonzero(in_train)), take_rows(data, np.flatnonzero(~in_train))


def assign_folds(folds: Any, groups: Array, seed: int | None) -> Array:
    """Each row's fold, from 0: as given in `folds`, or dealt so that folds share out each group.

    Examples:
        >>> assign_folds(["b", "a", "b"], np.zeros(3, int), seed=1).tolist()
        [1, 0, 1]
    """
    n_rows = len(groups)
    if isinstance(folds, str) or not hasattr(folds, "__len__"):
        check_number("folds", folds, least=2, whole=True)
        if folds > n_rows:
            raise ValueError(
                f"folds={folds} is more than the {n_rows} rows. Use {n_rows} or fewer."
            )
        fold = np.empty(n_rows, dtype=np.intp)
        fold[_shuffle_within(groups, seed)] = np.arange(n_rows) % int(folds)
        return fold
    given = read_column("folds", folds)
    if len(given) != n_rows or given.missing().any():
        raise ValueError(
            f"folds must be a count, such as 10, or one fold for each of the {n_rows:,} rows. "
            f"It has {(~given.missing()).sum():,} values."
        )
    _, fold = np.unique(given.values, return_inverse=True)
    if not fold.any():
        raise ValueError("Every row is in the same fold. Cross-validation needs at least two.")
    return fold


def _groups(data: Any, stratify: Any, n_rows: int) -> Array:
    if stratify is None:
        return np.zeros(n_rows, dtype=np.intp)
    if isinstance(stratify, list) and len(stratify) == 1:
        stratify = stratify[0]
    if is_single_value(stratify):
        names = list(data if isinstance(data, Mapping) else getattr(data, "columns", []))
        if stratify not in names:
            raise ValueError(
                f"stratify={stratify!r} is not a column of the data. "
                f"The columns are: {listing(names, 20) or 'unnamed, so pass the column itself'}."
                + " For the share of training rows, write train_size=."
                * isinstance(stratify, float)
            )
        stratify = data[stratify]
    elif count_rows(stratify) != n_rows:
        raise ValueError(
            f"stratify has {len(stratify):,} value(s) but the data has {n_rows:,} rows. "
            'Give the name of one column, as in stratify="Enroll".'
        )
    check_same_rows({"The data": data, "stratify": stratify})
    column = read_target(stratify, n_rows)
    levels, codes = column.categories()
    is_quantity = column.levels is None and len(levels) > _MOST_GROUPS
    return codes * 5 // len(levels) if is_quantity else codes


def _shuffle_within(groups: Array, seed: int | None) -> Array:
    """The rows group by group, in random order within each."""
    if seed is not None:
        check_number("seed", seed, least=0, whole=True)
    # The generator's raw stream is the same in every NumPy version and on 32-bit machines.
    tickets = np.random.PCG64(None if seed is None else int(seed)).random_raw(len(groups))
    # Groups come in order of first appearance, so that renaming a class changes nothing.
    _, first, codes = np.unique(groups, return_index=True, return_inverse=True)
    return np.lexsort((tickets, first[codes]))
