"""Where a table comes from: reading it, and the code that reads it the same way."""

import json
import warnings
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import pandas as pd

import whichclass as wc
from whichclass_kernel.playground.python_text import literal


@dataclass
class Source:
    """A course data set, or a file in the working folder with the options of `read_table`."""

    name: str
    course: bool = False
    options: dict[str, Any] = field(default_factory=dict)

    def read(self) -> tuple[pd.DataFrame, list[str]]:
        """The table, which must not be changed, and what was tidied in it."""
        if self.course:
            return wc.load(self.name), []
        if not Path(self.name).is_file():
            raise ValueError(f"{self.name!r} is no longer among your files. Add it again.")
        stat = Path(self.name).stat()
        return _read(self.name, json.dumps(self.options), (stat.st_mtime_ns, stat.st_size))

    def sheets(self) -> list[str]:
        return [] if self.course or not Path(self.name).is_file() else wc.sheet_names(self.name)

    @property
    def code(self) -> str:
        if self.course:
            return f"wc.load({literal(self.name)})"
        options = "".join(f", {name}={literal(value)}" for name, value in self.options.items())
        return f"wc.read_table({literal(self.name)}{options})"

    def as_written(self) -> "Source":
        """This source, with every column that reading would tidy kept as text instead."""
        if self.course:
            return self
        table, _ = self.read()
        options = {name: value for name, value in self.options.items() if name != "missing"}
        written, _ = replace(self, options=options | {"text": list(table)}).read()
        tidied = [name for name in table if _is_tidied(table[name], written[name])]
        kept = list(dict.fromkeys([*options.get("text", []), *tidied]))
        return replace(self, options=options | {"text": kept}) if tidied else self


# Each change of a choice plans afresh from the training table and two readings of the other.
@lru_cache(maxsize=3)
def _read(name: str, options: str, version: object) -> tuple[pd.DataFrame, list[str]]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        table = wc.read_table(name, **json.loads(options))
    return table, [str(each.message) for each in caught if each.category is wc.TableNotice]


def _is_tidied(column: "pd.Series[Any]", written: "pd.Series[Any]") -> bool:
    if (column.isna() != written.isna()).any():
        return True
    column, text = column.dropna(), written.dropna().astype(str)
    if column.dtype.kind in "iuf":
        numbers = pd.to_numeric(text, errors="coerce")
        return not ((numbers - column).abs() <= 1e-12 * column.abs()).all()
    return column.dtype.kind not in "Mb" and bool((column.astype(str) != text).any())
