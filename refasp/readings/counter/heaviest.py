"""The forms of a value from the heaviest down, without listing the rest.

The Euler transform divides, so it cannot take maxima in place of sums. This walks the families
best first instead. An option is opened only when its bound says that it may hold the next form.
No form is heavier than the sum of them all, or than the heaviest member of its family, whatever
the value. Weights are held as logarithms, since they only decide an order.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import cache, partial
from itertools import count, tee
from math import inf, log
from typing import Any, TypeAlias, assert_never

from refasp.readings.counter.choices import Choices, ExactTables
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
    Where,
    parts,
)
from refasp.support.errors import LimitError
from refasp.support.wording import option

# Members with the logarithms of their weights, heaviest first.
Ranked: TypeAlias = Iterator[tuple[float, Member]]
# A bound on some members, and what starts to rank them.
Option: TypeAlias = tuple[float, Callable[[], Ranked]]

MAX_OPTIONS = 3 * 10**6
# Sums of logarithms that differ by less are a tie, and no reason to open another option.
_TIE = 1e-11
_ROUNDED = Context(20, Emin=MIN_EMIN, Emax=MAX_EMAX)


def logarithm(number: Any) -> float:
    """Of an integer, a Fraction or a Decimal of any size."""
    if not number:
        return -inf
    if isinstance(number, int | Fraction):
        return log(number.numerator) - log(number.denominator)
    exponent: int = number.adjusted()
    return log(Decimal(number).scaleb(-exponent, _ROUNDED)) + exponent * log(10)


class Ranking:
    """With tables of counts, every form has the same weight."""

    def __init__(self, tables: ExactTables) -> None:
        self._choices = Choices(tables)
        self._is_weighted = bool(tables.power)
        self._most = cache(self._heaviest_of_all)
        self._started = cache(lambda family, value: tee(self._ranked(family, value), 1)[0])
        self._options = 0

    def option(self, family: Family, value: int, total: Any, offset: float = 0) -> Option:
        """The members with a value, whose weights have this total, each raised by the offset."""
        bound = min(logarithm(total), self._most(family)) + offset
        return bound, lambda: ((x + offset, member) for x, member in self._of(family, value))

    def merged(self, options: Iterable[Option]) -> Ranked:
        waiting = sorted(options, key=lambda each: -each[0])[::-1]
        self._options += len(waiting)
        if self._options > MAX_OPTIONS:
            cause = "the most probable forms take too long to find"
            raise LimitError(cause, f"lower {option('max_complexity')} or {option('top')}")
        heads: list[tuple[float, int, Member, Ranked]] = []
        arrivals = count()

        def advance(ranked: Ranked) -> None:
            if head := next(ranked, None):
                heapq.heappush(heads, (-head[0], next(arrivals), head[1], ranked))

        while waiting or heads:
            if waiting and (not heads or waiting[-1][0] > _TIE - heads[0][0]):
                advance(waiting.pop()[1]())
            else:
                negated, _, member, ranked = heapq.heappop(heads)
                yield -negated, member
                advance(ranked)

    def _of(self, family: Family, value: int) -> Ranked:
        """From the start again, though each member is found only once."""
        return copy(self._started(family, value))

    def _ranked(self, family: Family, value: int) -> Ranked:
        match family:
            case Leaves(by_value):
                return ((0.0, (form,)) for form in by_value[value])
            case Complement(inner):
                return self._of(inner, ((1 << family.width) - 1) ^ value)
            case Built(inner, build):
                return ((self._rebuilt(family, x), build(y)) for x, y in self._of(inner, value))
            case Where(inner, condition, head):
                labels = condition.permitted(value)
                return ((x, head(label, y)) for x, y in self._of(inner, value) for label in labels)
            case Image(inner):
                landmarks = self._choices.landmarks(family, value).items()
                return self.merged(self.option(inner, *each) for each in landmarks)
            case Applied():
                return self._applications(family, value)
            case Mix():
                return self._mixed(family, value)
            case Join():
                lefts = self._choices.lefts(family, value).items()
                start = partial(partial, self._with_left, family, value)
                most = self._most(family)
                return self.merged((min(logarithm(n), most), start(x)) for x, n in lefts if n)
        assert_never(family)

    def _applications(self, applied: Applied, value: int) -> Ranked:
        def headed(operands: int) -> Ranked:
            labels = applied.function.leading_to(operands, value)
            ranked = self._of(applied.inner, operands)
            return ((x, applied.head(label, member)) for x, member in ranked for label in labels)

        most, totals = self._most(applied), self._choices.operands(applied, value).items()
        return self.merged((min(logarithm(n), most), partial(headed, x)) for x, n in totals)

    def _mixed(self, mix: Mix, value: int) -> Ranked:
        totals = self._choices.terms(mix, value).items()
        seen = set()
        for weight, member in self.merged(
            self.option(mix.terms[i][1], value, n) for i, n in totals if n
        ):
            # A sum that is divided holds each multiset several times over, in some order or other.
            key = tuple(sorted(member)) if mix.divisor > 1 else member
            if key not in seen:
                seen.add(key)
                yield weight, member

    def _with_left(self, join: Join, value: int, left: int) -> Ranked:
        """Each left member in turn is an option, and is paired with the right ones in order."""
        totals = self._choices.rights(join, value, left).items()
        (rights,) = tee(self.merged(self.option(join.right, *each) for each in totals), 1)
        return _pairs(self._of(join.left, left), partial(copy, rights))

    def _rebuilt(self, built: Built, weight: float) -> float:
        return weight * built.copies + logarithm(built.factor) if self._is_weighted else 0

    def _heaviest_of_all(self, family: Family) -> float:
        below = [self._most(part) for part in parts(family)]
        if isinstance(family, Built):
            return self._rebuilt(family, below[0])
        return sum(below) if isinstance(family, Join) else max(below, default=0)


def _pairs(lefts: Ranked, rights: Callable[[], Ranked]) -> Ranked:
    """All pairs, heaviest first. A left member is sought only once the one before it is used."""
    heads: list[tuple[float, int, Member, Ranked, bool]] = []
    arrivals = count()

    def advance(row: Ranked, is_first: bool) -> None:
        if head := next(row, None):
            heapq.heappush(heads, (-head[0], next(arrivals), head[1], row, is_first))

    def start_row() -> None:
        if head := next(lefts, None):
            advance(((head[0] + x, head[1] + right) for x, right in rights()), is_first=True)

    start_row()
    while heads:
        negated, _, member, row, is_first = heapq.heappop(heads)
        yield -negated, member
        advance(row, is_first=False)
        if is_first:
            start_row()
