"""The least complexity of every value, level by level, and a proof that no more are to come."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from refasp.core.logic.syntax import Logic
from refasp.questions.atlas.categories import categories
from refasp.questions.atlas.pairs import Pairs
from refasp.questions.atlas.stock import Source, Stocks, is_narrow
from refasp.questions.atlas.transforms import Transforms
from refasp.readings.values.rows import WORD, Rows
from refasp.readings.values.rules import Category, Leaves
from refasp.readings.values.world import World

# A glimpse leaves out a rule whose later arguments have more tuples than this.
_GLIMPSED_TUPLES = 2**20
_GLIMPSED_LEVELS = 3


class Table:
    """It is exact up to its `height`. `work` is in the wide engine's units, of about 30 ns."""

    def __init__(self, world: World, without: frozenset[str], logic: Logic) -> None:
        self.world = world
        self.is_narrow = is_narrow(world)
        self.root, ordered = categories(world, without, logic)
        self.stocks = Stocks(world, ordered)
        self.named = self.stocks[self.root]
        self.height = 0
        self.work = 0
        self.is_closed = False
        self.transforms = Transforms(self.stocks)
        self._pairs = Pairs(self.transforms)

    def grow(self, allowance: int) -> bool:
        """Add a level, if the total work then stays within the allowance."""
        for category, stock in self.stocks.items():
            if stock.height > self.height:
                continue
            sources = self._sources(category)
            price = sum(self._price(category, each) for each in sources)
            if self.work + price > allowance:
                return False
            self.work += price
            outcomes = (rows for each in sources for rows in self._outcomes(category, each))
            self._add_level(category, outcomes)
        self.height += 1
        self.is_closed = self.named.is_full or not any(map(self._is_open, self.stocks))
        return True

    def glimpses_more(self) -> bool:
        """Whether a few forms of the next levels name a new set. The table can grow no further."""
        before = len(self.named)
        for size in range(self.height + 1, self.height + 1 + _GLIMPSED_LEVELS):
            for category, stock in self.stocks.items():
                if stock.height < size:
                    self._add_level(category, self._glimpse(category))
            if len(self.named) > before:
                return True
        return False

    def _is_open(self, category: Category) -> bool:
        """A gap is not the end: a rule reaches as far as its arguments' last values together.

        Once the table is that high for every rule, each has been applied to all tuples of the
        values found, and so they are closed under it.
        """
        if self.stocks[category].is_full:
            return False
        for rule in category.rules:
            levels = [self.stocks[each].levels for each in rule.arguments]
            if all(levels) and rule.cost + sum(map(max, levels)) > self.height:
                return True
        return False

    def _sources(self, category: Category) -> list[list[Source]]:
        """Those of the category's next level, rule by rule."""
        stock = self.stocks[category]
        if stock.is_full:
            return []
        branches = (rule for rule in category.rules if not isinstance(rule, Leaves))
        return [self.stocks.sources(rule, stock.height + 1) for rule in branches]

    def _price(self, category: Category, sources: Sequence[Source]) -> int:
        if self.transforms.pays(sources):
            return self.transforms.work(sources)
        return sum(self._pairs.work(each, self._goals(category, each)) for each in sources)

    def _outcomes(self, category: Category, sources: Sequence[Source]) -> Iterator[Rows]:
        if self.transforms.pays(sources):
            pairs = self.transforms.sums(sources, [1] * len(sources))
            yield np.flatnonzero(pairs).astype(WORD)[:, None]
            return
        for source in sources:
            goals = self._goals(category, source)
            yield from (batch.rows for batch in self._pairs.toward(source, goals))

    def _goals(self, category: Category, source: Source) -> Rows:
        """The values that are missing, if the source can be aimed at them."""
        if not self._pairs.can_aim(source):
            return np.empty((0, self.world.words), WORD)
        every = np.arange(1 << self.world.width, dtype=WORD)[:, None]
        return every[self.stocks[category].values.find(every) < 0]

    def _glimpse(self, category: Category) -> Iterator[Rows]:
        for sources in self._sources(category):
            for source in sources:
                firsts = self.stocks[source.rule.arguments[0]].levels[source.first]
                if source.tuples <= len(firsts) * _GLIMPSED_TUPLES:
                    yield from (batch.rows for batch in islice(self.stocks.batches(source), 1))

    def _add_level(self, category: Category, outcomes: Iterator[Rows]) -> None:
        stock = self.stocks[category]
        start, size = len(stock), stock.height + 1
        for rule in category.rules:
            if isinstance(rule, Leaves) and rule.cost == size:
                stock.values.add(rule.rows)
        for rows in outcomes:
            stock.values.add(rows)
        if len(stock) > start:
            stock.levels[size] = range(start, len(stock))
        stock.height = size
