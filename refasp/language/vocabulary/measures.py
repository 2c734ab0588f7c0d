"""The words for a domain's measures: a height is what the tall have more of."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from refasp.language.vocabulary.glossary import Glossary
from refasp.language.vocabulary.inflection import singular
from refasp.language.vocabulary.words import (
    LISTS,
    article,
    head_and_rest,
    last_word,
    looks_plural,
    spelt,
)

# These are said as "size 3", and not as "a size of 3".
_LABELS = ("size", "year")


class ScaleWords(NamedTuple):
    """A measure in English. With `is_count` its noun is a plural, as "legs" is.

    `more` and `less` are the adjectives of its two ends, the usual one first. The parser takes
    `loosely_more` and `loosely_less` too, as a guess: a tall thing is a large one.
    """

    noun: str
    unit: str
    is_count: bool
    more: tuple[str, ...] = ()
    less: tuple[str, ...] = ()
    loosely_more: tuple[str, ...] = ()
    loosely_less: tuple[str, ...] = ()

    def listed(self, table: str) -> list[Any]:
        """What a table of the word lists has for the words of its noun."""
        return [LISTS[table][word] for word in self.noun.split() if word in LISTS[table]]

    def amount(self, number: str) -> str:
        return f"{number} {self.unit}" if self.unit else number

    def having(self, number: str, bound: str = "") -> str:
        """What follows "with": "4 legs", "a height of at least 20 cm", "size 3"."""
        amount = f"{bound} {self.amount(number)}".strip()
        if self.is_count:
            head, rest = head_and_rest(self.noun)
            amount = "no" if amount == "0" else amount
            return f"{amount} {singular(head) if number == '1' else head}{rest}"
        is_listed = last_word(self.noun) in LISTS["scales"] and last_word(self.noun) not in _LABELS
        if self.unit or bound or is_listed:
            return f"{article(self.noun)} {self.noun} of {amount}"
        return f"{self.noun} {number}"


def scales(names: Iterable[str], glossary: Glossary) -> dict[str, ScaleWords]:
    """A scale for each measure. An adjective that two would share is only a guess for either."""
    found = {name: _scale(name, glossary) for name in names}
    declared = {word for name in found for word in _declared(name, glossary)}
    uses = Counter(word for each in found.values() for word in {*each.more, *each.less})
    nouns = Counter(each.noun for each in found.values())

    def undeclared(words: Iterable[str]) -> tuple[str, ...]:
        return tuple(word for word in words if word not in declared)

    def parted(name: str, words: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        own = _declared(name, glossary)
        sure = tuple(word for word in words if word in own or uses[word] == 1)
        return sure, undeclared(word for word in words if word not in sure)

    for name, scale in found.items():
        (more, shared_more), (less, shared_less) = (
            parted(name, scale.more),
            parted(name, scale.less),
        )
        if nouns[scale.noun] > 1:
            scale = scale._replace(noun=spelt(glossary.label(name)), unit="", is_count=False)
        found[name] = scale._replace(
            more=more,
            less=less,
            loosely_more=(
                *shared_more,
                *undeclared(scale.loosely_more),
            ),
            loosely_less=(
                *shared_less,
                *undeclared(scale.loosely_less),
            ),
        )
    return found


def _declared(name: str, glossary: Glossary) -> list[str]:
    return [word for key in ("more", "adjective", "less") for word in glossary.all(name, key)]


def _scale(name: str, glossary: Glossary) -> ScaleWords:
    noun, unit = _noun_and_unit(spelt(glossary.label(name)))
    counted = next(
        (noun.removeprefix(each) for each in LISTS["counters"] if noun.startswith(each)), ""
    )
    noun = glossary.first(name, "noun") or counted or noun
    unit = glossary.first(name, "unit") or unit
    listed: dict[str, list[str]] = next(
        (LISTS["scales"][w] for w in reversed(noun.lower().split()) if w in LISTS["scales"]), {}
    )
    more = (*glossary.all(name, "more"), *glossary.all(name, "adjective"))
    less = tuple(glossary.all(name, "less"))
    # The domain may turn a scale round: the best rank is the least.
    return ScaleWords(
        noun=noun,
        unit=unit,
        is_count=looks_plural(head_and_rest(noun)[0]) and not unit and "more" not in listed,
        more=(*more, *(word for word in listed.get("more", ()) if word not in more + less)),
        less=(*less, *(word for word in listed.get("less", ()) if word not in more + less)),
        loosely_more=tuple(listed.get("loosely_more", ())),
        loosely_less=tuple(listed.get("loosely_less", ())),
    )


def _noun_and_unit(words: str) -> tuple[str, str]:
    """The two parts of "height cm", "height in cm" or "Height (cm)"."""
    noun, _, unit = words.rpartition(" ")
    unit = unit.strip("()[]")
    if not noun or unit.lower() not in LISTS["units"]:
        return words, ""
    return noun.removesuffix(" in").lower(), spellings(unit.lower())[0]


def spellings(unit: str) -> list[str]:
    """The ways to write a unit, the one that is said first."""
    listed = LISTS["unit_spellings"]
    return listed.get(unit) or next((each for each in listed.values() if unit in each), [unit])
