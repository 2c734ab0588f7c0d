"""Z at one complexity, packed: it can be counted, printed, or read as forms."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import repeat
from typing import Any

from refasp.enumeration.forest.graph import Forest
from refasp.enumeration.forest.pools import Pool, Pools
from refasp.enumeration.forest.skipping import Skipper
from refasp.enumeration.forest.tally import Tally
from refasp.enumeration.forest.unpacking import Block, Unpacker
from refasp.logic.forms import Form, made
from refasp.logic.signature import Signature
from refasp.logic.syntax import Logic, Operator, Variadic
from refasp.notation.layout import Printer
from refasp.notation.printers import printer


class Packed:
    def __init__(self, forest: Forest) -> None:
        self.forest = forest
        self.tally = Tally(forest)
        self._pools = Pools(forest, self.tally)
        self._json = printer("json", None, forest.kinds.logic)
        self._reader = _TreeReader(forest.kinds.logic)
        self._items = cache(self._item_forms)
        self._trees: Unpacker = Unpacker(self._items, self._json)

    def blocks(self, printer: Printer, inflect: bool, skip: int = 0) -> Iterable[Block]:
        """The printed forms, less the first `skip`."""
        if skip >= self.tally.total:
            return []
        unpacker = (
            Skipper(self._items, printer, inflect, skip)
            if skip
            else Unpacker(self._items, printer, inflect)
        )
        return unpacker.blocks(self._pools.whole(), printer.root)

    def forms(self, skip: int = 0) -> Iterator[Form]:
        """These are read back from their JSON, so verifying them verifies the unpacking."""
        return self._reader.forms(self.blocks(self._json, False, skip), self._json.logic.root)

    def _item_forms(self, item: Pool) -> list[Form]:
        sort = self.forest.kinds.child_sort(item.kind)
        return list(self._reader.forms(self._trees.blocks(item, self._json.alone(sort)), sort))


class _TreeReader:
    def __init__(self, logic: Logic) -> None:
        self._signature = Signature(logic)
        self._declaration = cache(self._signature.declaration)
        self._leaf = cache(self._made_leaf)

    def forms(self, blocks: Iterable[Block], sort: str) -> Iterator[Form]:
        for before, middles, after in blocks:
            trees = json.loads(b"[" + before + (after + b"," + before).join(middles) + after + b"]")
            yield from map(self._form, trees, repeat(sort))

    def _form(self, tree: list[Any], sort: str, host: tuple[str, str] | None = None) -> Form:
        """`host` is the sort and name of a variadic parent."""
        if type(tree[-1]) is not list:
            return self._leaf(sort, host, *tree)
        declaration = self._declaration(sort, tree[0])
        if isinstance(declaration, Variadic):
            below, host = declaration.child_sort, (sort, tree[0])
            return made(declaration, [self._form(child, below, host) for child in tree[1:]])
        assert isinstance(declaration, Operator)
        arguments = declaration.arguments
        start = len(tree) - len(arguments)
        forms = [self._form(tree[start + n], each.sort) for n, each in enumerate(arguments)]
        return made(declaration, forms, tuple(tree[1:start]))

    def _made_leaf(self, sort: str, host: tuple[str, str] | None, op: str, *label: Any) -> Form:
        declaration = self._signature.declaration(sort, op, host and self._declaration(*host))
        assert declaration is not None
        return made(declaration, (), label)
