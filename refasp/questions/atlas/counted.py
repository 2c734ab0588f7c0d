"""An atlas's figures as the counter has them, by whichever of its tables suit the domain."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

import numpy as np

from refasp.core.domain.scene import Point
from refasp.core.problem import Problem
from refasp.readings.counter.counter import Counter
from refasp.readings.counter.dense import DenseTables
from refasp.readings.counter.families import Family
from refasp.readings.counter.sparse import OutOfStepsError, SparseTables
from refasp.support.limits import MAX_COMPLEXITY, MAX_DENSE_ENTRIES, MAX_SPARSE_STEPS

# Dense tables hold exact integers up to this many entries, and residues past it.
MAX_EXACT_ENTRIES = 2**20
_PRIME = 2**28 - 57
# The steps that sparse tables may take past the last complexity at which there are sets.
_SPARE_STEPS = 10**7


class CountedSets:
    """The levels up to `needed` matter most, and those up to `bound` are counted if that is cheap.

    A set is a *mask*, with a bit for each of the counter's own `classes`. With `singletons`, only
    the sets of one point are counted.
    """

    def __init__(self, problem: Problem, needed: int, bound: int, singletons: bool) -> None:
        self._needed = needed
        self._counter = Counter(problem, min(bound, MAX_COMPLEXITY))
        self._root = self._counter.universe.root
        self.classes = self._root.blocks
        self._bits = {point: bit for bit, points in enumerate(self.classes) for point in points}
        # The sets in question that have not come yet, unless all sets are in question.
        self._watched: set[int] | None = None
        if singletons:
            self._watched = {1 << bit for bit, each in enumerate(self.classes) if len(each) == 1}
        self.modulus: int | None = None

    def mask(self, value: Collection[Point]) -> int | None:
        """None if the value is no union of classes."""
        bits = set(map(self._bits.__getitem__, value))
        is_union = sum(len(self.classes[bit]) for bit in bits) == len(value)
        return sum(1 << bit for bit in bits) if is_union else None

    def value(self, mask: int) -> frozenset[Point]:
        return frozenset().union(*(x for bit, x in enumerate(self.classes) if mask >> bit & 1))

    def first_counts(self) -> Iterator[dict[int, int]]:
        """For each complexity within reach: the sets that first have forms there, and how many."""
        earlier: set[int] = set()
        for counts in self._tables():
            new = counts.keys() - earlier
            earlier |= new
            if self._watched is not None:
                new &= self._watched
                self._watched -= new
            yield {mask: counts[mask] for mask in new}

    def _tables(self) -> Iterator[dict[int, int]]:
        levels = self._counter.levels
        if (exact := self._counter.dense_reach(MAX_EXACT_ENTRIES)) >= max(self._needed, 1):
            return self._dense(levels[:exact])
        if (most := self._counter.dense_reach(MAX_DENSE_ENTRIES)) >= max(self._needed // 2, 1):
            self.modulus = _PRIME
            return self._dense(levels[: min(most, self._needed)])
        return self._sparse(levels)

    def _sparse(self, levels: Iterable[Family | None]) -> Iterator[dict[int, int]]:
        tables = SparseTables(MAX_SPARSE_STEPS)
        with suppress(OutOfStepsError):
            for size, level in enumerate(levels, 1):
                if size == self._needed + 1:
                    tables.limit = tables.spent + _SPARE_STEPS
                if level is None:
                    yield {}
                elif self._watched is None:
                    yield tables.between(level, 0, self._root.everything)
                else:
                    yield {x: count for x in self._watched if (count := tables.count(level, x))}

    def _dense(self, levels: Iterable[Family | None]) -> Iterator[dict[int, int]]:
        tables = DenseTables(self.modulus)
        for level in levels:
            counts = tables.table(level) if level else np.empty(0, np.int64)
            counts = counts % self.modulus if self.modulus else counts
            masks = np.flatnonzero(counts)
            yield dict(zip(masks.tolist(), counts[masks].tolist(), strict=True))
