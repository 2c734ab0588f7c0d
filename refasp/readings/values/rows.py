"""Sets as rows of 64-bit words, many at a time. Bit i of a row is the i-th class."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Rows: TypeAlias = NDArray[np.uint64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

WORD = np.dtype("<u8")
# numpy is slow to reduce along a short axis, so up to this many words are taken one by one.
_FEW_WORDS = 8
# Swaps that transpose the 8 × 8 bits of a word: Warren, Hacker's Delight, section 7-3.
_SWAPS = ((7, 0x00AA00AA00AA00AA), (14, 0x0000CCCC0000CCCC), (28, 0x00000000F0F0F0F0))
_FEW_BITS = 2**15


class Bounds(NamedTuple):
    """Sets that include `low` and lie within `high`. If they are known, `low is high`."""

    low: Rows
    high: Rows

    @property
    def is_known(self) -> bool:
        return self.low is self.high

    def at(self, indices: Indices) -> "Bounds":
        low = self.low.take(indices, axis=0)
        return Bounds(low, low if self.is_known else self.high.take(indices, axis=0))


class Space:
    """The sets of `width` classes."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.words = words_for(width)
        self.everything = packed(np.ones((1, width), np.bool_))


def known(rows: Rows) -> Bounds:
    return Bounds(rows, rows)


def words_for(bits: int) -> int:
    return -(-bits // 64)


def packed(flags: Flags) -> Rows:
    """A row for each line of a matrix of Booleans."""
    octets = np.zeros((len(flags), 8 * words_for(flags.shape[1])), np.uint8)
    octets[:, : -(-flags.shape[1] // 8)] = np.packbits(flags, axis=1, bitorder="little")
    return octets.view(WORD)


def unpacked(rows: Rows, bits: int | None = None) -> Flags:
    octets = np.ascontiguousarray(rows).view(np.uint8)
    return np.unpackbits(octets, axis=1, count=bits, bitorder="little").view(np.bool_)


def columns(rows: Rows, places: Indices) -> Rows:
    """Each row with only the bits at these places."""
    words = rows.take(places // 64, axis=1)
    return packed(words & (np.uint64(1) << (places % 64).astype(WORD)) != 0)


def transposed(rows: Rows, bits: int) -> Rows:
    """A row for each of the first `bits` columns of the matrix of bits."""
    if len(rows) * bits <= _FEW_BITS:
        return packed(unpacked(rows, bits).T)
    height, width = 64 * words_for(len(rows)), -(-bits // 8)
    octets = np.zeros((width, height), np.uint8)
    octets[:, : len(rows)] = np.ascontiguousarray(rows).view(np.uint8)[:, :width].T
    blocks = octets.view(WORD)
    for shift, mask in _SWAPS:
        moved = blocks >> np.uint64(shift)
        moved ^= blocks
        moved &= np.uint64(mask)
        blocks ^= moved
        moved <<= np.uint64(shift)
        blocks ^= moved
    lines = np.ascontiguousarray(octets.reshape(width, -1, 8).transpose(0, 2, 1))
    return lines.reshape(8 * width, -1).view(WORD)[:bits]


def is_empty(rows: Rows) -> Flags:
    if rows.shape[1] > _FEW_WORDS or len(rows) < 64:
        return np.asarray(~rows.any(axis=1))
    merged = rows[:, 0]
    for word in range(1, rows.shape[1]):
        merged = merged | rows[:, word]
    return np.asarray(merged == 0)


def is_subset(inner: Rows, outer: Rows) -> Flags:
    return is_empty(inner & ~outer)


def sizes(rows: Rows) -> Indices:
    """The number of bits in each row."""
    return np.asarray(np.bitwise_count(rows).sum(axis=1, dtype=np.intp))


def as_integers(rows: Rows) -> list[int]:
    octets, step = rows.tobytes(), 8 * rows.shape[1]
    return [int.from_bytes(octets[at : at + step], "little") for at in range(0, len(octets), step)]


def from_integers(values: Iterable[int], words: int) -> Rows:
    octets = b"".join(value.to_bytes(8 * words, "little") for value in values)
    return np.frombuffer(octets, WORD).reshape(-1, words)


def batches(count: int, most: int) -> Iterator[Indices]:
    """The numbers below `count`, in order."""
    return (np.arange(start, min(start + most, count)) for start in range(0, count, most))


class RowSet:
    """Distinct rows, numbered as they came. A hash finds repeats, but only equal rows merge."""

    def __init__(self, words: int) -> None:
        self._store = np.empty((0, words), WORD)
        self._hashes = np.empty(0, WORD)
        self._numbers = np.empty(0, np.intp)
        self._seed = 0

    def __len__(self) -> int:
        return len(self._hashes)

    @property
    def rows(self) -> Rows:
        return self._store[: len(self)]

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
        if not len(self):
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
        if not len(self):
            return firsts, hashes, places
        is_old = self._hashes.take(places, mode="clip") == hashes
        old = self._store.take(self._numbers[places[is_old]], axis=0)
        if not np.array_equal(old, rows.take(firsts[is_old], axis=0)):
            return None
        return firsts[~is_old], hashes[~is_old], places[~is_old]

    def _rehash(self) -> None:
        while True:
            self._seed += 1
            hashes = _hashed(self.rows, self._seed)
            self._numbers = hashes.argsort()
            self._hashes = hashes[self._numbers]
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
