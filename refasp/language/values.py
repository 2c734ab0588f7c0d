"""The value of a meaning in a scene.

It decides the number of a noun, and helps to rank readings. The value that is reported for a
form is always the evaluator's.
"""

import operator
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import Any

from refasp.core.logic.forms import Form
from refasp.core.logic.genx import DETERMINERS
from refasp.language import meanings
from refasp.language.meanings import Path, path_of
from refasp.readings.evaluator.evaluator import Evaluator, Value
from refasp.readings.evaluator.structure import exact

SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

_REMEMBERED = 2**16
# Whether an object passes, given its neighbours, the quantifier's set and its number.
_QUANTIFIERS: dict[str, Callable[[set[str], Value, Any], bool]] = {
    "rel": lambda near, some, _: not near.isdisjoint(some),
    "no": lambda near, some, _: near.isdisjoint(some),
    "all": lambda near, some, _: near >= some,
    "only": lambda near, some, _: near <= some,
    "exactly": lambda near, some, number: len(near & some) == number,
    "atleast": lambda near, some, number: len(near & some) >= number,
    "atmost": lambda near, some, number: len(near & some) <= number,
}


class SceneValues:
    def __init__(self, evaluator: Evaluator) -> None:
        self.domain = evaluator.domain
        self.evaluator = evaluator
        self.everything = frozenset(self.domain.objects)
        self.value = lru_cache(_REMEMBERED)(self._value)

    def _value(self, meaning: Form) -> Value:
        op, operands = meaning.op, [*map(self.value, meaning.children)]
        if op in meanings.RELATIONAL or op == "role":
            return self._related(meaning, operands)
        if op in meanings.COMPARATIVES or op in meanings.SUPERLATIVES or op == "level":
            return self._measured(meaning, operands)
        if op in (meanings.SET_PHRASE, meanings.PREDICATE_PHRASE):
            declaration = self.evaluator.logic.declarations[meaning.label[0]]
            return self.evaluator.apply(declaration, meaning.label[1:], operands)
        return self._boolean(meaning, operands)

    def _boolean(self, meaning: Form, operands: list[Value]) -> Value:
        match meaning.op:
            case "is":
                return self.domain.properties.get(meaning.label, frozenset())
            case "object" | "card" | "amount":
                return self.everything
            case "not":
                return self.everything - operands[0]
            case "and":
                return frozenset.intersection(*operands)
            case "or" | "union":
                return frozenset.union(*operands)
            case "minus":
                return operands[0] - operands[1]
            case op if op in DETERMINERS:
                return operands[0]
        raise AssertionError(f"{meaning.op} is no operator of a meaning")

    def neighbours(self, path: Path) -> Mapping[str, Collection[str]]:
        relation = self.evaluator.structure.relation(path.relation)
        return relation.predecessors if path.is_converse else relation.successors

    def _related(self, meaning: Form, operands: list[Value]) -> Value:
        path = path_of(meaning)
        if path is None:
            return self.everything
        if meanings.is_identity(meaning):
            return operands[0]
        if meaning.op == "role":
            return frozenset(self.neighbours(path.reversed()))
        near = self.neighbours(path)
        if meaning.op == "self":
            return frozenset(each for each in near if each in near[each])
        passes, number = _QUANTIFIERS[meaning.op], meaning.label[0]
        return frozenset(
            each for each in self.everything if passes(set(near.get(each, ())), operands[0], number)
        )

    def _measured(self, meaning: Form, operands: list[Value]) -> Value:
        if meaning.op == "level":
            name, sign, numeral = meaning.label
            bound = exact(numeral)
            return frozenset(x for x, n in self._amounts(name).items() if SIGNS[sign](n, bound))
        amounts, (rivals,) = self._amounts(meaning.label[-1]), operands
        if meaning.op not in meanings.UPWARD:
            amounts = {each: -amount for each, amount in amounts.items()}
        ranked = sorted((amounts[each] for each in rivals if each in amounts), reverse=True)
        if meaning.op in ("top", "bottom"):
            number = meaning.label[0]
            kept = (each for each in rivals if each in amounts)
            return frozenset(
                x for x in kept if len(ranked) <= number or amounts[x] > ranked[number]
            )
        if len(ranked) < len(rivals):
            return frozenset()
        if meaning.op in meanings.SUPERLATIVES:
            return frozenset(each for each in rivals if amounts[each] == ranked[0])
        return (
            frozenset(x for x in amounts if amounts[x] > ranked[0]) if ranked else self.everything
        )

    def unmeasured(self, measure: str) -> frozenset[str]:
        return self.everything.difference(self._amounts(measure))

    def _amounts(self, measure: str) -> dict[str, Any]:
        return self.evaluator.structure.measure(measure) or {}
