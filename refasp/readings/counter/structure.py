"""The domain with its points and words numbered.

Of scenes that are copies of one another, only one is numbered, and stands for all. Its objects
have consecutive numbers, and so have its pairs.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from refasp.core.domain.scene import Domain, Point
from refasp.core.logic.syntax import EQUAL, NUMERAL
from refasp.readings.counter.scenes import distinct_scenes
from refasp.support.errors import LimitError

Array: TypeAlias = NDArray[Any]

# The pairs that the counter will number, in all scenes.
MAX_PAIRS = 4 * 10**6


class Amounts(NamedTuple):
    """The measures, exactly, as whole multiples of 1/`denominator`.

    `of_objects` and `is_known` have a row for each measure, and a last one for any other word.
    `of_levels` has an entry for each property.
    """

    denominator: int
    greatest: int
    of_objects: Array
    is_known: Array
    of_levels: Array


class Sharing(NamedTuple):
    """Which objects share a value of an attribute.

    `sets` has a row for each attribute, and a last one for any other word. In it each object has
    a `number`ed set of values, or 0 for none. `overlaps` has a key for each two sets that meet.
    """

    number: int
    sets: Array
    overlaps: Array


class NumberedDomain:
    """Relation 2i + 1 is the converse of relation 2i. Identity comes first."""

    IDENTITY = 0

    def __init__(self, domain: Domain, without: frozenset[str], names_matter: bool = False) -> None:
        self._domain = domain
        self.has_equal = EQUAL not in without
        self._kinds = distinct_scenes(domain, names_matter)
        self.scene_sizes = np.array([len(next(iter(kind.values()))) for kind in self._kinds])
        self.scene_starts = np.cumsum(self.scene_sizes) - self.scene_sizes
        self.scene_of = np.repeat(np.arange(len(self._kinds)), self.scene_sizes)
        self.size, self.largest = len(self.scene_of), int(self.scene_sizes.max())
        self._objects = {
            name: number
            for kind, start in zip(self._kinds, self.scene_starts.tolist(), strict=True)
            for objects in kind.values()
            for number, name in enumerate(objects, start)
        }
        self.properties = {key: number for number, key in enumerate(domain.properties)}
        self.holders = [
            sorted({self._objects[x] for x in each}) for each in domain.properties.values()
        ]
        self.relations = {name: 2 * i for i, name in enumerate([EQUAL, *domain.relations])}
        self.ternaries = {name: number for number, name in enumerate(domain.ternaries)}

    # ---- Points ----

    def points(self, arity: int) -> dict[Point, int]:
        """The number of each point, by its name."""
        if arity == 0:
            return {scene: number for number, kind in enumerate(self._kinds) for scene in kind}
        if arity == 1:
            return self._objects
        numbers, starts = self._objects, self._row_starts.tolist()
        scenes = (objects for kind in self._kinds for objects in kind.values())
        return {
            (x, y): starts[numbers[x]] + numbers[y] for each in scenes for x in each for y in each
        }

    def pair(self, first: Any, second: Any) -> Any:
        """The number of a pair of objects of one scene, or an array of them."""
        return self._row_starts[first] + second

    def coordinates(self, arity: int, points: Array) -> list[Array]:
        """The scene of each point, and then each of its objects."""
        if arity == 0:
            return [points]
        if arity == 1:
            return [self.scene_of[points], points]
        row_firsts = self._row_starts + self.scene_starts[self.scene_of]
        firsts = np.searchsorted(row_firsts, points, side="right") - 1
        return [self.scene_of[firsts], firsts, points - self._row_starts[firsts]]

    @cached_property
    def _row_starts(self) -> Array:
        lengths = self.scene_sizes[self.scene_of]
        if lengths.sum() > MAX_PAIRS:
            raise LimitError(f"the domain has more than {MAX_PAIRS:,} pairs", "use a smaller one")
        return np.asarray(np.cumsum(lengths) - lengths - self.scene_starts[self.scene_of])

    @cached_property
    def common_names(self) -> dict[str, int]:
        """The names that some object has in every scene, numbered."""
        first, *others = self._local_names
        shared = (name for name in first if all(name in each for each in others))
        return {name: number for number, name in enumerate(shared)}

    @cached_property
    def namesakes(self) -> Array:
        """For each of those names, the object that has it in each scene."""
        numbers = [[each[name] for each in self._local_names] for name in self.common_names]
        return np.array(numbers, np.int64)

    @cached_property
    def _local_names(self) -> list[dict[str, int]]:
        firsts = (next(iter(kind.items())) for kind in self._kinds)
        return [
            {name.removeprefix(scene and f"{scene}/"): self._objects[name] for name in objects}
            for scene, objects in firsts
        ]

    # ---- Relations ----

    def relation(self, name: str) -> int:
        """A relation that the domain lacks has a number too, and no pairs."""
        return self.relations.get(name, 2 * len(self.relations))

    @staticmethod
    def converse(relation: Any) -> Any:
        return relation ^ 1

    @cached_property
    def pairs(self) -> defaultdict[int, list[tuple[int, int]]]:
        pairs: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        named = {EQUAL: [(name, name) for name in self._objects], **self._domain.relations}
        for name, edges in named.items():
            relation = self.relation(name)
            pairs[relation] = list({(self._objects[x], self._objects[y]) for x, y in edges})
            pairs[self.converse(relation)] = [(end, source) for source, end in pairs[relation]]
        return pairs

    def key(self, word: Any, *objects: Any) -> Any:
        """One integer for a fact, or an array of them. Keys sort by word, then object."""
        for each in objects:
            word = word * self.size + each
        return word

    @cached_property
    def edge_keys(self) -> Array:
        keys = [self.key(r, *pair) for r, pairs in self.pairs.items() for pair in pairs]
        return np.sort(np.array(keys, np.int64))

    @cached_property
    def property_keys(self) -> Array:
        keys = [self.key(p, each) for p, holders in enumerate(self.holders) for each in holders]
        return np.sort(np.array(keys, np.int64))

    @cached_property
    def triples(self) -> list[set[tuple[int, ...]]]:
        named = self._domain.ternaries.values()
        return [{tuple(map(self._objects.__getitem__, x)) for x in each} for each in named]

    @cached_property
    def triple_keys(self) -> Array:
        keys = [self.key(t, *each) for t, triples in enumerate(self.triples) for each in triples]
        return np.sort(np.array(keys, np.int64))

    def path_keys(self, relations: Iterable[int]) -> Array:
        """Like `edge_keys`, for the transitive closures of some relations."""
        import networkx

        keys = []
        for relation in relations:
            graph = networkx.DiGraph(self.pairs[relation])
            for source in graph:
                ends = networkx.descendants(graph, source)
                is_on_cycle = any(graph.has_edge(each, source) for each in [source, *ends])
                keys += [
                    self.key(relation, source, end) for end in [*ends, *[source] * is_on_cycle]
                ]
        return np.sort(np.array(keys, np.int64))

    # ---- Attributes ----

    def property_number(self, attribute: str | None, value: str) -> int:
        """A property that the domain lacks has the number after the last."""
        attributes = self.attributes if attribute is None else [attribute]
        keys = (key for each in attributes if (key := (each, value)) in self.properties)
        return next((self.properties[key] for key in keys), len(self.properties))

    @cached_property
    def attribute_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.attributes)}

    @cached_property
    def sharing(self) -> Sharing:
        numbers: dict[frozenset[Hashable], int] = {frozenset(): 0}
        sets = np.zeros((len(self.attributes) + 1, self.size), np.int64)
        for row, (attribute, values) in enumerate(self.attributes.items()):
            held: defaultdict[int, set[Hashable]] = defaultdict(set)
            for value, number in values.items():
                for holder in self.holders[number]:
                    held[holder].add((row, exact(value) if attribute in self.measures else value))
            for holder, own in held.items():
                sets[row, holder] = numbers.setdefault(frozenset(own), len(numbers))
        having = defaultdict(list)
        for members, number in numbers.items():
            for member in members:
                having[member].append(number)
        keys = {x * len(numbers) + y for each in having.values() for x in each for y in each}
        return Sharing(len(numbers), sets, np.sort(np.array(list(keys), np.int64)))

    @cached_property
    def levels(self) -> list[dict[str, int]]:
        """For each measure, the property that each of its values is."""
        return [self.attributes[name] for name in self.measures]

    @cached_property
    def measures(self) -> dict[str, int]:
        names = (name for name, values in self.attributes.items() if self._is_measure(values))
        return {name: number for number, name in enumerate(names)}

    @cached_property
    def attributes(self) -> dict[str, dict[str, int]]:
        """For each attribute, the property that each of its values is."""
        attributes: dict[str, dict[str, int]] = {}
        for (attribute, value), number in self.properties.items():
            attributes.setdefault(attribute, {})[value] = number
        return attributes

    def _is_measure(self, values: dict[str, int]) -> bool:
        if not all(re.fullmatch(NUMERAL, value) for value in values):
            return False
        holders = [each for number in values.values() for each in self.holders[number]]
        return len(holders) == len(set(holders))

    @cached_property
    def amounts(self) -> Amounts:
        values = {p: exact(value) for levels in self.levels for value, p in levels.items()}
        denominator = lcm(*(value.denominator for value in values.values()))
        scaled = [int(values.get(p, 0) * denominator) for p in self.properties.values()]
        greatest = max(map(abs, scaled), default=0)
        of_levels = np.array(scaled, signed_type(greatest))
        shape = (len(self.levels) + 1, self.size)
        of_objects, is_known = np.zeros(shape, of_levels.dtype), np.zeros(shape, bool)
        for measure, levels in enumerate(self.levels):
            for level in levels.values():
                of_objects[measure, self.holders[level]] = scaled[level]
                is_known[measure, self.holders[level]] = True
        return Amounts(denominator, greatest, of_objects, is_known, of_levels)


def exact(numeral: str) -> Fraction:
    # By way of Decimal, which reads any number of digits.
    return Fraction(Decimal(numeral))


def signed_type(greatest: int) -> np.dtype[Any]:
    """The narrowest type that holds ±greatest: past 64 bits, Python's integers."""
    return np.min_scalar_type(-greatest - 1)
