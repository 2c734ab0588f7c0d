"""Adding up, or uniting, the lines that belong to each of many owners."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from refasp.readings.values.rows import Indices, Rows

# With so few entries or columns, numpy's own `reduceat` beats folding in rounds.
_FEW_ENTRIES = 2**12
_FEW_COLUMNS = 2


class Groups:
    """Consecutive lines that belong to one of `count` owners."""

    def __init__(self, owners: Indices, count: int) -> None:
        self.owners = owners
        self.count = count
        self.sizes = np.bincount(owners, minlength=count)
        self._occupied = np.flatnonzero(self.sizes)
        self._starts = owners.searchsorted(self._occupied)

    def folded(self, operation: np.ufunc, lines: NDArray[Any]) -> NDArray[Any]:
        """The sum or the union of each group's lines, which may be overwritten."""
        if self.count == 1:
            return np.asarray(operation.reduce(lines, axis=0, keepdims=True, dtype=lines.dtype))
        if lines.size < _FEW_ENTRIES or lines.shape[1] <= _FEW_COLUMNS:
            return self._spread(operation.reduceat(lines, self._starts, dtype=lines.dtype))
        for left, right in self._rounds:
            lines[left] = operation(lines.take(left, axis=0), lines.take(right, axis=0))
        return self._spread(lines.take(self._starts, axis=0))

    def several(self, lines: Rows) -> Rows:
        """The bits that two or more lines of each group have."""
        once, twice = lines.copy(), np.zeros_like(lines)
        for left, right in self._rounds:
            first, second = once.take(left, axis=0), once.take(right, axis=0)
            twice[left] |= twice.take(right, axis=0) | (first & second)
            once[left] = first | second
        return self._spread(twice.take(self._starts, axis=0))

    @cached_property
    def _rounds(self) -> list[tuple[Indices, Indices]]:
        """Pairs of lines to merge, as in a knockout tournament within each group."""
        ranks = np.arange(len(self.owners)) - self.owners.searchsorted(self.owners)
        sizes, rounds, stride = self.sizes[self.owners], [], 1
        while stride < self.sizes.max():
            left = np.flatnonzero((ranks % (2 * stride) == 0) & (ranks + stride < sizes))
            rounds.append((left, left + stride))
            stride *= 2
        return rounds

    def _spread(self, results: NDArray[Any]) -> NDArray[Any]:
        if len(self._occupied) == self.count:
            return results
        spread = np.zeros((self.count, results.shape[1]), results.dtype)
        spread[self._occupied] = results
        return spread
