"""Whether two declarations say the same, whatever they call their letters and variables.

A feature that was written for certain operators asks this of a logic. The test is of the syntax,
so it never takes two meanings for one, though it may take one meaning for two.
"""

from collections.abc import Mapping
from dataclasses import is_dataclass

from refasp.core.logic import syntax
from refasp.core.logic.shapes import Binder, bound_variables, own_terms
from refasp.core.logic.syntax import Declaration, Logic, Mark, Operator, Variadic


def value_key(declaration: Declaration) -> object:
    """Equal keys mean the same labels and values. Sorts, conditions and costs may differ."""
    if isinstance(declaration, Variadic):
        return declaration.operation, declaration.arity
    letters = _letters(declaration)
    ranges = tuple(
        each._replace(name="", measure=letters.get(each.measure or ""))
        for each in declaration.parameters
    )
    if isinstance(declaration, Mark):
        return ranges, declaration.host, declaration.arity
    arities = tuple(argument.arity for argument in declaration.arguments)
    return ranges, arities, _nameless(declaration.value, letters, 0)


def condition_key(declaration: Declaration) -> object:
    if isinstance(declaration, Variadic):
        return None
    return _nameless(declaration.condition, _letters(declaration), 0)


def keeps_value(logic: Logic, original: Logic, name: str) -> bool:
    """Whether the logic has this operator of the original, and gives it no other value."""
    own, theirs = (
        {value_key(each) for each in one.declarations if each.name == name}
        for one in (logic, original)
    )
    return bool(own) and own <= theirs


def _letters(declaration: Operator | Mark) -> dict[str, str]:
    names = [parameter.name for parameter in declaration.parameters]
    if isinstance(declaration, Mark):
        names.append(declaration.argument)
    else:
        names += [argument.name for argument in declaration.arguments]
    return {name: f"letter {index}" for index, name in enumerate(names)}


def _nameless(part: object, names: Mapping[str, str], depth: int) -> object:
    """The part as nested tuples, with each letter and variable known only by its position."""
    if isinstance(part, Binder):
        bound = bound_variables(part)
        inner = {**names, **{name: f"variable {depth + n}" for n, name in enumerate(bound)}}
        kind = part.quantifier if isinstance(part, syntax.Quantified) else len(bound)
        return kind, _nameless(part.body, inner, depth + len(bound))
    match part:
        case syntax.Reference(name):
            return names[name]
        case syntax.Member(name):
            fixed: list[object] = [names[name]]
        case syntax.HasProperty(attribute, value):
            fixed = [attribute, value]
        case syntax.Related(word) | syntax.Ternary(word) | syntax.Measure(word):
            fixed = [_nameless(word, names, depth)]
        case syntax.Agreement(sign, word):
            fixed = [sign, _nameless(word, names, depth)]
        case syntax.Same():
            fixed = []
        case _:
            if not is_dataclass(part):
                return part
            return type(part), *(_nameless(each, names, depth) for each in vars(part).values())
    return type(part), *fixed, *(names[term] for term in own_terms(part))
