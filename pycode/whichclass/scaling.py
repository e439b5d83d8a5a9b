"""Means and standard deviations that survive huge offsets and tiny units."""

from __future__ import annotations

import math

import numpy as np

from whichclass.column import Array

_ROUNDING = 2 * np.finfo(float).eps


def mean_and_sd(values: Array) -> tuple[float, float]:
    """The mean and the n-1 standard deviation, which is exactly 0 if the values do not vary.

    Examples:
        >>> mean_and_sd(np.array([1.0, 3.0, 5.0]))
        (3.0, 2.0)
        >>> mean_and_sd(np.array([0.3, 0.1 + 0.2]))
        (0.3, 0.0)
    """
    low, high = float(values.min()), float(values.max())
    if high - low <= _ROUNDING * max(abs(low), abs(high)):
        return low, 0.0
    unit = power_of_two(high - low)
    shifted = (values - low) / unit  # between 0 and 2, so squares neither vanish nor overflow
    mean = float(shifted.sum()) / len(values)
    shifted -= mean
    shifted *= shifted
    return low + mean * unit, math.sqrt(shifted.sum() / (len(values) - 1)) * unit


def power_of_two(size: float) -> float:
    """The largest power of two up to `size`. Dividing by it changes units without rounding."""
    return math.ldexp(0.5, math.frexp(size)[1])
