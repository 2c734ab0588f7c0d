"""The value of a meaning in a domain.

It decides the number of a noun, and helps to rank readings. The value that is reported for a
form is always the evaluator's.
"""

import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from refasp.core.logic.forms import Form
from refasp.core.logic.genx import DETERMINERS
from refasp.core.logic.syntax import EQUAL
from refasp.core.logic.vocabulary import measures
from refasp.language.semantics import meanings
from refasp.language.semantics.meanings import Path, path_of
from refasp.readings.evaluator.evaluator import Evaluator, Value

_SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_REMEMBERED = 2**16
_NOBODY: Value = frozenset()
# Whether an object passes, given its neighbours, the quantifier's set and its number.
_QUANTIFIERS: dict[str, Callable[[Value, Value, Any], bool]] = {
    "rel": lambda near, some, _: not near.isdisjoint(some),
    "no": lambda near, some, _: near.isdisjoint(some),
    "all": lambda near, some, _: near >= some,
    "only": lambda near, some, _: near <= some,
    "exactly": lambda near, some, number: len(near & some) == number,
    "atleast": lambda near, some, number: len(near & some) >= number,
    "atmost": lambda near, some, number: len(near & some) <= number,
}


class SceneValues:
    """Quantifiers and comparisons stop at the edge of each of the domain's `scenes`."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.domain = domain = evaluator.domain
        self.evaluator = evaluator
        self.everything = frozenset(domain.objects)
        self.scenes = [*map(frozenset, domain.scenes.values())] or [self.everything]
        self.measures = frozenset(measures(domain))
        self.value = lru_cache(_REMEMBERED)(self._value)
        self.neighbours = cache(self._neighbours)
        self.sample = cache(self._sample)
        self._amounts = cache(self._find_amounts)

    def size(self, meaning: Form) -> int:
        """The most members that it has in any one scene."""
        value = self.value(meaning)
        return max(len(value & each) for each in self.scenes) if self.scenes[1:] else len(value)

    def _sample(self, size: int) -> Value:
        """So many objects of each scene, or all of a smaller one."""
        return frozenset(each for scene in self.scenes for each in sorted(scene)[:size])

    def unmeasured(self, measure: str) -> Value:
        return self.everything.difference(self._amounts(measure))

    def _value(self, meaning: Form) -> Value:
        op, operands = meaning.op, [*map(self.value, meaning.children)]
        if op in meanings.PHRASES:
            declaration = self.evaluator.logic.declarations[meaning.label[0]]
            return self.evaluator.apply(declaration, meaning.label[1:], operands)
        if op in meanings.RELATIONAL or op == "role":
            return self._related(meaning, operands)
        if op in meanings.COMPARATIVES or op in meanings.SUPERLATIVES:
            (compared,) = operands
            return _NOBODY.union(*(self._ranked(meaning, compared & s, s) for s in self.scenes))
        if op == "level":
            name, sign, numeral = meaning.label
            passes, bound = _SIGNS[sign], Decimal(numeral)
            return frozenset(x for x, n in self._amounts(name).items() if passes(n, bound))
        return self._boolean(meaning, operands)

    def _boolean(self, meaning: Form, operands: list[Value]) -> Value:
        match meaning.op:
            case "is":
                return self.domain.properties.get(meaning.label, _NOBODY)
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
            case op if op in DETERMINERS or op == meanings.DOUBT:
                return operands[0]
        raise AssertionError(f"{meaning.op} is no operator of a meaning")

    def _neighbours(self, path: Path) -> Mapping[str, Value]:
        """What the path leads to, from each object that it leads anywhere from."""
        if path.relation == EQUAL:
            return {each: frozenset([each]) for each in self.everything}
        found: dict[str, list[str]] = {}
        for pair in self.domain.relations.get(path.relation, ()):
            source, end = pair[::-1] if path.is_converse else pair
            found.setdefault(source, []).append(end)
        return {source: frozenset(ends) for source, ends in found.items()}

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
        parts = ((scene, operands[0] & scene) for scene in self.scenes)
        return frozenset(
            x for scene, some in parts for x in scene if passes(near.get(x, _NOBODY), some, number)
        )

    def _ranked(self, meaning: Form, compared: Value, scene: Value) -> Value:
        """The value of a comparative or a superlative in one scene."""
        measured, is_upward = self._amounts(meaning.label[-1]), meaning.op in meanings.UPWARD
        amounts = {
            each: measured[each] if is_upward else measured[each].copy_negate()
            for each in scene & measured.keys()
        }
        known = compared.intersection(amounts)
        ranked = sorted(map(amounts.__getitem__, known), reverse=True)
        if meaning.op in ("top", "bottom"):
            number = meaning.label[0]
            return frozenset(
                x for x in known if len(known) <= number or amounts[x] > ranked[number]
            )
        if known != compared:
            return _NOBODY
        if meaning.op in meanings.SUPERLATIVES:
            return frozenset(x for x in known if amounts[x] == ranked[0])
        return frozenset(x for x in amounts if amounts[x] > ranked[0]) if ranked else scene

    def _find_amounts(self, measure: str) -> dict[str, Decimal]:
        return {
            each: Decimal(value)
            for (attribute, value), holders in self.domain.properties.items()
            if attribute == measure and measure in self.measures
            for each in holders
        }
