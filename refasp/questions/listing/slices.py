"""Z in order, or one of several equal slices of it, a complexity at a time."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from refasp.core.forest.graph import Forest
from refasp.questions.listing.engines import Enumerator
from refasp.questions.listing.packed import Packed

_FIRST_BATCH = 5
# With so few classes, starting the grounder again costs more than growing further.
_FEW_CLASSES, _FIRST_BATCH_OF_FEW = 6, 10


class Level(NamedTuple):
    """The forms of one complexity, less the first `skip`. The models engine packs none."""

    complexity: int
    packed: Packed | None
    skip: int = 0


def whole(enumerator: Enumerator, bound: int, is_all_wanted: bool) -> Iterator[Level]:
    if not enumerator.has_forest:
        yield from (Level(complexity, None) for complexity in range(1, bound + 1))
        return
    packed = None
    for forest in forests_in_turn(enumerator, bound, is_all_wanted):
        # Only this engine promises a node the same edges in each of its forests.
        packed = Packed(forest, packed if enumerator.engine == "forest" else None)
        yield Level(forest.complexity, packed)


def forests_in_turn(enumerator: Enumerator, bound: int, is_all_wanted: bool) -> Iterator[Forest]:
    """They are grown a few at a time, so that the simplest forms do not wait for the rest."""
    is_small = all(len(each) <= _FEW_CLASSES for each in enumerator.partitions.values())
    first = _FIRST_BATCH_OF_FEW if is_small and is_all_wanted else _FIRST_BATCH
    ends = sorted({0, min(bound, first), *range(bound, first + 1, -2), bound})
    for done, end in pairwise(ends):
        yield from enumerator.forests(range(done + 1, end + 1))


class Shard:
    """The forms from `start` to `end`. `counts` are the counter's, where it has them."""

    def __init__(
        self, enumerator: Enumerator, bound: int, shard: tuple[int, int], counts: list[int] | None
    ) -> None:
        self._packed = cache(enumerator.packed)
        self._counts = counts or [self._packed(n).total for n in range(1, bound + 1)]
        self.total, (index, shards) = sum(self._counts), shard
        self.start, self.end = self.total * (index - 1) // shards, self.total * index // shards

    def levels(self) -> Iterator[Level]:
        """From `start` on, only those complexities that have some form before `end`."""
        before = 0
        for complexity, count in enumerate(self._counts, 1):
            if max(self.start, before) < min(self.end, before + count):
                packed = self._packed(complexity)
                if packed.total != count:
                    cause = f"the forest and the counter differ at complexity {complexity}"
                    raise AssertionError(cause)
                yield Level(complexity, packed, max(self.start - before, 0))
            before += count
