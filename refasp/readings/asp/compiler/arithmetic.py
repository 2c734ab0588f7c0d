"""Comparisons as linear forms, in clingo's integers where those are enough, and else exactly."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import TypeAlias, assert_never

from clingo import Number as Integer
from clingo import Symbol

from refasp.core.logic import syntax
from refasp.support.limits import MAX_OBJECTS

Unknown: TypeAlias = syntax.Reference | syntax.Size | syntax.Count | syntax.Measure
# The factor of each unknown, and under None the constant term.
Linear: TypeAlias = dict[Unknown | None, int]

# clingo's integers have 32 bits and a sign, and wrap in silence.
LARGEST_INTEGER = 2**31 - 1


def linear(comparison: syntax.Comparison) -> Linear:
    """The left side less the right, scaled so that its factors are whole.

    An unknown that cancels out keeps its place, as its object must still have the measure.
    """
    factors = _factors(syntax.Arithmetic("-", comparison.left, comparison.right))
    scale = lcm(*(factor.denominator for factor in factors.values()))
    return {unknown: int(factor * scale) for unknown, factor in factors.items()}


def reach(form: Linear, largest: int = MAX_OBJECTS) -> int:
    """The most that a side can come to, if no unknown passes `largest`."""
    return sum(abs(factor) * (largest if unknown else 1) for unknown, factor in form.items())


def side(terms: Sequence[tuple[int, str]]) -> str:
    """A sum of factors times variables, where the constant term has no variable."""
    words = []
    for factor, variable in terms:
        amount = variable if abs(factor) == 1 and variable else f"{abs(factor)}*{variable}"
        if factor:
            words += ["+" if factor > 0 else "-", amount.removesuffix("*")]
    return " ".join(words).removeprefix("+ ") or "0"


class Calculator:
    """Gives `@sign` to a ground program. `names` has the name that each number stands for."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self._names = names
        self._forms: list[tuple[int, list[tuple[int, bool]]]] = []
        self._amounts: dict[int, Fraction] = {}

    def call(self, constant: int, terms: Sequence[tuple[int, str, bool]]) -> str:
        """A term for the sign of a sum. Each of `terms` says whether its variable is a name."""
        self._forms.append((constant, [(factor, is_name) for factor, _, is_name in terms]))
        return f"@sign({','.join([str(len(self._forms) - 1), *(each[1] for each in terms)])})"

    def sign(self, form: Symbol, *operands: Symbol) -> Symbol:
        constant, terms = self._forms[form.number]
        total = constant + sum(
            factor * (self._amount(operand.number) if is_name else operand.number)
            for (factor, is_name), operand in zip(terms, operands, strict=True)
        )
        return Integer(0 if total == 0 else 1 if total > 0 else -1)

    def _amount(self, name: int) -> Fraction:
        if name not in self._amounts:
            self._amounts[name] = Fraction(Decimal(self._names[name]))
        return self._amounts[name]


def _factors(number: syntax.Number) -> dict[Unknown | None, Fraction]:
    match number:
        case syntax.Numeral(text):
            return {None: Fraction(Decimal(text))}
        case syntax.Arithmetic("*", left, right):
            return {key: _factors(left)[None] * each for key, each in _factors(right).items()}
        case syntax.Arithmetic(sign, left, right):
            total = _factors(left)
            for key, factor in _factors(right).items():
                total[key] = total.get(key, Fraction()) + (factor if sign == "+" else -factor)
            return total
        case syntax.Reference() | syntax.Size() | syntax.Count() | syntax.Measure():
            return {number: Fraction(1)}
    assert_never(number)
