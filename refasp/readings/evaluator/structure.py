"""A domain, as a model of first-order formulas. What it lacks holds of nothing."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from refasp.core.domain.scene import ONLY_SCENE, Domain, Pair, Point
from refasp.core.logic.syntax import EQUAL, NUMERAL

_REMEMBERED = 2**8


class Relation(NamedTuple):
    successors: Mapping[str, Collection[str]]
    predecessors: Mapping[str, Collection[str]]


class Structure:
    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.scenes = domain.scenes or {ONLY_SCENE: domain.objects}
        self.relation = cache(self._relation)
        self.measure = cache(self._measure)
        self.values = cache(self._values)
        self.points = cache(self._points)
        self.by_scene = lru_cache(_REMEMBERED)(self._by_scene)

    def holders(self, attribute: str | None, value: str) -> frozenset[str]:
        """The objects with a property. A bare value has at most one attribute."""
        attributes = self.attributes if attribute is None else [attribute]
        held = (self.domain.properties.get((each, value), ()) for each in attributes)
        return frozenset().union(*held)

    def is_measure(self, attribute: str) -> bool:
        return self.measure(attribute) is not None

    def namesake(self, name: str, scene: str) -> str:
        """The object that has this name within a scene."""
        return f"{scene}/{name}" if self.domain.scenes else name

    @cached_property
    def common_names(self) -> list[str]:
        """The names that an object has in every scene."""
        first, *others = (
            [name.removeprefix(self.namesake("", scene)) for name in objects]
            for scene, objects in self.scenes.items()
        )
        shared = set(first).intersection(*others)
        return [name for name in first if name in shared]

    @cached_property
    def attributes(self) -> dict[str, dict[str, frozenset[str]]]:
        """For each attribute, the holders of each of its values."""
        levels: dict[str, dict[str, frozenset[str]]] = {}
        for (attribute, value), holders in self.domain.properties.items():
            levels.setdefault(attribute, {})[value] = holders
        return levels

    def _points(self, arity: int) -> frozenset[Point]:
        if arity == 2:
            return frozenset((x, y) for each in self.scenes.values() for x in each for y in each)
        return frozenset(self.domain.objects if arity else self.scenes)

    def _by_scene(self, objects: frozenset[str]) -> Mapping[str, frozenset[str]]:
        if not self.domain.scenes:
            return {ONLY_SCENE: objects}
        return {scene: objects.intersection(own) for scene, own in self.scenes.items()}

    def _relation(self, name: str) -> Relation:
        if name == EQUAL:
            return as_relation((each, each) for each in self.domain.objects)
        return as_relation(self.domain.relations.get(name, ()))

    def _measure(self, attribute: str) -> dict[str, Any] | None:
        """Each object's amount, or None if the attribute is not a measure."""
        levels = self.attributes.get(attribute, {})
        if not levels or not all(re.fullmatch(NUMERAL, value) for value in levels):
            return None
        amounts: dict[str, Any] = {}
        for value, holders in levels.items():
            amounts |= dict.fromkeys(holders, exact(value))
        return amounts if len(amounts) == sum(map(len, levels.values())) else None

    def _values(self, attribute: str) -> dict[str, set[Any]]:
        """Each object's values, if it has any. Those of a measure are numbers."""
        if (amounts := self.measure(attribute)) is not None:
            return {name: {amount} for name, amount in amounts.items()}
        values = defaultdict(set)
        for value, holders in self.attributes.get(attribute, {}).items():
            for name in holders:
                values[name].add(value)
        return dict(values)


def as_relation(pairs: Iterable[Pair]) -> Relation:
    successors: dict[str, set[str]] = {}
    predecessors: dict[str, set[str]] = {}
    for source, end in pairs:
        successors.setdefault(source, set()).add(end)
        predecessors.setdefault(end, set()).add(source)
    return Relation(successors, predecessors)


def exact(numeral: str) -> Any:
    """A numeral's value, as an int where it is plainly one, and else as a Fraction."""
    return int(numeral) if numeral.isdigit() and len(numeral) < 20 else Fraction(Decimal(numeral))
