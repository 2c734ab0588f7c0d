"""A domain as arrays of numbered objects, and the labels that its parameters range over."""

import re
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any, NamedTuple, TypeAlias, assert_never

import numpy as np
from numpy.typing import NDArray

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Label
from refasp.core.logic.syntax import CONVERSE, EQUAL, NUMERAL, Parameter
from refasp.readings.values.rows import Bounds, Flags, Indices, Rows, Space, packed, unpacked

# What each parameter stands for: a property's pair, a `Link`, a measure's attribute, an
# object's number, or a number.
Meanings: TypeAlias = Mapping[str, Any]


class Link(NamedTuple):
    """A relation, or its converse."""

    name: str
    is_converse: bool = False


class Pairs(NamedTuple):
    """The successors of object x are `ends[starts[x] : starts[x + 1]]`."""

    starts: Indices
    ends: Indices
    codes: Indices  # source × size + end, ascending


class Scale(NamedTuple):
    """An object that has the measure has `numerators[levels[x]] / denominator` of it."""

    levels: Indices  # -1 where it has none
    numerators: NDArray[Any]
    denominator: int
    greatest: int  # of the numerators, in magnitude


class World(Space):
    """Every value must be a union of the `classes`, so that one object can stand for each."""

    def __init__(self, domain: Domain, classes: Sequence[frozenset[str]]) -> None:
        super().__init__(len(classes))
        self.domain = domain
        self.classes = classes
        self.size = len(domain.objects)
        self._numbers = {name: number for number, name in enumerate(domain.objects)}
        index = {name: place for place, members in enumerate(classes) for name in members}
        self.class_of = np.array([index[name] for name in domain.objects], np.intp)
        self.representatives = np.full(self.width, self.size)
        np.minimum.at(self.representatives, self.class_of, np.arange(self.size))
        self._values: dict[str, list[str]] = {}
        for attribute, value in domain.properties:
            self._values.setdefault(attribute, []).append(value)
        self.pairs = cache(self._pairs)
        self.scale = cache(self._scale)

    def goal(self) -> Bounds:
        """The values that fit. If a class has a target and a distractor, `low` exceeds `high`."""
        target, unlabelled = self.domain.target, self.domain.unlabelled
        distractors = set(self.domain.objects) - target - unlabelled
        return Bounds(self.row(target), self.everything & ~self.row(distractors))

    def row(self, names: Collection[str]) -> Rows:
        """The classes that have one of these objects."""
        flags = np.zeros((1, self.width), np.bool_)
        flags[0, self.class_of[self._numbered(names)]] = True
        return packed(flags)

    def names(self, row: Rows) -> frozenset[str]:
        """The objects of a value."""
        held = np.flatnonzero(unpacked(row.reshape(1, -1), self.width))
        return frozenset().union(*(self.classes[place] for place in held.tolist()))

    def holders(self, property_: tuple[str, str]) -> Flags:
        flags = np.zeros(self.size, np.bool_)
        flags[self._numbered(self.domain.properties.get(property_, ()))] = True
        return flags

    def labels(
        self, parameters: Sequence[Parameter], without: frozenset[str]
    ) -> Iterator[tuple[Label, Meanings]]:
        if not parameters:
            yield (), {}
            return
        last = parameters[-1]
        for label, meanings in self.labels(parameters[:-1], without):
            for part, meaning in self._range(last, meanings):
                if not (last.kind == "relation" and part == (EQUAL,) and EQUAL in without):
                    yield (*label, *part), {**meanings, last.name: meaning}

    def _range(self, parameter: Parameter, earlier: Meanings) -> Iterable[tuple[Label, Hashable]]:
        match parameter.kind:
            case "property":
                return ((each, each) for each in self.domain.properties)
            case "category":
                return ((each, each) for each in self.domain.properties if not self.scale(each[0]))
            case "relation":
                return self._links(parameter)
            case "measure":
                return (((name,), name) for name in self._values if self.scale(name))
            case "level":
                values = self._values[earlier[str(parameter.measure)]]
                return (((value,), fraction(value)) for value in values)
            case "object":
                return (((name,), number) for name, number in self._numbers.items())
            case "integer":
                high = self.size if parameter.high is None else parameter.high
                return (((number,), number) for number in range(parameter.low, high + 1))
        assert_never(parameter.kind)

    def _links(self, parameter: Parameter) -> Iterator[tuple[Label, Link]]:
        yield from (((name,), Link(name)) for name in self.domain.relations)
        if parameter.with_converse:
            yield from (((CONVERSE + name,), Link(name, True)) for name in self.domain.relations)
        if parameter.with_equal:
            yield (EQUAL,), Link(EQUAL)

    def _numbered(self, names: Collection[str]) -> Indices:
        return np.fromiter(map(self._numbers.__getitem__, names), np.intp, len(names))

    def _pairs(self, link: Link) -> Pairs:
        if link.name == EQUAL:
            sources = ends = np.arange(self.size)
        else:
            pairs = self.domain.relations.get(link.name, ())
            sources, ends = self._numbered([x for pair in pairs for x in pair]).reshape(-1, 2).T
        if link.is_converse:
            sources, ends = ends, sources
        codes = np.sort(sources * self.size + ends)
        return Pairs(
            codes.searchsorted(np.arange(self.size + 1) * self.size), codes % self.size, codes
        )

    def _scale(self, attribute: str) -> Scale | None:
        """None if the attribute is not a measure."""
        values = self._values.get(attribute, [])
        if not values or not all(re.fullmatch(NUMERAL, value) for value in values):
            return None
        levels = np.full(self.size, -1)
        for level, value in enumerate(values):
            holders = self._numbered(self.domain.properties[attribute, value])
            if np.any(levels[holders] >= 0):
                return None
            levels[holders] = level
        amounts = list(map(fraction, values))
        denominator = lcm(*(amount.denominator for amount in amounts))
        numerators = [int(amount * denominator) for amount in amounts]
        return Scale(levels, np.array(numerators, object), denominator, max(map(abs, numerators)))


def fraction(numeral: str) -> Fraction:
    return Fraction(Decimal(numeral))
