"""Make new records look like the training rows, and say what did not fit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from whichclass.column import listing

if TYPE_CHECKING:
    import pandas as pd


def line_up(new: pd.DataFrame, like: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series[str]]:
    """Give new records the columns, types and spellings of the training features.

    Columns and categories are matched by name, whatever their capitals and spacing. A word among
    numbers, or a category that `like` never has, becomes a missing value. `new` is left as it is.

    Args:
        new: The records to score. Further columns are ignored.
        like: The features of the training rows.

    Returns:
        The features of the new records, and a note for each record that names its unusable values.

    Examples:
        >>> import pandas as pd
        >>> train = pd.DataFrame({"Age": [20, 30], "Plan": ["Gold", "Basic"]})
        >>> new = pd.DataFrame({"plan": ["GOLD", "Trial"], "Age": [41, None]})
        >>> rows, notes = line_up(new, like=train)
        >>> rows["Plan"].tolist()
        ['Gold', nan]
        >>> notes.tolist()
        ['', "Age is missing. Plan 'Trial' is not in the training rows."]
    """
    import pandas as pd

    sources = {name: _find(name, list(new.columns)) for name in like.columns}
    if absent := [name for name, source in sources.items() if source is None]:
        raise ValueError(
            f"The new records have no column {listing(absent)}, which the model needs. "
            f"Their columns are {listing(new.columns, 20)}."
        )
    columns, notes = {}, np.full(len(new), "", object)
    for name, source in sources.items():
        given = new[source]
        if like[name].dtype.kind in "iuf":
            columns[name], fault = _numbers(given), "is not a number"
        else:
            columns[name], fault = _categories(given, like[name]), "is not in the training rows"
        unusable = columns[name].isna().to_numpy()
        said = [
            f"{name} is missing. " if pd.isna(value) else f"{name} {_text(value)!r} {fault}. "
            for value in given[unusable].tolist()
        ]
        notes[unusable] += np.array(said, object)
    return pd.DataFrame(columns), pd.Series(notes, new.index).str.rstrip()


def _text(value: Any) -> str:
    """The code 3 is the same code in a column that a gap has turned into 3.0."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _key(value: Any) -> str:
    from whichclass.reading.categories import spelling_key

    return spelling_key(_text(value))


def _find(name: Any, names: list[Any]) -> Any:
    if name in names:
        return name
    alike = [other for other in names if _key(other) == _key(name)]
    return alike[0] if len(alike) == 1 else None


def _numbers(given: pd.Series[Any]) -> pd.Series[float]:
    import pandas as pd

    plain = given if given.dtype.kind in "iufb" else given.astype(str)
    numbers = pd.to_numeric(plain, errors="coerce").astype(float)
    return numbers.where(np.isfinite(numbers))


def _categories(given: pd.Series[Any], known: pd.Series[Any]) -> pd.Series[Any]:
    import pandas as pd

    known = known.astype("category")
    levels = known.cat.categories.tolist()
    seen = [at for at in known.cat.codes.unique().tolist() if at >= 0]
    exact = {_text(levels[at]): at for at in seen}
    keys = [_key(levels[at]) for at in seen]
    # Where two training levels differ only in capitals, a third spelling could mean either.
    shared = pd.Index(keys).duplicated(keep=False)
    alike = {
        key: at for key, at, is_shared in zip(keys, seen, shared, strict=True) if not is_shared
    }
    codes, values = pd.factorize(given)
    places = [exact.get(_text(value), alike.get(_key(value), -1)) for value in values.tolist()]
    matched = pd.Categorical.from_codes(np.array([*places, -1])[codes], known.cat.categories)
    return pd.Series(matched, given.index)
