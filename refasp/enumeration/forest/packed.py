"""Z at one complexity, packed: it can be counted, printed, or read as forms."""

import json
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from refasp.enumeration.forest.graph import Forest
from refasp.enumeration.forest.pools import Pools
from refasp.enumeration.forest.skipping import Skipper
from refasp.enumeration.forest.tally import Tally
from refasp.enumeration.forest.unpacking import Block, Unpacker
from refasp.logic.forms import Form
from refasp.notation.printers import Printer, printer


class Packed:
    def __init__(self, forest: Forest) -> None:
        self.forest = forest
        self.tally = Tally(forest)
        self._pools = Pools(forest, self.tally)
        self._items = cache(lambda pool: list(_forms(self._trees.blocks(pool))))
        self._trees: Unpacker = Unpacker(self._items, printer("json"))

    def blocks(self, printer: Printer, inflect: bool, skip: int = 0) -> Iterable[Block]:
        """The printed forms, less the first `skip`."""
        if skip >= self.tally.total:
            return []
        unpacker = (
            Skipper(self._items, printer, inflect, skip)
            if skip
            else Unpacker(self._items, printer, inflect)
        )
        return unpacker.blocks(self._pools.of([self.forest.root]))

    def forms(self, skip: int = 0) -> Iterator[Form]:
        """These are read back from printed trees, so verifying them verifies the printing."""
        return _forms(self.blocks(printer("json"), False, skip))


def _forms(blocks: Iterable[Block]) -> Iterator[Form]:
    for before, middles, after in blocks:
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
