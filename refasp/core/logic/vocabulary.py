"""Holding the words that a logic or `without` uses to those that there are."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.core.logic.forms import Label
from refasp.core.logic.shapes import Part, everything_declared
from refasp.core.logic.syntax import EQUAL, Logic, Parameter, Word
from refasp.support.errors import InputError, suggestion, warn
from refasp.support.names import shown


def removable(logic: Logic) -> list[str]:
    names = list(dict.fromkeys(declaration.name for declaration in logic.declarations))
    has_equal = any(parameter.with_equal for parameter in _parameters(logic))
    return [*names, EQUAL] if has_equal else names


def removed(operators: str | Iterable[str], logic: Logic) -> frozenset[str]:
    """Check a list of operators, or a string of them with commas between."""
    words = operators.split(",") if isinstance(operators, str) else operators
    names, choices = frozenset(word.strip() for word in words) - {""}, removable(logic)
    for name in sorted(names.difference(choices)):
        remedy = suggestion(name, choices, f"choose from {', '.join(choices)}")
        raise InputError(f"{name!r} is not an operator that can be left out", remedy)
    return names


def restricted(logic: Logic, without: frozenset[str]) -> Logic:
    """The logic that `without` leaves, for printing. Each reading leaves things out by itself."""
    kept = [each for each in logic.declarations if each.name not in without]
    hosts = {each.name for each in kept if isinstance(each, syntax.Variadic)}
    kept = [each for each in kept if not isinstance(each, syntax.Mark) or each.host in hosts]
    for index, each in enumerate(kept):
        if EQUAL in without and not isinstance(each, syntax.Variadic):
            parameters = tuple(
                parameter._replace(with_equal=False) for parameter in each.parameters
            )
            kept[index] = replace(each, parameters=parameters)
    return replace(logic, declarations=tuple(kept))


def check_words(logic: Logic, domain: Domain) -> None:
    """Warn of each word of the logic that the domain lacks, and refuse an ambiguous one."""
    parts = (part for each in logic.declarations for part in everything_declared(each))
    for word in lacking_words(parts, domain):
        warn(f"{logic.name} uses {word}, which the domain lacks, so it holds of nothing")
    if any(parameter.with_converse for parameter in _parameters(logic)):
        for name in domain.relations:
            if name.startswith(syntax.CONVERSE):
                cause = f"in {logic.name}, the relation {shown(name)} would be read as a converse"
                raise InputError(
                    cause, f"give it a name that does not begin with {syntax.CONVERSE}"
                )


def lacking_words(parts: Iterable[Part], domain: Domain) -> list[str]:
    """The words in these parts of formulas that the domain lacks. An ambiguous one is an error."""
    return [word for part in dict.fromkeys(_words(parts)) if (word := _if_lacking(part, domain))]


def is_removed(op: str, label: Label, without: frozenset[str]) -> bool:
    """Whether `without` leaves out a node of genx."""
    return op in without or (EQUAL in without and op == "rel" and label == (EQUAL,))


def is_foreign(op: str, label: Label, domain: Domain) -> bool:
    """Whether a node of genx has a property or a relation that the domain does not."""
    if op == "is":
        return label not in domain.properties
    return op == "rel" and label[0] != EQUAL and label[0] not in domain.relations


def _parameters(logic: Logic) -> Iterator[Parameter]:
    for declaration in logic.declarations:
        if not isinstance(declaration, syntax.Variadic):
            yield from declaration.parameters


def _words(parts: Iterable[Part]) -> Iterator[tuple[str | None, ...]]:
    """The domain's own words among the parts, each after its kind."""
    for part in parts:
        match part:
            case syntax.HasProperty(attribute, value):
                yield "property", attribute, value
            case syntax.Related(Word(name)):
                yield "relation", name
            case syntax.Ternary(Word(name)):
                yield "relation of three places", name
            case syntax.Measure(Word(name)):
                yield "measure", name
            case syntax.Agreement(_, Word(name)):
                yield "attribute", name


def _if_lacking(word: tuple[str | None, ...], domain: Domain) -> str | None:
    match word:
        case "property", None, str(value):
            is_there = _has_value(value, domain)
        case "property", attribute, value:
            is_there = (attribute, value) in domain.properties
        case "relation", name:
            is_there = name in domain.relations
        case "attribute", name:
            is_there = any(attribute == name for attribute, _ in domain.properties)
        case "measure", name:
            is_there = name in measures(domain)
        case _:
            is_there = word[1] in domain.ternaries
    spelt = ":".join(shown(each) for each in word[1:] if each is not None)
    return None if is_there else f"the {word[0]} {spelt}"


def _has_value(value: str, domain: Domain) -> bool:
    attributes = sorted(attribute for attribute, each in domain.properties if each == value)
    if len(attributes) > 1:
        choices = " or ".join(f"{shown(each)}:{shown(value)}(x)" for each in attributes)
        cause = f"{shown(value)}(x) is ambiguous, as several attributes have that value"
        raise InputError(cause, f"write {choices}")
    return bool(attributes)


def measures(domain: Domain) -> list[str]:
    """The attributes whose values are all numerals, with at most one for each object."""
    levels: dict[str, dict[str, frozenset[str]]] = defaultdict(dict)
    for (attribute, value), holders in domain.properties.items():
        levels[attribute][value] = holders
    return [
        attribute
        for attribute, held in levels.items()
        if all(re.fullmatch(syntax.NUMERAL, value) for value in held)
        and sum(map(len, held.values())) == len(frozenset().union(*held.values()))
    ]
