"""Read a column of words as categories, as true and false, or as free text."""

import unicodedata
from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from whichclass.column import Array, listing
from whichclass.reading.cells import Cells

FEW_LEVELS = 50


def as_written(cells: Cells) -> Any:
    """The column with every spelling kept: text if most rows differ, else categories."""
    if _is_free_text(cells):
        return pd.Series(cells.spread(cells.texts, None))
    return categorical(cells, cells.texts)


def read_words(cells: Cells, notices: list[str]) -> Any:
    """The column with spellings of one level, such as `Yes` and `YES`, joined."""
    if _is_free_text(cells):
        return as_written(cells)
    keys = [spelling_key(text) for text in cells.texts]
    if set(keys) - {"na"} and set(keys) <= {"true", "false", "na"}:  # as R writes them
        cells = cells.without(np.array(keys) == "na")
        truths = np.array([key == "true" for key in keys if key != "na"])
        return truths[cells.codes] if cells.codes.min() >= 0 else categorical(cells, truths)

    counts = cells.counts()
    spellings: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for key, text, count in zip(keys, cells.texts, counts.tolist(), strict=True):
        spellings[key][text] += count
    # In IDs such as aB3 and Ab3, the case of a letter may be all that tells two apart.
    if counts.max() == 1 and all(any(map(str.isdigit, key)) for key in keys):
        return as_written(cells)
    commonest = {key: _commonest(key, found) for key, found in spellings.items()}
    joined = [
        f"{listing(found)} as {commonest[key]!r}"
        for key, found in spellings.items()
        if len(found) > 1
    ]
    if joined:
        more = f"; and {len(joined) - 5:,} more" if len(joined) > 5 else ""
        notices.append(
            f"Column {cells.name!r}: counted {'; '.join(joined[:5])}{more}. "
            f"To keep the spellings apart, add text={[cells.name]!r}."
        )
    return categorical(cells, np.array([commonest[key] for key in keys], object))


def categorical(cells: Cells, labels: Array) -> Any:
    """The column as categories, given one label per text."""
    places, levels = pd.factorize(labels, sort=True)
    return pd.Categorical.from_codes(cells.spread(places, -1), pd.Index(levels))


def _commonest(key: str, counts: dict[str, int]) -> str:
    """A tie goes to the tidiest spelling, so that the order of the rows does not matter."""
    return min(
        counts, key=lambda text: (-counts[text], text.casefold() != key, not text.istitle(), text)
    )


def _is_free_text(cells: Cells) -> bool:
    return len(cells.texts) > max(FEW_LEVELS, np.count_nonzero(cells.codes >= 0) / 2)


def spelling_key(text: str) -> str:
    key = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return key[:-1] if key.endswith(".") and key[-2:-1].isalpha() else key
