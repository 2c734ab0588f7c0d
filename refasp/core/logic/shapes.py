"""Walks over a formula, and the shapes that tell the engines what shortcuts are safe.

The evaluator, the counter and the checker do not use this module.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias, assert_never

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Comprehension, Declaration, Formula, Number

Part: TypeAlias = Formula | Number | Comprehension
Binder: TypeAlias = syntax.Quantified | Comprehension

# The connectives whose truth value, if it is this one, fixes those of their two sides.
DECIDING = {("&", True): (True, True), ("|", False): (False, False), ("->", False): (True, False)}


def parts(part: Part) -> tuple[Part, ...]:
    match part:
        case syntax.Not(inner) | syntax.Quantified(body=inner) | Comprehension(body=inner):
            return (inner,)
        case syntax.Count(counted):
            return (counted,)
        case syntax.Closure(step):
            return (step,)
        case syntax.Remainder(dividend, modulus):
            return dividend, modulus
        case syntax.Connective() | syntax.Comparison() | syntax.Arithmetic():
            return part.left, part.right
        case syntax.Truth() | syntax.Member() | syntax.HasProperty() | syntax.Same():
            return ()
        case syntax.Related() | syntax.Ternary() | syntax.Agreement():
            return ()
        case syntax.Numeral() | syntax.Reference() | syntax.Size() | syntax.Measure():
            return ()
    assert_never(part)


def everything_in(part: Part) -> Iterator[Part]:
    yield part
    for inner in parts(part):
        yield from everything_in(inner)


def everything_declared(declaration: Declaration) -> Iterator[Part]:
    """Every part of a declaration's set and of its condition."""
    if isinstance(declaration, syntax.Operator):
        yield from everything_in(declaration.value)
    if not isinstance(declaration, syntax.Variadic):
        yield from everything_in(declaration.condition)


def bound_variables(binder: Binder) -> tuple[str, ...]:
    return binder.variables if isinstance(binder, Comprehension) else (binder.variable,)


def own_terms(part: Part) -> tuple[str, ...]:
    """The terms that stand in it directly, in order."""
    match part:
        case syntax.Member(_, terms) | syntax.Ternary(_, terms):
            return terms
        case syntax.HasProperty() | syntax.Measure():
            return (part.term,)
        case syntax.Related(_, x, y) | syntax.Same(x, y) | syntax.Agreement(_, _, x, y):
            return x, y
    return ()


def free_terms(part: Part) -> frozenset[str]:
    """Its free variables, and the `object` parameters that it uses."""
    if isinstance(part, Binder):
        return free_terms(part.body).difference(bound_variables(part))
    return frozenset(own_terms(part)).union(*map(free_terms, parts(part)))


@lru_cache(2**12)
def free_names(part: Part) -> frozenset[str]:
    """Its free variables, and all the parameters and arguments that it uses."""
    inner = list(everything_in(part))
    inner += [field for each in inner for field in vars(each).values()]
    letters = (each.name for each in inner if isinstance(each, syntax.Member | syntax.Reference))
    return free_terms(part).union(letters)


def is_pointwise(value: Comprehension) -> bool:
    """Whether a point's membership depends on the arguments at that point alone."""
    return not any(
        isinstance(part, syntax.Quantified | syntax.Count | syntax.Closure)
        or (isinstance(part, syntax.Member) and part.terms != value.variables)
        for part in everything_in(value.body)
    )


def conjuncts(formula: Formula, truth: bool) -> Iterator[tuple[Formula, bool]]:
    """The formula has this truth value exactly when each of these has its own."""
    match formula:
        case syntax.Not(operand):
            yield from conjuncts(operand, not truth)
        case syntax.Connective(sign, left, right) if (sign, truth) in DECIDING:
            for side, its_truth in zip((left, right), DECIDING[sign, truth], strict=True):
                yield from conjuncts(side, its_truth)
        case _:
            yield formula, truth


def implied_atoms(formula: Formula, truth: bool) -> Iterator[Formula]:
    """Some atoms that are true whenever the formula has this truth value."""
    kinds = (syntax.Member, syntax.Related, syntax.Same)
    return (x for x, is_true in conjuncts(formula, truth) if is_true and isinstance(x, kinds))
