"""Shortlist neighbours with a k-d tree: best for many rows with few features.

The points are cut in half again and again, into boxes. A query looks in its own box to learn how
far away its neighbours can be, and then only in the boxes within that reach. All the queries go
down the tree together, one level at a time, so the loops are NumPy's and not Python's.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from whichclass.column import Array

_LEAF = 16  # the most points in one of the smallest boxes
_CELLS = 2**17  # numbers in one working array


class KDTree:
    """A tree over points shaped (features, points). Box b is cut into boxes 2b and 2b + 1.

    `power` is 2 for Euclidean distance and 1 for Manhattan.
    """

    def __init__(self, points: Array, power: int) -> None:
        self._power = power
        n_features, n_points = points.shape
        self._depth = ((n_points - 1) // _LEAF).bit_length()
        n_leaves = 2**self._depth

        # A few points are entered twice, so that every box of a level is the same size.
        index = np.arange(n_points + -n_points % n_leaves)
        points = points.take(index, axis=1, mode="wrap")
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
                points, index = points.take(order, axis=1), index.take(order)
                self._cuts.append((widest, points[widest, starts + size // 2]))
        points[:, index >= n_points] = np.inf  # the second copies are nobody's neighbours
        self._points, self._index = points, index.reshape(n_leaves, -1)

    def shortlist(self, queries: Array, k: int) -> Iterator[tuple[Array, Array]]:
        """Yield (query, point) pairs, in query order, that include every query's k nearest."""
        leaf_size = self._index.shape[1]
        levels_up = ((max(3 * k, 20) - 1) // leaf_size).bit_length()
        home_level = max(self._depth - levels_up, 0)
        step = max(1, _CELLS // (self._index.size >> home_level))
        for start in range(0, queries.shape[1], step):
            batch = np.ascontiguousarray(queries[:, start : start + step])
            for query, point in self._within(batch, self._reach(batch, k, home_level)):
                yield query + start, point

    def _reach(self, queries: Array, k: int, level: int) -> Array:
        """How far off the k-th nearest point in each query's own box is, allowing for rounding."""
        each = np.arange(queries.shape[1])
        box = np.zeros_like(each)
        for feature, cut in self._cuts[:level]:
            box = 2 * box + (queries.take(feature.take(box) * len(each) + each) > cut.take(box))
        apart = self._measure(queries, box, level)
        apart.partition(k - 1, axis=1)
        reach = apart[:, k - 1] ** (1 / self._power)
        return np.minimum(reach * (1 + 1e-8) + 1e-14 * abs(queries).sum(axis=0), 1e150)

    def _within(self, queries: Array, reach: Array) -> Iterator[tuple[Array, Array]]:
        """Every point within each query's reach."""
        n_queries, limit = len(reach), reach**self._power
        todo = [(0, np.arange(n_queries), np.zeros(n_queries, dtype=np.intp))]
        while todo:
            level, query, box = todo.pop()
            if len(query) * self._index.shape[1] > 2 * _CELLS and query[0] < query[-1]:
                half = np.searchsorted(query, (query[0] + query[-1]) // 2, side="right")
                todo += [(level, query[half:], box[half:]), (level, query[:half], box[:half])]
            elif level == self._depth:
                apart = self._measure(queries.take(query, axis=1), box, level)
                close = np.flatnonzero(apart <= limit.take(query)[:, None])
                pair, slot = np.divmod(close, apart.shape[1])
                yield query.take(pair), self._index[box.take(pair), slot]
            else:
                feature, cut = self._cuts[level]
                past_cut = queries.take(feature.take(box) * n_queries + query) - cut.take(box)
                radius = reach.take(query)
                sides = np.flatnonzero(np.column_stack([past_cut <= radius, -past_cut <= radius]))
                pair = sides >> 1
                query, box = query.take(pair), 2 * box.take(pair) + (sides & 1)
                if (self._depth - level) % 3 == 1:  # the stricter test costs more, so is rarer
                    gaps = self._gap_to_box(queries.take(query, axis=1), box, level + 1)
                    near = np.flatnonzero(gaps <= limit.take(query))
                    query, box = query.take(near), box.take(near)
                todo.append((level + 1, query, box))

    def _gap_to_box(self, queries: Array, box: Array, level: int) -> Array:
        low, high = (corner.take(box, axis=1) for corner in self._boxes[level])
        gaps = np.minimum(np.maximum(queries, low, out=low), high, out=low)
        gaps -= queries
        return self._raise(gaps).sum(axis=0)

    def _measure(self, queries: Array, box: Array, level: int) -> Array:
        """From each query to every point of its box: the distance, squared if Euclidean."""
        total = np.zeros((len(box), self._index.size >> level))
        for point_values, query_values in zip(self._points, queries, strict=True):
            gaps = point_values.reshape(2**level, -1).take(box, axis=0)
            gaps -= query_values[:, None]
            total += self._raise(gaps)
        return total

    def _raise(self, gaps: Array) -> Array:
        return np.square(gaps, out=gaps) if self._power == 2 else np.abs(gaps, out=gaps)
