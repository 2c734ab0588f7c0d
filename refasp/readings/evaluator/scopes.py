"""Moving out of a quantifier whatever does not depend on its variable.

`exists a, b: R(x,a) & R(a,b)` becomes `exists a: R(x,a) & exists b: R(a,b)`. The inner formula
then has fewer free variables, so its truth value can be remembered and used again.
"""

from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import TypeAlias

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Formula

# A formula, with the truth value that it must have.
Demand: TypeAlias = tuple[Formula, bool]

# The connectives whose truth value, if it is the first, fixes those of their two sides.
_DECIDING = {("&", True): (True, True), ("|", False): (False, False), ("->", False): (True, False)}


def demands(formula: Formula, truth: bool) -> Iterator[Demand]:
    """Some demands that are all met exactly if the formula has this truth value."""
    match formula:
        case syntax.Not(operand):
            yield from demands(operand, not truth)
        case syntax.Connective(sign, left, right) if (sign, truth) in _DECIDING:
            for side, its_truth in zip((left, right), _DECIDING[sign, truth], strict=True):
                yield from demands(side, its_truth)
        case syntax.Quantified(quantifier, variable, body) if (quantifier == "exists") == truth:
            inside = []
            for demand in demands(body, truth):
                if variable in free_terms(demand[0]):
                    inside.append(demand)
                else:
                    yield demand
            if inside:  # otherwise any object will do, and no scene is empty
                yield syntax.Quantified("exists", variable, _all_of(inside)), True
        case _:
            yield formula, truth


def free_terms(part: object) -> frozenset[str]:
    match part:
        case syntax.Member(_, terms) | syntax.Ternary(_, terms):
            return frozenset(terms)
        case syntax.HasProperty(term=term) | syntax.Measure(term=term):
            return frozenset([term])
        case syntax.Related(_, x, y) | syntax.Same(x, y) | syntax.Agreement(_, _, x, y):
            return frozenset([x, y])
        case syntax.Quantified(_, variable, body):
            return free_terms(body) - {variable}
        case syntax.Comprehension(variables, body):
            return free_terms(body).difference(variables)
    inner = vars(part).values() if is_dataclass(part) else ()
    return frozenset().union(*map(free_terms, inner))


def _all_of(wanted: list[Demand]) -> Formula:
    if len(wanted) > 1:
        half = len(wanted) // 2
        return syntax.Connective("&", _all_of(wanted[:half]), _all_of(wanted[half:]))
    ((formula, truth),) = wanted
    return formula if truth else syntax.Not(formula)
