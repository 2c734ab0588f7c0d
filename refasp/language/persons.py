"""Which objects of a domain are persons, who take "who", and which pronoun each noun has."""

from typing import Literal, TypeAlias

from refasp.domain.scene import Domain, Property
from refasp.language.glossary import Glossary
from refasp.language.words import LISTS, is_person, last_word, spelt

Pronoun: TypeAlias = Literal["it", "he", "she", "they"]

_DECLARED: dict[str, Pronoun] = {"no": "it", "yes": "they", "male": "he", "female": "she"}


def pronoun(property_: Property, noun: str | None, glossary: Glossary) -> Pronoun:
    """The pronoun for what has this property, whose noun may be given."""
    attribute, value = property_
    if declared := glossary.first(value, "person") or glossary.first(attribute, "person"):
        return _DECLARED[declared]
    if noun is None:
        return "it"
    word = last_word(noun).lower()
    if word in LISTS["persons"]["male"]:
        return "he"
    if word in LISTS["persons"]["female"]:
        return "she"
    has_job = spelt(attribute).lower() in LISTS["job_attributes"]
    return "they" if has_job or is_person(word) else "it"


def covering(domain: Domain, properties: list[Property]) -> list[Property]:
    """A few of these properties that between them hold of all that any does."""
    chosen: list[Property] = []
    covered: frozenset[str] = frozenset()
    for each in sorted(properties, key=lambda each: -len(domain.properties[each])):
        if not domain.properties[each] <= covered:
            chosen.append(each)
            covered |= domain.properties[each]
    return chosen


def is_about_persons(domain: Domain, roles: list[str]) -> bool:
    """Whether a domain with no nouns has attributes or roles that only persons have."""
    names = {spelt(attribute).lower() for attribute, _ in domain.properties}
    is_kin = any(role in LISTS["kin"] for role in roles)
    return is_kin or not names.isdisjoint(LISTS["person_attributes"])
