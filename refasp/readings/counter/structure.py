"""The domain with its objects and words numbered, and the labels that parameters range over."""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, NamedTuple, TypeAlias, assert_never

import numpy as np
from numpy.typing import NDArray

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Label
from refasp.core.logic.syntax import CONVERSE, EQUAL, NUMERAL, Mark, Operator, Parameter
from refasp.support.errors import LimitError

Array: TypeAlias = NDArray[Any]

# The ways to fill the parameters of one operator or mark.
MAX_LABELS = 10**6


class Choice(NamedTuple):
    """A label, and for each parameter the number of what it names. An integer is its own."""

    label: Label
    numbers: tuple[int, ...]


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


class Structure:
    """Relation 2i + 1 is the converse of relation 2i. Identity comes first."""

    IDENTITY = 0

    def __init__(self, domain: Domain, without: frozenset[str]) -> None:
        self._domain = domain
        self._has_equal = EQUAL not in without
        self.size = len(domain.objects)
        self._objects = {name: number for number, name in enumerate(domain.objects)}
        self.properties = {key: number for number, key in enumerate(domain.properties)}
        self.holders = [self.numbered(holders) for holders in domain.properties.values()]
        self._relations = {name: 2 * i for i, name in enumerate([EQUAL, *domain.relations])}

    def numbered(self, names: Iterable[str]) -> list[int]:
        return [self._objects[name] for name in names]

    # ---- Relations ----

    def relation(self, name: str) -> int:
        """A relation that the domain lacks has a number too, and no pairs."""
        return self._relations.get(name, 2 * len(self._relations))

    @staticmethod
    def converse(relation: Any) -> Any:
        return relation ^ 1

    @cached_property
    def pairs(self) -> defaultdict[int, list[tuple[int, int]]]:
        pairs: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        named = {EQUAL: [(name, name) for name in self._objects], **self._domain.relations}
        for name, edges in named.items():
            relation = self.relation(name)
            pairs[relation] = [(self._objects[source], self._objects[end]) for source, end in edges]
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

    # ---- Measures ----

    @cached_property
    def levels(self) -> list[dict[str, int]]:
        """For each measure, the property that each of its values is."""
        return [self._attributes[name] for name in self.measures]

    @cached_property
    def measures(self) -> dict[str, int]:
        names = (name for name, values in self._attributes.items() if self._is_measure(values))
        return {name: number for number, name in enumerate(names)}

    @cached_property
    def _attributes(self) -> dict[str, dict[str, int]]:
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

    # ---- Parameters ----

    def choices(self, declaration: Operator | Mark) -> list[Choice]:
        """Every way to fill the parameters."""
        choices = [Choice((), ())]
        names = [parameter.name for parameter in declaration.parameters]
        for parameter in declaration.parameters:
            if parameter.measure:
                place = names.index(parameter.measure)
                levels = [[((value,), p) for value, p in each.items()] for each in self.levels]
                options = [levels[choice.numbers[place]] for choice in choices]
            else:
                options = [self.range(parameter)] * len(choices)
            if sum(map(len, options)) > MAX_LABELS:
                cause = f"{declaration.name} has more than {MAX_LABELS:,} labels in this domain"
                raise LimitError(cause, "narrow its parameters, or leave it out")
            choices = [
                Choice(label + part, (*numbers, number))
                for (label, numbers), own in zip(choices, options, strict=True)
                for part, number in own
            ]
        return choices

    def range(self, parameter: Parameter) -> list[tuple[Label, int]]:
        """What one parameter may be."""
        match parameter.kind:
            case "property":
                return list(self.properties.items())
            case "category":
                return [
                    (key, n) for key, n in self.properties.items() if key[0] not in self.measures
                ]
            case "relation":
                return self._relation_range(parameter)
            case "measure":
                return [((name,), number) for name, number in self.measures.items()]
            case "level":
                raise ValueError("a level has no range apart from its measure")
            case "object":
                return [((name,), number) for name, number in self._objects.items()]
            case "integer":
                high = self.size if parameter.high is None else parameter.high
                return [((number,), number) for number in range(parameter.low, high + 1)]
        assert_never(parameter.kind)

    def _relation_range(self, parameter: Parameter) -> list[tuple[Label, int]]:
        forward = [(name, self.relation(name)) for name in self._domain.relations]
        named = [(EQUAL, self.IDENTITY)] if parameter.with_equal and self._has_equal else []
        named += forward
        if parameter.with_converse:
            named += [(CONVERSE + name, self.converse(number)) for name, number in forward]
        return [((name,), number) for name, number in named]


def exact(numeral: str) -> Fraction:
    # By way of Decimal, which reads any number of digits.
    return Fraction(Decimal(numeral))


def signed_type(greatest: int) -> np.dtype[Any]:
    """The narrowest type that holds ±greatest: past 64 bits, Python's integers."""
    return np.min_scalar_type(-greatest - 1)
