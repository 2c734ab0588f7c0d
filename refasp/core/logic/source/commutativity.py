"""Whether an operator may be declared `commutative`."""

from refasp.core.logic import syntax
from refasp.core.logic.source.printing import formula_text
from refasp.core.logic.syntax import Operator


def why_not_commutative(operator: Operator) -> str | None:
    if len(operator.arguments) != 2 or operator.arguments[0].sort != operator.arguments[1].sort:
        return "it does not have two arguments of one sort"
    if operator.arguments[0].arity != len(operator.value.variables):
        return "its arguments do not hold the same kind of value as its result"
    if operator.condition != syntax.Truth(True):
        return "it has a condition"
    first, second = (
        syntax.Member(each.name, operator.value.variables) for each in operator.arguments
    )
    only_first = _truth(operator.value.body, {first: True, second: False})
    only_second = _truth(operator.value.body, {first: False, second: True})
    if only_first is None:
        return (
            f"its set is not a truth function of {formula_text(first)} and {formula_text(second)}"
        )
    if only_first != only_second:
        return f"its set changes when {first.name} and {second.name} are swapped"
    return None


def _truth(formula: syntax.Formula, atoms: dict[syntax.Member, bool]) -> bool | None:
    """None if the formula is anything but a truth function of these atoms."""
    match formula:
        case syntax.Truth(value):
            return value
        case syntax.Member():
            return atoms.get(formula)
        case syntax.Not(operand):
            truth = _truth(operand, atoms)
            return None if truth is None else not truth
        case syntax.Connective(sign, left, right):
            a, b = _truth(left, atoms), _truth(right, atoms)
            if a is None or b is None:
                return None
            return {"&": a and b, "|": a or b, "->": not a or b, "<->": a == b}[sign]
    return None
