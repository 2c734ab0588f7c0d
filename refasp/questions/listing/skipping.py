"""Unranking: starting to print a forest at any form, without making those before it."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate

from refasp.core.logic.forms import Form
from refasp.core.notation.layout import Printer
from refasp.questions.listing.blocks import Block, joined
from refasp.questions.listing.pools import Pool
from refasp.questions.listing.unpacking import SMALL_POOL, PrintPlace, Unpacker


class Skipper(Unpacker):
    """Walks as its parent does, but steps over each whole pool that lies before the start."""

    def __init__(
        self, forms: Callable[[Pool], list[Form]], printer: Printer, inflect: bool, skip: int
    ) -> None:
        super().__init__(forms, printer, inflect)
        self._skip = skip
        self._sorted = cache(lambda pool: sorted(forms(pool)))
        self._led = cache(self._count_by_leader)

    def _blocks(
        self, pool: Pool, place: PrintPlace, before: bytes, after: bytes, least: Form | None = None
    ) -> Iterable[Block]:
        if not self._skip:
            return super()._blocks(pool, place, before, after, least)
        if (count := self._count(pool, least)) <= self._skip:
            self._skip -= count
            return []
        is_listed = not pool.is_bag and pool.size == (least.complexity if least else 1)
        if pool.count > SMALL_POOL and not is_listed:
            return self._unfold(pool, place, before, after, least)
        skip, self._skip = self._skip, 0
        text, count = joined(super()._blocks(pool, place, b"", b"", least))
        return [(before, text.split(b"\n", skip)[-1], count - skip, after)]

    def _texts(self, pool: Pool, place: PrintPlace) -> list[bytes]:
        """These are parts of forms, so none of them is skipped."""
        skip, self._skip = self._skip, 0
        texts = super()._texts(pool, place)
        self._skip = skip
        return texts

    def _count(self, pool: Pool, least: Form | None) -> int:
        """The members of the pool that may follow `least` in a bag."""
        if least is None:
            return pool.count
        if not pool.is_bag:
            is_tied = pool.size == least.complexity
            return pool.count - (bisect_left(self._sorted(pool), least) if is_tied else 0)
        leaders, before = self._led(pool, least.complexity)
        return pool.count - before[bisect_left(leaders, least)]

    def _count_by_leader(self, bag: Pool, most: int) -> tuple[list[Form], list[int]]:
        """The least items up to a complexity, in order, and how many bags come before each."""
        led = sorted(
            (leader, sum(self._count(follower, leader) for follower in followers))
            for item, followers in bag.openings
            if item.size <= most
            for leader in self._sorted(item)
        )
        return [leader for leader, _ in led], [*accumulate((n for _, n in led), initial=0)]
