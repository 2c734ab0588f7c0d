"""What can be read off the shape of a formula, with no domain at hand."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import lru_cache
from typing import NamedTuple

from refasp.core.logic import syntax
from refasp.core.logic.shapes import free_terms
from refasp.core.logic.syntax import (
    Comparison,
    Comprehension,
    Connective,
    Formula,
    Measure,
    Not,
    Related,
)


@lru_cache(2**10)
def free_names(node: object) -> frozenset[str]:
    """The variables, parameters and arguments that a formula, a number or a set depends on."""
    names = frozenset(_own_names(node)).union(*map(free_names, _parts(node)))
    return names - {node.variable} if isinstance(node, syntax.Quantified | Comprehension) else names


def uses(node: object, variable: str) -> Iterator[object]:
    """The atoms and measures in which the variable is free."""
    if variable in _own_names(node):
        yield node
    elif variable in free_names(node):
        for part in _parts(node):
            yield from uses(part, variable)


def names_under_binders(node: object) -> frozenset[str]:
    """Those that occur inside a quantifier or a count."""
    if isinstance(node, syntax.Quantified | Comprehension):
        return free_names(node)
    return frozenset().union(*map(names_under_binders, _parts(node)))


def conjuncts_of(formula: Formula) -> Iterator[Formula]:
    match formula:
        case Connective("&", left, right):
            parts = [left, right]
        case Not(Connective("|", left, right)):
            parts = [Not(left), Not(right)]
        case Not(Connective("->", left, right)):
            parts = [left, Not(right)]
        case Not(Not(operand)):
            parts = [operand]
        case _:
            yield formula
            return
    for part in parts:
        yield from conjuncts_of(part)


def step_to(variable: str, formula: Formula) -> Related | None:
    """The formula as a relation between the variable and another term, if it is one."""
    if isinstance(formula, syntax.Same):
        formula = Related(syntax.Word(syntax.EQUAL), formula.left, formula.right)
    if isinstance(formula, Related) and (formula.source == variable) != (formula.end == variable):
        return formula
    return None


def unrelated(members: Comprehension) -> tuple[Related, list[Formula]] | None:
    """The parts of { y | ¬R(x,y) ∧ φ(y) }, if that is its shape: R(x,y), and φ's conjuncts."""
    conjuncts = list(conjuncts_of(members.body))
    for each in conjuncts:
        if isinstance(each, Not) and (step := step_to(members.variable, each.operand)):
            others = [other for other in conjuncts if other != each]
            if all(free_terms(other) <= {members.variable} for other in others):
                return step, others
    return None


class Ranking(NamedTuple):
    """{ y | D(y) > D(x) ∧ φ(y) }, where the `test` is any inequality or the negation of one."""

    test: Formula
    measure: Measure
    favours_greater: bool
    others: list[Formula]


def ranked(members: Comprehension) -> Ranking | None:
    """Its parts, if the set has that shape."""
    variable, conjuncts = members.variable, list(conjuncts_of(members.body))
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


def _parts(node: object) -> list[object]:
    return [part for part in vars(node).values() if is_dataclass(part)]


def _own_names(node: object) -> tuple[str, ...]:
    match node:
        case syntax.Member(name, (term,)):
            return name, term
        case syntax.HasProperty(term=term) | syntax.Measure(term=term):
            return (term,)
        case Related(_, left, right) | syntax.Same(left, right):
            return left, right
        case syntax.Reference(name):
            return (name,)
    return ()
