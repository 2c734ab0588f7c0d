"""The words that some forms depend on: what a countermodel to them may need to have."""

import re
from collections.abc import Iterable
from decimal import Context, Decimal
from itertools import count, islice, pairwise

from refasp.core.domain.scene import Domain, Property, sorted_names, sorted_pairs
from refasp.core.logic import syntax
from refasp.core.logic.forms import Form, Label
from refasp.core.logic.shapes import everything_in
from refasp.core.logic.signature import Signature, split_label
from refasp.core.logic.syntax import CONVERSE, EQUAL, NUMERAL, Logic, Operator, Parameter

# Enough digits that a midpoint of two everyday numerals is exact.
_DECIMALS = Context(prec=60)


class Mentions:
    """They come from the forms' labels, and from the sets of their operators."""

    def __init__(self, forms: Iterable[Form], logic: Logic) -> None:
        self.properties: set[Property] = set()
        self.relations: set[str] = set()
        self.objects: set[str] = set()
        self.measures: set[str] = set()
        self.numbers: set[Decimal] = {Decimal(0)}
        signature = Signature(logic)
        for form in forms:
            for node, _, declaration in signature.walk(form):
                if isinstance(declaration, Operator):
                    self._add_label(declaration.parameters, node.label)
                    self._add_formula(declaration.value.body)

    def declared_in(
        self, domain: Domain
    ) -> tuple[dict[Property, frozenset[str]], dict[str, frozenset[tuple[str, str]]]]:
        """The domain's properties and relations, and these words beside them."""
        properties = sorted_pairs({*domain.properties, *self.properties})
        relations = sorted_names({*domain.relations, *self.relations})
        return (
            {key: domain.properties.get(key, frozenset()) for key in properties},
            {key: domain.relations.get(key, frozenset()) for key in relations},
        )

    def skeleton(self, size: int) -> Domain:
        """So many objects, the named ones among them, and a vocabulary that holds of none.

        A measure gets a sample of amounts: room for every object on each side of each number
        that is mentioned, and the points half way between.
        """
        unnamed = (name for n in count(1) if (name := f"o{n}") not in self.objects)
        objects = sorted_names([*self.objects, *islice(unnamed, size - len(self.objects))])
        steps = range(-size, size + 1)
        amounts = sorted({_DECIMALS.add(each, step) for each in self.numbers for step in steps})
        amounts += [
            _DECIMALS.divide(_DECIMALS.add(*pair), 2) for pair in pairwise(sorted(self.numbers))
        ]
        sample = {(key, f"{amount:f}") for key in self.measures for amount in amounts}
        bare = Domain(tuple(objects), dict.fromkeys(sample, frozenset()), {}, frozenset())
        return Domain(bare.objects, *self.declared_in(bare), frozenset())

    def _add_label(self, parameters: tuple[Parameter, ...], label: Label) -> None:
        parts = dict(split_label(parameters, label))
        chosen = {parameter.name: part[0] for parameter, part in parts.items()}
        for parameter, part in parts.items():
            name = part[0]
            if parameter.kind in ("property", "category"):
                self._add_property(part)
            elif parameter.kind == "level":
                self._add_property((chosen[str(parameter.measure)], name))
            elif parameter.kind == "relation" and name != EQUAL:
                self.relations.add(name.removeprefix(CONVERSE) if parameter.with_converse else name)
            elif parameter.kind == "measure":
                self.measures.add(name)
            elif parameter.kind == "object":
                self.objects.add(name)
            elif parameter.kind == "integer":
                self.numbers.add(Decimal(name))

    def _add_formula(self, formula: syntax.Formula) -> None:
        for part in everything_in(formula):
            match part:
                case syntax.HasProperty(attribute, value):
                    self._add_property((attribute, value))
                case syntax.Related(syntax.Word(name)):
                    self.relations.add(name)
                case syntax.Measure(syntax.Word(name)):
                    self.measures.add(name)
                case syntax.Numeral(text):
                    self.numbers.add(Decimal(text))

    def _add_property(self, key: Label) -> None:
        self.properties.add((key[0], key[1]))
        if re.fullmatch(NUMERAL, key[1]):
            self.numbers.add(Decimal(key[1]))
