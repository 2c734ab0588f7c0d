"""A relation and its converse in English."""

from enum import Enum, auto
from typing import NamedTuple, assert_never

from refasp.language.vocabulary import wordings
from refasp.language.vocabulary.glossary import Glossary
from refasp.language.vocabulary.inflection import (
    base_form,
    participle,
    past_participle,
    singular,
    verb_of,
)
from refasp.language.vocabulary.words import (
    LISTS,
    PREPOSITIONS,
    article,
    first_word,
    last_word,
    looks_plural,
    spelt,
    without_article,
)


class Manner(Enum):
    VERB = auto()  # chases a cat; the text is "chase"
    COMPLEMENT = auto()  # is next to a box; the text is "next to"
    ROLE = auto()  # has a child who is a doctor; the text is "child"
    STRANDED = auto()  # has a rabbit in it; the text is "in"


class RelationWords(NamedTuple):
    """`guess` says what was assumed of a name that could be meant in another way."""

    manner: Manner
    text: str
    guess: str = ""


def forward(name: str, glossary: Glossary) -> RelationWords:
    if verb := glossary.first(name, "verb"):
        return _verb(verb)
    if phrase := glossary.first(name, "phrase"):
        phrase = phrase.removeprefix("is ")
        rest = phrase.removeprefix("the ")
        return RelationWords(
            Manner.COMPLEMENT, phrase if rest == phrase else f"{article(rest)} {rest}"
        )
    if noun := glossary.first(name, "noun"):
        return RelationWords(Manner.ROLE, noun)
    return guessed(glossary.label(name))


def _verb(words: str) -> RelationWords:
    return RelationWords(
        Manner.VERB, base_form(words) if looks_plural(first_word(words)) else words
    )


def guessed(name: str) -> RelationWords:
    is_verb, text = wordings.linking(name)
    if is_verb and text.startswith("have ") and last_word(text) not in PREPOSITIONS:
        return RelationWords(Manner.ROLE, singular(without_article(text.removeprefix("have "))))
    if is_verb:
        is_listed = first_word(text) in (*LISTS["verbs"], *LISTS["intransitive_verbs"], "can")
        is_clear = is_listed or " " in text
        return RelationWords(Manner.VERB, text, "" if is_clear else f"took {name} for a verb")
    words = spelt(name).lower()
    is_noun = text.startswith(("a ", "an ")) and text.endswith(" of")
    if is_noun and not (words.startswith("is ") or words.endswith(" of")):
        noun = without_article(text).removesuffix(" of")
        guess = f"took {name}(x,y) to say that y is x's {noun}"
        return RelationWords(Manner.ROLE, noun, guess)
    return RelationWords(Manner.COMPLEMENT, text)


def converse(link: RelationWords) -> RelationWords:
    manner, text, _ = link
    match manner:
        case Manner.ROLE:
            return link._replace(manner=Manner.COMPLEMENT, text=f"{article(text)} {text} of")
        case Manner.VERB if " " not in text and text != "have":
            return link._replace(manner=Manner.COMPLEMENT, text=f"{past_participle(text)} by")
        case Manner.VERB if first_word(text) == "can":
            return link._replace(manner=Manner.STRANDED, text=text.replace("can", "able to", 1))
        case Manner.VERB:
            return link._replace(manner=Manner.STRANDED, text=participle(text))
        case Manner.COMPLEMENT:
            return _converse_of_complement(text)
        case Manner.STRANDED:
            return link._replace(manner=Manner.COMPLEMENT)
    assert_never(manner)


def role_noun(text: str) -> str | None:
    """The noun in "a parent of", or in "a prerequisite for"."""
    noun, _, preposition = without_article(text).rpartition(" ")
    is_role = preposition == "of" or noun in LISTS["role_nouns"]
    return noun if is_role and text.startswith(("a ", "an ")) else None


def _converse_of_complement(text: str) -> RelationWords:
    if noun := role_noun(text):
        return RelationWords(Manner.ROLE, noun)
    if text.endswith(" by") and (verb := verb_of(text.removesuffix(" by"))):
        return RelationWords(Manner.VERB, verb)
    return RelationWords(Manner.STRANDED, text)
