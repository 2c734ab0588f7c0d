"""Whether what was learned in one logic carries over to another."""

from collections.abc import Collection
from dataclasses import replace

from refasp.core.logic.likeness import keeps_value
from refasp.core.logic.syntax import Declaration, Logic, Parameter, Variadic


def lost_operator(logic: Logic, original: Logic, unused: Collection[str] = ()) -> str | None:
    """How the logic fails to keep an operator of the original, or None if it keeps them all.

    An operator is kept if it has the same name and the same value. Its condition, its cost and the
    ranges of its parameters may differ, so a form of the original need not be one of the logic.
    """
    own, theirs = _with_plain_ranges(logic), _with_plain_ranges(original)
    for name in dict.fromkeys(each.name for each in original.declarations):
        if name in unused or keeps_value(own, theirs, name):
            continue
        if any(each.name == name for each in logic.declarations):
            return f"{logic.name} gives the operator `{name}` another meaning"
        return f"{logic.name} lacks the operator `{name}`"
    return None


def _with_plain_ranges(logic: Logic) -> Logic:
    def plain(declaration: Declaration) -> Declaration:
        if isinstance(declaration, Variadic):
            return declaration
        return replace(declaration, parameters=tuple(map(_plain_range, declaration.parameters)))

    return replace(logic, declarations=tuple(map(plain, logic.declarations)))


def _plain_range(parameter: Parameter) -> Parameter:
    kind = "property" if parameter.kind == "category" else parameter.kind
    return Parameter(parameter.name, kind, measure=parameter.measure)
