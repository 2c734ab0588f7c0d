"""The word lists of English, and how a domain's names are spelt as words."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

DATA = Path(__file__).parent.with_name("data")

LISTS = tomllib.loads((DATA / "english.toml").read_text(encoding="utf-8"))
THESAURUS = tomllib.loads((DATA / "thesaurus.toml").read_text(encoding="utf-8"))
NUMERALS: list[str] = LISTS["numerals"]
PREPOSITIONS = frozenset(LISTS["prepositions"])

_IDENTIFIER = re.compile(r"[A-Za-z][a-z]*+(?:[_-]?A?[A-Z][a-z]++|[_-][a-z]++)*+(?<=[a-z])")
_JOINTS = re.compile(r"[_-]|(?<=[a-z])(?=[A-Z])|(?<=A)(?=[A-Z])")
_WORDS = re.compile(r"[^\W\d_]{2,}(?:[ '’-][^\W\d_]+)*")
# Letters and numbers whose names start with a vowel: an x, an 8, an 11.
_SPOKEN_VOWEL = re.compile(r"[aefhilmnorsx](?![^\W\d_])|8|1[18](?:\d{3})*(?!\d)")


def spelt(name: str) -> str:
    """A name as words: hairColour, hair_colour and hair-colour are all "hair colour"."""
    if _IDENTIFIER.fullmatch(name):
        return _JOINTS.sub(" ", name).lower()
    return " ".join(name.replace("_", " ").split()) or name


def spelt_as_name(name: str) -> str:
    """Like `spelt`, but France keeps its capital."""
    return " ".join(name.replace("_", " ").split()) if name.istitle() else spelt(name)


def are_words(text: str) -> bool:
    return bool(_WORDS.fullmatch(text))


def first_word(text: str) -> str:
    return text.partition(" ")[0]


def last_word(text: str) -> str:
    return text.rpartition(" ")[2]


def head_and_rest(noun: str) -> tuple[str, str]:
    """The words up to the noun that takes the plural, and the rest: "piece", " of cake"."""
    found = re.search(r" (?:of|with|without)(?: |$)", noun)
    return (noun[: found.start()], noun[found.start() :]) if found else (noun, "")


def numeral(number: int) -> str:
    return NUMERALS[number] if 0 <= number < len(NUMERALS) else str(number)


def ordinals(number: int) -> list[str]:
    """The ordinal of a small number, as a word and in digits."""
    if not 1 <= number <= len(LISTS["ordinals"]):
        return []
    word = LISTS["ordinals"][number - 1]
    return [word, f"{number}{word[-2:]}"]


def article(phrase: str) -> str:
    """`a` or `an`, by the sound that the phrase starts with."""
    start = phrase.lower().lstrip('"“')
    if start.startswith(tuple(LISTS["silent_h"])) or _SPOKEN_VOWEL.match(start):
        return "an"
    if start.startswith(tuple(LISTS["consonant_vowels"])) or re.match(r"u\b", start):
        return "a"
    return "an" if start.startswith(tuple("aeiouéèáà")) else "a"


def indefinite(phrase: str) -> str:
    """A noun phrase with `a` or `an`, unless it is a mass or a plural: "a tie", but "glasses"."""
    noun = re.sub(r" [a-z]+[^e]ed$", "", phrase) if looks_plural(first_word(phrase)) else phrase
    return phrase if is_mass(noun) or looks_plural(noun) else f"{article(phrase)} {phrase}"


def without_article(phrase: str) -> str:
    return re.sub(r"^an? (?=.)", "", phrase)


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """One item, or several with commas and a last conjunction."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if items[1:] else items[0]


def is_mass(noun: str) -> bool:
    return last_word(noun) in LISTS["mass_nouns"] and " of " not in noun


def looks_plural(noun: str) -> bool:
    if last_word(noun) in LISTS["irregular_plurals"]:
        return True
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is", "as", "lens"))


def is_adjective(words: str) -> bool:
    last = last_word(words).lower()
    return last in LISTS["adjectives"] or last.endswith(tuple(LISTS["adjective_endings"]))


def is_grammar(word: str) -> bool:
    lists = ("connectives", "grammar_words", "yes", "no", "numerals")
    return any(word.lower() in LISTS[name] for name in lists)


def is_connective(word: str) -> bool:
    return word.lower() in LISTS["connectives"]


def is_common(word: str) -> bool:
    """Whether these lists have the word, so that it is no misspelling of another."""
    lists = ("adjectives", "prepositions", "places", "relations", "weighty_words")
    is_verb = word.removesuffix("s") in (*LISTS["verbs"], *LISTS["intransitive_verbs"])
    is_listed = any(word in LISTS[name] for name in lists)
    return is_grammar(word) or is_listed or is_verb or is_person(word) or is_thing(word)


def is_person(noun: str) -> bool:
    word = last_word(head_and_rest(noun)[0]).lower()
    is_listed = any(word in nouns for nouns in LISTS["persons"].values())
    return is_listed or word.endswith(tuple(LISTS["person_endings"]))


def is_thing(noun: str) -> bool:
    """Whether the lists have it as a kind of thing that is no person."""
    word = last_word(noun).lower()
    return any(word == kind or word in nouns for kind, nouns in THESAURUS["kinds"].items())
