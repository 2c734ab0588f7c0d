"""Which of many rows lie within which of many bounds, without trying every pair.

Both sides are split on a bit that many bounds fix, until the parts are small. Within a part,
one word of all pairs is compared at a time.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from refasp.readings.values.rows import Bounds, Indices, Rows, batches, is_empty, unpacked
from refasp.support.jobs import check_clock

# A split takes about as long as comparing this many pairs.
_FEW_PAIRS = 2**15
_FEW_ROWS = 6
_BLOCK_PAIRS = 2**16
_SAMPLE = 48
# The share of pairs that a split must rule out.
_LEAST_GAIN = 0.04


class _Part(NamedTuple):
    goals: Indices
    rows: Indices


def matches(bounds: Bounds, rows: Rows, most: int) -> Iterator[tuple[Indices, Indices]]:
    """The pairs (bounds, row) in which the row lies within the bounds, `most` at a time."""
    goals: list[Indices] = []
    found: list[Indices] = []
    count = 0
    for pairs in _Matcher(bounds, rows).pairs():
        goals.append(pairs.goals)
        found.append(pairs.rows)
        count += len(pairs.goals)
        if count >= most:
            yield from _in_batches(goals, found, most)
            goals, found, count = [], [], 0
    if count:
        yield from _in_batches(goals, found, most)


def _in_batches(
    goals: list[Indices], rows: list[Indices], most: int
) -> Iterator[tuple[Indices, Indices]]:
    left, right = np.concatenate(goals), np.concatenate(rows)
    step = -(-len(left) // -(-len(left) // most))
    return ((left[at : at + step], right[at : at + step]) for at in range(0, len(left), step))


class _Matcher:
    def __init__(self, bounds: Bounds, rows: Rows) -> None:
        self._wanted = bounds.low
        self._fixed = bounds.low | ~bounds.high
        self._rows = rows

    def pairs(self) -> Iterator[_Part]:
        if not len(self._wanted) or not len(self._rows):
            return
        if len(self._wanted) * len(self._rows) * self._rows.shape[1] <= _FEW_PAIRS // 8:
            differences = (self._rows ^ self._wanted[:, None]) & self._fixed[:, None]
            yield _Part(*np.nonzero(~differences.any(axis=2)))
            return
        pending = [_Part(np.arange(len(self._wanted)), self._candidates())]
        while pending:
            part = pending.pop()
            if len(part.goals) and len(part.rows):
                if parts := self._split(part):
                    pending += parts
                else:
                    yield from self._compared(part)

    def _candidates(self) -> Indices:
        """The rows that have the bits on which all the bounds agree."""
        ones = np.bitwise_and.reduce(self._wanted, axis=0)
        fixed = ones | np.bitwise_and.reduce(self._fixed ^ self._wanted, axis=0)
        first, *others = np.argsort(64 - np.bitwise_count(fixed), kind="stable")
        kept = np.flatnonzero(self._rows[:, first] & fixed[first] == ones[first])
        for word in others:
            if not fixed[word] or not len(kept):
                break
            kept = kept[self._rows[:, word][kept] & fixed[word] == ones[word]]
        return kept

    def _split(self, part: _Part) -> list[_Part]:
        goals, rows = part
        if len(goals) * len(rows) <= _FEW_PAIRS or min(len(goals), len(rows)) <= _FEW_ROWS:
            return []
        some = _sample(goals)
        need_one = _shares(self._wanted[some])
        need_zero = _shares(self._fixed[some]) - need_one
        have_one = _shares(self._rows[_sample(rows)])
        gains = need_one * (1 - have_one) + need_zero * have_one
        if gains.max() < _LEAST_GAIN:
            return []
        word, place = divmod(int(gains.argmax()), 64)
        bit = np.uint64(1 << place)
        is_fixed = self._fixed[:, word][goals] & bit != 0
        is_wanted = self._wanted[:, word][goals] & bit != 0
        is_set = self._rows[:, word][rows] & bit != 0
        return [
            _Part(goals[~is_fixed], rows),
            _Part(goals[is_fixed & ~is_wanted], rows[~is_set]),
            _Part(goals[is_wanted], rows[is_set]),
        ]

    def _compared(self, part: _Part) -> Iterator[_Part]:
        weights = np.bitwise_count(self._fixed[_sample(part.goals)]).sum(axis=0, dtype=np.intp)
        words = np.argsort(-weights, kind="stable")[:3]
        most_rows = min(len(part.rows), _BLOCK_PAIRS)
        for some_rows in batches(len(part.rows), most_rows):
            rows = part.rows[some_rows]
            columns = [self._rows[:, word][rows] for word in words]
            for some_goals in batches(len(part.goals), _BLOCK_PAIRS // most_rows):
                check_clock()
                goals = part.goals[some_goals]
                differences = self._differences(goals, words[0], columns[0])
                for word, column in zip(words[1:], columns[1:], strict=True):
                    differences |= self._differences(goals, word, column)
                left, right = np.divmod(np.flatnonzero(differences == 0), len(rows))
                if len(left):
                    yield from self._confirmed(_Part(goals[left], rows[right]), len(words))

    def _differences(self, goals: Indices, word: int, column: Rows) -> Rows:
        differences = column ^ self._wanted[:, word][goals][:, None]
        differences &= self._fixed[:, word][goals][:, None]
        return differences

    def _confirmed(self, pairs: _Part, words_compared: int) -> Iterator[_Part]:
        words = self._rows.shape[1]
        if words_compared == words:
            yield pairs
            return
        for some in batches(len(pairs.goals), 1 + _BLOCK_PAIRS // words):
            goals, rows = pairs.goals[some], pairs.rows[some]
            differences = self._rows.take(rows, axis=0) ^ self._wanted.take(goals, axis=0)
            kept = is_empty(differences & self._fixed.take(goals, axis=0))
            yield _Part(goals[kept], rows[kept])


def _sample(indices: Indices) -> Indices:
    return indices[:: 1 + len(indices) // _SAMPLE]


def _shares(rows: Rows) -> np.typing.NDArray[np.float64]:
    """For each bit, the share of the rows that have it."""
    return np.asarray(unpacked(rows).view(np.uint8).sum(axis=0, dtype=np.uint8) / len(rows))
