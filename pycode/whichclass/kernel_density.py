"""A kernel density: put a small bell curve on every training value, and average them."""

from __future__ import annotations

from typing import Any

import numpy as np

from whichclass.column import Array

_CELLS = 2**16  # numbers in one working array
_NEGLIGIBLE = 10.0  # bandwidths: a bell this much further off than the nearest adds under 1e-21
_DEGREE = 32
_FARTHEST = 1e300  # a cap on z², which keeps sums of logs finite


def rule_of_thumb(values: Array, sd: float) -> float:
    """Silverman's bandwidth, as in R: 0.9 × min(sd, IQR / 1.34) × n^-0.2.

    Examples:
        >>> round(rule_of_thumb(np.array([1.0, 2.0, 3.0, 4.0, 5.0]), sd=1.58), 3)
        0.974
    """
    lower, upper = np.quantile(values - values[0], [0.25, 0.75])
    return 0.9 * (min(sd, float(upper - lower) / 1.34) or sd) * len(values) ** -0.2


def log_bell(gap: Array, width: float | Array) -> Array:
    """The log height of a normal curve with standard deviation `width`, `gap` from its centre."""
    with np.errstate(over="ignore"):
        z_squared = np.minimum(np.square(gap / width), _FARTHEST)
    return -0.5 * z_squared - np.log(width * np.sqrt(2 * np.pi))


class KernelDensity:
    """The average of normal curves of one bandwidth, centred on the training values.

    Examples:
        >>> curve = KernelDensity(np.array([0.0, 2.0]), bandwidth=1.0)
        >>> np.exp(curve.log_density(np.array([1.0]))).round(3).tolist()
        [0.242]
    """

    def __init__(self, values: Array, bandwidth: float) -> None:
        self._centres, counts = np.unique(values, return_counts=True)
        self._log_shares, self._bandwidth = np.log(counts / len(values)), bandwidth

    def log_density(self, values: Array) -> Array:
        """The log density at each value, right to about ten digits however far out it lies."""
        distinct, place = np.unique(values, return_inverse=True)
        result = np.empty(len(distinct))
        stretches = [(0, len(distinct))] if len(distinct) else []
        while stretches:
            start, stop = stretches.pop()
            x = distinct[start:stop]
            quick = len(x) <= 3 * _DEGREE or len(x) * len(self._centres) <= 4 * _CELLS
            found = self._add_up(x) if quick else self._interpolate(x)
            if found is None:
                middle = (start + stop) // 2
                stretches += [(start, middle), (middle, stop)]
            else:
                result[start:stop] = found
        return result[place]

    def _interpolate(self, x: Array) -> Array | None:
        """The log density is smooth, so a polynomial through a few exact values gives the rest.

        Returns `None` if the stretch is too long for that to be accurate.
        """
        half = (x[-1] - x[0]) / 2
        chebyshev: Any = np.polynomial.chebyshev
        terms = chebyshev.chebinterpolate(lambda t: self._add_up((t + 1) * half, x[0]), _DEGREE)
        smallest = max(1.0, abs(terms[0]) - abs(terms[1:]).sum())
        if abs(terms[-4:]).max() > 1e-11 * smallest:
            return None
        return chebyshev.chebval((x - x[0]) / half - 1, terms)

    def _add_up(self, x: Array, origin: float = 0.0) -> Array:
        """Add up the bells that matter at `origin + x`, in logs. `x` is sorted."""
        centres, places = self._centres, origin + x
        above = np.searchsorted(centres, places).clip(0, len(centres) - 1)
        below = np.maximum(above - 1, 0)
        gap = np.minimum(abs(places - centres[above]), abs(places - centres[below]))
        reach = np.hypot(gap, _NEGLIGIBLE * self._bandwidth)
        first = np.minimum(np.searchsorted(centres, places - reach), below)
        last = np.maximum(np.searchsorted(centres, places + reach), above + 1)

        result = np.empty(len(x))
        step = max(1, _CELLS // int(last.max() - first.min()))
        for start in range(0, len(x), step):
            part = slice(start, start + step)
            near = slice(first[part].min(), last[part].max())
            logs = log_bell(x[part, None] - (centres[near] - origin), self._bandwidth)
            logs += self._log_shares[near]
            peak = logs.max(axis=1)
            result[part] = peak + np.log(np.exp(logs - peak[:, None]).sum(axis=1))
        return result
