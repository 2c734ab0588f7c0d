"""English for all the names of one domain, chosen so that no two sound the same.

The realiser says these phrases and the parser reads them. Where words would lose part of a
name, as with the grades A+ and A-, the name stands in quotes.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from refasp.domain.scene import Domain, Property
from refasp.language import english
from refasp.language.english import Linking, Wording
from refasp.language.tokens import Phrase, tokens
from refasp.support.names import quoted

T = TypeVar("T", bound=Hashable)

_MOST_WORDS = 12
_PUNCTUATION = frozenset({",", "(", ")", "-and-"})


class Phrasebook:
    def __init__(self, domain: Domain | None) -> None:
        properties = list(domain.properties if domain else ())
        relations = list(domain.relations if domain else ())
        attributes = {attribute for attribute, _ in properties}
        self._odd_attributes = _clashing(attributes, _sound)
        self._odd_values = _clashing(properties, lambda each: (each[0], _sound(each[1])))
        self._odd_relations = _clashing(relations, lambda each: tokens(english.linking(each).text))
        self._ambiguous = _clashing(properties, _wording_sound) | _noun_like(properties)
        names = (*map(self.attribute, attributes), *map(self.value, properties))
        links = (quoted(each) for each in relations if self._is_odd_relation(each))
        self.exact = frozenset(name for name in (*names, *links) if name.startswith('"'))

    def attribute(self, name: str) -> str:
        is_odd = name in self._odd_attributes or not _is_speakable(name)
        return quoted(name) if is_odd else english.spelt(name)

    def value(self, property_: Property) -> str:
        name = property_[1]
        is_odd = property_ in self._odd_values or not _is_speakable(name)
        return quoted(name) if is_odd else english.spelt_as_name(name)

    def wording(self, property_: Property) -> Wording:
        attribute, value = self.attribute(property_[0]), self.value(property_)
        if property_ in self._ambiguous or attribute.startswith('"') or value.startswith('"'):
            return Wording("phrase", f"with {attribute} {value}")
        return english.wording(*property_)

    def linking(self, relation: str) -> Linking:
        if self._is_odd_relation(relation):
            return Linking(False, f"related by {quoted(relation)} to")
        return english.linking(relation)

    def _is_odd_relation(self, name: str) -> bool:
        return name in self._odd_relations or not _is_speakable(name)


def _sound(name: str) -> Phrase:
    return tokens(english.spelt(name))


def _wording_sound(property_: Property) -> tuple[str, Phrase]:
    part, text, _ = english.wording(*property_)
    return part, tokens(english.plural(text) if part == "noun" else text)


def _noun_like(properties: Iterable[Property]) -> set[Property]:
    """The material glass, where there are glasses too. A true adjective, like orange, is safe."""
    wordings = {each: english.wording(*each) for each in properties}
    nouns = {text for part, text, _ in wordings.values() if part == "noun"}
    return {
        each
        for each, (part, text, _) in wordings.items()
        if part == "adjective" and text in nouns and not english.is_adjective(text)
    }


def _clashing(items: Iterable[T], sound: Callable[[T], Hashable]) -> set[T]:
    sounds = {each: sound(each) for each in items}
    uses = Counter(sounds.values())
    return {each for each in sounds if uses[sounds[each]] > 1}


def _is_speakable(name: str) -> bool:
    words = _sound(name)
    return (
        name.isprintable()
        and '"' not in name
        and len(words) <= _MOST_WORDS
        and any(map(str.isalnum, name))
        and _PUNCTUATION.isdisjoint(words)
        and not all(map(english.is_connective, words))
    )
