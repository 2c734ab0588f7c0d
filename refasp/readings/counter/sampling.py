"""Exactly uniform draws from Z, by walking the counter's families from the top.

Each choice is made with the exact number of forms behind it, in integers. Multisets are
drawn as Nijenhuis and Wilf do, which is the Euler transform read backwards.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from math import inf
from random import Random
from typing import Protocol, TypeAlias, assert_never

from refasp.core.logic.forms import Form, Label
from refasp.readings.counter.counter import Counter
from refasp.readings.counter.dense_choices import DenseChoices
from refasp.readings.counter.families import (
    Applied,
    Built,
    Complement,
    Family,
    Image,
    Join,
    Leaves,
    Member,
    Mix,
    Product,
    Where,
    either,
    product_of,
)
from refasp.support.limits import MAX_SAMPLING_ENTRIES

# The options of a choice, each with its weight.
_Weights: TypeAlias = Mapping[int, int]


class Tables(Protocol):
    """Each of the last four gives the values that a part can have, if the whole has `value`."""

    def count(self, family: Family, value: int) -> int: ...

    def between(self, family: Family, low: int, high: int) -> _Weights: ...

    def landmarks(self, image: Image, value: int) -> _Weights: ...

    def operands(self, applied: Applied, value: int) -> _Weights: ...

    def lefts(self, join: Join, value: int) -> _Weights: ...

    def rights(self, join: Join, value: int, left: int) -> _Weights:
        """For a union."""


class Sampler:
    """`population` is the number of forms up to the counter's bound that refer."""

    def __init__(self, counter: Counter) -> None:
        self._universe = counter.universe
        self._z = either(counter.levels)
        self._values: _Weights = {}
        if self._z and self._universe.goal:
            self._tables = _tables(counter)
            self._values = self._tables.between(self._z, *self._universe.goal)
        self.population = sum(self._values.values())

    def draws(self, seed: int) -> Iterator[Form]:
        """Independent, and endless unless there is nothing to draw."""
        if self._z is None or not self.population:
            return
        walk = _Walk(self._tables, Random(seed))
        while True:
            value = walk.pick(self._values) if len(self._values) > 1 else min(self._values)
            yield from walk.draw(self._z, value)


def _tables(counter: Counter) -> Tables:
    reach = counter.dense_reach(MAX_SAMPLING_ENTRIES)
    if len(counter.levels) > reach:
        _, sparse = counter.sparse_counts("sample", reach)
        sparse.limit = inf
        return sparse
    dense = DenseChoices()
    for level in filter(None, counter.levels):  # in rising order, which keeps the recursion shallow
        dense.count(level, 0)
    return dense


class _Walk:
    def __init__(self, tables: Tables, random: Random) -> None:
        self._tables = tables
        self._random = random
        self._term_weights = lru_cache(2**16)(self._weigh_terms)
        self._lefts = lru_cache(2**8)(tables.lefts)
        self._landmarks = lru_cache(2**8)(tables.landmarks)
        self._operands = lru_cache(2**8)(tables.operands)

    def draw(self, family: Family, value: int) -> Member:
        """One of the family's members with this value, each with the same chance."""
        # A loop and not a call, where it can be: forms may be 100 deep.
        while isinstance(family, Complement | Mix | Image):
            family, value = self._step(family, value)
        match family:
            case Leaves(by_value):
                return (self._random.choice(by_value[value]),)
            case Built(inner, build):
                return build(self.draw(inner, value))
            case Where(inner, condition, head):
                return head(self._label(condition.permitted(value)), self.draw(inner, value))
            case Applied(inner, function, head):
                operands = self.pick(self._operands(family, value))
                label = self._label(function.leading_to(operands, value))
                return head(label, self.draw(inner, operands))
            case Join():
                left, right = self._sides(family, value)
                return self.draw(family.left, left) + self.draw(family.right, right)
        assert_never(family)

    def pick(self, weights: _Weights) -> int:
        totals = list(accumulate(weights.values()))
        return list(weights)[bisect_right(totals, self._random.randrange(totals[-1]))]

    def _step(self, family: Complement | Mix | Image, value: int) -> tuple[Family, int]:
        match family:
            case Mix(terms):
                _, term = terms[self.pick(self._term_weights(family, value))]
                return term, value
            case Complement(inner):
                return inner, ((1 << family.width) - 1) ^ value
            case Image(inner):
                return inner, self.pick(self._landmarks(family, value))
        assert_never(family)

    def _sides(self, join: Join, value: int) -> tuple[int, int]:
        match join.product:
            case Product.UNION:
                left = self.pick(self._lefts(join, value))
                return left, self.pick(self._tables.rights(join, value, left))
            case Product.PARITY:
                left = self.pick(self._lefts(join, value))
                return left, left ^ value
            case Product.TUPLE:
                right, left = divmod(value, 1 << join.left.width)
                return left, right
        assert_never(join.product)

    def _weigh_terms(self, mix: Mix, value: int) -> _Weights:
        return {i: weight * self._count(term, value) for i, (weight, term) in enumerate(mix.terms)}

    def _count(self, family: Family, value: int) -> int:
        """Tuples have large tables, and one entry is only a product."""
        if isinstance(family, Join) and family.product is Product.TUPLE:
            left, right = self._sides(family, value)
            return self._count(family.left, left) * self._count(family.right, right)
        if isinstance(family, Mix) and product_of(family) is Product.TUPLE:
            return sum(self._term_weights(family, value).values())
        return self._tables.count(family, value)

    def _label(self, labels: list[Label]) -> Label:
        return labels[0] if len(labels) == 1 else self._random.choice(labels)
