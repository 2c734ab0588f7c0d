"""The shapes of quantified formulas that the compiler has a quick way with.

Each function accepts the one shape that it describes, and gives None for any other. The compiler
then tries every object of the scene.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple, TypeAlias

from refasp.core.logic import syntax
from refasp.core.logic.shapes import Part, everything_in, free_names, free_terms, own_terms, parts
from refasp.core.logic.syntax import (
    Closure,
    Comparison,
    Comprehension,
    Connective,
    Formula,
    Measure,
    Not,
    Quantified,
    Related,
    Ternary,
)

# An atom whose tuples the domain fixes. A closure is one only if its step is.
FixedAtom: TypeAlias = Related | Ternary | Closure


def uses(part: Part, variable: str) -> Iterator[Part]:
    """The atoms and measures in which the variable is free."""
    if variable in own_terms(part):
        yield part
    elif variable in free_terms(part):
        for inner in parts(part):
            yield from uses(inner, variable)


def names_outside_sums(formula: Formula) -> frozenset[str]:
    """The names in a quantifier, a count or a remainder. Any other integer is just added."""
    enclosing = Quantified | Comprehension | syntax.Remainder
    inner = (free_names(each) for each in everything_in(formula) if isinstance(each, enclosing))
    return frozenset().union(*inner)


def conjuncts_of(formula: Formula) -> Iterator[Formula]:
    match formula:
        case Connective("&", left, right):
            sides = [left, right]
        case Not(Connective("|", left, right)):
            sides = [Not(left), Not(right)]
        case Not(Connective("->", left, right)):
            sides = [left, Not(right)]
        case Not(Not(operand)):
            sides = [operand]
        case _:
            yield formula
            return
    for side in sides:
        yield from conjuncts_of(side)


class RelationStep(NamedTuple):
    """An atom that leads from the term in its place `origin` to a variable in its place `end`."""

    atom: FixedAtom
    terms: tuple[str, ...]
    origin: int
    end: int


def step_to(variable: str, formula: Formula, unbound: Collection[str] = ()) -> RelationStep | None:
    """The formula as a step to the variable from a term that is not `unbound`, if it is one."""
    match formula:
        case syntax.Same(left, right):
            return step_to(variable, Related(syntax.Word(syntax.EQUAL), left, right), unbound)
        case Related() | Ternary():
            terms = own_terms(formula)
        case Closure(Related() as step):
            terms = own_terms(step)
        case _:
            return None
    origins = [place for place, term in enumerate(terms) if term not in (variable, *unbound)]
    if variable not in terms or not origins:
        return None
    return RelationStep(formula, terms, origins[0], terms.index(variable))


def implied_step(
    variable: str, formula: Formula, unbound: Collection[str] = ()
) -> RelationStep | None:
    """A step that reaches every object of which the formula can be true."""
    for conjunct in conjuncts_of(formula):
        if isinstance(conjunct, Quantified):
            is_open = conjunct.quantifier == "exists" and conjunct.variable != variable
            inner = *unbound, conjunct.variable
            step = implied_step(variable, conjunct.body, inner) if is_open else None
        else:
            step = step_to(variable, conjunct, unbound)
        if step:
            return step
    return None


def unrelated(variable: str, body: Formula) -> tuple[RelationStep, list[Formula]] | None:
    """The parts of ¬R(x,y) ∧ φ(y), where y is the variable: R(x,y), and φ's conjuncts."""
    conjuncts = list(conjuncts_of(body))
    for each in conjuncts:
        step = step_to(variable, each.operand) if isinstance(each, Not) else None
        if step and len(step.terms) == 2:
            others = [other for other in conjuncts if other != each]
            if all(free_terms(other) <= {variable} for other in others):
                return step, others
    return None


class ChainShape(NamedTuple):
    """φ(x,z) ∧ ψ(z,y) ∧ χ(x,y): x and y, and the conjuncts of each of the three."""

    start: str
    end: str
    first: list[Formula]
    second: list[Formula]
    outside: list[Formula]


def chained(variable: str, body: Formula, outer: Collection[str]) -> ChainShape | None:
    """The parts of a chain through the variable, from one of the `outer` variables to another."""
    conjuncts = list(conjuncts_of(body))
    inside = [each for each in conjuncts if variable in free_terms(each)]
    ends = {term for each in inside for term in free_terms(each) if term in outer} - {variable}
    if len(ends) != 2 or any(ends <= free_terms(each) for each in inside):
        return None
    start, end = sorted(ends)
    first = [each for each in inside if end not in free_terms(each)]
    second = [each for each in inside if end in free_terms(each)]
    return ChainShape(start, end, first, second, [each for each in conjuncts if each not in inside])


class Ranking(NamedTuple):
    """D(y) > D(x) ∧ φ(y), where the `test` is any inequality or the negation of one."""

    test: Formula
    measure: Measure
    favours_greater: bool
    others: list[Formula]


def ranked(variable: str, body: Formula) -> Ranking | None:
    """The parts of a ranking, where y is the variable."""
    conjuncts = list(conjuncts_of(body))
    others = [each for each in conjuncts if free_terms(each) <= {variable}]
    if len(others) != len(conjuncts) - 1:
        return None
    (test,) = (each for each in conjuncts if each not in others)
    match test.operand if isinstance(test, Not) else test:
        case Comparison("<" | "<=" | ">" | ">=" as sign, Measure() as left, Measure() as right):
            if variable in (left.term, right.term):
                is_left = left.term == variable
                is_greater = is_left == sign.startswith(">")
                favours_greater = is_greater != isinstance(test, Not)
                return Ranking(test, left if is_left else right, favours_greater, others)
    return None
