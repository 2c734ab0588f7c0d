"""A comparison in one node of a form, as a test of the counts and measures that stand in it."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import floor
from typing import Any, TypeAlias

from refasp.core.logic import syntax
from refasp.core.logic.forms import Label
from refasp.readings.evaluator.structure import exact
from refasp.support.names import shown

_Unknown: TypeAlias = syntax.Count | syntax.Size | syntax.Measure

_SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge, "+": operator.add, "-": operator.sub, "*": operator.mul,
}  # fmt: skip


class NumericTest:
    """`labels` has the node's label for each parameter. A level may be no numeral at all."""

    def __init__(self, comparison: syntax.Comparison, labels: Mapping[str, Label]) -> None:
        self._comparison = comparison
        self._labels = labels
        leaves = [*_leaves(comparison.left), *_leaves(comparison.right)]
        self.unknowns = list(dict.fromkeys(x for x in leaves if isinstance(x, _Unknown)))
        fixed = (self._text(each) for each in leaves if isinstance(each, syntax.Reference))
        self.is_defined = all(re.fullmatch(syntax.NUMERAL, each) for each in fixed)
        sides = comparison.left, comparison.right
        self.has_remainder = any(isinstance(each, syntax.Remainder) for each in sides)

    def holds(self, amounts: Sequence[Any]) -> bool:
        """Whether it is true if the unknowns have these amounts."""
        return bool(_SIGNS[self._comparison.sign](self._difference(amounts), 0))

    def turning_point(self) -> int:
        """With one unknown and no remainder, the test is the same for all counts above this."""
        offset = self._difference([0])
        slope = self._difference([1]) - offset
        return max(floor(Fraction(-offset) / slope), 0) if slope else 0

    def name(self) -> str:
        """A name for it as a predicate, such as height>=3 or height(1)>height(2)."""
        comparison = self._comparison
        return self._text(comparison.left) + comparison.sign + self._text(comparison.right)

    def _difference(self, amounts: Sequence[Any]) -> Any:
        known = dict(zip(self.unknowns, amounts, strict=True))
        return self._value(self._comparison.left, known) - self._value(
            self._comparison.right, known
        )

    def _value(self, number: syntax.Number, known: Mapping[_Unknown, Any]) -> Any:
        match number:
            case syntax.Arithmetic(sign, left, right):
                return _SIGNS[sign](self._value(left, known), self._value(right, known))
            case syntax.Remainder(dividend, modulus):
                return self._value(dividend, known) % self._value(modulus, known)
        return known[number] if isinstance(number, _Unknown) else exact(self._text(number))

    def _text(self, number: syntax.Number) -> str:
        match number:
            case syntax.Arithmetic(sign, left, right):
                return self._text(left) + sign + self._text(right)
            case syntax.Remainder(dividend, modulus):
                return f"{self._text(dividend)}%{self._text(modulus)}"
            case syntax.Reference(name):
                return str(self._labels[name][0])
            case syntax.Measure(word):
                name = word.name if isinstance(word, syntax.Word) else self._text(word)
                place = f"({self.unknowns.index(number) + 1})" if self.unknowns[1:] else ""
                return shown(name) + place
        assert isinstance(number, syntax.Numeral), "a count has no text"
        return number.text


def _leaves(number: syntax.Number) -> Iterator[syntax.Number]:
    match number:
        case syntax.Arithmetic(_, left, right) | syntax.Remainder(left, right):
            yield from _leaves(left)
            yield from _leaves(right)
        case _:
            yield number
