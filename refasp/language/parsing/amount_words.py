"""The entries for so much of a measure: over 20 cm, at most 4 legs, before 1900.

AMOUNT is any numeral. A bound such as "over 20" has the category of the attribute's own values,
and so may stand wherever they do.
"""

from collections.abc import Iterator

from refasp.core.logic.forms import Tree
from refasp.language.inflection import participle, singular, third_person
from refasp.language.measures import ScaleWords, spellings
from refasp.language.parsing.own import ANYTHING, FIRST, THIRD, Own, apply, each

_BOUNDS = {
    ">": "more than | over | above | greater than | higher than",
    ">=": "at least | no less than | no fewer than",
    "<": "less than | fewer than | under | below | lower than",
    "<=": "at most | no more than | up to",
}
_DATES = {">": "after", ">=": "since", "<": "before"}


def amount_words(measure: str, scale: ScaleWords, slot: str) -> Iterator[Own]:
    yield from _bounds(measure, scale, slot)
    for unit, note in _units(measure, scale):
        yield from (entry._replace(note=note) for entry in _unit(unit, measure, slot))
    for adjective in scale.more[:2]:
        yield Own(adjective, rf"A\{slot}", FIRST)
        yield Own(adjective, rf"PP\{slot}", FIRST, -1)
    if scale.noun == "age":
        yield Own(slot, "PR", FIRST, -3, is_rule=True)
    yield from (Own(verb, f"VP/{slot}", FIRST) for verb in measure_verbs(scale))
    yield from (
        Own(participle(verb), f"PP/{slot}", FIRST) for verb in scale.listed("measure_verbs")
    )
    for word in scale.listed("measure_participles"):
        yield from each(f"{word} | {word} at", f"PP/{slot}", FIRST)
    if scale.is_count:
        yield Own(scale.noun, "H", Tree("level", (), (measure, ">", "0")), -1)
        yield Own(singular(scale.noun), rf"A\{slot}", FIRST, -1)  # the four-door car


def measure_verbs(scale: ScaleWords) -> list[str]:
    return [form for verb in scale.listed("measure_verbs") for form in (verb, third_person(verb))]


def bound(measure: str, sign: str, amount: Tree) -> Tree:
    return Tree("bound", (amount,), (measure, sign))


def _bounds(measure: str, scale: ScaleWords, slot: str) -> Iterator[Own]:
    for sign, words in _BOUNDS.items():
        body = bound(measure, sign, FIRST)
        yield from each(words, f"{slot}/AMOUNT", body)
        if scale.noun == "age":
            yield from each(words, "PP/AMOUNT", body, -1.5)
            yield from (Own(f"{lead} the age of", "PP/AMOUNT", body) for lead in words.split("|"))
        if scale.noun == "year" and sign in _DATES:
            yield from each(f"{_DATES[sign]} | from {_DATES[sign]}", "PP/AMOUNT", body)
    if scale.noun == "year":
        yield Own("in", f"PP/{slot}", FIRST, -1)
    yield from each("or more | or over", rf"{slot}\AMOUNT", bound(measure, ">=", FIRST))
    yield from each("or less | or fewer | or under", rf"{slot}\AMOUNT", bound(measure, "<=", FIRST))
    between = apply("and", bound(measure, ">=", FIRST), bound(measure, "<=", THIRD))
    yield Own("between", f"(({slot}/AMOUNT)/AND)/AMOUNT", between)
    yield Own("exactly", f"{slot}/{slot}", FIRST)


def _units(measure: str, scale: ScaleWords) -> list[tuple[str, str]]:
    """The ways to write the measure's unit, each with what to tell the user of it."""
    if scale.unit or scale.noun == "age":
        return [(unit, "") for unit in spellings(scale.unit or "years")]
    likely = (spellings(unit) for units in scale.listed("likely_units") for unit in units)
    return [(word, f"took {measure} to be in {word}") for words in likely for word in words]


def _unit(unit: str, measure: str, slot: str) -> Iterator[Own]:
    yield Own(unit, rf"{slot}\{slot}", FIRST)
    yield Own(unit, f"UNIT{slot}", ANYTHING)
    yield Own(unit, rf"A\{slot}", FIRST, -2)  # the 500 g bag
    yield Own(unit, rf"PP\{slot}", FIRST, -3)  # the bags under 500 g
    if any(map(str.isalpha, unit)):
        return
    # The sign of a currency stands before its number.
    yield Own(unit, f"{slot}/{slot}", FIRST)
    yield Own(unit, f"A/{slot}", FIRST, -2)
    for sign, words in _BOUNDS.items():
        for lead in words.split("|"):
            yield Own(f"{lead} {unit}", f"{slot}/AMOUNT", bound(measure, sign, FIRST))
            yield Own(f"{lead} {unit}", "PP/AMOUNT", bound(measure, sign, FIRST), -1.5)
