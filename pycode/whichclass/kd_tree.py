"""Shortlist neighbours with a k-d tree: best for many rows with few features.

The points are cut in half again and again, into boxes. A query looks in its own box to learn how
far away its neighbours can be, and then only in the boxes within that reach. All the queries go
down the tree together, one level at a time, so the loops are NumPy's and not Python's.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from whichclass.column import Array
from whichclass.scan import drop_signs

_LEAF_PER_FEATURE = 8  # points in one of the smallest boxes: few features reward small boxes
_CELLS = 2**17  # numbers in one working array


class KDTree:
    """A tree over points shaped (features, points). Box b is cut into boxes 2b and 2b + 1.

    `power` is 2 for Euclidean distance and 1 for Manhattan.
    """

    def __init__(self, points: Array, power: int) -> None:
        self._power = power
        n_features, n_points = points.shape
        self._depth = ((n_points - 1) // (_LEAF_PER_FEATURE * n_features)).bit_length()

        # A few points are entered twice, so that every box of a level is the same size.
        index = np.arange(n_points + -n_points % 2**self._depth)
        points = np.ascontiguousarray(np.hstack([points, points[:, : len(index) - n_points]]))
        self._boxes: list[tuple[Array, Array]] = []
        self._cuts: list[tuple[Array, Array]] = []
        for level in range(self._depth + 1):
            size = len(index) >> level
            starts = np.arange(0, len(index), size)
            low, high = (end.reduceat(points, starts, axis=1) for end in (np.minimum, np.maximum))
            self._boxes.append((low, high))
            if level < self._depth:
                widest, each = (high - low).argmax(axis=0), np.arange(len(starts))
                values = points.reshape(n_features, -1, size)[widest, each]
                order = (values.argpartition(size // 2, axis=1) + starts[:, None]).ravel()
                for row in (*points, index):
                    row[:] = row[order]
                self._cuts.append((widest, _cut(values, points[widest, starts + size // 2])))
        points[:, index >= n_points] = np.inf  # the second copies are nobody's neighbours
        self._points, self._index = points, index

    def shortlist(self, queries: Array, k: int) -> Iterator[tuple[Array, Array]]:
        """Yield (query, point) pairs, in query order, that include every query's k nearest."""
        step = max(1, _CELLS // (self._index.size >> self._home_level(k)))
        for start in range(0, queries.shape[1], step):
            batch = np.ascontiguousarray(queries[:, start : start + step])
            reach = self._reach(batch, k)
            limit = reach**self._power
            for query, leaf in self._leaves_within(batch, reach):
                apart = self._measure((values[query] for values in batch), leaf, self._depth)
                close = np.flatnonzero(apart <= limit[query][:, None])
                pair = close // apart.shape[1]
                yield query[pair] + start, self._index[close + (leaf[pair] - pair) * apart.shape[1]]

    def share_searched(self, queries: Array, k: int) -> float:
        """The share of all the points that the search would measure, for an average query."""
        batch = np.ascontiguousarray(queries)
        leaves = sum(len(leaf) for _, leaf in self._leaves_within(batch, self._reach(batch, k)))
        return leaves / queries.shape[1] / 2**self._depth + 0.5 ** self._home_level(k)

    def _home_level(self, k: int) -> int:
        """The level of the smallest boxes that hold comfortably more than k points."""
        return min(self._depth, max(0, (self._index.size // max(3 * k, 20)).bit_length() - 1))

    def _reach(self, queries: Array, k: int) -> Array:
        """How far off the k-th nearest point in each query's own box is, allowing for rounding."""
        level, each = self._home_level(k), np.arange(queries.shape[1])
        box = np.zeros_like(each)
        for above in range(level):
            box = 2 * box + (self._past_cut(queries, each, box, above) > 0)
        apart = self._measure(queries, box, level)
        apart.partition(k - 1, axis=1)
        reach = apart[:, k - 1] ** (1 / self._power)
        return np.clip(reach * (1 + 1e-8) + 1e-14 * abs(queries).sum(axis=0), 1e-150, 1e150)

    def _leaves_within(self, queries: Array, reach: Array) -> Iterator[tuple[Array, Array]]:
        """Yield (query, leaf) pairs: the smallest boxes that come within each query's reach."""
        limit, leaf_size = reach**self._power, self._index.size >> self._depth
        todo = [(0, np.arange(len(reach)), np.zeros(len(reach), dtype=np.intp))]
        while todo:
            level, query, box = todo.pop()
            if len(query) * leaf_size > 2 * _CELLS and query[0] < query[-1]:
                half = np.searchsorted(query, (query[0] + query[-1]) // 2, side="right")
                todo += [(level, query[half:], box[half:]), (level, query[:half], box[:half])]
            elif level == self._depth:
                yield query, box
            else:
                past_cut, radius = self._past_cut(queries, query, box, level), reach[query]
                sides = np.flatnonzero(np.column_stack([past_cut <= radius, -past_cut <= radius]))
                pair = sides >> 1
                query, box = query[pair], 2 * box[pair] + (sides & 1)
                if (self._depth - level) % 3 == 1:  # the stricter test costs more, so is rarer
                    gaps = self._gap_to_box(queries, query, box, level + 1)
                    near = np.flatnonzero(gaps <= limit[query])
                    query, box = query[near], box[near]
                todo.append((level + 1, query, box))

    def _past_cut(self, queries: Array, query: Array, box: Array, level: int) -> Array:
        feature, cut = self._cuts[level]
        return queries.ravel()[(feature * queries.shape[1])[box] + query] - cut[box]

    def _gap_to_box(self, queries: Array, query: Array, box: Array, level: int) -> Array:
        total = np.zeros(len(box))
        for all_values, low, high in zip(queries, *self._boxes[level], strict=True):
            values = all_values[query]
            total += self._raise(np.minimum(np.maximum(values, low[box]), high[box]) - values)
        return total

    def _measure(self, queries: Iterable[Array], box: Array, level: int) -> Array:
        """From each query to every point of its box: the distance, squared if Euclidean."""
        total = np.zeros((len(box), self._index.size >> level))
        for point_values, query_values in zip(self._points, queries, strict=True):
            gaps = point_values.reshape(2**level, -1).take(box, axis=0)
            gaps -= query_values[:, None]
            total += self._raise(gaps)
        return total

    def _raise(self, gaps: Array) -> Array:
        return np.square(gaps, out=gaps) if self._power == 2 else drop_signs(gaps)


def _cut(values: Array, medians: Array) -> Array:
    """Each box's median, nudged so that a query equal to it joins most of its equals.

    On a 0/1 feature, the other half may hold too few of them to give a short reach.
    """
    mostly_right = (values > medians[:, None]).sum(axis=1) < (values < medians[:, None]).sum(axis=1)
    return np.where(mostly_right, np.nextafter(medians, -np.inf), medians)
