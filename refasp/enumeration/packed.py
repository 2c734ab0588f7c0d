"""Z at one complexity, packed: it can be counted, printed, or read as forms."""

import json
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from refasp.enumeration.forest import Forest
from refasp.enumeration.pools import Pool, Pools
from refasp.enumeration.tally import Tally
from refasp.enumeration.unpacking import Block, Unpacker
from refasp.logic.forms import Form
from refasp.notation.printers import Printer, printer


class Packed:
    def __init__(self, forest: Forest) -> None:
        self.forest = forest
        self.tally = Tally(forest)
        self._pools = Pools(forest, self.tally)
        self._items = cache(lambda pool: list(self._forms(pool)))
        self._trees = Unpacker(self._items, printer("json"))

    def blocks(self, printer: Printer, inflect: bool) -> Iterable[Block]:
        if not self.tally.total:
            return []
        return Unpacker(self._items, printer, inflect).blocks(self._pools.of([self.forest.root]))

    def forms(self) -> Iterator[Form]:
        """These are read back from printed trees, so verifying them verifies the printing."""
        return self._forms(self._pools.of([self.forest.root])) if self.tally.total else iter(())

    def _forms(self, pool: Pool) -> Iterator[Form]:
        for before, middles, after in self._trees.blocks(pool):
            trees = json.loads(b"[" + before + (after + b"," + before).join(middles) + after + b"]")
            yield from map(_form, trees)


def _form(tree: list[Any]) -> Form:
    op = tree[0]
    if op in ("is", "card", "object"):
        return _leaf(*tree)
    if op == "rel":
        return Form(op, (_form(tree[2]),), (tree[1],))
    return Form(op, list(map(_form, tree[1:])))


@lru_cache(2**12)
def _leaf(op: str, *label: str | int) -> Form:
    return Form(op, (), label)
