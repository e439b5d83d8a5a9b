"""The course's data sets: CSV files whose column types are declared in `datasets.toml`."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from whichclass.reading import read_table

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

_DTYPES = {"integer": "int64", "number": "float64", "text": str, "category": "category"}


def data_folder() -> Path:
    """Return the folder of data sets: inside an installed package, or at the top of a checkout."""
    package = Path(__file__).resolve().parent
    return package / "data" if (package / "data").is_dir() else package.parents[1] / "data"


@cache
def catalogue() -> dict[str, dict[str, Any]]:
    """Return each declared data set's title, description, credit, terms and columns, by name."""
    import tomllib

    return tomllib.loads((data_folder() / "datasets.toml").read_text(encoding="utf-8"))


def _path(name: str) -> Path:
    known = sorted(path.stem for path in data_folder().glob("*.csv"))
    if name not in known:
        raise ValueError(
            f"There is no data set called {name!r}. The course has: {', '.join(known)}. "
            "To open a file of your own, use wc.read_table."
        )
    return data_folder() / f"{name}.csv"


def load(name: str) -> pd.DataFrame:
    """Return a course data set as a pandas data frame, a fresh copy each time.

    Args:
        name: Such as `"gym"` or `"poverty"`. An unknown name lists the known ones.

    Examples:
        >>> tea = load("tea")
        >>> tea.shape
        (10, 3)
        >>> list(tea["Zip"].cat.categories)
        ['88001', '88003', '88005']
    """
    import pandas as pd

    path = _path(name)
    if name not in catalogue():
        return read_table(path)
    dtypes: dict[Any, Any] = {
        column: pd.CategoricalDtype(about["levels"], about.get("ordered", False))
        if "levels" in about
        else _DTYPES[about["type"]]
        for column, about in catalogue()[name]["columns"].items()
    }
    return pd.read_csv(path, dtype=dtypes, keep_default_na=False, na_values=[""])


def load_columns(name: str) -> dict[str, NDArray[Any]]:
    """Return a course data set as a dict of NumPy columns, without loading pandas.

    A missing number is `nan`, and a missing category is `None`.

    Args:
        name: As for `load`.

    Examples:
        >>> tea = load_columns("tea")
        >>> tea["Tea"]
        array([1, 0, 1, 0, 1, 0, 1, 0, 1, 0])
        >>> tea["Organic"][:3].tolist()
        ['Yes', 'No', 'Yes']
    """
    import csv

    path = _path(name)
    if name not in catalogue():
        table = load(name)
        return {column: table[column].to_numpy() for column in table.columns}
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    declared = catalogue()[name]["columns"]
    return {
        column: _array(cells, declared[column]["type"])
        for column, cells in zip(header, zip(*rows, strict=True), strict=True)
    }


def _array(cells: tuple[str, ...], kind: str) -> NDArray[Any]:
    if kind == "integer":
        return np.array([int(cell) for cell in cells])
    if kind == "number":
        return np.array([float(cell or "nan") for cell in cells])
    if kind == "text" or "" in cells:
        return np.array([cell or None for cell in cells], dtype=object)
    return np.array(cells)
