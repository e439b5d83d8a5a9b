"""Plain-language advice for the errors that beginners, and people who know R, meet most."""

import builtins
import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

R_ARROW = r"^\s*[\w.]+\s*<-"
R_ASSIGNMENT = "`<-` is R. Python stores a value with `=`, as in `k = 5`."
ON_THE_LINE = {
    R_ARROW: R_ASSIGNMENT,
    r"^\s*(library|require)\(": "`library()` is R. Python loads a package with `import`.",
    r"%>%|\|>": "The pipe is R. In Python, chain steps with dots: `gym.dropna().head()`.",
    r"\w\$[A-Za-z]": '`$` is R. In Python, pick a column with brackets: `gym["Age"]`.',
    r"^\s*[!%]?(pip|conda) install": "Packages cannot be installed here. NumPy, pandas, "
    "matplotlib, SciPy, scikit-learn and whichclass are ready to import.",
}
SYNTAX = {
    "never closed": "A bracket here never closes. Every `(`, `[` and `{` needs a partner.",
    "unmatched|does not match": "A closing bracket has no partner. Count them on this line.",
    "unterminated": "Some text starts with a quotation mark and has none at its end.",
    "invalid character": "This character is not part of Python. Curly quotation marks, pasted "
    'from a document, are the usual cause: retype them as `"`.',
    "expected ':'": "A line that starts with `if`, `for`, `while` or `def` ends with a colon.",
    "indent": "Spaces at the start of a line matter in Python. Indent the lines under a colon by "
    "four spaces, and start the others at the margin.",
    "invalid decimal literal": "A name cannot start with a digit. To multiply, write the `*`: "
    "`12 * monthly`.",
    "forgot a comma": "Check for a missing comma between two items, or a missing bracket.",
    "'=='": "`=` stores a value. To ask whether two things are equal, write `==`.",
    "": "Python could not read this line. Look for a missing bracket, comma or quotation mark.",
}
BY_MESSAGE = {
    "truth value of a": "`if`, `and` and `or` need one True or False, and this comparison gives "
    'one for every row. Join conditions with `&` or `|`: `(gym["Age"] > 30) & (gym["Hours"] > 2)`. '
    'To choose row by row, write `np.where(scores > 0.5, "Yes", "No")`.',
    r"bitwise_xor|for \^|'r?xor_?'": "`^` is not a power in Python. Write `x ** 2` for x squared.",
    "can only concatenate str|unsupported operand.*'str'": "Text and numbers do not mix. "
    "`float(text)` makes a number, and `str(number)` makes text.",
    "'ellipsis'": "There is still a `...` to replace with your own code.",
    r"(int|float|bool)\d*' object is not callable": "This is already a number, so it takes no "
    "round brackets after it. To multiply, write the `*`: `2 * (a + b)`.",
    "is not callable": "Round brackets call a function. To pick an item or a column, use `[ ]`.",
    r"^axis \S+ is out of bounds": "A table has two axes: `axis=0` works down each column and "
    "`axis=1` along each row. A single row or column has only `axis=0`.",
    "out of range|out of bounds": "Python counts from 0, so the last of 5 items is number 4.",
    "division by zero": "Something was divided by zero. Print the value under the `/`.",
}
BY_TYPE: dict[type[BaseException], str] = {
    RecursionError: "A function keeps calling itself and never stops. Give it a case in which it "
    "returns without calling itself.",
    MemoryError: "Python ran out of memory and has been restarted. Your code is safe. "
    "Try fewer rows or a smaller array.",
    FileNotFoundError: "Python here cannot see the files on your computer until you add them "
    'in the playground. For a course data set, use `wc.load("gym")`.',
}
KNOWN_NAMES = {
    "TRUE": "Python writes `True`.",
    "FALSE": "Python writes `False`.",
    "NULL": "Python writes `None`.",
    "c": "`c(1, 2)` is R. Python writes a list as `[1, 2]`.",
    "np": "Run `import numpy as np` first.",
    "pd": "Run `import pandas as pd` first.",
    "plt": "Run `import matplotlib.pyplot as plt` first.",
    "wc": "Run `import whichclass as wc` first.",
}


def hint(error: BaseException, source_line: str, names: dict[str, Any]) -> str:
    """Advice for this error, with code between backticks, or "" if there is none."""
    if advice := _first_match(ON_THE_LINE, source_line):
        return advice
    if isinstance(error, SyntaxError):
        return _first_match(SYNTAX, error.msg)
    if isinstance(error, NameError) and error.name:
        return KNOWN_NAMES.get(error.name) or (
            _did_you_mean(error.name, [*names, *dir(builtins)])
            or f"Nothing is called `{error.name}` yet. Give it a value first or, if it is meant "
            "as text, put it in quotation marks."
        )
    if isinstance(error, ModuleNotFoundError):
        return _did_you_mean(error.name or "", ["numpy", "pandas", "matplotlib", "whichclass"]) or (
            f"The package `{error.name}` is not available on this site. NumPy, pandas, "
            "matplotlib, SciPy, scikit-learn and whichclass are."
        )
    if isinstance(error, AttributeError) and error.name:
        return _did_you_mean(error.name, dir(error.obj))
    if isinstance(error, KeyError):
        return _column_hint(error, source_line, names)
    by_type = (advice for kind, advice in BY_TYPE.items() if isinstance(error, kind))
    return next(by_type, "") or _first_match(BY_MESSAGE, str(error))


def _first_match(advice_by_pattern: dict[str, str], text: str) -> str:
    matches = (advice for pattern, advice in advice_by_pattern.items() if re.search(pattern, text))
    return next(matches, "")


def _did_you_mean(wrong: str, known: Iterable[str]) -> str:
    by_lower_case = {name.lower(): name for name in known if name != wrong and name[:1] != "_"}
    close = get_close_matches(wrong.lower(), by_lower_case, n=1, cutoff=0.7)
    return f"Did you mean `{by_lower_case[close[0]]}`? Capitals count too." if close else ""


def _column_hint(error: KeyError, source_line: str, names: dict[str, Any]) -> str:
    pandas = sys.modules.get("pandas")
    tables = (dict, pandas.DataFrame) if pandas else (dict,)
    for word in re.findall(r"\w+", source_line):
        if isinstance(table := names.get(word), tables):
            columns = [str(column) for column in table]
            wrong = next((name for name in re.findall("'(.*?)'", str(error))), "")
            listed = ", ".join(columns[:20]) + (", …" if len(columns) > 20 else "")
            kind = "keys" if isinstance(table, dict) else "columns"
            return f"{_did_you_mean(wrong, columns)} The {kind} of `{word}` are: {listed}.".strip()
    return ""
