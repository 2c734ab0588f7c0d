"""Words that are not the domain's, and that may be meant for some that are. Each is reported."""

from collections.abc import Iterator

from refasp.core.domain.scene import Domain, Property
from refasp.language.parsing.lexicon.entries import (
    FIRST,
    SECOND,
    WORDS,
    Entry,
    any_of,
    apply,
    doubting,
    holding,
)
from refasp.language.vocabulary import wordings
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.words import (
    THESAURUS,
    is_person,
    is_thing,
    last_word,
    listed,
)

_MOST_NAMED = 8
_PREPOSITIONS = ("from", "in", "at", "on", "by", "for", "of")
_GENDERED = {"male": ("man", "guy", "boy"), "female": ("woman", "lady", "girl")}


def guessed_words(domain: Domain, book: Phrasebook) -> Iterator[Entry]:
    nouns: dict[str, list[Property]] = {}
    for property_ in domain.properties:
        part, text, _ = book.wording(property_)
        if part == "noun":
            nouns.setdefault(last_word(text), []).append(property_)
        if part in ("noun", "adjective"):
            yield from _synonyms(text, "K" if part == "noun" else "A", property_)
        if adjective := THESAURUS["countries"].get(book.value(property_).lower()):
            yield Entry(adjective, "A", holding(property_), -1, is_guess=True)
    yield from _kinds(nouns, book)
    for property_ in domain.properties if book.persons.members else ():
        yield from (each for each in _gendered(property_, book) if each.words not in nouns)


def _kinds(nouns: dict[str, list[Property]], book: Phrasebook) -> Iterator[Entry]:
    """A noun that the lists lack may be of the kind too."""
    types = (noun for noun in nouns if not book.is_feature(nouns[noun][0][0]))
    unlisted = [noun for noun in types if not (is_thing(noun) or is_person(noun))]
    for kind, members in THESAURUS["kinds"].items():
        if found := [noun for noun in members if noun in nouns]:
            body = any_of(key for noun in found for key in nouns[noun])
            if unlisted:
                wider = any_of(key for noun in (*found, *unlisted) for key in nouns[noun])
                cause = f"it is not known whether {_some(unlisted)} is a kind of {kind}"
                body = doubting(body, wider, f"{cause}; define the word in a lexicon file")
            yield Entry(kind, "K", body, -3, True, f"took {WORDS} for {_some(found)}")


def _some(nouns: list[str]) -> str:
    return listed([*nouns[:_MOST_NAMED], "the like"] if nouns[_MOST_NAMED:] else nouns, "or")


def _synonyms(text: str, category: str, property_: Property) -> Iterator[Entry]:
    for group in THESAURUS["same_values"]:
        for words in group if text in group else ():
            if words != text:
                yield Entry(words, category, holding(property_), -2, is_guess=True)


def _gendered(property_: Property, book: Phrasebook) -> Iterator[Entry]:
    """Where persons are male or female, and none is said to be a man."""
    value, body = book.persons.gender(property_), holding(property_)
    if not book.persons.are_all:
        body = apply("and", body, any_of(book.persons.kinds))
    for noun in _GENDERED.get(value, ()):
        yield Entry(noun, "K", body, -0.5, note=f"took {WORDS} for a {value} person")
    if value in _GENDERED and value != property_[1].lower():
        yield from (Entry(value, category, holding(property_), -0.5) for category in ("A", "K"))


def loose_prepositions(properties: list[Property], slot: str, book: Phrasebook) -> Iterator[Entry]:
    """A value that is said in a phrase may follow another preposition: the man from sales."""
    attribute = properties[0][0]
    is_phrase = wordings.wording(*book.labelled(properties[0])).part == "phrase"
    if is_phrase and attribute not in book.scales and not book.is_feature(attribute):
        for words in (*_PREPOSITIONS, *(f"{each} the" for each in _PREPOSITIONS)):
            note = f"took {WORDS} to be about {attribute}"
            yield Entry(words, f"PP/{slot}", FIRST, -3, is_guess=True, note=note)
        owned, note = (
            apply("the", apply("restrict", SECOND, FIRST)),
            f"took 's to be about {attribute}",
        )
        yield Entry("'s", f"(NP/NOM)\\{slot}", owned, -3, is_guess=True, note=note)
