"""Tables of weights: for each value, the sum of its forms' weights, each raised to some power.

Counts are the tables of power 0. A multiset that holds a form twice has the square of its weight,
so the tables of one power draw on those of its multiples.

Weights are decimal numerals, so all these sums are decimal numbers, and are kept exactly. In
floating point, Möbius inversion would lose a value of small weight beside the large ones.
"""

import decimal
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, Self

from refasp.core.logic.syntax import Declaration
from refasp.readings.counter.families import Built
from refasp.support.errors import LimitError
from refasp.support.wording import option

MAX_DIGITS = 20_000
# Each unit of complexity multiplies a count by no more than this many digits.
_COUNT_DIGITS = 20


class AtPowers:
    """Tables of one `power`, which know their counterparts of other powers."""

    def __init__(self, power: int, make: Callable[[int], Any]) -> None:
        self.power = power
        self._make = make
        self._counterparts: dict[int, Any] = {}

    def at_power(self, power: int) -> Self:
        """Counts have no counterparts, so they are in no cycle and are freed as soon as dropped."""
        if power == self.power:
            return self
        if power not in self._counterparts:
            self._counterparts[self.power] = self
            self._counterparts[power] = other = self._make(power)
            other._counterparts = self._counterparts
        counterpart: Self = self._counterparts[power]
        return counterpart

    def under(self, built: Built) -> Self:
        """The tables that hold what a family was built from."""
        return self.at_power(self.power * built.copies)

    def is_transparent(self, built: Built) -> bool:
        return not self.power or built.copies == built.factor == 1

    def scaled(self, built: Built, sums: Any) -> Any:
        """A sum, or an array of them, times the family's factor."""
        if not self.power or built.factor == 1:
            return sums
        numerator, denominator = (Decimal(x) ** self.power for x in built.factor.as_integer_ratio())
        return sums * numerator / denominator

    def quotient(self, sums: Any, divisor: int) -> Any:
        """The division leaves no remainder."""
        return sums / Decimal(divisor) if self.power else sums // divisor


def exact_context(declarations: Iterable[Declaration], bound: int) -> decimal.Context:
    """A context with room for every digit of such sums. It raises rather than round."""
    weights = [Decimal(each.weight.numeral) for each in declarations if each.weight]
    highest = max([1, *(each.adjusted() + 1 for each in weights)])
    lowest = min([0, *(int(each.as_tuple().exponent) for each in weights)])
    # A form has fewer than twice as many nodes as its complexity, and scaling needs as much again.
    per_unit = 4 * (highest - lowest) + _COUNT_DIGITS
    if per_unit * (bound + 1) > MAX_DIGITS:
        cause = f"these weights need more than {MAX_DIGITS:,} digits to be summed exactly"
        most = MAX_DIGITS // per_unit - 1
        remedy = "bring them nearer to 1"
        raise LimitError(
            cause, f"{remedy}, or use {option('max_complexity', most)}" if most > 0 else remedy
        )
    traps = [decimal.Inexact, decimal.InvalidOperation]
    digits = per_unit * (bound + 1)
    return decimal.Context(digits, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX, traps=traps)
