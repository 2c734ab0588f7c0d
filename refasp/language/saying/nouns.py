"""Where English puts each conjunct of a description: before the noun, in it, or after it."""

from typing import NamedTuple

from refasp.core.logic.forms import Form
from refasp.language.semantics import meanings
from refasp.language.vocabulary import wordings
from refasp.language.vocabulary.persons import Pronoun
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.wordings import Wording
from refasp.language.vocabulary.words import numeral


class Parts(NamedTuple):
    """A conjunction, sorted. With no `noun`, the head is "object", "person" or the like."""

    number: int | None
    adjectives: tuple[str, ...]
    noun: str | None
    pronoun: Pronoun
    phrases: tuple[Wording, ...]
    others: tuple[Form, ...]

    @property
    def is_bare(self) -> bool:
        """Whether nothing stands in or before the noun's place."""
        return self.number is None and self.noun is None and not self.adjectives

    @property
    def only_other(self) -> Form | None:
        is_alone = self.is_bare and not self.phrases and len(self.others) == 1
        return self.others[0] if is_alone else None


def sorted_conjuncts(predicate: Form, value: frozenset[str], book: Phrasebook) -> Parts:
    conjuncts = dict.fromkeys(meanings.conjuncts(predicate))
    card = next((each for each in conjuncts if each.op == "card"), None)
    others = [each for each in conjuncts if each.op not in ("is", "object") and each != card]
    said = [(book.wording(each.label), each) for each in conjuncts if each.op == "is"]
    noun, phrases = None, []
    adjectives: dict[str, list[str]] = {}
    for wording, each in sorted(said, key=lambda pair: pair[0].rank):
        part, text, _ = wording
        modifier = wordings.as_modifier(each.label[0], text) if part == "noun" else text
        if part == "phrase" and not text.startswith("not "):
            phrases.append(wording)
        elif part == "noun" and noun is None:
            noun = text
        elif modifier is None or part in ("verb", "phrase"):
            others.append(each)
        else:
            adjectives.setdefault(each.label[0], []).append(modifier)
    # "The red and white flags" could be two kinds of flag, and "red-and-white" cannot.
    ordered = ["-and-".join(adjectives[key]) for key in sorted(adjectives, key=wordings.position)]
    pronoun = book.persons.pronoun((each.label for _, each in said), value)
    number = card.label[0] if card else None
    return Parts(number, tuple(ordered), noun, pronoun, tuple(phrases), tuple(others))


def head(parts: Parts, several: bool, book: Phrasebook) -> str:
    """The number, the adjectives and the noun."""
    count = [] if parts.number is None else [numeral(parts.number)]
    return " ".join([*count, *parts.adjectives, _noun(parts, several, book)])


def _noun(parts: Parts, several: bool, book: Phrasebook) -> str:
    """If only some persons are of the kind `person`, they are "persons", and all are "people"."""
    if parts.noun == "person" and several and book.persons.is_word_taken:
        return "persons"
    if parts.noun:
        return book.plural(parts.noun) if several else parts.noun
    if parts.pronoun == "it" or not book.persons.members:
        return "objects" if several else "object"
    if several:
        return "people"
    return "one" if book.persons.is_word_taken else "person"


def is_mass(parts: Parts, book: Phrasebook) -> bool:
    return parts.noun is not None and book.is_mass(parts.noun)


def countable(parts: Parts, book: Phrasebook) -> Parts:
    """A mass noun is counted by the piece."""
    if parts.noun and book.is_mass(parts.noun):
        return parts._replace(noun=book.portion(parts.noun))
    return parts
