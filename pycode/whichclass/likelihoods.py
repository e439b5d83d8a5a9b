"""How likely one feature's value is within each class: counted, or read off a curve."""

from __future__ import annotations

from typing import Any

import numpy as np

from whichclass.bayes import fraction, log
from whichclass.column import Array, Column, listing, read_column
from whichclass.explanations import from_log
from whichclass.kernel_density import KernelDensity, log_bell, rule_of_thumb
from whichclass.report import Table
from whichclass.scaling import mean_and_sd
from whichclass.target import warn

# A class with no spread of its own borrows this share of the feature's overall spread.
SPREAD_FLOOR = 0.1
_MOST_LEVELS_SHOWN = 30
_LEVELS_OF_AN_ID = 50


class Likelihood:
    """One feature's part in Naive Bayes."""

    def __init__(self, name: str, classes: Array) -> None:
        self.name, self.classes = name, classes

    def __call__(self, values: Any) -> Array:
        """The likelihood of each value in each class, shape (values, classes). 1 if skipped."""
        column = read_column(self.name, np.array(values, dtype=object).ravel())
        return np.exp(self.log_likelihood(column)).T

    def log_likelihood(self, column: Column) -> Array:
        """The log likelihoods, shape (classes, rows). A skipped value adds 0."""
        raise NotImplementedError

    def working(self, record: Column) -> list[str] | None:
        """The calculation for one value in each class, or `None` if the value is skipped."""
        raise NotImplementedError

    def table(self) -> Table:
        """What was learned."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


class Counted(Likelihood):
    """A category's likelihood: (count + a) / (the class's rows + a × levels).

    With the m-estimate it is (count + m × p) / (the class's rows + m).

    Attributes:
        levels: The categories seen in training.
        counts: Training rows by class and level, shape (classes, levels).
        probabilities: The smoothed likelihoods, in the same shape.
    """

    def __init__(
        self,
        column: Column,
        classes: Array,
        codes: Array,
        smoothing: float,
        m: float | None,
        p: float | None,
    ) -> None:
        super().__init__(column.name, classes)
        levels, places = column.categories()
        width = len(levels) + 1  # the first slot of each class collects its missing values
        counts = np.bincount(codes * width + places + 1, minlength=len(classes) * width)
        counts = counts.reshape(-1, width)[:, 1:]
        seen = np.flatnonzero(counts.any(axis=0))
        self.levels, self.counts = [levels[at] for at in seen], counts[:, seen]
        self._order = column.order or self.levels

        n_levels, self._totals = max(len(seen), 1), self.counts.sum(axis=1)
        added = (smoothing, smoothing * n_levels) if m is None else (m * (p or 1 / n_levels), m)
        self._above, self._below = (np.full(len(classes), float(amount)) for amount in added)
        empty = self._totals == 0
        if empty.any():
            warn(
                f"Column {self.name!r} has no values in class {listing(classes[empty])}, so all "
                "its categories count as equally likely there."
            )
            self._above[empty], self._below[empty] = 1, n_levels
        if len(seen) > max(_LEVELS_OF_AN_ID, self._totals.sum() / 2):
            warn(
                f"Column {self.name!r} has {len(seen):,} categories in {len(column):,} rows "
                f"({listing(self.levels, 3)}). If it is an ID, leave it out. If it is a quantity "
                "stored as text, convert it to numbers."
            )
        text = [level for level in self.levels if isinstance(level, str)]
        if 0 < len(text) < len(seen):
            warn(
                f"Column {self.name!r} mixes numbers with text ({listing(text, 3)}), so every "
                "number counts as a category. If the text means missing, replace it with None."
            )
        totals = self._totals + self._below
        self.probabilities = (self.counts + self._above[:, None]) / totals[:, None]

    def log_likelihood(self, column: Column) -> Array:
        places, unseen = column.places_in(self.levels)
        if unseen:
            warn(
                f"Column {self.name!r} has {listing(unseen)}, which the training rows never had, "
                "so the column is skipped for those rows. Its categories are "
                f"{listing(self.levels)}."
            )
        skipped = np.zeros((len(self.classes), 1))
        return np.array([logs[places] for logs in np.hstack([log(self.probabilities), skipped])])

    def working(self, record: Column) -> list[str] | None:
        if (at := record.places_in(self.levels)[0][0]) < 0:
            return None
        return list(map(fraction, self.counts[:, at], self._totals, self._above, self._below))

    def table(self) -> Table:
        by_level = dict(zip(self.levels, self.probabilities.T, strict=True))
        shown = [level for level in self._order if level in by_level][:_MOST_LEVELS_SHOWN]
        rows = [[str(level), *by_level[level]] for level in shown]
        notes = [f"The first {len(shown)} of {len(by_level):,}."] * (len(shown) < len(by_level))
        return Table(f"P({self.name} | class)", [self.name, *self.classes], rows, notes)


class Density(Likelihood):
    """A number's likelihood: the height of the class's normal curve, or of its kernel density.

    Attributes:
        mean: Each class's mean.
        sd: Each class's n-1 standard deviation.
        bandwidth: Each class's bandwidth, or `None` for normal curves.
    """

    def __init__(
        self, column: Column, classes: Array, members: list[Array], bandwidth_factor: float | None
    ) -> None:
        super().__init__(column.name, classes)
        groups = [column.values[rows] for rows in members]
        if column.missing().any():
            groups = [group[~np.isnan(group)] for group in groups]
        empty = np.array([len(group) == 0 for group in groups])
        if empty.any():
            everyone = np.zeros(1) if empty.all() else np.concatenate(groups)
            groups = [group if len(group) else everyone for group in groups]
        self.mean, self.sd = np.array([mean_and_sd(group) for group in groups]).T

        flat = self.sd == 0
        if flat.any() and not empty.all():
            self.sd[flat] = SPREAD_FLOOR * mean_and_sd(column.values[~column.missing()])[1]
        self._is_used = bool(self.sd.all())
        self._warn(empty, flat)

        self.bandwidth, self._kernels = None, []
        if bandwidth_factor is not None and self._is_used:
            self.bandwidth = bandwidth_factor * np.array(list(map(rule_of_thumb, groups, self.sd)))
            self._kernels = list(map(KernelDensity, groups, self.bandwidth))

    def log_likelihood(self, column: Column) -> Array:
        values = column.numbers("It held numbers in the training rows, so give it numbers here.")
        known = ~np.isnan(values) & self._is_used
        if known.all():
            return self._log_density(values)
        logs = np.zeros((len(self.classes), len(values)))
        logs[:, known] = self._log_density(values[known]) if known.any() else 0
        return logs

    def working(self, record: Column) -> list[str] | None:
        if record.value(0) is None or not self._is_used:
            return None
        return [f"{from_log(height)} (density)" for height in self.log_likelihood(record)[:, 0]]

    def table(self) -> Table:
        rows = [["Mean", *self.mean], ["Standard deviation", *self.sd]]
        if self.bandwidth is not None:
            rows.append(["Bandwidth", *self.bandwidth])
        curve = "kernel density" if self._kernels else "normal curve"
        notes = [] if self._is_used else ["It does not vary, so it is not used."]
        return Table(f"{self.name}: a {curve} for each class", ["", *self.classes], rows, notes)

    def _log_density(self, values: Array) -> Array:
        if self._kernels:
            return np.array([kernel.log_density(values) for kernel in self._kernels])
        return log_bell(values - self.mean[:, None], self.sd[:, None])

    def _warn(self, empty: Array, flat: Array) -> None:
        if not self._is_used:
            problem = "has no values" if empty.all() else "is the same in every row"
            warn(f"Column {self.name!r} {problem}, so it says nothing and is ignored.")
        elif empty.any():
            warn(
                f"Column {self.name!r} has no values in class {listing(self.classes[empty])}, so "
                "the curve of all the training rows stands in for it."
            )
        if self._is_used and flat.any():
            warn(
                f"Column {self.name!r} has only one value in class {listing(self.classes[flat])}, "
                f"so its curve there is given {SPREAD_FLOOR:.0%} of the column's overall spread. "
                f"If the numbers are codes, use categorical=[{self.name!r}]."
            )
