"""The weights of the sampler's choices, from exact dense tables."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from refasp.counting.dense import DenseTables, Table, transformed
from refasp.counting.families import Family, Image, Join
from refasp.counting.universe import Universe

_Choices = tuple[Sequence[int], Sequence[int]]


class DenseChoices:
    def __init__(self, universe: Universe) -> None:
        self._tables = DenseTables(universe)
        self._table = cache(self._narrowed)
        self._subsets = lru_cache(2**10)(_subsets)

    def count(self, family: Family, value: int) -> int:
        return int(self._table(family)[value])

    def landmarks(self, image: Image, value: int) -> _Choices:
        values = np.flatnonzero(self._tables.images(image.relation) == value)
        return _live(values, self._table(image.inner)[values])

    def lefts(self, join: Join, value: int) -> _Choices:
        values = self._subsets(value)
        # A right value must hold all that the left one lacks, so what it lacks lies in the left.
        partners = transformed(self._table(join.right)[values[::-1]], np.add)
        counts = self._table(join.left)[values]
        if self._table(join).dtype == object:
            counts = counts.astype(object)
        return _live(values, counts * partners)

    def rights(self, join: Join, value: int, left: int) -> _Choices:
        values = self._subsets(left) | value & ~left
        return _live(values, self._table(join.right)[values])

    def _narrowed(self, family: Family) -> Table:
        """The table in machine integers, which are far faster, if all its sums fit them."""
        table = self._tables.table(family)
        return table.astype(np.int64) if table.sum() < 2**63 else table


def _subsets(value: int) -> Table:
    """The subsets of a value. Reversing the array gives each one's complement within it."""
    subsets = np.zeros(1, np.int64)
    for bit in range(value.bit_length()):
        if value >> bit & 1:
            subsets = np.concatenate([subsets, subsets | 1 << bit])
    return subsets


def _live(values: Table, weights: Table) -> _Choices:
    live = np.flatnonzero(weights)
    return values[live].tolist(), weights[live].tolist()
