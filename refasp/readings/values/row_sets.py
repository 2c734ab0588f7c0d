"""Keeping one of each row."""

from functools import lru_cache

import numpy as np

from refasp.readings.values.rows import WORD, Indices, Rows, as_indices, is_empty


class IndexedRowSet:
    """A `RowSet` for a narrow space, whose values can serve as indices."""

    def __init__(self, width: int) -> None:
        self._numbers = np.full(1 << width, -1, np.int32)
        self._store = np.empty((1 << width, 1), WORD)
        self.rows = self._store[:0]

    def __len__(self) -> int:
        return len(self.rows)

    def add(self, rows: Rows) -> Indices:
        missing = np.flatnonzero(self.find(rows) < 0)
        _, firsts = np.unique(as_indices(rows)[missing], return_index=True)
        new = missing[np.sort(firsts)]
        start, stop = len(self), len(self) + len(new)
        self._numbers[as_indices(rows)[new]] = np.arange(start, stop)
        self._store[start:stop] = rows[new]
        self.rows = self._store[:stop]
        return new

    def find(self, rows: Rows) -> Indices:
        return np.asarray(self._numbers.take(as_indices(rows)))


class RowSet:
    """Distinct rows, numbered as they came. A hash finds repeats, but only equal rows merge."""

    def __init__(self, words: int) -> None:
        self._store = np.empty((0, words), WORD)
        self._hashes = np.empty(0, WORD)
        self._numbers = np.empty(0, np.intp)
        self._seed = 0
        self._forgotten = 0

    def __len__(self) -> int:
        return self._forgotten + len(self._hashes)

    @property
    def rows(self) -> Rows:
        return self._store[: len(self)]

    def allow_repeats(self) -> None:
        """From now on the present rows keep their numbers, but count as new if they come again."""
        self._forgotten = len(self)
        self._hashes, self._numbers = self._hashes[:0], self._numbers[:0]

    def add(self, rows: Rows) -> Indices:
        """Keep the rows that are new, and say which they are, in ascending order."""
        if not len(rows):
            return np.empty(0, np.intp)
        while (found := self._new(rows)) is None:
            self._rehash()
        firsts, hashes, places = found
        is_new = np.zeros(len(rows), np.bool_)
        is_new[firsts] = True
        new, start = np.flatnonzero(is_new), len(self)
        if start + len(new) > len(self._store):
            larger = np.empty((start + start // 2 + len(new), rows.shape[1]), WORD)
            larger[:start] = self.rows
            self._store = larger
        self._store[start : start + len(new)] = rows.take(new, axis=0)
        numbers = np.cumsum(is_new)[firsts] + (start - 1)
        self._numbers = np.insert(self._numbers, places, numbers) if start else numbers
        self._hashes = np.insert(self._hashes, places, hashes) if start else hashes
        return new

    def find(self, rows: Rows) -> Indices:
        """The number of each row, or -1 if it is not here."""
        if not len(self._hashes):
            return np.full(len(rows), -1)
        places = self._hashes.searchsorted(_hashed(rows, self._seed))
        numbers = self._numbers.take(places, mode="clip")
        return np.where(is_empty(self._store.take(numbers, axis=0) ^ rows), numbers, -1)

    def _new(self, rows: Rows) -> tuple[Indices, Rows, Indices] | None:
        """The first of each new row, its hash and its place. None if two hashes collide."""
        hashes = _hashed(rows, self._seed)
        firsts, originals = _grouped(hashes)
        if not np.array_equal(rows, rows.take(originals, axis=0)):
            return None
        hashes = hashes[firsts]
        places = self._hashes.searchsorted(hashes)
        if not len(self._hashes):
            return firsts, hashes, places
        is_old = self._hashes.take(places, mode="clip") == hashes
        old = self._store.take(self._numbers[places[is_old]], axis=0)
        if not np.array_equal(old, rows.take(firsts[is_old], axis=0)):
            return None
        return firsts[~is_old], hashes[~is_old], places[~is_old]

    def _rehash(self) -> None:
        while True:
            self._seed += 1
            hashes = _hashed(self.rows[self._forgotten :], self._seed)
            order = hashes.argsort()
            self._hashes, self._numbers = hashes[order], self._forgotten + order
            if np.all(self._hashes[1:] != self._hashes[:-1]):
                return


def distinct(rows: Rows) -> Indices:
    """Where each row first occurs, in ascending order."""
    if len(rows) < 2:
        return np.arange(len(rows))
    seed = 0
    while True:
        firsts, originals = _grouped(_hashed(rows, seed))
        if np.array_equal(rows, rows.take(originals, axis=0)):
            return np.sort(firsts)
        seed += 1


def _grouped(hashes: Rows) -> tuple[Indices, Indices]:
    """Where each hash first occurs: by ascending hash, and then for each place in turn."""
    order = hashes.argsort()
    ascending = hashes[order]
    begins = np.ones(len(hashes), np.bool_)
    begins[1:] = ascending[1:] != ascending[:-1]
    firsts = np.minimum.reduceat(order, np.flatnonzero(begins))
    originals = np.empty_like(order)
    originals[order] = firsts[np.cumsum(begins) - 1]
    return firsts, originals


def _hashed(rows: Rows, seed: int) -> Rows:
    inner, outer = _multipliers(rows.shape[1], seed)
    mixed = rows ^ (rows >> np.uint64(32))
    mixed *= inner
    mixed ^= mixed >> np.uint64(29)
    return np.asarray(mixed @ outer)


@lru_cache(64)
def _multipliers(words: int, seed: int) -> tuple[np.uint64, Rows]:
    """Odd numbers from SplitMix64, which spares the import of numpy.random."""
    state = (np.arange(1, words + 2, dtype=WORD) + np.uint64(seed << 32)) * 0x9E3779B97F4A7C15
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        state = (state ^ (state >> np.uint64(shift))) * np.uint64(factor)
    state |= np.uint64(1)
    return state[0], state[1:]
