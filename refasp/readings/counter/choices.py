"""The ways in which a family's members come to have a value, each with its count or its weight."""

from collections.abc import Mapping
from functools import lru_cache
from math import inf
from typing import Any, TypeAlias

from refasp.readings.counter.counter import Counter
from refasp.readings.counter.dense_choices import DenseChoices
from refasp.readings.counter.families import Family, Join, Mix, Product, product_of
from refasp.readings.counter.sparse import SparseTables
from refasp.support.limits import MAX_SAMPLING_ENTRIES

# The options of a choice, each with a number of forms or an exact sum of weights.
Weights: TypeAlias = Mapping[int, Any]
# Their `landmarks`, `operands`, `lefts` and `rights` give the values that a part can have.
ExactTables: TypeAlias = DenseChoices | SparseTables


def exact_tables(counter: Counter, verb: str, power: int = 0) -> ExactTables:
    """Tables that reach the counter's goal at every level, or else a LimitError."""
    reach = counter.dense_reach(MAX_SAMPLING_ENTRIES)
    tables: ExactTables = DenseChoices()
    if len(counter.levels) > reach:
        _, tables = counter.sparse_counts(verb, reach)
        tables.limit = inf
    tables = tables.at_power(power)
    if goal := counter.universe.goal:
        for level in filter(None, counter.levels):  # rising, which keeps the recursion shallow
            tables.between(level, *goal)
    return tables


class Choices:
    """The choices in one kind of table. The latest are remembered, as draws repeat them."""

    def __init__(self, tables: ExactTables) -> None:
        self.tables = tables
        self.terms = lru_cache(2**16)(self._terms)
        self.lefts = lru_cache(2**8)(self._lefts)
        self.landmarks = lru_cache(2**8)(tables.landmarks)
        self.operands = lru_cache(2**8)(tables.operands)

    def rights(self, join: Join, value: int, left: int) -> Weights:
        if join.product is Product.UNION:
            return self.tables.rights(join, value, left)
        right = left ^ value if join.product is Product.PARITY else value >> join.left.width
        return {right: self.count(join.right, right)}

    def count(self, family: Family, value: int) -> Any:
        """Tuples have large tables, and one entry is only a product."""
        if isinstance(family, Join) and family.product is Product.TUPLE:
            right, left = divmod(value, 1 << family.left.width)
            return self.count(family.left, left) * self.count(family.right, right)
        if isinstance(family, Mix) and product_of(family) is Product.TUPLE:
            return sum(self.terms(family, value).values())
        return self.tables.count(family, value)

    def _terms(self, mix: Mix, value: int) -> Weights:
        return {i: times * self.count(term, value) for i, (times, term) in enumerate(mix.terms)}

    def _lefts(self, join: Join, value: int) -> Weights:
        if join.product is Product.TUPLE:
            return {value % (1 << join.left.width): self.count(join, value)}
        return self.tables.lefts(join, value)
