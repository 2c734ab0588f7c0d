"""The entries for one wording of a property, by its part of speech."""

from collections.abc import Iterator

from refasp.core.logic.forms import Tree
from refasp.language.parsing.lexicon.entries import Entry, each
from refasp.language.vocabulary import wordings
from refasp.language.vocabulary.inflection import participle, third_person
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.wordings import Wording
from refasp.language.vocabulary.words import (
    LISTS,
    first_word,
    is_adjective,
    without_article,
)


def ways_to_say(wording: Wording, body: Tree, book: Phrasebook) -> Iterator[Entry]:
    part, text, _ = wording
    match part:
        case "noun":
            yield Entry(text, "K", body)
            if book.is_mass(text):
                yield Entry(book.portion(text), "K", body)
            if modifier := wordings.as_modifier(book.attribute(body.label[0]), text):
                yield Entry(modifier, "A", body)
        case "adjective":
            yield Entry(text, "A", body)
            if text.endswith("ing") and (verb := _intransitive(text)):
                yield from each(f"{verb} | {third_person(verb)}", "VP", body, -1)
            if not is_adjective(text) and text.casefold() == book.value(body.label).casefold():
                yield Entry(text, "K", body, -1.5)  # "the golds", "made of steel"
        case "verb":
            yield from _verb(text, body)
        case "phrase":
            yield from _phrase(text, body)


def _intransitive(word: str) -> str | None:
    """The listed verb that this is the participle of."""
    verbs = (verb for verb in LISTS["intransitive_verbs"] if word.startswith(verb[:-1]))
    return next((verb for verb in verbs if participle(verb) == word), None)


def _verb(verb: str, body: Tree) -> Iterator[Entry]:
    yield from (Entry(words, "VP", body) for words in dict.fromkeys((verb, third_person(verb))))
    if first_word(verb) not in ("do", "can", "cannot"):
        yield Entry(participle(verb), "PP" if " " in verb else "A", body, -0.5)
        if len(words := participle(verb).split()) == 2:
            yield Entry(f"{words[1]} {words[0]}", "A", body, -1)  # grass-eating


def _phrase(phrase: str, body: Tree) -> Iterator[Entry]:
    preposition, _, rest = phrase.partition(" ")
    if preposition in ("with", "without"):
        yield Entry(without_article(rest), "H" if preposition == "with" else "LACK", body)
        return
    yield Entry(phrase, "PP", body)
    if phrase.startswith("not in "):
        yield Entry(phrase.replace("not in", "out of", 1), "PP", body)
    if preposition.endswith("ing"):
        yield Entry(f"{rest} {preposition}", "A", body)
    if phrase in LISTS["places"].values():
        place = rest.removeprefix("the ")
        forms = [*LISTS["sides"], "in the {}", "on {}", "in {}"]
        yield from (Entry(form.format(place), "PP", body, -0.5) for form in forms if form != "{}")
