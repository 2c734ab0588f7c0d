"""Simulation: what bounds a logic with no negation.

An object y simulates x if it has x's properties, and each successor of x is simulated by one of
y's. A formula that is built from atoms, ∧, ∨ and ∃ along a relation then holds of y if it holds
of x. If every operator's set is such a formula, so does every form, by induction. Conditions and
marks only take forms away.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_

from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.core.logic.shapes import DECIDING, free_terms
from refasp.core.logic.syntax import Formula, Logic, Mark, Operator, Variadic
from refasp.core.problem import Problem
from refasp.questions.classes.partition import measures
from refasp.questions.classes.sight import Sight, View, sight_of


def simulated_pair(domain: Domain, without: frozenset[str], logic: Logic) -> tuple[str, str] | None:
    """A member of the target and a distractor that simulates it, if the logic preserves that."""
    operators = (x for x in logic.declarations if isinstance(x, Operator) and x.name not in without)
    if not all(_is_preserved(x.value.body, x.value.variable, True) for x in operators):
        return None
    above = _simulation(domain, sight_of(Problem(domain, logic, without)))
    kept = domain.target | domain.unlabelled
    distractors = sum(1 << place for place, name in enumerate(domain.objects) if name not in kept)
    for name, simulators in zip(domain.objects, above, strict=True):
        if name in domain.target and simulators & distractors:
            return name, domain.objects[next(_places(simulators & distractors))]
    return None


def is_conjunctive(without: frozenset[str], logic: Logic) -> bool:
    """Whether every operator's set is built from atoms, ∧ and ∃ along a relation, with no ∨."""
    for each in logic.declarations:
        if each.name in without or isinstance(each, Mark):
            continue
        if isinstance(each, Variadic):
            if each.operation == "union":
                return False
            continue
        body, variable = each.value.body, each.value.variable
        if _has_choice(body, True) or not _is_preserved(body, variable, True):
            return False
    return True


def _has_choice(formula: Formula, truth: bool) -> bool:
    for part, wanted in _conjuncts(formula, truth):
        if isinstance(part, syntax.Connective):
            return True
        if isinstance(part, syntax.Quantified) and _has_choice(part.body, wanted):
            return True
    return False


def _is_preserved(formula: Formula, variable: str, truth: bool) -> bool:
    """Whether the formula keeps this truth value when the variable moves to a simulator."""
    if variable not in free_terms(formula):
        return True
    match formula:
        case syntax.Member() | syntax.HasProperty():
            return truth
        case syntax.Not(operand):
            return _is_preserved(operand, variable, not truth)
        case syntax.Connective("&" | "|" | "->" as sign, left, right):
            left_truth = not truth if sign == "->" else truth
            return _is_preserved(left, variable, left_truth) and _is_preserved(
                right, variable, truth
            )
        case syntax.Quantified(quantifier, other, body) if (quantifier == "exists") == truth:
            return _is_step(list(_conjuncts(body, truth)), variable, other)
    return False


def _is_step(conjuncts: list[tuple[Formula, bool]], variable: str, other: str) -> bool:
    """One relation joins the two variables, and all else is about one of them and is preserved."""
    joining = [each for each in conjuncts if free_terms(each[0]) >= {variable, other}]
    if len(joining) != 1 or not (isinstance(joining[0][0], syntax.Related) and joining[0][1]):
        return False
    rest = [each for each in conjuncts if each not in joining]
    return all(_is_preserved(x, name, truth) for x, truth in rest for name in (variable, other))


def _conjuncts(formula: Formula, truth: bool) -> Iterator[tuple[Formula, bool]]:
    if isinstance(formula, syntax.Not):
        yield from _conjuncts(formula.operand, not truth)
    elif isinstance(formula, syntax.Connective) and (formula.sign, truth) in DECIDING:
        left, right = DECIDING[formula.sign, truth]
        yield from (*_conjuncts(formula.left, left), *_conjuncts(formula.right, right))
    else:
        yield formula, truth


def _simulation(domain: Domain, sight: Sight) -> list[int]:
    """For each object, those that simulate it, as a mask over the objects."""
    numbers = {name: place for place, name in enumerate(domain.objects)}
    above = [(1 << len(numbers)) - 1] * len(numbers)
    for holders in seen_properties(domain, sight):
        mask = sum(1 << numbers[name] for name in holders)
        for name in holders:
            above[numbers[name]] &= mask
    views = [Predecessors(domain, numbers, view) for view in sight.views]
    changed = set(numbers.values())
    while changed:
        end = changed.pop()
        for view in views:
            for source in view.sources[end]:
                if (narrowed := above[source] & view.of(above[end])) != above[source]:
                    above[source] = narrowed
                    changed.add(source)
    return above


def seen_properties(domain: Domain, sight: Sight) -> Iterator[frozenset[str]]:
    """The holders of each property that a form can mention."""
    measured = measures(domain)
    for key, holders in domain.properties.items():
        is_seen = sight.sees_measures if key[0] in measured else sight.sees_categories
        if is_seen or key in sight.properties:
            yield holders


class Predecessors:
    """`of` takes a mask of objects to the mask of those that see one of them."""

    def __init__(self, domain: Domain, numbers: dict[str, int], view: View) -> None:
        self.sources: list[list[int]] = [[] for _ in numbers]
        for pair in domain.relations[view.relation]:
            source, end = pair if view.is_forward else reversed(pair)
            self.sources[numbers[end]].append(numbers[source])
        masks = [sum(1 << source for source in sources) for sources in self.sources]
        self.of = lru_cache(2**12)(lambda ends: reduce(or_, (masks[x] for x in _places(ends)), 0))


def _places(mask: int) -> Iterator[int]:
    return (place for place, digit in enumerate(reversed(f"{mask:b}")) if digit == "1")
