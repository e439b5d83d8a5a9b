"""Class labels: reading them, numbering them, and deciding which one is positive."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from whichclass.column import Array, Column, listing, name_rows, read_column
from whichclass.columns import check_same_rows


def as_vector(values: Any, name: str) -> Array:
    """Turn a list, an array, a Series or a one-column table into a 1-D array."""
    vector = np.asarray(values)
    if vector.dtype.kind == "U" and not isinstance(values, np.ndarray):
        vector = np.asarray(values, dtype=object)  # NumPy would turn 1 and NaN into text
    if vector.ndim == 2 and vector.shape[1] == 1:
        vector = vector[:, 0]
    if vector.ndim == 0:
        given = f"the text {values!r}" if isinstance(values, str) else type(values).__name__
        raise TypeError(
            f"{name} must be a column of values, one per row, but it is {given}. "
            'Pass the column itself, such as data["Enroll"].'
        )
    if vector.ndim > 1:
        raise ValueError(f"{name} must be one column, but its shape is {vector.shape}.")
    if len(vector) == 0:
        raise ValueError(f"{name} is empty. It needs at least one row.")
    return vector


def encode(values: Any, name: str = "y") -> tuple[Array, Array]:
    """Return the sorted classes, and for each row the position of its class among them.

    Missing labels, and a mixture of text and numbers, are errors.

    >>> classes, codes = encode(["Yes", "No", "Yes"])
    >>> classes.tolist(), codes.tolist()
    (['No', 'Yes'], [1, 0, 1])
    """
    labels = as_vector(values, name)
    if labels.dtype.kind in "biufU":
        # The usual case, one or two labels, needs two comparisons and no sorting.
        is_first = labels == labels[0]
        pair = labels[[0, is_first.argmin()]]
        if (is_first | (labels == pair[1])).all():
            return np.unique(pair), (is_first if pair[0] > pair[1] else ~is_first).view(np.uint8)

    column = read_column(name, values if getattr(values, "ndim", 0) == 1 else labels)
    if column.missing().any():
        raise ValueError(
            f"{name} is missing in {name_rows(column.missing())}. Drop those rows first, for "
            "example with data.dropna()."
        )
    return classes_of(column, name)


def classes_of(column: Column, name: str) -> tuple[Array, Array]:
    """The sorted classes that occur in a complete column, and each row's place among them."""
    levels, codes = column.categories()
    seen = np.bincount(codes, minlength=len(levels)) > 0
    if not seen.all():
        levels, codes = [levels[at] for at in np.flatnonzero(seen)], (seen.cumsum() - 1)[codes]
    is_text = {isinstance(label, str) for label in levels}
    if len(is_text) > 1:
        raise ValueError(
            f"{name} mixes text and numbers: {listing(levels)}. Write every label the same way."
        )
    return np.array(levels, dtype=object if True in is_text else None), codes


def plainly(label: Any) -> str:
    """A label without capitals or outer spaces, to spot two spellings of one class."""
    return str(label).strip().casefold()


def respelled(known: Iterable[Any], others: Iterable[Any]) -> bool:
    """Whether one of `others` is a known label in another spelling."""
    return not set(map(plainly, known)).isdisjoint(map(plainly, others))


def check_paired(first: Any, second: Any, names: tuple[str, str]) -> None:
    """Refuse two columns that cannot be about the same rows in the same order."""
    if len(first) != len(second):
        raise ValueError(
            f"{names[0]} has {len(first):,} rows but {names[1]} has {len(second):,}. They must "
            "describe the same rows: check that both are training rows, or both validation rows."
        )
    check_same_rows({names[0]: first, names[1]: second})


def positive_class(classes: Iterable[Any], positive: Any = None) -> Any:
    """Return the class that counts as positive: 1 or True, unless another is named.

    With a single class in sight, the positive class may be the one that is absent.

    >>> positive_class([0, 1]), positive_class(["No", "Yes"], "Yes"), positive_class([0])
    (1, 'Yes', 1)
    """
    known = [c.item() if isinstance(c, np.generic) else c for c in classes]
    if positive is None:
        if not all(label in (0, 1) for label in known):
            choices = " or ".join(f"positive={label!r}" for label in known[:3])
            raise ValueError(
                f"Which class is the positive one, the one you are looking for? The classes are "
                f"{listing(known)}. Name it, as in {choices}."
            )
        positive = True if isinstance(known[0], bool) else 1
    if positive in known:
        return known[known.index(positive)]
    same_kind = isinstance(positive, str) == isinstance(known[0], str)
    if len(known) == 1 and same_kind and not respelled(known, [positive]):
        return positive
    raise ValueError(
        f"positive={positive!r} is not one of the classes, which are {listing(known)}. "
        "Write it exactly as it is in the data: text goes in quotes, and numbers do not."
    )
