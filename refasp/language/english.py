"""English words: how a domain's names are spelt, inflected and ordered."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

DATA = Path(__file__).with_name("data")

_LISTS = tomllib.loads((DATA / "english.toml").read_text(encoding="utf-8"))
NUMERALS: list[str] = _LISTS["numerals"]
PREPOSITIONS = frozenset(_LISTS["prepositions"])

_IDENTIFIER = re.compile(r"[A-Za-z][a-z]*+(?:[_-]?[A-Z][a-z]++|[_-][a-z]++)*+(?<=[a-z])")
_JOINTS = re.compile(r"[_-]|(?<=[a-z])(?=[A-Z])")
_WORDS = re.compile(r"[^\W\d_]{2,}(?:[ '’-][^\W\d_]+)*")
# Letters and numbers whose names start with a vowel: an x, an 8, an 11.
_SPOKEN_VOWEL = re.compile(r"[aefhilmnorsx](?![^\W\d_])|8|1[18](?:\d{3})*(?!\d)")


class Wording(NamedTuple):
    """A property in English.

    An adjective stands before the noun, and a phrase ("with a beard") after it. Within a
    part of speech, a lower `rank` comes first; the first noun heads the noun phrase.
    """

    part: Literal["adjective", "noun", "phrase"]
    text: str
    rank: int = 0


class Linking(NamedTuple):
    """A relation in English: a verb in the plural ("chase"), or what follows "is" ("next to")."""

    is_verb: bool
    text: str


def spelt(name: str) -> str:
    """A name as words: hairColour, hair_colour and hair-colour are all "hair colour"."""
    if _IDENTIFIER.fullmatch(name):
        return _JOINTS.sub(" ", name).lower()
    return " ".join(name.replace("_", " ").split()) or name


def spelt_as_name(name: str) -> str:
    """Like `spelt`, but France keeps its capital."""
    return " ".join(name.replace("_", " ").split()) if name.istitle() else spelt(name)


def numeral(number: int) -> str:
    return NUMERALS[number] if number < len(NUMERALS) else str(number)


def article(phrase: str) -> str:
    """`a` or `an`, by the sound that the phrase starts with."""
    start = phrase.lower().lstrip('"“')
    if start.startswith(tuple(_LISTS["silent_h"])) or _SPOKEN_VOWEL.match(start):
        return "an"
    if start.startswith(tuple(_LISTS["consonant_vowels"])) or re.match(r"u\b", start):
        return "a"
    return "an" if start.startswith(tuple("aeiouéèáà")) else "a"


def indefinite(phrase: str) -> str:
    """A noun phrase with `a` or `an`, unless it is a mass or a plural: "a tie", but "glasses"."""
    noun = phrase.rpartition(" ")[2]
    return phrase if is_mass(noun) or _looks_plural(noun) else f"{article(phrase)} {phrase}"


def is_mass(noun: str) -> bool:
    return noun in _LISTS["mass_nouns"]


def plural(noun: str) -> str:
    """The plural of a noun, which may be several words: "pieces of cake"."""
    head, of, rest = noun.partition(" of" if noun.endswith(" of") else " of ")
    front, space, last = head.rpartition(" ")
    if last in _LISTS["plurals"]:
        last = _LISTS["plurals"][last]
    elif not _looks_plural(last):
        last = _with_s(last)
    return front + space + last + of + rest


def third_person(verb: str) -> str:
    """The singular of a verb, which may be several words: "points at"."""
    first, space, rest = verb.partition(" ")
    irregular = {"have": "has", "go": "goes", "do": "does"}
    return irregular.get(first, _with_s(first)) + space + rest


def participle(verb: str) -> str:
    """The -ing form of a verb, which may be several words: "pointing at"."""
    first, space, rest = verb.partition(" ")
    if re.fullmatch(r"[^aeiou]*[aeiou][bdgmnpt]|overlap", first):
        first += first[-1]
    return re.sub(r"(?<=[^e])e$", "", first) + "ing" + space + rest


def verb_of(words: str) -> str | None:
    """The verb of a known participle: "face", for "facing"."""
    first, space, rest = words.partition(" ")
    verb = next((each for each in _LISTS["verbs"] if participle(each) == first), None)
    return verb and verb + space + rest


def with_ed(noun: str) -> str:
    """The adjective for having something: "bearded"."""
    return f"{re.sub(r'(?<=[^s])s$', '', noun).removesuffix('e')}ed"


def _with_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _without_s(verb: str) -> str:
    if verb in ("has", "goes", "does"):
        return {"has": "have"}.get(verb, verb[:2])
    if verb.endswith("ies") and len(verb) > 4:
        return f"{verb[:-3]}y"
    return verb[:-2] if verb.endswith(("sses", "xes", "zzes", "ches", "shes")) else verb[:-1]


def _looks_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is", "as", "lens"))


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """One item, or several with commas and a last conjunction."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if items[1:] else items[0]


def is_adjective(words: str) -> bool:
    last = words.rpartition(" ")[2].lower()
    return last in _LISTS["adjectives"] or last.endswith(tuple(_LISTS["adjective_endings"]))


def is_grammar(word: str) -> bool:
    lists = ("connectives", "grammar_words", "yes", "no", "numerals")
    return any(word.lower() in _LISTS[name] for name in lists)


def is_connective(word: str) -> bool:
    return word.lower() in _LISTS["connectives"]


def is_common(word: str) -> bool:
    """Whether these lists have the word, so that it is no misspelling of another."""
    lists = ("adjectives", "prepositions", "verbs", "places", "relations", "plurals")
    return is_grammar(word) or any(word in _LISTS[name] for name in lists)


def paraphrases(preposition: str) -> list[str]:
    return list(_LISTS["paraphrases"].get(preposition, ()))


def bearers(attribute: str) -> list[str]:
    """Nouns for whatever has this attribute: what has a species is an animal."""
    name = spelt(attribute).lower()
    return [noun for noun, names in _LISTS["bearers"].items() if name in names]


def as_modifier(attribute: str, noun: str) -> str | None:
    """The adjective of a noun that names a shape: "cylindrical", or "arch-shaped"."""
    if spelt(attribute).lower() not in ("shape", "form"):
        return None
    return str(_LISTS["shapes"].get(noun, f"{noun}-shaped"))


def position(attribute: str) -> int:
    """Where an attribute's adjective goes: size before age, and age before colour."""
    name, order = spelt(attribute).lower(), _LISTS["adjective_attributes"]
    return int(order.index(name)) if name in order else 0


@cache
def wording(attribute: str, value: str) -> Wording:
    """How to say that an object has this value for this attribute."""
    name, words = spelt(attribute).lower(), spelt(value)
    if phrase := _listed_phrase(name, spelt_as_name(value)):
        return Wording("phrase", phrase)
    if (flag := _flag(name, words.lower())) is not None:
        return flag
    if is_grammar(words):
        return spelt_out(attribute, value)
    if _WORDS.fullmatch(words) and (word := _single_word(name, words)):
        return word
    if _WORDS.fullmatch(words) and is_adjective(words):
        part = re.sub(r" (colou?r|size|length|shape)$", "", name)
        return Wording("phrase", f"with {indefinite(f'{words} {part}')}")
    return spelt_out(attribute, value)


def spelt_out(attribute: str, value: str) -> Wording:
    """The wording that any property can have: "with weight 3"."""
    return Wording("phrase", f"with {spelt(attribute)} {spelt_as_name(value)}")


def _listed_phrase(name: str, words: str) -> str | None:
    if name in _LISTS["place_attributes"]:
        return str(_LISTS["places"].get(words.lower(), "")) or None
    template = _LISTS["phrases"].get(f"{name} = {words.lower()}") or _LISTS["phrases"].get(name)
    if template is None or (" the {}" in template and not _WORDS.fullmatch(words)):
        return None
    return str(template).format(words)


def _flag(name: str, value: str) -> Wording | None:
    """An attribute that is true or false, such as hasBeard or isOpen."""
    holds = value in _LISTS["yes"]
    verb, _, rest = name.partition(" ")
    if not (holds or value in _LISTS["no"]):
        return None
    if verb in ("has", "wears", "with") and rest:
        return Wording("phrase", f"{'with' if holds else 'without'} {indefinite(rest)}")
    if verb == "is" and rest:
        name = rest
    elif len(value) == 1 and not is_adjective(name):
        return None  # weight 1 is a number, and sex f is not a denial
    if verb == "is" or is_adjective(name) or name.endswith(("ed", "able", "ing", "ive")):
        return Wording("adjective", name if holds else f"non-{name}")
    return Wording("phrase", f"{'with' if holds else 'without'} {indefinite(name)}")


def _single_word(name: str, words: str) -> Wording | None:
    nouns, adjectives = _LISTS["noun_attributes"], _LISTS["adjective_attributes"]
    words = words.title() if name == "nationality" else words.lower() if words.istitle() else words
    # With no domain, a bare word is its own attribute.
    is_bare = name == words.lower()
    # An orange is a fruit, although most colours are adjectives under any attribute.
    describes = is_adjective(words) and not (name in nouns and words in ("orange", "light"))
    if (name in nouns or is_bare) and not describes:
        rank = nouns.index(name) if name in nouns else len(nouns)
        return Wording("noun", _LISTS["nouns"].get(words, words), rank)
    if name in adjectives or name in nouns or is_bare:
        return Wording("adjective", words, position(name))
    return None


@cache
def linking(relation: str) -> Linking:
    """How to say that one object has this relation to another."""
    words = re.sub(r"^is (?=.)", "", spelt(relation).lower())
    words = _LISTS["relations"].get(words, words)
    first, space, rest = words.partition(" ")
    last = words.rpartition(" ")[2]
    if not _WORDS.fullmatch(words):
        return Linking(False, f"related by {spelt(relation)} to")
    if (
        first in PREPOSITIONS
        or first.endswith("ing")
        or first in ("north", "south", "east", "west")
    ):
        return Linking(False, words)
    if first in _LISTS["verbs"]:
        return Linking(True, words)
    if first == "has" or _looks_plural(first):
        return Linking(True, _without_s(first) + space + rest)
    if last in PREPOSITIONS and last != "of":
        return Linking(False, words)
    if first.endswith("er") and is_adjective(first[:-2]) | is_adjective(first[:-1]):
        return Linking(False, f"{words} than")
    noun = words.removesuffix(" of")
    return Linking(False, f"{noun} of" if noun in ("part", "made") else f"{indefinite(noun)} of")
