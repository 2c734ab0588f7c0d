"""The forms of nouns, verbs and adjectives. Each may be several words.

inflex knows the irregular ones. It is imported only when a word has to change.
"""

import re
from functools import cache

from refasp.language.vocabulary.words import LISTS, first_word, head_and_rest, is_mass, looks_plural

_MODALS = frozenset({"can", "cannot", "may", "must"})
_LONGEST_WORD = 40
# Chase; or else touch, contain, follow.
_PLAIN_STEM = re.compile(
    r"([a-z]+[^aeioy])e|(?!.*qu)([a-z]*(?:[^aeiou]{2}|[aeiou]{2}[^aeiou]|w)(?<![cy]))"
)


@cache
def plural(noun: str, classical: bool = False) -> str:
    """The plural of a noun: "pieces of cake". The classical one is "cacti", and not "cactuses"."""
    head, rest = head_and_rest(noun)
    if looks_plural(head) or is_mass(head):
        return noun
    front, space, last = head.rpartition(" ")
    # inflex would take these for pronouns.
    if last in ("one", "it") or not _is_word(last):
        return f"{head}s{rest}"
    from inflex import Noun

    several = Noun(last).classical() if classical else Noun(last)
    return f"{front}{space}{several.plural()}{rest}"


@cache
def singular(noun: str) -> str:
    front, space, last = noun.rpartition(" ")
    if not (looks_plural(last) and _is_word(last)):
        return noun
    from inflex import Noun

    return f"{front}{space}{Noun(last).singular()}"


def third_person(verb: str) -> str:
    """The singular of a verb: "points at"."""
    return verb if first_word(verb) in _MODALS else _conjugated(verb, "singular")


def base_form(verb: str) -> str:
    """The plural of a verb that is given in the singular."""
    return _conjugated(verb, "plural")


def participle(verb: str) -> str:
    """The -ing form of a verb."""
    return _regular(verb, "ing") or _conjugated(verb, "pres_part")


def past(verb: str) -> str:
    return _regular(verb, "ed") or _conjugated(verb, "past")


def past_participle(verb: str) -> str:
    return _regular(verb, "ed") or _conjugated(verb, "past_part")


def denied(verb: str) -> str:
    """The negation of a verb: "do not fly", or "cannot fly"."""
    first, _, rest = verb.partition(" ")
    if first == "can":
        return f"cannot {rest}"
    return f"{first} not {rest}" if first in _MODALS else f"do not {verb}"


def _regular(verb: str, ending: str) -> str | None:
    """The form of a regular verb whose last letter cannot double, or None.

    To know where to double, inflex loads a dictionary of stresses, which takes 0.2 s.
    """
    from inflex.verb_core import convert_to_past, convert_to_past_part

    first, space, rest = verb.partition(" ")
    if ending == "ed" and (convert_to_past(first) or convert_to_past_part(first)):
        return None
    stem = _PLAIN_STEM.fullmatch(first)
    return f"{stem[1] or stem[2]}{ending}{space}{rest}" if stem else None


@cache
def _conjugated(verb: str, method: str) -> str:
    first, space, rest = verb.partition(" ")
    if not _is_word(first):
        return verb
    from inflex import Verb

    return f"{getattr(Verb(first), method)()}{space}{rest}"


def verb_of(words: str) -> str | None:
    """The listed verb that these words start with a participle or the past of: "face left"."""
    first, space, rest = words.partition(" ")
    for verb in LISTS["verbs"]:
        if _may_be_form_of(first, verb) and first in (
            participle(verb),
            past(verb),
            past_participle(verb),
        ):
            return f"{verb}{space}{rest}"
    return None


def _may_be_form_of(word: str, verb: str) -> bool:
    """It spares conjugating every listed verb."""
    is_suffixed = word.endswith(("ing", "ed")) and len(word) > 3
    return word.startswith(verb[:-1] if is_suffixed else verb[0])


def comparative(adjective: str) -> str:
    return _graded(adjective, "comparative", "more")


def superlative(adjective: str) -> str:
    return _graded(adjective, "superlative", "most")


@cache
def _graded(adjective: str, method: str, adverb: str) -> str:
    if not _is_word(adjective):
        return f"{adverb} {adjective}"
    from inflex import Adjective

    return str(getattr(Adjective(adjective), method)())


def with_ed(noun: str, doubled: bool = False) -> str:
    """The adjective for having something: "bearded" or, doubled, "legged"."""
    stem = re.sub(r"(?<=[^s])s$", "", noun).removesuffix("e")
    return f"{stem}{stem[-1:]}ed" if doubled else f"{stem}ed"


def with_less(noun: str) -> str:
    """The adjective for lacking something: "legless"."""
    return f"{singular(noun)}less"


def _is_word(text: str) -> bool:
    return text.isalpha() and 1 < len(text) <= _LONGEST_WORD
