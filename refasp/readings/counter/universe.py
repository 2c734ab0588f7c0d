"""Values as the counter holds them: a set of points is a bit mask over classes."""

from collections.abc import Iterable
from functools import cache, cached_property, reduce
from operator import getitem, or_
from typing import NamedTuple

import numpy as np

from refasp.core.domain.scene import Point
from refasp.core.logic.syntax import Operator, Variadic
from refasp.core.problem import Problem
from refasp.readings.counter.partition import classes, pair_classes
from refasp.readings.counter.structure import Array, NumberedDomain


class Interval(NamedTuple):
    """The values that include `low` and lie within `high`."""

    low: int
    high: int


class Space:
    """The classes of the points of one arity. `representatives` has a member of each."""

    def __init__(self, structure: NumberedDomain, arity: int, class_of: Array) -> None:
        self._structure = structure
        self.arity = arity
        self.class_of = class_of
        _, self.representatives, self.populations = np.unique(
            class_of, return_index=True, return_counts=True
        )
        self.width = len(self.populations)
        self.everything = (1 << self.width) - 1

    def mask(self, points: Iterable[int]) -> int:
        """The classes of the points that have these numbers."""
        return _mask(self.class_of[list(points)].tolist())

    @cached_property
    def blocks(self) -> list[frozenset[Point]]:
        """The members of each class, by their names, in all copies of their scenes."""
        blocks: list[list[Point]] = [[] for _ in range(self.width)]
        bits = self.class_of.tolist()
        for point, number in self._structure.points(self.arity).items():
            blocks[bits[number]].append(point)
        return list(map(frozenset, blocks))

    def sizes(self, members: Array) -> Array:
        """For values as columns of classes, the number of their points in each scene."""
        if len(self._structure.scene_sizes) == 1:
            return np.asarray(self.populations @ members)[None, :]
        lengths = self._structure.scene_sizes**self.arity
        return np.add.reduceat(members[self.class_of], np.cumsum(lengths) - lengths, dtype=np.int64)

    def population(self, value: int) -> int:
        return sum(n * (value & mask).bit_count() for n, mask in self._by_population.items())

    @cached_property
    def _by_population(self) -> dict[int, int]:
        groups: dict[int, list[int]] = {}
        for bit, population in enumerate(self.populations.tolist()):
            groups.setdefault(population, []).append(bit)
        return {population: _mask(bits) for population, bits in groups.items()}


class Universe:
    """`space(arity)` has the classes of that arity, and `root` those of the logic's root."""

    def __init__(self, problem: Problem) -> None:
        self._domain, logic = problem.domain, problem.logic
        kept = [each for each in logic.declarations if each.name not in problem.without]
        self._operators = [each for each in kept if isinstance(each, Operator)]
        parameters = (x for each in kept if not isinstance(each, Variadic) for x in each.parameters)
        names_matter = any(each.kind == "object" for each in parameters)
        self.structure = NumberedDomain(problem.domain, problem.without, names_matter)
        self.space = cache(self._space)
        self.root = self.space(logic.arities[logic.root])
        self.widest = max(self.space(arity).width for arity in logic.arities.values())
        self.relation = cache(self._relation)

    @cached_property
    def goal(self) -> Interval | None:
        """The values that fit. There are none if a class holds a target and a distractor."""
        domain, numbers = self._domain, self.structure.points(self.root.arity)
        distractors = numbers.keys() - domain.target - domain.unlabelled
        wanted, unwanted = (
            self.root.mask(map(numbers.__getitem__, x)) for x in (domain.target, distractors)
        )
        return None if wanted & unwanted else Interval(wanted, self.root.everything ^ unwanted)

    def _space(self, arity: int) -> Space:
        structure = self.structure
        if arity == 2:
            return Space(structure, arity, pair_classes(structure, self.space(1).class_of))
        class_of = (
            classes(structure, self._operators) if arity else range(len(structure.scene_sizes))
        )
        return Space(structure, arity, np.array(class_of))

    def _relation(self, number: int) -> "ClassRelation":
        objects = self.space(1)
        bits = objects.class_of.tolist()
        pairs = {(bits[source], bits[end]) for source, end in self.structure.pairs[number]}
        return ClassRelation(objects.width, objects.width, pairs)


class ClassRelation:
    """A relation from classes of one space, which has `width` of them, to those of another."""

    def __init__(self, width: int, end_width: int, pairs: Iterable[tuple[int, int]] = ()) -> None:
        self.width = width
        self._end_width = end_width
        self._pairs = set(pairs)

    @cached_property
    def predecessors(self) -> list[int]:
        """For each class, those that are related to it."""
        predecessors = [0] * self._end_width
        for source, end in self._pairs:
            predecessors[end] |= 1 << source
        return predecessors

    def image(self, value: int) -> int:
        """The classes that are related to some member of `value`."""
        octets = value.to_bytes(len(self._octets), "little")
        return reduce(or_, filter(None, map(getitem, self._octets, octets)), 0)

    def preimages(self, low: int, high: int) -> Interval | None:
        """Bounds on the values whose image lies between these, or None if there are no such."""
        wanted, permitted = set(_bits(low)), set(_bits(high))
        banned = {end for source, end in self._pairs if source not in permitted}
        options: dict[int, list[int]] = {}
        for source, end in self._pairs:
            if source in wanted and end not in banned:
                options.setdefault(source, []).append(end)
        if len(options) < len(wanted):
            return None
        forced = _mask(ends[0] for ends in options.values() if len(ends) == 1)
        return Interval(forced, ((1 << self._end_width) - 1) ^ _mask(banned))

    @cached_property
    def _octets(self) -> list["_Unions"]:
        return [_Unions(self.predecessors[i : i + 8]) for i in range(0, self._end_width, 8)]


class _Unions(dict[int, int]):
    """The union of each subset of a few masks, worked out when first asked for."""

    def __init__(self, masks: list[int]) -> None:
        self._masks = masks

    def __missing__(self, subset: int) -> int:
        self[subset] = reduce(or_, (self._masks[bit] for bit in _bits(subset)), 0)
        return self[subset]


def _mask(bits: Iterable[int]) -> int:
    # A sum of powers of two would be quadratic, and a space of pairs is wide.
    chosen = set(bits)
    octets = bytearray(max(chosen, default=0) // 8 + 1)
    for bit in chosen:
        octets[bit // 8] |= 1 << bit % 8
    return int.from_bytes(octets, "little")


def _bits(mask: int) -> list[int]:
    return [bit for bit, digit in enumerate(reversed(f"{mask:b}")) if digit == "1"]
