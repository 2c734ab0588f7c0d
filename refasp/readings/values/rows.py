"""Sets as rows of 64-bit words, many at a time. Bit i of a row is the i-th class."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Rows: TypeAlias = NDArray[np.uint64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

WORD = np.dtype("<u8")
# Up to this many classes a space is *narrow*: an array can have an entry for each of its sets.
MAX_NARROW_CLASSES = 20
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


class RowSpace:
    """The sets of `width` classes."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.words = words_for(width)
        self.everything = packed(np.ones((1, width), np.bool_))
        self.is_narrow = width <= MAX_NARROW_CLASSES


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


def as_indices(rows: Rows) -> Indices:
    """The values of a narrow space, as machine integers."""
    return rows[:, 0].view(np.int64)


def as_integers(rows: Rows) -> list[int]:
    octets, step = rows.tobytes(), 8 * rows.shape[1]
    return [int.from_bytes(octets[at : at + step], "little") for at in range(0, len(octets), step)]


def from_integers(values: Iterable[int], words: int) -> Rows:
    octets = b"".join(value.to_bytes(8 * words, "little") for value in values)
    return np.frombuffer(octets, WORD).reshape(-1, words)


def batches(count: int, most: int) -> Iterator[Indices]:
    """The numbers below `count`, in order."""
    return (np.arange(start, min(start + most, count)) for start in range(0, count, most))
