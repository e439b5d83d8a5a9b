"""Find each new row's nearest training rows."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from whichclass.column import Array

# Distances count as equal when their squares agree to one part in a billion.
TIE = (1 + 1e-9) ** 0.5


def distance(first: Array, second: Array, units: Array, metric: str) -> Array:
    """Distances between points. The first axis is the feature; the others broadcast."""
    total = np.zeros(np.broadcast_shapes(first.shape[1:], second.shape[1:]))
    for one, other, unit in zip(first, second, units, strict=True):
        gap = (one - other) / unit
        total += gap * gap if metric == "euclidean" else abs(gap)
    return np.sqrt(total) if metric == "euclidean" else total


def merge_duplicates(points: Array, labels: Array) -> tuple[Array, Array]:
    """One row for each distinct point and label, and how many rows it stands for."""
    _, first, counts = np.unique(
        np.vstack([points, labels]), axis=1, return_index=True, return_counts=True
    )
    return first, counts


def nearest(
    points: Array, queries: Array, units: Array, k: int, metric: str
) -> Iterator[tuple[Array, Array, Array]]:
    """Yield batches of (queries, their nearest points, the distances), nearest first."""
    step = max(1, 2**18 // points.shape[1])
    for start in range(0, queries.shape[1], step):
        rows = np.arange(start, min(start + step, queries.shape[1]))
        apart = distance(queries[:, rows, None], points[:, None, :], units, metric)
        order = apart.argsort(axis=1)
        yield rows, order, np.take_along_axis(apart, order, axis=1)
