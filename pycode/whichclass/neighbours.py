"""Find each new row's nearest training rows, quickly and exactly.

A rough, fast search makes a shortlist that is sure to hold every neighbour, and then the
shortlist is measured properly. Points are stored feature by feature: shape (features, points).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from whichclass.column import Array
from whichclass.kd_tree import KDTree
from whichclass.scan import scan

# Distances count as equal when their squares agree to one part in a billion.
TIE = (1 + 1e-9) ** 0.5
_PAIRS_IN_A_BATCH = 2**14


Distance = Callable[[Iterable[Array], Iterable[Array]], Array]


class Voters:
    """The training rows, ready to be searched. Identical rows are held once, with a count."""

    def __init__(self, points: Array, classes: Array, units: Array) -> None:
        kept, self._copies = _merge_duplicates(points, classes)
        self._points = np.array([feature[kept] for feature in points])
        self._classes, self._units = classes[kept], units

    def count(
        self,
        queries: Array,
        ks: Sequence[int],
        power: int,
        distance: Distance,
        weight: Callable[[Array, Array], Array | float],
    ) -> tuple[Array, Array]:
        """Each class's votes and its voters' total distance, both shaped (ks, queries, classes).

        `power` is 2 for Euclidean distance and 1 for Manhattan.
        """
        n_classes = int(self._classes.max()) + 1
        votes, total_distance = np.zeros((2, len(ks), queries.shape[1], n_classes))
        batches = _nearest(self._points, queries, self._units, int(max(ks)), power, distance)
        for query, point, apart in batches:
            rows = slice(query[0], query[-1] + 1)
            query, copies = query - query[0], self._copies[point]
            first = np.searchsorted(query, np.arange(query[-1] + 1))  # each query's nearest
            passed = copies.cumsum()
            ballots, lengths = copies * weight(apart, apart[first][query]), copies * apart
            ballot_box = query * n_classes + self._classes[point]
            for at, k in enumerate(ks):
                kth = np.searchsorted(passed, passed[first] - copies[first] + k)
                voting = apart <= (apart[kth] * TIE)[query]
                for tally, amount in (votes, ballots), (total_distance, lengths):
                    sums = np.bincount(ballot_box, amount * voting, len(first) * n_classes)
                    tally[at, rows] = sums.reshape(-1, n_classes)
        return votes, total_distance


def _merge_duplicates(points: Array, labels: Array) -> tuple[Array, Array]:
    """One row for each distinct point and label, and how many rows it stands for."""
    fingerprint = labels.astype(np.uint64)
    for feature in points:
        fingerprint ^= feature.view(np.uint64)
        fingerprint ^= fingerprint >> np.uint64(32)
        fingerprint *= np.uint64(0x9E3779B97F4A7C15)
    order = fingerprint.argsort()
    fingerprint = fingerprint[order]

    # Equal rows are now side by side. Different rows can share a fingerprint, so compare them too.
    repeats = np.flatnonzero(fingerprint[1:] == fingerprint[:-1])
    for values in (*points, labels):
        repeats = repeats[values[order[repeats]] == values[order[repeats + 1]]]
    is_first = np.ones(len(order) + 1, dtype=bool)
    is_first[repeats + 1] = False
    starts = np.flatnonzero(is_first)
    return order[starts[:-1]], (starts[1:] - starts[:-1]).astype(float)


def _nearest(
    points: Array, queries: Array, units: Array, k: int, power: int, distance: Distance
) -> Iterator[tuple[Array, Array, Array]]:
    """Yield batches of pairs as (query, point, distance), sorted by query and then by distance.

    A batch covers a run of consecutive queries. Each has at least its k nearest points there, and
    every point tied with the k-th.
    """
    n_points = points.shape[1]
    k = min(k, n_points)

    # Centring on a median keeps rounding small for the bulk of the points, whatever the outliers.
    sample = np.sort(points[:, :: n_points // 15 + 1], axis=1)
    centre, unit = sample[:, sample.shape[1] // 2, None], units[:, None]
    rough_points, rough_queries = (points - centre) / unit, (queries - centre) / unit
    if tree := _tree_if_quicker(rough_points, rough_queries, k, power):
        shortlists = tree.shortlist(rough_queries, k)
    else:
        shortlists = scan(rough_points, rough_queries, k, power)

    for query, point in _in_batches(shortlists):
        left, right = (row[query] for row in queries), (row[point] for row in points)
        apart = distance(left, right)
        order = apart.argsort()
        # NumPy sorts 16-bit numbers in linear time.
        within_batch = (query - query[0]).astype(np.min_scalar_type(query[-1] - query[0]))
        order = order[within_batch[order].argsort(kind="stable")]
        yield query, point[order], apart[order]


def _tree_if_quicker(points: Array, queries: Array, k: int, power: int) -> KDTree | None:
    """A tree, if a few trial queries show that it rules out nearly all of the points."""
    (n_features, n_points), n_queries = points.shape, queries.shape[1]
    if n_features > 15 or n_points < 1500 + 50 * k or n_queries < 100 + 50 * n_features:
        return None  # it would not repay the time taken to build it
    tree = KDTree(points, power)
    break_even = 0.12 if power == 2 else 0.2  # Euclidean distances are quicker to scan
    return tree if tree.share_searched(queries[:, :: n_queries // 32], k) < break_even else None


def _in_batches(shortlists: Iterable[tuple[Array, Array]]) -> Iterator[tuple[Array, ...]]:
    waiting, size = [], 0
    for pairs in shortlists:
        waiting.append(pairs)
        size += len(pairs[0])
        if size >= _PAIRS_IN_A_BATCH:
            yield tuple(map(np.concatenate, zip(*waiting, strict=True)))
            waiting, size = [], 0
    if waiting:
        yield tuple(map(np.concatenate, zip(*waiting, strict=True)))
