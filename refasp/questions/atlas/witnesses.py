"""One shortest form for each of some values in a table.

From the top level down, each value that is wanted gets a rule and children, which are then wanted
in their turn. The forms are built from the bottom up, so that they share their parts.
"""

from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form
from refasp.questions.atlas.pairs import Pairs
from refasp.questions.atlas.table import Table
from refasp.questions.atlas.transforms import Transforms
from refasp.readings.values import rules
from refasp.readings.values.rows import Flags, Indices, Rows
from refasp.readings.values.rules import Application, Branch, Category, Head, Leaves, Marking


class _Step(NamedTuple):
    """Values of a category, by number, and the `children` that a rule makes them from."""

    category: Category
    rule: Branch
    numbers: Indices
    children: list[Indices]


def witnesses(table: Table, numbers: Indices) -> list[Form]:
    """A shortest form for each of these values of the root."""
    forms = _Witnesses(table, numbers).forms()
    return [forms[number] for number in numbers.tolist()]


class _Witnesses:
    def __init__(self, table: Table, numbers: Indices) -> None:
        self._stocks = stocks = table.stocks
        self._root = table.root
        transforms = Transforms(stocks)
        self._pairs = Pairs(transforms)
        self._wanted = {each: np.zeros(len(stock), np.bool_) for each, stock in stocks.items()}
        self._wanted[table.root][numbers] = True
        self._forms: dict[Category, dict[int, Form]] = {each: {} for each in stocks}
        self._steps: list[_Step] = []
        for size in range(table.height, 0, -1):
            for category in reversed(stocks):
                if level := stocks[category].levels.get(size):
                    self._derive(category, size, self._wanted[category][level.start : level.stop])
        transforms.forget()

    def forms(self) -> dict[int, Form]:
        for step in reversed(self._steps):
            pairs = zip(step.rule.arguments, step.children, strict=True)
            parts = [[self._forms[each][n] for n in at.tolist()] for each, at in pairs]
            forms = self._forms[step.category]
            nodes = zip(step.numbers.tolist(), self._heads(step), *parts, strict=True)
            for number, head, *children in nodes:
                forms[number] = rules.built(step.rule, head, children)
        return self._forms[self._root]

    def _heads(self, step: _Step) -> list[Head] | list[None]:
        if not isinstance(step.rule, Application | Marking):
            return [None] * len(step.numbers)
        operands = self._stocks.operands(step.rule, step.children)
        return [heads[0] for heads in rules.permitted_heads(step.rule, operands)]

    def _derive(self, category: Category, size: int, pending: Flags) -> None:
        """`pending` has a flag for each value of the level, which is cleared once it has a step."""
        stock, sources = self._stocks[category], []
        start = stock.levels[size].start
        for rule in category.rules if pending.any() else ():
            if not isinstance(rule, Leaves):
                sources += self._stocks.sources(rule, size)
            elif rule.cost == size:
                hits, places = self._claim(category, size, rule.rows, pending)
                for hit, place in zip(hits, places, strict=True):
                    self._forms[category][start + place] = rules.built(rule, rule.heads[hit], ())
        for source in sorted(sources, key=lambda each: each.tuples):
            for batch in self._pairs.toward(source, stock.rows(size)[pending]):
                hits, places = self._claim(category, size, batch.rows, pending)
                children = [each[hits] for each in batch.numbers]
                self._take(_Step(category, source.rule, start + places, children))
                if not pending.any():
                    return

    def _take(self, step: _Step) -> None:
        if len(step.numbers):
            self._steps.append(step)
            for argument, numbers in zip(step.rule.arguments, step.children, strict=True):
                self._wanted[argument][numbers] = True

    def _claim(
        self, category: Category, size: int, rows: Rows, pending: Flags
    ) -> tuple[Indices, Indices]:
        """The first of the rows to have each pending value, and that value's place in the level."""
        hits, places = self._stocks[category].places(rows, size)
        is_new = pending[places]
        places, firsts = np.unique(places[is_new], return_index=True)
        pending[places] = False
        return hits[is_new][firsts], places
