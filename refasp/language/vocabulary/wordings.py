"""A first guess at the English for a property or a relation, from its name alone."""

import re
from functools import cache
from typing import Literal, NamedTuple

from refasp.language.vocabulary.inflection import base_form, denied, plural, singular, verb_of
from refasp.language.vocabulary.words import (
    LISTS,
    PREPOSITIONS,
    are_words,
    article,
    first_word,
    indefinite,
    is_adjective,
    is_grammar,
    is_person,
    is_thing,
    last_word,
    looks_plural,
    spelt,
    spelt_as_name,
)

Part = Literal["adjective", "noun", "phrase", "verb"]


class Wording(NamedTuple):
    """A property in English.

    An adjective stands before the noun, and a phrase ("with a beard") after it. A verb ("lay
    eggs") is in the plural. Within a part of speech, a lower `rank` comes first; the first noun
    heads the noun phrase.
    """

    part: Part
    text: str
    rank: int = 0


class Linking(NamedTuple):
    """A relation in English: a verb in the plural ("chase"), or what follows "is" ("next to")."""

    is_verb: bool
    text: str


def bearers(attribute: str) -> list[str]:
    """Nouns for whatever has this attribute: what has a species is an animal."""
    words = spelt(attribute).lower().split()
    return [noun for noun, names in LISTS["bearers"].items() if {*names} & {*words}]


def as_modifier(attribute: str, noun: str) -> str | None:
    """The adjective of a noun that names a shape: "cylindrical", or "arch-shaped"."""
    if spelt(attribute).lower() not in ("shape", "form"):
        return None
    return str(LISTS["shapes"].get(noun, f"{noun}-shaped"))


def position(attribute: str) -> int:
    """Where an attribute's adjective goes: size before age, and age before colour."""
    name, order = spelt(attribute).lower(), LISTS["adjective_attributes"]
    return int(order.index(name)) if name in order else 0


def noun_rank(attribute: str) -> int:
    """The more specific an attribute's nouns, the lower its rank."""
    name, order = spelt(attribute).lower(), LISTS["noun_attributes"]
    return int(order.index(name)) if name in order else len(order)


# Properties


@cache
def wording(attribute: str, value: str) -> Wording:
    """How to say that an object has this value for this attribute."""
    name, words = spelt(attribute).lower(), spelt(value)
    if phrase := _listed_phrase(name, spelt_as_name(value)):
        return Wording("phrase", phrase)
    if _is_feature(name, words.lower()):
        return feature(*feature_words(name), holds=words.lower() in LISTS["yes"])
    if is_grammar(words):
        return spelt_out(attribute, value)
    if are_words(words) and (word := _single_word(name, words)):
        return word
    if are_words(words) and (link := _as_link(name)):
        part: Part = "verb" if link.is_verb else "phrase"
        return Wording(part, f"{link.text} {spelt_as_name(value)}")
    if are_words(words) and is_adjective(words):
        noun = re.sub(r" (colou?r|size|length|shape)$", "", name)
        return Wording("phrase", f"with {indefinite(f'{words} {noun}')}")
    return spelt_out(attribute, value)


def _as_link(name: str) -> Linking | None:
    """An attribute that is named as a relation would be: eats, lives in, born in."""
    first, is_open = first_word(name), " " in name and last_word(name) in PREPOSITIONS
    if first in ("has", "is") or not are_words(name):
        return None
    if looks_plural(first) and (is_open or name == first):
        is_listed = base_form(first) in (*LISTS["verbs"], *LISTS["intransitive_verbs"])
        return Linking(True, base_form(name)) if is_open or is_listed else None
    is_participle = first.endswith(("ed", "en")) or first in ("born", "made", "built")
    return Linking(False, name) if is_open and is_participle else None


def spelt_out(attribute: str, value: str) -> Wording:
    """The wording that any property can have: "with weight 3"."""
    return Wording("phrase", f"with {spelt(attribute)} {spelt_as_name(value)}")


def _listed_phrase(name: str, words: str) -> str | None:
    if name in LISTS["place_attributes"]:
        return str(LISTS["places"].get(words.lower(), "")) or None
    if name == "year" and words.isdecimal():
        return f"from {words}" if len(words) == 4 else f"in year {words}"
    template = LISTS["phrases"].get(f"{name} = {words.lower()}") or LISTS["phrases"].get(name)
    if template is None or (template.endswith(" the {}") and not are_words(words)):
        return None
    return str(template).format(words)


def _is_feature(name: str, value: str) -> bool:
    if value not in LISTS["yes"] and value not in LISTS["no"]:
        return False
    # Weight 1 is a number, and sex f is not a denial.
    is_marked = " " in name and first_word(name) in ("is", "has", "wears", "with")
    return len(value) > 1 or is_marked or is_adjective(name)


def feature_words(name: str) -> tuple[Part, str]:
    """What a yes/no attribute is: a noun (has beard), an adjective (is open) or a verb (flies)."""
    first, _, rest = name.partition(" ")
    if first in ("has", "have", "wears", "with") and rest:
        return "noun", rest
    if first == "is" and rest:
        is_listed = _is_kind(rest) or is_person(rest) or is_thing(rest)
        is_noun = is_listed or first_word(rest) in ("a", "an")
        return "phrase" if is_noun else "adjective", rest
    if first in PREPOSITIONS and rest:
        return "phrase", name
    if first in ("can", "does") and rest:
        return "verb", name.removeprefix("does ")
    return _bare_feature(name)


def _bare_feature(name: str) -> tuple[Part, str]:
    first, _, rest = name.partition(" ")
    if is_adjective(name) and not (rest and looks_plural(first)):
        return "adjective", name
    if _is_kind(name) and not looks_plural(name):
        return "phrase", name
    if first in LISTS["intransitive_verbs"] or (rest and first in LISTS["verbs"]):
        return "verb", name
    if looks_plural(first) and rest.endswith("ed"):
        return "noun", name  # pets allowed
    if _is_verb_in_s(first, has_object=bool(rest)):
        return "verb", base_form(name)
    return "adjective" if name.endswith(tuple(LISTS["feature_endings"])) else "noun", name


def _is_kind(noun: str) -> bool:
    """Whether a yes says what its bearer is. One to "child" says rather that it has one."""
    return (is_person(noun) and noun not in LISTS["kin"]) or noun in LISTS["kind_features"]


def _is_verb_in_s(word: str, has_object: bool) -> bool:
    """Alone, a word in -s is likelier a plural, as wings is, unless the lists have its verb."""
    return looks_plural(word) and (has_object or base_form(word) in LISTS["intransitive_verbs"])


def feature(part: Part, words: str, holds: bool) -> Wording:
    """The yes or the no of a feature. As a noun, it is something that its bearer has."""
    match part:
        case "noun":
            return Wording("phrase", f"{'with' if holds else 'without'} {indefinite(words)}")
        case "verb":
            return Wording("verb", words if holds else denied(words))
        case "phrase" if first_word(words) in PREPOSITIONS:
            return Wording("phrase", words if holds else f"not {words}")
        case "phrase":
            noun = words.removeprefix(f"{article(words.partition(' ')[2])} ")
            return Wording("noun", noun if holds else f"non-{noun}", noun_rank(""))
        case "adjective" if not holds and _resists_prefix(words):
            return Wording("phrase", f"not {words}")
        case "adjective":
            prefix = "un" if words in LISTS["un_adjectives"] else "non-"
            return Wording("adjective", words if holds else prefix + words)


def _resists_prefix(adjective: str) -> bool:
    """People say "not borrowed" and "not asleep", and not "non-borrowed"."""
    is_verbal = adjective.endswith(("ed", "ing")) or adjective in ("alive", "asleep", "awake")
    return is_verbal and adjective not in LISTS["un_adjectives"]


def _single_word(name: str, words: str) -> Wording | None:
    nouns, adjectives = LISTS["noun_attributes"], LISTS["adjective_attributes"]
    if name == "nationality":
        words = words.title()
    elif words.istitle():
        words = words.lower()
    # With no domain, a bare word is its own attribute.
    is_bare = name == words.lower()
    # An orange is a fruit, although most colours are adjectives under any attribute.
    describes = is_adjective(words) and not (name in nouns and words in LISTS["also_nouns"])
    if (name in nouns or is_bare) and not describes:
        return Wording("noun", LISTS["nouns"].get(words, words), noun_rank(name))
    if name in adjectives or name in nouns or is_bare:
        adjective = LISTS["materials"].get(words, words) if name == "material" else words
        return Wording("adjective", adjective, position(name))
    return None


# Relations


@cache
def linking(relation: str) -> Linking:
    """How to say that one object has this relation to another."""
    words = re.sub(r"^is (?:an? |the )?(?=.)", "", spelt(relation).lower())
    words = LISTS["relations"].get(words, words)
    first, last = first_word(words), last_word(words)
    if not are_words(words):
        return Linking(False, f"related by {spelt(relation)} to")
    if first in PREPOSITIONS or first in ("north", "south", "east", "west"):
        return Linking(False, words)
    if looks_plural(first) and last != "of" and base_form(first) in LISTS["verbs"]:
        return Linking(True, base_form(words))
    if (last == "of" and not looks_plural(first)) or is_person(singular(first)):
        return _of_noun(words)
    return _verb_or_complement(words)


def _verb_or_complement(words: str) -> Linking:
    first, last = first_word(words), last_word(words)
    if first in LISTS["verbs"] or first == "can":
        return Linking(True, words)
    if first == "has" or looks_plural(first):
        return Linking(True, base_form(words))
    if last in PREPOSITIONS and first in LISTS["role_nouns"]:
        return Linking(False, indefinite(words))
    if last in PREPOSITIONS or first.endswith("ing"):
        return Linking(False, words)
    if verb := verb_of(words):
        return Linking(True, verb)
    if first.endswith("er") and any(map(is_adjective, _stems(first))):
        return Linking(False, f"{words} than")
    return _of_noun(words)


def _stems(comparative: str) -> list[str]:
    """What it may be the comparative of: taller, larger, bigger, heavier."""
    return [comparative[:-2], comparative[:-1], comparative[:-3], f"{comparative[:-3]}y"]


def _of_noun(words: str) -> Linking:
    noun = words.removesuffix(" of")
    if noun in LISTS["bare_before_of"] or noun.endswith("ed"):
        return Linking(False, f"{noun} of")
    if last_word(noun) in PREPOSITIONS:
        return Linking(False, noun if looks_plural(first_word(noun)) else indefinite(noun))
    return Linking(False, f"{indefinite(singular(noun))} of")


def plural_link(text: str) -> str:
    """What follows "are", given what follows "is": "parents of", for "a parent of"."""
    if not text.startswith(("a ", "an ")):
        return text
    noun, _, preposition = text.partition(" ")[2].rpartition(" ")
    return f"{plural(noun)} {preposition}"
