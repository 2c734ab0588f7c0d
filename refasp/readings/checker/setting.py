"""A domain with its points numbered, and the labels that it gives a logic's operators."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from .domains import PlainDomain, Point
from .errors import CheckTooLargeError, require
from .syntax import VARIADIC, PlainDeclaration, PlainLogic, PlainParameter
from .text import Amount, exact

Label = tuple[str | int, ...]
# What each parameter and bound variable stands for, and under "scene" the SceneSpan at hand.
Scope = dict[str | int, Any]

# A truth value is an integer with a bit for each case (see semantics.py). This one has them all.
ALL_CASES = -1


class SceneSpan(NamedTuple):
    """Where a scene's points lie among those of each arity. An object is its number."""

    number: int
    objects: range
    first_pair: int

    def bit(self, *objects: int) -> int:
        if len(objects) < 2:
            return objects[0] if objects else self.number
        (x, y), first = objects, self.objects.start
        return self.first_pair + (x - first) * len(self.objects) + (y - first)

    def bits(self, arity: int) -> range:
        first = self.bit(*[self.objects[0]] * arity)
        return range(first, first + len(self.objects) ** arity)


@dataclass(frozen=True, eq=False)
class Adjacency:
    """A relation. `successors[x][y]` and `predecessors[y][x]` are the cases where it has (x, y)."""

    successors: dict[int, dict[int, int]]
    predecessors: dict[int, dict[int, int]]


def adjacency(pairs: Iterable[tuple[int, int, int]]) -> Adjacency:
    """Each pair comes with the cases in which the relation has it."""
    relation = Adjacency(defaultdict(dict), defaultdict(dict))
    for source, end, cases in pairs:
        if cases:
            relation.successors[source][end] = relation.predecessors[end][source] = cases
    return relation


class Setting:
    """A domain and a logic, less what is left out: all that the claims are about."""

    def __init__(
        self, domain: PlainDomain, logic: PlainLogic, without: Collection[str], steps: int
    ) -> None:
        self.domain, self.without, self.steps_left = domain, without, steps
        self.root, self.arities = logic.root, logic.arities
        self.operators = {key: x for key, x in logic.operators.items() if x.name not in without}
        self.marks = {key: x for key, x in logic.marks.items() if x.name not in without}
        self.index = {
            arity: {point: bit for bit, point in enumerate(domain.points(arity))}
            for arity in {1, *logic.arities.values()}
        }
        self.everything = {arity: (1 << len(bits)) - 1 for arity, bits in self.index.items()}
        self.scenes = list(spans(domain))
        self.properties = {key: self.value(each, 1) for key, each in domain.properties.items()}
        self.relations = {
            name: adjacency((x, y, ALL_CASES) for x, y in self.numbered(pairs))
            for name, pairs in domain.relations.items()
        }
        self.ternaries = {name: self.numbered(each) for name, each in domain.ternaries.items()}
        self.levels: dict[str, list[str]] = {}
        for attribute, value in domain.properties:
            self.levels.setdefault(attribute, []).append(value)
        self.measures = {
            attribute: {x: exact(value) for x, value in self.holdings(attribute)}
            for attribute in sorted(domain.measures())
        }
        self.labels, self.held = cache(self.labels_of), cache(self.values_held)
        self.holders = cache(self.holders_of)

    def width(self, arity: int) -> int:
        return len(self.index[arity])

    def value(self, points: Iterable[Point], arity: int) -> int:
        return sum(1 << self.index[arity][point] for point in points)

    def numbered(self, tuples: Iterable[tuple[str, ...]]) -> set[tuple[int, ...]]:
        return {tuple(self.index[1][name] for name in names) for names in tuples}

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise CheckTooLargeError

    def marks_under(self, host: PlainDeclaration) -> dict[str, PlainDeclaration]:
        return {
            name: mark
            for (host_name, name), mark in self.marks.items()
            if host.shape in VARIADIC and (host.name, host.arity) == (host_name, mark.arity)
        }

    # ---- Attributes ----

    def holdings(self, attribute: str) -> list[tuple[int, str]]:
        """Each object with each of its values."""
        values, properties = self.levels.get(attribute, ()), self.domain.properties
        return [(self.index[1][x], value) for value in values for x in properties[attribute, value]]

    def values_held(self, attribute: str) -> dict[int, set[Amount | str]]:
        """The values of each object. Those of a measure are numbers."""
        held = defaultdict[int, set[Amount | str]](set)
        for x, value in self.holdings(attribute):
            held[x].add(exact(value) if attribute in self.measures else value)
        return held

    def holders_of(self, attribute: str | None, value: str) -> int:
        """With no attribute, it is the one that has this value."""
        keys = [(key, value) for key in self.levels if attribute in (None, key)]
        found = [self.properties[key] for key in keys if key in self.properties]
        require(len(found) <= 1, f"more than one attribute has the value {value}")
        return found[0] if found else 0

    # ---- Labels ----

    def labels_of(self, declared: PlainDeclaration) -> dict[Label, Scope]:
        """Each label that a node may have, with what its parameters then stand for."""
        found: dict[Label, Scope] = {(): {}}
        for parameter in declared.parameters:
            longer = {}
            for label, scope in found.items():
                for part, meaning in self.choices(parameter, scope):
                    self.spend(100)
                    longer[label + part] = scope | {parameter.name: meaning}
            found = longer
        return found

    def choices(self, parameter: PlainParameter, scope: Scope) -> Iterable[tuple[Label, Any]]:
        match parameter.kind, parameter.details:
            case "property", _:
                return self.properties.items()
            case "category", _:
                return [each for each in self.properties.items() if each[0][0] not in self.measures]
            case "relation", extras:
                return [((name,), each) for name, each in self.relations_with(extras).items()]
            case "ternary", _:
                return [((name,), triples) for name, triples in self.ternaries.items()]
            case "attribute", _:
                return [((attribute,), attribute) for attribute in self.levels]
            case "measure", _:
                return [((attribute,), attribute) for attribute in self.measures]
            case "level", (measure,):
                return [((value,), exact(value)) for value in self.levels[scope[measure]]]
            case "object", _:
                return [((name,), each) for name, each in self.shared_names().items()]
            case "integer", (low, high):
                last = max(len(scene.objects) for scene in self.scenes) if high == "size" else high
                return (((n,), n) for n in range(low, last + 1))
        raise ValueError(parameter)

    def relations_with(self, extras: Collection[str]) -> dict[str, Adjacency]:
        found = dict(self.relations)
        if "converse" in extras:
            for name, relation in self.relations.items():
                require(not name.startswith("^"), f"the relation {name} looks like a converse")
                found["^" + name] = Adjacency(relation.predecessors, relation.successors)
        if "equal" in extras and "equal" not in self.without:
            found["equal"] = adjacency((x, x, ALL_CASES) for x in range(self.width(1)))
        return found

    def shared_names(self) -> dict[str, list[int]]:
        """The names that every scene has, each with its object in each scene."""
        bearers = defaultdict(list)
        for scene, objects in self.domain.scenes.items():
            for name in objects:
                bearers[name.removeprefix(scene and scene + "/")].append(self.index[1][name])
        return {name: each for name, each in bearers.items() if len(each) == len(self.scenes)}


def spans(domain: PlainDomain) -> Iterator[SceneSpan]:
    first_object = first_pair = 0
    for number, size in enumerate(map(len, domain.scenes.values())):
        yield SceneSpan(number, range(first_object, first_object + size), first_pair)
        first_object, first_pair = first_object + size, first_pair + size**2
