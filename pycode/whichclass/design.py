"""The design matrix of a regression: numbers as they are, and categories as 0/1 columns."""

from typing import Any

import numpy as np

from whichclass.column import Array, Column, listing, name_rows
from whichclass.columns import Columns
from whichclass.target import warn

MOST_TERMS = 500
_REDUNDANT = 1e-7  # a term with less than this share of its own adds nothing, as in R


class Design:
    """How to turn a table into terms, learned from the training rows.

    A category gets one 0/1 term for each level but the first, which is the baseline. A term that
    is constant, or that earlier terms already determine, is left out with a warning.

    Attributes:
        terms: The name of each term, "Intercept" first.
        sources: The column that each term came from.
        baselines: The baseline level of each category column.
        kept: Whether each term is in the model.

    Examples:
        >>> from whichclass.columns import read_columns
        >>> Design().learn(read_columns({"Age": [20, 30, 45], "Sex": ["F", "M", "F"]})).shape
        (3, 3)
    """

    def learn(self, table: Columns) -> Array:
        """Return uncorrelated columns of length 1 that can fit just what the terms can.

        Fitting on these, not on the terms, is why units and near-duplicates cost no accuracy.
        """
        self._levels = {column.name: _levels_seen(column) for column in table}
        self.terms, self.sources, self.baselines = ["Intercept"], [""], {}
        for name, levels in self._levels.items():
            terms = [name] if levels is None else [f"{name}: {level}" for level in levels[1:]]
            self.terms += terms
            self.sources += [name] * len(terms)
            if levels:
                self.baselines[name] = levels[0]
        self._check_size(table.n_rows)

        matrix = self._encode(table)
        low, high = matrix.min(axis=0), matrix.max(axis=0)
        self.kept = high - low > 1e-14 * np.abs(high)
        self._centre, self._unit = matrix.mean(axis=0), np.where(self.kept, high - low, 1)
        self._centre[0], self.kept[0] = 0, True
        constant = [self.terms[at] for at in np.flatnonzero(~self.kept)]
        constant += [name for name, levels in self._levels.items() if levels and len(levels) == 1]
        if constant:
            warn(f"Left out of the model, being the same in every row: {listing(constant)}.")
        matrix -= self._centre
        matrix /= self._unit
        triangle = self._drop_redundant(_triangle(matrix))
        self._mix = np.zeros((len(self.terms), len(triangle)))
        self._mix[self.kept] = np.linalg.inv(triangle)
        return (self._mix.T @ matrix.T).T  # so that each column lies together in memory

    def combine(self, table: Columns, weights: Array) -> Array:
        """Each row's intercept + coefficients x terms, given weights for the learned columns."""
        matrix = self._encode(table) - self._centre
        # An unseen category is skipped: the row gets the average effect of that column.
        return np.nan_to_num(matrix, copy=False) @ (self._mix @ weights / self._unit)

    def coefficients(self, weights: Array, covariance: Array) -> tuple[Array, Array]:
        """Each term's coefficient and standard error in its own units. NaN if it was left out."""
        mix = self._mix.copy()
        mix[0] -= self._centre / self._unit @ self._mix
        errors = np.sqrt(np.abs(np.sum(mix @ covariance * mix, axis=1)))
        unit = np.where(self.kept, self._unit, np.nan)
        return mix @ weights / unit, errors / unit

    def per_range(self, values: Array) -> Array:
        """Turn values per unit of each term into values per the term's whole range."""
        return values * self._unit

    def _check_size(self, n_rows: int) -> None:
        sizes = {name: len(levels) for name, levels in self._levels.items() if levels}
        widest = max(sizes, key=sizes.__getitem__, default="")
        size = sizes.get(widest, 0)
        if len(self.terms) > min(n_rows, MOST_TERMS) or size == n_rows > 10:
            advice = (
                f"Column {widest!r} has {size:,} categories, and each needs a coefficient. "
                "If it is a name or an ID, leave it out; if it should be numbers, convert it."
                if size > len(self.terms) / 2
                else "Use fewer columns, or more rows."
            )
            raise ValueError(
                f"That is {len(self.terms):,} coefficients from {n_rows:,} row(s). A regression "
                f"needs more rows than coefficients, and takes at most {MOST_TERMS}. {advice}"
            )

    def _encode(self, table: Columns) -> Array:
        matrix = np.ones((table.n_rows, len(self.terms)), order="F")
        at = 1
        for column in table:
            if column.missing().any():
                raise ValueError(
                    f"Column {column.name!r} is missing in {name_rows(column.missing())}. A "
                    "regression needs every value: drop those rows with data.dropna(), or fill "
                    "them in."
                )
            levels = self._levels[column.name]
            if levels is None:
                matrix[:, at] = column.numbers("It held numbers in fit().")
                at += 1
            else:
                places = _places(column, levels)
                block = matrix[:, at : at + len(levels) - 1]
                block[:] = places[:, None] == np.arange(1, len(levels))
                block[places < 0] = np.nan
                at += len(levels) - 1
        return matrix

    def _drop_redundant(self, full: Array) -> Array:
        """Leave out each term that is a mix of earlier ones."""
        lengths = np.linalg.norm(full, axis=0)
        directions = np.zeros_like(full)
        reasons: list[str] = []
        for at in np.flatnonzero(self.kept):
            own = full[:, at]
            for _ in range(2):  # the second pass removes the rounding error of the first
                own = own - directions @ (directions.T @ own)
            if np.linalg.norm(own) > _REDUNDANT * lengths[at]:
                directions[:, at] = own / np.linalg.norm(own)
                continue
            self.kept[at] = False
            if len(reasons) < 5:
                earlier = np.flatnonzero(self.kept[:at])
                shares = np.linalg.lstsq(full[:, earlier], full[:, at])[0]
                partners = [self.terms[term] for term in earlier[np.abs(shares) > 1e-6] if term]
                reasons.append(f"{self.terms[at]!r} can be worked out from {listing(partners)}")
        if reasons:
            warn(
                f"Collinearity: {'; '.join(reasons)}. The model cannot tell such effects apart, "
                "so it leaves the later term out. Drop one of them from X."
            )
        return _triangle(full[:, self.kept])


def _triangle(matrix: Array) -> Array:
    """A small square matrix whose columns have the same lengths and angles: the R of a QR."""
    products = matrix.T @ matrix
    lengths = np.sqrt(products.diagonal())
    # Cholesky is several times quicker, but loses twice the digits to near-duplicate columns.
    if lengths.all() and np.linalg.eigvalsh(products / np.outer(lengths, lengths))[0] > 1e-6:
        return np.asarray(np.linalg.cholesky(products).T)
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def _levels_seen(column: Column) -> list[Any] | None:
    """The categories that occur. None for numbers, and for True/False, which count as 1/0."""
    if column.levels is None or all(isinstance(level, bool) for level in column.levels):
        return None
    return [column.levels[code] for code in np.unique(column.values) if code >= 0]


def _places(column: Column, levels: list[Any]) -> Array:
    """Each row's place among the training levels, or -1 with a warning."""
    places, unseen = column.places_in(levels)
    if unseen:
        warn(
            f"Column {column.name!r} has {listing(unseen)}, which no training row had, so it is "
            f"skipped there: those rows get its average effect. It knows {listing(levels)}."
        )
    return places
