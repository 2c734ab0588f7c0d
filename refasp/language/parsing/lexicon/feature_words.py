"""The entries for a yes/no attribute."""

from collections.abc import Iterator

from refasp.core.domain.kinds import is_absence
from refasp.core.domain.scene import Property
from refasp.core.logic.forms import Tree
from refasp.language.parsing.lexicon.entries import WORDS, Entry, apply, each
from refasp.language.parsing.lexicon.wording_words import ways_to_say
from refasp.language.vocabulary import inflection, wordings
from refasp.language.vocabulary.inflection import with_ed, with_less
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.words import (
    PREPOSITIONS,
    THESAURUS,
    are_words,
    first_word,
)


def feature_words(property_: Property, book: Phrasebook) -> Iterator[Entry]:
    """A yes or a no. Its name may be another part of speech than it seems, so each is tried."""
    attribute, value = property_
    own_part, own_words = book.feature_words(attribute)
    for words in THESAURUS["feature_denials"].get(own_words, ()) if is_absence(value) else ():
        note = f"took {WORDS} for {attribute}:{value}"
        yield Entry(words, "A", Tree("is", (), property_), note=note)
    for words in filter(are_words, (own_words, *book.glossary.all(attribute, "synonym"))):
        verb = words if own_part == "verb" else inflection.base_form(words)
        nouns = dict.fromkeys((words, inflection.plural(words), inflection.singular(words)))
        readings: list[tuple[wordings.Part, str]] = [("adjective", words), ("verb", verb)]
        readings += [("noun", noun) for noun in nouns]
        sure = [reading for reading in readings if reading[0] == own_part] or [(own_part, words)]
        readings.append(
            ("verb", verb.removeprefix("can ") if verb.startswith("can ") else f"can {verb}")
        )
        for reading in dict.fromkeys(sure + readings + _kindred(own_part, words)):
            for entry in _feature_as(*reading, property_, book):
                if reading in sure:
                    yield entry
                else:
                    note = f"took {WORDS} for {attribute}:{value}"
                    yield entry._replace(weight=entry.weight - 3, is_guess=True, note=note)


def _kindred(part: wordings.Part, words: str) -> list[tuple[wordings.Part, str]]:
    """Other words for a feature: what has hair is hairy, and what is striped has stripes."""
    found: list[tuple[wordings.Part, str]] = []
    found += [("verb", verb) for verb in THESAURUS["feature_verbs"].get(words, ())]
    found += [("noun", noun) for noun in THESAURUS["feature_nouns"].get(words, ())]
    thing, _, done = words.partition(" ")
    if part == "noun" and done.endswith("ed"):  # pets allowed
        found.append(("verb", f"{done.removesuffix('ed')} {thing}"))
    elif part == "noun":
        stem = inflection.singular(words)
        found += [("phrase", stem), ("adjective", f"{stem}y"), ("adjective", f"{stem}{stem[-1]}y")]
    elif part == "adjective" and words.endswith("ed"):
        stems = (words[:-1], words[:-2], words[:-3])
        found += [("noun", f"{stem}{ending}") for stem in stems if stem[2:] for ending in ("", "s")]
    elif part == "adjective":
        found.append(("phrase", words))
    elif part == "phrase" and first_word(words) not in PREPOSITIONS:
        found.append(("noun", words))
    return found


def _feature_as(
    part: wordings.Part, words: str, property_: Property, book: Phrasebook
) -> Iterator[Entry]:
    body, holds = Tree("is", (), property_), not is_absence(property_[1])
    yield from ways_to_say(wordings.feature(part, words, holds), body, book)
    if holds and first_word(words) == "can":
        yield Entry(inflection.denied(words), "VP", apply("not", body), -1)
    if holds and part == "noun":
        yield from each(f"{with_ed(words)} | {with_ed(words, doubled=True)}", "A", body, -0.5)
    if not holds and part == "noun":
        yield from each(f"{with_less(words)} | {words} free", "A", body, -0.5)
    if not holds and part == "adjective":
        yield from each(f"un{words} | non {words}", "A", body)
