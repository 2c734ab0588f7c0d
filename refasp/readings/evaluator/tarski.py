"""The truth of a logic's formulas in a domain, by Tarski's clauses.

Each clause is a function of an assignment, which gives a meaning to every variable,
parameter and argument. A formula is turned into such a function once.
"""

import operator
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeAlias, assert_never

from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.core.logic.syntax import Comprehension, Formula, Number

Assignment: TypeAlias = dict[str, Any]
Test: TypeAlias = Callable[[Assignment], bool]
# An int or a Fraction, or None where an object lacks a measure.
Amount: TypeAlias = Callable[[Assignment], Any]
Range: TypeAlias = Callable[[Assignment], Collection[str]]

_RELATORS = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt,
    "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
# The connectives whose truth value, if it is the first, fixes those of their two sides.
_DECIDING = {("&", True): (True, True), ("|", False): (False, False), ("->", False): (True, False)}


class Relation(NamedTuple):
    successors: Mapping[str, Collection[str]]
    predecessors: Mapping[str, Collection[str]]


class Structure:
    """A domain, as a model of first-order formulas. What it lacks holds of nothing."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self.relation = cache(self._relation)
        self.measure = cache(self._measure)

    def extension(self, comprehension: Comprehension) -> Callable[[Assignment], frozenset[str]]:
        variable, body = comprehension.variable, comprehension.body
        if isinstance(body, syntax.Member) and body.term == variable:
            return operator.itemgetter(body.name)
        witnesses = self._witnesses(variable, body, True)
        return lambda given: frozenset(witnesses(given))

    def test(self, formula: Formula) -> Test:
        match formula:
            case syntax.Not(operand):
                inner = self.test(operand)
                return lambda given: not inner(given)
            case syntax.Connective(sign, left, right):
                return _connected(sign, self.test(left), self.test(right))
            case syntax.Quantified(quantifier, variable, body):
                # An existential needs an example, and a universal must have no counterexample.
                is_existential = quantifier == "exists"
                found = self._witnesses(variable, body, is_existential)
                return lambda given: (next(found(given), None) is not None) == is_existential
            case syntax.Comparison(sign, left, right):
                compared = _strict(_RELATORS[sign], self._amount(left), self._amount(right))
                return lambda given: bool(compared(given))
        return self._atom(formula)

    def _atom(
        self, atom: syntax.Truth | syntax.Member | syntax.HasProperty | syntax.Related | syntax.Same
    ) -> Test:
        match atom:
            case syntax.Truth(truth):
                return lambda _: truth
            case syntax.Member(name, (term,)):
                return lambda given: given[term] in given[name]
            case syntax.HasProperty(attribute, value, term):
                holders = self._domain.properties.get((attribute, value), ())
                return lambda given: given[term] in holders
            case syntax.Related(word, source, end):
                relation = _meaning(word, self.relation)
                return lambda given: given[end] in relation(given).successors.get(given[source], ())
            case syntax.Same(left, right):
                return lambda given: bool(given[left] == given[right])
        assert_never(atom)

    def _amount(self, number: Number) -> Amount:
        match number:
            case syntax.Numeral(text):
                value = exact(text)
                return lambda _: value
            case syntax.Reference(name):
                return operator.itemgetter(name)
            case syntax.Size():
                return lambda _: len(self._domain.objects)
            case syntax.Count(counted):
                members = self.extension(counted)
                return lambda given: len(members(given))
            case syntax.Measure(attribute, term):
                measure = _meaning(attribute, self.measure)
                return lambda given: (measure(given) or {}).get(given[term])
            case syntax.Arithmetic(sign, left, right):
                return _strict(_ARITHMETIC[sign], self._amount(left), self._amount(right))
        assert_never(number)

    def _witnesses(
        self, variable: str, body: Formula, truth: bool
    ) -> Callable[[Assignment], Iterator[str]]:
        """The objects that give the body this truth value, when the variable stands for them."""
        test, guards = self.test(body), list(self._guards(variable, body, truth))

        def search(given: Assignment) -> Iterator[str]:
            extended = dict(given)
            ranges = [guard(given) for guard in guards]
            for name in min(ranges, key=len, default=self._domain.objects):
                extended[variable] = name
                if test(extended) == truth:
                    yield name

        return search

    def _guards(self, variable: str, body: Formula, truth: bool) -> Iterator[Range]:
        """Sets that hold every witness, so that a search need not try the whole domain."""
        match body:
            case syntax.Not(operand):
                yield from self._guards(variable, operand, not truth)
            case syntax.Connective(sign, left, right) if (sign, truth) in _DECIDING:
                for side, its_truth in zip((left, right), _DECIDING[sign, truth], strict=True):
                    yield from self._guards(variable, side, its_truth)
            case syntax.Member(name, (term,)) if truth and term == variable:
                yield operator.itemgetter(name)
            case syntax.Related(word, source, end) if truth and source != end:
                relation = _meaning(word, self.relation)
                if end == variable:
                    yield lambda given: relation(given).successors.get(given[source], ())
                if source == variable:
                    yield lambda given: relation(given).predecessors.get(given[end], ())

    def _relation(self, name: str) -> Relation:
        pairs: Collection[tuple[str, str]] = self._domain.relations.get(name, ())
        if name == syntax.EQUAL:
            pairs = [(each, each) for each in self._domain.objects]
        successors: dict[str, set[str]] = {}
        predecessors: dict[str, set[str]] = {}
        for source, end in pairs:
            successors.setdefault(source, set()).add(end)
            predecessors.setdefault(end, set()).add(source)
        return Relation(successors, predecessors)

    def _measure(self, attribute: str) -> dict[str, Any] | None:
        """Each object's amount, or None if the attribute is not a measure."""
        levels = {
            value: holders
            for (key, value), holders in self._domain.properties.items()
            if key == attribute
        }
        if not levels or not all(re.fullmatch(syntax.NUMERAL, value) for value in levels):
            return None
        amounts: dict[str, Any] = {}
        for value, holders in levels.items():
            amounts |= dict.fromkeys(holders, exact(value))
        return amounts if len(amounts) == sum(map(len, levels.values())) else None


def exact(numeral: str) -> Any:
    """A numeral's value, as an int where it is plainly one, and else as a Fraction."""
    if numeral.isdigit() and len(numeral) < 20:
        return int(numeral)
    from decimal import Decimal
    from fractions import Fraction

    return Fraction(Decimal(numeral))


def _meaning(name: syntax.Word | syntax.Reference, in_domain: Callable[[str], Any]) -> Amount:
    if isinstance(name, syntax.Reference):
        return operator.itemgetter(name.name)
    return lambda _: in_domain(name.name)


def _connected(sign: str, left: Test, right: Test) -> Test:
    clauses: dict[str, Test] = {
        "&": lambda given: left(given) and right(given),
        "|": lambda given: left(given) or right(given),
        "->": lambda given: not left(given) or right(given),
        "<->": lambda given: left(given) == right(given),
    }
    return clauses[sign]


def _strict(operation: Callable[[Any, Any], Any], left: Amount, right: Amount) -> Amount:
    """The operation, or None if either side is."""

    def apply(given: Assignment) -> Any:
        first, second = left(given), right(given)
        return None if first is None or second is None else operation(first, second)

    return apply
