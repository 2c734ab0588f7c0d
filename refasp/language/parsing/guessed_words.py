"""Words that are not the domain's, and that may be meant for some that are. Each is reported."""

from collections.abc import Iterator

from refasp.core.domain.scene import Domain, Property
from refasp.language import english
from refasp.language.parsing.own import FIRST, SECOND, Own, any_of, apply, holding
from refasp.language.persons import gender
from refasp.language.phrasebook import Phrasebook
from refasp.language.words import THESAURUS, is_person, is_thing, last_word, listed, spelt

_MOST_NAMED = 8
_PREPOSITIONS = ("from", "in", "at", "on", "by", "for", "of")
_GENDERED = {"male": ("man", "guy", "boy"), "female": ("woman", "lady", "girl")}


def guessed_words(domain: Domain, book: Phrasebook) -> Iterator[Own]:
    nouns: dict[str, list[Property]] = {}
    for property_ in domain.properties:
        part, text, _ = book.wording(property_)
        if part == "noun":
            nouns.setdefault(last_word(text), []).append(property_)
        if part in ("noun", "adjective"):
            yield from _synonyms(text, "K" if part == "noun" else "A", property_)
        if adjective := THESAURUS["countries"].get(spelt(property_[1]).lower()):
            yield Own(adjective, "A", holding(property_), -1, is_guess=True)
    yield from _kinds(nouns, book)
    for property_ in domain.properties if book.persons.members else ():
        yield from (each for each in _gendered(property_, book) if each.words not in nouns)


def _kinds(nouns: dict[str, list[Property]], book: Phrasebook) -> Iterator[Own]:
    """A noun that the lists lack may be of the kind too, so the note says that it was left out."""
    types = (noun for noun in nouns if not book.is_feature(nouns[noun][0][0]))
    unlisted = [noun for noun in types if not (is_thing(noun) or is_person(noun))]
    left_out = f", and not for {_some(unlisted)}" if unlisted else ""
    for kind, members in THESAURUS["kinds"].items():
        if found := [noun for noun in members if noun in nouns]:
            body = any_of(property_ for noun in found for property_ in nouns[noun])
            note = f'took "{kind}" for {_some(found)}{left_out}'
            yield Own(kind, "K", body, -3, is_guess=True, note=note)


def _some(nouns: list[str]) -> str:
    return listed([*nouns[:_MOST_NAMED], "the like"] if nouns[_MOST_NAMED:] else nouns, "or")


def _synonyms(text: str, category: str, property_: Property) -> Iterator[Own]:
    for group in THESAURUS["same_values"]:
        for words in group if text in group else ():
            if words != text:
                yield Own(words, category, holding(property_), -2, is_guess=True)


def _gendered(property_: Property, book: Phrasebook) -> Iterator[Own]:
    """Where persons are male or female, and none is said to be a man."""
    value, body = gender(property_), holding(property_)
    if not book.persons.are_all:
        body = apply("and", body, any_of(book.persons.kinds))
    for noun in _GENDERED.get(value, ()):
        yield Own(noun, "K", body, -0.5, note=f'took "{noun}" for a {value} person')
    if value in _GENDERED and value != property_[1].lower():
        yield from (Own(value, category, holding(property_), -0.5) for category in ("A", "K"))


def loose_prepositions(properties: list[Property], slot: str, book: Phrasebook) -> Iterator[Own]:
    """A value that is said in a phrase may follow another preposition: the man from sales."""
    attribute = properties[0][0]
    is_phrase = english.wording(*properties[0]).part == "phrase"
    if is_phrase and attribute not in book.scales and not book.is_feature(attribute):
        for words in (*_PREPOSITIONS, *(f"{each} the" for each in _PREPOSITIONS)):
            note = f'took "{words}" to be about {attribute}'
            yield Own(words, f"PP/{slot}", FIRST, -3, is_guess=True, note=note)
        owned, note = (
            apply("the", apply("restrict", SECOND, FIRST)),
            f"took 's to be about {attribute}",
        )
        yield Own("'s", f"(NP/NOM)\\{slot}", owned, -3, is_guess=True, note=note)
