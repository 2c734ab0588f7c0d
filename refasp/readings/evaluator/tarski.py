"""The truth of a logic's formulas in one scene, by Tarski's clauses.

Each clause is a function of an assignment, which gives a meaning to every variable,
parameter and argument. A formula is turned into such a function once. An argument is a truth
value, a set of objects or a `Relation`, by its arity.
"""

import math
import operator
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Any, TypeAlias, assert_never

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Comprehension, Formula, Number
from refasp.readings.evaluator.scopes import Demand, demands, free_terms
from refasp.readings.evaluator.structure import Relation, Structure
from refasp.readings.evaluator.structure import exact as exact
from refasp.support.jobs import check_clock

Assignment: TypeAlias = dict[str, Any]
Test: TypeAlias = Callable[[Assignment], bool]
# An int or a Fraction, or None where an object lacks a measure.
Amount: TypeAlias = Callable[[Assignment], Any]
Range: TypeAlias = Callable[[Assignment], Collection[str]]
# Finds the objects, or the tuples of them, that satisfy a formula.
Finder: TypeAlias = Callable[[Assignment], Iterator[Any]]

# Under these keys an assignment also has its scene's objects, and what has been worked out.
_OBJECTS, _KNOWN = "(objects)", "(known)"

_RELATORS = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt,
    "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def assignment(objects: Collection[str], meanings: Assignment) -> Assignment:
    """The assignment from which to evaluate a formula in the scene that has these objects."""
    return {**meanings, _OBJECTS: objects, _KNOWN: {}}


class Clauses:
    """Turns formulas into functions. Within a job, they stop when its time is up."""

    def __init__(self, structure: Structure) -> None:
        self._structure = structure

    def extension(self, comprehension: Comprehension) -> Callable[[Assignment], Collection[Any]]:
        """The objects or the pairs in a set. A truth value has the empty tuple, or nothing."""
        match comprehension:
            case Comprehension((variable,), syntax.Member(name, (term,))) if term == variable:
                return operator.itemgetter(name)
        members = self._members(comprehension)
        return lambda given: frozenset(members(given))

    def test(self, formula: Formula) -> Test:
        match formula:
            case syntax.Not(operand):
                inner = self.test(operand)
                return lambda given: not inner(given)
            case syntax.Connective(sign, left, right):
                return _connected(sign, self.test(left), self.test(right))
            case syntax.Quantified(quantifier):
                # An existential needs an example, and a universal must have no counterexample.
                is_existential = quantifier == "exists"
                found = self._meeting(list(demands(formula, is_existential)))
                return lambda given: found(given) == is_existential
            case syntax.Comparison():
                return self._comparison(formula)
        return self._atom(formula)

    def _atom(self, atom: syntax.Atom) -> Test:
        match atom:
            case syntax.Truth(truth):
                return lambda _: truth
            case syntax.Member():
                return _membership(atom)
            case syntax.HasProperty(attribute, value, term):
                holders = self._structure.holders(attribute, value)
                return lambda given: given[term] in holders
            case syntax.Related(word, source, end):
                return _related(_meaning(word, self._structure.relation), source, end)
            case syntax.Ternary(word, (x, y, z)):
                triples = _meaning(word, lambda x: self._structure.domain.ternaries.get(x, ()))
                return lambda given: (given[x], given[y], given[z]) in triples(given)
            case syntax.Closure(step, is_reflexive):
                relation, source, end = self._step(step)
                reached = _once([source], lambda given: _reached(relation(given), given[source]))
                return lambda given: (
                    given[end] in reached(given) or (is_reflexive and given[end] == given[source])
                )
            case syntax.Agreement(sign, word, left, right):
                values = _meaning(word, self._structure.values)
                return lambda given: _agree(sign, values(given), given[left], given[right])
            case syntax.Same(left, right):
                return lambda given: bool(given[left] == given[right])
        assert_never(atom)

    def _step(self, atom: syntax.Related | syntax.Member) -> tuple[Amount, str, str]:
        """The relation of an atom of two places, and its two terms."""
        if isinstance(atom, syntax.Member):
            return operator.itemgetter(atom.name), atom.terms[0], atom.terms[1]
        return _meaning(atom.relation, self._structure.relation), atom.source, atom.end

    # ---- Numbers ----

    def _comparison(self, comparison: syntax.Comparison) -> Test:
        left = self._side(comparison.left, comparison.right)
        right = self._side(comparison.right, comparison.left)
        compared = _strict(_RELATORS[comparison.sign], left, right)
        return lambda given: bool(compared(given))

    def _side(self, side: Number, other: Number) -> Amount:
        """A count that has passed a fixed number compares with it alike, however far it goes."""
        is_fixed = isinstance(other, syntax.Numeral | syntax.Reference)
        if not (is_fixed and isinstance(side, syntax.Count) and free_terms(side)):
            return self._amount(side)
        bound, members = self._amount(other), self._members(side.counted)

        def count(given: Assignment) -> int:
            enough = min(max(math.floor(bound(given) or 0) + 1, 0), len(given[_OBJECTS]) ** 2)
            return sum(1 for _ in islice(members(given), enough))

        return _once(free_terms(side), count)

    def _amount(self, number: Number) -> Amount:
        match number:
            case syntax.Numeral(text):
                value = exact(text)
                return lambda _: value
            case syntax.Reference(name):
                return operator.itemgetter(name)
            case syntax.Size():
                return lambda given: len(given[_OBJECTS])
            case syntax.Count(counted):
                members = self.extension(counted)
                return _once(free_terms(counted), lambda given: len(members(given)))
            case syntax.Measure(attribute, term):
                measure = _meaning(attribute, self._structure.measure)
                return lambda given: (measure(given) or {}).get(given[term])
            case syntax.Arithmetic(sign, left, right):
                return _strict(_ARITHMETIC[sign], self._amount(left), self._amount(right))
            case syntax.Remainder(dividend, modulus):
                return _strict(operator.mod, self._amount(dividend), self._amount(modulus))
        assert_never(number)

    # ---- Searching for witnesses ----

    def _members(self, comprehension: Comprehension) -> Finder:
        wanted = list(demands(comprehension.body, True))
        if not comprehension.variables:
            holds = self._meeting(wanted)
            return lambda given: iter([()] if holds(given) else [])
        last = self._witnesses(comprehension.variables[-1], wanted)
        if len(comprehension.variables) == 1:
            return last
        first = comprehension.variables[0]
        return lambda given: ((x, y) for x in given[_OBJECTS] for y in last({**given, first: x}))

    def _meeting(self, wanted: list[Demand]) -> Test:
        tests = [(self._narrow_test(formula, truth), truth) for formula, truth in wanted]

        def meets(given: Assignment) -> bool:
            for test, truth in tests:  # noqa: SIM110 (a generator takes twice as long)
                if test(given) != truth:
                    return False
            return True

        return meets

    def _narrow_test(self, formula: Formula, truth: bool) -> Test:
        """The test of one of the `demands`, where a true existential is as narrow as can be."""
        if not (
            isinstance(formula, syntax.Quantified) and formula.quantifier == "exists" and truth
        ):
            return self.test(formula)
        found = self._witnesses(formula.variable, list(demands(formula.body, True)))
        return _once(free_terms(formula), lambda given: next(found(given), None) is not None)

    def _witnesses(self, variable: str, wanted: list[Demand]) -> Finder:
        """The objects that meet the demands, when the variable stands for them."""
        meets = self._meeting(wanted)
        guards = [each for atom, truth in wanted if truth for each in self._guards(variable, atom)]

        def search(given: Assignment) -> Iterator[str]:
            check_clock()
            extended = dict(given)
            for name in min([guard(given) for guard in guards], key=len, default=given[_OBJECTS]):
                extended[variable] = name
                if meets(extended):
                    yield name

        return search

    def _guards(self, variable: str, atom: Formula) -> Iterator[Range]:
        """Sets that hold every witness of an atom, so that a search need not try every object."""
        match atom:
            case syntax.Member(name, (term,)) if term == variable:
                yield operator.itemgetter(name)
            case syntax.Related() | syntax.Member(_, (_, _)):
                relation, source, end = self._step(atom)
                if end == variable != source:
                    yield lambda given: relation(given).successors.get(given[source], ())
                if source == variable != end:
                    yield lambda given: relation(given).predecessors.get(given[end], ())


def _once(terms: Collection[str], function: Amount) -> Amount:
    """The function, worked out only once for each meaning of the terms that it depends on."""
    meanings = operator.itemgetter(*terms) if terms else lambda _: None

    def remembered(given: Assignment) -> Any:
        known, key = given[_KNOWN], (function, meanings(given))
        if key not in known:
            known[key] = function(given)
        return known[key]

    return remembered


def _meaning(name: syntax.Word | syntax.Reference, in_domain: Callable[[str], Any]) -> Amount:
    if isinstance(name, syntax.Reference):
        return operator.itemgetter(name.name)
    return lambda _: in_domain(name.name)


def _membership(atom: syntax.Member) -> Test:
    name = atom.name
    match atom.terms:
        case (term,):
            return lambda given: given[term] in given[name]
        case (source, end):
            return _related(operator.itemgetter(name), source, end)
    return operator.itemgetter(name)


def _related(relation: Amount, source: str, end: str) -> Test:
    return lambda given: given[end] in relation(given).successors.get(given[source], ())


def _reached(relation: Relation, start: str) -> set[str]:
    """The objects that lie one step or more from the start."""
    reached: set[str] = set()
    frontier = [start]
    while frontier:
        new = set(relation.successors.get(frontier.pop(), ())) - reached
        reached |= new
        frontier += new
    return reached


def _agree(sign: str, values: dict[str, set[Any]], left: str, right: str) -> bool:
    if left not in values or right not in values:
        return False
    return values[left].isdisjoint(values[right]) == (sign == "!=")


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
