"""Other words for a relation, or for its converse."""

from collections.abc import Iterator
from typing import NamedTuple

from refasp.language.parsing.lexicon.entries import WORDS
from refasp.language.semantics.meanings import Path
from refasp.language.vocabulary import relations
from refasp.language.vocabulary.inflection import participle, third_person, verb_of
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.relations import Manner, RelationWords
from refasp.language.vocabulary.words import (
    LISTS,
    THESAURUS,
    first_word,
    indefinite,
    is_person,
    spelt,
)

_SIDES = [[f"{form.format(side)} of" for form in LISTS["sides"]] for side in ("left", "right")]
_PLACES = ("in", "on", "at", "behind", "under", "above", "below", "near", "beside")


class Paraphrase(NamedTuple):
    """`note` is what to tell the user, if the words may be meant otherwise."""

    path: Path
    link: RelationWords
    note: str
    weight: float


def paraphrases(name: str, link: RelationWords, book: Phrasebook) -> Iterator[Paraphrase]:
    path = Path(name)
    for other, weight in _synonyms(name, link, book):
        yield Paraphrase(path, other, "", weight)
    for other in _near_synonyms(link):
        yield Paraphrase(path, other, f"took {WORDS} to be about {name}", -2)
    for other in _opposites(link):
        note = f"took {WORDS} for the converse of {name}"
        yield Paraphrase(path.reversed(), other, note, -2)


def _synonyms(
    name: str, link: RelationWords, book: Phrasebook
) -> Iterator[tuple[RelationWords, float]]:
    for synonym in book.glossary.all(name, "synonym"):
        guess = relations.guessed(synonym)
        is_bare = guess.manner is Manner.ROLE and link.manner is Manner.VERB
        yield RelationWords(Manner.VERB, synonym) if is_bare else guess, -0.5
    for words in _same_places(link.text):
        yield RelationWords(Manner.COMPLEMENT, words), -1
    if first_word(link.text).endswith("ing") and (verb := verb_of(link.text)):
        yield RelationWords(Manner.VERB, verb), -1
    label = spelt(book.glossary.label(name))
    if link.manner is not Manner.ROLE and label not in (link.text, third_person(link.text)):
        yield RelationWords(Manner.COMPLEMENT, label), -2


def _near_synonyms(link: RelationWords) -> Iterator[RelationWords]:
    yield from (link._replace(text=words) for words in LISTS["paraphrases"].get(link.text, ()))
    if link.manner is Manner.VERB:
        yield from _agents(link.text)
    if place := _place(link):
        yield from (
            RelationWords(Manner.COMPLEMENT, words) for words in _same_places(place) or [place]
        )
    if noun := relations.role_noun(link.text):
        for preposition in ("of", "to"):
            yield RelationWords(Manner.COMPLEMENT, f"{indefinite(noun)} {preposition}")
        if noun in THESAURUS["counterparts"]:
            yield RelationWords(Manner.ROLE, THESAURUS["counterparts"][noun])
        yield from _deeds(noun)


def _opposites(link: RelationWords) -> Iterator[RelationWords]:
    """What contains a ball has it inside."""
    text = _place(link) or link.text
    for pair in LISTS["opposites"]:
        for one, other in (pair, pair[::-1]):
            if text == one or text in _same_places(one):
                yield from map(relations.guessed, _same_places(other) or [other])
    if link.text.endswith(" by") and (verb := verb_of(link.text.removesuffix(" by"))):
        yield from _agents(verb)
    if link.manner is Manner.ROLE:
        yield from _deeds(link.text)


def _place(link: RelationWords) -> str | None:
    """The place in "parked behind" or "live in"."""
    verb, _, place = link.text.partition(" ")
    is_verb = link.manner is Manner.VERB or verb.endswith(("ed", "ing"))
    return place if is_verb and place in _PLACES and verb != "look" else None


def _agents(verb: str) -> Iterator[RelationWords]:
    """Whoever owns a thing is its owner."""
    if " " not in verb:
        yield from (
            RelationWords(Manner.COMPLEMENT, f"{indefinite(noun)} of") for noun in _doers(verb)
        )


def _deeds(noun: str) -> Iterator[RelationWords]:
    """An advisor advises."""
    verbs = (verb for verb in LISTS["verbs"] if noun.startswith(verb[:-1]))
    yield from (RelationWords(Manner.VERB, verb) for verb in verbs if noun in _doers(verb))


def _doers(verb: str) -> list[str]:
    stem = participle(verb).removesuffix("ing")
    return [verb] if is_person(verb) else [f"{stem}er", f"{stem}or"]


def _same_places(text: str) -> list[str]:
    return next((group for group in (*LISTS["same_places"], *_SIDES) if text in group), [])
