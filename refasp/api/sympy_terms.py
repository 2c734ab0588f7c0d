"""A form's value as a Boolean expression of sympy.

An operator is unfolded if its set is a truth function of what holds at one point. Any other node
is one symbol, named after the node, so that two nodes with one symbol have one value.
"""

from collections.abc import Mapping
from typing import Any

import sympy

from refasp.core.logic import syntax
from refasp.core.logic.forms import Form, Label
from refasp.core.logic.signature import children_with_sorts, signature_of, split_label
from refasp.core.logic.syntax import EQUAL, Declaration, Formula, Logic, Mark, Operator, Variadic
from refasp.core.notation.words import Words
from refasp.support.names import quoted, shown

_CONNECTIVES = {"&": sympy.And, "|": sympy.Or, "->": sympy.Implies, "<->": sympy.Equivalent}
_OPERATIONS = {"intersection": sympy.And, "union": sympy.Or}


class _NotBooleanError(Exception):
    """The formula looks beyond its own point."""


def boolean_expression(form: Form, logic: Logic) -> Any:
    """The expression in negation normal form."""
    expression = _Translation(logic).expression(form, signature_of(logic).sort_of(form))
    return sympy.to_nnf(expression, simplify=False)


class _Translation:
    def __init__(self, logic: Logic) -> None:
        self._signature = signature_of(logic)
        self._words = Words(None, logic)

    def expression(self, form: Form, sort: str, parent: Declaration | None = None) -> Any:
        declaration = self._signature.declaration(sort, form.op, parent)
        assert declaration is not None
        if isinstance(declaration, Mark):
            # It adds nothing to its host's value.
            host = parent if isinstance(parent, Variadic) else self._signature.hosts(declaration)[0]
            return _OPERATIONS[host.operation]()
        parts = [
            self.expression(*each, declaration) for each in children_with_sorts(form, declaration)
        ]
        if isinstance(declaration, Variadic):
            return _OPERATIONS[declaration.operation](*parts)
        labels = {each.name: part for each, part in split_label(declaration.parameters, form.label)}
        atoms = {each.name: part for each, part in zip(declaration.arguments, parts, strict=True)}
        try:
            return _unfolded(declaration.value.body, declaration.value.variables, atoms, labels)
        except _NotBooleanError:
            return sympy.Symbol(self._name(declaration, form.label, parts))

    def _name(self, operator: Operator, label: Label, parts: list[Any]) -> str:
        name = shown(operator.name)
        if len(self._signature.named[operator.name]) > 1:
            name += f"@{operator.sorts[0]}"
        if name == "rel" and name in self._words.shorthands:
            name = quoted(label[0]) if self._words.is_reserved(label[0]) else shown(label[0])
        elif label:
            name += f"[{', '.join(shown(str(each)) for each in label)}]"
        return f"{name}({', '.join(map(str, parts))})" if parts else name


def _unfolded(
    formula: Formula, point: tuple[str, ...], atoms: Mapping[str, Any], labels: Mapping[str, Label]
) -> Any:
    match formula:
        case syntax.Truth(value):
            return sympy.true if value else sympy.false
        case syntax.Member(name, terms) if terms == point:
            return atoms[name] if name in atoms else _symbol(*labels[name])
        case syntax.HasProperty(str(attribute), value, term) if (term,) == point:
            return _symbol(attribute, value)
        case syntax.Not(operand):
            return sympy.Not(_unfolded(operand, point, atoms, labels))
        case syntax.Connective(sign, left, right):
            sides = (_unfolded(side, point, atoms, labels) for side in (left, right))
            return _CONNECTIVES[sign](*sides)
        case syntax.Quantified(
            "exists",
            y,
            syntax.Connective("&", syntax.Related(syntax.Reference(name), x, end), body),
        ) if labels[name] == (EQUAL,) and (x,) == point and end == y != x:
            return _unfolded(body, (y,), atoms, labels)
    raise _NotBooleanError


def _symbol(attribute: str, value: str) -> Any:
    return sympy.Symbol(f"{shown(attribute)}:{shown(value)}")
