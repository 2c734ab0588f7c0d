"""One shortest form for each of some values in a table.

From the top level down, each value that is wanted gets a rule and children, which are then wanted
in their turn. The forms are built from the bottom up, so that they share their parts.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from refasp.enumeration.wide import rules
from refasp.enumeration.wide.matching import matches
from refasp.enumeration.wide.rows import Bounds, Flags, Indices, Rows, batches
from refasp.enumeration.wide.rules import Application, Branch, Category, Head, Leaves, Marking
from refasp.expressivity.stock import Batch, Source, as_indices
from refasp.expressivity.table import Table
from refasp.expressivity.transforms import Transforms, connective
from refasp.logic.forms import Form

# Past this many pairs, it is quicker to search from the values that are wanted.
_FEW_PAIRS = 2**21
# The work of that search for one value. A transform may first rule out most of them for less.
_GOAL_WORK = 1000
_BATCH = 2**16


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
        self._transforms = Transforms(stocks)
        self._wanted = {each: np.zeros(len(stock), np.bool_) for each, stock in stocks.items()}
        self._wanted[table.root][numbers] = True
        self._forms: dict[Category, dict[int, Form]] = {each: {} for each in stocks}
        self._steps: list[_Step] = []
        for size in range(table.height, 0, -1):
            for category in reversed(stocks):
                if level := stocks[category].levels.get(size):
                    self._derive(category, size, self._wanted[category][level.start : level.stop])
        self._transforms.forget()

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
            for batch in self._candidates(source, stock.rows(size)[pending]):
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

    def _candidates(self, source: Source, goals: Rows) -> Iterator[Batch]:
        """Applications, among them one for each goal that the source can give."""
        rule = source.rule
        shape = connective(self._stocks.world, rule) if source.tuples > _FEW_PAIRS else None
        if shape is None:
            yield from self._stocks.batches(source)
            return
        if len(goals) * _GOAL_WORK > self._transforms.work([source]):
            goals = goals[self._transforms.sums([source], [1])[as_indices(goals)] > 0]
        left, right = (self._stocks[each] for each in rule.arguments)
        lefts = left.rows(source.first) ^ np.uint64(shape.first_mask)
        rights = right.rows(source.rest) ^ np.uint64(shape.second_mask)
        starts = left.levels[source.first].start, right.levels[source.rest].start
        find = _parities if shape.is_parity else _unions
        goals = goals ^ np.uint64(shape.outer_mask)
        for firsts, seconds in find(goals, lefts, rights) if len(goals) else ():
            yield self._stocks.applied(rule, [starts[0] + firsts, starts[1] + seconds])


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
