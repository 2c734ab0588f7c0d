"""Composition and transitive closure of many relations at once.

A relation comes as a line for each pair, with a bit for each member of a batch. `matrices` says
which line is which: for each size of scene, it has an array of scenes × size × size.
"""

from collections.abc import Sequence

import numpy as np

from refasp.readings.values.rows import Indices, Rows

# Picking out entries is this many times slower than going through them all.
_PICKING_COST = 4


def composed(first: Rows, second: Rows, matrices: Sequence[Indices]) -> Rows:
    first, second = np.broadcast_arrays(first, second)
    result = np.zeros(first.shape, first.dtype)
    for lines in matrices:
        left, right = _stacked(first, lines), _stacked(second, lines)
        paths = np.zeros_like(left)
        _add_paths(paths, left, right)
        result.T[:, lines] = paths.reshape(-1, *lines.shape)
    return result


def closed(relation: Rows, matrices: Sequence[Indices]) -> Rows:
    """Warshall's algorithm is a product whose result is also both of its factors."""
    result = np.zeros_like(relation)
    for lines in matrices:
        paths = _stacked(relation, lines)
        _add_paths(paths, paths, paths)
        result.T[:, lines] = paths.reshape(-1, *lines.shape)
    return result


def converse(relation: Rows, matrices: Sequence[Indices]) -> Rows:
    result = np.empty_like(relation)
    for lines in matrices:
        result[lines] = relation[lines.swapaxes(1, 2)]
    return result


def _stacked(relation: Rows, lines: Indices) -> Rows:
    """A new matrix of words for each scene and each 64 members."""
    return relation.T.take(lines, axis=1).reshape(-1, *lines.shape[1:])


def _add_paths(paths: Rows, left: Rows, right: Rows) -> None:
    """Add the pairs that a step of `left` and then one of `right` join, by each middle in turn."""
    size = paths.shape[1]
    # The pairs that some member may have. In a closure these grow too.
    in_left = np.asarray(left.any(axis=0))
    in_right = in_left if right is left else np.asarray(right.any(axis=0))
    for middle in range(size):
        (starts,), (ends,) = in_left[:, middle].nonzero(), in_right[middle].nonzero()
        arriving, leaving = left[:, :, middle], right[:, middle]
        if len(starts) * len(ends) * _PICKING_COST > size**2:
            paths |= arriving[:, :, None] & leaving[:, None]
        elif len(starts) and len(ends):
            paths[:, starts[:, None], ends] |= arriving[:, starts, None] & leaving[:, None, ends]
        if paths is left:
            in_left[starts[:, None], ends] = True
