"""The words that some statements depend on, which are all that a countermodel needs."""

import re
from collections.abc import Iterable, Sequence

from refasp.core.domain.scene import Property, sorted_names, sorted_pairs
from refasp.core.logic import syntax
from refasp.core.logic.forms import Label
from refasp.core.logic.shapes import everything_in
from refasp.core.logic.signature import signature_of, split_label
from refasp.core.logic.syntax import CONVERSE, EQUAL, NUMERAL, Operator, Parameter, Variadic
from refasp.questions.claims.sentences import SceneWord
from refasp.questions.claims.statements import (
    AnyNumber,
    Inclusion,
    Judgement,
    Side,
    Statement,
    sides_of,
)
from refasp.support.errors import InputError
from refasp.support.names import shown


class Mentions:
    """The words come from formulas, from the labels of forms, and from their operators.

    `attributes` are those on which two objects are compared, and `levels` the values of measures
    that stand as labels. `synonyms` has the property that an operator's bare value stands for,
    where that is not the bare word's own. A word that is used in two ways is an InputError.
    """

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.properties: set[Property] = set()
        self.relations: set[str] = set()
        self.ternaries: set[str] = set()
        self.measures: set[str] = set()
        self.attributes: set[str] = set()
        self.levels: set[Property] = set()
        self.objects: set[str] = set()
        self.synonyms: dict[Property, Property] = {}
        self._bare_values: set[str] = set()
        self._labels_in_order: list[str] = []
        for statement in statements:
            for side in sides_of(statement):
                self._add_form(side)
            if not isinstance(statement, Inclusion | Judgement):
                self._add_formula(statement)
                self.properties |= _bare_words(statement)
        for value in sorted_names(self._bare_values):
            self._resolve(value)
        self._check_relations()
        self._check_measures()

    def words(self) -> list[SceneWord]:
        """What a scene must settle, in a fixed order with the properties first."""
        names = (
            ("measured", self.measures, 1),
            ("relation", self.relations, 2),
            ("sharing", self.attributes, 2),
            ("relation", self.ternaries, 3),
        )
        words = [SceneWord("property", key, 1) for key in sorted_pairs(self.properties)]
        for kind, each, arity in names:
            words += (SceneWord(kind, (name,), arity) for name in sorted_names(each))  # type: ignore[arg-type]
        return words

    def values_of(self, attribute: str) -> list[Property]:
        return sorted_pairs(key for key in self.properties if key[0] == attribute)

    def _add_form(self, side: Side) -> None:
        for node, _, declaration in signature_of(side.logic).walk(side.form, side.sort):
            if not isinstance(declaration, Variadic):
                self._add_label(declaration.parameters, node.label)
                self._add_formula(declaration.condition)
            if isinstance(declaration, Operator):
                self._add_formula(declaration.value.body)

    def _add_label(self, parameters: Sequence[Parameter], label: Label) -> None:
        parts = dict(split_label(parameters, label))
        chosen = {parameter.name: part[0] for parameter, part in parts.items()}
        by_kind = {
            "ternary": self.ternaries,
            "measure": self.measures,
            "attribute": self.attributes,
            "object": self.objects,
        }
        for parameter, part in parts.items():
            name = part[0]
            if parameter.kind in ("property", "category"):
                self.properties.add((name, part[1]))
                self._labels_in_order.append(name)
            elif parameter.kind == "level" and not isinstance(name, AnyNumber):
                self.levels.add((chosen[str(parameter.measure)], name))
            elif parameter.kind == "relation":
                self.relations.add(name.removeprefix(CONVERSE) if parameter.with_converse else name)
            elif parameter.kind in by_kind:
                by_kind[parameter.kind].add(name)
        self.relations.discard(EQUAL)

    def _add_formula(self, formula: syntax.Formula) -> None:
        for part in everything_in(formula):
            match part.step if isinstance(part, syntax.Closure) else part:
                case syntax.HasProperty(None, value):
                    self._bare_values.add(value)
                case syntax.HasProperty(str(attribute), value):
                    self.properties.add((attribute, value))
                case syntax.Related(syntax.Word(name)) if name != EQUAL:
                    self.relations.add(name)
                case syntax.Ternary(syntax.Word(name)):
                    self.ternaries.add(name)
                case syntax.Measure(syntax.Word(name)):
                    self.measures.add(name)
                case syntax.Agreement(_, syntax.Word(name)):
                    self.attributes.add(name)

    def _resolve(self, value: str) -> None:
        """In a scene, a formula's bare value is the one property that has it."""
        meanings = sorted_pairs(key for key in self.properties | self.levels if key[1] == value)
        if len(meanings) > 1:
            choices = " and ".join(map(_written, meanings))
            cause = f"{shown(value)}(x) is ambiguous, as the claim has both {choices}"
            raise InputError(cause, "write the property in one way throughout")
        self.properties |= {(value, value), *meanings}
        if meanings and meanings[0] != (value, value):
            self.synonyms[value, value] = meanings[0]

    def _check_relations(self) -> None:
        for name in sorted_names(self.relations & self.ternaries):
            cause = f"{shown(name)} is used as a relation of both two and three places"
            raise InputError(cause, "give one of them another name")
        bare = {value for attribute, value in self.properties if attribute == value}
        clashes = bare & (self.relations | self.ternaries)
        # The example must run the way that the user's inclusion does.
        ordered = dict.fromkeys([*self._labels_in_order, *sorted_names(clashes)])
        if both := [name for name in ordered if name in clashes]:
            first, second = shown(both[0]), shown(both[1]) if both[1:] else "other"
            example = f"forall x, y: {first}(x,y) -> {second}(x,y)"
            cause = f"{first} is used both as a property and as a relation"
            raise InputError(cause, f"to say something of relations, write a formula: {example}")

    def _check_measures(self) -> None:
        for attribute, value in sorted_pairs(self.properties | self.levels):
            if attribute in self.measures and not re.fullmatch(NUMERAL, value):
                written = _written((attribute, value))
                cause = f"{shown(attribute)} is used as a measure, and {written} is no number"
                raise InputError(cause, "give the measure or the property another name")


def _bare_words(formula: syntax.Formula) -> set[Property]:
    atoms = (part for part in everything_in(formula) if isinstance(part, syntax.HasProperty))
    return {(atom.value, atom.value) for atom in atoms if atom.attribute is None}


def _written(property_: Property) -> str:
    return ":".join(map(shown, dict.fromkeys(property_)))
