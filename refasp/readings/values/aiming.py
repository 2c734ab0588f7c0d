"""The applications of a rule that give certain values, found without trying them all.

This serves a truth function of two arguments in a narrow space, whatever its condition. A
transform says which of the values can come of it, and a search from each finds its pairs.
"""

from collections.abc import Iterator

import numpy as np

from refasp.readings.values.levels import MadeValues
from refasp.readings.values.matching import matches
from refasp.readings.values.rows import Bounds, Indices, Rows, as_indices, batches
from refasp.readings.values.sources import TupleSource
from refasp.readings.values.transforms import Transforms, TruthFunction, pairwise_work
from refasp.readings.values.work import row_work

# Up to this many pairs, it is quicker to try them all.
_FEW_PAIRS = 2**21
# The work of the search from one value, and of finding each pair.
_GOAL_WORK = 300
_PAIR_WORK = 2
_BATCH = 2**16


class Aiming:
    """Chooses between aiming and trying every tuple. The `transforms` must have no weights."""

    def __init__(self, transforms: Transforms) -> None:
        self._transforms = transforms
        self.sources = transforms.sources

    def can_aim(self, source: TupleSource) -> bool:
        return source.tuples > _FEW_PAIRS and bool(self._transforms.truth_function(source.rule))

    def work(self, source: TupleSource, goals: Rows) -> int:
        return self._plan(source, goals)[0]

    def toward(self, source: TupleSource, goals: Rows) -> Iterator[MadeValues]:
        """Each felicitous application that gives one of the goals, once, and perhaps others."""
        _, reachable = self._plan(source, goals)
        if reachable is None:
            yield from self.sources.batches([source])
        elif len(reachable):
            function = self._transforms.truth_function(source.rule)
            assert function
            yield from self._aimed(source, function, reachable)

    def _plan(self, source: TupleSource, goals: Rows) -> tuple[int, Rows | None]:
        """The work, and the goals to search from. None is for trying all pairs."""
        plain = pairwise_work([source])
        if not self.can_aim(source):
            return plain, None
        counts = self._transforms.sums([source], [1])[as_indices(goals)]
        goals = goals[counts > 0]
        searching = len(goals) * _GOAL_WORK
        applying = int(counts.sum()) * (_PAIR_WORK + row_work(source.rule))
        if searching + applying > plain:
            return plain, None
        return self._transforms.work([source]) + searching + applying, goals

    def _aimed(
        self, source: TupleSource, function: TruthFunction, goals: Rows
    ) -> Iterator[MadeValues]:
        left, right = map(self.sources.levels, source.rule.arguments)
        lefts = left.rows(source.first) ^ np.uint64(function.first_mask)
        rights = right.rows(source.rest) ^ np.uint64(function.second_mask)
        starts = left.ranges[source.first].start, right.ranges[source.rest].start
        find = _parities if function.is_parity else _unions
        for firsts, seconds in find(goals ^ np.uint64(function.outer_mask), lefts, rights):
            if len(firsts):
                yield self.sources.applied(source.rule, [starts[0] + firsts, starts[1] + seconds])


def _unions(goals: Rows, lefts: Rows, rights: Rows) -> Iterator[tuple[Indices, Indices]]:
    """The places of the pairs whose union is one of the goals."""
    for owners, firsts in matches(Bounds(np.zeros_like(goals), goals), lefts, _BATCH):
        lacking = Bounds(goals[owners] & ~lefts[firsts], goals[owners])
        for chosen, seconds in matches(lacking, rights, _BATCH):
            yield firsts[chosen], seconds


def _parities(goals: Rows, lefts: Rows, rights: Rows) -> Iterator[tuple[Indices, Indices]]:
    """The places of the pairs whose symmetric difference is one of the goals."""
    every = np.concatenate([goals, lefts, rights])
    places = np.full(1 << int(every.max()).bit_length(), -1)
    places[rights[:, 0]] = np.arange(len(rights))
    for firsts in batches(len(lefts), max(1, _BATCH // len(goals))):
        partners = places[lefts[firsts] ^ goals.T]
        chosen, owners = np.nonzero(partners >= 0)
        yield firsts[chosen], partners[chosen, owners]
