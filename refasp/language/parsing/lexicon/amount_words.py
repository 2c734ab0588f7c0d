"""The entries for so much of a measure: over 20 cm, at most 4 legs, before 1900.

AMOUNT is any numeral. A bound such as "over 20" has the category of the attribute's own values,
and so may stand wherever they do.
"""

from collections.abc import Iterator

from refasp.core.logic.forms import Tree
from refasp.language.parsing.lexicon.entries import ANYTHING, FIRST, THIRD, Entry, apply, each
from refasp.language.vocabulary.inflection import participle, singular, third_person
from refasp.language.vocabulary.measures import ScaleWords, spellings

_BOUNDS = {
    ">": "more than | over | above | greater than | higher than",
    ">=": "at least | no less than | no fewer than",
    "<": "less than | fewer than | under | below | lower than",
    "<=": "at most | no more than | up to",
}
_DATES = {">": "after", ">=": "since", "<": "before"}


def amount_words(measure: str, scale: ScaleWords, slot: str) -> Iterator[Entry]:
    yield from _bounds(measure, scale, slot)
    for unit, note in _units(measure, scale):
        yield from (entry._replace(note=note) for entry in _unit(unit, measure, slot))
    for adjective in scale.more[:2]:
        yield Entry(adjective, rf"A\{slot}", FIRST)
        yield Entry(adjective, rf"PP\{slot}", FIRST, -1)
    if scale.noun == "age":
        yield Entry(slot, "PR", FIRST, -3, is_rule=True)
    yield from (Entry(verb, f"VP/{slot}", FIRST) for verb in measure_verbs(scale))
    yield from (
        Entry(participle(verb), f"PP/{slot}", FIRST) for verb in scale.listed("measure_verbs")
    )
    for word in scale.listed("measure_participles"):
        yield from each(f"{word} | {word} at", f"PP/{slot}", FIRST)
    if scale.is_count:
        yield Entry(scale.noun, "H", Tree("level", (), (measure, ">", "0")), -1)
        yield Entry(singular(scale.noun), rf"A\{slot}", FIRST, -1)  # the four-door car


def measure_verbs(scale: ScaleWords) -> list[str]:
    return [form for verb in scale.listed("measure_verbs") for form in (verb, third_person(verb))]


def bound(measure: str, sign: str, amount: Tree) -> Tree:
    return Tree("bound", (amount,), (measure, sign))


def _bounds(measure: str, scale: ScaleWords, slot: str) -> Iterator[Entry]:
    for sign, words in _BOUNDS.items():
        body = bound(measure, sign, FIRST)
        yield from each(words, f"{slot}/AMOUNT", body)
        if scale.noun == "age":
            yield from each(words, "PP/AMOUNT", body, -1.5)
            yield from (Entry(f"{lead} the age of", "PP/AMOUNT", body) for lead in words.split("|"))
        if scale.noun == "year" and sign in _DATES:
            yield from each(f"{_DATES[sign]} | from {_DATES[sign]}", "PP/AMOUNT", body)
    if scale.noun == "year":
        yield Entry("in", f"PP/{slot}", FIRST, -1)
    yield from each("or more | or over", rf"{slot}\AMOUNT", bound(measure, ">=", FIRST))
    yield from each("or less | or fewer | or under", rf"{slot}\AMOUNT", bound(measure, "<=", FIRST))
    between = apply("and", bound(measure, ">=", FIRST), bound(measure, "<=", THIRD))
    yield Entry("between", f"(({slot}/AMOUNT)/AND)/AMOUNT", between)
    yield Entry("exactly", f"{slot}/{slot}", FIRST)


def _units(measure: str, scale: ScaleWords) -> list[tuple[str, str]]:
    """The ways to write the measure's unit, each with what to tell the user of it."""
    if scale.unit or scale.noun == "age":
        return [(unit, "") for unit in spellings(scale.unit or "years")]
    likely = (spellings(unit) for units in scale.listed("likely_units") for unit in units)
    return [(word, f"took {measure} to be in {word}") for words in likely for word in words]


def _unit(unit: str, measure: str, slot: str) -> Iterator[Entry]:
    yield Entry(unit, rf"{slot}\{slot}", FIRST)
    yield Entry(unit, f"UNIT{slot}", ANYTHING)
    yield Entry(unit, rf"A\{slot}", FIRST, -2)  # the 500 g bag
    yield Entry(unit, rf"PP\{slot}", FIRST, -3)  # the bags under 500 g
    if any(map(str.isalpha, unit)):
        return
    # The sign of a currency stands before its number.
    yield Entry(unit, f"{slot}/{slot}", FIRST)
    yield Entry(unit, f"A/{slot}", FIRST, -2)
    for sign, words in _BOUNDS.items():
        for lead in words.split("|"):
            yield Entry(f"{lead} {unit}", f"{slot}/AMOUNT", bound(measure, sign, FIRST))
            yield Entry(f"{lead} {unit}", "PP/AMOUNT", bound(measure, sign, FIRST), -1.5)
