"""Which labels lie outside the ranges of their parameters, and what to say of them."""

from functools import cached_property
from typing import assert_never

from refasp.core.domain.scene import Domain, name_within
from refasp.core.logic.forms import Label
from refasp.core.logic.signature import parameters_of, split_label
from refasp.core.logic.syntax import CONVERSE, EQUAL, Declaration, Parameter
from refasp.core.logic.vocabulary import measures
from refasp.support.errors import nearest
from refasp.support.names import shown


class Ranges:
    """What each kind of parameter ranges over in a domain."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain

    def foreign(self, declaration: Declaration, label: Label) -> list[tuple[Parameter, Label]]:
        """The parts of the label that lie outside the ranges of their parameters."""
        parts = list(split_label(parameters_of(declaration), label))
        chosen = {parameter.name: part[0] for parameter, part in parts}
        return [(each, part) for each, part in parts if not self._has(each, part, chosen)]

    def _has(self, parameter: Parameter, part: Label, chosen: dict[str, str]) -> bool:
        name, domain = part[0], self.domain
        match parameter.kind:
            case "property":
                return part in domain.properties
            case "category":
                return part in domain.properties and name not in self._measures
            case "relation":
                forward = name.removeprefix(CONVERSE) if parameter.with_converse else name
                return parameter.with_equal if name == EQUAL else forward in domain.relations
            case "ternary":
                return name in domain.ternaries
            case "attribute":
                return name in self._attributes
            case "measure":
                return name in self._measures
            case "level":
                return (chosen[str(parameter.measure)], name) in domain.properties
            case "object":
                return all(name in names for names in self._scenes)
            case "integer":
                high = max(map(len, self._scenes)) if parameter.high is None else parameter.high
                return type(name) is int and parameter.low <= name <= high
        assert_never(parameter.kind)

    @cached_property
    def _attributes(self) -> set[str]:
        return {attribute for attribute, _ in self.domain.properties}

    @cached_property
    def _measures(self) -> set[str]:
        return set(measures(self.domain))

    @cached_property
    def _scenes(self) -> list[set[str]]:
        """The names that each scene has for its objects."""
        scenes = self.domain.scenes.items()
        names = [{name_within(scene, name) for name in objects} for scene, objects in scenes]
        return names or [set(self.domain.objects)]


def is_unknown(parameter: Parameter, part: Label, domain: Domain) -> bool:
    """Whether it is a property or a relation that the domain lacks, and so holds of nothing."""
    if parameter.kind == "relation":
        return part[0] != EQUAL and part[0].removeprefix(CONVERSE) not in domain.relations
    if parameter.kind == "ternary":
        return part[0] not in domain.ternaries
    return parameter.kind in ("property", "category") and part not in domain.properties


def unknown_word(parameter: Parameter, part: Label, domain: Domain) -> str:
    word = ":".join(map(shown, part))
    relations = {"relation": domain.relations, "ternary": domain.ternaries}.get(parameter.kind)
    known = domain.properties if relations is None else [(name,) for name in relations]
    meant = nearest(word, (":".join(map(shown, label)) for label in known), cutoff=0.85)
    hint = f"; did you mean {meant}?" if meant else ""
    return f"{word} is outside the domain's vocabulary, so it holds of nothing{hint}"


def out_of_range(declaration: Declaration, parameter: Parameter, part: Label) -> str:
    word = ":".join(str(name) if isinstance(name, int) else shown(name) for name in part)
    return f"{word} is outside the range of `{declaration.name}`, which takes {_range(parameter)}"


def _range(parameter: Parameter) -> str:
    match parameter.kind:
        case "property":
            return "a property of the domain"
        case "category":
            return "a property whose attribute is not a measure"
        case "relation":
            converse = " or its converse" if parameter.with_converse else ""
            identity = ", or equal" if parameter.with_equal else ""
            return f"a relation of the domain{converse}{identity}"
        case "ternary":
            return "a relation of three places"
        case "attribute":
            return "an attribute of the domain"
        case "measure":
            return "a measure of the domain"
        case "level":
            return "a value of its measure, as the domain spells it"
        case "object":
            return "an object that every scene of the domain has"
        case "integer":
            high = "the number of objects" if parameter.high is None else parameter.high
            return f"an integer from {parameter.low} to {high}"
    assert_never(parameter.kind)
