"""The entries for places in a grid, and for the ways that a thing may face."""

import re
from collections.abc import Iterator
from itertools import product

from refasp.core.domain.scene import Property
from refasp.core.logic.forms import Tree
from refasp.language.parsing.lexicon.entries import WORDS, Entry, any_of, apply, each, holding
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.words import LISTS, THESAURUS, ordinals

_MOST_LINES = 20
_MIDDLE = ("middle", "centre", "center")
_PREPOSITIONS = ("in the", "on the", "at the", "to the", "towards the", "on", "in", "at")


def place_words(properties: list[Property], book: Phrasebook) -> Iterator[Entry]:
    for property_ in properties:
        yield from _facing(property_, book.wording(property_).text)
    rows, columns = (_lines(properties, noun, book) for noun in ("row", "column"))
    across, down = _across(columns), _down(rows)
    for places, noun in ((across, "column"), (down, "row")):
        for place, body in places.items():
            yield from _place(place, body, (noun, "side", "hand side"))
    for (vertical, row), (horizontal, column) in product(down.items(), across.items()):
        body = apply("and", row, column)
        corner = apply("and", row, across.get(f"far {horizontal}", column))
        for place in (f"{vertical} {horizontal}", f"{horizontal} {vertical}"):
            yield from _place(place, body)
            yield from _place(f"{place} corner", corner)
            yield from _place(f"{place} hand corner", corner)
    for lines, noun in ((rows, "row"), (columns, "column")):
        for number, property_ in lines.items():
            for ordinal in ordinals(number):
                yield from _phrases(f"{ordinal} {noun}", holding(property_), "")


def _lines(properties: list[Property], noun: str, book: Phrasebook) -> dict[int, Property]:
    """The rows or the columns, in order, by their numbers."""
    numbered = (each for each in properties if re.fullmatch("[0-9]{1,3}", each[1]))
    found = [each for each in numbered if book.wording(each).text == f"in {noun} {each[1]}"]
    return dict(sorted((int(each[1]), each) for each in found)) if len(found) <= _MOST_LINES else {}


def _down(rows: dict[int, Property]) -> dict[str, Tree]:
    """Rows are counted from the top."""
    if len(rows) < 2:
        return {}
    top, bottom = holding(rows[min(rows)]), holding(rows[max(rows)])
    places = {"top": top, "upper": top, "bottom": bottom, "lower": bottom}
    return places | _middle(rows)


def _across(columns: dict[int, Property]) -> dict[str, Tree]:
    """The left is all that is left of the middle."""
    if len(columns) < 2:
        return {}
    first, last = min(columns), max(columns)
    return _middle(columns) | {
        "left": any_of(each for number, each in columns.items() if 2 * number < first + last),
        "right": any_of(each for number, each in columns.items() if 2 * number > first + last),
        "far left": holding(columns[first]),
        "far right": holding(columns[last]),
    }


def _middle(lines: dict[int, Property]) -> dict[str, Tree]:
    number, is_between = divmod(min(lines) + max(lines), 2)
    if is_between or number not in lines:
        return {}
    return dict.fromkeys(_MIDDLE, holding(lines[number]))


def _place(place: str, body: Tree, nouns: tuple[str, ...] = ()) -> Iterator[Entry]:
    note = f"took {WORDS} for a place in the grid, whose first row is at the top"
    yield Entry(place, "A", body, -1.5, note=note)
    yield from _phrases(place, body, note, weight=-1)
    for noun in nouns:
        if noun != "column" or body.op == "is":
            yield from _phrases(f"{place} {noun}", body, note)


def _phrases(place: str, body: Tree, note: str, weight: float = 0) -> Iterator[Entry]:
    yield from (Entry(f"{lead} {place}", "PP", body, weight, note=note) for lead in _PREPOSITIONS)
    yield Entry(place, "PP", body, weight - 3, note=note)


def _facing(property_: Property, phrase: str) -> Iterator[Entry]:
    verb, _, direction = phrase.partition(" ")
    if verb not in ("facing", "pointing"):
        return
    ways = [direction, *THESAURUS["directions"].get(direction, ())]
    if direction in ("left", "right"):
        ways += [form.format(direction) for form in ("the {}", "towards the {}", *LISTS["sides"])]
    body = holding(property_)
    for way in dict.fromkeys(ways):
        yield from each(f"facing {way} | pointing {way} | turned {way}", "PP", body, -0.5)
        yield from each(f"faces {way} | face {way} | points {way} | point {way}", "VP", body, -0.5)
