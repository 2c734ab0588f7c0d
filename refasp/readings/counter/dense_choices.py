"""Exact dense tables, with the ways in which each family comes to have a value."""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from refasp.readings.counter.dense import DenseTables, subset_sums, values_in
from refasp.readings.counter.families import Applied, Family, Image, Join, Product
from refasp.readings.counter.structure import Array
from refasp.readings.counter.universe import Interval


class DenseChoices(DenseTables):
    def __init__(self, power: int = 0) -> None:
        super().__init__(power=power)
        self._table = cache(self._narrowed)
        self._subsets = lru_cache(2**10)(lambda value: values_in(Interval(0, value)))

    def count(self, family: Family, value: int) -> Any:
        return self._table(family).item(value)

    def between(self, family: Family, low: int, high: int) -> dict[int, Any]:
        values = values_in(Interval(low, high))
        return _live(values, self._table(family)[values])

    def landmarks(self, image: Image, value: int) -> dict[int, Any]:
        values = np.flatnonzero(self.images(image.relation) == value)
        return _live(values, self._table(image.inner)[values])

    def operands(self, applied: Applied, value: int) -> dict[int, Any]:
        labels = (applied.function.all_outcomes == value).sum(axis=0)
        values = np.flatnonzero(labels)
        return _live(values, self._table(applied.inner)[values].astype(object) * labels[values])

    def lefts(self, join: Join, value: int) -> dict[int, Any]:
        rights = self._table(join.right)
        if join.product is Product.PARITY:
            values = np.arange(len(rights))
            partners = rights[values ^ value]
        else:
            values = self._subsets(value)
            # A right value holds all that the left one lacks, so what it lacks lies in the left.
            partners = subset_sums(rights[values[::-1]], np.add)
        counts = self._table(join.left)[values]
        if self._table(join).dtype == object:
            counts = counts.astype(object)
        return _live(values, counts * partners)

    def rights(self, join: Join, value: int, left: int) -> dict[int, Any]:
        values = self._subsets(left) | value & ~left
        return _live(values, self._table(join.right)[values])

    def _narrowed(self, family: Family) -> Array:
        """The table in machine integers, which are far faster, if all its sums fit them."""
        table = self.table(family)
        return table.astype(np.int64) if not self.power and table.sum() < 2**63 else table


def _live(values: Array, weights: Array) -> dict[int, Any]:
    live = np.flatnonzero(weights)
    return dict(zip(values[live].tolist(), weights[live].tolist(), strict=True))
