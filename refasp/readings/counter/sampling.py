"""Exact draws, by walking the counter's families from the top.

Each choice is made with the exact number or weight of the forms behind it, in integers. Multisets
are drawn as Nijenhuis and Wilf do, which is the Euler transform read backwards.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import accumulate
from math import lcm
from random import Random
from typing import Any, TypeVar, assert_never

from refasp.core.logic.forms import Form, Label
from refasp.readings.counter.choices import Choices, ExactTables, Weights, exact_tables
from refasp.readings.counter.counter import Counter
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
)

T = TypeVar("T")


class UniformSampler:
    """`population` is the number of forms up to the counter's bound that refer."""

    def __init__(self, counter: Counter) -> None:
        self._z, goal = either(counter.levels), counter.universe.goal
        self._values: Weights = {}
        if self._z and goal:
            self._tables = exact_tables(counter, "sample")
            self._values = self._tables.between(self._z, *goal)
        self.population: int = sum(self._values.values())

    def draws(self, seed: int) -> Iterator[Form]:
        """Independent, and endless unless there is nothing to draw."""
        if self._z is None or not self.population:
            return
        walk = Walk(self._tables, seed)
        while True:
            value = walk.pick(self._values) if len(self._values) > 1 else min(self._values)
            yield walk.form(self._z, value)


class Walk:
    """It draws uniformly from tables of counts, and by weight from tables of weights."""

    def __init__(self, tables: ExactTables, seed: int) -> None:
        self._tables = tables
        self._random = Random(seed)
        self._choices = cache(Choices)

    def form(self, level: Family, value: int) -> Form:
        (form,) = self._draw(level, value, self._choices(self._tables))
        return form

    def pick(self, weights: Mapping[T, Any]) -> T:
        amounts = list(weights.values())
        if not all(isinstance(amount, int) for amount in amounts):
            ratios = [amount.as_integer_ratio() for amount in amounts]
            scale = lcm(*(denominator for _, denominator in ratios))
            amounts = [numerator * (scale // denominator) for numerator, denominator in ratios]
        totals = list(accumulate(amounts))
        return list(weights)[bisect_right(totals, self._random.randrange(totals[-1]))]

    def _draw(self, family: Family, value: int, choices: Choices) -> Member:
        # A loop and not a call, where it can be: forms may be 100 deep.
        while isinstance(family, Complement | Mix | Image):
            family, value = self._step(family, value, choices)
        match family:
            case Leaves(by_value):
                return (self._random.choice(by_value[value]),)
            case Built(inner, build):
                return build(self._draw(inner, value, self._choices(choices.tables.under(family))))
            case Where(inner, condition, head):
                label = self._label(condition.permitted(value))
                return head(label, self._draw(inner, value, choices))
            case Applied(inner, function, head):
                operands = self.pick(choices.operands(family, value))
                label = self._label(function.leading_to(operands, value))
                return head(label, self._draw(inner, operands, choices))
            case Join(first, second):
                left, right = self._sides(family, value, choices)
                return self._draw(first, left, choices) + self._draw(second, right, choices)
        assert_never(family)

    def _step(
        self, family: Complement | Mix | Image, value: int, choices: Choices
    ) -> tuple[Family, int]:
        match family:
            case Mix(terms):
                _, term = terms[self.pick(choices.terms(family, value))]
                return term, value
            case Complement(inner):
                return inner, ((1 << family.width) - 1) ^ value
            case Image(inner):
                return inner, self.pick(choices.landmarks(family, value))
        assert_never(family)

    def _sides(self, join: Join, value: int, choices: Choices) -> tuple[int, int]:
        lefts = choices.lefts(join, value)
        left = min(lefts) if join.product is Product.TUPLE else self.pick(lefts)
        rights = choices.rights(join, value, left)
        return left, self.pick(rights) if join.product is Product.UNION else min(rights)

    def _label(self, labels: list[Label]) -> Label:
        return labels[0] if len(labels) == 1 else self._random.choice(labels)
