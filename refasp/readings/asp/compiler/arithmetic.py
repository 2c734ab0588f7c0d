"""Comparisons as linear forms, in clingo's integers where those are enough, and else exactly."""

from collections.abc import Container, Mapping
from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import NamedTuple, TypeAlias, assert_never

from clingo import Number as Integer
from clingo import Symbol

from refasp.core.logic import syntax

Unknown: TypeAlias = syntax.Reference | syntax.Size | syntax.Count | syntax.Measure
# The factor of each unknown, and under None the constant term.
Linear: TypeAlias = dict[Unknown | None, int]
_Fractional: TypeAlias = dict[Unknown | None, Fraction]

# clingo's integers have 32 bits and a sign, and wrap in silence.
LARGEST_INTEGER = 2**31 - 1

_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORS = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Inequality(NamedTuple):
    """`left sign right`, with whole factors. If there is a `modulus`, left is taken modulo it.

    An unknown that cancels out keeps its place, as its object must still have the measure.
    """

    left: Linear
    modulus: Linear
    sign: str
    right: Linear

    @property
    def unknowns(self) -> list[Unknown]:
        return [each for each in self.left | self.modulus | self.right if each is not None]

    @property
    def terms(self) -> list[tuple[Unknown | None, int]]:
        """The unknowns and factors of `text`. No step of it passes the sum of their sizes."""
        sums = (self.left, self.modulus, self.modulus, self.right)
        return [item for each in sums for item in each.items()]

    def opposite(self) -> "Inequality":
        return self._replace(sign=_OPPOSITES[self.sign])

    def text(self, terms: Mapping[Unknown | None, str]) -> str:
        """The comparison in clingo's syntax, with a term for each unknown and one for 1."""
        left, modulus, right = (_sum(each, terms) for each in (self.left, self.modulus, self.right))
        if self.modulus:
            # clingo's remainder has the sign of its dividend.
            left = rf"(({left}) \ ({modulus}) + {modulus}) \ ({modulus})"
        return f"{left} {self.sign} {right}"


def inequality(comparison: syntax.Comparison) -> Inequality:
    """A remainder stands on the left. If there is none, the first unknown stands there alone."""
    sign, left, right = str(comparison.sign), comparison.left, comparison.right
    if isinstance(right, syntax.Remainder):
        sign, left, right = _MIRRORS[sign], right, left
    if isinstance(left, syntax.Remainder):
        return _whole(_factors(left.dividend), _factors(left.modulus), sign, _factors(right))
    difference = _factors(syntax.Arithmetic("-", left, right))
    first = next(filter(None, difference), None)
    if difference[first] < 0:
        sign, difference = _MIRRORS[sign], _times(Fraction(-1), difference)
    alone = {first: difference.pop(first)}
    return _whole(alone, {}, sign, _times(Fraction(-1), difference))


def _whole(left: _Fractional, modulus: _Fractional, sign: str, right: _Fractional) -> Inequality:
    scale = lcm(*(x.denominator for each in (left, modulus, right) for x in each.values()))

    def scaled(factors: _Fractional) -> Linear:
        return {key: int(factor * scale) for key, factor in factors.items()}

    return Inequality(scaled(left), scaled(modulus), sign, scaled(right))


def _factors(number: syntax.Number) -> _Fractional:
    match number:
        case syntax.Numeral(text):
            return {None: Fraction(Decimal(text))}
        case syntax.Arithmetic("*", left, right):
            return _times(_factors(left)[None], _factors(right))
        case syntax.Arithmetic(sign, left, right):
            total = _factors(left)
            for key, factor in _factors(right).items():
                total[key] = total.get(key, Fraction()) + (factor if sign == "+" else -factor)
            return total
        case syntax.Reference() | syntax.Size() | syntax.Count() | syntax.Measure():
            return {number: Fraction(1)}
        case syntax.Remainder():
            raise AssertionError("a remainder is a whole side, and only one side has one")
    assert_never(number)


def _times(multiplier: Fraction, factors: _Fractional) -> _Fractional:
    return {key: multiplier * factor for key, factor in factors.items()}


def _sum(factors: Linear, terms: Mapping[Unknown | None, str]) -> str:
    words = []
    for key, factor in factors.items():
        if factor:
            product = [each for each in (str(abs(factor)), terms[key]) if each != "1"]
            words += ["+" if factor > 0 else "-", "*".join(product) or "1"]
    return " ".join(words).removeprefix("+ ") or "0"


class Calculator:
    """Gives `@sign` to a ground program, for a domain of `size` objects.

    `names` has the name that each number stands for.
    """

    def __init__(self, names: Mapping[int, str], size: int) -> None:
        self.size = size
        self._names = names
        self._calls: list[tuple[Inequality, dict[Unknown, bool]]] = []
        self._amounts: dict[int, Fraction] = {}

    def text(
        self, compared: Inequality, variables: Mapping[Unknown, str], amounts: Container[Unknown]
    ) -> str:
        """A literal for the comparison. The variables of `amounts` hold names, and not numbers."""
        self._calls.append((compared, {unknown: unknown in amounts for unknown in variables}))
        operands = [str(len(self._calls) - 1), *variables.values()]
        return f"@sign({','.join(operands)}) {compared.sign} 0"

    def sign(self, call: Symbol, *operands: Symbol) -> Symbol:
        """The sign of the left side less the right."""
        compared, unknowns = self._calls[call.number]
        values: dict[Unknown | None, Fraction | int] = {None: 1}
        for (unknown, is_name), operand in zip(unknowns.items(), operands, strict=True):
            values[unknown] = self._amount(operand.number) if is_name else operand.number

        def total(factors: Linear) -> Fraction | int:
            return sum(factor * values[key] for key, factor in factors.items())

        left, right = total(compared.left), total(compared.right)
        if compared.modulus:
            left %= total(compared.modulus)
        return Integer((left > right) - (left < right))

    def _amount(self, name: int) -> Fraction:
        if name not in self._amounts:
            self._amounts[name] = Fraction(Decimal(self._names[name]))
        return self._amounts[name]
