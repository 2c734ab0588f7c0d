"""Z at one complexity, packed: it can be counted, printed, or read as forms."""

import json
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import repeat
from typing import Any

from refasp.core.forest.graph import Forest
from refasp.core.logic.forms import Form, made
from refasp.core.logic.signature import Signature
from refasp.core.logic.syntax import Logic, Operator, Variadic
from refasp.core.notation.layout import Printer
from refasp.core.notation.printers import printer
from refasp.questions.listing.blocks import Block
from refasp.questions.listing.pools import Pool, Pools
from refasp.questions.listing.skipping import Skipper
from refasp.questions.listing.tally import Tally
from refasp.questions.listing.unpacking import Unpacker

# A line of JSON takes two printers.
_MOST_UNPACKERS = 2


class Unfolding:
    """What is worked out for the nodes of some forests of one domain.

    They may share it if a node has the same live edges, in the same order, in each of them.
    """

    def __init__(self, forest: Forest) -> None:
        self.tally = Tally(forest)
        self.pools = Pools(forest, self.tally)
        self.json = printer("json", None, forest.kinds.logic)
        self.reader = _TreeReader(forest.kinds.logic)
        self.items = cache(self._item_forms)
        self.unpacker = lru_cache(_MOST_UNPACKERS)(partial(Unpacker, self.items))
        self._headed = cache(self._head_forms)
        self._kinds = forest.kinds
        self._trees: Unpacker = Unpacker(self.items, self.json)

    def add(self, forest: Forest) -> None:
        self.tally.add(forest)
        self.pools.add(forest, self.tally)

    def _item_forms(self, item: Pool) -> list[Form]:
        sort = self._kinds.child_sort(item.kind)
        return [form for head in item.included for form in self._headed(head, sort)]

    def _head_forms(self, head: Pool, sort: str) -> list[Form]:
        return list(self.reader.forms(self._trees.blocks(head, self.json.alone(sort)), sort))


class Packed:
    """An `earlier` one lends what it has worked out, as far as `Unfolding` allows."""

    def __init__(self, forest: Forest, earlier: "Packed | None" = None) -> None:
        self.forest = forest
        self._shared: Unfolding = earlier._shared if earlier else Unfolding(forest)
        if earlier:
            self._shared.add(forest)
        self.total = sum(map(self._shared.tally.count, forest.roots))

    def blocks(self, printer: Printer, inflect: bool, skip: int = 0) -> Iterable[Block]:
        """The printed forms, less the first `skip`."""
        if skip >= self.total:
            return []
        shared = self._shared
        if skip:
            unpacker: Unpacker = Skipper(shared.items, printer, inflect, skip)
        else:
            unpacker = shared.unpacker(printer, inflect)
        return unpacker.blocks(shared.pools.live(self.forest.roots), printer.root)

    def forms(self, skip: int = 0) -> Iterator[Form]:
        """These are read back from their JSON, so verifying them verifies the unpacking."""
        trees, reader = self._shared.json, self._shared.reader
        return reader.forms(self.blocks(trees, False, skip), trees.logic.root)


class _TreeReader:
    def __init__(self, logic: Logic) -> None:
        self._signature = Signature(logic)
        self._declaration = cache(self._signature.declaration)
        self._leaf = cache(self._made_leaf)

    def forms(self, blocks: Iterable[Block], sort: str) -> Iterator[Form]:
        for before, text, _, after in blocks:
            middle = text.replace(b"\n", after + b"," + before)
            trees = json.loads(b"[" + before + middle + after + b"]")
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
