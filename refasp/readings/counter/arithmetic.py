"""The counter's reading of a comparison, in exact integer arithmetic."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import lcm
from typing import NamedTuple, assert_never

import numpy as np

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Comprehension, Number, Parameter
from refasp.readings.counter.assignments import (
    SCENE,
    Batch,
    Compiled,
    Rows,
    column,
    constant,
    entry,
)
from refasp.readings.counter.structure import Array, NumberedDomain, exact, signed_type

_RELATORS = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt,
    "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


class _Term(NamedTuple):
    """A number is a sum of these: a factor times an integer that is at most `greatest` in size."""

    factor: Fraction
    amount: Compiled
    greatest: int
    is_known: Compiled | None = None


class Arithmetic:
    """`count` compiles the size of a set."""

    def __init__(
        self,
        structure: NumberedDomain,
        parameters: Mapping[str, Parameter],
        labels: Rows,
        count: Callable[[Comprehension], Compiled],
    ) -> None:
        self._structure = structure
        self._parameters = parameters
        self._labels = labels
        self._count = count

    def comparison(self, comparison: syntax.Comparison) -> Compiled:
        """Left minus right is held against 0."""
        terms = list(self._terms(syntax.Arithmetic("-", comparison.left, comparison.right)))
        difference = _sum(terms)

        def holds(rows: Rows, batch: Batch) -> Array:
            truth: Array = _RELATORS[comparison.sign](difference.amount(rows, batch), 0)
            return truth & difference.is_known(rows, batch) if difference.is_known else truth

        return holds

    def _terms(self, number: Number, factor: Fraction = Fraction(1)) -> Iterator[_Term]:
        match number:
            case syntax.Arithmetic("*", syntax.Numeral(text), right):
                yield from self._terms(right, factor * exact(text))
            case syntax.Arithmetic(sign, left, right):
                yield from self._terms(left, factor)
                yield from self._terms(right, {"+": factor, "-": -factor}[sign])
            case _:
                term = self._term(number)
                yield term._replace(factor=factor * term.factor)

    def _term(self, number: Number) -> _Term:
        structure, one = self._structure, Fraction(1)
        match number:
            case syntax.Numeral(text):
                return _Term(exact(text), constant(1), 1)
            case syntax.Size():
                return _Term(one, entry(structure.scene_sizes, column(SCENE)), structure.largest)
            case syntax.Count(counted):
                return _Term(one, self._count(counted), structure.largest ** len(counted.variables))
            case syntax.Reference(name) if self._parameters[name].kind == "integer":
                greatest = int(np.abs(self._labels.columns[name]).max(initial=0))
                return _Term(one, column(name), greatest)
            case syntax.Reference() | syntax.Measure():
                return self._measured(number)
            case syntax.Remainder():
                return self._remainder(number)
            case syntax.Arithmetic():
                return _sum(list(self._terms(number)))
        assert_never(number)

    def _remainder(self, remainder: syntax.Remainder) -> _Term:
        """The dividend is a whole number of some small unit, and so then is the modulus."""
        dividend = _sum(list(self._terms(remainder.dividend)))
        modulus = self._term(remainder.modulus)
        units = int(modulus.factor / dividend.factor)
        greatest = units * modulus.greatest
        exact_type = signed_type(dividend.greatest + greatest)

        def amount(rows: Rows, batch: Batch) -> Array:
            whole, divisor = (x.amount(rows, batch).astype(exact_type) for x in (dividend, modulus))
            return np.asarray(whole % (units * divisor))

        return dividend._replace(amount=amount, greatest=greatest)

    def _measured(self, number: syntax.Reference | syntax.Measure) -> _Term:
        """A level, or an object's amount of a measure."""
        amounts, measures = self._structure.amounts, self._structure.measures
        unit = Fraction(1, amounts.denominator)
        if isinstance(number, syntax.Reference):
            return _Term(unit, entry(amounts.of_levels, column(number.name)), amounts.greatest)
        measure, owner = column(number.attribute.name), column(number.term)
        if isinstance(number.attribute, syntax.Word):
            measure = constant(measures.get(number.attribute.name, len(measures)))
        amount, is_known = (
            entry(x, measure, owner) for x in (amounts.of_objects, amounts.is_known)
        )
        return _Term(unit, amount, amounts.greatest, is_known)


def _sum(terms: Sequence[_Term]) -> _Term:
    """One term for several, multiplied through so that its factor is 1 over a whole number."""
    scale = lcm(*(term.factor.denominator for term in terms))
    scaled = [(int(term.factor * scale), term) for term in terms]
    greatest = sum((abs(n) + 1) * (term.greatest + 1) for n, term in scaled)
    exact_type = signed_type(greatest)
    tests = [term.is_known for term in terms if term.is_known]

    def amount(rows: Rows, batch: Batch) -> Array:
        first, *others = (n * x.amount(rows, batch).astype(exact_type) for n, x in scaled)
        return np.asarray(sum(others, first))

    def is_known(rows: Rows, batch: Batch) -> Array:
        return reduce(operator.and_, (test(rows, batch) for test in tests))

    return _Term(Fraction(1, scale), amount, greatest, is_known if tests else None)
