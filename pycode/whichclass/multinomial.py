"""Multinomial Naive Bayes: every occurrence of a word is one more piece of evidence."""

from __future__ import annotations

from typing import Any, Self

import numpy as np

from whichclass.bayes import BayesClassifier, fraction, log
from whichclass.column import Array, listing
from whichclass.columns import Columns, match_columns, read_columns
from whichclass.explanations import BayesExplanation
from whichclass.model import check_number, class_index
from whichclass.report import Table, Tables
from whichclass.target import check_pairing, read_classes, read_target
from whichclass.words import Counts, WordCounts

_NEEDS_COUNTS = "Give either one column of messages or a table of counts."


class MultinomialNB(BayesClassifier):
    """Naive Bayes for counts, such as the words of a message.

    A word's likelihood is (its count in the class + a) / (all words in the class + a × vocabulary).
    `X` is a column of messages, the result of `WordCounts`, or any table of counts. Given messages,
    the model learns its own vocabulary, so cross-validation sees only each fold's training words.

    Args:
        smoothing: The a above.
        priors: A probability for each class. By default, their shares of the training rows.

    Attributes:
        words_ (Array): The vocabulary.
        counts_ (Array): How often each word occurs in each class, shape (classes, words).
        likelihoods_ (Array): The smoothed likelihoods, in the same shape.

    Examples:
        >>> model = MultinomialNB().fit(["win cash", "see you"], ["spam", "ham"])
        >>> model.probability("Win, win!", of="spam").round(2).tolist()
        [0.8]
    """

    def __init__(self, smoothing: float = 1, priors: Any = None) -> None:
        self.smoothing, self.priors = smoothing, priors

    def fit(self, X: Any, y: Any) -> Self:
        """Add up each word's count in each class."""
        self._forget()
        check_number("smoothing", self.smoothing, least=0)
        self._counter: WordCounts | None = None
        self._named = isinstance(X, Counts)
        if hasattr(X, "toarray"):
            documents = _from_sparse(X)
        else:
            table = read_columns(X)
            check_pairing(X, y, table, read_target(y, table.n_rows))
            if _is_text(table):
                self._counter, self._text_column = WordCounts(), (table.names, table.named)
            self._named = table.named or _is_text(table)
            documents = self._counter.fit_transform(table) if self._counter else _from_table(table)
        classes, codes = read_classes(y, len(documents))
        self._names = documents.words.tolist()

        width = len(self._names)
        cells = codes[documents.rows] * width + documents.columns
        counts = np.bincount(cells, documents.counts, len(classes) * width).reshape(-1, width)
        totals = counts.sum(axis=1) + self.smoothing * width
        if not totals.all():
            raise ValueError(
                f"Class {listing(classes[totals == 0])} has no words. Use smoothing=1."
            )
        self._learn_priors(classes, codes)
        self.words_, self.counts_ = documents.words, counts
        self.likelihoods_ = (counts + self.smoothing) / totals[:, None]
        return self

    def telling_words(self, n: int = 10, of: Any = None) -> dict[str, float]:
        """The `n` words that point most strongly to one class, each with its likelihood ratio.

        The ratio says how many times likelier the word is in that class than in its closest rival.

        Args:
            n: How many words.
            of: The class. It may be left out when the classes are 0 and 1, or False and True.
        """
        check_number("n", n, least=1, whole=True)
        at = class_index(self.classes_, of, "of")
        with np.errstate(divide="ignore", invalid="ignore"):
            ratios = self.likelihoods_[at] / np.delete(self.likelihoods_, at, axis=0).max(axis=0)
        best = np.lexsort((-self.counts_[at], -ratios))[: int(n)]
        return {self.words_[word]: float(ratios[word]) for word in best if ratios[word] > 1}

    def summary(self, n: int = 10) -> Tables:
        """The priors, and the `n` most telling words of each class with their counts."""
        place = {word: at for at, word in enumerate(self.words_)}
        headings = ["Word", *(f"In {label}" for label in self.classes_), "Times likelier"]
        tables = [self._prior_table()]
        for label in self.classes_.tolist():
            rows = [
                [
                    word,
                    *(f"{count:,.10g}" for count in self.counts_[:, place[word]]),
                    f"{ratio:,.1f}",
                ]
                for word, ratio in self.telling_words(n, of=label).items()
            ]
            tables.append(Table(f"The most telling words for {label}", headings, rows))
        return Tables(*tables)

    def explain(self, record: Any) -> BayesExplanation:
        """Show one message's prior, each word's likelihood, the product and the posterior."""
        document = self._read_record(record)
        totals, added = self.counts_.sum(axis=1), self.smoothing * len(self.words_)
        likelihoods, working = {}, []
        for at, times in zip(document.columns, document.counts, strict=True):
            word = self.words_[at]
            likelihoods[word] = self.likelihoods_[:, at] ** times
            cells = [
                fraction(count, total, self.smoothing, added)
                for count, total in zip(self.counts_[:, at], totals, strict=True)
            ]
            working.append([f'"{word}"' + (f", {times:g} times" if times != 1 else ""), *cells])
        notes = ["A word counts each time it occurs. Words never seen in training are skipped."]
        return self._explanation(document, likelihoods, working, notes)

    def _read_new(self, X: Any) -> Any:
        self._check_fitted()
        if hasattr(X, "toarray"):
            documents = _from_sparse(X)
            renamed = self._named and isinstance(X, Counts) and X.words.tolist() != self._names
            if renamed or documents.shape[1] != len(self._names):
                raise ValueError(
                    "These counts use a different vocabulary from the training counts. For new "
                    "messages call .transform() on the same WordCounts, not .fit_transform()."
                )
            return documents
        if self._counter:
            return self._counter.transform(match_columns(X, *self._text_column))
        if isinstance(X, str) or (np.ndim(X) == 1 and len(X) and isinstance(next(iter(X)), str)):
            raise ValueError(
                "This model learned from counts, so count the new messages too: "
                "model.predict(counter.transform(messages)), with the same WordCounts."
            )
        return _from_table(match_columns(X, self._names, self._named))

    def _log_products(self, rows: Counts) -> Array:
        seen = self.counts_.any(axis=0) | (self.smoothing > 0)  # 0 in every class is no evidence
        return log(self.priors_)[:, None] + np.array(
            [
                np.bincount(rows.rows, rows.counts * logs[rows.columns], len(rows))
                for logs in np.where(seen, log(self.likelihoods_), 0)
            ]
        )

    def _never_seen(self, rows: Counts, row: int) -> list[str]:
        words = rows[row].columns
        return [repr(word) for word in self.words_[words[~self.likelihoods_[:, words].all(axis=0)]]]


def _is_text(table: Columns) -> bool:
    column, *others = table
    return not others and any(isinstance(level, str) for level in column.levels or ())


def _from_table(table: Columns) -> Counts:
    dense = np.column_stack([column.numbers(_NEEDS_COUNTS) for column in table])
    rows, columns = np.nonzero(dense)
    words = np.array(table.names, dtype=object)
    return _checked(Counts(rows, columns, dense[rows, columns], table.n_rows, words))


def _from_sparse(X: Any) -> Counts:
    if isinstance(X, Counts):
        return X
    cells = X.tocsr().tocoo()  # SciPy's, in row order
    stored = cells.data != 0
    words = np.array([f"x{at}" for at in range(X.shape[1])], dtype=object)
    rows, columns = cells.row[stored], cells.col[stored]
    return _checked(Counts(rows, columns, cells.data[stored], X.shape[0], words))


def _checked(documents: Counts) -> Counts:
    bad = ~(np.isfinite(documents.counts) & (documents.counts > 0))
    if bad.any():
        raise ValueError(
            f"Column {documents.words[documents.columns[bad][0]]!r} has a negative or missing "
            "count. MultinomialNB is for counts: for measurements, use NaiveBayes()."
        )
    return documents
