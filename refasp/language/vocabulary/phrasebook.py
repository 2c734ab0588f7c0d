"""English for all the names of one domain, chosen so that no two sound the same.

The realiser says these phrases and the parser reads them. The domain's own lexicon comes before
any guess. Where words would lose part of a name, as with the grades A+ and A-, the name stands
in quotes.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cache, cached_property
from typing import TypeVar

from refasp.core.domain.kinds import Kind, is_absence, is_placeholder, kinds_of
from refasp.core.domain.scene import Domain, Property
from refasp.core.logic.syntax import NUMERAL
from refasp.language.semantics.meanings import Path
from refasp.language.vocabulary import inflection, measures, relations, wordings
from refasp.language.vocabulary import words as lists
from refasp.language.vocabulary.glossary import Glossary
from refasp.language.vocabulary.persons import Persons
from refasp.language.vocabulary.relations import Manner, RelationWords
from refasp.language.vocabulary.tokens import Phrase, tokens
from refasp.language.vocabulary.wordings import Part, Wording
from refasp.language.vocabulary.words import LISTS, spelt, spelt_as_name
from refasp.support.names import normal, quoted

T = TypeVar("T", bound=Hashable)

_MOST_WORDS = 12
_PUNCTUATION = frozenset({",", "(", ")", "-and-"})
_PARTS: tuple[Part, ...] = ("noun", "adjective", "verb", "phrase")
# An attribute of one of these kinds is said as the attribute of this name would be.
_TYPICAL = {
    Kind.NOUN: "type",
    Kind.SHAPE: "shape",
    Kind.COLOUR: "colour",
    Kind.SIZE: "size",
    Kind.POSITION: "position",
    Kind.IDENTIFIER: "name",
}


class Phrasebook:
    def __init__(self, domain: Domain) -> None:
        self.glossary = Glossary(domain)
        self._domain = domain
        self._kinds = kinds_of(domain)
        self._guessed = cache(self._guess_wording)
        self.wording = cache(self._wording)
        self.is_denied_in_words = cache(self._is_denied_in_words)
        self.plural = cache(self._plural)
        self.link = cache(self._link)
        self._of_nouns = cache(self._declared_of_nouns)
        self._label, self.labelled = self.glossary.label, self.glossary.labelled
        properties = list(domain.properties)
        attributes = dict.fromkeys(attribute for attribute, _ in properties)
        self.scales = measures.scales(_numeric(properties), self.glossary)
        self._odd_attributes = _clashing(attributes, lambda each: _sound(self._label(each)))
        self._odd_values = _clashing(properties, self._value_sound)
        self._forward = {name: relations.forward(name, self.glossary) for name in domain.relations}
        self._odd_relations = _clashing(self._forward, lambda each: _heard(self._forward[each]))
        self._ambiguous = _clashing(properties, self._wording_sound) | self._noun_like(properties)
        names = (*map(self.attribute, attributes), *map(self.value, properties))
        odd = (_quoted(self._label(r)) for r in domain.relations if self._is_odd_relation(r))
        self.exact = frozenset(name for name in (*names, *odd) if name.startswith('"'))

    # Properties

    def attribute(self, name: str) -> str:
        label = self._label(name)
        is_odd = name in self._odd_attributes or not _is_speakable(label)
        return _quoted(label) if is_odd else spelt(label)

    def value(self, property_: Property) -> str:
        _, label = self.labelled(property_)
        is_odd = property_ in self._odd_values or not _is_speakable(label)
        return _quoted(label) if is_odd else spelt_as_name(label)

    def _in_lower_case(self, name: str) -> str:
        return spelt(self._label(name)).lower()

    def _value_sound(self, property_: Property) -> tuple[str, Phrase]:
        return property_[0], _sound(self.labelled(property_)[1])

    def _wording(self, property_: Property) -> Wording:
        attribute, value = self.attribute(property_[0]), self.value(property_)
        if property_ in self._ambiguous and attribute == "material" and not value.startswith('"'):
            return Wording("phrase", f"made of {value}")
        if property_ in self._ambiguous or attribute.startswith('"') or value.startswith('"'):
            return Wording("phrase", f"with {attribute} {value}")
        return self._guessed(property_)

    def scale(self, attribute: str) -> measures.ScaleWords:
        name = self.attribute(attribute)
        if attribute not in self.scales or name.startswith('"'):
            return measures.ScaleWords(name, "", False)
        scale = self.scales[attribute]
        # A column of 0 and 1 is a measure too: the most venomous snakes are those with a 1.
        if self.is_feature(attribute) and not scale.more:
            part, words = self.feature_words(attribute)
            return scale._replace(more=(words,)) if part == "adjective" else scale
        return scale

    def is_feature(self, attribute: str) -> bool:
        """Whether it says yes or no. A weight of 1 is a number, and sex f is no denial."""
        if self._kinds.get(attribute) is not Kind.FEATURE:
            return False
        name = lists.last_word(self._in_lower_case(attribute))
        is_listed = name in LISTS["scales"] or name in LISTS["adjective_attributes"]
        return not is_listed or self.glossary.first(attribute, "kind") is not None

    def feature_words(self, attribute: str) -> tuple[Part, str]:
        return self._declared(attribute) or wordings.feature_words(self._in_lower_case(attribute))

    def _is_denied_in_words(self, property_: Property) -> bool:
        """Whether "not" before a property says a no that some objects without it lack."""
        if not self.is_feature(property_[0]):
            return False
        text = self.wording(property_).text
        rivals = [each for each in self._domain.properties if each[0] == property_[0]]
        if not any(
            self.wording(each).text in (inflection.denied(text), f"not {text}") for each in rivals
        ):
            return False
        return len(frozenset().union(*(self._domain.properties[each] for each in rivals))) < len(
            self._domain.objects
        )

    def guess(self, property_: Property) -> str:
        """What was assumed in wording a property, if nothing in its name or the lists says so."""
        attribute = property_[0]
        if not self.is_feature(attribute) or self._declared(attribute):
            return ""
        part, words = self.feature_words(attribute)
        is_listed = lists.last_word(words) in LISTS["possessions"] or lists.is_mass(words)
        if part == "noun" and words == self._in_lower_case(attribute) and not is_listed:
            return f'took {attribute} for a noun, as in "with {lists.indefinite(words)}"'
        return ""

    def _declared(self, name: str) -> tuple[Part, str] | None:
        for part in _PARTS:
            if words := self.glossary.first(name, part):
                is_singular = part == "verb" and lists.looks_plural(lists.first_word(words))
                return part, inflection.base_form(words) if is_singular else words
        return None

    def _guess_wording(self, property_: Property) -> Wording:
        attribute, value = property_
        if self.is_feature(attribute) and not is_placeholder(value):
            return wordings.feature(*self.feature_words(attribute), holds=not is_absence(value))
        if declared := self._declared(value):
            rank = wordings.noun_rank if declared[0] == "noun" else wordings.position
            return Wording(*declared, rank(self._label(attribute)))
        name, value = self.labelled(property_)
        typical = self._typical(attribute) or name
        found = wordings.wording(typical, value)
        if found != wordings.spelt_out(typical, value):
            return found
        if attribute in self.scales and re.fullmatch(NUMERAL, value):
            scale = self.scales[attribute]
            is_age = (scale.noun, scale.unit) in (("age", ""), ("age", "years"))
            return Wording("phrase", f"aged {value}" if is_age else f"with {scale.having(value)}")
        return wordings.spelt_out(self.glossary.first(attribute, "noun") or name, value)

    def _typical(self, attribute: str) -> str | None:
        """Another attribute, in whose manner this one's values are said, if there is one."""
        kind, name = self._kinds.get(attribute), self._in_lower_case(attribute)
        if attribute in self._posts:
            return "job"
        if kind is None or kind not in _TYPICAL:
            return None
        if self.glossary.first(attribute, "kind"):
            return _TYPICAL[kind]
        if _is_listed(name):
            return None
        # Values alone do not tell: a man whose pet is a dog is no dog, nor red if his car is.
        if kind in (Kind.NOUN, Kind.SHAPE):
            return None if self._has_listed_noun else _TYPICAL[kind]
        is_named = lists.last_word(name) in ("colour", "color", "size", "position", "location")
        return _TYPICAL[kind] if is_named else None

    @cached_property
    def _posts(self) -> set[str]:
        """A position is a job if it can be that of a striker."""
        return {
            attribute
            for attribute, value in self._domain.properties
            if attribute.lower() in LISTS["post_attributes"]
            and " " not in value
            and lists.is_person(value)
            and not self.glossary.first(attribute, "kind")
        }

    @cached_property
    def _has_listed_noun(self) -> bool:
        return any(self._in_lower_case(each) in LISTS["noun_attributes"] for each in self._kinds)

    def _wording_sound(self, property_: Property) -> tuple[str, Phrase]:
        part, text, _ = self._guessed(property_)
        is_plural = part == "noun" and lists.looks_plural(text) and " of " not in text
        return part, tokens(inflection.singular(text) if is_plural else text)

    def _noun_like(self, properties: Iterable[Property]) -> set[Property]:
        """The material glass, where there are glasses too. A true adjective, as orange, is safe."""
        guessed = {each: self._guessed(each) for each in properties}
        nouns = {text for part, text, _ in guessed.values() if part == "noun"}
        return {
            each
            for each, (part, text, _) in guessed.items()
            if part == "adjective" and text in nouns and not lists.is_adjective(text)
        }

    # Nouns

    def _plural(self, noun: str) -> str:
        if declared := self._of_nouns("plural").get(noun):
            return declared
        if self._of_nouns("mass").get(noun) == "no" and lists.is_mass(noun):
            return f"{noun}s"
        return noun if self.is_mass(noun) else inflection.plural(noun)

    def is_mass(self, noun: str) -> bool:
        declared = self._of_nouns("mass").get(noun)
        return declared == "yes" if declared else lists.is_mass(noun)

    def portion(self, noun: str) -> str:
        """What is counted of a mass noun: a piece of furniture."""
        is_fluid = lists.last_word(noun) in LISTS["fluids"]
        return f"{'portion' if is_fluid else 'piece'} of {noun}"

    def _declared_of_nouns(self, key: str) -> dict[str, str]:
        """What the lexicon says under a key, by the noun that each name is said as."""
        found = {}
        for name in self.glossary.names(key):
            role = self._forward[name].text if name in self._forward else None
            noun = self.glossary.first(name, "noun") or role or self._in_lower_case(name)
            found[noun] = self.glossary.all(name, key)[0]
        return found

    @cached_property
    def persons(self) -> Persons:
        said = {each: self.wording(each) for each in self._domain.properties}
        words = (word for link in self._forward.values() for word in link.text.split())
        return Persons(self._domain, said, words, self.glossary)

    # Relations

    def _link(self, path: Path) -> RelationWords:
        name, label = path.relation, self._label(path.relation)
        if self._is_odd_relation(name):
            link = RelationWords(Manner.COMPLEMENT, f"related by {_quoted(label)} to")
        else:
            link = self._forward.get(name) or relations.guessed(label)
        if not path.is_converse:
            return link
        if declared := self.glossary.first(name, "converse"):
            found = relations.guessed(declared)._replace(guess="")
        else:
            found = relations.converse(link)
        if _heard(found) in map(_heard, self._forward.values()):
            return RelationWords(Manner.COMPLEMENT, f"related by {spelt(label)} from")
        return found

    def _is_odd_relation(self, name: str) -> bool:
        return name in self._odd_relations or not _is_speakable(self._label(name))


def _quoted(name: str) -> str:
    """An escape may end in a letter that the next mark combines with, as it will when typed."""
    return normal(quoted(name))


def _numeric(properties: list[Property]) -> list[str]:
    """The attributes whose values are all numerals, or stand for the lack of one."""
    words = (each for each in properties if not re.fullmatch(NUMERAL, each[1]))
    others = {attribute for attribute, value in words if not is_placeholder(value)}
    return [*dict.fromkeys(attribute for attribute, _ in properties if attribute not in others)]


def _is_listed(attribute: str) -> bool:
    names = ("noun_attributes", "adjective_attributes", "place_attributes", "phrases")
    return any(attribute in LISTS[each] for each in names)


def _sound(name: str) -> Phrase:
    return tokens(spelt(name))


def _heard(link: RelationWords) -> tuple[bool, Phrase]:
    return link.manner is Manner.STRANDED, tokens(link.text)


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
        and not all(map(lists.is_connective, words))
    )
