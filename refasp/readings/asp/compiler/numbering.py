"""A domain as facts in which every name is a number, and labels back from those numbers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from clingo import Symbol, SymbolType

from refasp.core.domain.points import all_points
from refasp.core.domain.scene import ONLY_SCENE, Domain, Point, name_within
from refasp.core.logic.forms import Label
from refasp.core.logic.signature import label_width
from refasp.core.logic.syntax import CONVERSE, EQUAL, Parameter
from refasp.core.logic.vocabulary import measures
from refasp.readings.asp.compiler.arithmetic import Calculator
from refasp.readings.asp.compiler.names import tuple_term
from refasp.support.names import asp_name


class NumberedDomain:
    """`names` has the name of each number, and `number` is its inverse."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._local_names = {
            name: name_within(scene, name)
            for scene, objects in domain.scenes.items()
            for name in objects
        }
        words = (word for key in domain.properties for word in key)
        names = [*domain.objects, *words, *domain.relations, *domain.ternaries, *domain.scenes]
        self.names = list(dict.fromkeys([*names, *self._local_names.values()]))
        self.number = {name: number for number, name in enumerate(self.names)}
        self.calculator = Calculator(dict(enumerate(self.names)), len(domain.objects))

    def point(self, point: Point, arity: int) -> str:
        """An object is a number. A pair is a tuple of two, and a scene of one or none."""
        if arity == 1:
            return str(self.number[point])
        if arity == 2:
            return f"({self.number[point[0]]},{self.number[point[1]]})"
        return tuple_term([] if point == ONLY_SCENE else [str(self.number[point])])

    def facts(self, groups: Sequence[Sequence[str]], words: Iterable[str]) -> Iterator[str]:
        """The input of vocabulary.lp, with the first object of each group standing for all of it.

        A group lies within one scene. `words` are those that the logic's formulas name outright.
        """
        number = self.number
        leader = {name: number[group[0]] for group in groups for name in group}
        for group in groups:
            yield f"object({leader[group[0]]}). copies({leader[group[0]]},{len(group)})."
        leaders = frozenset(group[0] for group in groups)
        yield from self._scene_facts(leaders)
        yield from self._property_facts(leaders)
        yield from self._relation_facts(leader)
        yield from self._measure_facts()
        yield from (f"spelling({number[x]},{asp_name(x)})." for x in sorted(words) if x in number)

    def target_facts(self, groups: Sequence[Sequence[str]]) -> Iterator[str]:
        """example/1 and counterexample/1. A group's first object has the labels of all of it."""
        domain, arity = self._domain, self._domain.target_arity
        leader = {name: group[0] for group in groups for name in group} if arity == 1 else {}
        for point in all_points(domain, arity):
            if point not in domain.unlabelled:
                predicate = "example" if point in domain.target else "counterexample"
                yield f"{predicate}({self.point(leader.get(point, point), arity)})."

    def _scene_facts(self, leaders: frozenset[str]) -> Iterator[str]:
        for scene, objects in self._domain.scenes.items():
            for name in filter(leaders.__contains__, objects):
                x, local = self.number[name], self.number[self._local_names[name]]
                yield f"in_scene({x},{self.point(scene, 0)}). local_name({x},{local})."

    def _property_facts(self, leaders: frozenset[str]) -> Iterator[str]:
        for (attribute, value), holders in self._domain.properties.items():
            key = f"{self.number[attribute]},{self.number[value]}"
            yield f"value({key})."
            numbers = sorted(self.number[name] for name in holders & leaders)
            yield from (f"attr({x},{key})." for x in numbers)

    def _relation_facts(self, leader: Mapping[str, int]) -> Iterator[str]:
        domain, number = self._domain, self.number
        yield from (f"relation({number[name]})." for name in domain.relations)
        yield from (f"relation({number[name]},3)." for name in domain.ternaries)
        for name, tuples in (*domain.relations.items(), *domain.ternaries.items()):
            merged = sorted({tuple(leader[x] for x in each) for each in tuples})
            yield from (f"rel({number[name]},{','.join(map(str, each))})." for each in merged)

    def _measure_facts(self) -> Iterator[str]:
        magnitudes: dict[Decimal, int] = {}
        names = dict.fromkeys(measures(self._domain))
        yield from (f"measure({self.number[name]})." for name in names)
        for value in (value for attribute, value in self._domain.properties if attribute in names):
            magnitude = magnitudes.setdefault(Decimal(value), len(magnitudes))
            yield f"magnitude({self.number[value]},{magnitude})."

    def label(self, parameters: Sequence[Parameter], terms: Sequence[Symbol]) -> Label:
        kinds: list[str] = []
        for parameter in parameters:
            kinds += [parameter.kind] * label_width(parameter)
        return tuple(self._decoded(*each) for each in zip(kinds, terms, strict=True))

    def _decoded(self, kind: str, symbol: Symbol) -> str | int:
        if symbol.type == SymbolType.Number:
            return symbol.number if kind == "integer" else self.names[symbol.number]
        return EQUAL if symbol.name == EQUAL else CONVERSE + self.names[symbol.arguments[0].number]
