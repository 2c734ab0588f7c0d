"""A scene as `general` sees it: what each modifier holds of, and what category it belongs to."""

from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum
from functools import cache, cached_property, reduce
from operator import and_, or_
from typing import assert_never

from refasp.core.domain.kinds import Kind, is_absence, is_placeholder, kinds_of, words_of
from refasp.core.domain.scene import Domain, Property
from refasp.questions.classes.partition import measures
from refasp.speakers.density.general.descriptions import (
    Extreme,
    Link,
    Modifier,
    Phrase,
    Reflexive,
    Word,
)
from refasp.speakers.density.masks import Masks


class Category(StrEnum):
    """What weights attach to. Most are kinds of attribute."""

    NOUN = "noun"
    SHAPE = "shape"
    COLOUR = "colour"
    SIZE = "size"
    POSITION = "position"
    QUALITY = "quality"
    MEASURE = "measure"
    IDENTIFIER = "identifier"
    PRESENT = "present"
    ABSENT = "absent"
    PLACEHOLDER = "placeholder"
    EXTREME = "extreme"
    RELATION = "relation"


NOUNS = (Category.NOUN, Category.SHAPE)

_GRADABLE = (Kind.MEASURE, Kind.SIZE)
_SIDES = frozenset({"left", "right"})


class Scene:
    def __init__(self, domain: Domain) -> None:
        self.masks = Masks(domain)
        self.kinds = kinds_of(domain)
        self.holders = cache(self._holders)
        self.value = cache(self._value)
        self.category = cache(self._category)
        self.successors = cache(self._successors)
        self.reached = cache(self._reached)
        self.levels = cache(self._levels)
        self._measured = cache(self._find_measured)

    @cached_property
    def values_of(self) -> dict[str, dict[Property, int]]:
        """For each attribute, the values that occur, with their holders."""
        table: dict[str, dict[Property, int]] = {}
        for key, holders in self.masks.extensions.items():
            if holders:
                table.setdefault(key[0], {})[key] = holders
        return table

    @cached_property
    def nouns(self) -> dict[Property, int]:
        """The properties that can head a phrase, with their holders."""
        return {
            key: holders
            for key, holders in self.masks.extensions.items()
            if holders and self._category_of(key) in NOUNS
        }

    def shared_properties(self, value: int) -> list[Property]:
        """Those that all the members have. They are among those of any one."""
        domain, extensions = self.masks.domain, self.masks.extensions
        own = domain.properties_of(domain.objects[value.bit_length() - 1]) if value else []
        return [key for key in own if extensions[key] & value == value]

    def extremes(self, extreme: Extreme, among: int) -> int:
        """Empty unless all have the measure, some are left over, and no tie crosses the line."""
        levels, chosen = self.levels(extreme.measure), 0
        for level in reversed(levels) if extreme.greatest else levels:
            chosen |= level & among
            if chosen.bit_count() >= extreme.count:
                break
        is_clear = chosen.bit_count() == extreme.count and chosen != among
        return chosen if is_clear and not among & ~self._measured(extreme.measure) else 0

    def measures(self) -> tuple[str, ...]:
        """The sizes and measures that a logic can compare: numerals, one at most to an object."""
        names = measures(self.masks.domain)
        return tuple(
            name for name in self.values_of if name in names and self.kinds[name] in _GRADABLE
        )

    def _find_measured(self, measure: str) -> int:
        return reduce(or_, self.values_of.get(measure, {}).values(), 0)

    def _value(self, phrase: Phrase) -> int:
        plain = [each for each in phrase if not isinstance(each, Extreme)]
        value = reduce(and_, map(self.holders, plain), self.masks.everything)
        for each in phrase:
            if isinstance(each, Extreme):
                return self.extremes(each, value)
        return value

    def _holders(self, modifier: Modifier) -> int:
        match modifier:
            case Word(properties):
                held = reduce(or_, [self.masks.extensions.get(key, 0) for key in properties])
            case Link(relation, landmark, _, converse, quantity):
                ends, edges = self.value(landmark), self.successors(relation, converse).items()
                held = sum(source for source, reached in edges if _reaches(reached, quantity, ends))
            case Reflexive(relation):
                edges = self.successors(relation, False).items()
                held = sum(source & reached for source, reached in edges)
            case Extreme():
                return self.extremes(modifier, self._measured(modifier.measure))
            case _:
                assert_never(modifier)
        return self.masks.everything ^ held if modifier.negated else held

    def _successors(self, relation: str, converse: bool) -> dict[int, int]:
        edges = self.masks.edges.get(relation, {})
        if not converse:
            return edges
        backwards: dict[int, int] = {}
        for source, ends in edges.items():
            for end in members(ends):
                backwards[end] = backwards.get(end, 0) | source
        return backwards

    def _reached(self, relation: str, converse: bool, sources: int) -> int:
        edges = self.successors(relation, converse)
        return reduce(or_, [edges.get(each, 0) for each in members(sources)], 0)

    def _levels(self, measure: str) -> list[int]:
        """The objects at each value of a measure, from the least to the greatest."""
        levels: dict[Decimal, int] = {}
        for (_, value), holders in self.values_of.get(measure, {}).items():
            levels[Decimal(value)] = levels.get(Decimal(value), 0) | holders
        return [levels[number] for number in sorted(levels)]

    def _category(self, modifier: Modifier) -> Category:
        match modifier:
            case Word(properties, negated):
                category = self._category_of(min(properties))
                return Category.ABSENT if negated and category is Category.PRESENT else category
            case Link() | Reflexive():
                return Category.RELATION
            case Extreme():
                return Category.EXTREME
            case _:
                assert_never(modifier)

    def _category_of(self, key: Property) -> Category:
        attribute, value = key
        kind = self.kinds.get(attribute, Kind.QUALITY)
        if is_placeholder(value):
            return Category.PLACEHOLDER
        if kind is Kind.FEATURE:
            return Category.ABSENT if is_absence(value) else Category.PRESENT
        return Category(kind.value)

    def is_noun(self, modifier: Modifier) -> bool:
        is_positive = isinstance(modifier, Word) and not modifier.negated
        return is_positive and self.category(modifier) in NOUNS


def _reaches(reached: int, quantity: str | int, ends: int) -> bool:
    if quantity == "some":
        return bool(reached & ends)
    if quantity == "all":
        return reached & ends == ends
    return (reached & ends).bit_count() == quantity


def is_sideways(relation: str) -> bool:
    """Left and right depend on the viewer, and people avoid them."""
    return not _SIDES.isdisjoint(words_of(relation))


def members(value: int) -> Iterator[int]:
    """Each member of a mask, as a mask."""
    while value:
        lowest = value & -value
        yield lowest
        value ^= lowest
