"""The value of a form as a formula of multi-modal logic, in negation normal form.

An operator translates by the shape of its set, whatever its name. A truth function of what holds
at x is Boolean, and a quantifier that a relation from x guards is a diamond or a box. Any other
node becomes an opaque atom. What is valid of the translation is then true of the forms, but a
model of it need not be one of theirs.
"""

from __future__ import annotations

from functools import lru_cache

from refasp.core.logic import syntax
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form, Label
from refasp.core.logic.shapes import implied_atoms
from refasp.core.logic.signature import Signature, children_with_sorts, split_label
from refasp.core.logic.syntax import CONVERSE, EQUAL, Declaration, Logic, Mark, Operator, Variadic
from refasp.questions.claims.modal import FALSE, OPAQUE, TRUE, Formula, junction, negation

_JUNCTIONS = {"intersection": "and", "union": "or"}


def translate(form: Form, logic: Logic = GENX) -> Formula:
    return translator(logic).formula(form)


@lru_cache(16)
def translator(logic: Logic) -> Translator:
    return Translator(logic)


class Translator:
    def __init__(self, logic: Logic) -> None:
        self._signature = Signature(logic)
        self._of_subform = lru_cache(2**16)(self._translated)

    def formula(self, form: Form) -> Formula:
        return self._of_subform(form, self._signature.sort_of(form))

    def _translated(self, form: Form, sort: str) -> Formula:
        declaration = self._signature.declaration(sort, form.op)
        assert declaration is not None
        if isinstance(declaration, Mark):  # it adds nothing to its host's value
            return junction(_JUNCTIONS[self._signature.hosts(declaration)[0].operation], [])
        children = [
            (child, each)
            for child, each in children_with_sorts(form, declaration)
            if not _is_own_mark(
                self._signature.declaration(each, child.op, declaration), declaration
            )
        ]
        parts = [self._of_subform(*each) for each in children]
        if isinstance(declaration, Variadic):
            return junction(_JUNCTIONS[declaration.operation], parts)
        value = declaration.value
        try:
            return _Node(declaration, form.label, parts).at(value.variable, value.body)
        except _NotModalError:
            # Children that translate alike have one value, and so then has the node.
            atom = repr((sort, form.op, form.label, parts))
            return Formula("has", (OPAQUE + atom, ""))


def _is_own_mark(child: Declaration | None, parent: Declaration) -> bool:
    return isinstance(child, Mark) and isinstance(parent, Variadic) and child.host == parent.name


class _NotModalError(Exception):
    """The formula can see what modal logic cannot."""


class _Node:
    """One application of an operator, to a label and to arguments that are translated already."""

    def __init__(self, operator: Operator, label: Label, arguments: list[Formula]) -> None:
        self._parameters = {each.name: each for each in operator.parameters}
        self._labels = {each.name: part for each, part in split_label(operator.parameters, label)}
        self._arguments = dict(zip((x.name for x in operator.arguments), arguments, strict=True))

    def at(
        self, variable: str, formula: syntax.Formula, guard: syntax.Formula | None = None
    ) -> Formula:
        """What the formula says of the variable's object, given that the guard holds."""
        match formula:
            case _ if formula == guard:
                return TRUE
            case syntax.Truth(truth):
                return TRUE if truth else FALSE
            case syntax.Member(name, (term,)) if term == variable:
                is_argument = name in self._arguments
                return self._arguments[name] if is_argument else Formula("has", self._labels[name])
            case syntax.HasProperty(attribute, value, term) if term == variable:
                return Formula("has", (attribute, value))
            case syntax.Not(operand):
                return negation(self.at(variable, operand, guard))
            case syntax.Connective(sign, left, right):
                return _connected(sign, *(self.at(variable, side, guard) for side in (left, right)))
            case syntax.Quantified(quantifier, inner, body) if inner != variable:
                if quantifier == "exists":
                    return self._diamond(variable, inner, body)
                return negation(self._diamond(variable, inner, syntax.Not(body)))
        raise _NotModalError

    def _diamond(self, here: str, there: str, body: syntax.Formula) -> Formula:
        for guard in implied_atoms(body, True):
            if isinstance(guard, syntax.Related) and {guard.source, guard.end} == {here, there}:
                name, is_converse = self._relation(guard.relation)
                if name == EQUAL:
                    return self.at(there, body, guard)
                if (guard.source == here) != is_converse:
                    return Formula("some", (name,), (self.at(there, body, guard),))
        raise _NotModalError

    def _relation(self, relation: syntax.Word | syntax.Reference) -> tuple[str, bool]:
        """Its name in the domain, and whether its converse is meant."""
        if isinstance(relation, syntax.Word):
            return relation.name, False
        (label,) = self._labels[relation.name]
        if self._parameters[relation.name].with_converse and label.startswith(CONVERSE):
            return label.removeprefix(CONVERSE), True
        return label, False


def _connected(sign: str, left: Formula, right: Formula) -> Formula:
    match sign:
        case "&":
            return junction("and", [left, right])
        case "|":
            return junction("or", [left, right])
        case "->":
            return junction("or", [negation(left), right])
        case "<->":
            return junction("and", [_connected("->", left, right), _connected("->", right, left)])
    raise AssertionError(f"unknown connective {sign}")
