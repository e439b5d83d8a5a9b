"""What `summary()` returns for a regression: the coefficients, and how well the model fits."""

import math

import numpy as np

from whichclass.column import Array, listing
from whichclass.design import Design
from whichclass.distributions import f_above, normal_two_sided, t_two_sided
from whichclass.report import Report, Table, p_value

_P_NOTE = "A p-value below 0.05 says that a term with no real effect would rarely look this strong."


class Summary(Report):
    """The coefficient table. Each array has one value per term, the intercept first.

    Attributes:
        terms: The names. A category's level is written as "Sex: Male".
        coef: The estimates. NaN for a term that was left out.
        std_error: Their standard errors.
        statistic: Each estimate divided by its standard error: t, or z in a logistic regression.
        p_value: The two-sided p-value for "this coefficient is not 0".
        df_residual: The rows minus the coefficients.
    """

    p_value: Array

    def __init__(self, design: Design, coef: Array, std_error: Array, n_rows: int) -> None:
        self._design, self._n_rows = design, n_rows
        self.terms, self.coef, self.std_error = design.terms, coef, std_error
        self.df_residual = n_rows - int(design.kept.sum())
        with np.errstate(divide="ignore", invalid="ignore"):
            self.statistic = coef / std_error

    def _rows(self) -> list[list[object]]:
        terms = zip(self.terms, self.coef, self.std_error, self.p_value, strict=True)
        return [
            [term, None, None, None] if math.isnan(coef) else [term, coef, error, p_value(p)]
            for term, coef, error, p in terms
        ]

    def _notes(self) -> list[str]:
        notes = [_P_NOTE]
        if baselines := self._design.baselines:
            pairs = "; ".join(f"{name}: {level}" for name, level in baselines.items())
            notes.append(f"Each category is compared with its baseline ({pairs}).")
        if left_out := [self.terms[at] for at in np.flatnonzero(~self._design.kept)]:
            notes.append(f"Left out, being constant or collinear: {listing(left_out)}.")
        return notes


class LinearSummary(Summary):
    """The coefficients of a linear regression, and its fit.

    Attributes:
        r2: The share of the variation in y that the model explains.
        adjusted_r2: The same, marked down for each term.
        sigma: The residual standard error: the size of a typical miss.
        f: The F statistic for "the terms explain something".
        f_p_value: Its p-value.
    """

    def __init__(
        self, design: Design, coef: Array, std_error: Array, y: Array, sigma: float
    ) -> None:
        super().__init__(design, coef, std_error, len(y))
        df, n_slopes = self.df_residual, len(y) - 1 - self.df_residual
        self.p_value = np.array([t_two_sided(t, df) for t in self.statistic.tolist()])
        self.sigma = sigma
        total = float(np.var(y)) * len(y) if np.ptp(y) else math.nan
        unexplained = sigma**2 * df if df else 0.0
        self.r2 = 1 - unexplained / total
        self.adjusted_r2 = 1 - sigma**2 * (len(y) - 1) / total
        explained = max(total - unexplained, 0) / n_slopes if n_slopes else math.nan
        self.f = explained / sigma**2 if sigma else explained * math.inf
        self.f_p_value = f_above(self.f, n_slopes, df)

    def tables(self) -> list[Table]:
        meaning = "An estimate is the change in y when that term rises by 1 and the rest stay put."
        fit: list[list[object]] = [
            ["R²", self.r2, "the share of the variation explained"],
            ["Adjusted R²", self.adjusted_r2, "marked down for each term"],
            ["Residual error", self.sigma, "the size of a typical miss"],
            ["F-test p-value", p_value(self.f_p_value), "small: the terms explain something"],
        ]
        columns = ["Term", "Estimate", "Std. error", "p-value"]
        return [
            Table("Linear regression", columns, self._rows(), [meaning, *self._notes()]),
            Table(f"Fit to {self._n_rows:,} rows", ["Statistic", "Value", "Meaning"], fit),
        ]


class LogisticSummary(Summary):
    """The coefficients of a logistic regression, and its fit.

    Attributes:
        odds_ratio: What the odds are multiplied by when the term rises by 1.
        deviance: The lack of fit: minus twice the log-likelihood.
        null_deviance: The deviance with the intercept alone.
        aic: The deviance plus 2 for each coefficient.
    """

    def __init__(
        self,
        design: Design,
        coef: Array,
        std_error: Array,
        class_counts: Array,
        deviance: float,
        positive: object,
        separation: str,
    ) -> None:
        n_rows = int(class_counts.sum())
        super().__init__(design, coef, std_error, n_rows)
        self._positive, self._separation = positive, separation
        self.p_value = np.array([normal_two_sided(z) for z in self.statistic.tolist()])
        with np.errstate(over="ignore"):
            self.odds_ratio = np.exp(coef)
        self.deviance = deviance
        self.null_deviance = float(-2 * class_counts @ np.log(class_counts / n_rows))
        self.aic = deviance + 2 * (n_rows - self.df_residual)

    def tables(self) -> list[Table]:
        rows: list[list[object]] = []
        for at, (term, coef, error, p) in enumerate(self._rows()):
            if math.isnan(self.std_error[at]):
                rows.append([term, None if coef is None else "undefined", None, None, None])
            else:
                rows.append([term, _odds(self.odds_ratio[at]) if at else None, p, coef, error])
        notes = [self._separation] if self._separation else []
        notes.append(
            f"When a term rises by 1 and the rest stay put, the odds of class {self._positive} are "
            "multiplied by its odds ratio. The estimate is the log of that ratio."
        )
        fit: list[list[object]] = [
            ["Deviance", f"{self.deviance:,.1f}", "lack of fit: lower is better"],
            ["Null deviance", f"{self.null_deviance:,.1f}", "the same with no features"],
            ["AIC", f"{self.aic:,.1f}", "deviance + 2 per coefficient"],
        ]
        title = f"Logistic regression for class {self._positive}"
        columns = ["Term", "Odds ratio", "p-value", "Estimate", "Std. error"]
        return [
            Table(title, columns, rows, [*notes, *self._notes()]),
            Table(f"Fit to {self._n_rows:,} rows", ["Statistic", "Value", "Meaning"], fit),
        ]


def _odds(ratio: float) -> float | str:
    """Give a ratio near 1, such as the one per dollar, enough digits to show its effect."""
    gap = abs(ratio - 1)
    return f"{ratio:.{1 - math.floor(math.log10(gap))}f}" if 1e-8 < gap < 0.01 else ratio
