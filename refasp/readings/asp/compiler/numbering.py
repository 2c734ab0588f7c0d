"""A domain as facts in which every name is a number, and labels back from those numbers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from clingo import Symbol, SymbolType

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Label
from refasp.core.logic.signature import label_width, split_label
from refasp.core.logic.syntax import CONVERSE, EQUAL, Parameter
from refasp.questions.classes.partition import measures
from refasp.readings.asp.compiler.arithmetic import Calculator
from refasp.support.names import asp_name


class Numbering:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        words = (word for key in domain.properties for word in key)
        self.names = list(dict.fromkeys([*domain.objects, *words, *domain.relations]))
        self.number = {name: number for number, name in enumerate(self.names)}
        self.calculator = Calculator(dict(enumerate(self.names)))

    def facts(self, groups: Sequence[Sequence[str]], words: Iterable[str]) -> Iterator[str]:
        """The scene, with the first object of each group standing for all of it.

        `words` are those that the logic's formulas name outright.
        """
        domain, number = self._domain, self.number
        leader = {name: number[group[0]] for group in groups for name in group}
        for group in groups:
            yield f"object({leader[group[0]]}). copies({leader[group[0]]},{len(group)})."
        distractors = set(domain.objects) - domain.target - domain.unlabelled
        for predicate, names in (("target", domain.target), ("distractor", distractors)):
            yield from (f"{predicate}({x})." for x in sorted({leader[name] for name in names}))
        leaders = frozenset(group[0] for group in groups)
        for (attribute, value), holders in domain.properties.items():
            key = f"{number[attribute]},{number[value]}"
            yield f"value({key})."
            yield from (
                f"attr({x},{key})." for x in sorted(map(number.__getitem__, holders & leaders))
            )
        for relation, pairs in domain.relations.items():
            yield f"relation({number[relation]})."
            merged = sorted({(leader[source], leader[end]) for source, end in pairs})
            yield from (f"rel({number[relation]},{source},{end})." for source, end in merged)
        yield from (f"measure({number[name]})." for name in sorted(measures(domain)))
        yield from (f"spelling({number[x]},{asp_name(x)})." for x in sorted(words) if x in number)

    def label(self, parameters: Sequence[Parameter], terms: Sequence[Symbol]) -> Label:
        kinds: list[str] = []
        for parameter in parameters:
            kinds += [parameter.kind] * label_width(parameter)
        return tuple(self._decoded(*each) for each in zip(kinds, terms, strict=True))

    def terms(self, parameters: Sequence[Parameter], label: Label) -> list[str]:
        """The reverse of `label`."""
        parts = split_label(parameters, label)
        return [self._encoded(parameter, each) for parameter, part in parts for each in part]

    def _encoded(self, parameter: Parameter, name: Any) -> str:
        if parameter.kind == "integer" or (parameter.kind == "relation" and name == EQUAL):
            return str(name)
        if parameter.with_converse and name.startswith(CONVERSE):
            return f"converse({self.number[name.removeprefix(CONVERSE)]})"
        return str(self.number[name])

    def _decoded(self, kind: str, symbol: Symbol) -> str | int:
        if symbol.type == SymbolType.Number:
            return symbol.number if kind == "integer" else self.names[symbol.number]
        return EQUAL if symbol.name == EQUAL else CONVERSE + self.names[symbol.arguments[0].number]
