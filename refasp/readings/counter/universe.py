"""Values as the counter holds them: a set of objects is a bit mask over classes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, reduce
from operator import getitem, or_
from typing import NamedTuple

from refasp.core.domain.scene import Domain
from refasp.core.logic.syntax import Operator
from refasp.readings.counter.partition import classes
from refasp.readings.counter.structure import Structure


class Interval(NamedTuple):
    """The values that include `low` and lie within `high`."""

    low: int
    high: int


class Universe:
    def __init__(self, domain: Domain, without: frozenset[str], operators: Sequence[Operator]):
        self.structure = structure = Structure(domain, without)
        self.class_of = classes(structure, operators)
        self.populations = list(Counter(self.class_of).values())
        self.width = len(self.populations)
        self.everything = (1 << self.width) - 1
        self.relation = cache(lambda number: Relation(self, structure.pairs[number]))
        self.no_relation = Relation(self, [])
        distractors = set(domain.objects) - domain.target - domain.unlabelled
        wanted, unwanted = (self.mask(structure.numbered(x)) for x in (domain.target, distractors))
        # The values that fit. There are none if a class holds a target and a distractor.
        self.goal = None if wanted & unwanted else Interval(wanted, self.everything ^ unwanted)

    def mask(self, objects: Iterable[int]) -> int:
        """The classes of these objects."""
        return _mask(self.class_of[each] for each in objects)

    def population(self, value: int) -> int:
        return sum(n * (value & mask).bit_count() for n, mask in self._by_population.items())

    @cached_property
    def _by_population(self) -> dict[int, int]:
        groups: dict[int, list[int]] = {}
        for bit, population in enumerate(self.populations):
            groups.setdefault(population, []).append(bit)
        return {population: _mask(bits) for population, bits in groups.items()}


class Relation:
    """A relation between classes."""

    def __init__(self, universe: Universe, pairs: Iterable[tuple[int, int]]) -> None:
        self._width = universe.width
        self._pairs = {(universe.class_of[source], universe.class_of[end]) for source, end in pairs}

    @cached_property
    def predecessors(self) -> list[int]:
        """For each class, those that are related to it."""
        predecessors = [0] * self._width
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
        return Interval(forced, ((1 << self._width) - 1) ^ _mask(banned))

    @cached_property
    def _octets(self) -> list["_Unions"]:
        return [_Unions(self.predecessors[i : i + 8]) for i in range(0, self._width, 8)]


class _Unions(dict[int, int]):
    """The union of each subset of a few masks, worked out when first asked for."""

    def __init__(self, masks: list[int]) -> None:
        self._masks = masks

    def __missing__(self, subset: int) -> int:
        self[subset] = reduce(or_, (self._masks[bit] for bit in _bits(subset)), 0)
        return self[subset]


def _mask(bits: Iterable[int]) -> int:
    return sum(1 << bit for bit in set(bits))


def _bits(mask: int) -> list[int]:
    return [bit for bit, digit in enumerate(reversed(f"{mask:b}")) if digit == "1"]
