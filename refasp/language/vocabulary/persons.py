"""Which objects of a domain are persons, who take "who", and which pronoun each noun has."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from refasp.core.domain.scene import Domain, Property
from refasp.language.vocabulary.glossary import Glossary
from refasp.language.vocabulary.wordings import Wording
from refasp.language.vocabulary.words import (
    LISTS,
    head_and_rest,
    is_person,
    is_thing,
    last_word,
    spelt,
)

Pronoun: TypeAlias = Literal["it", "he", "she", "they"]

_DECLARED: dict[str, Pronoun] = {"no": "it", "yes": "they", "male": "he", "female": "she"}
_GENDERS: dict[str, Pronoun] = {"male": "he", "female": "she"}


class Persons:
    """`members` are the persons, and `kinds` a few properties that hold of them and no others.

    An object is a person if its noun says so. With no noun, an attribute such as gender does.
    In a domain with no nouns at all, a relation such as hasChild says it of every object.
    """

    def __init__(
        self,
        domain: Domain,
        wordings: Mapping[Property, Wording],
        relation_words: Iterable[str],
        glossary: Glossary,
    ) -> None:
        self._wordings = wordings
        self._glossary = glossary
        holders = domain.properties
        nouns = [each for each in holders if wordings[each].part == "noun"]
        stated = [each for each in holders if self._stated(each) != "it"]
        members = frozenset().union(*(holders[each] for each in stated))
        # A noun that the lists lack is taken for a person's only among those of other persons.
        known = [each for each in nouns if not stated or is_thing(wordings[each].text)]
        others = frozenset().union(*(holders[each] for each in known)) - members
        signs = [
            each
            for each in holders
            if _is_sign(glossary.label(each[0])) and not holders[each] & others
        ]
        self.kinds = covering(holders, stated, signs)
        self.members = frozenset().union(*(holders[each] for each in self.kinds))
        is_kin = any(word in LISTS["kin"] for word in relation_words)
        if not (nouns or stated) and is_kin:
            self.members = frozenset(domain.objects)
        self.are_all = bool(self.members) and len(self.members) == len(domain.objects)
        # If some persons lack the value `person`, that word alone cannot stand for them all.
        self.is_word_taken = any(
            wordings[each].text == "person" and holders[each] != self.members for each in nouns
        )

    def pronoun(self, properties: Iterable[Property], value: frozenset[str]) -> Pronoun:
        """The pronoun for the objects in `value`, which are described by these properties."""
        known = [each for each in properties if each in self._wordings]
        found = {self._stated(each) for each in known}
        if self.are_all or (value and value <= self.members):
            found |= {"they", *(_GENDERS.get(self.gender(each), "they") for each in known)}
        ranked: tuple[Pronoun, ...] = ("she", "he", "they", "it")
        return min(found, key=ranked.index, default=ranked[-1])

    def _stated(self, property_: Property) -> Pronoun:
        (attribute, value), first = property_, self._glossary.first
        if declared := first(value, "person") or first(attribute, "person"):
            return _DECLARED[declared]
        part, text, _ = self._wordings[property_]
        if part != "noun":
            return "it"
        word = last_word(head_and_rest(text)[0]).lower()
        for name, pronoun in _GENDERS.items():
            if word in LISTS["persons"][name]:
                return pronoun
        has_job = spelt(self._glossary.label(attribute)).lower() in LISTS["job_attributes"]
        return "they" if has_job or (is_person(word) and not word.startswith("non-")) else "it"

    def gender(self, property_: Property) -> str:
        """The value in lower case, with the m and f of a gender spelt out."""
        attribute, value = (each.lower() for each in self._glossary.labelled(property_))
        is_gender = attribute in ("sex", "gender")
        return {"m": "male", "f": "female"}.get(value, value) if is_gender else value


def _is_sign(attribute: str) -> bool:
    return spelt(attribute).lower() in LISTS["person_attributes"]


def covering(holders: Mapping[Property, frozenset[str]], *groups: list[Property]) -> list[Property]:
    """A few properties that between them hold of all that any does, the first group's first."""
    chosen: list[Property] = []
    covered: set[str] = set()
    for group in groups:
        for each in sorted(group, key=lambda each: -len(holders[each])):
            if not holders[each] <= covered:
                chosen.append(each)
                covered |= holders[each]
    return chosen
