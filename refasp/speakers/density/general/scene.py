"""A scene as `general` sees it: what each modifier holds of, and what category it belongs to."""

from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum
from functools import cache, cached_property, reduce
from operator import and_, or_

from refasp.core.domain.kinds import Kind, is_absence, is_placeholder, kinds_of, words_of
from refasp.core.domain.scene import Domain, Property
from refasp.core.logic.forms import Form
from refasp.core.logic.vocabulary import measures
from refasp.language.semantics.meanings import SUPERLATIVES, UPWARD, Path
from refasp.speakers.density.general.descriptions import (
    Phrase,
    landmark_of,
    properties_of,
    route,
)
from refasp.speakers.density.masks import Masks


class WordClass(StrEnum):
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


NOUNS = (WordClass.NOUN, WordClass.SHAPE)

_GRADABLE = (Kind.MEASURE, Kind.SIZE)
_SIDES = frozenset({"left", "right"})


class PhraseScene:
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

    def extremes(self, ranking: Form, among: int) -> int:
        """Empty unless all have the measure, some are left over, and no tie crosses the line."""
        *counted, measure = ranking.label
        count, levels, chosen = counted[0] if counted else 1, self.levels(measure), 0
        for level in reversed(levels) if ranking.op in UPWARD else levels:
            chosen |= level & among
            if chosen.bit_count() >= count:
                break
        is_clear = chosen.bit_count() == count and chosen != among
        return chosen if is_clear and not among & ~self._measured(measure) else 0

    def measures(self) -> tuple[str, ...]:
        """The sizes and measures that a logic can compare: numerals, one at most to an object."""
        names = measures(self.masks.domain)
        return tuple(
            name for name in self.values_of if name in names and self.kinds[name] in _GRADABLE
        )

    def _find_measured(self, measure: str) -> int:
        return reduce(or_, self.values_of.get(measure, {}).values(), 0)

    def _value(self, phrase: Phrase) -> int:
        unranked = [each for each in phrase if each.op not in SUPERLATIVES]
        value = reduce(and_, map(self.holders, unranked), self.masks.everything)
        return next(
            (self.extremes(each, value) for each in phrase if each.op in SUPERLATIVES), value
        )

    def _holders(self, modifier: Form) -> int:
        if modifier.op == "not":
            return self.masks.everything ^ self.holders(modifier.children[0])
        if modifier.op in SUPERLATIVES:
            return self.extremes(modifier, self._measured(modifier.label[-1]))
        if properties := properties_of(modifier):
            return reduce(or_, [self.masks.extensions.get(key, 0) for key in properties])
        edges = self.successors(route(modifier)).items()
        if modifier.op == "self":
            return sum(source & reached for source, reached in edges)
        ends = self.value(landmark_of(modifier))
        return sum(source for source, reached in edges if _reaches(modifier, reached, ends))

    def _successors(self, path: Path) -> dict[int, int]:
        edges = self.masks.edges.get(path.relation, {})
        if not path.is_converse:
            return edges
        backwards: dict[int, int] = {}
        for source, ends in edges.items():
            for end in members(ends):
                backwards[end] = backwards.get(end, 0) | source
        return backwards

    def _reached(self, path: Path, sources: int) -> int:
        edges = self.successors(path)
        return reduce(or_, [edges.get(each, 0) for each in members(sources)], 0)

    def _levels(self, measure: str) -> list[int]:
        """The objects at each value of a measure, from the least to the greatest."""
        levels: dict[Decimal, int] = {}
        for (_, value), holders in self.values_of.get(measure, {}).items():
            levels[Decimal(value)] = levels.get(Decimal(value), 0) | holders
        return [levels[number] for number in sorted(levels)]

    def _category(self, modifier: Form) -> WordClass:
        if not (properties := properties_of(modifier)):
            return WordClass.EXTREME if modifier.op in SUPERLATIVES else WordClass.RELATION
        category = self._category_of(min(properties))
        is_absent = modifier.op == "not" and category is WordClass.PRESENT
        return WordClass.ABSENT if is_absent else category

    def _category_of(self, key: Property) -> WordClass:
        attribute, value = key
        kind = self.kinds.get(attribute, Kind.QUALITY)
        if is_placeholder(value):
            return WordClass.PLACEHOLDER
        if kind is Kind.FEATURE:
            return WordClass.ABSENT if is_absence(value) else WordClass.PRESENT
        return WordClass(kind.value)

    def is_noun(self, modifier: Form) -> bool:
        return modifier.op != "not" and self.category(modifier) in NOUNS


def _reaches(link: Form, reached: int, ends: int) -> bool:
    if link.op == "rel":
        return bool(reached & ends)
    if link.op == "all":
        return reached & ends == ends
    return bool((reached & ends).bit_count() == link.label[0])


def is_sideways(relation: str) -> bool:
    """Left and right depend on the viewer, and people avoid them."""
    return not _SIDES.isdisjoint(words_of(relation))


def members(value: int) -> Iterator[int]:
    """Each member of a mask, as a mask."""
    while value:
        lowest = value & -value
        yield lowest
        value ^= lowest
