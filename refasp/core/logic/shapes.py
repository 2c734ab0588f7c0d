"""The shapes of a logic's formulas, which tell the engines what shortcuts are safe.

The evaluator and the counter do not use this module.
"""

from collections.abc import Iterator
from typing import TypeAlias, assert_never

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Comprehension, Formula, Number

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
        case syntax.Connective() | syntax.Comparison() | syntax.Arithmetic():
            return part.left, part.right
        case syntax.Truth() | syntax.Member() | syntax.HasProperty() | syntax.Related():
            return ()
        case syntax.Same() | syntax.Numeral() | syntax.Reference() | syntax.Size():
            return ()
        case syntax.Measure():
            return ()
    assert_never(part)


def everything_in(part: Part) -> Iterator[Part]:
    yield part
    for inner in parts(part):
        yield from everything_in(inner)


def free_terms(part: Part) -> frozenset[str]:
    """Its free variables, and the `object` parameters that it uses."""
    match part:
        case syntax.Member() | syntax.HasProperty() | syntax.Measure():
            return frozenset([part.term])
        case syntax.Related(_, first, second) | syntax.Same(first, second):
            return frozenset([first, second])
        case syntax.Quantified() | Comprehension():
            return free_terms(part.body) - {part.variable}
    return frozenset().union(*map(free_terms, parts(part)))


def is_pointwise(value: Comprehension) -> bool:
    """Whether an object's membership depends on the arguments at that object alone."""
    return not any(
        isinstance(part, syntax.Quantified | syntax.Count)
        or (isinstance(part, syntax.Member) and part.term != value.variable)
        for part in everything_in(value.body)
    )


def implied_atoms(formula: Formula, truth: bool) -> Iterator[Formula]:
    """Some atoms that are true whenever the formula has this truth value."""
    match formula:
        case syntax.Not(operand):
            yield from implied_atoms(operand, not truth)
        case syntax.Connective(sign, left, right) if (sign, truth) in DECIDING:
            for side, its_truth in zip((left, right), DECIDING[sign, truth], strict=True):
                yield from implied_atoms(side, its_truth)
        case syntax.Member() | syntax.Related() | syntax.Same() if truth:
            yield formula
