"""Reduces a result to plain data, and says in plain words how two results differ."""

import math
from collections.abc import Mapping, Sequence, Set, ValuesView
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

# None, a bool, a number or text; else a dict with a "kind", and "items" if it is a collection.
Snapshot = Any

MOST_VALUES = 100_000
DEEPEST = 8
SHOWN = 6
RELATIVE, ABSOLUTE = 1e-6, 1e-12


class TooLargeError(Exception):
    pass


def snapshot(value: Any) -> Snapshot:
    """A copy that later code cannot change, and that JSON can carry from the build."""
    room = MOST_VALUES

    def many(values: Any, depth: int) -> list[Snapshot]:
        nonlocal room
        room -= len(values)
        if room < 0 or depth > DEEPEST:
            raise TooLargeError
        return [one(each, depth + 1) for each in values]

    def one(value: Any, depth: int) -> Snapshot:
        library, name = type(value).__module__.partition(".")[0], type(value).__name__
        if library == "numpy" and getattr(value, "ndim", None) == 0:
            value = value.item()
        if value is None or isinstance(value, bool | str):
            return value
        if isinstance(value, Real | Decimal):
            return float(value)
        if library == "pandas" and name in ("NAType", "NaTType"):
            return math.nan
        if library == "pandas" and name == "DataFrame":
            columns = many([column for _, column in value.items()], depth)
            return {"kind": "data frame", "labels": labels(value.columns), "items": columns}
        if library == "pandas" and name == "Series":
            items = many(value, depth)
            return {"kind": "Series", "labels": labels(value.index), "items": items}
        if isinstance(value, Mapping):
            items = many(value.values(), depth)
            return {"kind": "dictionary", "labels": labels(value), "items": items}
        if isinstance(value, Set):
            return {"kind": "set", "items": sorted(many(value, depth), key=repr)}
        if isinstance(value, Sequence | ValuesView):
            return {"kind": "list", "items": many(value, depth)}
        if library in ("numpy", "pandas") and hasattr(value, "tolist"):
            return {"kind": "array", "items": many(value, depth)}
        if value is Ellipsis:
            return {"kind": "blank"}
        if library == "datetime" or name in ("Timestamp", "Timedelta", "Interval"):
            return str(value)
        return {"kind": "function" if callable(value) else "object", "name": name}

    def labels(keys: Any) -> list[str]:
        return [show(one(key, DEEPEST - 1), limit=None) for key in keys]

    try:
        return one(value, 0)
    except (TooLargeError, OverflowError):
        return {"kind": "object", "name": f"very large {type(value).__name__}"}


def kind_of(value: Snapshot) -> str:
    if isinstance(value, dict):
        return value["kind"]
    return {str: "text", bool: "truth", float: "number"}.get(type(value), "None")


def within(value: Snapshot) -> list[Snapshot]:
    """The value, and everything inside it."""
    items = value.get("items", []) if isinstance(value, dict) else []
    return [value, *(inner for item in items for inner in within(item))]


def show(value: Snapshot, limit: int | None = SHOWN) -> str:
    """As Python would write it, cut short."""
    if isinstance(value, float):
        return f"{value:.8g}" if limit else f"{value:.15g}"
    if not isinstance(value, dict):
        return repr(value[:200] if limit and isinstance(value, str) else value)
    if "items" not in value:
        return "..." if value["kind"] == "blank" else describe(value)
    if value["kind"] == "data frame":
        return f"{describe(value)}: {_listed(value['labels'])}"
    parts = [show(item, limit) for item in islice(value["items"], limit)]
    if is_labelled := value["kind"] == "dictionary" or _has_own_labels(value):
        parts = [f"{label}: {part}" for label, part in zip(value["labels"], parts, strict=False)]
    text = ", ".join(parts + ["…"] * (len(parts) < len(value["items"])))
    return f"{{{text}}}" if is_labelled or value["kind"] == "set" else f"[{text}]"


def describe(value: Snapshot) -> str:
    kind = kind_of(value)
    if kind == "data frame":
        rows = len(value["items"][0]["items"]) if value["items"] else 0
        return f"a data frame of {_count(rows, 'row')} and {_count(len(value['items']), 'column')}"
    if isinstance(value, dict) and "items" in value:
        is_table = value["items"] and kind_of(value["items"][0]) in ("array", "list")
        size = _count(len(value["items"]), "row" if is_table else "value")
        return f"{'an' if kind == 'array' else 'a'} {kind} of {size}"
    if kind == "object":
        return f"an object ({value['name']})"
    names = {"number": "one number", "truth": "True or False", "function": "a function"}
    return names.get(kind, kind)


def difference(got: Snapshot, expected: Snapshot, tolerance: float | None) -> str | None:
    """None if they agree, else what is wrong, worded to follow the name of the value."""
    kinds = kind_of(got), kind_of(expected)
    if {*kinds} <= {"number", "truth"}:
        return _number_difference(got, expected, tolerance)
    if all(isinstance(value, dict) and "items" in value for value in (got, expected)):
        return _collection_difference(got, expected, tolerance)
    if got == expected:
        return None
    if kinds == ("text", "text"):
        is_near = got.casefold().split() == expected.casefold().split()
        return "differs in capitals or spaces." if is_near else "is not the expected text."
    return _wrong_kind(got, expected)


def _wrong_kind(got: Snapshot, expected: Snapshot) -> str:
    advice = {
        "function": " To call a function, put brackets after its name.",
        "text": " Quotes, or an f-string, turn a value into text.",
    }.get(kind_of(got), "")
    return f"is {describe(got)}, but should be {describe(expected)}.{advice}"


def _number_difference(got: float, expected: float, tolerance: float | None) -> str | None:
    if math.isnan(got):
        advice = "is NaN (not a number). Look for a missing value, or 0 divided by 0."
        return None if math.isnan(expected) else advice
    if math.isclose(got, expected, rel_tol=RELATIVE, abs_tol=tolerance or ABSOLUTE):
        return None
    if got and any(got == round(expected, places) for places in range(1, 7)):
        return "has been rounded. Keep all its decimals."
    if math.isclose(got, expected * 100, rel_tol=1e-3):
        return "is 100 times too large. Give a share, not a percentage."
    return "is not the expected value."


def _collection_difference(
    got: Snapshot, expected: Snapshot, tolerance: float | None
) -> str | None:
    kinds = {got["kind"], expected["kind"]}
    if (
        kinds & {"data frame", "set", "dictionary"}
        and len(kinds) > 1
        and kinds != {"dictionary", "Series"}
    ):
        return _wrong_kind(got, expected)
    items, wanted = got["items"], expected["items"]
    by_label = kinds & {"data frame", "dictionary"}
    what = "column" if "data frame" in kinds else "label"
    if not by_label and len(items) != len(wanted):
        return _wrong_kind(got, expected)
    if by_label or (_has_own_labels(got) and _has_own_labels(expected)):
        have, need = dict.fromkeys(got["labels"]), dict.fromkeys(expected["labels"])
        if missing := [label for label in need if label not in have]:
            return f"has no {what} {_listed(missing)}."
        if extra := [label for label in have if label not in need]:
            return f"should not have the {what} {_listed(extra)}."
        if len(items) != len(wanted):
            return _wrong_kind(got, expected)
        if got["labels"] != expected["labels"]:
            if not by_label:
                return "has the right labels, in a different order."
            found = dict(zip(got["labels"], items, strict=True))
            items = [found[label] for label in expected["labels"]]

    for place, (item, want) in enumerate(zip(items, wanted, strict=True)):
        if (problem := difference(item, want, tolerance)) is None:
            continue
        if not by_label and _is_rearranged(items, wanted):
            return "has the right values, in a different order."
        is_named = by_label or _has_own_labels(expected)
        where = f"{what} {expected['labels'][place]}" if is_named else f"position {place}"
        if problem.startswith("is not the expected"):
            problem = f"is {show(item)}, but should be {show(want)}."
        return f"at {where} {problem}"
    return None


def _is_rearranged(items: list[Snapshot], wanted: list[Snapshot]) -> bool:
    """Not said of a few repeated values, such as classes, which can agree by chance."""
    have, need = (sorted(show(item, MOST_VALUES) for item in side) for side in (items, wanted))
    return have == need and len(set(need)) > len(need) * 2 / 3


def _has_own_labels(value: Snapshot) -> bool:
    """Labels 0, 1, 2… only count the rows, as after `reset_index`."""
    return any(label != str(place) for place, label in enumerate(value.get("labels", [])))


def _listed(labels: list[str]) -> str:
    return ", ".join(labels[:SHOWN] + ["…"] * (len(labels) > SHOWN))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
