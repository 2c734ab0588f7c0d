"""A lower bound on the complexity of a referring form, from the leaves that it must have.

A property is *needed* if, were nothing to have it, no form would tell some member of the target
from some distractor. A form that does not mention the property has the same value either way, so
every referring form has a leaf for it. Those leaves must be joined, at a cost. And if the property
is held only some steps away from the two, the form must also take that many steps.

The bound is for logics that see properties only in leaves, one to a leaf. For any other it is 1.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil

from refasp.core.domain.scene import Domain, Point, Property
from refasp.core.logic import syntax
from refasp.core.logic.shapes import Part, everything_declared, parts
from refasp.core.logic.syntax import NUMERAL, Comprehension, Declaration, Not, Operator, Variadic
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.questions.shortest.naming import Obstacle, twins
from refasp.readings.values.shapes import implied_step
from refasp.support.jobs import check_clock

# The wide engine's units of work that finding the classes takes, for each fact of the domain.
_WORK_PER_FACT = 100


def bounding_work(domain: Domain) -> int:
    """The most that `least_complexity` takes: it finds the classes twice for each property."""
    extensions = (*domain.properties.values(), *domain.relations.values())
    facts = len(domain.objects) + sum(map(len, extensions))
    return 2 * len(domain.properties) * facts * _WORK_PER_FACT


def least_complexity(problem: Problem) -> int:
    """No form of a lower complexity refers."""
    kept = [each for each in problem.logic.declarations if each.name not in problem.without]
    if not all(map(_sees_properties_only_as_leaf, kept)):
        return 1
    # To empty a numeral could turn its attribute into a measure, and change what a label means.
    words = [each for each in problem.domain.properties if not re.fullmatch(NUMERAL, each[1])]
    needed = dict(_needed(problem, words))
    leaves = [x.cost for x in kept if isinstance(x, Operator) and not x.arguments]
    if not needed or not leaves:
        return 1
    joining = min((x for each in kept if (x := _joining_cost(each)) is not None), default=0)
    bound = len(needed) * min(leaves) + (len(needed) - 1) * Fraction(joining)
    if set(problem.logic.arities.values()) == {1}:
        steps = max(_distance(problem.domain, *each) for each in needed.items())
        bound += steps * _step_cost(kept, min(leaves), joining)
    return ceil(bound)


def _sees_properties_only_as_leaf(declaration: Declaration) -> bool:
    if isinstance(declaration, Variadic):
        return True
    direct = syntax.HasProperty | syntax.Agreement
    if any(isinstance(each, direct) for each in everything_declared(declaration)):
        return False
    is_leaf = isinstance(declaration, Operator) and not declaration.arguments
    return sum(x.kind in ("property", "category") for x in declaration.parameters) <= is_leaf


def _needed(problem: Problem, words: Sequence[Property]) -> Iterator[tuple[Property, Obstacle]]:
    """If none of them is missed when all are emptied together, none is needed."""
    check_clock()
    properties = {**problem.domain.properties, **dict.fromkeys(words, frozenset[str]())}
    emptied = replace(problem, domain=replace(problem.domain, properties=properties))
    arity = problem.domain.target_arity
    if not words or not (pair := twins(emptied, {arity: classes(emptied, arity)})):
        return
    if len(words) == 1:
        yield words[0], pair
    else:
        yield from _needed(problem, words[: len(words) // 2])
        yield from _needed(problem, words[len(words) // 2 :])


def _joining_cost(declaration: Declaration) -> Fraction | None:
    """The least that a node costs for each child but the first. None if it has no second."""
    if isinstance(declaration, Variadic):
        return Fraction(declaration.cost if declaration.is_cost_each else 0)
    if isinstance(declaration, Operator) and len(declaration.arguments) > 1:
        return Fraction(declaration.cost, len(declaration.arguments) - 1)
    return None


def _step_cost(declarations: Sequence[Declaration], leaf: int, joining: Fraction | int) -> Fraction:
    """The least that a step along a relation costs, beyond what leaves and joining have paid."""
    costs = []
    for each in (x for x in declarations if isinstance(x, Operator)):
        reach = _reach(each.value.body)
        if reach is None or any(parameter.kind == "object" for parameter in each.parameters):
            return Fraction(0)
        if reach:
            paid = joining * (len(each.arguments) - 1) if each.arguments else leaf
            costs.append(Fraction(each.cost - paid) / reach)
    return min(costs, default=Fraction(0))


def _reach(part: Part) -> int | None:
    """How many steps along relations a formula looks. None if it may look anywhere."""
    inner = [_reach(each) for each in parts(part)]
    reaches = [each for each in inner if each is not None]
    if len(reaches) < len(inner):
        return None
    match part:
        case syntax.Quantified(quantifier, variable, body):
            step = implied_step(variable, body if quantifier == "exists" else Not(body))
        case Comprehension((variable,), body):
            step = implied_step(variable, body)
        case Comprehension():
            return None
        case _:
            return max(reaches, default=0)
    return 1 + max(reaches) if step and isinstance(step.atom, syntax.Related) else None


def _distance(domain: Domain, word: Property, pair: Obstacle) -> int:
    """The fewest steps, in either direction, from one of the pair to what has the property."""
    neighbours = defaultdict(set)
    for source, end in (each for pairs in domain.relations.values() for each in pairs):
        neighbours[source].add(end)
        neighbours[end].add(source)
    frontier: set[Point] = {pair.inside, pair.outside}
    reached = frontier
    steps = 0
    while frontier and frontier.isdisjoint(domain.properties[word]):
        frontier = {end for each in frontier for end in neighbours[each]} - reached
        reached, steps = reached | frontier, steps + 1
    return steps
