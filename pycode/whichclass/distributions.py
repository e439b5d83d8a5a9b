"""Tail areas of the normal, t, F, chi-square and beta distributions, for p-values and intervals."""

import math
from collections.abc import Callable

NORMAL_95 = 1.959963984540054  # 95% of a normal curve lies within this many sd of its mean


def normal_two_sided(z: float) -> float:
    """P(|Z| > |z|).

    >>> round(normal_two_sided(1.96), 3)
    0.05
    """
    return math.erfc(abs(z) / math.sqrt(2))


def t_two_sided(t: float, df: int) -> float:
    """P(|T| > |t|) with `df` degrees of freedom.

    >>> round(t_two_sided(1, df=1), 3)
    0.5
    """
    return f_above(t * t, 1, df)


def f_above(f: float, df_model: int, df_residual: int) -> float:
    """P(F > f)."""
    if math.isnan(f):
        return math.nan
    explained = df_model * f
    if f < 1:  # this form keeps its digits when the other would round to 1
        return 1 - beta_below(explained / (explained + df_residual), df_model / 2, df_residual / 2)
    return beta_below(df_residual / (explained + df_residual), df_residual / 2, df_model / 2)


def chi_square_above(x: float, df: int) -> float:
    """P(X > x), built up two degrees of freedom at a time.

    >>> round(chi_square_above(5.991, df=2), 3)
    0.05
    """
    if x <= 0:
        return 1.0
    half = x / 2
    tail = math.erfc(math.sqrt(half)) if df % 2 else 0.0
    for k in range(df % 2, df, 2):
        tail += math.exp(k / 2 * math.log(half) - half - math.lgamma(k / 2 + 1))
    return min(tail, 1.0)


def beta_below(x: float, a: float, b: float) -> float:
    """P(X < x) for a beta distribution: the regularised incomplete beta function.

    >>> round(beta_below(0.5, 2, 1), 3)
    0.25
    """
    if x <= 0 or x >= 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):  # the continued fraction converges quickly only below this
        return 1 - _beta_fraction(1 - x, b, a)
    return _beta_fraction(x, a, b)


def _beta_fraction(x: float, a: float, b: float) -> float:
    """Evaluate 1 / (1 + d1 / (1 + d2 / ...)) by Lentz's method, and scale it."""
    tiny = 1e-300
    fraction, upper, lower = 1.0, 1.0, 0.0
    for step in range(1, 100_000):
        m = step // 2
        top = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = top * x / ((a + step - 1) * (a + step))
        upper = (1 + term / upper) or tiny
        lower = 1 / ((1 + term * lower) or tiny)
        fraction *= upper * lower
        if abs(upper * lower - 1) < 1e-15:
            break
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / (a * fraction)


def _solve(rising: Callable[[float], float], target: float) -> float:
    """Find by halving where a rising function on [0, 1] reaches the target."""
    low, high = 0.0, 1.0
    for _ in range(52):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < target else (low, middle)
    return (low + high) / 2


def binomial_interval(hits: int, trials: int) -> tuple[float, float]:
    """The exact (Clopper-Pearson) 95% interval for a share.

    >>> [round(end, 3) for end in binomial_interval(1, 1)]
    [0.025, 1.0]
    """
    misses = trials - hits
    low = _solve(lambda p: beta_below(p, hits, misses + 1), 0.025) if hits else 0.0
    high = _solve(lambda p: beta_below(p, hits + 1, misses), 0.975) if misses else 1.0
    return low, high


def binomial_at_least(hits: int, trials: int, chance: float) -> float:
    """P(`hits` or more successes).

    >>> round(binomial_at_least(2, 2, 0.5), 3)
    0.25
    """
    return beta_below(chance, hits, trials - hits + 1) if hits else 1.0
