"""A domain as arrays of numbered objects, and the labels that its parameters range over."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any, Literal, NamedTuple, TypeAlias, assert_never

import numpy as np
from numpy.typing import NDArray

from refasp.core.domain.scene import Point, full_name, name_within
from refasp.core.forest.graph import Partitions
from refasp.core.logic.forms import Label
from refasp.core.logic.syntax import CONVERSE, EQUAL, NUMERAL, Parameter
from refasp.core.problem import Problem
from refasp.readings.values.assignments import Edges, check_assignments, is_among
from refasp.readings.values.points import PointNumbers, PointSpace
from refasp.readings.values.rows import Bounds, Flags, Indices

# What each parameter stands for: a property's pair, a `RelationKey`, a number, or else its label.
Meanings: TypeAlias = Mapping[str, Any]


class RelationKey(NamedTuple):
    """A relation of two or three `places`. One of two may be reversed, and closed by + or *."""

    name: str
    places: int = 2
    is_converse: bool = False
    closure: Literal["", "+", "*"] = ""


class Scale(NamedTuple):
    """An object that has the measure has `numerators[levels[x]] / denominator` of it."""

    levels: Indices  # -1 where it has none
    numerators: NDArray[Any]
    denominator: int
    greatest: int  # of the numerators, in magnitude


class NumberedWorld:
    """`space(arity)` holds the values of an arity, which must be unions of its classes."""

    def __init__(self, problem: Problem, partitions: Partitions) -> None:
        self.problem = problem
        self._domain = problem.domain
        self.numbering = numbering = PointNumbers(problem.domain)
        self.size = numbering.size
        self._values: dict[str, list[str]] = {}
        for attribute, value in problem.domain.properties:
            self._values.setdefault(attribute, []).append(value)
        self.space = cache(lambda arity: PointSpace(numbering.points(arity), partitions[arity]))
        self.root_space = self.space(problem.logic.arities[problem.logic.root])
        self.edges = cache(self._edges)
        self.scale = cache(self._scale)
        self.values_of = cache(self._values_of)
        self._tuples = cache(self._list_tuples)
        self._codes = cache(lambda link: np.sort(self._coded(self._tuples(link).T)))

    def goal(self) -> Bounds:
        """The values that fit. If a class has a target and a distractor, `low` exceeds `high`."""
        space = self.root_space
        wanted, unwanted = space.row(self._domain.target), space.row(self.distractors())
        return Bounds(wanted, space.everything & ~unwanted)

    def distractors(self) -> set[Point]:
        return set(self.root_space.points) - self._domain.target - self._domain.unlabelled

    def holders(self, attribute: str | None, value: str) -> Flags:
        """With no attribute, it is the property that has this value."""
        flags = np.zeros(self.size, np.bool_)
        for each in self._values if attribute is None else [attribute]:
            flags[self.numbering.objects(self._domain.properties.get((each, value), ()))] = True
        return flags

    def holds(self, link: RelationKey, objects: Sequence[Indices]) -> Flags:
        """Whether each line's objects stand in the relation."""
        return is_among(self._coded(objects), self._codes(link))

    def named(self, name: str) -> Indices:
        """The object of this name in each scene."""
        return self.numbering.objects([full_name(each, name) for each in self.numbering.scenes])

    # ---- Labels ----

    def labels(self, parameters: Sequence[Parameter]) -> Iterator[tuple[Label, Meanings]]:
        if not parameters:
            yield (), {}
            return
        last = parameters[-1]
        for label, meanings in self.labels(parameters[:-1]):
            for part, meaning in self._range(last, meanings):
                yield (*label, *part), {**meanings, last.name: meaning}

    def _range(self, parameter: Parameter, earlier: Meanings) -> Iterable[tuple[Label, Hashable]]:
        match parameter.kind:
            case "property":
                return ((each, each) for each in self._domain.properties)
            case "category":
                return ((x, x) for x in self._domain.properties if not self.scale(x[0]))
            case "relation":
                return self._links(parameter)
            case "ternary":
                return (((name,), RelationKey(name, places=3)) for name in self._domain.ternaries)
            case "attribute":
                return (((name,), name) for name in self._values)
            case "measure":
                return (((name,), name) for name in self._values if self.scale(name))
            case "level":
                values = self.levels(earlier[str(parameter.measure)])
                return (((value,), fraction(value)) for value in values)
            case "object":
                return (((name,), name) for name in self._shared_names())
            case "integer":
                largest = int(self.numbering.scene_sizes.max())
                high = largest if parameter.high is None else parameter.high
                return (((number,), number) for number in range(parameter.low, high + 1))
        assert_never(parameter.kind)

    def _links(self, parameter: Parameter) -> Iterator[tuple[Label, RelationKey]]:
        names = self._domain.relations
        yield from (((name,), RelationKey(name)) for name in names)
        if parameter.with_converse:
            yield from (((CONVERSE + name,), RelationKey(name, is_converse=True)) for name in names)
        if parameter.with_equal and EQUAL not in self.problem.without:
            yield (EQUAL,), RelationKey(EQUAL)

    def _shared_names(self) -> list[str]:
        scenes = self.numbering.scenes.items()
        first, *others = ([name_within(scene, name) for name in names] for scene, names in scenes)
        shared = set(first).intersection(*others)
        return [name for name in first if name in shared]

    # ---- Relations ----

    def _edges(self, link: RelationKey, origin: int, end: int) -> Edges:
        """From the objects in one place of the relation to those in another."""
        tuples = self._tuples(link)
        return Edges(tuples[:, origin], tuples[:, end], self.size, self.size)

    def _list_tuples(self, link: RelationKey) -> Indices:
        if link.closure:
            return _closure(self.edges(link._replace(closure=""), 0, 1), link.closure == "*")
        if link.name == EQUAL and link.places == 2:
            return np.arange(self.size)[:, None].repeat(2, axis=1)
        relations = self._domain.relations if link.places == 2 else self._domain.ternaries
        names = [name for each in relations.get(link.name, ()) for name in each]
        tuples = self.numbering.objects(names).reshape(-1, link.places)
        return tuples[:, ::-1] if link.is_converse else tuples

    def _coded(self, objects: Sequence[Indices] | Indices) -> Indices:
        return np.ravel_multi_index(tuple(objects), (self.size,) * len(objects))

    # ---- Attributes ----

    def levels(self, measure: str) -> Sequence[str]:
        """Its values as they are spelt, in the order of its scale's numerators."""
        return self._values[measure]

    def _values_of(self, attribute: str) -> Edges:
        """From each object to a number for each of its values. Equal amounts have one number."""
        numbers: dict[Hashable, int] = {}
        names: list[str] = []
        ends: list[int] = []
        for value in self._values.get(attribute, ()):
            holders = self._domain.properties[attribute, value]
            key = fraction(value) if self.scale(attribute) else value
            names += holders
            ends += [numbers.setdefault(key, len(numbers))] * len(holders)
        sources = self.numbering.objects(names)
        return Edges(sources, np.array(ends, np.intp), self.size, 1 + len(numbers))

    def _scale(self, attribute: str) -> Scale | None:
        """None if the attribute is not a measure."""
        values = self._values.get(attribute, [])
        if not values or not all(re.fullmatch(NUMERAL, value) for value in values):
            return None
        levels = np.full(self.size, -1)
        for level, value in enumerate(values):
            holders = self.numbering.objects(self._domain.properties[attribute, value])
            if np.any(levels[holders] >= 0):
                return None
            levels[holders] = level
        amounts = list(map(fraction, values))
        denominator = lcm(*(amount.denominator for amount in amounts))
        numerators = [int(amount * denominator) for amount in amounts]
        return Scale(levels, np.array(numerators, object), denominator, max(map(abs, numerators)))


def fraction(numeral: str) -> Fraction:
    return Fraction(Decimal(numeral))


def _closure(edges: Edges, is_reflexive: bool) -> Indices:
    """The pairs that a path of one step or more joins, or of none or more."""
    successors = [each.tolist() for each in np.split(edges.ends, edges.starts[1:-1])]
    sources: list[int] = []
    ends: list[int] = []
    for source, first in enumerate(successors):
        reached = {source, *first} if is_reflexive else set(first)
        frontier = set(first)
        while frontier:
            frontier = {end for each in frontier for end in successors[each]} - reached
            reached |= frontier
        sources += [source] * len(reached)
        ends += reached
        check_assignments(len(ends))
    return np.array([sources, ends], np.intp).T
