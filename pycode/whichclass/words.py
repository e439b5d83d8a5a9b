"""Turn messages into word counts, storing only the counts that are not zero."""

from __future__ import annotations

import re
from collections import Counter
from itertools import chain, repeat
from typing import Any, Self

import numpy as np

from whichclass.column import Array, listing, name_rows
from whichclass.columns import read_columns
from whichclass.model import Model, check_number
from whichclass.report import Report, Table

_WORD = r"\w+(?:'\w+)*"
_MOST_DENSE_CELLS = 25_000_000
_MOST_SHOWN = 10


class Counts(Report):
    """A documents-by-words table in which each entry says: this row, this column, this count.

    Attributes:
        rows: Each entry's document, in order.
        columns: Each entry's word, as a position in `words`.
        counts: Each entry's count.
        shape: (documents, words).
        words: The heading of each column.
    """

    def __init__(
        self, rows: Array, columns: Array, counts: Array, n_rows: int, words: Array
    ) -> None:
        self.rows, self.columns, self.counts, self.words = rows, columns, counts, words
        self.shape = (n_rows, len(words))

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, chosen: Any) -> Counts:
        """Some of the documents, by position."""
        if isinstance(chosen, tuple) and chosen[-1] is not Ellipsis:
            raise IndexError("Counts are indexed by row only. For a cell, use .toarray() first.")
        chosen = np.atleast_1d(np.arange(len(self))[chosen])
        starts = np.searchsorted(self.rows, chosen)
        sizes = np.searchsorted(self.rows, chosen, side="right") - starts
        rows = np.repeat(np.arange(len(chosen)), sizes)
        entries = np.arange(len(rows)) + (starts - sizes.cumsum() + sizes)[rows]
        return Counts(rows, self.columns[entries], self.counts[entries], len(chosen), self.words)

    def toarray(self) -> Array:
        """The full table, zeros and all. Only for small examples: 25 million cells at most."""
        if self.shape[0] * self.shape[1] > _MOST_DENSE_CELLS:
            raise ValueError(
                f"A full table of {self.shape[0]:,} by {self.shape[1]:,} is too large. Take a few "
                "rows first, as in counts[:5], or use MultinomialNB(), which needs no full table."
            )
        table = np.zeros(self.shape, dtype=self.counts.dtype)
        table[self.rows, self.columns] = self.counts
        return table

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.asarray(self.toarray(), dtype=dtype)

    def tables(self) -> list[Table]:
        """The top left corner of the table."""
        top = self[:_MOST_SHOWN]
        used = np.unique(top.columns)[:_MOST_SHOWN]
        rows = [[str(row), *top[row].toarray()[0, used]] for row in range(len(top))]
        whole = len(top) == len(self) and len(used) == self.shape[1]
        title = f"Counts of {self.shape[1]:,} words in {len(self):,} documents"
        notes = [] if whole else ["Only the first few documents and words are shown."]
        return [Table(title, ["Document", *self.words[used]], rows, notes)]


class WordCounts(Model):
    """Count the words of each message, in lower case and without punctuation.

    The vocabulary comes from the training messages. Other words are ignored.

    Args:
        min_count: Keep only words that occur at least this often in training.

    Attributes:
        words_ (Array): The vocabulary, sorted.

    Examples:
        >>> WordCounts().fit_transform(["Win cash, WIN!", "See you"])
        Counts of 4 words in 2 documents
        Document  cash  see  win  you
        0            1    0    2    0
        1            0    1    0    1
    """

    def __init__(self, min_count: int = 1) -> None:
        self.min_count = min_count

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the vocabulary from a column of messages."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Counts:
        """Learn the vocabulary, and count it in the same messages."""
        self._forget()
        check_number("min_count", self.min_count, least=1, whole=True)
        documents = _words_of_each(X)
        totals = Counter(chain.from_iterable(documents))
        words = sorted(word for word, total in totals.items() if total >= self.min_count)
        if not words:
            raise ValueError(f"No word occurs in the messages {self.min_count} time(s) or more.")
        self._place = {word: at for at, word in enumerate(words)}
        self.words_ = np.array(words, dtype=object)
        return self._count(documents)

    def transform(self, X: Any) -> Counts:
        """Count the vocabulary in new messages, or in one."""
        self._check_fitted()
        return self._count(_words_of_each(X))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """The vocabulary, under the name that scikit-learn uses."""
        return self.words_

    def _count(self, documents: list[list[str]]) -> Counts:
        places = map(self._place.get, chain.from_iterable(documents), repeat(-1))
        columns = np.fromiter(places, np.int64)
        rows = np.repeat(np.arange(len(documents), dtype=np.int64), list(map(len, documents)))
        width = len(self.words_)
        cells, counts = np.unique((rows * width + columns)[columns >= 0], return_counts=True)
        rows, columns = (part.astype(np.intp) for part in np.divmod(cells, width))
        return Counts(rows, columns, counts, len(documents), self.words_)


def _words_of_each(X: Any) -> list[list[str]]:
    column, *others = table = read_columns(X)
    if others:
        raise ValueError(
            f"Give one column of messages, not {len(table.names)} ({listing(table.names)})."
        )
    if column.missing().any():
        raise ValueError(
            f"The message is missing in {name_rows(column.missing())}. "
            'Drop those rows with .dropna(), or use .fillna("").'
        )
    if column.levels is None:
        raise ValueError(f"Words can be counted only in text, but {column.name!r} holds numbers.")
    find = re.compile(_WORD).findall
    distinct = [find(str(text).lower().replace("’", "'")) for text in column.levels]
    return [distinct[at] for at in column.values.tolist()]
