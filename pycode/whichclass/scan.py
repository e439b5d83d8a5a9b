"""Shortlist neighbours by measuring every pair roughly: best for many features or few rows."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator

import numpy as np

from whichclass.column import Array

_CELLS = 2**16  # pairs measured at once: few enough to stay in the processor's cache
_FEWEST_QUERIES = 8
_HAS_BLAS = sys.platform != "emscripten"  # without it, einsum multiplies matrices faster than @


def scan(points: Array, queries: Array, k: int, power: int) -> Iterator[tuple[Array, Array]]:
    """Yield (query, point) pairs, in query order, that include every query's k nearest points.

    `power` is 2 for Euclidean distance and 1 for Manhattan.
    """
    (n_features, n_points), n_queries = points.shape, queries.shape[1]
    measure = (_squared_distances if power == 2 else _summed_gaps)(points, queries)

    # Rounding errors grow with the sizes of the two points. A neighbour is no larger than the
    # query plus their distance, so the query's size and the k-th distance set a safe margin.
    rounding = 16 * (n_features + 4) * float(np.finfo(float if power == 2 else np.float32).eps)
    margin = rounding * (abs(queries) ** power).sum(axis=0) + 1e-36**power

    # Cut the points into groups. The k-th best of the groups' minima is at least the k-th
    # distance, is seldom much more, and is far quicker to find.
    groups = np.arange(0, n_points, max(1, n_points // (3 * k)))
    step = max(_CELLS // n_points, _FEWEST_QUERIES if n_points < 8 * _CELLS else 1)
    for start in range(0, n_queries, step):
        rows = slice(start, start + step)
        rough = measure(rows)
        # Positive floats sort as their bits do, and a browser compares integers more quickly.
        bits = rough.view(f"i{rough.itemsize}")
        minima = np.minimum.reduceat(bits, groups, axis=1).view(rough.dtype)
        minima.partition(k - 1, axis=1)
        limit = (minima[:, k - 1] + margin[rows]) * (1 + 1e-8 + rounding)
        close = np.flatnonzero(rough <= limit.astype(rough.dtype)[:, None])
        query = close // n_points
        yield query + start, close - query * n_points


def drop_signs(gaps: Array) -> Array:
    """`abs` in place, by clearing the sign bits. In a browser that is several times quicker."""
    bits = gaps.view(f"u{gaps.itemsize}")
    bits &= (1 << (8 * gaps.itemsize - 1)) - 1
    return gaps


def _squared_distances(points: Array, queries: Array) -> Callable[[slice], Array]:
    """(q - p)² = q² - 2qp + p², so one matrix product gives a whole block of distances."""
    left, right = (np.ones((side.shape[1], len(side) + 2)) for side in (queries, points))
    left[:, :-2], left[:, -2] = -2 * queries.T, (queries * queries).sum(axis=0)
    right[:, :-2], right[:, -1] = points.T, (points * points).sum(axis=0)
    if _HAS_BLAS:
        return lambda rows: left[rows] @ right.T
    columns = right.T.copy()
    return lambda rows: np.einsum("qf,fp->qp", left[rows], columns)


def _summed_gaps(points: Array, queries: Array) -> Callable[[slice], Array]:
    """Manhattan distances in single precision, which is plenty for a shortlist."""
    points, queries = points.astype(np.float32), queries.astype(np.float32)

    def measure(rows: slice) -> Array:
        block = queries[:, rows, None]
        total, gap = np.zeros((2, block.shape[1], points.shape[1]), dtype=np.float32)
        for query_values, point_values in zip(block, points, strict=True):
            total += drop_signs(np.subtract(point_values, query_values, out=gap))
        return total

    return measure
